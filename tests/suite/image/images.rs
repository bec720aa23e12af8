//! Image files as people have them. Those in `data/images` were saved by Pillow.

use std::fs;

use tiny_atlas::Rect;
use tiny_atlas_build::{AnimationSettings, Builder, ErrorKind, Grid, Image, OpenOptions};
use tiny_atlas_tests::descriptor::json;
use tiny_atlas_tests::{
    Contents, Folder, assert_mentions, assert_shows, data, noise, picture, png,
};

fn sample(name: &str) -> Vec<u8> {
    fs::read(data("images").join(name)).unwrap()
}

#[test]
fn a_png_may_end_anywhere_after_its_pixels_but_not_inside_them() {
    let folder = Folder::default();
    let image = noise([9, 9], 1);
    let whole = image.to_png();
    // IEND is 12 bytes, and two checksums of 4 come before it.
    for missing in [1, 5, 8, 12, 14, 16] {
        let cut = &whole[..whole.len() - missing];
        assert_eq!(
            folder.write("a.png", cut).pack_file("a.png").unwrap().image("a"),
            image,
            "{missing}"
        );
        OpenOptions::new().grid(Grid::new(3, 3)).open(folder.path("a.png")).unwrap();
    }
    assert_eq!(
        tiny_atlas::Page::new(9, 9, &whole[..whole.len() - 12]).decode().unwrap().bytes(),
        image.into_bytes()
    );
    for len in (20..whole.len() - 24).step_by(17) {
        assert_mentions(
            folder.write("a.png", &whole[..len]).pack_file("a.png").unwrap_err(),
            &["a.png", "damaged"],
        );
        assert_mentions(
            OpenOptions::new().grid(Grid::new(3, 3)).open(folder.path("a.png")).unwrap_err(),
            &["damaged"],
        );
    }
}

#[test]
fn each_lossless_format_is_a_picture_and_a_page() {
    for kind in ["bmp", "tga", "qoi", "gif", "webp"] {
        let folder = Folder::default();
        let name = format!("still.{kind}");
        assert_shows(
            &folder
                .write(&format!("art/{name}"), sample(&name))
                .pack(|it| it)
                .unwrap()
                .image("still"),
            &["rgb", "rww"],
        );
        folder
            .write("art/s.json", json(&["a"], &format!(r#""image": "{name}""#)).replace('4', "2"));
        let packed = folder.pack(|it| it).unwrap();
        assert_eq!(packed.names(), ["a"], "{kind}");
        assert_shows(&packed.image("a"), &["rg", "rw"]);
    }
}

#[test]
fn a_jpeg_is_turned_as_it_says_whatever_it_is_called() {
    // It is red on the left and blue on the right, to be shown a quarter turn clockwise.
    for name in ["art/sky.JPG", "art/sky.png"] {
        let image =
            Folder::default().write(name, sample("turned.jpg")).pack(|it| it).unwrap().image("sky");
        let [top, bottom] = [8 * 16 + 8, 24 * 16 + 8].map(|at| image.pixels()[at]);
        let size = image.size();
        assert!(size == [16, 32] && top[0] > 250 && top[2] < 5 && bottom[2] > 250 && bottom[0] < 5);
    }
    let jpeg = sample("turned.jpg");
    let cut = Folder::default().write("a.jpg", &jpeg[..jpeg.len() - 9]).pack_file("a.jpg");
    assert_mentions(cut.unwrap_err(), &["a.jpg", "ends inside its pixels"]);
}

#[test]
fn animated_images_keep_their_frames_durations_and_plays() {
    for name in ["coin.gif", "coin.webp", "coin.png"] {
        let packed = Folder::default().write(name, sample(name)).pack_file(name).unwrap();
        assert_eq!(
            Vec::from_iter(packed.rows("coin").iter().map(|it| it.duration_ms.unwrap())),
            [50, 200, 70]
        );
        assert_eq!(packed.sheet().document().animations[0].repeat, 3, "{name}");
        assert_shows(&packed.image("coin_0"), &["rg..", "b..."]);
        assert_shows(&packed.image("coin_1"), &["rgw.", "b..."]);
        assert_shows(&packed.image("coin_2"), &[".g..", "...r"]);
        assert_eq!(packed.names(), ["coin_0", "coin_1", "coin_2"]);
    }
}

#[test]
fn of_namesakes_whose_names_clash_the_best_format_is_packed() {
    let folder = Folder::default();
    folder
        .png("art/same.png", &picture(&["rgb", "rww"]))
        .write("art/same.qoi", sample("still.qoi"));
    folder.write("art/two.jpg", sample("turned.jpg")).write("art/two.tga", sample("still.tga"));
    folder.png("art/spark.png", &noise([6, 2], 1)).write("art/spark.gif", sample("coin.gif"));
    folder.write("art/coin.gif", sample("coin.gif"));
    let packed = folder.pack(|it| it.grid("spark", Grid::new(2, 2))).unwrap();
    assert_eq!(packed.lengths(), [("coin", 3), ("spark", 3)]);
    assert_eq!([packed.image("two").size(), packed.image("spark_0").size()], [[3, 2], [2, 2]]);
    assert_mentions(packed.warned(), &["two.jpg: left out", "spark.gif: left out"]);
    assert_eq!(packed.warnings().len(), 2, "an equal picture is no loss");
}

#[test]
fn any_format_clashes_as_a_png_does() {
    let folder = Folder::default();
    folder.png("art/coin_1.png", &noise([2, 2], 1)).write("art/coin.png", sample("coin.png"));
    folder.packer_json("art/s", &["idle_1"]).write("art/idle.gif", sample("coin.gif"));
    assert_mentions(
        folder.pack(|it| it).unwrap_err(),
        &["2 places", "exclude = [\"coin_1.png\", \"idle.gif\"]"],
    );
}

#[test]
fn a_grid_cuts_every_picture_of_an_animated_image() {
    let packed = Folder::default()
        .write("art/coin.gif", sample("coin.gif"))
        .pack(|it| it.grid("*", Grid::new(2, 2)))
        .unwrap();
    assert_eq!(packed.names().len(), 6);
    assert_shows(&packed.image("coin_3"), &["w.", ".."]);
}

#[test]
fn a_nine_patch_may_have_only_one_guide() {
    let image = patch(&["..#...", ".rgby.", ".ybgr.", "......"]);
    let packed = Folder::default().png("art/bar.9.png", &image).pack(|it| it).unwrap();
    assert_shows(&packed.image("bar.9"), &["rgby", "ybgr"]);
    assert_eq!(packed.frame("bar.9").border, Some([1, 0, 2, 0]));
}

#[test]
fn other_formats_make_numbered_animations_and_stay_within_the_limits() {
    let folder = Folder::default();
    folder.png("art/run_1.png", &noise([2, 2], 1)).write("art/run_3.qoi", sample("still.qoi"));
    folder.write("art/run_2.bmp", sample("still.bmp")).write("art/photo.jpg", sample("turned.jpg"));
    assert_eq!(
        folder.pack(|it| it).unwrap().shown("run"),
        ["run_1", "run_2", "run_2"],
        "two are equal"
    );
    let error = folder.pack(|it| it.max_size(16)).unwrap_err();
    assert_mentions(error, &["larger than a page", "exclude = [\"photo.jpg\"]"]);
    let smaller = folder.pack(|it| it.max_size(16).scale(0.25)).unwrap();
    assert!(smaller.names().contains(&"photo"), "{}", smaller.warned());
    for (side, limit) in [(16_000_u32, "the limit for"), (20_000, "16384 pixels a side")] {
        let mut qoi = sample("still.qoi");
        qoi[4..12].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        assert_mentions(
            folder.write("a.qoi", qoi).pack_file("a.qoi").unwrap_err(),
            &["a.qoi", limit],
        );
    }
}

#[test]
fn too_much_art_is_refused_from_its_headers() {
    let folder = Folder::default();
    let claim = png::claiming(&noise([1, 1], 1).to_png(), 16_384, 16_384);
    (0..5).for_each(|at| _ = folder.write(&format!("art/{at}.png"), &claim));
    let error = folder.pack(|it| it.allow_large(true)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_mentions(error, &["4096 MB"]);
    let pages = String::from_iter(
        (0..5).map(|at| format!("\nart/{at}.png\nsize: 1,1\nf{at}\nbounds: 0,0,1,1\n")),
    );
    let described = Builder::new("")
        .input(folder.write("a.atlas", pages).path("a.atlas"))
        .allow_large(true)
        .pack("unwritten.png");
    assert_mentions(described.unwrap_err(), &["4096 MB"]);
}

/// `#` is a guide.
fn patch(rows: &[&str]) -> Image {
    let mut image = picture(rows);
    image
        .pixels_mut()
        .iter_mut()
        .zip(rows.concat().chars())
        .filter(|(_, it)| *it == '#')
        .for_each(|(pixel, _)| *pixel = [0, 0, 0, 255]);
    image
}

#[test]
#[rustfmt::skip]
fn a_nine_patch_loses_its_guides_and_gains_borders_and_content() {
    let image = patch(&["..##...",
                        ".rggb..",
                        ".rwwb.#",
                        "#rwwb.#",
                        ".yyyy..",
                        "...#..."]);
    let packed = Folder::default().png("art/button.9.png", &image).pack(|it| it).unwrap();
    assert_shows(&packed.image("button.9"), &["rggb.", "rwwb.", "rwwb.", "yyyy."]);
    let frame = packed.frame("button.9");
    assert_eq!(frame.border, Some([1, 2, 2, 1]));
    assert_eq!((&*frame.slices[0].name, frame.slices[0].bounds), ("content", Rect::new(2, 1, 1, 2)));
}

#[test]
fn a_ninth_frame_is_no_nine_patch() {
    for rows in [[".#.", "#rg", "..."], ["##.", "#r.", "..."], ["...", ".r.", "..."]] {
        let packed = Folder::default().png("art/walk.9.png", &patch(&rows)).pack(|it| it).unwrap();
        assert_eq!((packed.image("walk.9"), packed.frame("walk.9").border), (patch(&rows), None));
    }
}

#[test]
fn a_scale_suffix_follows_the_number() {
    let folder = Folder::default();
    for (seed, name) in (0..).zip([
        "run_2@2x",
        "run_10@2x",
        "run_1@2x",
        "run_1",
        "run_2",
        "mail_1@home",
        "mail_2@home",
    ]) {
        folder.png(&format!("art/{name}.png"), &noise([2, 2], seed));
    }
    let packed = folder.pack(|it| it).unwrap();
    assert_eq!(packed.lengths(), [("run", 2), ("run@2x", 3)]);
    assert_eq!(packed.shown("run@2x"), ["run_1@2x", "run_2@2x", "run_10@2x"]);
}

#[test]
fn a_grid_may_leave_clear_pixels_over_or_be_given_by_count() {
    let folder = Folder::default();
    let packed = folder
        .png("art/a.png", &picture(&["rrgg.", "rbgw.", "....."]))
        .pack(|it| it.grid("a", Grid::new(2, 2)))
        .unwrap();
    assert_eq!(packed.lengths(), [("a", 2)]);
    assert_mentions(packed.warned(), &["a.png", "leaves 1 px", "clear"]);
    let painted = folder
        .png("art/a.png", &picture(&["rrgg.", "rbgw.", "...y."]))
        .pack(|it| it.grid("a", Grid::new(2, 2)));
    assert_mentions(painted.unwrap_err(), &["leaves 1 px"]);

    folder.png("art/a.png", &picture(&[".......", ".rr.gb.", ".......", ".ww.yr.", "......."]));
    let packed = folder
        .write("art/tiny-atlas.toml", "[grids.a]\ncount = [2, 2]\nmargin = 1\nspacing = 1")
        .pack(|it| it)
        .unwrap();
    assert_shows(&packed.image("a_3"), &["yr"]);
    assert_mentions(
        folder.pack(|it| it.grid("a", Grid::with_count(9, 1))).unwrap_err(),
        &["no room for 9 cells"],
    );
    let both = folder
        .write("art/tiny-atlas.toml", "[grids.a]\ncount = [3, 1]\ncell = [2, 2]")
        .pack(|it| it)
        .unwrap();
    assert_eq!(both.names(), ["a_0", "a_1", "a_2"], "the rest of the image is left");
    assert_shows(&both.image("a_2"), &["..", "gb"]);
}

#[test]
fn slices_go_by_their_place_in_an_animation() {
    let folder = Folder::default();
    (0..4).for_each(|at| _ = folder.png(&format!("art/attack_{at}.png"), &noise([8, 8], at)));
    let settings = "[animations.attack]\nslices = { body = [0, 0, 8, 8], hitbox = { 0 = [1, 1, 2, 2], '2-3' = [2, 1, 4, 4] } }\n\
                    [frames.attack_3]\nslices = { hitbox = [5, 5, 1, 1] }";
    let packed = folder.write("art/tiny-atlas.toml", settings).pack(|it| it).unwrap();
    let lefts = packed
        .rows("attack")
        .iter()
        .map(|it| Vec::from_iter(it.slices.iter().map(|slice| slice.bounds.x)));
    assert_eq!(Vec::from_iter(lefts), [vec![0, 1], vec![0], vec![0, 2], vec![0, 5]]);
    let past = folder
        .pack(|it| it.animation("attack", AnimationSettings::new().slice_at("tip", 4, 0, 0, 1, 1)));
    assert_mentions(past.unwrap_err(), &["slice \"tip\" is on frame 4, but it has 4 frames"]);
}
