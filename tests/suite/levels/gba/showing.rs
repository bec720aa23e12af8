//! What shows, beside the canvas's picture.

use std::time::Duration;

use fastrand::Rng;
use tiny_atlas::level::{Edit, ObjectId};
use tiny_atlas::{Color, LevelView};
use tiny_atlas_gba::{Error, sprite_priority};
use tiny_atlas_tests::{Folder, Levels};

use super::super::corpus;
use super::model::UNTOUCHED;
use super::{Console, cells, tiles, with_map};

const ANIMATED: &str = r#"<tile id="0"><animation><frame tileid="0" duration="50"/><frame tileid="2" duration="70"/></animation></tile>
<tile id="3"><animation><frame tileid="3" duration="40"/><frame tileid="5" duration="40"/><frame tileid="1" duration="40"/></animation></tile>"#;

/// Moves a camera by steps of any size, and by jumps, within `near` and `far`.
fn wander(random: &mut Rng, camera: &mut [i32; 2], near: i32, far: [i32; 2]) {
    let reach = [1, 3, 3, 9, 40, 2000][random.usize(..6)];
    for axis in 0..2 {
        camera[axis] = (camera[axis] + random.i32(-reach..=reach)).clamp(near, far[axis]);
    }
}

#[test]
fn any_walk_with_any_edits_shows_what_the_canvas_does() {
    for seed in 0..6 {
        let random = &mut Rng::with_seed(seed);
        let (side, size) = [(8, [75, 40]), (16, [41, 19]), (24, [25, 13])][seed as usize % 3];
        let mut layer = |name, attributes, share| {
            cells(name, attributes, size, |_, _| {
                if random.u32(..10) < share { random.u32(1..=6) | random.u32(..8) << 29 } else { 0 }
            })
        };
        let layers = [
            layer("far", r#"parallaxx="0.3" parallaxy="0.75""#, 9),
            layer("coins", r#"offsetx="-5" offsety="3""#, 3),
            layer("near", r#"parallaxx="1.5""#, 1),
            layer("trim", r#"parallaxx="1.5" offsetx="8""#, 1),
        ];
        let folder = with_map(
            &tiles([3 * side / 8, 2 * side / 8], 1, seed),
            side.into(),
            size,
            ANIMATED,
            &layers.concat(),
        );
        let mut console = Console::of(&folder, r#"edited = "coins""#).unwrap();
        let coins = console.levels.layer("coins");
        let (mut camera, mut edits) = ([0, 0], Vec::new());
        for step in 0..60 {
            wander(random, &mut camera, -100, [500, 250]);
            let [column, row] =
                [0, 1].map(|axis| (camera[axis] + random.i32(0..200)) / i32::from(side));
            match random.u8(..8) {
                0 | 1 => edits.push(Edit::hide(coins, column, row)),
                2..5 => edits.push(Edit::copy(
                    coins,
                    column,
                    row,
                    [random.i32(-1..20), random.i32(-1..12)],
                )),
                5 if !edits.is_empty() => drop(edits.remove(0)),
                _ => {}
            }
            let view = console
                .levels
                .view()
                .at(7, -2)
                .time(Duration::from_millis(step * 23))
                .edits(&edits);
            let view = if step % 9 == 8 { view.without(coins) } else { view };
            assert_eq!(console.wrong_pixels(view, camera), 0, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_level_with_more_tiles_than_fit_streams_them_and_keeps_to_its_share() {
    let size = [64, 48];
    let ground = cells("ground", "", size, |column, row| 1 + row * 64 + column);
    let coins = cells("coins", "", size, |column, row| {
        u32::from((column + row) % 7 == 0) * (1 + column % 5)
    });
    let folder = with_map(&tiles([64, 48], 2, 1), 8, size, ANIMATED, &(ground + &coins));
    let mut console = Console::of(
        &folder,
        "edited = \"coins\"\nkeep_layers = 2\nkeep_tiles = 100\nkeep_banks = 3",
    )
    .unwrap();
    let (random, mut camera) = (&mut Rng::with_seed(2), [0, 0]);
    for step in 0..120 {
        wander(random, &mut camera, -160, [512, 384]);
        let edits = [Edit::copy(
            console.levels.layer("coins"),
            camera[0] / 8 + 3,
            camera[1] / 8 + 3,
            [7, 0],
        )];
        let view = console.levels.view().time(Duration::from_millis(step * 30)).edits(&edits);
        assert_eq!(console.wrong_pixels(view, camera), 0, "step {step}");
    }
    assert_eq!(console.model.controls[..2], [None; 2]);
    assert!(console.model.colors[..48].iter().all(|&it| it == UNTOUCHED));
    assert!(console.model.video[16 * 923..30 * 1024].iter().all(|&it| it == UNTOUCHED));
}

#[test]
fn an_image_repeats_however_far_the_camera_goes() {
    let layers = r#"<imagelayer name="sky" repeatx="1" repeaty="1" parallaxx="0.5" offsetx="3"><image source="tiles.png"/></imagelayer>"#;
    let mut console =
        Console::of(&with_map(&tiles([5, 3], 2, 3), 8, [40, 30], "", layers), "").unwrap();
    for camera in [[0, 0], [3, 1], [-9, -20], [-3000, 77], [20_001, -999], [20_010, -990]] {
        assert_eq!(console.wrong_pixels(console.levels.view(), camera), 0, "{camera:?}");
    }
}

#[test]
fn steady_scrolling_writes_one_column_on_a_frame() {
    let layer =
        |name, attributes| cells(name, attributes, [80, 20], |column, row| 1 + (column + row) % 6);
    let layers = [layer("a", ""), layer("b", ""), layer("c", "")].concat();
    let mut console = Console::of(
        &with_map(&tiles([3, 2], 1, 4), 8, [80, 20], "", &layers),
        r#"sprites = ["a", "b"]"#,
    )
    .unwrap();
    for x in 0..100 {
        console.model.entries_written = 0;
        console.show(console.levels.view(), [x, 0]).unwrap();
        assert!(x == 0 || console.model.entries_written <= 22, "at {x}");
    }
}

#[test]
fn a_fade_reaches_its_colour_and_comes_back_and_hiding_turns_all_off() {
    let folder = with_map(
        &tiles([3, 2], 3, 5),
        8,
        [3, 1],
        "",
        &cells("a", "", [3, 1], |column, _| 1 + column),
    );
    let mut console = Console::of(&folder, "").unwrap();
    console.backgrounds.set_fade(Color::hex(0xff0800), 255);
    console.show(console.levels.view(), [0, 0]).unwrap();
    let shown = Vec::from_iter(console.model.screen().into_iter().flatten());
    assert!(shown.len() > 100 && shown.iter().all(|it| *it == [31, 1, 0]));
    console.backgrounds.set_fade(Color::BLACK, 0);
    assert_eq!(console.wrong_pixels(console.levels.view(), [0, 0]), 0);

    console.backgrounds.hide(&mut console.model);
    assert_eq!(console.model.controls, [None; 4]);
    console.model.video.fill(UNTOUCHED);
    assert_eq!(console.wrong_pixels(console.levels.view(), [0, 0]), 0);
}

#[test]
fn what_the_settings_have_not_kept_apart_is_an_error() {
    let layer = |name, attributes| cells(name, attributes, [2, 1], |column, _| 1 + column);
    let objects = r#"<objectgroup name="props"><object id="9" gid="1" x="0" y="8" width="8" height="8"/></objectgroup>"#;
    let layers = [
        &layer("a", ""),
        &layer("b", ""),
        &layer("c", ""),
        objects,
        &layer("walls", r#"visible="0""#),
    ]
    .concat();
    let mut console = Console::of(
        &with_map(&tiles([3, 2], 1, 6), 8, [2, 1], "", &layers),
        "sprites = \"b\"\nkeep_layers = 2",
    )
    .unwrap();
    let (view, level) = (console.levels.view(), console.levels.level(0));
    let [a, b, c, props, walls] =
        ["a", "b", "c", "props", "walls"].map(|it| console.levels.layer(it));
    assert_eq!(console.show(view.without(a), [0, 0]), Err(Error::Flattened));
    assert_eq!(console.wrong_pixels(view.below(c), [0, 0]), 0);
    let frame = console.levels.loaded.frame(0);
    for (edit, result) in [
        (Edit::hide(a, 0, 0), Err(Error::NotEdited)),
        (Edit::show(walls, 0, 0, frame), Err(Error::FrameInCell)),
        (Edit::hide_object(ObjectId { level, number: 9 }), Err(Error::ObjectInBackground)),
        (Edit::hide(walls, 0, 0), Ok(())),
    ] {
        (0..2).for_each(|_| assert_eq!(console.show(view.edits(&[edit]), [0, 0]), result));
    }
    // A sprite is in front of a layer of its own priority.
    assert_eq!(
        console.model.controls.map(|it| it.map(|control| control & 3)),
        [None, None, Some(2), Some(3)]
    );
    let priorities = [a, b, props].map(|layer| sprite_priority(level, layer, &console.pixels));
    assert_eq!(priorities, [Err(Error::NoSpritesThere), Ok(3), Ok(2)]);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn each_real_level_shows_as_on_the_canvas_or_is_refused_by_name() {
    let mut shown = 0;
    for (path, _) in corpus::cases(true) {
        let folder = Folder::default();
        let mut console =
            match Console::new(Levels::written(&corpus::pack(&path, &folder).unwrap())) {
                Ok(console) => console,
                Err(error) => {
                    println!("{}: {error}", path.display());
                    assert!(error.to_string().contains("level \""), "{error}");
                    continue;
                }
            };
        for index in 0..console.levels.sheet.levels().len() {
            let level = console.levels.level(index);
            let far = level.data().size().map(|side| (side as i32 - 100).clamp(0, 30_000));
            let (random, mut camera) = (&mut Rng::with_seed(7), [0, 0]);
            for step in 0..8 {
                let view = LevelView::new(level).time(Duration::from_millis(step * 130));
                assert_eq!(
                    console.wrong_pixels(view, camera),
                    0,
                    "{}, level {index}, at {camera:?}",
                    path.display()
                );
                wander(random, &mut camera, 0, far);
            }
        }
        shown += 1;
    }
    println!("{shown} files fit");
    assert!(shown >= 20);
}
