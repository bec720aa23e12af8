//! Saved art, in a running app.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use bevy::prelude::*;
use tiny_atlas_bevy::{AtlasLevel, AtlasNode, AtlasSprite, LevelObject, SheetPlugin};
use tiny_atlas_build::Builder;

use crate::flats::{self, BLUE, RED};
use crate::screen::Screen;
use crate::{client, get, shown, spawn, step, with};

tiny_atlas::include_atlas!("$OUT_DIR/live.png", reload);

tiny_atlas::include_atlas!("$OUT_DIR/live_level.png", reload);

fn step_until(app: &mut App, is_done: impl Fn(&mut App) -> bool) {
    let start = Instant::now();
    while !is_done(app) {
        assert!(start.elapsed() < Duration::from_secs(60), "nothing happened");
        thread::sleep(Duration::from_millis(2));
        step(app, 16);
    }
}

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
        step_until(&mut app, |app| shown(app, sprite) == [color].repeat(width.into()));
        let images = app.world().resource::<Assets<Image>>();
        let own = images.get(&get::<ImageNode>(&app, node).image).unwrap();
        assert_eq!(own.data, Some(color.repeat(width.into())));
    }
}

#[test]
fn a_saved_level_shows_and_only_the_objects_that_were_edited_are_new() {
    use live_level::levels::{Kind, Level};
    let find = |app: &mut App, kind: Kind| {
        with::<LevelObject<Level>>(app)
            .into_iter()
            .find(|&it| get::<LevelObject<Level>>(app, it).kind == kind)
            .unwrap()
    };
    let mut screen =
        Screen::with(SheetPlugin::<live_level::Sheet>::new().with_reload(live_level::reload));
    spawn(&mut screen.app, AtlasLevel::new(Level::Yard));
    let post = find(&mut screen.app, Kind::Post);
    for (color, side, coin_x) in [(BLUE, 6, 30), (RED, 4, 20)] {
        flats::pack(Path::new(env!("OUT_DIR")), "live_level", color, side, coin_x);
        step_until(&mut screen.app, |app| {
            let coin = find(app, Kind::Coin);
            get::<Transform>(app, coin).translation.x == coin_x as f32
        });
        assert_eq!(find(&mut screen.app, Kind::Post), post);
        assert_eq!(screen.read().iter().filter(|&&it| it == color).count(), side * side * 64);
    }
}
