//! Bounds, picking and overlap, beside what a whole canvas shows.

use proptest::prelude::*;
use tiny_atlas::{Anchor, Batch, Blend, Crop, Filter, FrameId, IntSprite, Rect, Sprite, Transform};
use tiny_atlas_tests::render;

tiny_atlas::include_atlas!(mod sheet, "../tiny-atlas/conformance/assets/sheet.png", pixels = rgba8);
tiny_atlas::include_atlas!("../tiny-atlas/assets/hero.png", pixels = indexed4);

const SIDE: i32 = 40;

fn pixels() -> impl Iterator<Item = [i32; 2]> {
    (0..SIDE * SIDE).map(|at| [at % SIDE, at / SIDE])
}

fn painted(sprite: Sprite<sheet::Sheet>) -> Vec<bool> {
    let mut batch = Batch::new([sprite]);
    batch.push(sprite).unwrap();
    let image = render([SIDE as u16; 2], |canvas| batch.draw(canvas, &sheet::PIXELS).unwrap());
    image.pixels().iter().map(|it| it[3] != 0).collect()
}

/// Any frame but the banner, which would leave the canvas.
fn int_sprite() -> impl Strategy<Value = IntSprite<sheet::Sheet>> {
    let frames =
        Vec::from_iter(sheet::Frame::ALL.into_iter().filter(|&it| it != sheet::Frame::Banner));
    (prop::sample::select(frames), [16..24_i16, 16..24], any::<[bool; 2]>())
        .prop_map(|(frame, [x, y], [a, b])| IntSprite::new(frame).at(x, y).flip_x(a).flip_y(b))
}

fn sprite() -> impl Strategy<Value = Sprite<sheet::Sheet>> {
    let turn = prop_oneof![Just(0.0), 0.0..7.0_f32];
    let scale = prop_oneof![Just(1.0), 0.3..1.2_f32];
    (int_sprite(), 0.0..1.0_f32, turn, scale).prop_map(|(sprite, shift, turn, scale)| {
        let sprite = Sprite::from(sprite);
        sprite.at(sprite.x + shift, sprite.y - shift).rotation(turn).scale(scale)
    })
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn float_sprites_agree_with_the_canvas(a in sprite(), b in sprite()) {
        let shown = painted(a);
        let [left, top, right, bottom] = a.bounds();
        for ([x, y], &is_painted) in pixels().map(|it| it.map(|at| at as f32 + 0.5)).zip(&shown) {
            prop_assert_eq!(a.covers(&sheet::PIXELS, x - 0.5, y + 0.4), is_painted);
            prop_assert!(!is_painted || (left..=right).contains(&x) && (top..=bottom).contains(&y));
        }
        let share = shown.iter().zip(painted(b)).any(|(&a, b)| a && b);
        prop_assert_eq!(a.overlaps(&sheet::PIXELS, &b, &sheet::PIXELS), share);
    }

    #[test]
    fn integer_sprites_agree_with_the_canvas(a in int_sprite(), b in sprite()) {
        let shown = painted(a.into());
        prop_assert!(pixels().map(|[x, y]| a.covers(&sheet::PIXELS, x as i16, y as i16)).eq(shown.iter().copied()));
        let marks = Vec::from_iter(pixels().zip(&shown).filter(|it| *it.1).map(|it| it.0));
        let range = |axis: usize| Some((marks.iter().map(|it| it[axis]).min()?, marks.iter().map(|it| it[axis]).max()? + 1));
        let bounds = a.bounds();
        let tight = range(0).zip(range(1));
        prop_assert_eq!((!bounds.is_empty()).then(|| ((bounds.x, bounds.right()), (bounds.y, bounds.bottom()))), tight);
        prop_assert_eq!(Sprite::from(a).bounds(), [bounds.x, bounds.y, bounds.right(), bounds.bottom()].map(|it| it as f32));
        let share = shown.iter().zip(painted(b)).any(|(&a, b)| a && b);
        prop_assert_eq!(a.overlaps(&sheet::PIXELS, &b, &sheet::PIXELS), share);
    }
}

#[test]
fn a_batch_picks_its_last_sprite_through_its_camera_crops_and_clip() {
    let dot = Sprite::new(sheet::Frame::Dot).anchor(Anchor::TopLeft);
    let mut batch = Batch::with_crops([Sprite::EMPTY; 4], [Crop::NONE; 4]);
    batch
        .push(dot.scale(3.0))
        .and(batch.push(dot.at(1.0, 0.0)))
        .and(batch.push(dot.scale(9.0).alpha(0.0)))
        .unwrap();
    batch
        .push_cropped(
            Sprite::new(sheet::Frame::Banner).anchor(Anchor::TopLeft),
            Rect::new(4, 0, 9, 1),
        )
        .unwrap();
    batch.set_transform(Transform::IDENTITY.scale(2.0));
    batch.set_clip(Rect::new(0, 0, 9, 9));
    for blend in [Blend::Normal, Blend::Multiply] {
        batch.set_blend(blend);
        let picked = [0, 2, 3, 4, 6, 8, 9].map(|x| batch.pick(&sheet::PIXELS, x, 1));
        assert_eq!(picked, [Some(0), Some(1), Some(1), Some(0), None, Some(3), None]);
        batch.set_filter(Filter::Linear);
    }
}

#[test]
fn sheets_mix_and_no_value_hangs() {
    let knight = IntSprite::new(hero::Anim::Idle.frame(0));
    let dot = Sprite::new(sheet::Frame::Dot);
    assert!(knight.overlaps(&hero::PIXELS, &dot, &sheet::PIXELS));
    assert!(!knight.overlaps(&hero::PIXELS, &dot.at(-20.0, 0.0), &sheet::PIXELS));
    assert!(dot.at(-2.5, -2.5).covers(&sheet::PIXELS, -2.1, -3.0));
    for odd in [f32::NAN, f32::INFINITY, f32::MIN, 3e9] {
        assert!(
            !dot.covers(&sheet::PIXELS, odd, 0.0)
                && !dot.at(odd, odd).covers(&sheet::PIXELS, odd, odd)
        );
        assert!(!dot.at(odd, 0.0).overlaps(&sheet::PIXELS, &dot.at(odd, 0.0), &sheet::PIXELS));
    }
    let huge = Sprite::<sheet::Sheet>::new(FrameId::from(sheet::Frame::Dot)).scale(1e6);
    assert!(huge.overlaps(&sheet::PIXELS, &huge, &sheet::PIXELS));
    assert!(!huge.alpha(0.0).overlaps(&sheet::PIXELS, &huge, &sheet::PIXELS));
}
