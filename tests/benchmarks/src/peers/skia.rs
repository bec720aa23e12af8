//! tiny-skia.

use tiny_atlas::{Filter, Sprite};
use tiny_skia::{FilterQuality, PixmapMut, PixmapPaint, PixmapRef, Transform};

use super::Peer;
use crate::art::{Cut, Scene};

pub fn peer<'a>(scene: &'a Scene, cuts: &'a [Cut]) -> Peer<'a> {
    let quality = if scene.filter == Filter::Linear {
        FilterQuality::Bilinear
    } else {
        FilterQuality::Nearest
    };
    let paint = PixmapPaint { quality, ..PixmapPaint::default() };
    let draw = move |screen: &mut [u32]| {
        let mut screen =
            PixmapMut::from_bytes(bytemuck::cast_slice_mut(screen), scene.size[0], scene.size[1])
                .unwrap();
        for &Sprite { x, y, scale_x: scale, rotation, frame, .. } in scene.batch.iter() {
            let Cut { size: [width, height], anchor, premultiplied, .. } = &cuts[frame.index()];
            let pixmap = PixmapRef::from_bytes(
                bytemuck::cast_slice(premultiplied),
                *width as u32,
                *height as u32,
            );
            let place = Transform::from_translate(-anchor[0], -anchor[1])
                .post_rotate(rotation.to_degrees());
            screen.draw_pixmap(
                0,
                0,
                pixmap.unwrap(),
                &paint,
                place.post_scale(scale, scale).post_translate(x, y),
                None,
            );
        }
    };
    Peer { name: "tiny-skia".into(), draw: Box::new(draw) }
}
