//! What differs between Linux, Windows and macOS: letter case, accents, patterns, and files that cannot be replaced.

use std::fs;

use tiny_atlas_build::Sheet;
use tiny_atlas_tests::{Folder, assert_mentions, noise};

use crate::{Running, command, expect, files, packed, run};

const PAGES: [&str; 3] = ["sheet.page2.png", "sheet.page3.png", "sheet.png"];
const PACK_PAGES: &str = "pack art -o out/sheet.png --max-size 16";

/// Art that fills three pages. Each `seed` gives other pixels and another layout.
fn draw_three_pages(folder: &Folder, seed: u16) {
    for index in 0..3 {
        folder.png(&format!("art/{index}.png"), &noise([12, 10 + seed], 1 + index));
    }
}

fn three_pages() -> Folder {
    let folder = Folder::default();
    draw_three_pages(&folder, 0);
    run(&folder, PACK_PAGES);
    folder
}

/// The name and the bytes of each file in `out`.
fn output(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    let with_bytes = |name: &String| (name.clone(), folder.read(&format!("out/{name}")));
    files(&folder.path("out")).iter().map(with_bytes).collect()
}

fn ignores_case(folder: &Folder) -> bool {
    folder.path("ART").exists()
}

fn set_read_only(folder: &Folder, name: &str, is_read_only: bool) {
    let mut permissions = fs::metadata(folder.path(name)).unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(folder.path(name), permissions).unwrap();
}

#[test]
fn an_output_in_another_case_is_the_same_sheet_only_where_the_system_says_so() {
    let folder = three_pages();
    let before = output(&folder);
    run(&folder, "pack art -o out/Sheet.png --max-size 16");
    if ignores_case(&folder) {
        assert!(output(&folder) == before, "{:?}", files(&folder.path("out")));
        run(&folder, "pack art -o OUT/SHEET.png");
        assert_eq!(files(&folder.path("out")).len(), 1);
    } else {
        assert!(output(&folder)[3..] == before);
        run(&folder, "generate out/sheet.png -o src/art.rs");
        run(&folder, "generate out/Sheet.png -o src/art.rs");
        assert_eq!(files(&folder.path("src")), ["art.rs", "art.rs.bak"]);
        assert_eq!(Sheet::open(folder.path("out/Sheet.png")).unwrap().pages().len(), 3);
    }
}

#[test]
#[cfg_attr(not(any(windows, target_os = "macos")), ignore = "needs a system that ignores case")]
fn a_file_is_known_under_any_spelling() {
    let folder = packed();
    for output in ["art/sheet.png", "art/Sheet.png", "ART/SHEET.PNG"] {
        assert_mentions(run(&folder, &format!("pack art -o {output}")), &["2 frames"]);
    }
    assert_eq!(files(&folder.path("art")).len(), 3);
    fs::remove_file(folder.path("art/sheet.png")).unwrap();
    assert_mentions(expect(1, &mut command(&folder, "pack art -o Art/RUN_1.png")), &["an input"]);
    assert_mentions(run(&folder, "pack art ART -o x.png"), &["2 frames"]);

    // A descriptor's page is no picture of its own.
    let region = r#"<SubTexture name="a" x="0" y="0" width="2" height="2"/>"#;
    let atlas = format!(r#"<TextureAtlas imagePath="PAGE.png">{region}</TextureAtlas>"#);
    folder.write("described/atlas.xml", atlas).png("described/page.png", &noise([4, 4], 1));
    assert_mentions(run(&folder, "pack described -o x.png"), &["1 frame,"]);

    // Each command knows its own output, and keeps no copy of that.
    run(&folder, "generate sheet.png -o out/art.rs");
    run(&folder, "export sheet.png --format pixi -o out");
    let before = files(&folder.path("out"));
    run(&folder, "pack art -o sheet.png --padding 5");
    run(&folder, "generate SHEET.png -o Out/Art.rs");
    run(&folder, "export Sheet.png --format pixi -o OUT");
    assert_eq!(files(&folder.path("out")), before);
}

#[test]
fn two_hard_links_are_two_pictures() {
    let folder = Folder::default();
    let region = r#"<SubTexture name="a" x="0" y="0" width="2" height="2"/>"#;
    let atlas = format!(r#"<TextureAtlas imagePath="page.png">{region}</TextureAtlas>"#);
    folder.write("art/atlas.xml", atlas).png("art/page.png", &noise([4, 4], 1));
    fs::hard_link(folder.path("art/page.png"), folder.path("art/title.png")).unwrap();
    assert_mentions(run(&folder, "pack art -o sheet.png"), &["2 frames"]);
}

#[test]
fn both_forms_of_an_accent_give_one_sheet_and_one_module() {
    let made_with = |e: &str| {
        let folder = Folder::default();
        // Composed, `é` sorts after `f`. Decomposed, it would come first.
        for (seed, name) in (1..).zip(["É", "f", "cafÉ/run_1", "cafÉ/run_2", "Épée (4x4)"]) {
            let name = name.replace('é', "É").replace('É', e);
            folder.png(&format!("art/{name}.png"), &noise([12, 12], seed));
        }
        folder.write("art/tiny-atlas.toml", "[frames.'é']\npivot = [1, 2]");
        folder.png(&format!("d{e}j{e}.png"), &noise([2, 2], 9));
        run(&folder, &format!("pack art d{e}j{e}.png -o out/{e}.png --max-size 16"));
        let pages = Sheet::open(folder.path(&format!("out/{e}.png"))).unwrap();
        let pages = Vec::from_iter(pages.pages().iter().map(|page| page.png.clone()));
        run(&folder, "pack art/*.png art/caf\u{e9}*/* -o matched.png");
        let grid = run(&folder, &format!("generate d{e}j{e}.png --grid 1x1"));
        run(&folder, &format!("preview out/{e}.png -o page.html"));
        let others = [folder.read("matched.png"), folder.read("page.html")];
        (pages, run(&folder, &format!("generate out/{e}.png")), grid, others)
    };
    let composed = made_with("\u{e9}");
    assert_mentions(&composed.1, &["Caf\u{e9}Run", "D\u{e9}j\u{e9}", "pub mod \u{e9}"]);
    assert!(composed == made_with("e\u{301}"));
}

#[test]
fn a_descriptor_from_macos_has_the_frame_of_its_loose_copy() {
    let folder = Folder::default();
    let region = "<SubTexture name='cafe\u{301}' x='0' y='0' width='2' height='2'/>";
    folder.write(
        "art/atlas.xml",
        format!("<TextureAtlas imagePath='page.png'>{region}</TextureAtlas>"),
    );
    folder.png("art/page.png", &noise([2, 2], 1)).png("art/cafe\u{301}.png", &noise([2, 2], 1));
    assert_mentions(run(&folder, "pack art -o sheet.png"), &["1 frame,"]);
}

#[test]
fn a_sheets_pages_are_found_after_an_archive_has_taken_their_accents_apart() {
    let folder = Folder::default();
    draw_three_pages(&folder, 0);
    run(&folder, "pack art -o out/\u{e9}.png --max-size 16");
    for name in files(&folder.path("out")) {
        let [from, to] = [name.clone(), name.replace('\u{e9}', "e\u{301}")];
        fs::rename(folder.path(&format!("out/{from}")), folder.path(&format!("out/{to}"))).unwrap();
    }
    assert_mentions(run(&folder, "inspect out/e\u{301}.png"), &["3 frames"]);
    run(&folder, "pack art -o out/e\u{301}.png");
    assert_eq!(files(&folder.path("out")).len(), 1);
}

#[test]
fn watching_follows_a_pattern_and_restores_a_lost_page() {
    let folder = three_pages();
    let watching = Running::start(&folder, "pack art/*.png -o out/sheet.png --max-size 16 --watch");
    watching.line_with("3 frames");
    fs::remove_file(folder.path("out/sheet.page2.png")).unwrap();
    folder.write("art/notes.txt", "");
    watching.line_with("3 frames");
    assert_eq!(files(&folder.path("out")), PAGES);
    fs::rename(folder.path("art/2.png"), folder.path("art/2.txt")).unwrap();
    watching.line_with("2 frames");
    fs::rename(folder.path("art/2.txt"), folder.path("art/new.png")).unwrap();
    watching.line_with("3 frames");
}

#[test]
fn a_pattern_that_the_shell_has_left_is_expanded() {
    let folder = packed();
    folder.write("art/notes.txt", "").write("art/._run_1.png", "from macOS");
    fs::rename(folder.path("art"), folder.path("[old]art")).unwrap();
    run(&folder, "pack [old]art/run_1.png [old]art/run_2.png -o listed.png");
    let separator = std::path::MAIN_SEPARATOR;
    for pattern in [format!("[old]art{separator}*.png"), "*art/run_?.png".into()] {
        run(&folder, &format!("pack {pattern} -o matched.png"));
        assert!(folder.read("matched.png") == folder.read("listed.png"));
    }
    // The pattern of `--exclude` is not one of files in the current folder.
    assert_mentions(run(&folder, "pack [old]art --exclude *2.png -o x.png"), &["1 frame,"]);
    let error = expect(1, &mut command(&folder, "pack [old]art/*.gif -o x.png"));
    assert_mentions(error, &["*.gif: no file matches it"]);
}

#[test]
fn rust_in_a_new_folder_names_the_sheet_by_a_relative_path() {
    let folder = packed();
    let output = ["src", "generated", "art.rs"].join(std::path::MAIN_SEPARATOR_STR);
    run(&folder, &format!("generate sheet.png -o {output}"));
    assert_mentions(String::from_utf8_lossy(&folder.read(&output)), &["\"../../sheet.png\""]);
    run(&folder, "generate sheet.png -o new/../other/art.rs");
    assert_mentions(String::from_utf8_lossy(&folder.read("other/art.rs")), &["\"../sheet.png\""]);
}

#[test]
fn a_read_only_output_is_named_and_nothing_changes() {
    for page in PAGES {
        let folder = three_pages();
        let before = output(&folder);
        set_read_only(&folder, &format!("out/{page}"), true);
        // There is nothing to write while the art is as it was.
        run(&folder, PACK_PAGES);
        draw_three_pages(&folder, 1);
        for line in [PACK_PAGES, "pack art -o out/sheet.png"] {
            assert_mentions(expect(1, &mut command(&folder, line)), &[page, "is read-only"]);
            assert!(output(&folder) == before);
        }
    }
    let folder = packed();
    for (line, file) in [
        ("generate sheet.png -o art.rs", "art.rs"),
        ("preview sheet.png -o art.html", "art.html"),
        ("export sheet.png --format pixi -o web", "web/sheet.json"),
        ("unpack sheet.png -o frames", "frames/run_1.png"),
        ("embed art/run_1.png atlas.txt -o embedded.png", "embedded.png"),
    ] {
        set_read_only(
            folder.write("atlas.txt", "f 0 0 1 1 0 0 0 v 1").write(file, "mine"),
            file,
            true,
        );
        assert_mentions(expect(1, &mut command(&folder, line)), &["is read-only"]);
        assert_eq!(folder.read(file), b"mine");
    }
}

#[test]
fn watching_writes_the_sheet_once_it_is_writable() {
    let folder = three_pages();
    set_read_only(&folder, "out/sheet.png", true);
    draw_three_pages(&folder, 1);
    let watching = Running::start(&folder, &format!("{PACK_PAGES} --watch"));
    watching.line_with("is read-only");
    set_read_only(&folder, "out/sheet.png", false);
    watching.line_with("3 frames");
    assert_has_new_art(&folder);
}

#[track_caller]
fn assert_has_new_art(folder: &Folder) {
    assert_eq!(files(&folder.path("out")), PAGES);
    let sheet = Sheet::open(folder.path("out/sheet.png")).unwrap();
    assert!(sheet.document().frames.iter().all(|frame| frame.canvas == [12, 11]));
}

#[cfg(windows)]
mod held_open {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    /// What a program lets others do while it has a file open: nothing, or reading.
    const SHARING: [u32; 2] = [0, 1];

    fn hold(folder: &Folder, name: &str, sharing: u32) -> fs::File {
        let path = folder.path(&format!("out/{name}"));
        fs::OpenOptions::new().read(true).share_mode(sharing).open(path).unwrap()
    }

    #[test]
    fn any_page_leaves_the_old_sheet_whole() {
        let folder = three_pages();
        let before = output(&folder);
        draw_three_pages(&folder, 1);
        for (page, sharing) in PAGES.into_iter().flat_map(|page| SHARING.map(|it| (page, it))) {
            for line in [PACK_PAGES, "pack art -o out/sheet.png"] {
                let held = hold(&folder, page, sharing);
                let error = expect(1, &mut command(&folder, line));
                drop(held);
                assert_mentions(error, &[page, "another program has it open"]);
                assert!(output(&folder) == before);
            }
        }
    }

    #[test]
    fn watching_reads_a_picture_once_it_is_closed() {
        let folder = three_pages();
        let held = hold(&folder, "../art/1.png", 0);
        let watching = Running::start(&folder, &format!("{PACK_PAGES} --watch"));
        watching.line_with("has it open");
        drop(held);
        watching.line_with("3 frames");
    }

    #[test]
    fn an_exported_page_keeps_its_descriptor() {
        let folder = packed();
        let export = "export sheet.png --format pixi -o out";
        run(&folder, export);
        let before = output(&folder);
        run(&folder, "pack art -o sheet.png --padding 5");
        let held = hold(&folder, "sheet.pixi-0.png", 1);
        assert_mentions(expect(1, &mut command(&folder, export)), &["has it open"]);
        drop(held);
        assert!(output(&folder) == before);
    }

    #[test]
    fn watching_writes_the_sheet_once_it_is_closed() {
        let folder = three_pages();
        let held = hold(&folder, "sheet.png", 1);
        draw_three_pages(&folder, 1);
        let watching = Running::start(&folder, &format!("{PACK_PAGES} --watch"));
        watching.line_with("has it open");
        drop(held);
        watching.line_with("3 frames");
        assert_has_new_art(&folder);
    }
}
