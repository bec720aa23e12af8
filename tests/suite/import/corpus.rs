//! Real files from public projects, against digests and pictures that other programs made.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tiny_atlas_build::{Builder, Image, Packed};

fn shared(path: &str) -> PathBuf {
    Path::new(env!("SHARED")).join(path)
}

fn table(path: &Path) -> Vec<Vec<String>> {
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

fn cleared(mut image: Image) -> Image {
    image.pixels_mut().iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]);
    image
}

/// Its width, height and digest, as `expected.tsv` has them.
fn described(image: &Image) -> [String; 3] {
    let [width, height] = image.size().map(|side| side.to_string());
    [width, height, format!("{:x}", Sha256::digest(image.pixels().as_flattened()))[..16].into()]
}

fn pack(input: &Path, change: impl FnOnce(Builder) -> Builder) -> Packed {
    change(Builder::new("").input(input).quick(true)).pack("unwritten.png").unwrap()
}

/// Each named frame, in the sheet's order.
fn frames(input: &Path, rotate: bool) -> Vec<(String, Image)> {
    let packed = pack(input, |it| it.rotate(rotate));
    let names = packed.sheet().document().frames.iter().map(|frame| frame.name.clone());
    names
        .zip(packed.sheet().frame_images().unwrap())
        .filter_map(|(name, image)| Some((name?, image)))
        .collect()
}

fn cases(is_wanted: impl Fn(&str, &str) -> bool) -> Vec<(PathBuf, usize)> {
    let rows =
        table(&shared("corpus/CASES.tsv")).into_iter().filter(|row| is_wanted(&row[0], &row[1]));
    let cases =
        Vec::from_iter(rows.map(|row| (shared("corpus").join(&row[2]), row[3].parse().unwrap())));
    assert!(!cases.is_empty());
    cases
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn every_descriptor_gives_back_its_frames() {
    for (path, _) in cases(|format, case| format != "aseprite-native" && case != "potions-dragon") {
        for frames in [false, true].map(|rotate| frames(&path, rotate)) {
            for row in table(&path.with_file_name("expected.tsv")) {
                let name = [".png", ".aseprite", ".ase"]
                    .iter()
                    .find_map(|it| row[0].strip_suffix(it))
                    .unwrap_or(&row[0]);
                let (_, image) = frames
                    .iter()
                    .find(|it| it.0 == name)
                    .unwrap_or_else(|| panic!("{path:?} lacks {name}"));
                assert_eq!(described(image), row[1..], "{path:?}: {name}");
            }
        }
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn the_premultiplied_page_is_within_a_level_once_multiplied_again() {
    let path = &cases(|_, case| case == "potions-dragon")[0].0;
    let folder = tiny_atlas_tests::Folder::default();
    // Without its flag the page is taken as stored, which is what the digests are of.
    let text = fs::read_to_string(path).unwrap();
    let page = text.lines().find(|line| !line.is_empty()).unwrap();
    folder
        .write(page, fs::read(path.with_file_name(page)).unwrap())
        .write("a.atlas", text.replace("true", "false"));
    let stored = frames(&folder.path("a.atlas"), false);
    assert!(
        stored
            .iter()
            .map(|it| described(&it.1))
            .eq(table(&path.with_file_name("expected.tsv")).iter().map(|row| &row[1..]))
    );
    for ((name, divided), (_, stored)) in
        [false, true].into_iter().flat_map(|rotate| frames(path, rotate).into_iter().zip(&stored))
    {
        for (divided, stored) in divided.pixels().iter().zip(stored.pixels()) {
            let again =
                |at: usize| (f32::from(divided[at]) * f32::from(divided[3]) / 255.0).round() as u8;
            assert!(
                divided[3] == stored[3] && (0..3).all(|at| again(at).abs_diff(stored[at]) <= 1),
                "{name}: {divided:?} from {stored:?}"
            );
        }
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn every_aseprite_file_is_flattened_as_aseprite_does() {
    for (path, count) in cases(|format, _| format == "aseprite-native") {
        for frames in [false, true].map(|rotate| frames(&path, rotate)) {
            assert_eq!(frames.len(), count, "{path:?}");
            for row in table(&path.with_file_name("references.tsv")) {
                let reference =
                    Image::from_png(&fs::read(path.with_file_name(&row[1])).unwrap()).unwrap();
                assert!(
                    frames[row[0].parse::<usize>().unwrap()].1 == cleared(reference),
                    "{path:?}: frame {}",
                    row[0]
                );
            }
        }
    }
}

/// Widens the decoder's own channels by arithmetic, apart from the path that the packer takes.
fn decode(path: &Path) -> Vec<[u8; 4]> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let levels = Vec::from_iter(bytes.into_iter().step_by(info.bit_depth as usize / 8));
    let widened = levels.chunks(info.color_type.samples()).map(|pixel| match *pixel {
        [_, 0] | [_, _, _, 0] => [0; 4],
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [r, g, b] => [r, g, b, 255],
        _ => pixel.try_into().unwrap(),
    });
    widened.collect()
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn every_colour_type_of_png_comes_back() {
    for frames in [false, true].map(|rotate| frames(&shared("corpus/pngsuite"), rotate)) {
        assert!(frames.len() >= 161);
        for (name, image) in frames {
            let path = shared(&format!("corpus/pngsuite/{name}.png"));
            assert!(image.pixels() == decode(&path), "{name}");
            let [width, height] = image.size().map(u32::from);
            let png = fs::read(path).unwrap();
            let page =
                tiny_atlas::pixels::Rgba8::from_straight(image.clone().into_bytes(), image.size())
                    .unwrap();
            assert!(
                tiny_atlas::Page::new(width, height, &png).decode().unwrap().bytes()
                    == page.bytes(),
                "{name}"
            );
        }
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn no_sheet_takes_more_area_than_its_own_packer_needed() {
    for row in table(&shared("corpus/occupancy.tsv")) {
        let path = &cases(|format, case| format == row[0] && case == row[1])[0].0;
        let number = |column: usize| row[column].parse::<u32>().unwrap();
        let packed =
            pack(path, |it| it.extrude(0).padding(number(7) as u16).rotate(row[8] == "yes"));
        let area: u32 = packed
            .sheet()
            .document()
            .pages
            .iter()
            .map(|it| u32::from(it.size[0]) * u32::from(it.size[1]))
            .sum();
        assert!(area <= number(4) * number(5), "{}: {area}", row[1]);
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn the_sheets_go_through_the_macro_and_the_canvas() {
    #[allow(unused_macros, reason = "without the files there is nothing to expand")]
    macro_rules! check {
        ($($folder:literal),*) => {$({
            tiny_atlas::include_atlas!(concat!(env!("SHARED"), "/sheets/", $folder, "/sheet.png"), pixels = rgba8);
            let expected = table(&shared(concat!("sheets/", $folder, "/expected.tsv")));
            assert_eq!(sheet::FRAMES.len(), expected.len());
            for (index, (row, expected)) in sheet::FRAMES.iter().zip(expected).enumerate() {
                let frame = sheet::Frame::from_name(&expected[0]).map(Into::into).or(tiny_atlas::FrameId::from_index(index));
                let mut batch = tiny_atlas::Batch::new([tiny_atlas::Sprite::EMPTY]);
                batch.push(tiny_atlas::Sprite::new(frame.unwrap()).anchor(tiny_atlas::Anchor::TopLeft)).unwrap();
                let image = tiny_atlas_tests::render([row.canvas_width, row.canvas_height], |it| batch.draw(it, &sheet::PIXELS).unwrap());
                assert_eq!(described(&image), expected[1..], "{}: {}", $folder, expected[0]);
            }
        })*};
    }
    #[cfg(shared)]
    check!("example", "stars", "kenney-space-shooter", "spaceblast-ui", "robot");
}
