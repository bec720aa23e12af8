//! `PIXELS`: the pages decoded, and converted for a device, at compile time.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{Context, Part, number};
use crate::convert::backgrounds::{self, Backgrounds};
use crate::convert::{self, Decoded, PixelFormat};
use crate::image::color::Entry;
use crate::support::error::{Result, Warning};
use crate::{Image, Sheet};

/// The type of a page in some format, and an array of them.
struct PageArray {
    page_type: TokenStream,
    array: TokenStream,
    /// What its bytes are for, and how many each part has.
    parts: Vec<Part>,
}

pub(super) fn generate(
    context: &Context<'_>,
    warnings: &mut Vec<Warning>,
    all_parts: &mut Vec<Part>,
) -> Result<TokenStream> {
    let formats = &context.options.pixels;
    let Some(first) = formats.first() else {
        all_parts.push(("PNG files".into(), context.sheet.file_bytes()));
        return Ok(quote!());
    };
    let name = |format: &PixelFormat| format_ident!("PIXELS_{}", format.to_string().to_uppercase());
    let sheet = Decoded::new(context.sheet)?;
    let count = number(context.tables.pages.len());
    let one_bit = formats.iter().find(|&&it| it != PixelFormat::Rgba8);
    let opacities = one_bit.map(|_| sheet.opacities()).unwrap_or_default();
    let faint = one_bit.and_then(|it| sheet.describe_faint(&opacities, &format!("`{it}`")));
    warnings.extend(faint.map(|it| Warning::new(context.sheet.path(), it)));
    let renumbered = convert::describe_renumbered(&sheet, formats)?;
    warnings.extend(renumbered.map(|it| Warning::new(context.sheet.path(), it)));
    let coverage = sheet.coverages(&opacities);
    let has_coverage = |it: &PixelFormat| {
        matches!(
            it,
            PixelFormat::Rgb565
                | PixelFormat::Rgb565Be
                | PixelFormat::Indexed8
                | PixelFormat::Indexed4
                | PixelFormat::Indexed2
                | PixelFormat::Mono
                | PixelFormat::Banked4
        )
    };
    let coverage = coverage.filter(|_| formats.iter().any(has_coverage));
    all_parts.extend(coverage.as_ref().map(|it| ("which frames are opaque".into(), it.len())));
    let coverage = coverage.map(|it| Literal::byte_string(&it));
    let mut items = quote!();
    let coverage = coverage.map(|bytes| {
        items.extend(quote!(const COVERAGE: &[u8] = #bytes;));
        quote!(.with_coverage(&FRAME_ROWS, COVERAGE))
    });
    for format in formats {
        let pages = page_array(*format, context, &sheet, coverage.as_ref());
        let PageArray { page_type, array, parts } =
            pages.map_err(|error| error.of_option("pixels"))?;
        all_parts
            .extend(parts.into_iter().map(|(what, bytes)| (format!("{format} {what}"), bytes)));
        let name = name(format);
        let doc = format!(" Every page as `{format}`.");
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

/// `coverage` is the call that tells a page which frames are opaque or empty.
fn page_array(
    format: PixelFormat,
    context: &Context<'_>,
    sheet: &Decoded<'_>,
    coverage: Option<&TokenStream>,
) -> Result<PageArray> {
    match format {
        PixelFormat::Rgba8 => Ok(rgba8(sheet)),
        PixelFormat::Rgb565 => rgb565(sheet, false, coverage),
        PixelFormat::Rgb565Be => rgb565(sheet, true, coverage),
        PixelFormat::Indexed8 => indexed(sheet, 8, coverage),
        PixelFormat::Indexed4 => indexed(sheet, 4, coverage),
        PixelFormat::Indexed2 => indexed(sheet, 2, coverage),
        PixelFormat::Mono => indexed(sheet, 1, coverage),
        PixelFormat::Gba => gba(context.sheet, sheet),
        PixelFormat::Runs => runs(sheet),
        PixelFormat::Banked4 => banked(sheet, coverage),
        PixelFormat::MonoMasked => mono_masked(sheet),
        PixelFormat::Wasm4 => wasm4(sheet),
    }
}

fn rgba8(sheet: &Decoded<'_>) -> PageArray {
    let pages = sheet.pages.iter().map(|page| bytes_and_size(&page.premultiplied(), page));
    PageArray {
        page_type: quote!(runtime::pixels::Rgba8),
        array: quote!([#(runtime::pixels::Rgba8::compiled(#pages)),*]),
        parts: vec![part("pixels", sheet.pages.iter().map(Image::pixels))],
    }
}

fn rgb565(
    sheet: &Decoded<'_>,
    is_big_endian: bool,
    coverage: Option<&TokenStream>,
) -> Result<PageArray> {
    let mut pages = Vec::new();
    for page in &sheet.pages {
        let (bytes, key) = convert::rgb565::convert(page, is_big_endian)?;
        let bytes = aligned(&bytes);
        let size = size(page);
        let key = number(key);
        pages.push(quote!(runtime::pixels::Rgb565::compiled(#bytes, #size, #key) #coverage));
    }
    Ok(PageArray {
        page_type: quote!(runtime::pixels::Rgb565<#is_big_endian>),
        array: quote!([#(#pages),*]),
        parts: vec![("pixels".into(), sheet.pages.iter().map(|it| 2 * it.pixels().len()).sum())],
    })
}

fn indexed(sheet: &Decoded<'_>, bits: usize, coverage: Option<&TokenStream>) -> Result<PageArray> {
    let (palette, pages) = convert::indexed::convert(sheet, bits)?;
    let parts = vec![part("pixels", &pages), ("palette".into(), 4 * palette.len())];
    let pages = pages.iter().zip(&sheet.pages).map(|(bytes, page)| bytes_and_size(bytes, page));
    let palette = palette_item(&palette);
    let bits = number(bits);
    Ok(PageArray {
        parts,
        page_type: quote!(runtime::pixels::Indexed<'static, #bits>),
        array: quote!({
            #palette
            [#(runtime::pixels::Indexed::compiled(#pages, PALETTE) #coverage),*]
        }),
    })
}

fn banked(sheet: &Decoded<'_>, coverage: Option<&TokenStream>) -> Result<PageArray> {
    let (palette, pages) = convert::banked::convert(sheet)?;
    let parts = vec![
        part("pixels", pages.iter().flat_map(|it| [&it.indices, &it.switches])),
        ("palettes".into(), 4 * palette.len()),
    ];
    let pages = pages.iter().zip(&sheet.pages).map(|(page, image)| {
        let indices = bytes_and_size(&page.indices, image);
        let switches = Literal::byte_string(&page.switches);
        quote!(runtime::pixels::Indexed::compiled(#indices, PALETTE) #coverage, #switches)
    });
    let palette = palette_item(&palette);
    Ok(PageArray {
        parts,
        page_type: quote!(runtime::pixels::Banked<'static>),
        array: quote!({
            #palette
            [#(runtime::pixels::Banked::compiled(#pages)),*]
        }),
    })
}

fn mono_masked(sheet: &Decoded<'_>) -> Result<PageArray> {
    let pages = convert::mono::convert(sheet)?;
    let parts = vec![part("pixels", &pages)];
    let pages = pages.iter().zip(&sheet.pages).map(|(bytes, page)| bytes_and_size(bytes, page));
    Ok(PageArray {
        parts,
        page_type: quote!(runtime::pixels::MonoMasked),
        array: quote!([#(runtime::pixels::MonoMasked::compiled(#pages)),*]),
    })
}

fn runs(sheet: &Decoded<'_>) -> Result<PageArray> {
    let convert::runs::Runs { starts, bytes, palette } = convert::runs::convert(sheet)?;
    let parts = vec![part("pixels", [&starts, &bytes]), part("palettes", [&palette])];
    let [starts, bytes] = [starts, bytes].map(|it| Literal::byte_string(&it));
    let palette = palette.into_iter().map(number);
    let page_count = number(sheet.pages.len());
    Ok(PageArray {
        parts,
        page_type: quote!(runtime::pixels::Runs<'static>),
        array: quote!([runtime::pixels::Runs::compiled(#starts, #bytes, &[#(#palette),*]); #page_count]),
    })
}

fn wasm4(sheet: &Decoded<'_>) -> Result<PageArray> {
    let convert::wasm4::Sprites { pages, palette, draw_colors } = convert::wasm4::convert(sheet)?;
    let parts = vec![part("pixels", &pages), part("colours", [&draw_colors])];
    let pages = pages.iter().zip(&sheet.pages).map(|(bytes, page)| bytes_and_size(bytes, page));
    let palette = palette.map(number);
    let draw_colors = draw_colors.into_iter().map(number);
    Ok(PageArray {
        parts,
        page_type: quote!(runtime::pixels::Wasm4),
        array: quote!({
            const PALETTE: [u32; 4] = [#(#palette),*];
            const DRAW_COLORS: &[u16] = &[#(#draw_colors),*];
            [#(runtime::pixels::Wasm4::compiled(#pages, PALETTE, DRAW_COLORS)),*]
        }),
    })
}

fn gba(whole: &Sheet, sheet: &Decoded<'_>) -> Result<PageArray> {
    let Backgrounds { words, tile_bytes, .. } =
        backgrounds::convert(sheet, whole.levels(), &whole.schema())?;
    let left_out = backgrounds::frames_of_backgrounds(sheet, whole.levels());
    let convert::gba::Sprites { tiles, palettes, frames, objects } =
        convert::gba::convert(sheet, &left_out)?;
    let parts = vec![
        part("tiles of sprites", [&tiles]),
        part("palettes of sprites", [&palettes]),
        ("objects".into(), 4 * frames.len() + 12 * objects.len()),
        ("tiles of backgrounds".into(), tile_bytes),
        ("maps and palettes of backgrounds".into(), size_of_val(&*words) - tile_bytes),
    ];
    let backgrounds = aligned_words(&words);
    let frames = frames.iter().map(|objects| {
        let [first, count] = [objects.start, objects.len()].map(number);
        quote!(runtime::pixels::GbaFrame::compiled(#first, #count))
    });
    let objects = objects.iter().map(|object| {
        let area = object.area;
        let [shape, size] = object.shape_and_size;
        let words = [area.x as usize, area.y as usize, object.tile, object.palette].map(number);
        let bytes = [area.width, area.height, shape.into(), size.into()].map(number);
        quote!(runtime::pixels::GbaObject::compiled([#(#words),*], [#(#bytes),*]))
    });
    let palettes = palettes.iter().map(|it| it.map(number)).map(|entries| quote!([#(#entries),*]));
    let tiles = aligned(&tiles);
    let page_count = number(sheet.pages.len());
    Ok(PageArray {
        parts,
        page_type: quote!(runtime::pixels::GbaTiles),
        array: quote!({
            const FRAMES: &[runtime::pixels::GbaFrame] = &[#(#frames),*];
            const OBJECTS: &[runtime::pixels::GbaObject] = &[#(#objects),*];
            [runtime::pixels::GbaTiles::compiled(#tiles, &[#(#palettes),*], FRAMES, OBJECTS, #backgrounds); #page_count]
        }),
    })
}

/// The bytes of some arrays.
fn part<'a, T: 'a>(
    what: &str,
    arrays: impl IntoIterator<Item = &'a (impl AsRef<[T]> + ?Sized + 'a)>,
) -> Part {
    (what.into(), arrays.into_iter().map(|it| size_of_val(it.as_ref())).sum())
}

/// One literal for all the bytes: a token for each would take gigabytes to compile.
fn bytes_and_size(bytes: &[u8], image: &Image) -> TokenStream {
    let bytes = Literal::byte_string(bytes);
    let size = size(image);
    quote!(#bytes, #size)
}

fn size(image: &Image) -> TokenStream {
    let [width, height] = image.size().map(number);
    quote!([#width, #height])
}

pub(super) fn aligned_words(words: &[u32]) -> TokenStream {
    aligned(Vec::from_iter(words.iter().map(|word| word.to_le_bytes())).as_flattened())
}

/// Bytes that a processor can load a word at a time.
fn aligned(bytes: &[u8]) -> TokenStream {
    let len = number(bytes.len());
    let bytes = Literal::byte_string(bytes);
    quote!({
        static BYTES: runtime::__private::Aligned<#len> = runtime::__private::Aligned(*#bytes);
        &BYTES.0
    })
}

fn palette_item(entries: &[Entry]) -> TokenStream {
    let colors = entries.iter().map(|entry| match entry.map(|color| color.map(number)) {
        Some([r, g, b]) => quote!(runtime::Color::rgb(#r, #g, #b)),
        None => quote!(runtime::Color::CLEAR),
    });
    quote!(const PALETTE: &[runtime::Color] = &[#(#colors),*];)
}
