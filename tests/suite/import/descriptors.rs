//! Other packers' formats. Each file in `data/descriptors` gives two frames of one 4×6 picture, at
//! 2,7 on a 16×16 canvas, from the copies that `page.png` holds at each quarter turn.

use tiny_atlas_build::{Builder, Direction, Error, Packed};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, assert_shows, data, noise};

const TEXT_FILES: [&str; 11] = [
    "hash.json",
    "array.json",
    "phaser.json",
    "aseprite.json",
    "starling.xml",
    "old.atlas",
    "new.atlas",
    "format0.plist",
    "format1.plist",
    "format2.plist",
    "format3.plist",
];

fn text(name: &str) -> String {
    std::fs::read_to_string(data("descriptors").join(name)).unwrap()
}

fn pack(name: &str) -> Packed {
    Builder::new("").input(data("descriptors").join(name)).pack("unwritten.png").unwrap()
}

fn pack_as(name: &str, bytes: impl AsRef<[u8]>) -> Result<Packed, Error> {
    Folder::default()
        .write("page.png", std::fs::read(data("descriptors/page.png")).unwrap())
        .write(name, bytes)
        .pack_file(name)
}

#[test]
fn every_form_gives_the_same_upright_frames() {
    let sprite =
        ["rrrg", "rb..", "rbb.", "r...", "ry..", "ryyw"].map(|row| format!("..{row}.........."));
    let blank = "................";
    let rows = [&[blank; 7][..], &sprite.each_ref().map(String::as_str), &[blank; 3]].concat();
    for name in TEXT_FILES.into_iter().chain(["binary.plist"]) {
        let packed = pack(name);
        let document = packed.sheet().document();
        let pages = packed.sheet().frame_images().unwrap();
        assert_eq!(
            Vec::from_iter(document.frames.iter().map(|it| it.name.clone().unwrap())),
            ["step_1", "step_2"],
            "{name}"
        );
        assert_eq!(
            (&*document.animations[0].name, document.animations[0].frames(), packed.warnings()),
            ("step", 0..=1, &[][..])
        );
        pages.for_each(|image| assert_shows(&image, &rows));
    }
}

#[test]
fn pivots_and_borders_are_kept() {
    for name in ["hash.json", "array.json", "starling.xml", "format3.plist"] {
        assert_eq!(pack(name).sheet().document().frames[0].pivot, Some([4.0, 16.0]), "{name}");
    }
    for name in ["hash.json", "array.json", "old.atlas"] {
        assert_eq!(pack(name).sheet().document().frames[0].border, Some([1, 2, 3, 4]), "{name}");
    }
}

#[test]
fn an_aseprite_export_keeps_its_timeline() {
    let packed = pack("aseprite.json");
    let frames = &packed.sheet().document().frames;
    let tag = &packed.sheet().document().animations[0];
    assert_eq!(
        (tag.direction, tag.repeat, tag.note.as_deref()),
        (Direction::PingPongReverse, 3, Some("soft"))
    );
    assert_eq!(
        (frames[0].duration_ms, frames[1].duration_ms, &*frames[1].events),
        (Some(50), Some(120), &["footstep".to_string()][..])
    );
    assert_eq!(
        (frames[1].slices[0].center, frames[1].slices[0].pivot),
        (Some(tiny_atlas::Rect::new(2, 2, 4, 4)), Some([1, 7]))
    );
}

#[test]
fn how_a_file_was_saved_changes_nothing() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes))
    };
    for name in TEXT_FILES {
        let clean = text(name);
        let expected = pack(name);
        let variants = [
            format!("\u{feff}{clean}").into_bytes(),
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            utf16(&clean, u16::to_le_bytes),
            utf16(&clean, u16::to_be_bytes),
            clean.replace("page.png", "Page.PNG").into_bytes(),
            clean
                .replace(
                    "page.png",
                    if name.ends_with("json") { r"C:\\art\\page.png" } else { r"C:\art\page.png" },
                )
                .into_bytes(),
        ];
        for (bytes, name) in
            variants.into_iter().zip([&name.to_uppercase(), "any.txt"].into_iter().cycle())
        {
            assert_eq!(
                pack_as(name, bytes).unwrap().sheet().document(),
                expected.sheet().document(),
                "{name}"
            );
        }
    }
}

#[test]
fn bad_descriptors_name_the_file_and_the_cause() {
    for name in TEXT_FILES {
        let missing = pack_as(name, text(name).replace("page.png", "gone.png")).unwrap_err();
        assert_mentions(missing, &[name, "\"gone.png\" is missing"]);
        let outside = Folder::default()
            .png("page.png", &noise([3, 1], 1))
            .write(name, text(name))
            .pack_file(name);
        assert_mentions(outside.unwrap_err(), &[name, "step", "is outside", "3×1"]);
    }
    assert_mentions(pack_as("a.json", &text("hash.json")[..99]).unwrap_err(), &["a.json", "line "]);
    assert_mentions(
        pack_as("a.xml", text("starling.xml").replace("\"7\"", "\"7,5\"")).unwrap_err(),
        &["line 4", "`x` is \"7,5\""],
    );
}

#[test]
fn a_tag_past_the_last_frame_is_an_error() {
    let frames = (0..4).map(|at| format!(r#"{{"filename": "hero {at}.aseprite", "frame": {{"x": {at}, "y": 0, "w": 2, "h": 2}}}}"#));
    let meta =
        r#""meta": {"image": "page.png", "frameTags": [{"name": "leap", "from": 3, "to": 5}]}"#;
    let error = pack_as(
        "hero.json",
        format!(r#"{{"frames": [{}], {meta}}}"#, Vec::from_iter(frames).join(",")),
    )
    .unwrap_err();
    assert_mentions(error, &["hero.json", "\"leap\" runs from frame 3 to 5"]);
}

#[test]
fn a_repeated_name_keeps_both_frames_with_a_warning() {
    for name in ["hash.json", "starling.xml", "format2.plist"] {
        let packed = pack_as(name, text(name).replace("step_2", "step_1")).unwrap();
        assert_eq!(packed.sheet().document().frames[1].name.as_deref(), Some("step_1-dup2"));
        assert_mentions(&packed.warnings()[0], &[name, "\"step_1-dup2\""]);
    }
}

#[test]
fn a_premultiplied_page_is_divided_out() {
    let mut page = noise([1, 1], 0);
    page.pixels_mut()[0] = [102, 40, 0, 102];
    let packed = Folder::default()
        .png("p.png", &page)
        .write("p.atlas", "p.png\npma: true\ndot\nbounds: 0,0,1,1")
        .pack_file("p.atlas");
    assert_eq!(
        packed.unwrap().sheet().frame_images().unwrap().next().unwrap().pixels(),
        [[255, 100, 0, 102]]
    );
}

#[test]
fn a_described_page_in_a_folder_is_not_a_picture_of_its_own() {
    let folder = Folder::default();
    folder
        .write("art/page.png", std::fs::read(data("descriptors/page.png")).unwrap())
        .write("art/a.xml", text("starling.xml"));
    assert_eq!(
        folder
            .png("art/coin.png", &noise([1, 1], 1))
            .pack(|it| it)
            .unwrap()
            .sheet()
            .document()
            .frames
            .len(),
        3
    );
}

#[test]
fn a_malformed_property_list_names_its_line() {
    let error =
        pack_as("a.plist", "\n<plist><dict>\n<key>frames</key>\n<dict>stray</dict></dict></plist>")
            .unwrap_err();
    assert_mentions(error, &["a.plist: line 4: the property list is malformed"]);
}

#[test]
fn a_page_that_was_scaled_is_refused_and_one_that_was_padded_is_not() {
    let pack = |page: &tiny_atlas_build::Image| {
        let meta = r#""image": "s.png", "size": {"w": 8, "h": 4}"#;
        let folder = Folder::default();
        folder.write("s.json", tiny_atlas_tests::descriptor::json(&["a", "b"], meta));
        folder.png("s.png", page).pack_file("s.json")
    };
    assert_mentions(pack(&noise([16, 8], 1)).unwrap_err(), &["8×4", "scaled to 16×8"]);
    let mut padded = noise([8, 8], 1);
    padded.pixels_mut()[32..].fill([0; 4]);
    assert_eq!(pack(&padded).unwrap().names(), ["a", "b"]);
}
