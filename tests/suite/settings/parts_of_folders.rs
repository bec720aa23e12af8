//! A folder's settings, when only a file or a subfolder of it is packed.

use tiny_atlas_build::Builder;
use tiny_atlas_tests::aseprite::{cel, file, named_layer};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, noise};

fn characters(settings: &str) -> Folder {
    let folder = Folder::default();
    let knight = [
        named_layer("body", 1, 0, 0),
        named_layer("sword", 1, 0, 0),
        cel(0, [0, 0], &noise([1, 1], 1)),
        cel(1, [1, 0], &noise([1, 1], 2)),
    ];
    folder.write("art/chars/knight.aseprite", file([2, 1], 1, &[knight.into()]));
    folder.png("art/chars/secret.png", &noise([1, 1], 3)).write("art/tiny-atlas.toml", settings);
    folder
}

#[test]
fn a_subfolder_does_not_ship_what_the_settings_above_leave_out() {
    let pack = |settings| {
        let folder = characters(settings);
        Builder::new("art").input(folder.path("art/chars")).pack(folder.path("sheet.png"))
    };
    assert_mentions(
        pack("exclude = ['chars/secret.png']").unwrap_err(),
        &["secret.png", "folder above"],
    );
    assert_mentions(
        pack("aseprite.'chars/knight'.exclude_layers = ['sword']").unwrap_err(),
        &["knight.aseprite"],
    );
    assert!(
        pack("exclude = ['chars']").unwrap().names().contains(&"secret"),
        "it is a sheet of its own"
    );
}

#[test]
fn a_layer_that_is_excluded_in_another_case_does_not_ship() {
    let pack = |settings| characters(settings).pack_file("art/chars/knight.aseprite");
    assert_mentions(pack("aseprite.'*'.exclude_layers = ['Sword']").unwrap_err(), &["\"sword\""]);
    assert!(pack("aseprite.'*'.exclude_layers = ['guides']").is_ok(), "another file may have it");
}
