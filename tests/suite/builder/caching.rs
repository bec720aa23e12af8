//! What a builder remembers never changes the sheet.

use std::fs;

use tiny_atlas_build::Builder;
use tiny_atlas_tests::aseprite::{cel, file, named_layer};
use tiny_atlas_tests::{Folder, noise, picture};

#[test]
fn after_any_edit_it_packs_what_a_new_builder_does() {
    let folder = Folder::default();
    let sprite = |seed: u32| {
        let layers = [named_layer("a", 1, 0, 0), named_layer("b", 1, 0, 0)];
        file(
            [4, 4],
            1,
            &[layers
                .into_iter()
                .chain(
                    [0, 1].map(|it| cel(it, [it as i16, 0], &noise([2, 2], seed + u32::from(it)))),
                )
                .collect()],
        )
    };
    folder
        .png("art/a.png", &picture(&["....", ".rg."]))
        .png("art/b.png", &picture(&["....", ".gr."]))
        .write("art/c.aseprite", sprite(1));
    let new = || Builder::new("").input(folder.path("art"));
    let remembering = new().remembering();
    let mut seen = Vec::new();
    let edits: [&dyn Fn(); 8] = [
        &|| {},
        &|| _ = folder.png("art/a.png", &picture(&["....", ".rb."])),
        &|| fs::rename(folder.path("art/b.png"), folder.path("art/d.png")).unwrap(),
        &|| _ = folder.write("art/tiny-atlas.toml", "grids.a.cell = [2, 1]"),
        &|| _ = folder.write("art/tiny-atlas.toml", "aseprite.c.layers = ['a']"),
        &|| _ = folder.write("art/tiny-atlas.toml", "aseprite.c.split_layers = true"),
        &|| _ = folder.write("art/c.aseprite", sprite(7)),
        &|| _ = folder.write("art/tiny-atlas.toml", "colors = 2"),
    ];
    for edit in edits {
        edit();
        let [expected, actual, again] = [&new(), &remembering, &remembering]
            .map(|it| it.pack(folder.path("sheet.png")).unwrap().sheet().pages()[0].png.clone());
        assert!(
            actual == expected && again == expected && !seen.contains(&expected),
            "edit {}",
            seen.len()
        );
        seen.push(expected);
    }
}
