//! What `[objects]` checks.

use tiny_atlas_build::{Builder, Error, ObjectSettings, Packed};
use tiny_atlas_tests::{Folder, assert_mentions, noise};

use super::map;

/// A map with an object for each class and its properties, as `name=value` between spaces.
fn with_objects(objects: &[(&str, &str)]) -> String {
    let object = |(id, (class, properties)): (usize, &(&str, &str))| {
        let pairs = properties.split(' ').filter_map(|it| it.split_once('='));
        let properties = String::from_iter(
            pairs.map(|(name, value)| format!("<property name={name:?} value={value:?}/>")),
        );
        format!(
            r#"<object id="{id}" type="{class}" x="{id}" y="9"><properties>{properties}</properties></object>"#
        )
    };
    map(
        [1, 1],
        "",
        &format!(
            "<objectgroup>{}</objectgroup>",
            String::from_iter((1..).zip(objects).map(object))
        ),
    )
}

fn pack(settings: &str, cave: &[(&str, &str)], hill: &[(&str, &str)]) -> Result<Packed, Error> {
    let folder = Folder::default();
    folder.png("art/slime/walk_strip2.png", &noise([2, 1], 1)).png("art/ab.png", &noise([2, 1], 2));
    folder
        .write("art/maps/cave.tmx", with_objects(cave))
        .write("art/maps/hill.tmx", with_objects(hill));
    let art = "levels = ['maps']\n[casts.fighter]\nactors = ['slime']\nstates = ['walk']\n[grids.ab]\ncell = [1, 1]\n[fonts.small]\ngrid = 'ab'\nchars = 'ab'\n";
    folder.write("art/tiny-atlas.toml", art.to_owned() + settings).pack(|it| it)
}

#[test]
fn one_error_lists_every_fault_with_its_place_and_the_nearest_name() {
    let settings = "[objects.Enemy]\nfields = { actor = 'casts.fighter', health = 'int' }\n[objects.Door]\nfields = { to = 'level' }\n\
        [objects.Player]\ncount = 1\n[objects.Sign]\nfields = { says = 'fonts.small' }";
    let cave =
        [("Enemy", "actor=slim helth=3"), ("Door", "to=hil"), ("Player", ""), ("Sign", "says=abc")];
    let hill = [("Plyer", ""), ("Door", "to="), ("Enemy", "actor=slime health=lots")];
    assert_mentions(
        pack(settings, &cave, &hill).unwrap_err(),
        &[
            "the levels have 7 faults",
            r#"cave.tmx: level "cave": the "Enemy" at 1,9: its field "actor" is "slim", which is no actor of the cast "fighter"; the nearest is "slime""#,
            r#"the "Enemy" at 1,9 has no field "health"; the nearest is "helth""#,
            r#"its field "to" is "hil", which is no level; the nearest is "hill""#,
            r#"hill.tmx: level "hill" has 0 of the kind "Player", but must have 1; the nearest is "Plyer""#,
            r#"the "Door" at 2,9: its field "to" is not set"#,
            r#"is "lots", which is no whole number"#,
            r#"has "c", which the font "small" lacks"#,
        ],
    );
}

#[test]
fn a_table_that_names_nothing_is_a_fault() {
    let error = pack(
        "[objects.Dor]\n[objects.Door]\nfields = { to = 'levl', by = 'casts.fihgter' }",
        &[("Door", "")],
        &[],
    )
    .unwrap_err();
    assert_mentions(
        error,
        &[
            r#"no level has an object of that kind; the nearest is "Door""#,
            r#"the nearest is "level""#,
            r#"the nearest is "casts.fighter""#,
        ],
    );
    assert_mentions(pack("[objects.Door]\ncount = 'one'", &[], &[]).unwrap_err(), &["[0, 4]"]);
}

#[test]
fn fields_get_the_types_that_are_asked_for() {
    let settings = "[objects.Door]\ncount = [0, 2]\nfields = { to = 'level', shows = 'anim?', icon = 'frame', wide = 'float' }";
    let cave = [
        ("Door", "to=../maps/hill.tmx shows=slime/walk icon=ab_1 wide=2"),
        ("Door", "to=cave icon=ab_0 wide=0.5"),
    ];
    let packed = pack(settings, &cave, &[]).unwrap();
    assert_eq!(
        format!("{:?}", packed.sheet().schema().kinds["Door"]),
        r#"{"icon": Frame, "shows": Option(Anim), "to": Level, "wide": Float}"#
    );
    assert_eq!(packed.sheet().levels()[0].objects[0].fields["to"].to_string(), "hill");
}

#[test]
fn a_door_goes_by_the_path_from_its_map_and_an_optional_field_is_always_an_option() {
    let folder = Folder::default();
    folder.write("maps/cave.tmx", with_objects(&[])).write("maps/deep/cave.tmx", with_objects(&[]));
    let pack = |to: &str| {
        folder.write("maps/deep/pit.tmx", with_objects(&[("Door", &format!("to={to}"))]));
        let door = ObjectSettings::new().field("to", "level?");
        Builder::new("")
            .levels(folder.path("maps"))
            .objects("Door", door)
            .objects("Boss", ObjectSettings::new().count(0..=1))
            .pack("a.png")
    };
    for (path, level) in [("cave.tmx", "deep/cave"), ("../cave.tmx", "cave"), ("cave", "cave")] {
        let packed = pack(path).unwrap();
        assert_eq!(packed.sheet().levels()[2].objects[0].fields["to"].to_string(), level);
        assert_eq!(format!("{:?}", packed.sheet().schema().kinds["Door"]["to"]), "Option(Level)");
    }
    assert_mentions(pack("gone/cave.tmx").unwrap_err(), &["which is no level"]);
}

#[test]
fn a_builder_and_a_folder_of_levels_have_the_same_settings() {
    let folder = Folder::default();
    folder.write("maps/cave.tmx", with_objects(&[("Player", ""), ("Player", "")]));
    let builder = Builder::new("").levels(folder.path("maps"));
    let by_method =
        builder.clone().objects("Player", ObjectSettings::new().count(0..=1)).pack("a.png");
    folder.write("maps/tiny-atlas.toml", "objects.Player.count = [0, 1]");
    for error in [by_method.unwrap_err(), builder.pack("a.png").unwrap_err()] {
        assert_mentions(error, &["has 2 of the kind \"Player\", but must have from 0 to 1"]);
    }
}
