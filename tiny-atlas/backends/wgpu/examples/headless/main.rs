//! Draws a ring of knights on the GPU, and writes `knights.png` or the file that you name.

mod gpu;

use tiny_atlas::{Batch, Sprite, Transform};
use tiny_atlas_wgpu::Renderer;

tiny_atlas::include_atlas!("../../assets/hero.png");

const SIZE: [u32; 2] = [480, 480];

fn main() -> gpu::Result<()> {
    let gpu = gpu::Gpu::new()?;
    let target = gpu.target(SIZE, wgpu::TextureFormat::Rgba8Unorm);
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target.format());
    let texture = renderer.load::<hero::Sheet>()?;

    let mut batch = Batch::new([Sprite::EMPTY; 14]);
    batch.set_transform(Transform::IDENTITY.scale(3.0).translate(240.0, 240.0));
    for (index, frame) in hero::Frame::ALL.into_iter().enumerate() {
        let angle = index as f32 / 14.0 * std::f32::consts::TAU;
        batch
            .push(Sprite::new(frame).at(angle.sin() * 62.0, angle.cos() * -62.0).rotation(angle))?;
    }

    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = gpu::begin(&mut encoder, &target, Some([43, 42, 69, 255]));
    batch.draw(&mut renderer.in_pass(&mut pass, SIZE), &texture)?;
    drop(pass);

    let path = std::env::args().nth(1).unwrap_or("knights.png".into());
    let mut png = png::Encoder::new(std::fs::File::create(&path)?, SIZE[0], SIZE[1]);
    png.set_color(png::ColorType::Rgba);
    png.write_header()?.write_image_data(&gpu.read(encoder, &target)?)?;
    println!("wrote {path}");
    Ok(())
}
