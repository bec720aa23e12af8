//! How soon a running program has a file that was saved, when build.rs packs the game's art with it.

use std::time::Duration;

use benchmarks::{race, time};
use tiny_atlas_build::Image;

tiny_atlas::include_atlas!("$OUT_DIR/art.png", pixels = rgba8, reload);

fn main() {
    art::reload();
    let mut image = Image::new([32, 32]);
    let mut random = fastrand::Rng::with_seed(1);
    let [seconds] = race([&mut || {
        random.fill(image.pixels_mut().as_flattened_mut());
        std::fs::write(concat!(env!("OUT_DIR"), "/edited.png"), image.to_png()).unwrap();
        time(|| {
            while !art::reload() {
                std::thread::sleep(Duration::from_millis(1));
            }
        })
    }]);
    println!(
        "a save is in force after {:.0} ms, in a sheet of {} frames",
        seconds * 1e3,
        art::FRAMES.len()
    );
}
