//! Saved art, in a running app.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use bevy::prelude::*;
use tiny_atlas_bevy::{AtlasNode, AtlasSprite, SheetPlugin};
use tiny_atlas_build::Builder;

use crate::{client, get, spawn, step};

tiny_atlas::include_atlas!("$OUT_DIR/live.png", reload);

/// Packs a dot of one colour, after a frame that moves it to another row.
fn save(width: u16, color: [u8; 4]) {
    let out = Path::new(env!("OUT_DIR"));
    let mut builder = Builder::new("");
    for (name, width, color) in [("apple.png", 9, [9, 9, 9, 255]), ("dot.png", width, color)] {
        let mut image = tiny_atlas_build::Image::new([width, 1]);
        image.pixels_mut().fill(color);
        fs::write(out.join(name), image.to_png()).unwrap();
        builder = builder.input(out.join(name));
    }
    builder.pack(out.join("live.png")).unwrap().write().unwrap();
}

#[test]
fn sprites_and_nodes_show_the_saved_pixels() {
    let mut app = client();
    app.add_plugins(SheetPlugin::<live::Sheet>::new().with_reload(live::reload));
    let sprite = spawn(&mut app, AtlasSprite::still(live::Frame::Dot));
    let node = spawn(&mut app, AtlasNode::still(live::Frame::Dot));
    for (width, color) in [(3, [255, 0, 0, 255]), (5, [0, 0, 255, 128])] {
        save(width, color);
        let start = Instant::now();
        while get::<Sprite>(&app, sprite).rect.unwrap().width() != f32::from(width) {
            assert!(start.elapsed() < Duration::from_secs(60), "nothing happened");
            thread::sleep(Duration::from_millis(2));
            step(&mut app, 16);
        }
        let images = app.world().resource::<Assets<Image>>();
        let sprite = get::<Sprite>(&app, sprite);
        let page = images.get(&sprite.image).unwrap();
        let corner = sprite.rect.unwrap().min.as_uvec2();
        assert_eq!(page.pixel_bytes(corner.extend(0)).unwrap(), color);
        let own = images.get(&get::<ImageNode>(&app, node).image).unwrap();
        assert_eq!(own.data, Some(color.repeat(width.into())));
    }
}
