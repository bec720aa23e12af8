//! The `serde` option, and an Aseprite file in the macro.

use std::time::Duration;

use serde_json::{from_str, to_string};
use tiny_atlas::{Player, Speed};
use tiny_atlas_tests::assert_mentions;

tiny_atlas::include_atlas!(mod old, "data/descriptors/page.png", metadata = "data/cast.txt", serde);
tiny_atlas::include_atlas!(mod new, "data/descriptors/page.png", metadata = "data/cast-edited.txt", serde);
tiny_atlas::include_atlas!(mod plain, "data/descriptors/page.png", metadata = "data/cast.txt");
tiny_atlas::include_atlas!("../tiny-atlas/assets/hero.aseprite", pixels = [rgba8, gba], rename = { "run" => Dash }, serde);
tiny_atlas::include_atlas!(mod packed, "../tiny-atlas/assets/hero.png", pixels = rgba8);

fn walker() -> old::fighter::Character {
    let mut orc =
        old::fighter::Actor::Orc.character(old::fighter::State::Walk, old::fighter::Facing::Left);
    orc.set_speed(Speed::ratio(1, 2));
    orc.advance(Duration::from_millis(650));
    orc.then(old::fighter::State::Hit);
    orc
}

/// Save files hold this, so it never changes.
const WALKER: &str = concat!(
    r#"{"anim":{"actor":"orc","state":"walk","facing":"left"},"then":{"actor":"orc","state":"hit","facing":"left"},"#,
    r#""cycles":0,"step":3,"time_left":4915200000000,"finished":false,"paused":false,"speed":32768,"#,
    r#""repeat":null,"direction":null,"turned_back":false}"#
);

#[test]
fn enums_are_saved_parsed_and_shown_by_name() {
    assert_eq!(
        to_string(&(old::Anim::DoorOpen, old::Event::Step, hero::Slice::Body)).unwrap(),
        r#"["door/open","step","body"]"#
    );
    assert_eq!(from_str::<new::Anim>(r#""orc\/walk_right""#).unwrap(), new::Anim::OrcWalkRight);
    assert_eq!(
        (format!("{:>4}", hero::Anim::Dash), "hero_3".parse()),
        (" run".into(), Ok(hero::Frame::Hero3))
    );
    assert_mentions(
        from_str::<new::Anim>(r#""door/open""#).unwrap_err(),
        &["no animation \"door/open\""],
    );
    assert_mentions("elf".parse::<old::fighter::Actor>().unwrap_err(), &["no actor \"elf\""]);
    // Showing and parsing need no option.
    assert_eq!(plain::Anim::DoorOpen.to_string(), "door/open");
    assert_eq!("left".parse(), Ok(plain::fighter::Facing::Left));
    assert_eq!("é".repeat(99).parse::<old::Anim>().unwrap_err().name(), "é".repeat(48));
}

#[test]
fn players_and_characters_come_back_as_they_were() {
    assert_eq!(
        (to_string(&walker()).unwrap(), from_str(WALKER).ok()),
        (WALKER.into(), Some(walker()))
    );
    let mut player = Player::new(old::Anim::DoorOpen).with_repeat(3);
    let mut door = old::big_props::Actor::Door.character(old::big_props::State::Open);
    for millis in [0, 100, 533, 1, 2000, 77] {
        let bytes = postcard::to_allocvec(&(player, door)).unwrap();
        assert_eq!(postcard::from_bytes(&bytes), Ok((player, door)));
        player.advance(Duration::from_millis(millis));
        door.advance(Duration::from_millis(millis));
        door.reverse();
    }
}

#[test]
fn a_save_survives_new_art_or_says_what_has_gone() {
    // The walk now has two frames of 20 ms, on other rows, and art of its own for the left.
    let mut orc: new::fighter::Character = from_str(WALKER).unwrap();
    assert_eq!((orc.frame(), orc.is_mirrored()), (new::Anim::OrcWalkLeft.frame(1), false));
    assert!(orc.advance(Duration::from_millis(40)).finished());
    assert_eq!(orc.state(), new::fighter::State::Hit);
    let error = from_str::<new::fighter::Character>(&WALKER.replace("orc", "hat")).unwrap_err();
    assert_mentions(error, &["no actor \"hat\""]);

    let odd = WALKER
        .replace(":0,", ":65535,")
        .replace(":3,", ":4294967295,")
        .replace("4915200000000", "18446744073709551615");
    let mut orc: old::fighter::Character =
        from_str(&odd.replace("\"repeat\":null", "\"repeat\":2")).unwrap();
    assert!(orc.advance(Duration::from_millis(200)).finished());
}

#[test]
fn an_aseprite_file_gives_what_its_packed_sheet_does() {
    assert_eq!(
        (hero::FRAMES, hero::PIXELS.pages()[0].bytes()),
        (packed::FRAMES, packed::PIXELS.pages()[0].bytes())
    );
    assert_eq!(hero::PAGES[0].decode().unwrap().bytes(), packed::PIXELS.pages()[0].bytes());
    assert_eq!(hero::Anim::ALL.map(hero::Anim::name), ["idle", "run", "attack"]);
}

#[test]
fn a_numbered_frame_loads_as_the_same_picture_or_is_refused() {
    tiny_atlas::include_atlas!(mod before, "data/descriptors/page.png", metadata = "data/numbered.txt", serde);
    // A frame has been put in front, the last is gone, and the star is redrawn.
    tiny_atlas::include_atlas!(mod after, "data/descriptors/page.png", metadata = "data/numbered-edited.txt", serde);

    let load = |frame: before::Frame| from_str::<after::Frame>(&to_string(&frame).unwrap());
    assert_eq!(load(before::Frame::Hero0).unwrap(), after::Frame::Hero1);
    assert_eq!(load(before::Frame::Hero1).unwrap(), after::Frame::Hero2);
    assert_mentions(load(before::Frame::Hero2).unwrap_err(), &["hero_2"]);
    assert_eq!(load(before::Frame::Star).unwrap(), after::Frame::Star);
}
