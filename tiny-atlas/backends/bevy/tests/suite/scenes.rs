//! Scenes, snapshots and clones.

use std::time::Duration;

use bevy::asset::{AssetPath, LoadFromPath};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_world_serialization::serde::WorldDeserializer;
use bevy_world_serialization::{DynamicWorld, DynamicWorldBuilder};
use serde::de::DeserializeSeed;
use tiny_atlas::FrameId;
use tiny_atlas::level::Edit;
use tiny_atlas_bevy::{
    AtlasLevel, AtlasNode, AtlasSprite, AtlasText, Clock, DollLayer, Flash, FollowSlice,
    LevelObject,
};

use crate::art::fighter::{Actor, Character, Facing, State};
use crate::art::levels::{Kind, Layer, Level};
use crate::hero::{Anim, Slice};
use crate::screen::{Screen, assert_agree, node, placed};
use crate::{Hero, art, assert_shows, client, edit, get, spawn, step, with};

#[derive(Component)]
struct Root;

/// Of each `Root` and all that is below it.
fn snapshot(app: &mut App) -> DynamicWorld {
    let mut entities = with::<Root>(app);
    let mut at = 0;
    while let Some(&entity) = entities.get(at) {
        entities.extend(app.world().get::<Children>(entity).into_iter().flatten());
        at += 1;
    }
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(app.world(), &registry);
    // Bevy cannot write these of its own for any sprite or node.
    let builder = builder.deny_component::<bevy::camera::visibility::VisibilityClass>();
    builder.extract_entities(entities.into_iter()).build()
}

fn save(app: &mut App) -> String {
    snapshot(app).serialize(&app.world().resource::<AppTypeRegistry>().read()).unwrap()
}

fn load(app: &mut App, text: &str) -> Result<(), ron::Error> {
    struct NoFiles;
    impl LoadFromPath for NoFiles {
        fn load_from_path_erased(
            &mut self,
            _: std::any::TypeId,
            path: AssetPath<'static>,
        ) -> UntypedHandle {
            panic!("the scene names the file {path}")
        }
    }
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let scene = WorldDeserializer { type_registry: &registry.read(), load_from_path: &mut NoFiles }
        .deserialize(&mut ron::Deserializer::from_str(text).unwrap())?;
    scene.write_to_world(app.world_mut(), &mut default()).unwrap();
    Ok(())
}

#[test]
fn a_saved_game_draws_the_same_in_a_new_app_and_plays_on() {
    let mut screen = Screen::new();
    let mut level = AtlasLevel::new(Level::Hall);
    level.edits_mut().extend([
        Edit::hide(Layer::Floor, 5, 5),
        Edit::show(Layer::Walls, 6, 6, art::Frame::UiHeart),
    ]);
    let above = |x, z| placed([x, 100.0]) * Transform::from_xyz(0.0, 0.0, z);
    let knight = AtlasSprite::new(Actor::KnightBody.character(State::Walk, Facing::Left));
    let spark = (
        FollowSlice::new(art::Slice::Body),
        AtlasSprite::still(art::Frame::Spark),
        above(0.0, 2.0),
    );
    let flash = Flash::new(Color::WHITE, Duration::from_millis(200));
    screen.spawn((Root, level));
    screen.spawn((
        Root,
        knight,
        above(60.0, 9.0),
        children![(DollLayer::new(Actor::KnightSword), Transform::from_xyz(0.0, 0.0, 1.0)), spark],
    ));
    screen.spawn((
        Root,
        Hero::animation(Anim::Run),
        Anchor::TOP_LEFT,
        Clock::Real,
        flash,
        above(160.0, 9.0),
    ));
    screen.spawn((Root, AtlasSprite::still(art::Grid::Floor.get(2).unwrap()), above(470.0, 9.0)));
    screen.spawn((
        Root,
        AtlasText::new(art::Font::Small, "SAVED").color(Color::BLACK),
        above(260.5, 9.0),
    ));
    screen.spawn((
        Root,
        AtlasNode::still(art::Frame::UiPanel).sliced(),
        Node { width: px(40), height: px(20), ..node([300.0, 200.0]) },
    ));
    [0, 170, 0].into_iter().for_each(|it| step(&mut screen.app, it));
    let pillar = with::<LevelObject<Level>>(&mut screen.app)
        .into_iter()
        .find(|&it| get::<LevelObject<Level>>(&screen.app, it).kind == Kind::Pillar);
    screen.app.world_mut().despawn(pillar.unwrap());
    screen.read();

    let mut other = Screen::new();
    step(&mut other.app, 0);
    load(&mut other.app, &save(&mut screen.app)).unwrap();
    for (name, millis) in [("scene", 0), ("scene-later", 190)] {
        let [before, after] = [&mut screen, &mut other].map(|it| {
            [millis, 0].into_iter().for_each(|millis| step(&mut it.app, millis));
            it.read()
        });
        assert_agree(name, 0, &before, &after);
    }
    assert_eq!(with::<LevelObject<Level>>(&mut other.app).len(), 17);
}

#[test]
fn what_is_the_sheets_is_saved_by_name_and_a_name_that_is_gone_is_an_error() {
    let mut app = client();
    let goblin = AtlasSprite::new(Actor::Goblin.character(State::Walk, Facing::Left));
    spawn(&mut app, (Root, Hero::animation(Anim::Run), children![FollowSlice::new(Slice::Hitbox)]));
    spawn(&mut app, (Root, goblin));
    spawn(&mut app, (Root, AtlasSprite::still(art::Frame::Pillar)));
    let text = save(&mut app);
    assert!(text.contains("\"hitbox\""), "{text}");
    for name in ["run", "goblin", "walk", "left", "pillar"] {
        let error =
            load(&mut client(), &text.replace(&format!("\"{name}\""), "\"gone\"")).unwrap_err();
        assert!(error.to_string().contains("gone"), "{error}");
    }
    let mut other = client();
    load(&mut other, &text.replace("\"goblin\"", "\"slime\"").replace("\"pillar\"", "\"brazier\""))
        .unwrap();
    let slime = with::<AtlasSprite<Character>>(&mut other)[0];
    assert_eq!(get::<AtlasSprite<Character>>(&other, slime).actor(), Actor::Slime);
    let still = with::<AtlasSprite<FrameId<art::Sheet>>>(&mut other)[0];
    assert_eq!(**get::<AtlasSprite<FrameId<art::Sheet>>>(&other, still), art::Frame::Brazier.id());
}

#[test]
fn a_snapshot_winds_an_entity_back_to_the_millisecond() {
    let mut app = client();
    let entity = spawn(&mut app, (Root, Hero::animation(Anim::Run)));
    step(&mut app, 159);
    let before = snapshot(&mut app);
    step(&mut app, 100);
    edit::<Hero>(&mut app, entity).play(Anim::Idle);
    edit::<Hero>(&mut app, entity).set_speed(3.0);
    step(&mut app, 200);
    before.write_to_world(app.world_mut(), &mut EntityHashMap::from([(entity, entity)])).unwrap();
    for (millis, frame) in [(0, 1), (1, 2), (79, 2)] {
        step(&mut app, millis);
        assert_shows(&app, entity, Anim::Run.frame(frame));
    }
}
