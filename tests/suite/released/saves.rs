//! Saves that a release wrote, in JSON and in postcard's positional format. They are never
//! regenerated: every later version has to load these very files.

use std::time::Duration;

use serde::de::DeserializeOwned;
use tiny_atlas::level::ObjectId;
use tiny_atlas::{Direction, Player, Speed, include_atlas};
use tiny_atlas_tests::data;

include_atlas!(mod cast, "data/descriptors/page.png", metadata = "data/cast.txt", serde);
include_atlas!(mod hero, "../tiny-atlas/assets/hero.png", serde);
include_atlas!(mod grid, "data/sheets/grid.png", serde);
include_atlas!(mod font, "data/sheets/font.png", serde);
include_atlas!(mod accents, "data/descriptors/page.png", metadata = "data/accents.txt", serde);
include_atlas!(mod world, "data/sheets/levels.png", serde);

use cast::fighter::{Actor, Facing, State};

#[track_caller]
fn assert_loads_as<T: DeserializeOwned + PartialEq + std::fmt::Debug>(name: &str, expected: T) {
    let read = |extension| std::fs::read(data(&format!("saves/{name}.{extension}"))).unwrap();
    assert_eq!(serde_json::from_slice::<T>(&read("json")).unwrap(), expected);
    assert_eq!(postcard::from_bytes::<T>(&read("postcard")).unwrap(), expected);
}

#[test]
fn names() {
    let names = (
        cast::Anim::DoorOpen,
        grid::Frame::Two,
        hero::Frame::Hero3,
        hero::Slice::Hitbox,
        cast::Event::Step,
        grid::Grid::Pair,
        font::Font::Small,
    );
    assert_loads_as("names", names);
    assert_loads_as("members", (Actor::Hat, State::Hit, Facing::Left));
}

#[test]
fn a_name_from_a_file_of_macos() {
    assert_loads_as("decomposed", accents::Frame::Café);
    assert_eq!(accents::Frame::Café.name(), "caf\u{e9}");
}

#[test]
fn a_numbered_frame_with_its_checksum() {
    assert_loads_as("numbered-frame", hero::Frame::Hero3);
    let saved = serde_json::to_vec(&hero::Frame::Hero3).unwrap();
    assert_eq!(saved, std::fs::read(data("saves/numbered-frame.json")).unwrap());
}

#[test]
fn what_levels_name() {
    use world::levels::{Layer, Level, TileClass, enums};

    let object = ObjectId { level: Level::East, number: 7 };
    assert_loads_as("places", (Level::Cave, Layer::Things, object));
    assert_loads_as("level-values", (TileClass::Wall, enums::Mood::Angry));
}

#[test]
fn player() {
    let mut player =
        Player::new(cast::Anim::DoorOpen).with_repeat(3).with_direction(Direction::PingPong);
    player.advance(Duration::from_millis(430));
    player.then(cast::Anim::DoorShut);
    player.pause();
    assert_loads_as("player", player);
}

#[test]
fn characters() {
    let mut orc = Actor::Orc.character(State::Walk, Facing::Left);
    orc.set_speed(Speed::ratio(1, 2));
    orc.advance(Duration::from_millis(650));
    orc.then(State::Hit);
    assert_loads_as("character", orc);

    let mut door = cast::big_props::Actor::Door.character(cast::big_props::State::Open);
    door.advance(Duration::from_millis(250));
    assert_loads_as("unfaced-character", door);
}
