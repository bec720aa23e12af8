//! `init`, on a pack that is laid out as downloads are.

use std::time::Duration;

use tiny_atlas::{Anchor, Player, Sprite};
use tiny_atlas_build::{Image, Sheet};
use tiny_atlas_tests::{Folder, Loaded, assert_mentions, color, data, noise, picture};

use crate::{command, expect, run};

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// A wanderer of 16×16, in a cloak of that letter's colour, at a step of the walk from 0 to 3.
fn wanderer(cloak: char, step: usize) -> Image {
    #[rustfmt::skip]
    let body = [
        "......hhh.......",
        ".....hhhhh......",
        ".....hffff......",
        ".....hfkfk......",
        "......fff.......",
        ".....CCCCC..s...",
        "....CCCCCCCfs...",
        "....fCCCCC..s...",
        ".....CyyyC..s...",
        ".....CCCCC..s...",
    ];
    #[rustfmt::skip]
    let legs = [
        ["......l.l...s...", "......l.l.......", "......kkkk......"],
        [".....l...l..s...", "....l....l......", "....kk...kk....."],
        ["......ll....s...", "......ll........", "......kkk......."],
        [".....l..l...s...", ".....l...l......", ".....kk..kk....."],
    ];
    let clear = "................";
    let rows = [&[clear; 2][step % 2..], &body, &legs[step], &[clear; 2][1 - step % 2..]].concat();
    let rows = Vec::from_iter(rows.iter().map(|row| row.replace('C', &cloak.to_string())));
    picture(&Vec::from_iter(rows.iter().map(String::as_str)))
}

/// The cells side by side, on a `background`.
fn joined(cells: &[Image], columns: usize, background: [u8; 4]) -> Image {
    let [width, height] = cells[0].size().map(usize::from);
    let mut image =
        Image::new([width * columns, height * cells.len() / columns].map(|side| side as u16));
    for (at, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let [x, y] = [at % (width * columns), at / (width * columns)];
        let own = cells[y / height * columns + x / width].pixels()[y % height * width + x % width];
        *pixel = if own == color('.') { background } else { own };
    }
    image
}

fn walk(cloak: char) -> Vec<Image> {
    (0..4).map(|step| wanderer(cloak, step)).collect()
}

fn download() -> Folder {
    let folder = Folder::default();
    let clear = color('.');
    folder.png(
        "art/Characters/Wanderer/Sheet.png",
        &joined(&[walk('r'), walk('g'), walk('b')].concat(), 4, MAGENTA),
    );
    folder.png("art/Characters/Wanderer/Run (16x16).png", &joined(&walk('w'), 4, clear));
    folder
        .png("art/Monsters/1.png", &joined(&walk('A'), 4, clear))
        .png("art/Monsters/2.png", &joined(&walk('Z'), 4, clear));
    folder.write("art/Monsters/1.gif", std::fs::read(data("images/coin.gif")).unwrap());
    for (number, rows) in [[".rr.", "rrrr"], ["b..b", ".bb."], ["yyy.", ".y.y"]].iter().enumerate()
    {
        folder.png(&format!("art/Items/gem{number}.png"), &picture(rows));
    }
    folder
        .png("art/Background/Sky.png", &noise([64, 32], 1))
        .png("art/Preview.png", &noise([90, 60], 2));
    folder
        .png("art/UI/big tree.png", &noise([3, 3], 3))
        .png("art/UI/big-tree.png", &noise([3, 3], 4));
    folder
        .write("art/UI/cut short.png", &noise([9, 9], 5).to_png()[..70])
        .write("art/Source/all.psd", "8BPS\0\x01");
    folder
        .write("art/Fonts/Boxes Regular.ttf", tiny_atlas_tests::truetype::boxes(true))
        .write("art/Fonts/broken.ttf", "");
    folder.write("art/License.txt", "Free.").write("art/__MACOSX/._Preview.png", "");
    folder
}

#[test]
fn a_download_goes_through_init_to_a_walking_character() {
    let folder = download();
    run(&folder, "init art");
    let packed = command(&folder, "pack art -o sheet.png").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&packed.stderr), "", "it packs without a warning");
    assert_mentions(
        run(&folder, "generate sheet.png"),
        &["CharactersWandererSheetRow1", "BoxesRegular"],
    );

    let sheet = Sheet::open(folder.path("sheet.png")).unwrap();
    let mut animations = Vec::from_iter(
        sheet.document().animations.iter().map(|it| it.name.replace("Characters/Wanderer/", "")),
    );
    animations.sort();
    assert_eq!(
        animations,
        ["Monsters/1", "Monsters/2", "Run", "Sheet/row_0", "Sheet/row_1", "Sheet/row_2"]
    );

    let loaded = Loaded::from_sheet(&sheet);
    let mut player =
        Player::new(loaded.atlas.animation("Characters/Wanderer/Sheet/row_1").unwrap());
    for step in [0, 1, 2, 3, 0] {
        let sprite = Sprite::new(player.frame_in(&loaded.atlas)).anchor(Anchor::TopLeft);
        assert!(loaded.draw([16, 16], &[sprite]) == wanderer('g', step), "step {step}");
        player.advance_in(&loaded.atlas, Duration::from_millis(100));
    }
}

#[test]
fn files_that_agree_share_a_pattern_and_each_exclusion_has_its_reason() {
    let folder = download();
    run(&folder, "init art");
    assert_mentions(
        String::from_utf8(folder.read("art/tiny-atlas.toml")).unwrap(),
        &[
            "[grids.\"Monsters/*\"]\ncell = [16, 16]\n",
            "[images.\"Items/*\"]\nanimate = false\n",
            "color_key = \"#ff00ff\"",
            "# Previews.\n    \"Monsters/1.gif\",\n    \"Preview.png\",\n",
            "\"*.psd\"",
            "\"UI/cut short.png\"",
            "\"UI/big-tree.png\"",
            "# [fonts.broken]",
        ],
    );
    assert_mentions(run(&folder, "init art"), &["there already"]);
}

#[test]
fn settings_that_are_there_stay_and_only_what_they_lack_is_printed() {
    let folder = download();
    let own = "exclude = ['UI', '*.gif'] # mine\n[grids.'Monsters/*']\ncell = [32, 16]";
    let printed = run(folder.write("art/tiny-atlas.toml", own), "init art");
    assert_eq!(folder.read("art/tiny-atlas.toml"), own.as_bytes());
    assert_mentions(&printed, &["exclude = [\n    \"UI\",\n", "Wanderer/Sheet"]);
    assert!(!printed.contains("grids.\"Monsters") && !printed.contains("tree"), "{printed}");
}

#[test]
fn prefixes_are_set_where_names_clash_and_odd_names_stay_text() {
    let folder = Folder::default();
    folder.packer_json("art/a", &["tree"]).packer_json("art/b", &["tree"]);
    folder.png("art/[x] 'é' #=.png", &joined(&walk('r'), 4, color('.')));
    run(&folder, "init art");
    let settings = String::from_utf8(folder.read("art/tiny-atlas.toml")).unwrap();
    assert!(
        settings.contains("prefix_frames = true") && !settings.contains("prefix_animations"),
        "{settings}"
    );
    assert_mentions(run(&folder, "pack art -o sheet.png"), &["6 frames, 1 animation"]);
}

#[test]
fn a_folder_without_art_gets_no_settings() {
    let folder = Folder::default();
    assert_mentions(
        expect(1, &mut command(folder.write("art/notes.txt", ""), "init art")),
        &["no art"],
    );
    assert_mentions(expect(1, &mut command(&folder, "init art/notes.txt")), &["it is a file"]);
    assert!(!folder.path("art/tiny-atlas.toml").exists());
}

fn settings_from_init(folder: &Folder) -> String {
    run(folder, "init art");
    run(folder, "pack art -o sheet.png");
    String::from_utf8(folder.read("art/tiny-atlas.toml")).unwrap()
}

#[test]
fn a_strip_that_clashes_goes_with_its_table_and_leaves_no_prefix() {
    let folder = Folder::default();
    folder.png("art/big tree.png", &joined(&walk('r'), 4, color('.')));
    folder.png("art/big-tree.png", &joined(&walk('g'), 4, MAGENTA));
    folder.png("art/icon.png", &noise([3, 3], 1));
    let settings = settings_from_init(&folder);
    assert_eq!(settings.matches("[grids.").count(), 1, "{settings}");
    assert!(!settings.contains("prefix_"), "{settings}");
}

#[test]
fn what_a_name_states_and_small_pictures_are_left_alone() {
    let folder = Folder::default();
    folder.png("art/boom_16x16x6.png", &joined(&[walk('r'), walk('g')].concat(), 4, color('.')));
    folder.png("art/preview_button.png", &noise([16, 16], 1));
    folder.png("art/examples/sky.png", &noise([90, 60], 2));
    let settings = settings_from_init(&folder);
    assert!(!settings.contains("animations") && !settings.contains("exclude"), "{settings}");
}

#[test]
fn a_blank_frame_gets_the_key_of_its_animation() {
    let folder = Folder::default();
    folder.png("art/run_0.png", &joined(&walk('r')[..1], 1, MAGENTA));
    folder.png("art/run_1.png", &joined(&[Image::new([16, 16])], 1, MAGENTA));
    settings_from_init(&folder);
    let sheet = Sheet::open(folder.path("sheet.png")).unwrap();
    assert!(sheet.frame_images().unwrap().all(|it| !it.pixels().contains(&MAGENTA)));
}

#[test]
fn an_exclusion_leaves_out_only_its_own_file() {
    let folder = Folder::default();
    folder
        .write("art/a[1].png", &noise([9, 9], 5).to_png()[..70])
        .png("art/a1.png", &noise([3, 3], 1));
    settings_from_init(&folder);
    assert_mentions(run(&folder, "generate sheet.png"), &["A1"]);
}

#[test]
fn levels_are_found_and_inspect_lists_them() {
    let folder = Folder::default();
    for name in ["cave.tmx", "tiles.png", "world.ldtk"] {
        folder.write(
            &format!("art/Maps/{name}"),
            std::fs::read(data(&format!("levels/{name}"))).unwrap(),
        );
    }
    folder.write("art/Maps/Old/hills.tmx", "<map orientation='isometric'/>");
    let settings = settings_from_init(&folder);
    assert_mentions(&settings, &["levels = [\"Maps\"]", "\"Maps/Old/hills.tmx\""]);
    assert_mentions(
        run(&folder, "inspect sheet.png"),
        &["3 levels", "Level::Cave", "3 Enemy", "Kind::Portal", "stops: [point]"],
    );
    assert_mentions(run(&folder, "generate sheet.png"), &["pub enum Kind {"]);
    assert_mentions(run(&folder, "inspect sheet.png --json"), &["\"kind\":\"Lever\""]);
}
