//! No command destroys a file that it cannot tell is its own.

use std::fs;
use std::process::Stdio;

use tiny_atlas_build::Sheet;
use tiny_atlas_tests::{Folder, assert_mentions, noise};

use crate::{command, files, packed, run};

/// What a command that succeeds prints on standard error.
#[track_caller]
fn warnings(folder: &Folder, line: &str) -> String {
    let output = command(folder, line).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

/// Folders `art0` and `art1` of other pictures, each of which takes three small pages.
fn two_large_sets() -> Folder {
    let folder = Folder::default();
    (0..6).for_each(|at| _ = folder.png(&format!("art{}/{at}x.png", at % 2), &noise([30, 30], at)));
    folder
}

#[track_caller]
fn assert_holds(folder: &Folder, sheet: &str, seeds: [u32; 3]) {
    let sheet = Sheet::open(folder.path(sheet)).unwrap();
    assert!(sheet.frame_images().unwrap().eq(seeds.map(|seed| noise([30, 30], seed))));
}

#[test]
fn each_command_keeps_what_is_in_its_way_but_replaces_its_own_output() {
    let folder = packed();
    folder.png("plain.png", &noise([4, 4], 1)).write("atlas.txt", "f 0 0 4 4 0 0 0 v 1");
    for (line, other) in [
        ("pack art -o", "--padding 3"),
        ("preview sheet.png -o", "--grid 1"),
        ("generate sheet.png -o", "--fps 3"),
        ("embed plain.png atlas.txt -o", ""),
    ] {
        let name = line.split(' ').next().unwrap();
        let precious = noise([2, 2], 5).to_png();
        assert_mentions(
            warnings(folder.write(name, &precious), &format!("{line} {name}")),
            &[&format!("kept as \"{name}.bak\"")],
        );
        assert_eq!(warnings(&folder, &format!("{line} {name} {other}")), "");
        assert_eq!(folder.read(&format!("{name}.bak")), precious);
    }
    assert_eq!(warnings(&folder, "embed plain.png atlas.txt -o plain.png"), "");
}

#[test]
fn unpack_keeps_every_edit_and_what_it_keeps_is_not_packed() {
    let folder = packed();
    for (seed, kept) in [(5, "art/run_1.png.bak"), (6, "art/run_1.png.2.bak")] {
        let warned =
            warnings(folder.png("art/run_1.png", &noise([4, 3], seed)), "unpack sheet.png -o art");
        assert_eq!((warned.lines().count(), folder.read(kept)), (1, noise([4, 3], seed).to_png()));
    }
    assert_eq!(folder.read("art/run_1.png.bak"), noise([4, 3], 5).to_png());
    assert_eq!(warnings(&folder, "pack art -o again.png"), "");
    assert_eq!(folder.read("again.png"), folder.read("sheet.png"));
}

#[test]
fn two_outputs_with_one_stem_have_pages_of_their_own() {
    let folder = two_large_sets();
    for _ in 0..2 {
        assert_eq!(
            warnings(&folder, "pack art0 -o ui.hd --max-size 32")
                + &warnings(&folder, "pack art1 -o ui.sd --max-size 32"),
            ""
        );
        assert_holds(&folder, "ui.hd", [0, 2, 4]);
        assert_holds(&folder, "ui.sd", [1, 3, 5]);
    }
    run(&folder, "pack art1 -o ui.sd");
    assert_holds(&folder, "ui.hd", [0, 2, 4]);
    assert_eq!(files(&folder.path(""))[6..], ["ui.hd", "ui.page2.png", "ui.page3.png", "ui.sd"]);
}

#[test]
fn a_copied_first_page_keeps_its_further_pages() {
    for line in ["pack art1 -o sheet.png --max-size 32", "pack art1 -o sheet.png"] {
        let folder = two_large_sets();
        run(&folder, "pack art0 -o sheet.png --max-size 32");
        fs::copy(folder.path("sheet.png"), folder.path("old.png")).unwrap();
        run(&folder, line);
        assert_holds(&folder, "old.png", [0, 2, 4]);
        assert_holds(&folder, "sheet.png", [1, 3, 5]);
    }
}

#[test]
fn packs_at_once_leave_a_readable_sheet_and_nothing_else() {
    let folder = two_large_sets();
    for _ in 0..10 {
        let start = |at| {
            command(&folder, &format!("pack art{} -o out/s.png --max-size 32", at % 2))
                .stdout(Stdio::null())
                .spawn()
                .unwrap()
        };
        assert!(
            Vec::from_iter((0..4).map(start)).iter_mut().all(|it| it.wait().unwrap().success())
        );
        assert_eq!(Sheet::open(folder.path("out/s.png")).unwrap().images().unwrap().len(), 3);
        assert_eq!(files(&folder.path("out")), ["s.page2.png", "s.page3.png", "s.png"]);
    }
}

#[test]
fn a_drawing_with_an_embedded_atlas_is_not_the_packers_own() {
    let folder = packed();
    // From another encoder, as any drawing is.
    let drawing = fs::read(tiny_atlas_tests::data("descriptors/page.png")).unwrap();
    folder.write("drawn.png", drawing).write("atlas.txt", "f \"a\" 0 0 4 4 0 0 0 v 1");
    assert_eq!(warnings(&folder, "embed drawn.png atlas.txt -o drawn.png"), "");
    let drawing = folder.read("drawn.png");
    assert_mentions(warnings(&folder, "pack art -o drawn.png --extrude 0"), &["drawn.png.bak"]);
    assert_eq!(folder.read("drawn.png.bak"), drawing);
    for flags in ["--power-of-two", "--rotate", "--padding 2"] {
        assert_eq!(warnings(&folder, &format!("pack art -o drawn.png {flags}")), "");
    }
}

#[test]
fn an_edit_to_any_written_text_is_kept() {
    for (line, path) in [
        ("generate sheet.png -o art.rs", "art.rs"),
        ("preview sheet.png -o page.html", "page.html"),
        ("export sheet.png --format pixi -o web", "web/sheet.json"),
        ("export sheet.png --format libgdx -o web", "web/sheet.atlas"),
        ("export sheet.png --format starling -o web", "web/sheet.xml"),
        ("export sheet.png --format c -o web", "web/sheet.h"),
    ] {
        let folder = packed();
        run(&folder, line);
        let written = String::from_utf8(folder.read(path)).unwrap();
        let edited = written.replace("run", "dash");
        assert_mentions(warnings(folder.write(path, &edited), line), &[".bak"]);
        assert_eq!(folder.read(&format!("{path}.bak")), edited.as_bytes());
        assert_eq!(folder.read(path), written.as_bytes());
    }
}

#[test]
fn an_export_leaves_a_numbered_copy_and_keeps_another_sheets_files() {
    let folder = packed();
    run(&folder, "export sheet.png --format pixi -o web");
    let first = folder.read("web/sheet.json");
    run(folder.write("web/sheet-2.json", &first), "export sheet.png --format pixi -o web");
    assert_eq!(folder.read("web/sheet-2.json"), first);

    run(folder.png("ui/a.png", &noise([2, 2], 9)), "pack ui/a.png -o ui/sheet.png");
    run(&folder, "export ui/sheet.png --format pixi -o web");
    assert_eq!(folder.read("web/sheet.json.bak"), first);
}

#[test]
fn embed_keeps_another_drawing_that_it_gave_an_atlas() {
    let folder = Folder::default();
    folder.png("a.png", &noise([4, 4], 1)).png("b.png", &noise([4, 4], 2));
    run(folder.write("atlas.txt", "f 0 0 4 4 0 0 0 v 1"), "embed a.png atlas.txt -o a.png");
    let drawing = folder.read("a.png");
    run(&folder, "embed b.png atlas.txt -o a.png");
    assert_eq!(folder.read("a.png.bak"), drawing);
}

#[test]
fn printed_rust_has_no_path_of_this_machine() {
    let folder = packed();
    let code = crate::expect(0, command(&folder, "generate").arg(folder.path("sheet.png")));
    assert!(code.contains("Run") && !code.contains(folder.path("").to_str().unwrap()));
}
