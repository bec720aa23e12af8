//! The conformance suite, and mixing with macroquad's own drawing. It needs a display.

use macroquad::prelude::*;
use macroquad::texture::set_default_filter_mode;
use tiny_atlas::pixels::Rgba8;
use tiny_atlas::{Anchor, Atlas, Batch, Canvas, Filter, Sprite, Texture};
use tiny_atlas_conformance::sheet::Frame;
use tiny_atlas_conformance::{BACKGROUND, HEIGHT, Suite, WIDTH};
use tiny_atlas_macroquad::{Macroquad, Page};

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

/// Frames in the middle of a page of noise, as cells of a plain grid are, draw as on the canvas.
fn neighbours_on_the_page_do_not_show() {
    // Untrimmed; then trimmed at the left, the top, the right and the bottom; then those turned.
    let text = "f 1 1 3 2 0 0 0  1 1 3 2 1 0 0  1 1 3 2 0 1 0  1 1 3 2 0 0 0  1 1 3 2 0 0 0 \
        1 1 3 2 0 0 1  1 1 3 2 1 0 1  1 1 3 2 0 1 1  1 1 3 2 0 0 1  1 1 3 2 0 0 1 \
        v 1 canvas 16 3 3 4 2  4 4 3 3  8 8 4 2  9 9 3 3";
    let atlas = Atlas::parse_pages([(text, [5, 5])], None).unwrap();
    let noise = (0..25_u8).flat_map(|at| [at.wrapping_mul(97), at.wrapping_mul(151), at * 10, 255]);
    let pixels = Rgba8::from_premultiplied(Vec::from_iter(noise), [5, 5]).unwrap();
    let uploaded = Texture::with_atlas(&atlas, [Page::new(&pixels)]).unwrap();
    let in_memory = Texture::with_atlas(&atlas, [pixels]).unwrap();

    let mut batch = Batch::new([Sprite::EMPTY; 10]);
    batch.set_filter(Filter::Linear);
    for index in 0..10 {
        let sprite = Sprite::new(atlas.frame_at(index).unwrap()).anchor(Anchor::TopLeft);
        batch.push(sprite.scale(4.0).at(index as f32 * 20.0 + 2.0, 2.0)).unwrap();
    }
    let mut expected = BACKGROUND.repeat(200 * 16);
    batch.draw(&mut Canvas::rgba8(&mut expected, 200, 16).unwrap(), &in_memory).unwrap();
    let (actual, ()) = render([200, 16], Rect::new(0.0, 0.0, 200.0, 16.0), || {
        batch.draw(&mut Macroquad, &uploaded).unwrap()
    });
    let worst = actual.iter().zip(&expected).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(worst <= 2, "a channel is {worst} levels from the canvas's");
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
    neighbours_on_the_page_do_not_show();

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
