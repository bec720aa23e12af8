//! Drawing a picture in given colours.

use std::collections::HashMap;

use tiny_atlas_format::color::lightness;

use super::nearest::Nearest;
use crate::image::Image;
use crate::image::color::{Rgb, opaque};
use crate::model::Picture;
use crate::settings::Dither;

/// The order in which the pixels of a square turn lighter.
const BAYER: [[usize; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Clear pixels stay clear, and a colour that is among the given ones stays as it is.
pub(super) fn apply(picture: &Picture, colors: &Nearest, dither: Dither) -> Image {
    match dither {
        Dither::None => {
            let mut known = HashMap::new();
            recolored(&picture.image, |_, color| {
                *known.entry(color).or_insert_with(|| colors.to(color.map(i32::from)))
            })
        }
        Dither::Ordered => {
            let mut known = HashMap::new();
            let [left, top] = picture.offset.map(usize::from);
            // The pattern lies on the canvas, so it stays still however each frame is trimmed.
            recolored(&picture.image, |[x, y], color| {
                known.entry(color).or_insert_with(|| mixture(color, colors))
                    [BAYER[(top + y) % 4][(left + x) % 4]]
            })
        }
        Dither::Diffusion => diffused(&picture.image, colors),
    }
}

/// Visits the opaque pixels row by row.
fn recolored(image: &Image, mut color: impl FnMut([usize; 2], Rgb) -> Rgb) -> Image {
    let mut image = image.clone();
    for y in 0..image.size()[1].into() {
        for (x, pixel) in image.row_mut(y).iter_mut().enumerate() {
            if let Some([r, g, b]) = opaque(*pixel).map(|it| color([x, y], it)) {
                *pixel = [r, g, b, 255];
            }
        }
    }
    image
}

/// Sixteen colours that average to `wanted`, from dark to light. Each makes up for those before it.
fn mixture(wanted: Rgb, colors: &Nearest) -> [Rgb; 16] {
    let mut error = [0; 3];
    let mut mixture = [(); 16].map(|()| {
        let aim = [0, 1, 2].map(|at| i32::from(wanted[at]) + error[at]);
        let color = colors.to(aim);
        error = [0, 1, 2].map(|at| aim[at] - i32::from(color[at]));
        color
    });
    mixture.sort_by_key(|&it| lightness(it));
    mixture
}

/// By Floyd and Steinberg's weights.
fn diffused(image: &Image, colors: &Nearest) -> Image {
    // In sixteenths, for this row and the next, with a column to spare on each side.
    let mut errors = [(); 2].map(|()| vec![[0; 3]; usize::from(image.size()[0]) + 2]);
    let mut row = 0;
    recolored(image, |[x, y], wanted| {
        for _ in std::mem::replace(&mut row, y)..y {
            errors.swap(0, 1);
            errors[1].fill([0; 3]);
        }
        if colors.to(wanted.map(i32::from)) == wanted {
            return wanted;
        }
        // An error that no colour can make up for would otherwise grow without end.
        let aim = [0, 1, 2]
            .map(|at| i32::from(wanted[at]) + (errors[0][x + 1][at] / 16).clamp(-255, 255));
        let color = colors.to(aim);
        for (down, column, weight) in [(0, x + 2, 7), (1, x, 3), (1, x + 1, 5), (1, x + 2, 1)] {
            for at in 0..3 {
                errors[down][column][at] += (aim[at] - i32::from(color[at])) * weight;
            }
        }
        color
    })
}
