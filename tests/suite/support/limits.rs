//! Small files that ask for too much are refused by a limit's name, before much is allocated.

use tiny_atlas_build::{Builder, Generator, Image, Sheet};
use tiny_atlas_tests::aseprite::{cel, cel_of_bytes, file, layer, tag};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, noise, png};

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, limit: &str) {
    let folder = Folder::default();
    folder.png("page.png", &noise([4, 4], 1)).write(name, bytes);
    let mut result = None;
    let memory = allocation_counter::measure(|| result = Some(folder.pack_file(name)));
    assert_mentions(result.unwrap().unwrap_err(), &[name, limit]);
    assert!(memory.bytes_max < 300 << 20, "{} MB", memory.bytes_max >> 20);
}

#[test]
fn a_header_that_claims_a_huge_image() {
    let small = noise([1, 1], 1).to_png();
    assert_refused("a.png", png::claiming(&small, 1 << 30, 1), "16384 pixels a side");
    assert_refused("a.png", png::claiming(&small, 16_384, 16_384), "the limit for");
    assert_refused("a.aseprite", file([65_535, 9], 1, &[vec![]]), "16384 pixels a side");
    assert_refused(
        "a.aseprite",
        file([9, 9], 1, &[vec![layer(1, 0, 0, 255), cel_of_bytes(0, [0, 0], [65_535; 2], &[])]]),
        "the limit for",
    );
}

#[test]
fn streams_that_inflate_without_end() {
    let endless = vec![b' '; 40 << 20];
    assert_refused(
        "a.png",
        png::appended(&noise([1, 1], 1).to_png(), &png::ztxt(&endless)),
        "32 MB",
    );
    let cel = cel_of_bytes(0, [0, 0], [1, 1], &endless);
    let packed = Folder::default()
        .write("a.ase", file([1, 1], 1, &[vec![layer(1, 0, 0, 255), cel]]))
        .pack_file("a.ase");
    assert_eq!(
        packed.unwrap().sheet().document().frames[0].size,
        [1, 1],
        "only the stated pixels are inflated"
    );
}

#[test]
fn a_huge_canvas_or_repeat_count_costs_nothing_until_it_is_unpacked() {
    let chunks = vec![
        layer(1, 0, 0, 255),
        cel(0, [9000, 9000], &noise([1, 1], 1)),
        tag("spin", 0, 0, 2, 65_535),
    ];
    let packed = Folder::default()
        .write("a.ase", file([16_384; 2], 1, &[chunks]))
        .pack_file("a.ase")
        .unwrap();
    assert_eq!(packed.sheet().document().pages[0].size, [3, 3]);
    assert_mentions(packed.sheet().frame_images().err().unwrap(), &["the limit for"]);
}

#[test]
fn deep_nesting_and_entities() {
    assert_refused(
        "a.json",
        format!(r#"{{"meta": {{}}, "frames": {}"#, "[".repeat(100_000)),
        "64 nested levels",
    );
    assert_refused(
        "a.plist",
        format!("<plist><dict><key>frames</key>{}", "<array>".repeat(100_000)),
        "64 nested levels",
    );
    let groups = Vec::from_iter((0..99).map(|level| layer(1, 1, level, 255)));
    assert_refused("a.aseprite", file([1, 1], 3, &[groups]), "64 nested groups");
    let entities = String::from_iter(
        (1..10).map(|at| format!(r#"<!ENTITY e{at} "{}">"#, format!("&e{};", at - 1).repeat(10))),
    );
    let laughs = format!(
        r#"<!DOCTYPE x [<!ENTITY e0 "ha">{entities}]><TextureAtlas imagePath="page.png"><SubTexture name="&e9;"/></TextureAtlas>"#
    );
    assert_refused("a.xml", laughs, "entity");
}

#[test]
fn too_many_frames_or_marks() {
    let sheet =
        |text: String| png::appended(&noise([1, 1], 1).to_png(), &png::ztxt(text.as_bytes()));
    assert_refused(
        "a.png",
        sheet(format!("f{} v 1", " 0 0 1 1 0 0 0".repeat(65_536))),
        "65535 frames",
    );
    let slices = String::from_iter((0..9).map(|at| format!(" slice 8 \"{at}\" 0 59999 0 0 1 1 0")));
    assert_refused(
        "a.png",
        sheet(format!("f{} v 1{slices}", " 0 0 1 1 0 0 0".repeat(60_000))),
        "250000 slices and events",
    );
}

#[test]
fn too_many_pages_in_a_descriptor() {
    let page = tiny_atlas_tests::descriptor::starling("page.png", &["a"]);
    assert_refused("a.xml", format!("<pages>{}</pages>", page.repeat(65_536)), "65535 pages");
    assert_refused(
        "a.atlas",
        "\npage.png\nsize: 4,4\na\nbounds: 0,0,1,1\n".repeat(65_536),
        "65535 pages",
    );
    let textures = vec![r#"{"image": "page.png", "frames": []}"#; 257].join(",");
    assert_refused("a.json", format!(r#"{{"textures": [{textures}]}}"#), "256 pages");
}

#[test]
fn a_descriptor_may_have_more_pages_than_a_sheet() {
    let libgdx = |at| format!("\npage.png\nsize: 4,4\nf{at}x\nbounds: 0,0,1,1\n");
    let starling = |at| tiny_atlas_tests::descriptor::starling("page.png", &[&format!("f{at}x")]);
    for (name, text) in [
        ("a.atlas", String::from_iter((0..300).map(libgdx))),
        ("a.xml", format!("<pages>{}</pages>", String::from_iter((0..300).map(starling)))),
    ] {
        let folder = Folder::default();
        let packed = folder.page("page", 1).write(name, text).pack_file(name).unwrap();
        assert_eq!(packed.names().len(), 300, "{name}");
    }
}

#[test]
fn many_aliases_of_a_large_mesh() {
    let plist = |aliases: usize| {
        let strings = [
            ("textureRect", "{{0,0},{1,1}}".into()),
            ("spriteSize", "{1,1}".into()),
            ("spriteSourceSize", "{1,1}".into()),
            ("spriteOffset", "{0,0}".into()),
            ("verticesUV", "9 9".into()),
            ("triangles", "0 0 0 ".repeat(20_000)),
        ];
        format!(
            "<plist><dict><key>frames</key><dict><key>a</key><dict>{}\
             <key>aliases</key><array>{}</array></dict></dict>\
             <key>metadata</key><dict><key>textureFileName</key><string>page.png</string></dict>\
             </dict></plist>",
            strings.map(|(key, it)| format!("<key>{key}</key><string>{it}</string>")).concat(),
            "<string/>".repeat(aliases),
        )
    };
    assert_refused("a.plist", plist(70_000), "65535 frames");
    assert_refused("a.plist", plist(20_000), "the limit for");
}

#[test]
fn many_long_tags_over_two_exported_frames() {
    let folder = Folder::default();
    folder.aseprite_json("a", &["a 0", "a 65000"], &[("all", 0, 65_000); 70], "");
    assert_mentions(folder.pack_file("a.json").unwrap_err(), &["a.json", "4000000 frames"]);
}

#[test]
fn a_page_cannot_be_named_outside_its_folder() {
    let text = r#"f v 1 files 1 "../secret.png""#;
    assert_refused(
        "a.png",
        png::appended(&noise([1, 1], 1).to_png(), &png::ztxt(text.as_bytes())),
        "beside the first",
    );
}

#[test]
#[cfg(unix)]
fn a_link_that_loops_is_passed_over() {
    let folder = Folder::default();
    folder.png("art/deep/a.png", &noise([1, 1], 1));
    std::os::unix::fs::symlink("..", folder.path("art/deep/up")).unwrap();
    assert_eq!(folder.pack(|it| it).unwrap().sheet().document().frames.len(), 1);
}

#[test]
fn a_real_sheet_of_8192_pixels_a_side_works() {
    let folder = Folder::default();
    let mut image = Image::new([8192, 8192]);
    (image.pixels_mut()[0], image.pixels_mut()[8192 * 8192 - 1]) = ([1, 2, 3, 255], [4, 5, 6, 255]);
    let builder = Builder::new("")
        .input(folder.png("big.png", &image).path("big.png"))
        .max_size(8192)
        .quick(true);
    builder.pack(folder.path("sheet.png")).unwrap().write().unwrap();
    let sheet = Sheet::open(folder.path("sheet.png")).unwrap();
    assert_mentions(Generator::new().generate(&sheet).unwrap().0, &["WIDTH : u32 = 8192"]);
    assert_eq!(
        sheet.frame_images().unwrap().next().unwrap().pixels().last(),
        Some(&[4, 5, 6, 255])
    );
}

#[test]
fn pages_that_would_be_vast_and_nearly_empty() {
    let folder = Folder::default();
    folder.png("art/grain.png", &tiny_atlas_tests::noise([60, 60], 1));
    let padded = folder.pack(|it| it.grid("*", tiny_atlas_build::Grid::new(1, 1)).extrude(256));
    assert_mentions(padded.unwrap_err(), &["sheet.png: the pages would take", "limit of 128 MB"]);

    folder
        .png("art/wide.png", &tiny_atlas_tests::noise([16_000, 1], 1))
        .png("art/tall.png", &tiny_atlas_tests::noise([1, 16_000], 1));
    assert_mentions(folder.pack(|it| it).unwrap_err(), &["limit of 128 MB"]);
    folder.pack(|it| it.rotate(true)).unwrap();
}

#[test]
fn short_settings_that_would_fill_the_memory_or_take_long() {
    let listed = |item: &dyn Fn(usize) -> String| String::from_iter((0..3000).map(item));
    for (settings, limit) in [
        (format!("[frames.'*']\nevents = [{}]", listed(&|at| format!("'e{at}',"))), "steps"),
        (
            format!("[animations.x]\nframes = [{}]", listed(&|at| format!("'*grain_{at}',"))),
            "steps",
        ),
        (
            format!("[grids.grain.animations]\n{}", listed(&|at| format!("a{at} = '0-9999'\n"))),
            "4000000 frames",
        ),
    ] {
        let folder = Folder::default();
        folder
            .png("art/grain.png", &noise([100, 100], 1))
            .write("art/tiny-atlas.toml", format!("[grids.grain]\ncell = [1, 1]\n{settings}"));
        let memory = allocation_counter::measure(|| {
            assert_mentions(folder.pack(|it| it).unwrap_err(), &[limit])
        });
        assert!(memory.bytes_max < 100 << 20, "{} MB", memory.bytes_max >> 20);
    }
}

#[test]
fn long_names_count_for_more_and_notes_are_counted() {
    let frames = " 0 0 1 1 0 0 0".repeat(60_000);
    let slice = format!("f{frames} v 1 slice 8 \"{}\" 0 59999 0 0 1 1 0", "x".repeat(512));
    let notes = format!("f v 1 note 300000{}", r#" 0 "a" "b""#.repeat(100_000));
    for (text, limit) in [(slice, "250000"), (notes, "65535")] {
        assert_refused(
            "a.png",
            png::appended(&noise([1, 1], 1).to_png(), &png::ztxt(text.as_bytes())),
            limit,
        );
    }
}

#[test]
fn allow_large_lifts_the_allowance_of_a_small_file() {
    let folder = Folder::default();
    let text = "f 0 0 1 1 0 0 0 v 1 canvas 4 0 0 8192 8192";
    folder.write("a.png", png::appended(&noise([1, 1], 1).to_png(), &png::ztxt(text.as_bytes())));
    let sheet = Sheet::open(folder.path("a.png")).unwrap();
    assert_mentions(sheet.frame_images().err().unwrap(), &["--allow-large"]);
    assert_eq!(sheet.allow_large(true).frame_images().unwrap().next().unwrap().size(), [8192; 2]);
}

#[test]
fn a_page_that_claims_more_than_its_file_holds_is_an_error_at_run_time() {
    for (side, cause) in
        [(65_535, "over the limit"), (16_384, "too short"), (65_537, "over the limit")]
    {
        let png = png::claiming(&noise([1, 1], 1).to_png(), side, side);
        let memory = allocation_counter::measure(|| {
            assert_mentions(
                tiny_atlas::Page::new(side, side, &png).decode().unwrap_err(),
                &[cause],
            );
        });
        assert!(memory.bytes_max < 4 << 20, "{} bytes", memory.bytes_max);
    }
}
