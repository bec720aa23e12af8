//! A game that edits its own art while it runs. `suite/projects.rs` builds it.

use std::fs;
use std::time::{Duration, Instant};

use art::{Anim, Event, Frame, Slice};
use tiny_atlas::{Anchor, Batch, Canvas, FrameId, Player, Sprite, include_atlas};
use tiny_atlas_build::Image;
use tiny_atlas_reload::{Error, Reload};

include_atlas!("$OUT_DIR/art.png", pixels = rgba8, reload);
include_atlas!("tiles.png", grid = (1, 1), reload = cfg(debug_assertions));

/// Saves as editors do, so that the file is never seen half written.
fn save(path: &str, bytes: impl AsRef<[u8]>) {
    fs::write(".saving", bytes).and_then(|()| fs::rename(".saving", path)).unwrap();
}

fn white(size: [u16; 2]) -> Vec<u8> {
    let mut image = Image::new(size);
    image.pixels_mut().fill([255; 4]);
    image.to_png()
}

/// Polls as a game's loop would, until the outcome is as wanted.
#[track_caller]
fn until<S: Reload>(is_done: impl Fn(&Result<bool, Error>) -> bool) {
    let start = Instant::now();
    while !is_done(&S::try_reload()) {
        assert!(start.elapsed() < Duration::from_secs(60), "nothing happened");
        std::thread::sleep(Duration::from_millis(2));
    }
    println!("took {:?}", start.elapsed());
}

#[track_caller]
fn until_error(words: &str) {
    until::<art::Sheet>(|result| result.as_ref().is_err_and(|it| it.to_string().contains(words)));
}

/// How many pixels the frame draws.
fn width(frame: impl Into<FrameId<art::Sheet>>) -> usize {
    let mut batch = Batch::new([Sprite::EMPTY]);
    let mut pixels = [0; 32 * 4];
    batch.push(Sprite::new(frame).anchor(Anchor::TopLeft)).unwrap();
    batch.draw(&mut Canvas::rgba8(&mut pixels, 32, 1).unwrap(), &art::PIXELS).unwrap();
    pixels.chunks(4).filter(|pixel| pixel[3] != 0).count()
}

fn run_widths() -> Vec<usize> {
    let frames = Player::new(Anim::Run).cycle().as_millis() as u64 / 50;
    (0..frames).map(|at| width(Anim::Run.frame_at(Duration::from_millis(at * 50)))).collect()
}

fn main() {
    assert!(!art::reload());
    let mut player = Player::new(Anim::Run);
    player.advance(Duration::from_millis(260));
    assert_eq!((width(player.frame()), width(Frame::Star)), (6, 7));

    // New frames come before the others and in the middle of the animation, at build.rs's rate.
    save("art/apple.png", white([20, 1]));
    save("art/run_02.png", white([9, 1]));
    until::<art::Sheet>(|_| run_widths() == [1, 2, 9, 3, 4, 5, 6]);
    assert_eq!((width(Frame::Star), width(Frame::Run2), art::FRAMES.len()), (7, 3, 7));

    // The animation gets shorter than where the player is.
    for name in ["02", "3", "4", "5"] {
        fs::remove_file(format!("art/run_{name}.png")).unwrap();
    }
    until::<art::Sheet>(|_| run_widths() == [1, 2, 3]);
    for _ in 0..9 {
        assert!((1..=3).contains(&width(player.frame())));
        player.advance(Duration::from_millis(30));
    }

    // Timing, slices and events change, and new names sort before the compiled ones.
    let star = "[frames.star]\nslices = { aura = [0, 0, 9, 9], hitbox = [2, 0, 3, 1] }\n";
    let run = "[animations.run]\nfps = 5\nevents = { bang = [0], ping = [1] }";
    save("art/tiny-atlas.toml", format!("{star}{run}"));
    until::<art::Sheet>(|_| Frame::Star.slice(Slice::Hitbox).unwrap().bounds.x == 2);
    let mut player = Player::new(Anim::Run);
    assert_eq!(player.advance(Duration::from_millis(199)).events().count(), 0);
    assert!(player.advance(Duration::from_millis(1)).events().eq([Event::Ping]));

    // Broken art and missing names keep the last good sheet.
    fs::write("art/star.png", &white([8, 1])[..40]).unwrap();
    until_error("star.png: the PNG is damaged");
    save("art/star.png", white([8, 1]));
    until::<art::Sheet>(|_| width(Frame::Star) == 8);
    fs::remove_file("art/run_2.png").unwrap();
    until_error("\"run_2\" has gone");
    assert_eq!((width(Frame::Star), width(Frame::Run2)), (8, 3));

    // The whole folder is replaced, as a checkout or an export may do.
    fs::rename("art", "old").unwrap();
    until_error("no such file");
    save("old/run_2.png", white([11, 1]));
    fs::rename("old", "art").unwrap();
    until::<art::Sheet>(|_| width(Frame::Run2) == 11);
    save("art/run_2.png", white([12, 1]));
    until::<art::Sheet>(|_| width(Frame::Run2) == 12);

    // A grid gains a column, and its cells stay where they were.
    assert!(!tiles::reload());
    save("tiles.png", white([3, 2]));
    until::<tiles::Sheet>(|result| *result == Ok(true));
    let cell = tiles::cell(0, 1).row();
    let texture = tiny_atlas::Texture::<tiles::Sheet, _, _>::load(|page| Ok::<_, ()>(page.width));
    assert_eq!((cell.x, cell.y, texture.unwrap().pages()[0]), (0, 1, 3));
    println!("all steps passed");
}
