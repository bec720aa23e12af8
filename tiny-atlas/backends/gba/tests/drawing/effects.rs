//! Turns, scales, swaps and fades.

use std::f32::consts::FRAC_PI_2;

use tiny_atlas::{Anchor, Batch, Blend, Color, IntSprite, Sprite};
use tiny_atlas_gba::{Effects, Error, Objects, Ranges};

use crate::sizes::{self, Frame};
use crate::{Model, on_canvas};

const RED: Color = Color::hex(0xff0000);

fn alone<S: tiny_atlas::storage::Slot>(sprite: S) -> Batch<[S; 1]> {
    let mut batch = Batch::new([sprite]);
    batch.push(sprite).unwrap();
    batch
}

fn show(sprite: IntSprite<sizes::Sheet>, effects: Effects) -> Result<Vec<u8>, Error> {
    let mut objects = Objects::new(Ranges::ALL);
    objects.set_effects(effects);
    alone(sprite).draw(&mut objects, &sizes::PIXELS_GBA)?;
    Ok(Model::new().commit(&mut objects))
}

#[test]
fn quarter_turns_and_doubling_are_the_canvass_for_both_kinds_of_sprite() {
    for frame in [Frame::Dot, Frame::Small, Frame::Flat, Frame::Tall, Frame::Odd, Frame::Medium] {
        for (quarters, scale, flips) in (0..32).map(|it| (it % 4, 1 + it / 4 % 2, it / 8)) {
            let sprite = IntSprite::new(frame).anchor(Anchor::TopLeft).at(120, 80);
            let sprite = sprite.flip_x(flips & 1 != 0).flip_y(flips & 2 != 0);
            let float = alone(
                Sprite::from(sprite)
                    .rotation(f32::from(quarters) * FRAC_PI_2)
                    .scale(f32::from(scale)),
            );
            let expected = on_canvas(|it| float.draw(it, &sizes::PIXELS_RGBA8));
            let case = format!("{frame:?}, {quarters} quarters, {scale}×, flips {flips}");
            let effects = Effects::NONE.rotate(quarters * Effects::QUARTER_TURN).scale(scale * 256);
            assert!(show(sprite, effects).expect(&case) == expected, "{case}");
            let mut objects = Objects::new(Ranges::ALL);
            float.draw(&mut objects, &sizes::PIXELS_GBA).unwrap();
            assert!(Model::new().commit(&mut objects) == expected, "{case}, as a float");
        }
    }
}

#[test]
fn no_angle_cuts_off_a_corner() {
    let painted = |rgba: Vec<u8>| {
        rgba.chunks(4).filter(|it| **it != tiny_atlas_conformance::BACKGROUND).count()
    };
    for frame in [Frame::Flat, Frame::Tall, Frame::Odd, Frame::Medium, Frame::Giant1] {
        let sprite = IntSprite::new(frame).at(120, 80);
        let upright = painted(show(sprite, Effects::NONE).unwrap());
        for angle in (0..=u16::MAX).step_by(1999) {
            let turned = painted(show(sprite, Effects::NONE.rotate(angle)).unwrap());
            assert!(
                turned.abs_diff(upright) <= upright / 16,
                "{frame:?} at {angle}: {turned} of {upright}"
            );
        }
    }
}

#[test]
fn a_swap_comes_before_a_fade_and_neither_touches_other_draws() {
    const SWAP: Effects = Effects::NONE.swap(&[(RED, Color::hex(0x00ff00))]);
    let mut objects = Objects::new(Ranges::ALL);
    let dot = IntSprite::new(Frame::Dot).anchor(Anchor::TopLeft);
    let effects = [
        Effects::NONE,
        SWAP,
        SWAP.fade(Color::hex(0x0000ff), 128),
        SWAP.fade(Color::WHITE, 255),
        Effects::NONE,
    ];
    for (x, effects) in (0..).zip(effects) {
        objects.set_effects(effects);
        alone(dot.at(x, 0)).draw(&mut objects, &sizes::PIXELS_GBA).unwrap();
    }
    alone(Sprite::from(dot.at(5, 0)).flash(Color::WHITE, 1.0))
        .draw(&mut objects, &sizes::PIXELS_GBA)
        .unwrap();
    let red = [255, 0, 0, 255];
    let white = [255; 4];
    // 128 of 255 is a little over half: 15 and 16 of 31.
    let expected = [red, [0, 255, 0, 255], [0, 123, 132, 255], white, red, white];
    assert_eq!(Model::new().commit(&mut objects)[..24], *expected.as_flattened());
}

#[test]
fn what_the_hardware_cannot_show_is_an_error() {
    let sprite = IntSprite::new(Frame::Giant1).at(120, 80);
    assert_eq!(show(sprite, Effects::NONE.scale(600)).err(), Some(Error::TooLarge));

    let mut objects = Objects::new(Ranges::ALL.matrices(30..32));
    let mut model = Model::new();
    let drawn = [100, 200, 100, 300].map(|angle| {
        objects.set_effects(Effects::NONE.rotate(angle * 20));
        alone(IntSprite::new(Frame::Small).at(50, 50)).draw(&mut objects, &sizes::PIXELS_GBA)
    });
    assert_eq!(drawn, [Ok(()), Ok(()), Ok(()), Err(Error::TooManyMatrices)]);
    objects.commit(&mut model);
    assert!((0..32).all(|at| model.matrices[at].is_some() == (at >= 30)));

    let mut zoomed = alone(sprite);
    let mut added = alone(Sprite::from(sprite));
    zoomed.set_zoom(2);
    added.set_blend(Blend::Add);
    assert_eq!(zoomed.draw(&mut objects, &sizes::PIXELS_GBA), Err(Error::Zoomed));
    assert_eq!(added.draw(&mut objects, &sizes::PIXELS_GBA), Err(Error::Blended));
}
