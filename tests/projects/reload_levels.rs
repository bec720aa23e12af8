//! A game whose map changes while it runs. `suite/builder/projects.rs` builds it.

use std::fs;
use std::time::{Duration, Instant};

use art::levels::{Kind, Layer, Level};
use tiny_atlas::{Batch, Canvas, IntSprite, LevelView, include_atlas};
use tiny_atlas_reload::{Error, Reload};

include_atlas!("$OUT_DIR/art.png", pixels = rgba8, reload);

/// Saves the map with a change, and waits for what comes of that.
fn edit(from: &str, to: &str) -> Result<bool, Error> {
    let text = fs::read_to_string("maps/cave.tmx").unwrap();
    assert!(text.contains(from));
    fs::write("next.tmx", text.replace(from, to))
        .and_then(|()| fs::rename("next.tmx", "maps/cave.tmx"))
        .unwrap();
    let start = Instant::now();
    loop {
        match art::Sheet::try_reload() {
            Ok(false) => assert!(start.elapsed() < Duration::from_secs(60), "nothing happened"),
            result => return result,
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn first_pixel() -> [u8; 4] {
    let mut batch = Batch::new([IntSprite::EMPTY; 8]);
    batch.push_level(LevelView::new(Level::Cave), 1, 1).unwrap();
    let mut pixel = [0; 4];
    batch.draw(&mut Canvas::rgba8(&mut pixel, 1, 1).unwrap(), &art::PIXELS).unwrap();
    pixel
}

fn main() {
    let health = || match Level::Cave.objects().next().unwrap().kind {
        Kind::Enemy { health, .. } => health,
        _ => 0,
    };
    assert_eq!((art::reload(), first_pixel(), health()), (false, [255, 0, 0, 255], 10));

    // The program was compiled without the lava's picture.
    assert_eq!(edit(">1,2147483649,2,", ">3,3,3,"), Ok(true));
    assert_eq!(
        (first_pixel(), Level::Cave.tile(Layer::H90_2, 0, 0).unwrap().damage),
        ([0, 0, 255, 255], 5)
    );
    assert_eq!((edit("value=\"10\"", "value=\"11\""), health()), (Ok(true), 11));
    assert_eq!(
        (edit("height=\"2\" tilewidth", "height=\"3\" tilewidth"), Level::Cave.size()),
        (Ok(true), [6, 6])
    );

    let error = edit("name=\"Location\"", "name=\"Ghost\"").unwrap_err().to_string();
    assert!(error.contains("the kind \"Ghost\" is new, which needs a rebuild"), "{error}");
    let error = edit(
        "name=\"Ghost\"/>",
        "name=\"Location\"><properties><property name=\"hat\"/></properties></object>",
    )
    .unwrap_err()
    .to_string();
    assert!(error.contains("the field \"hat\" is new, which needs a rebuild"), "{error}");
    assert_eq!(health(), 11, "the last good level stays");
    println!("all steps passed");
}
