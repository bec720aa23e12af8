//! Declaring a cast: what the packer finds, refuses and keeps.

use tiny_atlas_build::{
    Builder, CastSettings, Document, Error, ErrorKind, Generator, Needs, Packed,
};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, noise};

/// A picture for each name, and two for one that ends in `+`.
fn art(names: &str) -> Folder {
    let folder = Folder::default();
    for (name, seed) in names.split_whitespace().zip(0..) {
        let files = name
            .strip_suffix('+')
            .map_or(vec![name.into()], |it| vec![format!("{it}_0"), format!("{it}_1")]);
        files
            .iter()
            .for_each(|file| _ = folder.png(&format!("art/{file}.png"), &noise([6, 6], seed)));
    }
    folder
}

fn pack(folder: &Folder, settings: &str) -> Result<Packed, Error> {
    folder.write("art/tiny-atlas.toml", settings).pack(|it| it)
}

#[test]
fn everything_that_is_missing_is_in_one_error_with_the_nearest_name() {
    let folder = art("knight/attack_up+ knight/attack_right+ goblin/atack_up+ goblin/attack_down+");
    let settings = r#"
        [casts.fighter]
        actors = ["knight", "goblin"]
        states = ["attack"]
        facings = ["up", "right", "left"]
        mirror = { left = "right" }
        needs = { attack = { slices = ["hitbox"], events = ["swing"] }, atack = {} }
        [animations."knight/attack_up"]
        slices = { hitbx = [0, 0, 1, 1] }
        events = { swing = [1] }
        [animations."knight/attack_right"]
        slices = { hitbox = { 1 = [0, 0, 1, 1] } }
        events = { swnig = [0] }
    "#;
    let error = pack(&folder, settings).unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::Settings, Some(&*folder.path("art/tiny-atlas.toml")))
    );
    let text = error.to_string();
    assert_eq!(
        Vec::from_iter(text.lines().filter_map(|it| it.strip_prefix("  cast \"fighter\": "))),
        [
            r#""goblin" has no animation "goblin/attack_up"; the nearest is "goblin/atack_up""#,
            r#""goblin" has no animation "goblin/attack_right"; the nearest is "goblin/attack_down""#,
            r#"`needs` names the state "atack", which it lacks; the nearest is "attack""#,
            r#""knight/attack_up" has no slice "hitbox"; the nearest is "hitbx""#,
            r#""knight/attack_right" has no event "swing"; the nearest is "swnig""#,
        ]
    );
}

#[test]
fn a_pattern_finds_actors_and_a_lone_frame_becomes_an_animation() {
    let folder = art("mob/rat/idle mob/rat/run+ mob/bat/idle+ mob/bat/run ui/idle mob/rock/look");
    let settings = "[casts.mob]\nactors = 'mob/*'\nstates = ['idle', 'run']\n[animations.'mob/rat/idle']\nloop = false";
    let packed = pack(&folder, settings).unwrap();
    assert_eq!(packed.sheet().document().casts[0].actors, ["mob/bat", "mob/rat"]);
    assert_eq!(
        packed.lengths(),
        [("mob/bat/idle", 2), ("mob/bat/run", 1), ("mob/rat/idle", 1), ("mob/rat/run", 2)]
    );
    assert_mentions(
        pack(&folder, &settings.replace("mob/*", "*")).unwrap_err(),
        &["no animation \"ui/run\""],
    );
    assert_mentions(
        pack(&folder, "[casts.a]\nactors = 'npc/*'\nstates = 'run'").unwrap_err(),
        &["no actor matches \"npc/*\""],
    );
}

#[test]
fn a_cast_prefixes_animations_and_needs_no_facing_in_names_that_are_only_mirrored() {
    let cast = CastSettings::new(["hero"], ["idle", "attack"])
        .facings(["right", "left"])
        .mirror("left", "right");
    let cast = cast
        .name("{actor}/{state}")
        .needs("attack", Needs::new().slices(["hitbox"]).events(["swing"]));
    let builder = Builder::new("").input("../tiny-atlas/assets/hero.aseprite").cast("c", cast);
    let packed = builder.pack("unwritten.png").unwrap();
    let shown = |facing| {
        packed.sheet().document().casts[0]
            .animation(["hero", "idle", facing], |it| Some(it.to_owned()))
    };
    assert_eq!(
        [shown("right"), shown("left")],
        [false, true].map(|it| Some(("hero/idle".into(), it)))
    );
    let error = builder.prefix_animations(false).pack("unwritten.png").unwrap_err();
    assert_mentions(error, &["no animation \"hero/idle\"; the nearest is \"idle\""]);
}

#[test]
fn a_faulty_declaration_is_named() {
    let folder = art("a/s_up+");
    let many = format!(
        "actors = {0:?}\nstates = {0:?}",
        Vec::from_iter((0..256).map(|it| it.to_string()))
    );
    for (settings, words) in [
        ("actors = []\nstates = ['s']", "at least one actor"),
        ("actors = 'a'\nstates = ['s', 's']", "twice"),
        ("actors = 'a'\nstates = ['']", "empty"),
        (
            "actors = 'a'\nstates = 's'\nfacings = ['up', 'left']\nmirror.left = 'pu'",
            "the nearest is \"up\"",
        ),
        ("actors = 'a'\nstates = ['s', 't']\nname = '{actor}/{stat}'", "lacks `{state}`"),
        ("actors = 'a'\nstates = 's'\nname = '{actor}/{state}_{facing}'", "no facings"),
        ("states = 's'", "at least one actor"),
        (&many, "limit of 65535"),
    ] {
        assert_mentions(
            pack(&folder, &format!("[casts.c]\n{settings}")).unwrap_err(),
            &["tiny-atlas.toml", words, "help:"],
        );
    }
}

#[test]
fn repacking_keeps_a_cast_across_pages_and_joins_it_with_its_like() {
    let settings =
        "[casts.c]\nactors = '*'\nstates = 's'\nfacings = ['up', 'down']\nmirror.down = 'up'";
    let sheets = [art("a/s_up+ b/s_up"), art("c/s_up+")];
    let mut builder = Builder::new("");
    for folder in &sheets {
        let packed =
            folder.write("art/tiny-atlas.toml", settings).pack(|it| it.max_size(8)).unwrap();
        packed.write().unwrap();
        builder = builder.input(folder.path("sheet.png"));
    }
    let packed = builder.pack("unwritten.png").unwrap();
    let [cast] = &packed.sheet().document().casts[..] else { panic!("there is one cast") };
    assert_eq!(
        (cast.actors.join(" "), &*cast.mirrors["down"], packed.warned()),
        ("a b c".into(), "up", "".into())
    );

    let builder = Builder::new("").input(sheets[0].path("sheet.png")).prefix_animations(true);
    let prefixed = builder.pack("unwritten.png").unwrap();
    assert_eq!(prefixed.sheet().document().casts[0].pattern, "sheet/{actor}/{state}_{facing}");
}

#[test]
fn a_text_whose_cast_does_not_fit_is_refused() {
    for (cast, words) in [
        (r#"cast 6 "c" "{actor}{state}" 0 "a" 1 "x""#, "\"ax\", which is not there"),
        (r#"cast 4 "c" "ab" 0 "a""#, "one state"),
        (r#"cast 8 "c" "ab" 0 "a" 1 "b" 3 "up""#, "mirror"),
        (r#"cast 4 "c" "ab" 4 "a""#, "from 0 to 3"),
        (r#"cast 6 "c" "ab" 0 "a" 1 "b" cast 6 "c" "ab" 0 "a" 1 "b""#, "two casts"),
    ] {
        let text = format!(r#"f 0 0 1 1 0 0 0 a "ab" 1 1 0 0 v 1 {cast}"#);
        assert_mentions(Document::parse(&text, [1, 1]).unwrap_err(), &[words]);
    }
}

#[test]
fn names_stay_text_in_the_generated_code() {
    let folder = art("{state}/self");
    let cast = "actors = '{state}'\nstates = 'self'";
    let packed =
        pack(&folder, &format!("[casts.'mod \" //']\n{cast}\n[casts.runtime]\n{cast}")).unwrap();
    let (code, _) = Generator::new().generate(packed.sheet()).unwrap();
    syn::parse_file(&code).unwrap();
    assert_mentions(code, &["pub mod mod_", "pub mod runtime_"]);
    let packed = pack(&folder, &format!("[casts.a-b]\n{cast}\n[casts.a_b]\n{cast}")).unwrap();
    assert_mentions(Generator::new().generate(packed.sheet()).unwrap_err(), &["both be `mod a_b`"]);
}

#[test]
fn lone_frames_are_hints_and_a_cast_is_blamed_on_its_own_file() {
    let folder = art("a/idel a/walk_1");
    folder.write("art/tiny-atlas.toml", "[casts.c]\nactors = '*'\nstates = ['idle', 'walk']");
    folder.write("more.toml", "[casts.d]\nactors = 'a'\nstates = 'walk'");
    let error = folder.pack(|it| it.settings(folder.path("more.toml"))).unwrap_err();
    assert_mentions(
        error,
        &["tiny-atlas.toml: line 1: the art lacks something", "the nearest is \"a/idel\""],
    );
}

#[test]
fn a_large_cast_lists_all_that_it_lacks() {
    let names = |stem: &'static str, count| (0..count).map(move |at| format!("{stem}{at}x"));
    let folder = art("page");
    let mut regions = String::new();
    for [actor, state, facing] in (0..4000).map(|at| [at / 80, at / 8 % 10, at % 8]) {
        regions += &format!("actor{actor}x/state{state}x_facing{facing}x\nbounds: 0,0,1,1\n");
    }
    folder.write("art/a.atlas", format!("page.png\nsize: 6,6\n{regions}"));
    let cast = CastSettings::new(names("actor", 50), names("state", 10).chain(["stat".into()]));
    let cast =
        cast.facings(names("facing", 8)).needs("*", Needs::new().slices(["body"]).events(["go"]));
    let text = folder.pack(|it| it.cast("c", cast)).unwrap_err().to_string();
    assert_eq!([text.matches("has no").count(), text.matches("the nearest").count()], [8400, 400]);
}

const UNEQUAL: &str = "[casts.c]
    actors = { hero = 'people/1', slime = 'm/3' }
    states = ['idle', 'walk', 'dead']
    facings = ['right', 'left', 'up']
    mirror = { left = 'right' }
    unfaced = ['dead']
    fallback = { idle = 'walk' }";

fn unequal(animations: &[&str], settings: &str) -> Result<Packed, Error> {
    let folder = Folder::default();
    let always = [
        "people/1/idle_right",
        "people/1/idle_up",
        "people/1/walk_right",
        "people/1/walk_up",
        "people/1/dead",
        "m/3/walk_right",
    ];
    for (seed, name) in (0..).zip(always.iter().chain(animations)) {
        folder.png(&format!("art/{name}.png"), &tiny_atlas_tests::noise([1, 1], seed));
    }
    folder.write("art/tiny-atlas.toml", settings).pack(|it| it)
}

#[test]
fn actors_may_be_named_apart_from_their_art_lack_facings_and_fall_back() {
    let packed = unequal(&["m/3/walk_up", "m/3/dead"], UNEQUAL).unwrap();
    let again = Folder::default()
        .write("art/old.png", &packed.sheet().pages()[0].png)
        .pack(|it| it)
        .unwrap();
    assert_eq!(
        again.sheet().document().casts,
        packed.sheet().document().casts,
        "repacking keeps it"
    );

    let atlas = tiny_atlas_tests::Loaded::from_sheet(again.sheet()).atlas;
    let cast = atlas.cast("c").unwrap();
    assert_eq!(cast.actors(), ["hero", "slime"]);
    for (role @ [actor, state, facing], animation, is_mirrored) in [
        (["hero", "idle", "left"], "people/1/idle_right", true),
        (["hero", "dead", "left"], "people/1/dead", false),
        (["slime", "idle", "left"], "m/3/walk_right", true),
        (["slime", "idle", "up"], "m/3/walk_up", false),
        (["slime", "dead", "up"], "m/3/dead", false),
    ] {
        assert_eq!(
            cast.animation(actor, state, facing),
            Some((atlas.animation(animation).unwrap(), is_mirrored)),
            "{role:?}"
        );
    }
}

#[test]
fn what_is_not_stated_stays_strict() {
    let error = unequal(&["m/3/dead_up"], UNEQUAL).unwrap_err();
    assert_mentions(
        error,
        &["2 things", "\"slime\" has no animation \"m/3/walk_up\"", "\"m/3/dead\""],
    );
    let half_drawn = unequal(&["m/3/walk_up", "m/3/dead", "m/3/idle_right"], UNEQUAL).unwrap_err();
    assert_mentions(half_drawn, &["no animation \"m/3/idle_up\""]);
    for (from, to, words) in [
        ("idle = 'walk'", "idle = 'wlak'", "the nearest is \"walk\""),
        ("idle = 'walk'", "idle = 'walk', walk = 'idle'", "circle"),
        ("unfaced = ['dead']", "unfaced = ['died']", "`unfaced` names \"died\""),
        ("'m/3'", "'m/*'", "cannot have a `*`"),
    ] {
        assert_mentions(unequal(&[], &UNEQUAL.replace(from, to)).unwrap_err(), &[words]);
    }
}

#[test]
fn an_unfaced_state_loses_the_facing_and_its_separator_from_any_pattern() {
    for (pattern, name) in [
        ("{actor}/{state}_{facing}", "a/dead"),
        ("{actor}/{state}/{facing}", "a/dead"),
        ("{actor}/{facing}/{state}", "a/dead"),
        ("{actor}/{facing}_{state}", "a/dead"),
        ("{facing}-{actor}-{state}", "a-dead"),
        ("{actor}_{facing}/{state}", "a/dead"),
    ] {
        let mut cast = tiny_atlas_build::Cast::new("c".into(), pattern.into());
        cast.unfaced.insert("dead".into());
        assert_eq!(cast.animation_name(["a", "dead", "up"]), name);
    }
}

#[test]
fn a_fallback_does_not_hide_misspelt_art() {
    for misspelt in ["idel", "Idle"] {
        let folder = Folder::default();
        folder.png("art/a/walk_strip2.png", &noise([2, 1], 1));
        folder.png(&format!("art/a/{misspelt}_strip2.png"), &noise([2, 1], 2));
        let cast =
            "[casts.c]\nactors = ['a']\nstates = ['walk', 'idle']\nfallback = { idle = 'walk' }";
        let error = folder.write("art/tiny-atlas.toml", cast).pack(|it| it).unwrap_err();
        assert_mentions(error, &["would fall back", misspelt]);
    }
}
