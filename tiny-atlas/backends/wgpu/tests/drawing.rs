//! The conformance suite, and what only this backend has. It needs an adapter, if only in software.

#[path = "../examples/headless/gpu.rs"]
mod gpu;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use gpu::{Gpu, begin};
use tiny_atlas::pixels::Rgba8;
use tiny_atlas::{Anchor, Batch, Sprite, Texture, Transform};
use tiny_atlas_conformance::sheet::{Frame, Sheet};
use tiny_atlas_conformance::{BACKGROUND, HEIGHT, Suite, WIDTH};
use tiny_atlas_wgpu::{Error, Renderer};
use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm, Rgba8UnormSrgb};

const BLACK: [u8; 4] = [0, 0, 0, 255];

fn gpu() -> MutexGuard<'static, Gpu> {
    static GPU: LazyLock<Mutex<Gpu>> = LazyLock::new(|| Mutex::new(Gpu::new().unwrap()));
    GPU.lock().unwrap_or_else(PoisonError::into_inner)
}

fn dots(
    count: usize,
    sprite: impl Fn(Sprite<Sheet>) -> Sprite<Sheet>,
) -> Batch<Vec<Sprite<Sheet>>> {
    let mut batch = Batch::new(Vec::with_capacity(count));
    (0..count)
        .for_each(|_| batch.push(sprite(Sprite::new(Frame::Dot).anchor(Anchor::TopLeft))).unwrap());
    batch
}

#[test]
fn passes_the_conformance_suite() {
    let gpu = gpu();
    for format in [Rgba8Unorm, Bgra8Unorm] {
        let target = gpu.target([WIDTH, HEIGHT], format);
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, format);
        let texture = renderer.load().unwrap();
        let suite = Suite::new().failures_in(env!("CARGO_TARGET_TMPDIR")).run(|scene| {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            scene.draw(
                &mut renderer
                    .in_pass(&mut begin(&mut encoder, &target, Some(BACKGROUND)), [WIDTH, HEIGHT]),
                &texture,
            )?;
            let mut pixels = gpu.read(encoder, &target)?;
            pixels
                .chunks_mut(4)
                .filter(|_| format == Bgra8Unorm)
                .for_each(|pixel| pixel.swap(0, 2));
            Ok(pixels)
        });
        suite.unwrap();
    }
}

#[test]
fn an_srgb_target_keeps_opaque_colours_and_blends_in_linear_light() {
    let gpu = gpu();
    let target = gpu.target([2, 1], Rgba8UnormSrgb);
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Rgba8UnormSrgb);
    let texture = renderer.load().unwrap();
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = begin(&mut encoder, &target, Some(BLACK));
    let backend = &mut renderer.in_pass(&mut pass, [2, 1]);
    dots(1, |it| it.color([200, 100, 7])).draw(backend, &texture).unwrap();
    dots(1, |it| it.at(1.0, 0.0).alpha(0.5)).draw(backend, &texture).unwrap();
    drop(pass);
    // Half of white's light is 1.055 × 0.5^(1/2.4) − 0.055 of 255.
    let actual = gpu.read(encoder, &target).unwrap();
    let expected = [200, 100, 7, 255, 188, 188, 188, 255];
    assert!(
        actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= 1),
        "{actual:?}"
    );
}

#[test]
fn passes_sheets_and_cameras_share_a_submission_while_buffers_grow() {
    let gpu = gpu();
    let target = gpu.target([4, 1], Rgba8Unorm);
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Rgba8Unorm);
    let texture = renderer.load().unwrap();
    let atlas = tiny_atlas::parse("f 1 0 1 1 0 0 0 v 1", [2, 1]).unwrap();
    let page =
        renderer.upload(&Rgba8::from_premultiplied([9, 9, 9, 255, 1, 2, 3, 255], [2, 1]).unwrap());
    let parsed = Texture::with_atlas(&atlas, page).unwrap();
    let mut other = Batch::new([Sprite::EMPTY]);
    other
        .push(Sprite::new(atlas.frame_at(0).unwrap()).at(3.0, 0.0).anchor(Anchor::TopLeft))
        .unwrap();
    let mut moved = dots(9000, |it| it.color(0x00ff00));
    moved.set_transform(Transform::translation(1.0, 0.0));

    let mut sizes = Vec::new();
    for _ in 0..4 {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin(&mut encoder, &target, Some(BLACK));
        let backend = &mut renderer.in_pass(&mut pass, [4, 1]);
        dots(1, |it| it.color(0xff0000)).draw(backend, &texture).unwrap();
        moved.draw(backend, &texture).unwrap();
        other.draw(backend, &parsed).unwrap();
        assert_eq!(backend.draw_calls(), 3);
        drop(pass);
        let blue = dots(1, |it| it.at(2.0, 0.0).color(0x0000ff));
        blue.draw(&mut renderer.in_pass(&mut begin(&mut encoder, &target, None), [4, 1]), &texture)
            .unwrap();
        assert_eq!(
            gpu.read(encoder, &target).unwrap(),
            [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 1, 2, 3, 255]
        );
        sizes.push(renderer.buffer_bytes());
    }
    assert_eq!(sizes[1], sizes[3], "buffers are reused");
}

#[test]
fn each_run_on_a_page_is_one_draw_call() {
    let gpu = gpu();
    let target = gpu.target([4, 4], Rgba8Unorm);
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Rgba8Unorm);
    let texture = renderer.load().unwrap();
    let mut batch = dots(100_000, |it| it);
    batch.sprites_mut()[500..600].fill(Sprite::new(Frame::SecondPage));
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = begin(&mut encoder, &target, None);
    let backend = &mut renderer.in_pass(&mut pass, [4, 4]);
    batch.draw(backend, &texture).unwrap();
    assert_eq!(backend.draw_calls(), 3);
}

#[test]
fn a_page_over_the_devices_limit_is_an_error() {
    let gpu = gpu();
    let wide = Rgba8::from_premultiplied(vec![0; 2049 * 4], [2049, 1]).unwrap();
    let error = Renderer::new(&gpu.device, &gpu.queue, Rgba8Unorm).upload(&wide).unwrap_err();
    assert!(matches!(error, Error::PageSize { size: [2049, 1], limit: 2048, .. }));
    assert!(error.to_string().contains("--max-size 2048"));
}
