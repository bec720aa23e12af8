//! From pictures to pages.

use proptest::prelude::*;
use tiny_atlas::{Anchor, Filter, Player, Rect, Sprite};
use tiny_atlas_build::__private::{Constraints, lay_out};
use tiny_atlas_build::{Image, Sheet};
use tiny_atlas_tests::{Folder, Loaded, assert_mentions, assert_shows, noise, picture};

#[test]
fn the_defaults_keep_neighbours_out_of_a_linear_filters_reach() {
    let folder = Folder::default();
    folder
        .png("art/a.png", &picture(&["rrrrrrrr"; 8]))
        .png("art/b.png", &picture(&["bbbbbbbb"; 8]));
    let packed = folder.pack(|it| it).unwrap();
    let sheet = Loaded::from_sheet(packed.sheet());
    let sprite = Sprite::new(sheet.frame(0)).at(12.3, 12.0).scale(2.5);
    let drawn = sheet.draw_with([24, 24], &[sprite], |batch| batch.set_filter(Filter::Linear));
    assert!(
        drawn.pixels().iter().all(|pixel| pixel[2] == 0)
            && drawn.pixels().contains(&[255, 0, 0, 255])
    );
    // A GPU that knows nothing of frames reaches one pixel past them.
    let page = &packed.sheet().images().unwrap()[0];
    let [x, y] = packed.sheet().document().frames[0].position.map(usize::from);
    let mut around = (y - 1..y + 9)
        .flat_map(|y| &page.pixels()[y * usize::from(page.size()[0])..][x - 1..x + 9]);
    assert!(around.all(|&pixel| pixel == [255, 0, 0, 255]));
}

#[test]
fn extrusion_repeats_the_nearest_pixel_outside_the_frame() {
    let folder = Folder::default();
    let packed = folder.png("art/a.png", &picture(&["rg", "by"])).pack(|it| it.extrude(2)).unwrap();
    assert_shows(
        &packed.sheet().images().unwrap()[0],
        &["rrrggg", "rrrggg", "rrrggg", "bbbyyy", "bbbyyy", "bbbyyy"],
    );
    let frame = &packed.sheet().document().frames[0];
    assert_eq!((frame.position, frame.size), ([2, 2], [2, 2]));
}

#[test]
fn clear_pixels_take_their_neighbours_colour_unless_told_not_to() {
    let folder = Folder::default();
    folder.png("art/a.png", &picture(&["y.y"]));
    let middle = |bleed| {
        folder.pack(|it| it.extrude(0).bleed(bleed)).unwrap().sheet().images().unwrap()[0].pixels()
            [1]
    };
    assert_eq!((middle(true), middle(false)), ([255, 255, 0, 0], [0; 4]));
}

#[test]
fn a_clear_frame_keeps_its_time_and_draws_nothing() {
    let folder = Folder::default();
    folder
        .png("art/blink_0.png", &picture(&["r"]))
        .png("art/blink_1.png", &picture(&["."]))
        .png("art/blink_2.png", &picture(&["g"]));
    let sheet = Loaded::from_sheet(folder.pack(|it| it).unwrap().sheet());
    let mut player = Player::new(sheet.atlas.animation("blink").unwrap());
    for (millis, expected) in
        [(99, "r"), (100, "."), (199, "."), (200, "g"), (299, "g"), (300, "r")]
    {
        player.seek_in(&sheet.atlas, std::time::Duration::from_millis(millis));
        assert_shows(
            &sheet.draw(
                [1, 1],
                &[Sprite::new(player.frame_in(&sheet.atlas)).anchor(Anchor::TopLeft)],
            ),
            &[expected],
        );
    }
}

#[test]
fn the_order_of_a_folder_does_not_change_a_byte() {
    let [first, second] = [false, true].map(|is_backward| {
        let folder = Folder::default();
        for at in (0..20).map(|at| if is_backward { 19 - at } else { at }) {
            folder.png(&format!("art/{}.png", char::from(b'a' + at)), &noise([8, 8], at.into()));
        }
        folder.pack(|it| it.quick(false)).unwrap().write().unwrap();
        folder.read("sheet.png")
    });
    assert!(first == second);
}

#[test]
fn identical_frames_are_stored_once_and_stay_three() {
    let folder = Folder::default();
    (0..3).for_each(|at| _ = folder.png(&format!("art/idle_{at}.png"), &noise([8, 8], 1)));
    let packed = folder.pack(|it| it.extrude(0)).unwrap();
    let expected = r#"f "idle_0" 0 0 8 8 0 0 0 "idle_1" 0 0 8 8 0 0 0 "idle_2" 0 0 8 8 0 0 0 a "idle" 8 8 0 2 v 1 size 2 8 8 padding 1 2"#;
    assert_eq!(packed.sheet().pages()[0].text, expected);
}

#[test]
fn an_animation_over_several_pages_plays_in_order() {
    let folder = Folder::default();
    (0..6).for_each(|at| _ = folder.png(&format!("art/run_{at}.png"), &noise([30, 30], at)));
    folder.pack(|it| it.max_size(64)).unwrap().write().unwrap();
    let opened = Sheet::open(folder.path("sheet.png")).unwrap();
    let sheet = Loaded::from_sheet(&opened);
    let mut player = Player::new(sheet.atlas.animation("run").unwrap());
    for at in 0..6 {
        let sprite = Sprite::new(player.frame_in(&sheet.atlas)).anchor(Anchor::TopLeft);
        assert_eq!(sheet.draw([30, 30], &[sprite]), noise([30, 30], at));
        player.advance_in(&sheet.atlas, std::time::Duration::from_millis(100));
    }
    assert_eq!(opened.pages().len(), 2);
    assert_eq!(
        Sheet::open(folder.path("sheet.page2.png")).unwrap().document().frames.len(),
        2,
        "a page is a sheet by itself"
    );

    folder.pack(|it| it).unwrap().write().unwrap();
    assert!(!folder.path("sheet.page2.png").exists(), "a page that is no longer needed goes");
}

#[test]
fn a_sheet_by_itself_opens_in_an_ordinary_decoder_with_its_atlas() {
    let folder = Folder::default();
    let packed = folder.png("art/coin.png", &noise([3, 2], 1)).pack(|it| it).unwrap();
    let reader = png::Decoder::new(std::io::Cursor::new(&packed.sheet().pages()[0].png))
        .read_info()
        .unwrap();
    let chunk = &reader.info().uncompressed_latin1_text[0];
    assert_eq!(
        (&*chunk.keyword, &*chunk.text),
        ("tiny-atlas", r#"f "coin" 1 1 3 2 0 0 0 v 1 size 2 5 4"#)
    );
}

#[test]
fn a_frame_larger_than_a_page_is_an_error() {
    let error = Folder::default()
        .png("art/wide.png", &noise([65, 2], 1))
        .pack(|it| it.max_size(64))
        .unwrap_err();
    assert_mentions(error, &["wide.png", "65×2", "64×64"]);
}

fn ragged(size: [u16; 2], seed: u32) -> Image {
    let mut image = noise(size, seed);
    let mut random = fastrand::Rng::with_seed(seed.into());
    for pixel in image.pixels_mut() {
        *pixel = if random.u32(..4) < seed % 5 {
            [0; 4]
        } else {
            [pixel[0], pixel[1], pixel[2], random.u8(1..)]
        };
    }
    image
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn rectangles_never_overlap_or_leave_their_page(
        sizes in prop_oneof![prop::collection::vec([1..60_u32, 1..60], 0..30), prop::collection::vec([1..60_u32, 1..20], 400..600)],
        max_size in prop::sample::select(&[64, 256, 4096][..]), padding in 0..4_u32, [rotate, power_of_two]: [bool; 2],
    ) {
        let layout = lay_out(&sizes, &Constraints { max_size, padding, rotate, power_of_two });
        prop_assert!(layout.pages.as_flattened().iter().all(|side| *side <= max_size && (side.is_power_of_two() || !power_of_two)));
        let mut taken = Vec::<(usize, Rect)>::new();
        for (&[width, height], place) in sizes.iter().zip(&layout.placements) {
            let [width, height] = if place.is_rotated { [height, width] } else { [width, height] };
            let [x, y] = place.position;
            let padded = Rect::new(x as i32, y as i32, width + padding, height + padding);
            prop_assert!(x + width <= layout.pages[place.page][0] && y + height <= layout.pages[place.page][1] && (rotate || !place.is_rotated));
            prop_assert!(!taken.iter().any(|&(page, other)| page == place.page && other.overlaps(padded)));
            taken.push((place.page, padded));
        }
    }

    #[test]
    fn packing_then_unpacking_is_the_identity_even_twice(
        frames in prop::collection::vec(([1..20_u16, 1..20], 0..12_u32), 1..14),
        [padding, extrude] in [0..3_u16, 0..3], [rotate, trim, bleed]: [bool; 3], max_size in 24..80_u16,
    ) {
        let folder = Folder::default();
        let images = Vec::from_iter(frames.into_iter().map(|(size, seed)| ragged(size, seed)));
        images.iter().enumerate().for_each(|(at, image)| _ = folder.png(&format!("art/run_{at}.png"), image));
        folder.pack(|it| it.padding(padding).extrude(extrude).rotate(rotate).trim(trim).bleed(bleed).max_size(max_size)).unwrap().write().unwrap();
        let again = tiny_atlas_build::Builder::new("").input(folder.path("sheet.png")).pack(folder.path("again.png")).unwrap();
        for sheet in [&Sheet::open(folder.path("sheet.png")).unwrap(), again.sheet()] {
            prop_assert_eq!(&Vec::from_iter(sheet.frame_images().unwrap()), &images);
        }
    }
}

/// The page's pixel to the left of a frame's first.
fn left_of(sheet: &Sheet, name: &str) -> [u8; 4] {
    let frame = sheet.document().frames.iter().find(|it| it.name.as_deref() == Some(name)).unwrap();
    let page = &sheet.images().unwrap()[usize::from(frame.page)];
    let [x, y] = frame.position.map(usize::from);
    page.pixels()[y * usize::from(page.size()[0]) + x - 1]
}

#[test]
fn no_other_file_takes_away_a_tiles_extrusion() {
    let folder = Folder::default();
    folder
        .png("art/tile.png", &picture(&["rr"; 2]))
        .png("art/block.png", &picture(&["....", ".rr.", ".rr.", "...."]));
    folder.png("art/sky.png", &noise([16, 5], 1));
    let packed = folder.pack(|it| it.max_size(16).rotate(true)).unwrap();
    assert_eq!([left_of(packed.sheet(), "tile")[3], left_of(packed.sheet(), "block")[3]], [255, 0]);
    assert_eq!(packed.sheet().frame_images().unwrap().nth(1), Some(noise([16, 5], 1)));
}

#[test]
fn pages_of_two_layouts_do_not_open_together() {
    let pack = |side| {
        let folder = Folder::default();
        folder.png("art/a.png", &noise([side; 2], 1)).png("art/b.png", &noise([side; 2], 2));
        folder.pack(|it| it.max_size(32)).unwrap().write().unwrap();
        folder
    };
    let old = pack(30);
    let new = pack(28);
    let mixed =
        Sheet::open(old.write("sheet.page2.png", new.read("sheet.page2.png")).path("sheet.png"));
    assert_mentions(mixed.unwrap_err(), &["not all from one packing"]);
}

#[test]
fn a_sheet_is_not_cut_by_a_grid_for_every_png_and_its_losses_are_reported() {
    let folder = Folder::default();
    let text = br#"f "wide" 0 0 4 1 2 0 0 a "x" 4 1 0 0 v 1 future 1 """#;
    folder.write(
        "art/own.png",
        tiny_atlas_tests::png::appended(
            &noise([4, 4], 1).to_png(),
            &tiny_atlas_tests::png::ztxt(text),
        ),
    );
    let packed = folder
        .png("art/plain.png", &noise([2, 2], 1))
        .pack(|it| it.grid("*", tiny_atlas_build::Grid::new(2, 2)))
        .unwrap();
    assert_eq!(
        Vec::from_iter(packed.sheet().document().frames.iter().flat_map(|it| it.name.as_deref())),
        ["wide", "plain_0"]
    );
    assert_mentions(&packed.warnings()[0], &["not kept", "future"]);
    let wide = &packed.sheet().document().frames[0];
    assert_eq!(
        (wide.size, wide.canvas, wide.pivot),
        ([4, 1], [6, 1], Some([2.0, 0.5])),
        "its canvas has grown"
    );
}
