//! Generated casts, and characters at play.

use std::time::Duration;

use sheet::fighter::{Actor, Facing, State};
use sheet::{Anim, big_props, rose};
use tiny_atlas::{IntSprite, Player, Sprite};

tiny_atlas::include_atlas!(mod sheet, "data/descriptors/page.png", metadata = "data/cast.txt", rename = { "other side" => Far });
tiny_atlas::include_atlas!(mod game, "$OUT_DIR/art.png");

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[test]
fn lookups_are_constants_and_own_art_wins_over_a_mirror() {
    const ORC: Anim = Actor::Orc.anim(State::Walk, Facing::Left);
    const DOOR: big_props::Character = big_props::Actor::Door.character(big_props::State::Shut);
    assert_eq!(
        (ORC, Actor::Hat.anim(State::Walk, Facing::Left)),
        (Anim::OrcWalkRight, Anim::HatWalkLeft)
    );
    let mirrored =
        |actor: Actor| State::ALL.map(|state| Facing::ALL.map(|it| actor.is_mirrored(state, it)));
    assert_eq!(mirrored(Actor::Orc), [[false, false, true]; 2]);
    assert_eq!(mirrored(Actor::Hat), [[false; 3], [false, false, true]]);
    assert_eq!(
        (DOOR.anim(), big_props::Actor::Door.anim(big_props::State::Open)),
        (Anim::DoorShut, Anim::DoorOpen)
    );
    assert_eq!((Actor::from_name("hat"), State::Hit.name()), (Some(Actor::Hat), "hit"));
    assert_eq!(sheet::odd::Facing::Far.name(), "other side");
    assert_eq!((size_of::<sheet::fighter::Character>(), size_of::<Player<Anim>>()), (32, 24));
}

#[test]
fn turning_every_80_ms_walks_on_and_takes_each_step_once() {
    let mut orc = Actor::Orc.character(State::Walk, Facing::Up);
    let mut steps = 0;
    for turn in 1..=12 {
        steps += orc.advance(ms(80)).events().count();
        orc.face(Facing::ALL[turn % 3]);
        assert_eq!(orc.frame_index(), turn * 80 / 100 % 4);
    }
    // At 100, 300, 500, 700 and 900 ms.
    assert_eq!(steps, 5);
}

#[test]
fn a_queued_state_turns_with_its_character() {
    let mut orc = Actor::Orc.character(State::Walk, Facing::Up);
    orc.play(State::Hit);
    orc.then(State::Walk);
    assert!(!orc.advance(ms(150)).finished());
    orc.face(Facing::Left);
    let progress = orc.advance(ms(175));
    assert_eq!((progress.finished(), progress.events().count()), (true, 1));
    assert_eq!(
        (orc.state(), orc.facing(), orc.queued(), orc.elapsed()),
        (State::Walk, Facing::Left, None, ms(125))
    );
    assert_eq!(orc.sprite(), Sprite::new(Anim::OrcWalkRight.frame(1)).flip_x(true));
    orc.play(State::Walk);
    assert_eq!(orc.elapsed(), ms(125));
    orc.replay(State::Walk);
    assert_eq!(orc.elapsed(), ms(0));
}

#[test]
fn each_layer_follows_the_clock_and_is_mirrored_by_itself() {
    let mut orc = Actor::Orc.character(State::Walk, Facing::Left);
    orc.advance(ms(250));
    assert_eq!(orc.int_sprite_of(Actor::Hat), IntSprite::new(Anim::HatWalkLeft.frame(2)));
    orc.play(State::Hit);
    orc.advance(ms(999));
    assert_eq!(orc.sprite_of(Actor::Hat), Sprite::new(Anim::HatHitRight.frame(0)).flip_x(true));

    use game::fighter::{Actor::KnightBody, Actor::KnightSword, Facing::Down, State::Attack};
    let mut knight = KnightBody.character(Attack, Down);
    for _ in 0..40 {
        knight.advance(ms(9));
        assert_eq!(
            knight.frame_of(KnightSword),
            KnightSword.anim(Attack, Down).frame(knight.frame_index())
        );
    }
}

#[test]
fn a_movement_chooses_the_nearest_facing_and_a_tie_keeps_it() {
    let after = |from, x, y| {
        let mut orc = Actor::Orc.character(State::Walk, from);
        orc.face_toward(x, y);
        orc.facing()
    };
    assert_eq!([after(Facing::Up, -3, 2), after(Facing::Left, 1, -2)], [Facing::Left, Facing::Up]);
    assert_eq!([after(Facing::Up, 1, -1), after(Facing::Left, 1, -1)], [Facing::Up, Facing::Right]);
    assert_eq!([after(Facing::Left, 0, 0), after(Facing::Left, 0, 5)], [Facing::Left; 2]);

    // The border between east and north-east lies at 22.5°, whose tangent is 0.4142.
    use rose::Facing::{DownLeft, E, N, NorthEast};
    let nearest = |[x, y]: [f32; 2]| rose::Facing::from_vector(x, y);
    assert_eq!(
        [[1e-9, -0.41e-9], [1e9, -0.42e9], [0.0, f32::NEG_INFINITY]].map(nearest),
        [E, NorthEast, N].map(Some)
    );
    assert_eq!([[0.0; 2], [f32::NAN; 2]].map(nearest), [None; 2]);
    assert_eq!(rose::Facing::from_vector(i32::MIN, i32::MAX), Some(DownLeft));
}

#[test]
fn a_hitbox_at_an_event_is_on_the_side_that_the_character_faces() {
    use game::fighter::{Actor, Facing, State};

    let hitbox = |facing| {
        let mut knight = Actor::KnightBody.character(State::Attack, facing);
        let progress = knight.advance(ms(1000));
        let (_, frame) =
            progress.events_with_frames().find(|it| it.0 == game::Event::Swing).unwrap();
        let on_canvas = frame.slice(game::Slice::Hitbox).unwrap().bounds;
        let in_world = IntSprite::new(frame).slice(game::Slice::Hitbox).unwrap().bounds;
        (on_canvas, in_world, i32::from(frame.id().row().canvas_width))
    };
    let (right, right_in_world, width) = hitbox(Facing::Right);
    let (left, left_in_world, _) = hitbox(Facing::Left);
    assert_ne!(left.x, right.x, "the art is lopsided");
    assert_eq!((left.x, left.y), (width - right.right(), right.y));
    assert_eq!(left_in_world.x, -right_in_world.right());
}

#[test]
fn a_parsed_atlas_has_the_casts_grids_and_fonts_of_a_compiled_one() {
    let atlas = tiny_atlas::parse(include_str!("../../data/cast.txt"), [16, 16]).unwrap();
    let fighter = atlas.cast("fighter").unwrap();
    assert_eq!(fighter.actors(), ["orc", "hat"]);
    assert_eq!(
        fighter.animation("orc", "walk", "left"),
        atlas.animation("orc/walk_right").zip(Some(true))
    );
    assert_eq!(
        fighter.animation("hat", "walk", "left"),
        atlas.animation("hat/walk_left").zip(Some(false))
    );
    assert_eq!(fighter.animation("elf", "walk", "up"), None);

    let atlas = tiny_atlas::parse(include_str!("../../data/sheets/grid.txt"), [64, 64]).unwrap();
    let pair = atlas.grid("pair").unwrap();
    assert_eq!(
        [pair.cell(0, 0), pair.cell(0, 1), pair.cell(1, 0)],
        [atlas.frame_at(1), atlas.frame_at(0), None]
    );

    let atlas = tiny_atlas::parse(include_str!("../../data/sheets/font.txt"), [64, 64]).unwrap();
    let font = atlas.font("small").unwrap();
    // Two advances of 5 and one of 3, with a kerning of -1.
    assert_eq!(tiny_atlas::Text::new(font, "? ?").measure(), [12.0, 9.0]);
}
