//! The conformance suite, and mixing with macroquad's own drawing. It needs a display.

use macroquad::prelude::*;
use macroquad::texture::set_default_filter_mode;
use tiny_atlas::{Anchor, Batch, Sprite};
use tiny_atlas_conformance::sheet::Frame;
use tiny_atlas_conformance::{BACKGROUND, HEIGHT, Suite, WIDTH};
use tiny_atlas_macroquad::Macroquad;

/// What `draw` puts on a target of `size` that shows the world's `view`.
fn render<T>(size: [u32; 2], view: Rect, draw: impl FnOnce() -> T) -> (Vec<u8>, T) {
    let target =
        render_target_ex(size[0], size[1], RenderTargetParams { sample_count: 0, depth: false });
    set_camera(&Camera2D {
        render_target: Some(target.clone()),
        zoom: 2.0 / view.size(),
        target: view.center(),
        ..Default::default()
    });
    clear_background(BACKGROUND.into());
    let result = draw();
    set_default_camera();
    (target.texture.get_texture_data().bytes, result)
}

#[macroquad::main("conformance")]
async fn main() {
    // As pixel-art games set it. A batch's own filter has to win.
    set_default_filter_mode(FilterMode::Nearest);
    let texture = tiny_atlas_macroquad::load().unwrap();
    let passed = Suite::new().failures_in(env!("CARGO_TARGET_TMPDIR")).run(|scene| {
        let view = Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32);
        let (pixels, drawn) =
            render([WIDTH, HEIGHT], view, || scene.draw(&mut Macroquad, &texture));
        Ok(drawn.map(|()| pixels)?)
    });
    println!("{} scenes passed", passed.unwrap());

    let dot = |x, y| Sprite::new(Frame::Dot).at(x, y).anchor(Anchor::TopLeft);
    let (pixels, ()) = render([3, 1], Rect::new(100.0, 50.0, 6.0, 2.0), || {
        let mut batch = Batch::new([Sprite::EMPTY]);
        batch.push(dot(102.0, 50.0).scale(4.0)).unwrap();
        draw_rectangle(100.0, 50.0, 6.0, 2.0, [255, 0, 0, 255].into());
        batch.draw(&mut Macroquad, &texture).unwrap();
        draw_rectangle(104.0, 50.0, 2.0, 2.0, [0, 0, 255, 255].into());
    });
    assert_eq!(
        pixels,
        [255, 0, 0, 255, 255, 255, 255, 255, 0, 0, 255, 255],
        "in order, and under the camera"
    );

    let mut batch = Batch::new(Vec::with_capacity(100_000));
    (0..100_000).for_each(|at| batch.push(dot((at % 400) as f32, (at / 400) as f32)).unwrap());
    let (pixels, ()) = render([400, 250], Rect::new(0.0, 0.0, 400.0, 250.0), || {
        batch.draw(&mut Macroquad, &texture).unwrap()
    });
    assert!(pixels.iter().all(|&level| level == 255), "no sprite is lost to a draw call's size");
}
