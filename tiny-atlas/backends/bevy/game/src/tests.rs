//! The game, played without a window.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use tiny_atlas_bevy::{AnimationFinished, SheetPlugin};

use crate::art::levels::Level;
use crate::fight::{self, Knight, Monster};
use crate::room::{self, Room};
use crate::{art, hud};

fn game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, SheetPlugin::<art::Sheet>::new()))
        .add_plugins((room::plugin, fight::plugin, hud::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .init_resource::<ButtonInput<KeyCode>>();
    app
}

/// Holds a key for an update.
fn play(app: &mut App, key: Option<KeyCode>) {
    let mut keys = app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
    keys.reset_all();
    key.into_iter().for_each(|it| keys.press(it));
    app.update();
}

fn places<C: Component>(app: &mut App) -> Vec<Vec2> {
    app.world_mut()
        .query_filtered::<&Transform, With<C>>()
        .iter(app.world())
        .map(|it| it.translation.truncate())
        .collect()
}

#[test]
fn monsters_that_have_reached_the_knight_go_on_attacking() {
    #[derive(Default, Resource)]
    struct Attackers(std::collections::HashSet<Entity>);
    let mut app = game();
    (0..600).for_each(|_| play(&mut app, None));
    app.init_resource::<Attackers>().add_observer(
        |end: On<AnimationFinished<art::Sheet>>, mut all: ResMut<Attackers>| {
            _ = all.0.insert(end.entity)
        },
    );
    (0..100).for_each(|_| play(&mut app, None));
    assert_eq!(app.world().resource::<Attackers>().0.len(), 6);
}

#[test]
fn the_knight_clears_the_hall_and_goes_through_its_door() {
    let arrow = |way: Vec2| match (way.x.abs() > way.y.abs(), way.x > 0.0, way.y > 0.0) {
        (true, true, _) => KeyCode::ArrowRight,
        (true, false, _) => KeyCode::ArrowLeft,
        (false, _, true) => KeyCode::ArrowUp,
        (false, _, false) => KeyCode::ArrowDown,
    };
    let mut app = game();
    play(&mut app, None);
    for _ in 0..2000 {
        if app.world_mut().query::<&Room>().single(app.world()).unwrap().level() == Level::Crypt {
            assert_eq!(places::<Knight>(&mut app).len(), 1);
            return;
        }
        let knight = places::<Knight>(&mut app)[0];
        let monster = places::<Monster>(&mut app).first().copied();
        let door = if (knight.x - 232.0).abs() > 2.0 {
            Vec2::new(232.0, knight.y)
        } else {
            Vec2::new(232.0, 0.0)
        };
        play(&mut app, Some(arrow(monster.unwrap_or(door) - knight)));
        if monster.is_some_and(|it| it.distance(knight) < 18.0) {
            play(&mut app, Some(KeyCode::Space));
        }
    }
    panic!("he never left the hall");
}
