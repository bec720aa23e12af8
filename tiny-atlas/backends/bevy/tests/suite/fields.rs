//! The fields of a `Sprite` are the user's, and work as they do on the untrimmed picture.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::sprite::{Anchor, SpriteScalingMode};
use tiny_atlas_bevy::{AtlasSprite, SheetPlugin};

use crate::art::fighter::{Actor, Facing, State};
use crate::hero::{Anim, Frame};
use crate::screen::{HALF, Screen, placed};
use crate::{Hero, client, edit, get, painted, spawn, step};

tiny_atlas::include_atlas!("$OUT_DIR/whole.png");
tiny_atlas::include_atlas!("$OUT_DIR/tight.png");

#[test]
fn a_size_that_is_multiplied_on_each_update_grows() {
    let mut app = client();
    let mut size = Vec2::splat(36.0);
    let entity = spawn(&mut app, (Hero::animation(Anim::Run), Sprite::sized(size)));
    for _ in 0..60 {
        *edit::<Sprite>(&mut app, entity).custom_size.as_mut().unwrap() *= 1.01;
        size *= 1.01;
        step(&mut app, 16);
    }
    assert_eq!(get::<Sprite>(&app, entity).custom_size, Some(size));
}

#[test]
fn a_sprite_and_an_anchor_that_are_copied_draw_the_same() {
    let mut screen = Screen::new();
    let goblin = || AtlasSprite::new(Actor::Goblin.character(State::Attack, Facing::Left));
    let cases = [
        (Anchor::CENTER, 60.0, true),
        (Anchor::CENTER, 130.0, false),
        (Anchor::TOP_LEFT, 150.0, true),
    ];
    for (anchor, y, is_driven) in cases {
        let sprite = Sprite::sized(Vec2::new(112.0, 80.0));
        let first = spawn(&mut screen.app, (goblin(), sprite, anchor, placed([100.0, y])));
        let fields =
            (get::<Sprite>(&screen.app, first).clone(), *get::<Anchor>(&screen.app, first));
        let copy = screen.spawn((fields, placed([100.0 + HALF, y])));
        if is_driven {
            screen.app.world_mut().entity_mut(copy).insert(goblin());
        }
    }
    screen.assert_halves_agree("copied", 0);
}

#[test]
fn the_centre_is_one_place_whenever_it_is_set() {
    let mut app = client();
    let goblin = || AtlasSprite::new(Actor::Goblin.character(State::Walk, Facing::Down));
    let early = spawn(&mut app, (goblin(), Anchor::CENTER));
    let late = spawn(&mut app, (goblin(), Anchor::TOP_LEFT));
    *edit::<Anchor>(&mut app, late) = Anchor::CENTER;
    step(&mut app, 150);
    // The pivot is at 28,32 of 56×50.
    for entity in [early, late] {
        assert!(get::<Anchor>(&app, entity).0.abs_diff_eq(Vec2::new(0.0, -0.14), 1e-6));
    }
}

#[test]
fn each_mode_draws_as_it_does_on_a_plain_image() {
    let mut screen = Screen::new();
    let mut image = Image { data: Some(painted(Frame::Hero0).into_flattened()), ..default() };
    (image.texture_descriptor.size.width, image.texture_descriptor.size.height) = (56, 40);
    let image = screen.app.world_mut().add_asset(image);
    let with_mode = |image_mode| Sprite { image_mode, ..Sprite::sized(Vec2::new(112.0, 60.0)) };
    let sprites = [
        with_mode(SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 }),
        Sprite {
            custom_size: Some(Vec2::new(112.0, 40.0)),
            ..with_mode(SpriteImageMode::Scale(SpriteScalingMode::FitStart))
        },
        with_mode(SpriteImageMode::Scale(SpriteScalingMode::FillEnd)),
        with_mode(SpriteImageMode::Sliced(TextureSlicer {
            border: BorderRect::axes(24.0, 18.0),
            ..default()
        })),
        Sprite { rect: Some(Rect::new(10.0, 4.0, 30.0, 24.0)), ..default() },
        Sprite { rect: Some(Rect::new(22.0, 0.0, 56.0, 26.0)), flip_x: true, ..default() },
    ];
    for (sprite, at) in sprites.into_iter().zip(0_u8..) {
        let [x, y] = [4.0 + 120.0 * f32::from(at % 2), 4.0 + 80.0 * f32::from(at / 2)];
        screen.spawn((
            Sprite { image: image.clone(), ..sprite.clone() },
            Anchor::TOP_LEFT,
            placed([x + HALF, y]),
        ));
        screen.spawn((AtlasSprite::still(Frame::Hero0), sprite, Anchor::TOP_LEFT, placed([x, y])));
    }
    screen.assert_halves_agree("modes", 0);
}

#[test]
fn the_trim_shows_at_no_place_and_no_scale() {
    for (name, sampler) in
        [("trim-nearest", ImageSampler::nearest()), ("trim-linear", ImageSampler::linear())]
    {
        let mut screen = Screen::with((
            SheetPlugin::<whole::Sheet>::new().with_sampler(sampler.clone()),
            SheetPlugin::<tight::Sheet>::new().with_sampler(sampler),
        ));
        let place = |at: u8| {
            let [column, row] = [at % 4, at / 4].map(f32::from);
            let place = placed([35.0 + 60.3 * column, 35.0 + 60.7 * row]);
            place
                .with_scale(Vec3::splat(0.2 + 0.13 * f32::from(at)))
                .with_rotation(Quat::from_rotation_z(0.3 * row))
        };
        let entities = (0..16).map(|at| {
            screen.spawn((AtlasSprite::still(whole::Anim::Attack.frame(at.into())), place(at)))
        });
        let entities = Vec::from_iter(entities);
        let untrimmed = screen.read();
        for (entity, at) in entities.into_iter().zip(0..) {
            screen
                .app
                .world_mut()
                .entity_mut(entity)
                .insert(AtlasSprite::still(tight::Anim::Attack.frame(at)));
        }
        crate::screen::assert_agree(name, 0, &untrimmed, &screen.read());
    }
}
