//! pixman, in the format that it has its SIMD paths for.

use pixman::{FTransform, FormatCode, Image, Operation, Solid, Transform};
use tiny_atlas::{Color, Filter, Sprite};

use super::Peer;
use crate::art::{Cut, Scene};

pub fn peer<'a>(scene: &'a Scene, cuts: &'a [Cut]) -> Peer<'a> {
    let filter = if scene.filter == Filter::Linear {
        pixman::Filter::Bilinear
    } else {
        pixman::Filter::Nearest
    };
    let mut images =
        Vec::from_iter(cuts.iter().map(|it| image(it.premultiplied.clone().leak(), it.size)));
    images.iter_mut().for_each(|it| it.set_filter(filter, &[]).unwrap());
    let mut tinted = image(vec![0; 256 * 256].leak(), [256; 2]);
    let draw = move |screen: &mut [u32]| {
        let mut screen = image(screen, scene.size.map(|it| it as usize));
        for sprite in scene.batch.iter() {
            let cut = &cuts[sprite.frame.index()];
            let image = &mut images[sprite.frame.index()];
            let mut corner = ((sprite.x - cut.anchor[0]) as i32, (sprite.y - cut.anchor[1]) as i32);
            let mut size = (cut.size[0] as i32, cut.size[1] as i32);
            if sprite.rotation != 0.0 {
                (corner, size) = turn(image, sprite, cut);
            }
            if sprite.color == Color::WHITE {
                screen.composite32(Operation::Over, image, None, (0, 0), (0, 0), corner, size);
            } else {
                // Such a mask would also give each channel its own alpha, so tinting is a step of its own.
                tinted.composite32(
                    Operation::Src,
                    image,
                    Some(&tint(sprite.color)),
                    (0, 0),
                    (0, 0),
                    (0, 0),
                    size,
                );
                screen.composite32(Operation::Over, &tinted, None, (0, 0), (0, 0), corner, size);
            }
        }
    };
    Peer { name: "pixman".into(), draw: Box::new(draw) }
}

/// A mask that multiplies each channel by its own factor.
fn tint(color: Color) -> Solid<'static> {
    let [r, g, b, a] = color.premultiplied().map(|it| u16::from(it) * 257);
    let mut mask = Solid::new(pixman::Color::new(b, g, r, a)).unwrap();
    mask.set_component_alpha(true);
    mask
}

fn image(pixels: &mut [u32], [width, height]: [usize; 2]) -> Image<'_, 'static> {
    Image::from_slice_mut(FormatCode::A8R8G8B8, width, height, pixels, width * 4, false).unwrap()
}

/// Sets the image's transform, and returns the corner and the size of the box round it on the screen.
fn turn(image: &mut Image<'_, '_>, sprite: &Sprite, cut: &Cut) -> ((i32, i32), (i32, i32)) {
    let (sine, cosine) = f64::from(sprite.rotation).sin_cos();
    let scale = f64::from(sprite.scale_x);
    let [anchor_x, anchor_y] = cut.anchor.map(f64::from);
    let [width, height] = cut.size.map(|it| it as f64);
    // From the sprite's position to the box's corner.
    let middle_x = width / 2.0 - anchor_x;
    let middle_y = height / 2.0 - anchor_y;
    let reach_x = (cosine.abs() * width + sine.abs() * height) / 2.0 * scale;
    let reach_y = (sine.abs() * width + cosine.abs() * height) / 2.0 * scale;
    let left =
        (f64::from(sprite.x) + (middle_x * cosine - middle_y * sine) * scale - reach_x).floor();
    let top =
        (f64::from(sprite.y) + (middle_x * sine + middle_y * cosine) * scale - reach_y).floor();
    let x = left - f64::from(sprite.x);
    let y = top - f64::from(sprite.y);
    let sine = sine / scale;
    let cosine = cosine / scale;
    let inverse = FTransform::new([
        [cosine, sine, anchor_x + x * cosine + y * sine],
        [-sine, cosine, anchor_y - x * sine + y * cosine],
        [0.0, 0.0, 1.0],
    ]);
    image.set_transform(Transform::try_from(inverse).unwrap()).unwrap();
    ((left as i32, top as i32), ((2.0 * reach_x) as i32 + 2, (2.0 * reach_y) as i32 + 2))
}
