//! Folders of PNGs: names, animations, and what is skipped or spared.

use tiny_atlas_build::Builder;
use tiny_atlas_tests::{Contents, Folder, assert_mentions, noise};

fn with_files(names: impl IntoIterator<Item: AsRef<str>>) -> Folder {
    let folder = Folder::default();
    (0..).zip(names).for_each(|(seed, name)| {
        _ = folder.png(&format!("art/{}", name.as_ref()), &noise([2, 2], seed))
    });
    folder
}

#[test]
fn numbers_sort_as_numbers() {
    let names = Vec::from_iter((1..=12).map(|number| format!("walk_{number}")));
    let packed = with_files(names.iter().map(|name| format!("{name}.png"))).pack(|it| it).unwrap();
    assert_eq!(
        (packed.names(), packed.lengths()),
        (names.iter().map(String::as_str).collect(), vec![("walk", 12)])
    );
}

#[test]
fn numbered_files_and_folders_become_animations() {
    let names = [
        "run_0.png",
        "run_1.PNG",
        "run_2.png",
        "run_3.png",
        "hero/jump/1.png",
        "hero/jump/02.png",
        "fall (1).png",
        "fall (2).png",
        "coin5.png",
    ];
    assert_eq!(
        with_files(names).pack(|it| it).unwrap().lengths(),
        [("fall", 2), ("hero/jump", 2), ("run", 4)]
    );
}

#[test]
fn equal_file_names_stay_apart_or_fail_loudly() {
    let folder = with_files(["hero/idle.png", "slime/idle.png"]);
    assert_eq!(folder.pack(|it| it).unwrap().names(), ["hero/idle", "slime/idle"]);
    let merged = Builder::new("")
        .input(folder.path("art/hero"))
        .input(folder.path("art/slime"))
        .pack(folder.path("out.png"));
    assert_mentions(merged.unwrap_err(), &["hero", "slime", "\"idle\" has the same name"]);
}

#[test]
fn hidden_files_and_leftovers_are_skipped() {
    let folder = with_files([
        "a.png",
        ".b.png",
        ".git/c.png",
        "a.png~",
        "a.png.bak",
        "__MACOSX/a.png",
        "#a.png#",
    ]);
    folder
        .write("art/notes.txt", "hello")
        .write("art/Thumbs.db", "x")
        .write("art/level.json", "{}");
    let packed = folder.pack(|it| it).unwrap();
    assert_eq!((packed.names(), packed.warnings()), (vec!["a"], &[][..]));
}

#[test]
fn art_that_cannot_be_read_is_reported() {
    let folder = with_files(["a.png"]);
    assert_mentions(
        folder.write("art/photo.jpg", b"\xff\xd8\xff\xe0").pack(|it| it).unwrap_err(),
        &["photo.jpg", "JPEG"],
    );
    assert_mentions(
        folder.write("art/b.png", "").pack(|it| it).unwrap_err(),
        &["b.png", "not a PNG"],
    );
    assert_mentions(
        Folder::default().write("art/x.txt", "").pack(|it| it).unwrap_err(),
        &["art", "no art"],
    );
}

#[test]
fn an_output_in_its_input_folder_is_not_packed_into_itself() {
    let folder = with_files(["a.png", "b.png"]);
    let pack = || {
        Builder::new("")
            .input(folder.path("art"))
            .max_size(4)
            .pack(folder.path("art/sheet.png"))
            .unwrap()
    };
    pack().write().unwrap();
    assert!(folder.path("art/sheet.page2.png").exists());
    assert_eq!(pack().names(), ["a", "b"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = with_files(["a.png", "b.png"]);
    let before = folder.read("art/a.png");
    let packed =
        Builder::new("").input(folder.path("art")).pack(folder.path("art/../art/a.png")).unwrap();
    assert_mentions(packed.write().unwrap_err(), &["a.png", "also an input"]);
    assert_eq!(folder.read("art/a.png"), before);
}
