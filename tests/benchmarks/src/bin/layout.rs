//! Text beside plain pushes, and a large map beside a small one.

use std::hint::black_box;

use benchmarks::{race, report, time};
use layout::{Font, Grid};
use tiny_atlas::{Batch, Sprite, Text, TileLayer, Transform};

tiny_atlas::include_atlas!("$OUT_DIR/layout.png");

type Sprites = Batch<Vec<Sprite<layout::Sheet>>>;

const GLYPHS: usize = 1000;
const REPEATS: usize = 100;
const PROSE: &str = "The old knight, who had walked 12 miles, knocked twice. Was anyone awake? ";

/// The time to fill an empty batch, some times over.
fn filling(fill: impl Fn(&mut Sprites)) -> impl FnMut() -> f64 {
    let mut batch = Batch::new(vec![Sprite::EMPTY; 4000]);
    batch.set_transform(Transform::translation(-100.5, -200.5));
    move || {
        time(|| {
            for _ in 0..benchmarks::sized(REPEATS, 1) {
                batch.clear();
                fill(black_box(&mut batch));
            }
        })
    }
}

fn main() {
    let mut glyphs = 0;
    let prose = String::from_iter(PROSE.chars().cycle().take_while(|&it| {
        glyphs += usize::from(it != ' ');
        glyphs <= GLYPHS
    }));
    let frames = Vec::from_iter((0..GLYPHS).filter_map(|at| Grid::Discs.get(at % 8)));
    let push = |batch: &mut Sprites| {
        for (&frame, at) in black_box(&frames).iter().zip(0..) {
            batch
                .push(Sprite::new(frame).at((at % 100 * 6) as f32, (at / 100 * 9) as f32))
                .unwrap();
        }
    };
    let plain = Text::new(Font::Plain, &prose);
    let kerned = Text::new(Font::Kerned, &prose);
    for (work, text) in
        [("a glyph", plain), ("with kerning", kerned), ("kerned and wrapped", kerned.wrap(300.0))]
    {
        let [ours, pushes] =
            race([&mut filling(|it| it.push_text(black_box(text)).unwrap()), &mut filling(push)]);
        report(work, GLYPHS * REPEATS, ours, "pushing a sprite", pushes);
    }

    let map = |side: usize| {
        let cells = Vec::from_iter((0..side * side).map(|_| fastrand::u16(..8)));
        filling(move |it| {
            it.push_tiles(TileLayer::new(Grid::Discs, &cells, side), 640, 360).unwrap()
        })
    };
    let [large, small] = race([&mut map(1024), &mut map(64)]);
    report("the tiles of 640×360 from a map of 1024×1024", REPEATS, large, "from 64×64", small);
}
