//! `PIXELS`: the pages decoded, and converted for a device, at compile time.

mod gba;
mod indexed;
mod rgb565;

use std::fmt;
use std::str::FromStr;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use tiny_atlas_format::color::{OPAQUE_FROM, premultiply};

use super::{Context, number};
use crate::error::{Error, Result};
use crate::image::{Image, Pixel};

/// A form in which a program can hold a sheet's pixels.
///
/// All but `Rgba8` keep one bit of alpha: a pixel is drawn if it is at least half opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelFormat {
    /// `rgba8`: four premultiplied bytes.
    Rgba8,
    /// `rgb565`: 16 bits, low byte first.
    Rgb565,
    /// `rgb565_be`: 16 bits, high byte first.
    Rgb565Be,
    /// `indexed8`: at most 256 colours, counting clear.
    Indexed8,
    /// `indexed4`: at most 16 colours, counting clear.
    Indexed4,
    /// `indexed2`: at most 4 colours, counting clear.
    Indexed2,
    /// `mono`: one bit, so two colours, or one and clear.
    Mono,
    /// `gba`: the Game Boy Advance's tiles, with at most 15 colours a frame.
    Gba,
}

const NAMES: [(&str, PixelFormat); 8] = [
    ("rgba8", PixelFormat::Rgba8),
    ("rgb565", PixelFormat::Rgb565),
    ("rgb565_be", PixelFormat::Rgb565Be),
    ("indexed8", PixelFormat::Indexed8),
    ("indexed4", PixelFormat::Indexed4),
    ("indexed2", PixelFormat::Indexed2),
    ("mono", PixelFormat::Mono),
    ("gba", PixelFormat::Gba),
];

impl FromStr for PixelFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        NAMES.iter().find(|(known, _)| *known == name).map(|&(_, format)| format).ok_or_else(|| {
            let help = format!("use one of {}", NAMES.map(|(name, _)| name).join(", "));
            Error::new(format!("`{name}` is not a pixel format"), help)
        })
    }
}

impl fmt::Display for PixelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

/// The type of a page in some format, and an array of them.
struct Pages {
    page_type: TokenStream,
    array: TokenStream,
}

pub(super) fn generate(context: &Context<'_>) -> Result<TokenStream> {
    let formats = &context.options.pixels;
    let Some(first) = formats.first() else { return Ok(quote!()) };
    let name = |format: &PixelFormat| format_ident!("PIXELS_{}", format.to_string().to_uppercase());
    let (images, count) = (context.sheet.images()?, number(context.tables.pages.len()));
    let mut items = TokenStream::new();
    for format in formats {
        let pages = convert(*format, context, &images);
        let Pages { page_type, array } = pages.map_err(|error| error.of_option("pixels"))?;
        let (name, doc) = (name(format), format!(" Every page as `{format}`."));
        let compiled = quote! {
            #[doc = #doc]
            pub static #name: runtime::Texture<Sheet, #page_type, [#page_type; #count]> =
        };
        items.extend(match &context.reload {
            None => quote!(#compiled runtime::Texture::from_array(#array);),
            Some(condition) => {
                let (live_type, live) = super::reload::live_pixels(&quote!(COMPILED_PIXELS));
                quote! {
                    static COMPILED_PIXELS: [#page_type; #count] = #array;
                    #[cfg(not(#condition))]
                    #compiled runtime::Texture::from_array(COMPILED_PIXELS);
                    #[cfg(#condition)]
                    #[doc = #doc]
                    pub static #name: #live_type = #live;
                }
            }
        });
    }
    let first = name(first);
    Ok(quote! {
        #items
        #[allow(unused_imports)]
        pub use self::#first as PIXELS;
    })
}

fn convert(format: PixelFormat, context: &Context<'_>, images: &[Image]) -> Result<Pages> {
    match format {
        PixelFormat::Rgba8 => Ok(rgba8(images)),
        PixelFormat::Rgb565 => rgb565::convert(images, false),
        PixelFormat::Rgb565Be => rgb565::convert(images, true),
        PixelFormat::Indexed8 => indexed::convert(context, images, 8),
        PixelFormat::Indexed4 => indexed::convert(context, images, 4),
        PixelFormat::Indexed2 => indexed::convert(context, images, 2),
        PixelFormat::Mono => indexed::convert(context, images, 1),
        PixelFormat::Gba => gba::convert(context, images),
    }
}

fn rgba8(images: &[Image]) -> Pages {
    let pages = images.iter().map(|image| {
        let mut copy = image.clone();
        for pixel in copy.pixels_mut() {
            match pixel[3] {
                255 => {}
                0 => *pixel = [0; 4],
                _ => *pixel = premultiply(*pixel),
            }
        }
        let arguments = bytes_and_size(&copy.into_bytes(), image);
        quote!(runtime::pixels::Rgba8::compiled(#arguments))
    });
    Pages { page_type: quote!(runtime::pixels::Rgba8), array: quote!([#(#pages),*]) }
}

/// One literal for all the bytes: a token for each would take gigabytes to compile.
fn bytes_and_size(bytes: &[u8], image: &Image) -> TokenStream {
    let (bytes, [width, height]) = (Literal::byte_string(bytes), image.size().map(number));
    quote!(#bytes, [#width, #height])
}

/// A pixel's colour, for a format with one bit of alpha.
fn opaque([r, g, b, alpha]: Pixel) -> Option<[u8; 3]> {
    (alpha >= OPAQUE_FROM).then_some([r, g, b])
}

/// A frame, for an error message.
fn describe_frame(context: &Context<'_>, index: usize) -> String {
    let document = &context.sheet.document;
    let animation = document.animations.iter().find(|it| it.frames().contains(&index));
    match (&document.frames[index].name, animation) {
        (Some(name), _) => format!("frame {name:?}"),
        (None, Some(it)) => format!("frame {} of {:?}", index - usize::from(it.start), it.name),
        (None, None) => format!("frame {index}"),
    }
}

/// Gives `visit` each frame's index and upright pixels, or else an earlier frame that has the same.
fn for_each_frame(
    context: &Context<'_>,
    images: &[Image],
    mut visit: impl FnMut(usize, Result<Image, usize>) -> Result<()>,
) -> Result<()> {
    let mut budget = context.sheet.budget();
    let mut seen = std::collections::HashMap::new();
    for (index, frame) in context.sheet.document.frames.iter().enumerate() {
        let first =
            *seen.entry((frame.page, frame.position, frame.size, frame.rotated)).or_insert(index);
        if first == index {
            budget.spend_on(frame.size)?;
            visit(index, Ok(images[usize::from(frame.page)].frame_pixels(frame)))?;
        } else {
            visit(index, Err(first))?;
        }
    }
    Ok(())
}
