//! Levels beside the canvas's, and their entities.

use std::time::Duration;

use bevy::prelude::*;
use tiny_atlas::generic::LevelKey;
use tiny_atlas::level::Edit;
use tiny_atlas::{Batch, LevelView};
use tiny_atlas_bevy::{AtlasLevel, AtlasSprite, LevelLayer, LevelObject, SheetPlugin};

use crate::art::levels::{Kind, Layer, Level};
use crate::flats::RED;
use crate::screen::{SIZE, Screen, placed};
use crate::{art, client, edit, get, server, spawn, step, with};

tiny_atlas::include_atlas!(mod flat, "$OUT_DIR/flats.png");
tiny_atlas::include_atlas!("$OUT_DIR/valley.png", pixels = rgba8);

/// Points the camera so that `corner` of the world is at the top left, and gives what the canvas would draw.
fn look_at<L: LevelKey>(
    screen: &mut Screen,
    view: LevelView<'_, L>,
    [x, y]: [f32; 2],
) -> Batch<Vec<tiny_atlas::Sprite<L::Sheet>>> {
    *edit::<Transform>(&mut screen.app, screen.camera) =
        placed([x + SIZE[0] as f32 / 2.0, y + SIZE[1] as f32 / 2.0]);
    let mut batch = Batch::new(Vec::with_capacity(20_000));
    batch.set_transform(tiny_atlas::Transform::translation(-x, -y));
    batch.push_level(view, SIZE[0], SIZE[1]).unwrap();
    batch
}

#[test]
fn the_games_levels_equal_the_canvas_as_tiles_play_and_are_edited() {
    let mut screen = Screen::blending_in_srgb();
    let entity = screen.spawn(());
    for level in Level::ALL {
        screen.app.world_mut().entity_mut(entity).insert(AtlasLevel::new(level));
        let pillar =
            level.objects().find(|it| it.kind == Kind::Pillar).map(|it| Edit::hide_object(it.id));
        let edits = [
            Edit::hide(Layer::Floor, 5, 5),
            Edit::show(Layer::Walls, 16, 8, art::Frame::Brazier),
            pillar.unwrap_or(Edit::NONE),
        ];
        for (millis, edits, corner) in
            [(0, &edits[..0], [-20.0, -5.0]), (160, &edits, [37.0, 11.0])]
        {
            [0, millis, 0].into_iter().for_each(|it| step(&mut screen.app, it));
            *edit::<AtlasLevel<Level>>(&mut screen.app, entity).edits_mut() = edits.into();
            let batch = look_at(
                &mut screen,
                LevelView::new(level).time(Duration::from_millis(millis)).edits(edits),
                corner,
            );
            screen.assert_shows(&format!("{level}-{millis}"), 1, |canvas| {
                batch.draw(canvas, &art::PIXELS).unwrap()
            });
        }
    }
}

#[test]
fn parallax_equals_the_canvas() {
    use valley::levels::Level;
    let mut screen = Screen::with(SheetPlugin::<valley::Sheet>::new());
    screen.spawn(AtlasLevel::new(Level::Valley));
    for x in [0.0, 302.0, 900.0] {
        let batch = look_at(&mut screen, LevelView::new(Level::Valley), [x, -30.0]);
        screen.assert_shows(&format!("valley-{x}"), 1, |canvas| {
            batch.draw(canvas, &valley::PIXELS).unwrap()
        });
    }
}

#[test]
fn tiles_have_no_seams_and_show_no_neighbours_at_any_zoom() {
    for sampler in [bevy::image::ImageSampler::nearest(), bevy::image::ImageSampler::linear()] {
        let mut screen = Screen::with(SheetPlugin::<flat::Sheet>::new().with_sampler(sampler));
        let level = screen.spawn(AtlasLevel::new(flat::levels::Level::Yard));
        for (zoom, angle) in [(3.3, 0.0), (1.0, 0.4), (0.45, 0.0), (0.2, 0.1), (0.13, 0.0)] {
            let camera =
                placed([2400.3, 2400.6]).with_scale(Vec3::new(1.0 / zoom, 1.0 / zoom, 1.0));
            *edit::<Transform>(&mut screen.app, screen.camera) =
                camera.with_rotation(Quat::from_rotation_z(angle));
            assert_eq!(
                screen.read().into_iter().find(|&it| it != RED),
                None,
                "at a zoom of {zoom}"
            );
        }

        // The same tiles, each a sprite. The middle of their 30×30 lies on 256,128 of the screen.
        screen.app.world_mut().despawn(level);
        for (x, y) in (0..30_u8).flat_map(|x| (0..30_u8).map(move |y| (x, y))) {
            screen.spawn((
                AtlasSprite::still(flat::Frame::Slab),
                placed([x, y].map(|it| f32::from(it) * 8.0)),
            ));
        }
        for zoom in [1.7, 0.45, 0.2, 0.07] {
            *edit::<Transform>(&mut screen.app, screen.camera) =
                placed([116.3, 116.6]).with_scale(Vec3::new(1.0 / zoom, 1.0 / zoom, 1.0));
            let picture = screen.read();
            let reach = ((116.0 * zoom) as usize - 1).min(128);
            let mut middle = (128 - reach..128 + reach)
                .flat_map(|y| &picture[y * 512..][256 - reach..256 + reach]);
            assert_eq!(middle.find(|&&it| it != RED), None, "sprites at a zoom of {zoom}");
        }
    }
}

#[test]
fn a_camera_that_travels_leaves_no_images_behind() {
    let mut screen = Screen::with(SheetPlugin::<flat::Sheet>::new());
    screen.spawn(AtlasLevel::new(flat::levels::Level::Yard));
    let mut count_at = |x: f32| {
        *edit::<Transform>(&mut screen.app, screen.camera) = placed([x, 1000.0]);
        (0..3).for_each(|_| screen.app.update());
        screen.app.world().resource::<Assets<Image>>().len()
    };
    let counts = [500.0, 1524.0, 2548.0, 3572.0].map(&mut count_at);
    assert_eq!(counts, [counts[0]; 4]);
}

#[test]
fn an_observer_hears_of_each_object_in_its_layer_and_place() {
    #[derive(Component)]
    struct Door(Level);
    let mut app = server();
    app.add_observer(
        |added: On<Add, LevelObject<Level>>,
         objects: Query<&LevelObject<Level>>,
         mut commands: Commands| {
            if let Kind::Door { to } = objects.get(added.entity).unwrap().kind {
                commands.entity(added.entity).insert(Door(to));
            }
        },
    );
    let level =
        spawn(&mut app, (AtlasLevel::new(Level::Hall), Transform::from_xyz(1000.0, 0.0, 0.0)));
    assert_eq!(with::<LevelObject<Level>>(&mut app).len(), 18);
    let [door] = with::<Door>(&mut app)[..] else { panic!("the hall has one door") };
    assert_eq!(get::<Door>(&app, door).0, Level::Crypt);
    assert_eq!(
        get::<GlobalTransform>(&app, door).translation().truncate(),
        Vec2::new(1224.0, -16.0)
    );
    let layer = get::<LevelLayer<Level>>(&app, get::<ChildOf>(&app, door).parent());
    assert_eq!((layer.layer(), layer.index()), (Some(Layer::Actors), 3));

    // What the game despawns stays away.
    app.world_mut().despawn(door);
    edit::<AtlasLevel<Level>>(&mut app, level).edits_mut().push(Edit::hide(Layer::Floor, 0, 0));
    step(&mut app, 200);
    assert_eq!(with::<Door>(&mut app), []);

    app.world_mut().entity_mut(level).insert(AtlasLevel::new(Level::Crypt));
    step(&mut app, 0);
    assert_eq!(with::<LevelObject<Level>>(&mut app).len(), Level::Crypt.objects().count());
    app.world_mut().entity_mut(level).remove::<AtlasLevel<Level>>();
    step(&mut app, 0);
    assert_eq!(with::<LevelObject<Level>>(&mut app), []);
}

#[test]
fn tiles_are_found_in_the_entitys_own_space_after_its_edits() {
    let mut app = client();
    let entity = spawn(&mut app, AtlasLevel::new(Level::Hall));
    let mut level = edit::<AtlasLevel<Level>>(&mut app, entity);
    level.edits_mut().push(Edit::hide(Layer::Floor, 3, 5));
    let cells = level.tiles_in(Layer::Floor, Rect::new(47.5, -80.0, 64.5, -96.0));
    assert_eq!(Vec::from_iter(cells.map(|it| [it.column, it.row])), [[2, 5], [4, 5]]);
}

#[test]
fn a_level_starts_again_when_it_is_inserted_anew_and_keeps_an_object_from_another() {
    let mut app = server();
    let crypt = spawn(&mut app, AtlasLevel::new(Level::Crypt));
    let visitor = *with::<LevelObject<Level>>(&mut app).last().unwrap();
    let hall = spawn(&mut app, AtlasLevel::new(Level::Hall));
    app.world_mut().entity_mut(visitor).insert(ChildOf(hall));
    app.world_mut().despawn(crypt);
    let actors = get::<Children>(&app, hall)[3];
    app.world_mut().despawn(actors);
    edit::<AtlasLevel<Level>>(&mut app, hall).edits_mut().push(Edit::hide(Layer::Floor, 0, 0));
    step(&mut app, 200);
    assert_eq!(with::<LevelObject<Level>>(&mut app), [visitor]);
    app.world_mut().entity_mut(hall).insert(AtlasLevel::new(Level::Hall));
    step(&mut app, 0);
    assert_eq!(with::<LevelObject<Level>>(&mut app).len(), 1 + 18);
}

#[test]
fn a_minimap_leaves_the_main_view_as_it_is_and_a_level_keeps_to_its_render_layers() {
    use bevy::camera::visibility::RenderLayers;
    let mut screen = Screen::blending_in_srgb();
    screen.spawn(AtlasLevel::new(Level::Hall));
    screen.spawn((
        AtlasLevel::new(Level::Crypt),
        RenderLayers::layer(1),
        Transform::from_xyz(0.0, 0.0, 10.0),
    ));
    let format = bevy::render::render_resource::TextureFormat::Rgba8UnormSrgb;
    let target = screen.app.world_mut().add_asset(Image::new_target_texture(64, 64, format, None));
    let both = RenderLayers::from_layers(&[0, 1]);
    screen.spawn((
        Camera2d,
        Camera { order: 1, ..default() },
        bevy::camera::RenderTarget::from(target),
        both,
        Transform::from_scale(Vec3::new(20.0, 20.0, 1.0)),
    ));
    let batch = look_at(&mut screen, LevelView::new(Level::Hall), [0.0, 0.0]);
    screen.assert_shows("minimap", 1, |canvas| batch.draw(canvas, &art::PIXELS).unwrap());
}
