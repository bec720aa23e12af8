//! The CPU time of handing moving sprites to a GPU, beside macroquad's `draw_texture_ex`.
//!
//! No figure includes the GPU's own work, nor the driver's when a frame is submitted. The wgpu backend leaves
//! the geometry to the GPU, so its only fair peer is a copy.

#[path = "../../../../tiny-atlas/backends/wgpu/examples/headless/gpu.rs"]
#[allow(dead_code, reason = "nothing is read back here")]
mod headless;

use std::cell::RefCell;
use std::hint::black_box;

use benchmarks::{Discs, HEIGHT, Mesh, SOFT, WIDTH, discs, race, report, scatter, time};
use macroquad::prelude::*;
use tiny_atlas::Vertex;
use tiny_atlas_macroquad::Macroquad;

#[macroquad::main("benchmark")]
async fn main() {
    let gpu = headless::Gpu::new().unwrap();
    for count in [8000, 100_000] {
        compare(&gpu, count);
    }
    large_table(&gpu);
}

/// A hundred draw calls of one sprite each.
fn large_table(gpu: &headless::Gpu) {
    let target = gpu.target([8, 8], wgpu::TextureFormat::Rgba8Unorm);
    let renderer =
        RefCell::new(tiny_atlas_wgpu::Renderer::new(&gpu.device, &gpu.queue, target.format()));
    let atlases = [10_000, 2].map(|count| {
        tiny_atlas::parse(&format!("f {}v 1", "0 0 32 32 0 0 0 ".repeat(count)), [64, 32]).unwrap()
    });
    let [mut large, mut small] = atlases.each_ref().map(|atlas| {
        let texture = tiny_atlas::Texture::with_atlas(
            atlas,
            [renderer.borrow().upload(&discs::PIXELS.pages()[0]).unwrap()],
        )
        .unwrap();
        let mut batch = tiny_atlas::Batch::new([tiny_atlas::Sprite::EMPTY]);
        batch.push(tiny_atlas::Sprite::new(atlas.frame_at(1).unwrap())).unwrap();
        let renderer = &renderer;
        let target = &target;
        move || {
            in_wgpu(gpu, target, |pass| {
                let renderer = &mut *renderer.borrow_mut();
                let mut backend = renderer.in_pass(pass, [WIDTH, HEIGHT]);
                time(|| (0..100).for_each(|_| batch.draw(&mut backend, &texture).unwrap()))
            })
        }
    });
    let [large, small] = race([&mut large, &mut small]);
    report("a draw call on a sheet of 10,000 frames", 100, large, "on one of 2", small);
}

fn in_wgpu(
    gpu: &headless::Gpu,
    target: &wgpu::Texture,
    draw: impl FnOnce(&mut wgpu::RenderPass<'_>) -> f64,
) -> f64 {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let seconds = draw(&mut headless::begin(&mut encoder, target, None));
    gpu.queue.submit([encoder.finish()]);
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    seconds
}

fn compare(gpu: &headless::Gpu, count: usize) {
    let batch = RefCell::new(scatter(count, SOFT, true));
    let timed = |draw: &mut dyn FnMut(&Discs)| {
        let batch = &mut *batch.borrow_mut();
        for sprite in batch.iter_mut() {
            sprite.y = (sprite.y + 1.0) % HEIGHT as f32;
            sprite.rotation = (sprite.rotation + 0.01) % 6.0;
        }
        time(|| draw(batch))
    };
    let theirs = Texture2D::from_file_with_format(discs::PNG, None);
    let ours = tiny_atlas_macroquad::load().unwrap();

    // A tiny target keeps a software adapter from taking all day over the untimed part.
    let target = gpu.target([8, 8], wgpu::TextureFormat::Rgba8Unorm);
    let mut renderer = tiny_atlas_wgpu::Renderer::new(&gpu.device, &gpu.queue, target.format());
    let pages = renderer.load().unwrap();
    let mut mesh = Mesh(vec![Vertex::default(); count * 4]);
    let mut staging = batch.borrow().sprites().to_vec();
    let from = vec![1_u8; count * 80];
    let mut to = vec![0_u8; count * 80];

    let [peer, backend, wgpu, vertices, copy, copy_of_sprites] = race([
        &mut || in_macroquad(|| timed(&mut |batch| draw_each(batch, &theirs))),
        &mut || in_macroquad(|| timed(&mut |batch| batch.draw(&mut Macroquad, &ours).unwrap())),
        &mut || {
            in_wgpu(gpu, &target, |pass| {
                timed(&mut |batch| {
                    let mut backend = renderer.in_pass(pass, [WIDTH, HEIGHT]);
                    batch.draw(&mut backend, &pages).unwrap();
                    assert_eq!(backend.draw_calls(), 1);
                })
            })
        },
        &mut || timed(&mut |batch| batch.draw(&mut mesh, &discs::PIXELS).unwrap()),
        &mut || timed(&mut |_| black_box(&mut to).copy_from_slice(black_box(&from))),
        &mut || timed(&mut |batch| black_box(&mut staging).copy_from_slice(batch.sprites())),
    ]);
    report(
        &format!("the macroquad backend, {count} sprites"),
        count,
        backend,
        "`draw_texture_ex`",
        peer,
    );
    report(&format!("vertices, {count} sprites"), count, vertices, "`memcpy` of the output", copy);
    report(
        &format!("wgpu, with the upload, {count} sprites"),
        count,
        wgpu,
        "`memcpy` of the sprites",
        copy_of_sprites,
    );
}

/// Throws the draw calls away afterwards, as the end of a frame does once it has run them.
fn in_macroquad(draw: impl FnOnce() -> f64) -> f64 {
    let seconds = draw();
    clear_background(BLACK);
    // SAFETY: nothing else holds macroquad's context here. Only a flush empties its buffers.
    unsafe { get_internal_gl() }.flush();
    seconds
}

fn draw_each(batch: &Discs, texture: &Texture2D) {
    for sprite in batch.iter() {
        let side = 32.0 * sprite.scale_x;
        let parameters = DrawTextureParams {
            dest_size: Some(vec2(side, side)),
            source: Some(Rect::new(0.0, 0.0, 32.0, 32.0)),
            rotation: sprite.rotation,
            ..Default::default()
        };
        draw_texture_ex(texture, sprite.x - side / 2.0, sprite.y - side / 2.0, WHITE, parameters);
    }
}
