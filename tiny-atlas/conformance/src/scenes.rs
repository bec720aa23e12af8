//! What the suite draws.

use std::f32::consts::FRAC_PI_2;

use tiny_atlas::storage::Slot;
use tiny_atlas::{
    Anchor, Batch, Blend, Color, Crop, Filter, IntSprite, NineSlice, Rect, Transform,
};

use crate::scene::{Layer, Scene};
use crate::sheet::{Frame, Sheet};

type Sprite = tiny_atlas::Sprite<Sheet>;
type Floats = Batch<Vec<Sprite>>;

/// One lopsided picture of odd size, in each mix of trim, stored rotation and pivot.
const FLAGS: [Frame; 8] = [
    Frame::Whole,
    Frame::WholeTurned,
    Frame::Trimmed,
    Frame::TrimmedTurned,
    Frame::WholePivot,
    Frame::WholeTurnedPivot,
    Frame::TrimmedPivot,
    Frame::TrimmedTurnedPivot,
];
const ANCHORS: [Anchor; 9] = [
    Anchor::TopLeft,
    Anchor::Top,
    Anchor::TopRight,
    Anchor::Left,
    Anchor::Center,
    Anchor::Right,
    Anchor::BottomLeft,
    Anchor::Bottom,
    Anchor::BottomRight,
];
const CLIP: Rect = Rect::new(43, 12, 124, 60);

pub(crate) fn all() -> Vec<Scene> {
    let groups = [geometry(), colors(), panels(), order(), seams(), integers(), vec![zoom()]];
    groups.into_iter().flatten().collect()
}

fn seams() -> Vec<Scene> {
    vec![
        loose("seams", tile_rows(Filter::Nearest)),
        loose("seams-linear", tile_rows(Filter::Linear)),
    ]
}

fn zoom() -> Scene {
    let zoomed = |zoom, x, y| {
        Layer::Whole(set(batch(flags()), |it| {
            it.set_zoom(zoom);
            it.set_offset(x, y);
        }))
    };
    let ints = vec![zoomed(2, 0, 0), zoomed(3, -46, -15)];
    Scene { name: "integer-zoom".into(), floats: Vec::new(), ints, is_aligned: true }
}

/// Rows of half-clear tiles, in which a gap or an overlap shows. Each has a camera of its own that
/// puts an edge on, or a rounding error from, a column of pixel centres.
fn tile_rows(filter: Filter) -> impl Iterator<Item = Floats> {
    (0..80_u8).map(move |row| {
        let tile = |at: u16| {
            let dot = Sprite::new(Frame::Dot).anchor(Anchor::TopLeft).flip_x(at.is_multiple_of(3));
            dot.at(f32::from(at * 16), -16.0).scale_xy(16.0, 320.0).alpha(0.5)
        };
        let zoom = [1.0, 2.0, 1.1, 0.7, 1.5 + 1.0 / 32.0][usize::from(row % 5)];
        let shift = 61.5 - 80.0 * zoom + (f32::from(row / 5) - 8.0) * 1e-6;
        set(batch((0..32).map(tile)), |it| {
            it.set_transform(Transform::IDENTITY.scale(zoom).translate(shift, 0.0));
            it.set_filter(filter);
            it.set_clip(Rect::new(0, i32::from(row) * 2, crate::WIDTH, 2));
        })
    })
}

fn geometry() -> Vec<Scene> {
    let changed = |change: fn(Sprite, f32) -> Sprite| {
        batch(flags().zip(0..).map(|(it, at)| change(it.into(), at as f32)))
    };
    let plain = || changed(|it, _| it);
    let turned = || changed(|it, at| it.rotation(0.3 + at * 0.41).scale_xy(1.1, 0.8 + at / 80.0));
    let stretched = || changed(|it, at| it.scale_xy(1.37, -1.21).at(it.x + at / 29.0, it.y + 0.3));
    let camera = |transform| set(plain(), |it| it.set_transform(transform));
    let linear = |batch: Floats| set(batch, |it| it.set_filter(Filter::Linear));
    let clipped = |clip: Rect| set(plain(), |it| it.set_clip(clip));
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    let broken = odd
        .into_iter()
        .flat_map(|it| [cell(0).at(it, 9.0), cell(1).scale(it), cell(2).rotation(it)]);
    vec![
        aligned("flips-and-pivots", [plain()]),
        aligned("anchors", [batch(anchors().map(Sprite::from))]),
        aligned(
            "half-pixel-positions",
            [changed(|it, at| it.at(it.x + (at % 3.0) * 0.25, it.y - 0.5))],
        ),
        aligned("whole-scales", [changed(|it, at| it.scale_xy(2.0, 1.0 + at % 2.0))]),
        aligned("quarter-turns", [changed(|it, at| it.rotation((at % 7.0 - 3.0) * FRAC_PI_2))]),
        aligned("empty-batch", [batch([])]),
        aligned(
            "empty-frames",
            [batch([Sprite::new(Frame::Empty).at(9.0, 9.0), cell(3).scale(0.0), cell(4)])],
        ),
        aligned("not-finite", [batch(broken.chain([cell(5)]))]),
        aligned("edges-of-the-target", [batch(edges().map(Sprite::from))]),
        aligned("clip", [clipped(CLIP), batch([cell(39)])]),
        aligned(
            "clip-outside",
            [clipped(Rect::new(-20, -9, 70, 9000)), clipped(Rect::new(300, 0, 9, 9))],
        ),
        aligned(
            "camera",
            [
                camera(Transform::translation(-31.3, 4.6).scale(2.0)),
                camera(Transform::translation(3.0, 70.0)),
            ],
        ),
        loose(
            "camera-turned",
            [camera(
                Transform::translation(-90.0, -50.0).rotate(0.4).scale(1.3).translate(120.0, 80.0),
            )],
        ),
        loose("rotation", [turned()]),
        loose("fractional-scales", [stretched()]),
        loose("linear-rotation", [linear(turned())]),
        loose("linear-edges", [linear(changed(|it, _| it.scale(2.5)))]),
        loose("linear-fractions", [linear(stretched())]),
    ]
}

fn colors() -> Vec<Scene> {
    let soft = |at: usize| set(cell(at), |it| it.frame = Frame::Soft.id()).scale(3.0);
    let both = |change: fn(Sprite, f32) -> Sprite| {
        batch((0..40).map(|at| {
            change(if at % 2 == 0 { soft(at) } else { cell(at).scale(2.0) }, at as f32 / 39.0)
        }))
    };
    let under =
        || batch((0..40).map(|at| set(cell(at), |it| it.frame = Frame::Panel.id()).scale(2.0)));
    let mut scenes = vec![
        aligned("soft-alpha", [under(), batch((0..40).map(soft))]),
        aligned("tint", [both(|it, at| it.color(Color::rgb(255, (at * 255.0) as u8, 90)))]),
        aligned("alpha", [both(|it, at| it.alpha(at))]),
        aligned("batch-alpha", [set(both(|it, _| it), |it| it.set_alpha(0.6))]),
        aligned("flash", [both(|it, at| it.flash(0xffe040, at))]),
        loose(
            "flash-tint-and-alpha",
            [both(|it, at| it.flash(0x40e0ff, 0.5).color(0xff8040).alpha(at))],
        ),
    ];
    let blends = [
        ("add", Blend::Add),
        ("multiply", Blend::Multiply),
        ("screen", Blend::Screen),
        ("replace", Blend::Replace),
    ];
    for (name, blend) in blends {
        let over = set(both(|it, _| it), |it| it.set_blend(blend));
        scenes.push(aligned(
            &format!("blend-{name}"),
            [under(), over, batch([soft(9).at(228.0, 148.0)])],
        ));
    }
    scenes
}

fn panels() -> Vec<Scene> {
    let panel = NineSlice::new(Frame::Panel).expect("the sheet gives it borders");
    let scene = |name: &str, is_aligned, filter, panels: &[NineSlice<Sheet>]| {
        let mut batch = Batch::with_crops(Vec::with_capacity(999), Vec::with_capacity(999));
        batch.set_filter(filter);
        panels.iter().for_each(|&panel| batch.push_nine_slice(panel).expect("there is room"));
        Scene {
            name: name.into(),
            floats: vec![Layer::Cropped(batch)],
            ints: Vec::new(),
            is_aligned,
        }
    };
    let stretched = [
        panel.at(4.0, 4.0).size(101.0, 37.0),
        panel.at(120.0, 4.0).size(5.0, 7.0),
        panel.at(9.0, 60.0).scale(3.0).size(90.0, 70.0),
    ];
    let tiled = [
        panel.tiled(true).at(4.0, 4.0).size(61.0, 35.0),
        panel.tiled(true).at(90.0, 30.0).scale(2.0).size(100.0, 62.0),
    ];
    let bars =
        flags().zip(0..).map(|(it, at)| (Sprite::from(it).scale(2.0), Rect::new(at % 3, 1, 4, 6)));
    vec![
        scene(
            "nine-slice",
            true,
            Filter::Nearest,
            &[panel.at(4.0, 4.0).size(40.0, 20.0), panel.at(60.0, 4.0).size(8.0, 8.0)],
        ),
        scene("nine-slice-tiled", true, Filter::Nearest, &tiled),
        scene("nine-slice-stretched", false, Filter::Nearest, &stretched),
        scene("nine-slice-linear", false, Filter::Linear, &stretched),
        Scene {
            name: "crops".into(),
            floats: vec![cropped(bars)],
            ints: Vec::new(),
            is_aligned: true,
        },
    ]
}

fn order() -> Vec<Scene> {
    let dot = |at: u16| {
        Sprite::new(Frame::Dot).at(f32::from(at % 100 * 2 + 9), f32::from(at / 100 * 3 + 5))
    };
    vec![
        aligned("order-across-pages", [batch(pile().map(Sprite::from))]),
        aligned("five-thousand-sprites", [batch((0..5000).map(dot))]),
    ]
}

fn integers() -> Vec<Scene> {
    let scene = |name: &str, layer| Scene {
        name: format!("integer-{name}"),
        floats: Vec::new(),
        ints: vec![layer],
        is_aligned: true,
    };
    let banners = (0..4).map(|at| {
        flipped(IntSprite::new(Frame::Banner).at(50 + 45 * at as i16, 20 + 30 * at as i16), at)
    });
    vec![
        scene("flips-and-pivots", Layer::Whole(batch(flags()))),
        scene("anchors", Layer::Whole(batch(anchors()))),
        scene("edges-of-the-target", Layer::Whole(batch(edges()))),
        scene("large-frames", Layer::Whole(batch(banners))),
        scene("order-across-pages", Layer::Whole(batch(pile()))),
        scene("empty-batch", Layer::Whole(batch([]))),
        scene("camera", Layer::Whole(set(batch(flags()), |it| it.set_offset(-43, 71)))),
        scene("clip", Layer::Whole(set(batch(flags()), |it| it.set_clip(CLIP)))),
        scene("crops", cropped(flags().zip(0..).map(|(it, at)| (it, Rect::new(at % 3, 1, 4, 6))))),
    ]
}

/// A flag in one of 40 places that are far enough apart for it to turn and grow.
fn int_cell(at: usize) -> IntSprite<Sheet> {
    IntSprite::new(FLAGS[at % 8]).at(15 + 30 * (at % 8) as i16, 14 + 30 * (at / 8) as i16)
}

fn cell(at: usize) -> Sprite {
    int_cell(at).into()
}

fn flipped(sprite: IntSprite<Sheet>, bits: usize) -> IntSprite<Sheet> {
    sprite.flip_x(bits & 1 != 0).flip_y(bits & 2 != 0)
}

fn flags() -> impl Iterator<Item = IntSprite<Sheet>> {
    (0..32).map(|at| flipped(int_cell(at), at / 8))
}

fn anchors() -> impl Iterator<Item = IntSprite<Sheet>> {
    (0..36).map(|at| flipped(int_cell(at), at / 9).anchor(ANCHORS[at % 9]))
}

fn edges() -> impl Iterator<Item = IntSprite<Sheet>> {
    let places =
        [[0, 0], [240, 0], [0, 160], [240, 160], [-1, 80], [120, 161], [-300, 9], [9, 400]];
    places.into_iter().enumerate().map(|(at, [x, y])| flipped(int_cell(at), at / 2).at(x, y))
}

/// Overlapping sprites that change page again and again.
fn pile() -> impl Iterator<Item = IntSprite<Sheet>> {
    let frames = [Frame::Panel, Frame::SecondPage, Frame::Empty, Frame::SecondPage, Frame::Whole];
    (0..30).map(move |at| IntSprite::new(frames[at as usize % 5]).at(20 + 3 * at, 20 + 2 * at))
}

fn batch<S: Slot>(sprites: impl IntoIterator<Item = S>) -> Batch<Vec<S>> {
    let sprites = Vec::from_iter(sprites);
    let mut batch = Batch::new(sprites.clone());
    sprites.into_iter().for_each(|sprite| batch.push(sprite).expect("there is a slot for each"));
    batch
}

fn cropped<S: Slot>(parts: impl Iterator<Item = (S, Rect)>) -> Layer<S> {
    let mut batch = Batch::with_crops(Vec::with_capacity(40), vec![Crop::NONE; 40]);
    parts.for_each(|(sprite, part)| batch.push_cropped(sprite, part).expect("there is room"));
    Layer::Cropped(batch)
}

fn set<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

fn aligned(name: &str, batches: impl IntoIterator<Item = Floats>) -> Scene {
    Scene {
        name: name.into(),
        floats: batches.into_iter().map(Layer::Whole).collect(),
        ints: Vec::new(),
        is_aligned: true,
    }
}

fn loose(name: &str, batches: impl IntoIterator<Item = Floats>) -> Scene {
    Scene { is_aligned: false, ..aligned(name, batches) }
}
