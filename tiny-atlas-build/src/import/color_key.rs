//! Makes the pixels of a colour key clear.

use crate::image::{Format, Image};
use crate::model::Picture;
use crate::settings::{ColorKey, HexColor};
use crate::support::error::Result;

/// The pictures that `decode` makes of an image file, less its key. Also says whether any pixel had that.
pub(super) fn decode_keyed(
    key: ColorKey,
    format: Format,
    bytes: &[u8],
    mut decode: impl FnMut(&[u8]) -> Result<Vec<Picture>>,
) -> Result<(Vec<Picture>, bool)> {
    let mut pictures = decode(bytes)?;
    let changed =
        (key == ColorKey::First).then(|| format.with_first_entry_changed(bytes)).flatten();
    let Some(changed) = changed else {
        let has_key = clear_key(key, &mut pictures);
        return Ok((pictures, has_key));
    };
    for (picture, other) in pictures.iter_mut().zip(decode(&changed)?) {
        let mut image = Image::clone(&picture.image);
        for (pixel, other) in image.pixels_mut().iter_mut().zip(other.image.pixels()) {
            if pixel != other {
                *pixel = [0; 4];
            }
        }
        picture.repaint(image);
    }
    Ok((pictures, true))
}

/// Clears the key of pictures that are not indexed, and says whether any pixel had it.
pub(super) fn clear_key(key: ColorKey, pictures: &mut [Picture]) -> bool {
    let color = match key {
        ColorKey::None => return false,
        ColorKey::First => pictures.first().and_then(Picture::top_left_color),
        ColorKey::Color(rgb) => Some(HexColor::new(rgb).0),
    };
    let is_key = |&[r, g, b, alpha]: &[u8; 4]| alpha != 0 && Some([r, g, b]) == color;
    let mut has_key = false;
    for picture in pictures.iter_mut().filter(|it| it.image.pixels().iter().any(is_key)) {
        let mut image = Image::clone(&picture.image);
        for pixel in image.pixels_mut().iter_mut().filter(|pixel| is_key(pixel)) {
            *pixel = [0; 4];
        }
        picture.repaint(image);
        has_key = true;
    }
    has_key
}
