//! Which files are read, what a sheet keeps of them, and what is refused.

use tiny_atlas_build::{Builder, ErrorKind, Exporter, Sheet};
use tiny_atlas_tests::{Contents, Folder, Levels, assert_mentions, assert_shows, noise, picture};

use super::{TILES, TILESET, layer, map, pack, read, with_map};

fn one_tile() -> String {
    map([1, 1], "", &format!("{TILESET}{}", layer("ground", "", "1")))
}

fn names(sheet: &Sheet) -> Vec<&str> {
    sheet.levels().iter().map(|it| it.name.as_str()).collect()
}

#[test]
fn each_fault_names_its_file_its_layer_and_its_cause() {
    let with_layer = |layer: &str| map([2, 1], "", &format!("{TILESET}{layer}"));
    let coded = |data: &str| {
        with_layer(&format!(r#"<layer name="ground" width="2" height="1">{data}</layer>"#))
    };
    for (text, parts) in [
        (
            with_layer(&layer("ground", r#"mode="multiply""#, "1,0")),
            &["\"ground\"", "blend mode \"multiply\""][..],
        ),
        (
            with_layer(&layer("ground", "", "0,4")),
            &["\"ground\"", "cell 1,0", "tile 3 is outside its image"],
        ),
        (
            one_tile().replace("tiles.png", "../gone/tiles.png"),
            &["\"ground\"", "\"../gone/tiles.png\" is missing"],
        ),
        (one_tile().replace("orthogonal", "staggered"), &["staggered"]),
        (
            one_tile().replace("firstgid=\"1\"", "firstgid=\"2\""),
            &["\"ground\"", "no tileset has the tile 1"],
        ),
        (one_tile()[..150].into(), &["line 2", "malformed"]),
        (String::new(), &["well-formed"]),
        (
            coded(r#"<data encoding="csv">1</data>"#),
            &["\"ground\"", "should have 2×1 cells, but has 1"],
        ),
        (coded(r#"<data encoding="csv">1,x</data>"#), &["\"ground\"", "not the number of a tile"]),
        (
            coded(r#"<data encoding="base64" compression="zlib">AAAA</data>"#),
            &["\"ground\"", "cannot be decoded"],
        ),
        (
            map([1, 1], "", r#"<tileset firstgid="1" source="gone.tsx"/>"#),
            &["\"gone.tsx\" is missing"],
        ),
        (
            with_layer(
                r#"<objectgroup name="things"><object id="7" template="gone.tx"/></objectgroup>"#,
            ),
            &["\"things\"", "object 7", "\"gone.tx\""],
        ),
    ] {
        assert_mentions(pack(&with_map(&text)).unwrap_err(), &[&["cave.tmx"], parts].concat());
    }
}

#[test]
fn one_error_lists_every_map_at_fault() {
    let folder = with_map("<map");
    folder
        .write("maps/hill.tmx", one_tile().replace("tiles.png", "cut.png"))
        .write("maps/cut.png", &noise([9, 9], 1).to_png()[..70]);
    assert_mentions(
        pack(&folder).unwrap_err(),
        &["2 faults", "cave.tmx", "cut.png", "hill.tmx", "\"ground\""],
    );
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let classes = r#"{"propertyTypes":[{"name":"A","type":"class","members":[{"name":"a","type":"class","propertyType":"A","value":{}}]}]}"#;
    for contents in [
        r#"<layer width="5000" height="5000"><data encoding="base64" compression="zlib"/></layer>"#
            .into(),
        "<group>".repeat(70),
        "<objectgroup/>".repeat(257),
        r#"<objectgroup><object type="A"/></objectgroup>"#.into(),
        r#"<objectgroup><object gid="1" width="90000" height="2"/></objectgroup>"#.into(),
        r#"<objectgroup offsetx="1e30"/>"#.into(),
    ] {
        let folder = with_map(&map([1, 1], "", &format!("{TILESET}{contents}")));
        let error = pack(folder.write("maps/game.tiled-project", classes)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
    assert!(pack(&with_map(&map([1, 1], "", &"<objectgroup/>".repeat(256)))).is_ok());
}

#[test]
fn json_from_before_version_1_2_is_read() {
    let folder = Folder::default();
    let text = r#"{"orientation":"orthogonal","width":1,"height":1,"tilewidth":2,"tileheight":2,"properties":{"gravity":9},"propertytypes":{"gravity":"float"},
        "tilesets":[{"firstgid":1,"tilewidth":2,"tileheight":2,"image":"tiles.png","tiles":{"1":{"type":"lava"}},"tileproperties":{"1":{"hot":true}}}],
        "layers":[{"type":"tilelayer","name":"a","width":1,"height":1,"data":[2]}]}"#;
    let levels = read(folder.png("maps/tiles.png", &picture(&TILES)).write("maps/old.json", text));
    let level = &levels.sheet.levels()[0];
    assert_eq!(
        format!("{:?} {:?} {}", level.fields, level.tiles[0].fields, level.tiles[0].class),
        r#"{"gravity": Float(9.0)} {"hot": Bool(true)} lava"#
    );
    assert_shows(&levels.picture(levels.view()), &["rr", "rr"]);
}

#[test]
fn a_folder_gives_its_maps_but_for_exports_and_what_is_excluded() {
    let folder = Folder::default();
    folder
        .png("art/maps/tiles.png", &picture(&TILES))
        .write("art/maps/notes.json", "{}")
        .write("art/maps/rules.txt", "# Walls\n./walls.tmx\n");
    for name in ["cave.tmx", "cave.tmj", "old.tmx", "secret.tmx", "walls.tmx"] {
        folder.write(&format!("art/maps/{name}"), one_tile());
    }
    folder.write("art/maps/deep/pit.tmx", one_tile().replace("tiles.png", "..\\TILES.png"));
    folder.write(
        "art/tiny-atlas.toml",
        "levels = ['maps']\nexclude = ['maps/secret.tmx', 'old.tmx']",
    );
    let packed = folder.pack(|it| it).unwrap();
    assert_eq!((names(packed.sheet()), packed.warned()), (vec!["cave", "deep/pit"], String::new()));
    assert_eq!(names(folder.pack_file("art/maps/old.tmx").unwrap().sheet()), ["old"]);
    assert_mentions(
        Builder::new("")
            .levels(folder.write("none/a.txt", "").path("none"))
            .pack("a.png")
            .unwrap_err(),
        &["no Tiled map"],
    );
}

#[test]
fn only_used_tiles_are_packed_unless_the_settings_name_the_tileset() {
    let folder = Folder::default();
    folder
        .png("art/tiles.png", &picture(&TILES))
        .png("art/hero.png", &noise([1, 1], 1))
        .write("art/cave.tmx", one_tile());
    let pack = |more: &str| {
        folder
            .write("art/tiny-atlas.toml", format!("levels = ['.']\n{more}"))
            .pack(|it| it)
            .unwrap()
    };
    assert_eq!((pack("").names(), pack("").sheet().document().frames.len()), (vec!["hero"], 2));
    assert_eq!(
        pack("grids.tiles.cell = [2, 2]").names(),
        ["hero", "tiles_0", "tiles_1", "tiles_2"]
    );
    assert_eq!(pack("frames.tiles.pivot = [0, 0]").names(), ["hero", "tiles"]);
    let keyed = Levels::written(&pack("images.tiles.color_key = '#ff0000'"));
    assert_shows(&keyed.picture(keyed.view()), &[".g", "by"]);
}

#[test]
fn repacking_keeps_levels_and_nothing_loses_them_silently() {
    let folder = with_map(&one_tile());
    read(&folder);
    folder.png("first.png", &noise([3, 3], 1));
    let again = |builder: Builder| {
        builder
            .input(folder.path("first.png"))
            .input(folder.path("sheet.png"))
            .pack(folder.path("again.png"))
    };
    for builder in [Builder::new(""), Builder::new("").levels(folder.path("maps"))] {
        let levels = Levels::written(&again(builder).unwrap());
        assert_shows(&levels.picture(levels.view()), &["rg", "by"]);
        assert_eq!(levels.sheet.document().frames.len(), 2);
    }
    assert_mentions(again(Builder::new("").scale(2.0)).unwrap_err(), &["levels cannot be scaled"]);
    let exported = Exporter::new("pixi".parse().unwrap(), folder.path("web"))
        .export(&Sheet::open(folder.path("again.png")).unwrap());
    assert_mentions(format!("{:?}", exported.unwrap().warnings()), &["levels"]);

    let mut png = folder.read("sheet.png");
    let keyword = png.windows(21).position(|it| it == b"zTXttiny-atlas-levels").unwrap();
    let len = u32::from_be_bytes(*png[..keyword].last_chunk().unwrap()) as usize;
    png.drain(keyword - 4..keyword + 8 + len);
    assert_mentions(
        Sheet::open(folder.write("sheet.png", png).path("sheet.png")).unwrap_err(),
        &["its levels are missing"],
    );
}
