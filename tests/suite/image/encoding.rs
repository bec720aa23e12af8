//! A sheet's PNG: exact in every colour type, small, and known again as the packer's own.

use proptest::prelude::*;
use tiny_atlas_build::{Builder, Image, Packed};
use tiny_atlas_tests::{Folder, noise};

/// A page that is `image` and nothing else.
fn packed(folder: &Folder, image: &Image, quick: bool) -> Packed {
    folder
        .png("art/a.png", image)
        .pack(|it: Builder| it.extrude(0).padding(0).trim(false).bleed(false).quick(quick))
        .unwrap()
}

/// As the png crate reads it, with the stream's checksum verified. Also its colour type and depth.
fn decoded(png: &[u8]) -> (Vec<[u8; 4]>, (png::ColorType, u8)) {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_checksums(false);
    let mut decoder = png::Decoder::new_with_options(std::io::Cursor::new(png), options);
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).and_then(|_| reader.finish()).unwrap();
    (bytes.as_chunks().0.into(), (reader.info().color_type, reader.info().bit_depth as u8))
}

/// Runs of so many colours, of which some repeat the row above.
fn runs(size: [u16; 2], colors: u32, is_opaque: bool, seed: u64) -> Image {
    let mut image = Image::new(size);
    let mut random = fastrand::Rng::with_seed(seed);
    let pixels = image.pixels_mut();
    let width = usize::from(size[0]);
    let mut at = 0;
    while at < pixels.len() {
        let [r, g, b, a] = random.u32(1..=colors).wrapping_mul(0x9e37_79b1).to_le_bytes();
        let end = pixels.len().min(at + random.usize(1..9).pow(random.u32(..4)));
        let is_copy = at >= width && random.bool();
        for at in at..end {
            pixels[at] = if is_copy {
                pixels[at - width]
            } else {
                [r, g, b, if is_opaque { 255 } else { a.max(1) }]
            };
        }
        at = end;
    }
    image
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn any_page_decodes_to_its_pixels(size in [1..150_u16, 1..40], bits in 0..11, is_opaque: bool, quick: bool, seed: u64) {
        let image = runs(size, 1_u32 << bits, is_opaque, seed);
        let packed = packed(&Folder::default(), &image, quick);
        prop_assert!(decoded(&packed.sheet().pages()[0].png).0 == image.pixels());
    }
}

#[test]
fn strips_join_into_one_stream() {
    // The first is too wide for deflate to reach the row above.
    for size in [[8200, 130], [700, 800]] {
        let image = runs(size, 9999, false, 1);
        for quick in [true, false] {
            let packed = packed(&Folder::default(), &image, quick);
            assert!(
                decoded(&packed.sheet().pages()[0].png).0 == image.pixels(),
                "{size:?}, {quick}"
            );
        }
    }
}

#[test]
fn few_colours_are_indexed_and_a_gradient_is_filtered() {
    let folder = Folder::default();
    let mut image = noise([200, 200], 1);
    let png = |image: &Image| packed(&folder, image, false).sheet().pages()[0].png.clone();
    image.pixels_mut().iter_mut().for_each(|it| *it = [it[0] & 0xc0, it[1] & 0xc0, 0, 255]);
    // Noise of 16 colours holds half a byte a pixel.
    assert!(png(&image).len() < 200 * 200 / 2 + 500);
    assert_eq!(decoded(&png(&image)).1, (png::ColorType::Indexed, 4));
    image
        .pixels_mut()
        .iter_mut()
        .zip(0..)
        .for_each(|(it, at)| *it = [(at % 200) as u8, (at / 200) as u8, 9, 99]);
    assert!(png(&image).len() < 1500);
}

#[test]
fn a_vast_flat_sheet_still_opens() {
    let folder = Folder::default();
    let mut image = Image::new([6000, 6000]);
    image.pixels_mut().fill([9, 9, 9, 255]);
    assert!(packed(&folder, &image, false).sheet().images().unwrap() == [image]);
}

#[test]
fn the_packer_replaces_what_it_wrote_and_keeps_a_sheet_that_was_changed() {
    let folder = Folder::default();
    let image = runs([40, 40], 7, true, 1);
    let backups = || packed(&folder, &noise([9, 9], 1), false).write().unwrap().len();
    for quick in [true, false] {
        packed(&folder, &image, quick).write().unwrap();
        assert_eq!(backups(), 0);
    }
    // A palette swap changes nothing but one chunk.
    let mut swapped = packed(&folder, &image, false).sheet().pages()[0].png.clone();
    let at = swapped.windows(4).position(|it| it == b"PLTE").unwrap();
    let colors = Vec::from_iter(swapped[at + 4..][..swapped[at - 1].into()].iter().map(|it| !it));
    swapped.splice(at - 4..at + 8 + colors.len(), tiny_atlas_tests::png::chunk(b"PLTE", &colors));
    folder.write("sheet.png", swapped);
    assert_eq!(backups(), 1);
    for compression in [png::Compression::Fastest, png::Compression::High] {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, 40, 40);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(compression);
        encoder.add_text_chunk("tiny-atlas".into(), "f \"a\" 0 0 40 40 0 0 0 v 1".into()).unwrap();
        encoder.write_header().unwrap().write_image_data(image.pixels().as_flattened()).unwrap();
        folder.write("sheet.png", png);
        assert_eq!(backups(), 1, "{compression:?}");
    }
}
