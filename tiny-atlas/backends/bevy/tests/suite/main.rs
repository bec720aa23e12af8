//! Every test of tiny-atlas-bevy. Those that use a `Screen` need a Vulkan driver, such as Mesa's software one.

mod clocks;
mod dolls;
mod events;
mod fields;
mod flats;
mod inspecting;
mod levels;
mod playing;
mod reloading;
mod rendering;
mod scenes;
mod screen;
mod slices;
mod text;

use std::time::Duration;

use bevy::asset::AssetPlugin;
use bevy::camera::visibility::VisibilityPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use tiny_atlas::{Player, include_atlas};
use tiny_atlas_bevy::{AtlasSprite, SheetPlugin};

// Its canvas is 56×40. Idle lasts 320, 140, 320 and 140 ms. Run has six frames of 80 ms, with footsteps
// on 0 and 3. Attack plays once, for 70, 60, 70 and 100 ms, with a swing on 1 and a hitbox on 1 and 2.
include_atlas!("../../../assets/hero.png", pixels = rgba8);
include_atlas!("$OUT_DIR/art.png", pixels = rgba8);

type Hero = AtlasSprite<Player<hero::Anim>>;

/// An app without a window, a renderer or assets, whose clock has started.
fn server() -> App {
    started(App::new())
}

/// The same, with images and with visibility.
fn client() -> App {
    let mut app = App::new();
    app.add_plugins((AssetPlugin::default(), MeshPlugin, VisibilityPlugin));
    app.init_asset::<Image>().init_asset::<TextureAtlasLayout>();
    started(app)
}

fn started(mut app: App) -> App {
    app.add_plugins((MinimalPlugins, TransformPlugin));
    app.add_plugins((SheetPlugin::<hero::Sheet>::new(), SheetPlugin::<art::Sheet>::new()));
    step(&mut app, 0);
    app
}

/// One update, of so many milliseconds.
fn step(app: &mut App, millis: u64) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis))).update();
}

/// Spawns an entity, and lets it show.
fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    let entity = app.world_mut().spawn(bundle).id();
    step(app, 0);
    entity
}

fn get<C: Component>(app: &App, entity: Entity) -> &C {
    app.world().get(entity).unwrap()
}

fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    app: &mut App,
    entity: Entity,
) -> Mut<'_, C> {
    app.world_mut().get_mut(entity).unwrap()
}

/// The pixels of the image that a sprite shows, row by row.
fn shown(app: &App, entity: Entity) -> Vec<[u8; 4]> {
    let sprite = get::<Sprite>(app, entity);
    let image = app.world().resource::<Assets<Image>>().get(&sprite.image).unwrap();
    let part = sprite.texture_atlas.as_ref().and_then(|it| it.texture_rect(app.world().resource()));
    let URect { min, max } = part.unwrap_or(URect { min: UVec2::ZERO, max: image.size() });
    let places = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| UVec3::new(x, y, 0)));
    let pixels = places.map(|it| image.pixel_bytes(it).unwrap().try_into().unwrap());
    pixels.map(|it: [u8; 4]| if it[3] == 0 { [0; 4] } else { it }).collect()
}

/// The untrimmed canvas of one of the hero's frames, as the canvas paints it.
fn painted(frame: impl Into<tiny_atlas::FrameId<hero::Sheet>>) -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; 56 * 40];
    let mut batch = tiny_atlas::Batch::new([tiny_atlas::Sprite::EMPTY]);
    batch.push(tiny_atlas::Sprite::new(frame.into()).anchor(tiny_atlas::Anchor::TopLeft)).unwrap();
    let mut canvas = tiny_atlas::Canvas::rgba8(pixels.as_flattened_mut(), 56, 40).unwrap();
    batch.draw(&mut canvas, &hero::PIXELS).unwrap();
    pixels
}

/// Whether each pixel is clear where the other's is, and the same where that is opaque.
fn is_alike(one: &[[u8; 4]], other: &[[u8; 4]]) -> bool {
    one.len() == other.len()
        && one.iter().zip(other).all(|(a, b)| a[3] == b[3] && (a[3] < 255 || a == b))
}

#[track_caller]
fn assert_shows(app: &App, entity: Entity, frame: impl Into<tiny_atlas::FrameId<hero::Sheet>>) {
    assert!(is_alike(&shown(app, entity), &painted(frame)), "the sprite shows another picture");
}

/// All the entities that have a component.
fn with<C: Component>(app: &mut App) -> Vec<Entity> {
    app.world_mut().query_filtered::<Entity, With<C>>().iter(app.world()).collect()
}
