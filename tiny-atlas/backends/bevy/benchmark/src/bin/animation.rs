//! Times whole updates of 100,000 animated sprites, with no renderer, under each plugin in turn.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_aseprite_ultra::prelude as ultra;
use bevy_benchmark::sized;
use bevy_spritesheet_animation::prelude as spritesheet;
use tiny_atlas_bevy::{AtlasSprite, SheetPlugin};

tiny_atlas::include_atlas!("../../../assets/hero.png");

const STEP: Duration = Duration::from_micros(16_667);
/// About one loop of the run, which is six frames of 80 ms. The entities start at each of these in turn.
const UPDATES: usize = 29;

/// An app, and how to spawn one running knight in it.
struct Contender {
    name: &'static str,
    app: App,
    spawn: Box<dyn Fn(&mut World)>,
}

fn bare_app() -> App {
    let assets = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../../assets").into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets))
        .insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    app.init_asset::<Image>().init_asset::<TextureAtlasLayout>();
    app
}

fn ours() -> Contender {
    let mut app = bare_app();
    app.add_plugins(SheetPlugin::<hero::Sheet>::new());
    let spawn = |world: &mut World| _ = world.spawn(AtlasSprite::animation(hero::Anim::Run));
    Contender { name: "tiny-atlas-bevy", app, spawn: Box::new(spawn) }
}

fn aseprite_ultra() -> Contender {
    let mut app = bare_app();
    app.add_plugins(ultra::AsepriteUltraPlugin);
    let server = app.world().resource::<AssetServer>().clone();
    let aseprite = server.load("hero.aseprite");
    while !server.is_loaded(&aseprite) {
        assert!(!server.load_state(&aseprite).is_failed(), "hero.aseprite cannot be loaded");
        app.update();
    }
    let animation = ultra::AseAnimation { animation: ultra::Animation::tag("run"), aseprite };
    let spawn = move |world: &mut World| _ = world.spawn((animation.clone(), Sprite::default()));
    Contender { name: "bevy_aseprite_ultra", app, spawn: Box::new(spawn) }
}

fn spritesheet_animation() -> Contender {
    let mut app = bare_app();
    let world = app.add_plugins(spritesheet::SpritesheetAnimationPlugin).world_mut();
    let sheet = spritesheet::Spritesheet::new(&world.add_asset(Image::default()), 6, 1);
    let run = sheet
        .create_animation()
        .add_row(0)
        .set_duration(spritesheet::AnimationDuration::PerFrame(80));
    let run = world.add_asset(run.build());
    let sprite = sheet.with_size_hint(6 * 56, 40).sprite(&mut world.resource_mut());
    let spawn = move |world: &mut World| {
        _ = world.spawn((sprite.clone(), spritesheet::SpritesheetAnimation::new(run.clone())))
    };
    Contender { name: "bevy_spritesheet_animation", app, spawn: Box::new(spawn) }
}

/// What each sprite shows, in whichever way its plugin says so.
fn frames(app: &mut App) -> Vec<(Option<Rect>, Option<usize>)> {
    let mut sprites = app.world_mut().query::<&Sprite>();
    sprites
        .iter(app.world())
        .map(|it| (it.rect, it.texture_atlas.as_ref().map(|it| it.index)))
        .collect()
}

fn main() {
    let (entities, turns) = (sized(100_000, 100), sized(21, 1));
    let mut contenders = [ours(), aseprite_ultra(), spritesheet_animation()];
    for Contender { name, app, spawn } in &mut contenders {
        for group in 0..UPDATES {
            (group..entities).step_by(UPDATES).for_each(|_| spawn(app.world_mut()));
            app.update();
        }
        app.update();
        let before = frames(app);
        (0..10).for_each(|_| app.update());
        let moved = frames(app).iter().zip(before).filter(|(now, before)| *now != before).count();
        assert_eq!(moved, entities, "{name} does not animate them all");
    }
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..turns {
        for (Contender { app, .. }, times) in contenders.iter_mut().zip(&mut times) {
            let start = Instant::now();
            (0..UPDATES).for_each(|_| app.update());
            times.push(start.elapsed().as_secs_f64() * 1000.0 / UPDATES as f64);
        }
    }
    let medians = times.map(|mut it| *it.select_nth_unstable_by(turns / 2, f64::total_cmp).1);
    for (Contender { name, .. }, millis) in contenders.iter().zip(medians) {
        println!("{name}: {millis:.2} ms an update, {:.1}× ours", millis / medians[0]);
    }
}
