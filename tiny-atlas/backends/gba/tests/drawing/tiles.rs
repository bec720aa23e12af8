//! What a commit copies.

use std::collections::BTreeSet;

use tiny_atlas::{Anchor, Batch, IntSprite};
use tiny_atlas_conformance::sheet::{self, Frame};
use tiny_atlas_gba::{Error, Objects, Ranges};

use crate::sizes::{self, Anim};
use crate::{Model, in_a_row, on_canvas};

#[test]
fn tiles_are_written_once_and_only_when_needed() {
    let mut objects = Objects::new(Ranges::ALL);
    let mut model = Model::new();
    for _ in 0..3 {
        in_a_row([Frame::Panel; 5], [9, 9]).draw(&mut objects, &sheet::PIXELS_GBA).unwrap();
        objects.commit(&mut model);
    }
    assert_eq!(model.tiles_written, [0, 1, 2, 3]);
}

#[test]
fn of_frames_that_fill_the_memory_only_the_one_that_changes_is_copied() {
    // With room for one more frame, and with none.
    for end in [5 * 64, 4 * 64] {
        let mut objects = Objects::new(Ranges::ALL.tiles(0..end));
        let mut model = Model::new();
        let mut poses = [0, 1, 2, 3];
        for tick in 0..30 {
            poses[tick % 4] = (poses[tick % 4] + 4) % 8;
            let batch = in_a_row(poses.map(|it| Anim::Giant.frame(it)), [40, 25]);
            batch.draw(&mut objects, &sizes::PIXELS_GBA).unwrap();
            assert!(
                model.commit(&mut objects) == on_canvas(|it| batch.draw(it, &sizes::PIXELS_RGBA8))
            );
            assert_eq!(
                model.tiles_written.drain(..).len(),
                if tick == 0 { 4 * 64 } else { 64 },
                "tick {tick}"
            );
        }
    }
}

#[test]
fn any_frames_that_fit_by_their_sum_are_shown_whatever_came_before() {
    let art = sizes::PIXELS_GBA.pages()[0];
    let mut random = fastrand::Rng::with_seed(1);
    let mut objects = Objects::new(Ranges::ALL.tiles(300..500));
    let mut model = Model::new();
    let mut frames = Vec::new();
    let mut refused = 0;
    for tick in 0..400 {
        frames.retain(|_| random.u8(..4) != 0);
        frames.extend((0..2).filter_map(|_| random.choice(sizes::Frame::ALL)));
        let mut batch = Batch::new([IntSprite::EMPTY; 64]);
        for (at, &frame) in (0..).zip(&frames) {
            batch
                .push(IntSprite::new(frame).anchor(Anchor::TopLeft).at(at * 37 % 160, at * 23 % 80))
                .unwrap();
        }
        let pieces = frames.iter().map(|it| art.frames[it.id().index()]);
        let pieces = BTreeSet::from_iter(pieces.flat_map(|it| it.first..it.first + it.count));
        let pieces = pieces.into_iter().map(|at| art.objects[usize::from(at)]);
        let needed: u32 = pieces.map(|it| u32::from(it.width) * u32::from(it.height) / 64).sum();
        let drawn = batch.draw(&mut objects, &sizes::PIXELS_GBA);
        assert_eq!(
            drawn,
            if needed <= 200 { Ok(()) } else { Err(Error::TooManyTiles) },
            "tick {tick}"
        );
        if drawn.is_err() {
            objects.clear();
            frames.truncate(2);
            refused += 1;
            continue;
        }
        assert!(
            model.commit(&mut objects) == on_canvas(|it| batch.draw(it, &sizes::PIXELS_RGBA8)),
            "tick {tick}"
        );
    }
    assert!(
        (10..300).contains(&refused),
        "the memory has to be about full, but {refused} were refused"
    );
    assert!(model.tiles_written.iter().all(|tile| (300..500).contains(tile)));
}
