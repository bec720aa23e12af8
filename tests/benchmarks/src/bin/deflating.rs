//! The light compression of a debug build's sheet, beside the fastest that libraries offer.
//!
//! Run it without optimisation and on one core, since that is how a build script may run.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use benchmarks::art::{SPACE, public};
use benchmarks::{race, report, time};
use tiny_atlas_build::{Builder, Image};

fn main() {
    let encoding_began = Arc::new(Mutex::new(Instant::now()));
    let began = Arc::clone(&encoding_began);
    let builder = Builder::new("").input(public(SPACE)).quick(true).on_progress(move |progress| {
        if progress.stage == "encoding" {
            *began.lock().unwrap() = Instant::now();
        }
    });
    let packed = builder.pack("sheet.png").unwrap();
    let page = &packed.sheet().images().unwrap()[0];
    let [ours, fdeflate, miniz] = race([
        &mut || {
            builder.pack("sheet.png").unwrap();
            encoding_began.lock().unwrap().elapsed().as_secs_f64()
        },
        &mut || time(|| by_png(page)),
        &mut || time(|| by_miniz(page)),
    ]);
    report("the space sheet's page", 1, ours, "png's fastest", fdeflate);
    report("the space sheet's page", 1, ours, "miniz_oxide at level 1", miniz);
    let sizes = [packed.sheet().pages()[0].png.len(), by_png(page).len(), by_miniz(page).len()];
    println!("their bytes: {sizes:?}");
}

fn by_png(page: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let [width, height] = page.size().map(u32::from);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header().unwrap().write_image_data(page.pixels().as_flattened()).unwrap();
    bytes
}

fn by_miniz(page: &Image) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(page.pixels().as_flattened(), 1)
}
