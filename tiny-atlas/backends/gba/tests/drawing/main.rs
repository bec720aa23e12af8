//! The backend against a model of the hardware's objects.

mod effects;
mod model;
mod tiles;

use model::Model;
use tiny_atlas::{Anchor, Batch, Canvas, Color, FrameId, IntSprite, Rect};
use tiny_atlas_conformance::sheet::{self, Frame};
use tiny_atlas_conformance::{BACKGROUND, Suite};
use tiny_atlas_gba::{Error, Objects, Ranges};

// Two frames of ten colours each, with none in common.
tiny_atlas::include_atlas!("tests/twenty.png", grid = (16, 16), pixels = [gba, rgba8]);
// Lopsided frames of every size, from 8×8 to over 64×64.
tiny_atlas::include_atlas!("tests/sizes.png", pixels = [gba, rgba8]);

/// What the canvas shows of some draws.
fn on_canvas(draw: impl FnOnce(&mut Canvas<'_>) -> Result<(), tiny_atlas::SizeError>) -> Vec<u8> {
    let mut rgba = BACKGROUND.repeat(240 * 160);
    draw(&mut Canvas::rgba8(&mut rgba, 240, 160).unwrap()).unwrap();
    rgba
}

fn in_a_row<S: 'static>(
    frames: impl IntoIterator<Item: Into<FrameId<S>>>,
    step: [i16; 2],
) -> Batch<[IntSprite<S>; 200]> {
    let mut batch = Batch::new([IntSprite::EMPTY; 200]);
    for (at, frame) in (0..).zip(frames) {
        batch
            .push(IntSprite::new(frame).at(at * step[0], at * step[1]).anchor(Anchor::TopLeft))
            .unwrap();
    }
    batch
}

#[test]
fn passes_the_conformance_suite_but_for_clips_crops_and_zoom() {
    // With few tiles, each scene has to make room for itself.
    for ranges in [Ranges::ALL, Ranges::ALL.tiles(700..736)] {
        let mut objects = Objects::new(ranges);
        let mut model = Model::new();
        let suite = Suite::new()
            .only_integers()
            .without("integer-clip")
            .without("integer-crops")
            .without("integer-zoom");
        let run = suite.failures_in(env!("CARGO_TARGET_TMPDIR")).run(|scene| {
            scene.draw_integers(&mut objects, &sheet::PIXELS_GBA)?;
            Ok(model.commit(&mut objects))
        });
        run.unwrap();
    }
}

#[test]
fn frames_with_twenty_colours_between_them_get_a_palette_each() {
    assert_eq!(twenty::PIXELS.pages()[0].palettes.len(), 2);
    let batch = in_a_row([twenty::cell(0, 0), twenty::cell(1, 0)], [16, 0]);
    let mut objects = Objects::new(Ranges::ALL);
    batch.draw(&mut objects, &twenty::PIXELS).unwrap();
    let expected = on_canvas(|it| batch.draw(it, &twenty::PIXELS_RGBA8));
    assert!(Model::new().commit(&mut objects) == expected);
}

#[test]
fn sheets_share_a_frame_and_take_turns_in_tight_ranges() {
    let mut objects = Objects::new(Ranges::ALL.objects(10..14).tiles(512..521).palettes(3..5));
    let mut model = Model::new();
    for turn in 0..40 {
        let first = in_a_row([twenty::cell(turn / 3 % 2, 0)], [0, 0]);
        let second = in_a_row(
            [[Frame::Whole, Frame::Panel][turn % 2], Frame::Trimmed].into_iter().take(turn % 3),
            [9, 5],
        );
        first.draw(&mut objects, &twenty::PIXELS).unwrap();
        second.draw(&mut objects, &sheet::PIXELS_GBA).unwrap();
        let expected = on_canvas(|it| {
            first.draw(it, &twenty::PIXELS_RGBA8).and(second.draw(it, &sheet::PIXELS))
        });
        assert!(model.commit(&mut objects) == expected, "turn {turn}");
    }
    assert!(model.tiles_written.iter().all(|tile| (512..521).contains(tile)));
    assert!((0..128).all(|index| model.objects[index].is_some() == (10..14).contains(&index)));
    assert!((0..16).all(|bank| (model.palettes[bank] != [0; 16]) == (3..5).contains(&bank)));
}

#[test]
fn more_than_the_hardware_holds_is_an_error() {
    let draw = |ranges, batch: Batch<_>| batch.draw(&mut Objects::new(ranges), &twenty::PIXELS);
    let one = twenty::cell(0, 0);
    let both = [twenty::cell(0, 0), twenty::cell(1, 0)];
    assert_eq!(draw(Ranges::ALL, in_a_row([one; 128], [1, 1])), Ok(()));
    assert_eq!(draw(Ranges::ALL, in_a_row([one; 129], [1, 1])), Err(Error::TooManyObjects));
    assert_eq!(
        draw(Ranges::ALL, in_a_row([one; 200], [2, 2])),
        Ok(()),
        "those off the screen take none"
    );
    assert_eq!(draw(Ranges::ALL.tiles(0..7), in_a_row(both, [1, 1])), Err(Error::TooManyTiles));
    assert_eq!(
        draw(Ranges::ALL.palettes(15..16), in_a_row(both, [1, 1])),
        Err(Error::TooManyPalettes)
    );
    // 75 × 16 pixels are within 1,210, and 76 × 16 are not.
    assert_eq!(draw(Ranges::ALL, in_a_row([one; 75], [1, 0])), Ok(()));
    assert_eq!(draw(Ranges::ALL, in_a_row([one; 76], [1, 0])), Err(Error::CrowdedLine(0)));
    let mut clipped = in_a_row([one], [0, 0]);
    clipped.set_clip(Rect::new(0, 0, 9, 9));
    assert_eq!(draw(Ranges::ALL, clipped), Err(Error::Cropped));
}

#[test]
fn of_too_many_objects_those_in_front_show() {
    for (ranges, room, count) in [(Ranges::ALL, 128, 150), (Ranges::ALL.objects(5..8), 3, 4)] {
        let mut objects = Objects::new(ranges);
        let all = in_a_row((0..count).map(|at| twenty::cell(at % 2, 0)), [1, 1]);
        assert_eq!(all.draw(&mut objects, &twenty::PIXELS), Err(Error::TooManyObjects));
        let mut front = Batch::new([IntSprite::EMPTY; 128]);
        all.sprites()[count - room..].iter().for_each(|&it| front.push(it).unwrap());
        assert!(
            Model::new().commit(&mut objects)
                == on_canvas(|it| front.draw(it, &twenty::PIXELS_RGBA8))
        );
    }
}

#[test]
fn colours_lose_their_lowest_three_bits() {
    let levels = |level| Color::rgb(level, 0, 0).to_rgb555();
    assert_eq!([7, 8, 144, 151, 152, 255].map(levels), [0, 1, 18, 18, 19, 31]);
}
