//! A knight among slimes. Run with the arrows, and swing with space.

mod fight;
mod hud;

use bevy::prelude::*;
use tiny_atlas_bevy::{AtlasSprite, SheetPlugin};

tiny_atlas::include_atlas!("$OUT_DIR/art.png", reload = cfg(feature = "reload"));

const ZOOM: f32 = 3.0;

fn main() -> AppExit {
    let window = Window { title: "knight".into(), resolution: (960, 540).into(), ..default() };
    App::new()
        .add_plugins(
            DefaultPlugins
                .set(WindowPlugin { primary_window: Some(window), ..default() })
                .set(ImagePlugin::default_nearest()),
        )
        .add_plugins(SheetPlugin::<art::Sheet>::new().with_reload(art::reload))
        .add_plugins((fight::plugin, hud::plugin))
        .insert_resource(UiScale(ZOOM))
        .add_systems(Startup, spawn_room)
        .run()
}

fn spawn_room(mut commands: Commands) {
    // Multisampling would take a tile's edge from outside its frame.
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Transform::from_scale(Vec3::new(1.0 / ZOOM, 1.0 / ZOOM, 1.0)),
    ));
    for (x, y) in (-10_i32..=10).flat_map(|x| (-6_i32..=6).map(move |y| (x, y))) {
        let cell = art::Grid::Floor.get((x * x * 7 + y * 3 + x * y).rem_euclid(6) as usize);
        let place = Transform::from_xyz(x as f32 * 16.0, y as f32 * 16.0, -500.0);
        commands.spawn_batch(cell.map(|cell| (AtlasSprite::still(cell), place)));
    }
    for x in [-110.0, 110.0] {
        commands
            .spawn((AtlasSprite::still(art::Frame::Pillar), Transform::from_xyz(x, 20.0, -20.0)));
    }
}
