//! Sprites that are painted on a layer.

use tiny_atlas::{Anchor, Batch, IntSprite};
use tiny_atlas_conformance::sheet::{self, Frame};
use tiny_atlas_conformance::{BACKGROUND, Suite};
use tiny_atlas_gba::{Backgrounds, Error, Overlay};

use super::model::Model;
use super::{Console, cells, tiles, with_map};

fn one(x: i16, y: i16) -> Batch<[IntSprite<sheet::Sheet>; 1]> {
    let mut batch = Batch::new([IntSprite::EMPTY]);
    batch.push(IntSprite::new(Frame::Whole).at(x, y).anchor(Anchor::TopLeft)).unwrap();
    batch
}

#[test]
fn it_passes_the_conformance_suite_but_for_zoom() {
    let (mut backgrounds, mut model, mut overlay) =
        (Backgrounds::new(), Model::new(), Overlay::<600>::new());
    let suite = Suite::new().only_integers().without("integer-zoom");
    let run = suite.failures_in(env!("CARGO_TARGET_TMPDIR")).run(|scene| {
        overlay.clear();
        scene.draw_integers(&mut overlay, &sheet::PIXELS_GBA)?;
        backgrounds.show_overlay(&mut overlay, &mut model)?;
        let widened = |levels: [u8; 3]| levels.map(|it| it << 3 | it >> 2);
        Ok(model
            .screen()
            .into_iter()
            .flat_map(|it| it.map(widened).map_or(BACKGROUND, |[r, g, b]| [r, g, b, 255]))
            .collect())
    });
    run.unwrap();
}

#[test]
fn two_take_turns_on_the_layer() {
    let (mut backgrounds, mut model) = (Backgrounds::new(), Model::new());
    let mut overlays = [[3, 4], [100, 90]].map(|[x, y]| {
        let mut overlay = Overlay::<30>::new();
        one(x, y).draw(&mut overlay, &sheet::PIXELS_GBA).unwrap();
        overlay
    });
    let screens = [0, 1, 0, 0, 1].map(|index| {
        backgrounds.show_overlay(&mut overlays[index], &mut model).unwrap();
        model.screen()
    });
    assert!(
        screens[0] != screens[1]
            && screens[2] == screens[0]
            && screens[3] == screens[0]
            && screens[4] == screens[1]
    );
}

#[test]
fn it_needs_tiles_and_a_level_that_has_left_it_room() {
    assert_eq!(
        one(7, 7).draw(&mut Overlay::<1>::new(), &sheet::PIXELS_GBA),
        Err(Error::OverlayTiles)
    );
    let folder = with_map(&tiles([1, 1], 1, 1), 8, [1, 1], "", &cells("a", "", [1, 1], |_, _| 1));
    for (settings, result) in [
        ("keep_layers = 1", Err(Error::TooLittleKept)),
        ("keep_layers = 1\nkeep_banks = 1", Ok(())),
    ] {
        let mut console = Console::of(&folder, settings).unwrap();
        console.show(console.levels.view(), [0, 0]).unwrap();
        assert_eq!(
            console.backgrounds.show_overlay(&mut Overlay::<1>::new(), &mut console.model),
            result
        );
        assert_eq!(console.wrong_pixels(console.levels.view(), [0, 0]), 0);
    }
}
