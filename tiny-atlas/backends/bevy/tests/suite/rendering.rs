//! Bevy's pictures beside the canvas's.

use std::f32::consts::FRAC_PI_2;

use bevy::camera::NormalizedRenderTarget;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{Location, PointerId, PointerLocation};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use tiny_atlas::{Batch, Crop, NineSlice};
use tiny_atlas_bevy::{AtlasImage, AtlasNode, AtlasSprite, Flash, FrameImage};
use tiny_atlas_conformance::sheet::{self, Frame};

use crate::art::fighter::{Actor, Facing, State};
use crate::screen::{Screen, node, placed};
use crate::{art, step};

const FLIPS: [[bool; 2]; 4] = [[false, false], [true, false], [false, true], [true, true]];

/// Each frame in each flip, with a place for it. Those whose pivot is in a pixel's middle are there too.
fn cases() -> impl Iterator<Item = (Frame, [bool; 2], [f32; 2])> {
    let frames = Frame::ALL.into_iter().filter(|&it| it != Frame::Banner);
    frames.zip(0_u8..).flat_map(|(frame, column)| {
        let place = move |row: u8| [24.0 + 36.0 * f32::from(column), 30.0 + 60.0 * f32::from(row)];
        FLIPS.into_iter().zip(0..).map(move |(flips, row)| (frame, flips, place(row)))
    })
}

fn on_canvas(
    frame: Frame,
    [flip_x, flip_y]: [bool; 2],
    [x, y]: [f32; 2],
) -> tiny_atlas::Sprite<sheet::Sheet> {
    tiny_atlas::Sprite::new(frame).at(x, y).flip_x(flip_x).flip_y(flip_y)
}

fn assert_sprites(
    screen: &mut Screen,
    name: &str,
    sprites: impl Iterator<Item = tiny_atlas::Sprite<sheet::Sheet>>,
) {
    let mut batch = Batch::new([tiny_atlas::Sprite::EMPTY; 64]);
    sprites.for_each(|it| batch.push(it).unwrap());
    screen.assert_shows(name, 2, |canvas| batch.draw(canvas, &sheet::PIXELS).unwrap());
}

#[test]
fn trimmed_flipped_and_turned_frames_of_both_pages_equal_the_canvas() {
    let rows = Frame::ALL.map(|it| it.id().row());
    assert!(rows.iter().any(|it| it.rotated) && rows.iter().any(|it| it.page == 1));
    for (name, angle) in [("upright", 0.0), ("turned", FRAC_PI_2)] {
        let mut screen = Screen::blending_in_srgb();
        for (frame, [flip_x, flip_y], place) in cases() {
            let transform = placed(place)
                .with_scale(Vec3::splat(2.0))
                .with_rotation(Quat::from_rotation_z(-angle));
            screen.spawn((
                AtlasSprite::still(frame),
                Sprite { flip_x, flip_y, ..default() },
                transform,
            ));
        }
        let sprites = cases()
            .map(|(frame, flips, place)| on_canvas(frame, flips, place).scale(2.0).rotation(angle));
        assert_sprites(&mut screen, name, sprites);
    }
}

#[test]
fn an_anchor_and_a_size_are_those_of_the_untrimmed_canvas() {
    let mut screen = Screen::blending_in_srgb();
    for (frame, [flip_x, flip_y], place) in cases() {
        let row = frame.id().row();
        let custom_size = Some(Vec2::new(row.canvas_width.into(), row.canvas_height.into()) * 2.0);
        let sprite = Sprite { flip_x, flip_y, custom_size, ..default() };
        screen.spawn((AtlasSprite::still(frame), sprite, Anchor::TOP_LEFT, placed(place)));
    }
    let sprites = cases().map(|(frame, flips, place)| {
        on_canvas(frame, flips, place).scale(2.0).anchor(tiny_atlas::Anchor::TopLeft)
    });
    assert_sprites(&mut screen, "anchored", sprites);
}

#[test]
fn a_whole_cast_equals_the_canvas_as_it_plays() {
    let mut screen = Screen::blending_in_srgb();
    let mut batch = Batch::new([tiny_atlas::Sprite::EMPTY; 64]);
    let roles = State::ALL.into_iter().flat_map(|state| Facing::ALL.map(|facing| (state, facing)));
    for ((state, facing), column) in roles.zip(0_u8..) {
        for (actor, row) in Actor::ALL.into_iter().zip(0_u8..) {
            let [x, y] = [28.0 + 41.0 * f32::from(column), 45.0 + 60.0 * f32::from(row)];
            let mut character = actor.character(state, facing);
            screen.spawn((
                AtlasSprite::new(character),
                placed([x, y]) * Transform::from_xyz(0.0, 0.0, column.into()),
            ));
            character.advance(std::time::Duration::from_millis(150));
            batch.push(character.sprite().at(x, y)).unwrap();
        }
    }
    [0, 150, 0].into_iter().for_each(|it| step(&mut screen.app, it));
    screen.assert_shows("cast", 1, |canvas| batch.draw(canvas, &art::PIXELS).unwrap());
}

#[test]
fn nodes_show_the_untrimmed_canvas() {
    // Bevy's UI can blend only in linear light.
    let opaque = || cases().filter(|it| it.0 != Frame::Soft);
    let mut screen = Screen::new();
    for (frame, [flip_x, flip_y], place) in opaque() {
        screen.spawn((
            AtlasNode::still(frame),
            ImageNode { flip_x, flip_y, ..default() },
            node(place),
        ));
    }
    let sprites = opaque().map(|(frame, flips, place)| {
        on_canvas(frame, flips, place).anchor(tiny_atlas::Anchor::TopLeft)
    });
    assert_sprites(&mut screen, "nodes", sprites);
}

#[test]
fn a_panel_keeps_its_corners_in_the_world_and_in_a_padded_node_that_is_tinted() {
    let mut screen = Screen::new();
    let mut batch = Batch::with_crops([tiny_atlas::Sprite::EMPTY; 64], [Crop::NONE; 64]);
    // The middle is 4 pixels each way, and is stretched by whole numbers.
    for (x, [width, height]) in [(10.0, [12.0, 12.0]), (40.0, [48.0, 20.0]), (120.0, [16.0, 88.0])]
    {
        let layout =
            Node { width: px(width), height: px(height), padding: px(3).all(), ..node([x, 10.0]) };
        let panel = screen.spawn((AtlasNode::still(Frame::Panel).sliced(), layout));
        screen.app.update();
        // This is how Bevy's examples tint one.
        screen
            .app
            .world_mut()
            .entity_mut(panel)
            .insert(ImageNode { color: Color::WHITE, ..default() });
        screen.spawn((
            AtlasSprite::still(Frame::Panel).sliced(),
            Sprite::sized(Vec2::new(width, height)),
            Anchor::TOP_LEFT,
            placed([x, 120.0]),
        ));
        batch
            .push_nine_slice(NineSlice::new(Frame::Panel).unwrap().at(x, 120.0).size(width, height))
            .unwrap();
        batch
            .push_nine_slice(NineSlice::new(Frame::Panel).unwrap().at(x, 10.0).size(width, height))
            .unwrap();
    }
    screen.assert_shows("panels", 1, |canvas| batch.draw(canvas, &sheet::PIXELS).unwrap());
}

#[test]
fn the_pointer_finds_exactly_the_pixels_that_the_canvas_paints() {
    let mut screen = Screen::new();
    // Bevy casts no ray without one, even for a camera on an image.
    screen.spawn(bevy::window::PrimaryWindow);
    let pointer = PointerId::Custom(default());
    let pointer_entity = screen.spawn(pointer);
    let frame = Frame::TrimmedTurnedPivot;
    let place = [30.0, 30.0];
    let sprite =
        (AtlasSprite::still(frame), Sprite { flip_x: true, ..default() }, Pickable::default());
    let entity = screen.spawn((sprite, placed(place).with_scale(Vec3::splat(2.0))));
    let expected = on_canvas(frame, [true, false], place).scale(2.0);
    let mut hits = 0;
    for position in
        (8_u8..22).flat_map(|x| (10_u8..20).map(move |y| Vec2::new(x.into(), y.into()) * 2.0 + 0.5))
    {
        let location = Location {
            target: NormalizedRenderTarget::Image(screen.target.clone().into()),
            position,
        };
        screen.app.world_mut().entity_mut(pointer_entity).insert(PointerLocation::new(location));
        screen.app.update();
        let hovered = screen.app.world().resource::<HoverMap>().get(&pointer);
        let is_hit = hovered.is_some_and(|it| it.contains_key(&entity));
        assert_eq!(
            is_hit,
            expected.covers(&sheet::PIXELS, position.x, position.y),
            "at {position}"
        );
        hits += usize::from(is_hit);
    }
    assert!(hits > 10);
}

#[test]
fn an_icon_has_no_clear_margin() {
    let mut screen = Screen::new();
    let icon =
        screen.spawn((AtlasNode::still(crate::hero::Frame::Hero0).trimmed(), node([10.0, 10.0])));
    // It is 21×20 pixels, at 20,13 of its canvas.
    let mut batch = Batch::new([tiny_atlas::Sprite::EMPTY]);
    batch
        .push(
            tiny_atlas::Sprite::new(crate::hero::Frame::Hero0)
                .anchor(tiny_atlas::Anchor::TopLeft)
                .at(-10.0, -3.0),
        )
        .unwrap();
    screen.assert_shows("icon", 1, |canvas| batch.draw(canvas, &crate::hero::PIXELS).unwrap());
    assert_eq!(crate::get::<ComputedNode>(&screen.app, icon).size(), Vec2::new(21.0, 20.0));
}

#[test]
fn a_flash_is_the_canvass_and_ends_by_itself() {
    let mut screen = Screen::blending_in_srgb();
    let flash = |alpha| {
        Flash::new(Color::srgba_u8(255, 255, 0, alpha), std::time::Duration::from_millis(100))
    };
    let flashing = || {
        cases()
            .filter(|it| it.1[0] == it.1[1])
            .map(|(frame, flips, place)| (frame, if flips[0] { 255 } else { 102 }, place))
    };
    for (frame, alpha, place) in flashing() {
        screen.spawn((
            AtlasSprite::still(frame),
            flash(alpha),
            placed(place).with_scale(Vec3::splat(2.0)),
        ));
    }
    for (name, millis, is_on) in [("flash", 99, true), ("flashed", 1, false)] {
        [0, millis, 0].into_iter().for_each(|it| step(&mut screen.app, it));
        let sprites = flashing().map(|(frame, alpha, place)| {
            on_canvas(frame, [false; 2], place)
                .scale(2.0)
                .flash(0xffff00, if is_on { f32::from(alpha) / 255.0 } else { 0.0 })
        });
        assert_sprites(&mut screen, name, sprites);
    }
    assert_eq!(crate::with::<Flash>(&mut screen.app), []);
}

#[test]
fn a_material_of_the_games_own_shows_the_frame_on_its_pivot() {
    let mut screen = Screen::blending_in_srgb();
    let upright = || cases().filter(|it| it.1 == [false; 2]);
    for (frame, _, place) in upright() {
        let entity =
            screen.spawn((AtlasImage::still(frame), placed(place).with_scale(Vec3::splat(2.0))));
        screen.app.update();
        let FrameImage { image, rect, .. } = crate::get::<FrameImage>(&screen.app, entity).clone();
        let world = screen.app.world_mut();
        let mesh = world.add_asset::<Mesh>(
            Mesh::from(Rectangle::from_size(rect.size())).translated_by(rect.center().extend(0.0)),
        );
        let material = world.add_asset::<ColorMaterial>(ColorMaterial::from(image));
        world.entity_mut(entity).insert((Mesh2d(mesh), MeshMaterial2d(material)));
    }
    assert_sprites(
        &mut screen,
        "material",
        upright().map(|(frame, flips, place)| on_canvas(frame, flips, place).scale(2.0)),
    );
}
