//! The canvas: any frame, any numbers, and a picture that is the same when drawn in strips.
#![no_main]

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use tiny_atlas::pixels::Rgba8;
use tiny_atlas::{
    Anchor, Batch, Blend, Canvas, Crop, Filter, IntSprite, Rect, Sprite, Texture, Transform, Vertex,
};

#[derive(Arbitrary, Debug)]
struct Scene {
    stored: [u8; 4],
    local: [u16; 2],
    canvas: [u16; 2],
    choices: u16,
    pose: [f32; 5],
    colors: [[u8; 4]; 2],
    camera: Option<[[f32; 2]; 3]>,
    clip: Option<(i32, i32, u32, u32)>,
    crop: Option<(i8, i8, u8, u16)>,
    whole: [i16; 4],
}

libfuzzer_sys::fuzz_target!(|scene: Scene| {
    let choice = |shift: u16, count: usize| usize::from(scene.choices >> shift) % count;
    let [x, y, width, height] = scene.stored.map(|it| it % 17);
    let [left, top] = scene.local;
    let text = format!(
        "f {x} {y} {width} {height} {left} {top} {} v 1 canvas 4 0 0 {} {}",
        choice(0, 2),
        scene.canvas[0],
        scene.canvas[1]
    );
    let Ok(atlas) = tiny_atlas::parse(&text, [16, 16]) else { return };
    let is_hard = choice(12, 2) == 1;
    let byte = |at: u32| {
        if is_hard && at % 4 == 3 { [0, 255, 255][at as usize % 3] } else { (at * 37) as u8 }
    };
    let page = Rgba8::from_straight(Vec::from_iter((0..1024_u32).map(byte)), [16, 16]);
    let texture = Texture::with_atlas(&atlas, page).unwrap();
    let frame = atlas.frame_at(0).unwrap();

    let anchor =
        [Anchor::Pivot, Anchor::TopLeft, Anchor::BottomRight, Anchor::Center][choice(1, 4)];
    let [x, y, scale_x, scale_y, rotation] = scene.pose;
    let [color, flash] = scene.colors;
    let sprite =
        Sprite::new(frame).at(x, y).scale_xy(scale_x, scale_y).rotation(rotation).anchor(anchor);
    let sprite = Sprite::flip_x(sprite, choice(3, 2) == 1)
        .color(color)
        .flash(flash, f32::from(flash[3]) / 255.0);
    let crop = scene.crop.map_or(Crop::NONE, |(x, y, w, h)| {
        Rect::new(x.into(), y.into(), w.into(), h.into()).into()
    });
    let clip = scene.clip.map(|(x, y, width, height)| Rect::new(x, y, width, height));
    let mut floats = Batch::with_crops([Sprite::EMPTY], [Crop::NONE]);
    floats.push_cropped(sprite, crop).unwrap();
    floats.set_blend(
        [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen, Blend::Replace][choice(8, 5)],
    );
    floats.set_filter([Filter::Nearest, Filter::Linear][choice(4, 2)]);
    floats.set_clip(clip);
    if let Some([x_axis, y_axis, origin]) = scene.camera {
        floats.set_transform(Transform { x_axis, y_axis, origin });
    }
    let mut ints = Batch::with_crops([IntSprite::EMPTY], [Crop::NONE]);
    let [x, y, offset_x, offset_y] = scene.whole;
    ints.push_cropped(
        IntSprite::new(frame).at(x, y).anchor(anchor).flip_y(choice(5, 2) == 1),
        crop,
    )
    .unwrap();
    ints.set_offset(offset_x, offset_y);
    ints.set_clip(clip);

    let draw = |bytes: &mut [u8], top: i32| {
        let rows = bytes.len() as u32 / (21 * 4);
        let mut canvas = Canvas::rgba8(bytes, 21, rows).unwrap().at(0, top);
        floats.draw(&mut canvas, &texture).unwrap();
        ints.draw(&mut canvas, &texture).unwrap();
    };
    let mut whole = [99; 21 * 20 * 4];
    let mut strips = [99; 21 * 20 * 4];
    draw(&mut whole, 0);
    strips.chunks_mut(21 * 7 * 4).zip((0..).step_by(7)).for_each(|(strip, top)| draw(strip, top));
    assert!(whole == strips);
    floats.draw(&mut Canvas::rgb565(&mut [0; 21 * 20], 21, 20).unwrap(), &texture).unwrap();
    floats.draw(&mut Mesh, &texture).unwrap();

    // Eight uncropped sprites take the vertices' vector path.
    let mut eight = Batch::new([Sprite::EMPTY; 8]);
    while eight.push(sprite).is_ok() {}
    eight.set_transform(floats.transform());
    eight.draw(&mut Mesh, &texture).unwrap();
});

struct Mesh;

impl<T> tiny_atlas::Backend<T> for Mesh {
    type Error = ();

    fn draw(&mut self, _: &T, list: tiny_atlas::DrawList<'_>) -> Result<(), ()> {
        let mut vertices = [Vertex::default(); 32];
        list.write_vertices(&mut vertices);
        assert!(vertices.iter().flat_map(|vertex| vertex.position).all(f32::is_finite));
        Ok(())
    }
}
