//! What a screen of a level costs, whatever the level's size.

use std::hint::black_box;

use benchmarks::{race, report, time};
use sizes::levels::{Layer, Level};
use tiny_atlas::{Anchor, Batch, IntSprite, LevelView};

tiny_atlas::include_atlas!("$OUT_DIR/sizes.png");

const SCREENS: usize = 1000;

type Screen = Batch<[IntSprite<sizes::Sheet>; 2000]>;

fn main() {
    let [large, small] =
        race([&mut || screens(Level::Large, whole), &mut || screens(Level::Small, whole)]);
    report("a screen of a level of 1024×1024", SCREENS, large, "one of 64×64", small);

    let mut batch = Batch::new([IntSprite::EMPTY; 2000]);
    batch.push_level(LevelView::new(Level::Small).only(Layer::Ground), 1024, 16).unwrap();
    let frames = Vec::from_iter(batch.iter().map(|it| it.frame));
    let map = Vec::from_iter((0..64 * 64).map(|at| (at * 7 % 61) as u8));
    let by_hand = |batch: &mut Screen, _| {
        let [left, top] = batch.offset().map(|it| -it);
        for row in top / 16..(top + 270 + 15) / 16 {
            for column in left / 16..(left + 480 + 15) / 16 {
                let frame = frames[usize::from(map[row as usize * 64 + column as usize])];
                batch
                    .push(IntSprite::new(frame).anchor(Anchor::TopLeft).at(column * 16, row * 16))
                    .unwrap();
            }
        }
    };
    let ground = |batch: &mut Screen, level| {
        batch.push_level(LevelView::new(level).only(Layer::Ground), 480, 270).unwrap()
    };
    let [ours, theirs] =
        race([&mut || screens(Level::Small, ground), &mut || screens(Level::Small, by_hand)]);
    report("a screen of one full layer", SCREENS, ours, "pushing the tiles by hand", theirs);
}

fn whole(batch: &mut Screen, level: Level) {
    batch.push_level(LevelView::new(level), 480, 270).unwrap();
}

/// The seconds to fill screens of 480×270 along a level's diagonal.
fn screens(level: Level, fill: impl Fn(&mut Screen, Level)) -> f64 {
    let mut batch = Batch::new([IntSprite::EMPTY; 2000]);
    let [width, height] = level.size().map(|side| side as usize);
    time(|| {
        for step in 0..benchmarks::sized(SCREENS, 2) {
            batch.clear();
            batch.set_offset(
                -((step * 3 % (width - 480)) as i16),
                -((step * 5 % (height - 270)) as i16),
            );
            fill(&mut batch, black_box(level));
            black_box(&batch);
        }
    })
}
