//! A sheet's PNG, beside the smallest that zlib makes of its pixels at level 6.

use std::collections::BTreeMap;

use benchmarks::art::{SPACE, prefixed, public};
use benchmarks::time;
use png::{ColorType, Filter};
use tiny_atlas_build::Image;

fn main() {
    let own = |path| format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR")).into();
    let corpus = [
        SPACE,
        "texturepacker-json/spaceblast-ui",
        "texturepacker-json/pixi-monsters",
        "libgdx-atlas/pax-britannica",
        "libgdx-atlas/robot-new",
        "libgdx-atlas/kenney-ui-blue",
        "starling-xml/starling-demo",
        "",
    ];
    let inputs = corpus
        .map(public)
        .into_iter()
        .chain(["examples/game/art", "tiny-atlas/assets/hero.aseprite"].map(own));
    for input in inputs.skip(benchmarks::sized(0, corpus.len())) {
        let builder = prefixed(&input);
        let variants = [
            ("", builder.clone()),
            (", in 15 colours", builder.clone().colors(15)),
            (", 3× as large", builder.scale(3.0).resample("nearest".parse().unwrap())),
        ];
        for (variant, builder) in variants.into_iter().take(if input == public("") { 2 } else { 3 })
        {
            let mut packed = None;
            let seconds = time(|| packed = Some(builder.pack("sheet.png").unwrap()));
            let packed = packed.unwrap();
            let page = &packed.sheet().pages()[0];
            let image = Image::from_png(&page.png).unwrap();
            // The peer has no atlas to carry.
            let ours = page.png.len() - page.text.len() - "tiny-atlas\0".len() - 12;
            let (way, theirs) = peers(&image).into_iter().min_by_key(|it| it.1).unwrap();
            let name = input.file_name().unwrap().display();
            println!(
                "| {name}{variant}, {:?} | {ours} bytes | {way} | {theirs} | {:.3} of its size | packed in {:.0} ms |",
                image.size(),
                ours as f64 / theirs as f64,
                seconds * 1e3
            );
        }
    }
}

fn peers(image: &Image) -> Vec<(&'static str, usize)> {
    let rgba = |filter| size(image, ColorType::Rgba, filter, image.pixels().as_flattened());
    let mut sizes =
        vec![("unfiltered", rgba(Filter::NoFilter)), ("adaptive", rgba(Filter::Adaptive))];
    let mut palette = BTreeMap::new();
    let indices = image.pixels().iter().map(|pixel| {
        let next = palette.len();
        u8::try_from(*palette.entry(pixel).or_insert(next)).ok()
    });
    if let Some(indices) = indices.collect::<Option<Vec<_>>>() {
        let chunks = 24 + 3 * palette.len() + palette.keys().filter(|it| it[3] < 255).count();
        sizes.push((
            "indexed",
            size(image, ColorType::Grayscale, Filter::NoFilter, &indices) + chunks,
        ));
    }
    sizes
}

/// The png crate filters the rows, and zlib itself compresses them.
fn size(image: &Image, color: ColorType, filter: Filter, bytes: &[u8]) -> usize {
    let mut png = Vec::new();
    let [width, height] = image.size();
    let mut encoder = png::Encoder::new(&mut png, width.into(), height.into());
    encoder.set_color(color);
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    encoder.set_filter(filter);
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    // The signature and three chunks, of which the pixels' is the second.
    let start = 8 + 25 + 8;
    let rest = 4 + 12;
    let rows = miniz_oxide::inflate::decompress_to_vec_zlib(&png[start..png.len() - rest]).unwrap();
    let mut out = vec![0; 2 * rows.len() + 99];
    let mut len = out.len() as _;
    // SAFETY: each pointer comes with its slice's length.
    assert_eq!(
        unsafe {
            libz_sys::compress2(out.as_mut_ptr(), &mut len, rows.as_ptr(), rows.len() as _, 6)
        },
        0
    );
    start + len as usize + rest
}
