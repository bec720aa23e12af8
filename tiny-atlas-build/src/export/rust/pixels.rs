//! `PIXELS`: the pages decoded, and converted for a device, at compile time.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{Context, number};
use crate::Image;
use crate::convert::{self, Decoded, PixelFormat};
use crate::support::error::Result;

/// The type of a page in some format, and an array of them.
struct PageArray {
    page_type: TokenStream,
    array: TokenStream,
}

pub(super) fn generate(context: &Context<'_>) -> Result<TokenStream> {
    let formats = &context.options.pixels;
    let Some(first) = formats.first() else { return Ok(quote!()) };
    let name = |format: &PixelFormat| format_ident!("PIXELS_{}", format.to_string().to_uppercase());
    let sheet = Decoded::new(context.sheet, context.limits())?;
    let count = number(context.tables.pages.len());
    let mut items = TokenStream::new();
    for format in formats {
        let pages = page_array(*format, &sheet);
        let PageArray { page_type, array } = pages.map_err(|error| error.of_option("pixels"))?;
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

fn page_array(format: PixelFormat, sheet: &Decoded<'_>) -> Result<PageArray> {
    match format {
        PixelFormat::Rgba8 => Ok(rgba8(sheet)),
        PixelFormat::Rgb565 => rgb565(sheet, false),
        PixelFormat::Rgb565Be => rgb565(sheet, true),
        PixelFormat::Indexed8 => indexed(sheet, 8),
        PixelFormat::Indexed4 => indexed(sheet, 4),
        PixelFormat::Indexed2 => indexed(sheet, 2),
        PixelFormat::Mono => indexed(sheet, 1),
        PixelFormat::Gba => gba(sheet),
    }
}

fn rgba8(sheet: &Decoded<'_>) -> PageArray {
    let pages = sheet.pages.iter().map(|page| bytes_and_size(&convert::rgba8(page), page));
    PageArray {
        page_type: quote!(runtime::pixels::Rgba8),
        array: quote!([#(runtime::pixels::Rgba8::compiled(#pages)),*]),
    }
}

fn rgb565(sheet: &Decoded<'_>, is_big_endian: bool) -> Result<PageArray> {
    let mut pages = Vec::new();
    for page in &sheet.pages {
        let (bytes, key) = convert::rgb565::convert(page, is_big_endian)?;
        let (arguments, key) = (bytes_and_size(&bytes, page), number(key));
        pages.push(quote!(runtime::pixels::Rgb565::compiled(#arguments, #key)));
    }
    Ok(PageArray {
        page_type: quote!(runtime::pixels::Rgb565<#is_big_endian>),
        array: quote!([#(#pages),*]),
    })
}

fn indexed(sheet: &Decoded<'_>, bits: usize) -> Result<PageArray> {
    let (palette, pages) = convert::indexed::convert(sheet, bits)?;
    let pages = pages.iter().zip(&sheet.pages).map(|(bytes, page)| bytes_and_size(bytes, page));
    let colors = palette.iter().map(|entry| match entry.map(|color| color.map(number)) {
        Some([r, g, b]) => quote!(runtime::Color::rgb(#r, #g, #b)),
        None => quote!(runtime::Color::CLEAR),
    });
    let bits = number(bits);
    Ok(PageArray {
        page_type: quote!(runtime::pixels::Indexed<'static, #bits>),
        array: quote!({
            const PALETTE: &[runtime::Color] = &[#(#colors),*];
            [#(runtime::pixels::Indexed::compiled(#pages, PALETTE)),*]
        }),
    })
}

fn gba(sheet: &Decoded<'_>) -> Result<PageArray> {
    let convert::gba::Sprites { tiles, palettes, frames, objects } = convert::gba::convert(sheet)?;
    let frames = frames.iter().map(|objects| {
        let [first, count] = [objects.start, objects.len()].map(number);
        quote!(runtime::pixels::GbaFrame::compiled(#first, #count))
    });
    let objects = objects.iter().map(|object| {
        let (area, [shape, size]) = (object.area, object.shape_and_size);
        let words = [area.x as usize, area.y as usize, object.tile, object.palette].map(number);
        let bytes = [area.width, area.height, shape.into(), size.into()].map(number);
        quote!(runtime::pixels::GbaObject::compiled([#(#words),*], [#(#bytes),*]))
    });
    let palettes = palettes.iter().map(|it| it.map(number)).map(|entries| quote!([#(#entries),*]));
    let (len, bytes) = (number(tiles.len()), Literal::byte_string(&tiles));
    let page_count = number(sheet.pages.len());
    Ok(PageArray {
        page_type: quote!(runtime::pixels::GbaTiles),
        array: quote!({
            static TILES: runtime::__private::Aligned<#len> = runtime::__private::Aligned(*#bytes);
            const FRAMES: &[runtime::pixels::GbaFrame] = &[#(#frames),*];
            const OBJECTS: &[runtime::pixels::GbaObject] = &[#(#objects),*];
            [runtime::pixels::GbaTiles::compiled(&TILES.0, &[#(#palettes),*], FRAMES, OBJECTS); #page_count]
        }),
    })
}

/// One literal for all the bytes: a token for each would take gigabytes to compile.
fn bytes_and_size(bytes: &[u8], image: &Image) -> TokenStream {
    let (bytes, [width, height]) = (Literal::byte_string(bytes), image.size().map(number));
    quote!(#bytes, [#width, #height])
}
