//! The conformance suite passes the canvas, and fails backends that are slightly wrong.

use tiny_atlas::pixels::{Pixels, Rgba8};
use tiny_atlas::{Backend, Canvas, DrawList, Kind, Transform};
use tiny_atlas_conformance::{BACKGROUND, Failure, HEIGHT, Suite, WIDTH, sheet};
use tiny_atlas_tests::Folder;

/// Paints quads by another method than the canvas's, after `spoil` has had each one's transform.
struct Spoilt {
    rgba: Vec<u8>,
    spoil: fn(Transform, f32) -> Transform,
}

impl<K: Kind> Backend<Rgba8, K> for Spoilt {
    type Error = String;

    fn draw(&mut self, page: &Rgba8, list: DrawList<'_, K>) -> Result<(), String> {
        for mut quad in list.quads() {
            quad.transform = (self.spoil)(quad.transform, quad.frame.canvas_width.into());
            let back = quad.transform.inverse().ok_or("flat")?;
            let [left, top, right, bottom] = quad.edges;
            for (at, pixel) in (0..).zip(self.rgba.chunks_mut(4)) {
                let [u, v] = back.apply([(at % WIDTH) as f32 + 0.5, (at / WIDTH) as f32 + 0.5]);
                if (left..right).contains(&u) && (top..bottom).contains(&v) {
                    let row = quad.frame;
                    let (x, y) = (u as u16 - row.local_x, v as u16 - row.local_y);
                    let (x, y) = if row.rotated { (y, row.width - 1 - x) } else { (x, y) };
                    let texel = page.rgba(usize::from((row.y + y) * page.size()[0] + row.x + x));
                    if texel[3] != 0 {
                        pixel.copy_from_slice(&texel);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Runs the scenes that need nothing but opaque, nearest texels.
fn run(folder: &Folder, spoil: fn(Transform, f32) -> Transform) -> Result<usize, Failure> {
    let beyond = [
        "blend",
        "alpha",
        "batch-alpha",
        "soft",
        "tint",
        "flash",
        "linear",
        "nine",
        "clip",
        "integer",
        "five",
        "empty-f",
        "not-finite",
        "seams",
    ];
    beyond.into_iter().fold(Suite::new(), Suite::without).failures_in(folder.path("")).run(
        |scene| {
            let mut backend = Spoilt { rgba: BACKGROUND.repeat((WIDTH * HEIGHT) as usize), spoil };
            scene.draw(&mut backend, &sheet::PIXELS)?;
            Ok(backend.rgba)
        },
    )
}

#[test]
fn an_independent_rasteriser_passes() {
    assert_eq!(run(&Folder::default(), |it, _| it).unwrap(), 13);
}

#[test]
fn a_flip_fails_and_leaves_three_pictures() {
    let folder = Folder::default();
    let flip = |it, width| {
        Transform { x_axis: [-1.0, 0.0], y_axis: [0.0, 1.0], origin: [width, 0.0] }.then(it)
    };
    let failure = run(&folder, flip).unwrap_err();
    assert_eq!(failure.scenes().count(), 12, "all but the empty batch: {failure}");
    let [expected, actual, difference] =
        ["expected", "actual", "difference"].map(|it| folder.read(&format!("anchors.{it}.png")));
    assert!(expected != actual && difference != actual);
}

#[test]
fn half_a_pixel_fails_in_any_direction_and_so_does_a_quarter() {
    let shifts: [fn(Transform, f32) -> Transform; 3] = [
        |it, _| it.translate(0.5, 0.0),
        |it, _| it.translate(0.0, -0.5),
        |it, _| it.translate(0.25, 0.0),
    ];
    for shift in shifts {
        let failure = run(&Folder::default(), shift).unwrap_err();
        assert!(failure.scenes().any(|name| name == "rotation"), "{failure}");
    }
}

#[test]
fn the_canvas_passes_in_strips() {
    let run = Suite::new().run(|scene| {
        let mut rgba = BACKGROUND.repeat((WIDTH * HEIGHT) as usize);
        for (strip, top) in rgba.chunks_mut(WIDTH as usize * 4 * 16).zip((0..).step_by(16)) {
            scene.draw(&mut Canvas::rgba8(strip, WIDTH, 16)?.at(0, top), &sheet::PIXELS)?;
        }
        Ok(rgba)
    });
    run.unwrap();
}
