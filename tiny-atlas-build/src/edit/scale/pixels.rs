//! An image at another size.

use crate::Image;
use crate::settings::Resample;
use crate::support::error::Result;

pub(super) fn resized(image: &Image, size: [u16; 2], resample: Resample) -> Result<Image> {
    match resample {
        _ if size.contains(&0) => Ok(Image::new(size)),
        Resample::Nearest => Ok(nearest(image, size)),
        Resample::Smooth => smooth(image, size),
    }
}

/// In whole numbers, so that no rounding gives one pixel of the art more room than another.
fn nearest(image: &Image, size: [u16; 2]) -> Image {
    let under_middle = |axis: usize, at: usize| {
        (2 * at + 1) * usize::from(image.size()[axis]) / (2 * usize::from(size[axis]))
    };
    let mut resized = Image::new(size);
    let columns = Vec::from_iter((0..size[0].into()).map(|x| under_middle(0, x)));
    for y in 0..size[1].into() {
        let row = image.row(under_middle(1, y));
        resized.row_mut(y).iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel = row[x]);
    }
    resized
}

#[cfg(feature = "scale")]
fn smooth(image: &Image, size: [u16; 2]) -> Result<Image> {
    use ::image::Rgba32FImage;
    use ::image::imageops::{FilterType, resize};

    // The library clips at 1, which would cut alpha's overshoot but not the colours', and so change them.
    const OPAQUE: f32 = 0.5;
    let premultiplied = image.pixels().iter().flat_map(|&[r, g, b, a]| {
        [r, g, b, 255].map(|level| f32::from(level) * f32::from(a) * (OPAQUE / 255.0 / 255.0))
    });
    let [width, height] = image.size().map(u32::from);
    let floats = Rgba32FImage::from_raw(width, height, premultiplied.collect()).unwrap_or_default();
    let floats = resize(&floats, size[0].into(), size[1].into(), FilterType::CatmullRom);
    let mut resized = Image::new(size);
    for (pixel, &[r, g, b, a]) in resized.pixels_mut().iter_mut().zip(floats.as_chunks().0) {
        *pixel = [r / a, g / a, b / a, a / OPAQUE].map(|level| (level * 255.0 + 0.5) as u8);
    }
    Ok(resized)
}

#[cfg(not(feature = "scale"))]
fn smooth(_: &Image, _: [u16; 2]) -> Result<Image> {
    Err(crate::Error::not_compiled_in("`resample = \"smooth\"`", "scale"))
}
