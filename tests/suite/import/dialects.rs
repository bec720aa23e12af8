//! What each packer writes besides the plain form of its format.

use tiny_atlas_build::Packed;
use tiny_atlas_tests::descriptor::{json, starling};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, assert_shows, noise, picture};

fn pack_starling(rows: &[&str]) -> Packed {
    Folder::default().starling("s", rows).pack_file("s.xml").unwrap()
}

/// Packs a descriptor whose `page.png` has these rows.
fn pack(name: &str, text: impl AsRef<[u8]>, rows: &[&str]) -> Packed {
    Folder::default().png("page.png", &picture(rows)).write(name, text).pack_file(name).unwrap()
}

#[test]
fn starling_spreads_a_pivot_to_every_name_that_starts_alike() {
    let packed = pack_starling(&[
        "run0000",
        "run0001|pivotX='1' pivotY='2'",
        "run0002",
        "running0000",
        "run_fast0000|pivotX='3'",
        "run_fast0001",
        "idle|pivotX='4'",
        "idle0001",
    ]);
    let pivots = ["run0000", "run0002", "running0000", "run_fast0001", "idle0001"]
        .map(|it| packed.frame(it).pivot);
    assert_eq!(
        pivots,
        [Some([1.0, 2.0]), Some([1.0, 2.0]), Some([1.0, 2.0]), Some([3.0, 0.0]), None]
    );
}

#[test]
fn sparrow_mirrors_the_whole_canvas() {
    let row = |name, more| {
        format!(
            "<SubTexture name='{name}' width='2' height='2' frameX='0' frameWidth='3' frameHeight='3' {more}/>"
        )
    };
    let rows = [
        row("x", "flipX='true'"),
        row("y", "flipY='true'"),
        row("both", "flipX='true' flipY='true'"),
        row("turned", "flipX='true' rotated='true'"),
    ];
    let packed = pack(
        "a.xml",
        format!("<TextureAtlas imagePath='page.png'>{}</TextureAtlas>", rows.concat()),
        &["rg", "bw"],
    );
    assert_shows(&packed.image("x"), &[".gr", ".wb", "..."]);
    assert_shows(&packed.image("y"), &["...", "bw.", "rg."]);
    assert_shows(&packed.image("both"), &["...", ".wb", ".gr"]);
    assert_shows(&packed.image("turned"), &[".wg", ".br", "..."]);
}

#[test]
fn animate_counts_in_four_digits_after_any_symbol() {
    let packed = pack_starling(&[
        "attack10000",
        "attack10001",
        "attack20000",
        "attack20001",
        "hit 20000",
        "hit 20001",
        "hit0000",
        "hit0001",
        "walk_00001",
        "walk_00002",
        "long09999",
        "long10000",
        "70000",
        "70001",
        "solo30000",
        "solo30001",
    ]);
    let expected =
        ["7", "attack1", "attack2", "hit", "hit 2", "long", "solo3", "walk"].map(|it| (it, 2));
    assert_eq!(packed.lengths(), expected);
    assert_eq!(pack_starling(&["walk0000_hd", "walk0001_hd"]).lengths(), [("walk_hd", 2)]);
}

#[test]
fn a_broken_frame_among_good_ones_is_an_error() {
    for (from, to, words) in [
        ("x='4'", "x='400'", ["line 3: frame \"b\"", "is outside"]),
        ("x='8'", "x='undefined'", ["line 4: frame \"c\"", "`x` is \"undefined\""]),
    ] {
        let text = starling("page.png", &["a", "b", "c", "d"]).replace(from, to);
        assert_mentions(
            Folder::default().page("page", 4).write("a.xml", text).pack_file("a.xml").unwrap_err(),
            &words,
        );
    }
}

#[test]
fn xml_is_read_in_its_declared_encoding() {
    for (encoding, name, expected) in [
        ("windows-1251", &b"\xe3\xe5\xf0\xee\xe9"[..], "герой"),
        ("Shift_JIS", b"\x91\x96\x82\xe9", "走る"),
        ("UTF-16", "été".as_bytes(), "été"),
        ("ISO-8859-1", b"\xe9t\xe9", "été"),
    ] {
        let text =
            format!("<?xml version='1.0' encoding='{encoding}'?>{}", starling("page.png", &["@"]));
        let (before, after) = text.split_once('@').unwrap();
        let packed = Folder::default()
            .page("page", 1)
            .write("a.xml", [before.as_bytes(), name, after.as_bytes()].concat())
            .pack_file("a.xml");
        assert_eq!(packed.unwrap().names(), [expected]);
    }
}

#[test]
fn libgdx_names_may_be_numbered_or_odd() {
    let new = "page.png\nsize:4,1\nui:ok\nbounds:0,0,1,1\nwalk_02\nbounds:1,0,1,1\nweight:3\nwalk_01\nhue:1,2\nbounds:2,0,1,1\n12:30\nbounds:3,0,1,1";
    let region = |name: &str, x| {
        format!("{name}\n  rotate: false\n  xy: {x}, 0\n  size: 1, 1\n  index: -1\n")
    };
    let old = format!(
        "\npage.png\nformat: RGBA8888\n{}",
        String::from_iter(
            ["ui:ok", "walk_02", "walk_01", "12:30"]
                .iter()
                .zip(0..)
                .map(|(name, x)| region(name, x))
        )
    );
    for text in [new, &old] {
        let packed = pack("a.atlas", text, &["rgbw"]);
        assert_eq!(packed.shown("walk"), ["walk_01", "walk_02"]);
        assert_shows(&packed.image("ui:ok"), &["r"]);
        assert_shows(&packed.image("12:30"), &["w"]);
    }
    let packed = pack(
        "a.atlas",
        format!("page.png\nformat: RGBA8888\n{}{}", region("a", 0), region("", 1)),
        &["rg"],
    );
    assert_shows(&packed.image("a"), &["r"]);
    assert_eq!(
        packed.sheet().document().frames.len(),
        2,
        "a region without a name takes no other's place"
    );
}

fn plist(frame: &str, metadata: &str) -> String {
    let size = "<key>spriteOffset</key><string>{0,0}</string><key>spriteSize</key><string>{N,N}</string>\
                <key>spriteSourceSize</key><string>{N,N}</string><key>textureRect</key><string>{{0,0},{N,N}}</string>";
    format!(
        "<plist><dict><key>frames</key><dict><key>f.png</key><dict>{size}{frame}</dict></dict><key>metadata</key><dict>{metadata}</dict></dict></plist>"
    )
}

#[test]
fn zwoptex_names_its_page_and_its_alpha_under_target() {
    let mut page = noise([1, 1], 0);
    page.pixels_mut()[0] = [128, 0, 0, 128];
    let target = "<key>target</key><dict><key>textureFileName</key><string>out</string><key>textureFileExtension</key>\
                  <string>.png</string><key>premultipliedAlpha</key><true/></dict>";
    let packed = Folder::default()
        .png("out.png", &page)
        .write("a.plist", plist("", target).replace("N,N", "1,1"))
        .pack_file("a.plist")
        .unwrap();
    assert_eq!((packed.image("f").pixels(), &*packed.warned()), (&[[255, 0, 0, 128]][..], ""));
}

#[test]
fn a_polygon_sprite_keeps_only_what_its_triangles_cover() {
    let mesh = "<key>triangles</key><string>0 1 2</string><key>verticesUV</key><string>0 0 4 0 0 4</string>";
    let cocos =
        plist(mesh, "<key>textureFileName</key><string>page.png</string>").replace("N,N", "4,4");
    let packer = json(&["f"], r#""image": "page.png""#)
        .replace("}}]", r#"}, "verticesUV": [[0,0],[4,0],[0,4]], "triangles": [[2,1,0]]}]"#);
    for (name, text) in [("a.plist", cocos), ("a.json", packer)] {
        assert_shows(&pack(name, text, &["rrrr"; 4]).image("f"), &["rrrr", "rrr.", "rr..", "r..."]);
    }
}

#[test]
fn a_page_is_found_in_either_unicode_form() {
    for (on_disk, named) in [("caf\u{e9}", "cafe\u{301}.png"), ("cafe\u{301}", "CAF\u{c9}.png")] {
        let folder = Folder::default();
        folder
            .page(&format!("art/{on_disk}"), 1)
            .write("art/s.json", json(&["a"], &format!(r#""image": "{named}""#)));
        assert_eq!(folder.pack(|it| it).unwrap().names(), ["a"]);
    }
}

#[test]
fn frames_may_come_late_in_a_large_file() {
    let text = json(&["a"], r#""image": "page.png""#).replacen(
        '{',
        &format!(r#"{{"notes": "{}","#, "x".repeat(2 << 20)),
        1,
    );
    assert_eq!(
        Folder::default()
            .page("art/page", 1)
            .write("art/s.json", text)
            .pack(|it| it)
            .unwrap()
            .names(),
        ["a"]
    );
}

#[test]
fn an_image_stands_in_for_a_missing_page_unless_the_stated_size_contradicts_it() {
    let pack = |meta: &str| {
        Folder::default()
            .page("hero", 1)
            .write("hero.json", json(&["a"], meta))
            .pack_file("hero.json")
    };
    let renamed = pack(r#""image": "hero_atlas.png""#).unwrap();
    assert_mentions(renamed.warned(), &["\"hero_atlas.png\" is missing", "hero.png is used"]);
    let other = pack(r#""image": "hero_atlas.png", "size": {"w": 9, "h": 5}"#);
    assert_mentions(other.unwrap_err(), &["hero_atlas.png", "9×5"]);
    assert_eq!(pack(r#""scale": 1"#).unwrap().warned(), "");
    assert_mentions(pack(r#""scale": "5000""#).unwrap_err(), &["scale of 5000"]);
}

#[test]
fn pixels_beyond_a_canvas_grow_it_and_leave_the_pivot_on_its_pixel() {
    // The pixels lie from -1 to 3 on a canvas that is 2 wide, whose centre is at 1.
    let packed = pack_starling(&["f|frameX='1' frameWidth='2' frameHeight='4'"]);
    let frame = packed.frame("f");
    assert_eq!((frame.canvas, frame.size, frame.pivot), ([4, 4], [4, 4], None));
    let packed = pack_starling(&["f|frameX='2' frameWidth='2' frameHeight='4'"]);
    assert_eq!(packed.frame("f").pivot, Some([3.0, 2.0]));
    assert_eq!(packed.warned(), "");
}

#[test]
fn a_libgdx_split_of_nothing_and_the_whole_side_stretches_all_of_it() {
    let atlas = "page.png\nsize: 6, 8\nbar\nbounds: 0, 0, 6, 8\nsplit: 2, 1, 0, 8\n";
    let packed = Folder::default()
        .png("page.png", &tiny_atlas_tests::noise([6, 8], 1))
        .write("a.atlas", atlas)
        .pack_file("a.atlas");
    assert_eq!(packed.unwrap().frame("bar").border, Some([2, 0, 1, 0]));
}

#[test]
fn a_name_that_is_not_utf8_is_refused_and_a_stray_byte_elsewhere_is_not() {
    let pack = |text: String| {
        let bytes = Vec::from_iter(text.bytes().map(|byte| if byte == b'@' { 0xe9 } else { byte }));
        Folder::default().page("s", 1).write("s.json", bytes).pack_file("s.json")
    };
    assert_mentions(
        pack(json(&["caf@"], r#""image": "s.png""#)).unwrap_err(),
        &["s.json", "UTF-8"],
    );
    assert_eq!(pack(json(&["a"], r#""image": "s.png", "app": "caf@""#)).unwrap().names(), ["a"]);
}

#[test]
fn a_namesake_does_not_stand_in_for_one_of_several_starling_pages() {
    let page = |name, frame| tiny_atlas_tests::descriptor::starling(name, &[frame]);
    let pages = format!("<pages>{}{}</pages>", page("a.png", "one"), page("gone.png", "two"));
    let error =
        Folder::default().page("a", 1).write("a.xml", pages).pack_file("a.xml").unwrap_err();
    assert_mentions(error, &["\"gone.png\" is missing"]);
}
