//! Every test of tiny-atlas-bevy. Those in `rendering` need a Vulkan driver, such as Mesa's software one.

mod events;
mod inspecting;
mod playing;
mod reloading;
mod rendering;
mod screen;
mod slices;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use tiny_atlas::{Player, include_atlas};
use tiny_atlas_bevy::{AtlasSprite, SheetPlugin};

// Its canvas is 56×40. Idle lasts 320, 140, 320 and 140 ms. Run has six frames of 80 ms, with footsteps
// on 0 and 3. Attack plays once, for 70, 60, 70 and 100 ms, with a swing on 1 and a hitbox on 1 and 2.
include_atlas!("../../../assets/hero.png");
include_atlas!("$OUT_DIR/art.png", pixels = rgba8);

type Hero = AtlasSprite<Player<hero::Anim>>;

/// An app without a window, a renderer or assets, whose clock has started.
fn server() -> App {
    started(App::new())
}

/// The same, with images.
fn client() -> App {
    let mut app = App::new();
    app.init_resource::<Assets<Image>>();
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
