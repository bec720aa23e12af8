//! Times whole frames of a level of 512×512 cells in three layers at 1280×720, until the GPU is done with each.

#[path = "../cells.rs"]
mod cells;

use std::time::Instant;

use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_benchmark::sized;
use bevy_ecs_tilemap::prelude::*;
use cells::{LAYERS, SIDE, tile};
use tiny_atlas_bevy::{AtlasLevel, SheetPlugin};

tiny_atlas::include_atlas!("$OUT_DIR/world.png");

fn app<M>(plugin: impl bevy::app::Plugins<M>) -> App {
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(AssetPlugin { file_path: env!("OUT_DIR").into(), ..default() })
        .set(ImagePlugin::default_nearest());
    let mut app = App::new();
    app.add_plugins(plugins.disable::<LogPlugin>().disable::<WinitPlugin>()).add_plugins(plugin);
    app.finish();
    app.cleanup();
    let target = app.world_mut().add_asset(Image::new_target_texture(
        1280,
        720,
        TextureFormat::Rgba8UnormSrgb,
        None,
    ));
    app.world_mut().spawn((
        Camera2d,
        RenderTarget::from(target),
        Transform::from_xyz(2000.0, -2000.0, 0.0),
    ));
    (0..sized(20, 2)).for_each(|_| frame(&mut app));
    app
}

fn frame(app: &mut App) {
    app.update();
    app.world()
        .resource::<RenderDevice>()
        .poll(PollType::wait_indefinitely())
        .expect("the GPU answers");
}

fn spawn_ours(world: &mut World) {
    world.spawn(AtlasLevel::new(world::levels::Level::Land));
}

fn spawn_tilemaps(world: &mut World) {
    let texture = TilemapTexture::Single(world.load_asset("tiles.png"));
    let (size, tile_size) = (TilemapSize::new(SIDE, SIDE), TilemapTileSize::new(16.0, 16.0));
    for layer in 0..LAYERS {
        let map = world.spawn_empty().id();
        let mut storage = TileStorage::empty(size);
        for (column, row) in
            (0..SIDE * sized(SIDE as usize, 2) as u32).map(|at| (at % SIDE, at / SIDE))
        {
            let Some(index) = tile(layer, column, row) else { continue };
            let position = TilePos::new(column, SIDE - 1 - row);
            let bundle = TileBundle {
                position,
                tilemap_id: TilemapId(map),
                texture_index: TileTextureIndex(index),
                ..default()
            };
            storage.set(&position, world.spawn(bundle).id());
        }
        world.entity_mut(map).insert(TilemapBundle {
            grid_size: tile_size.into(),
            size,
            storage,
            texture: texture.clone(),
            tile_size,
            anchor: TilemapAnchor::TopLeft,
            transform: Transform::from_xyz(0.0, 0.0, layer as f32),
            ..default()
        });
    }
}

fn millis(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn report(work: &str, [ours, theirs]: [f64; 2]) {
    println!("{work}: {ours:.1} ms; bevy_ecs_tilemap {theirs:.1} ms, {:.2}× ours", theirs / ours);
}

fn main() {
    let (frames, turns) = (sized(40, 1), sized(5, 1));
    let mut apps = [app(SheetPlugin::<world::Sheet>::new()), app(TilemapPlugin)];
    let spawners: [fn(&mut World); 2] = [spawn_ours, spawn_tilemaps];
    let first_frames = |at: usize| {
        millis(|| {
            spawners[at](apps[at].world_mut());
            (0..10).for_each(|_| frame(&mut apps[at]));
        })
    };
    report("spawning and ten frames", [0, 1].map(first_frames));

    // The camera's scale, and how many pixels of the screen it moves in a frame.
    for (work, scale, speed) in [
        ("still", 1.0, 0.0),
        ("scrolling", 1.0, 8.0),
        ("scrolling at a zoom of 3", 1.0 / 3.0, 8.0),
        ("scrolling at a zoom of ¼", 4.0, 2.0),
    ] {
        let mut times = [const { Vec::new() }; 2];
        for turn in 0..turns {
            for (app, times) in apps.iter_mut().zip(&mut times) {
                times.push(millis(|| {
                    for at in turn * frames..(turn + 1) * frames {
                        let way = 2600.0 + at as f32 * speed * scale;
                        let mut cameras =
                            app.world_mut().query_filtered::<&mut Transform, With<Camera2d>>();
                        *cameras.single_mut(app.world_mut()).expect("there is one") =
                            Transform::from_xyz(way, -way, 0.0)
                                .with_scale(Vec3::new(scale, scale, 1.0));
                        frame(app);
                    }
                }));
            }
        }
        report(
            work,
            times.map(|mut it| {
                *it.select_nth_unstable_by(turns / 2, f64::total_cmp).1 / frames as f64
            }),
        );
    }
}
