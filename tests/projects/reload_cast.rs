//! A game whose Aseprite file, cast and font change while it runs. `suite/projects.rs` builds it.

use std::fs;
use std::time::{Duration, Instant};

use art::mob::{Actor, Facing, State};
use tiny_atlas::{Batch, FrameId, IntSprite, IntText, IntTileLayer, Sheet, include_atlas};
use tiny_atlas_reload::{Error, Reload};

include_atlas!("$OUT_DIR/art.png", reload);
include_atlas!("hero.aseprite", reload);

#[track_caller]
fn until<S: Reload>(is_done: impl Fn(&Result<bool, Error>) -> bool) {
    let start = Instant::now();
    while !is_done(&S::try_reload()) {
        assert!(start.elapsed() < Duration::from_secs(60), "nothing happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Each picture is known by its width.
fn widths<S: Sheet, const N: usize>(frames: [FrameId<S>; N]) -> [u16; N] {
    frames.map(|frame| frame.row().width)
}

fn main() {
    let run = || widths([0, 1, 2].map(|at| hero::Anim::Run.frame(at)));
    assert_eq!((hero::reload(), run()), (false, [3, 4, 5]));
    fs::rename("longer.aseprite", "hero.aseprite").unwrap();
    until::<hero::Sheet>(|result| *result == Ok(true));
    // The tag that overlaps the others shows its own frames.
    assert_eq!(widths([0, 1, 2, 3, 4].map(|at| hero::Anim::Hero.frame(at))), [1, 9, 2, 3, 4]);
    assert_eq!((run(), widths([hero::Anim::Idle.frame(1)])), ([3, 4, 5], [9]));
    fs::rename("shorter.aseprite", "hero.aseprite").unwrap();
    until::<hero::Sheet>(|result| *result == Ok(true));
    assert_eq!((run(), widths([hero::Anim::Idle.frame(1)])), ([3, 4, 3], [1]));

    let mut rat = Actor::Rat.character(State::Walk, Facing::Left);
    rat.advance(Duration::from_millis(150));
    assert_eq!((widths([rat.frame()]), rat.is_mirrored()), ([2], true));
    fs::rename("walk_left", "art/rat/walk_left").unwrap();
    until::<art::Sheet>(|_| !rat.is_mirrored());
    assert_eq!(widths([rat.frame()]), [12]);
    rat.face(Facing::Right);
    assert_eq!(widths([rat.frame()]), [2]);

    // The font's grid gains a cell and is drawn anew, and rows before its glyphs have come already.
    let written = || {
        let mut batch = Batch::new([IntSprite::EMPTY; 3]);
        batch.push_text(IntText::new(art::Font::Abc, "ba")).unwrap();
        batch.push_tiles(IntTileLayer::new(art::Grid::Abc, &[2_u8], 1), 9, 9).unwrap();
        Vec::from_iter(batch.iter().map(|it| (it.x, it.frame.row().width)))
    };
    assert_eq!(written(), [(0, 2), (3, 1)]);
    fs::rename("abc.png", "art/abc.png").unwrap();
    until::<art::Sheet>(|_| written() == [(0, 4), (5, 3), (0, 1)]);

    assert_eq!(
        widths([art::Grid::Abc.cell(1, 0), art::Grid::Abc.get(0)].map(Option::unwrap)),
        [4, 3]
    );

    fs::rename("art/rat/walk_right", "walk_right").unwrap();
    let is_listed = |error: &Error| error.to_string().contains("no animation \"rat/walk_right\"");
    until::<art::Sheet>(|result| result.as_ref().is_err_and(is_listed));
    assert_eq!(widths([rat.frame()]), [2]);
    println!("all steps passed");
}
