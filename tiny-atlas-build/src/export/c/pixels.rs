//! The pixels in a device's format, each under a comment that gives its layout.

use super::header::Header;
use crate::convert::{self, Decoded, PixelFormat};
use crate::image::color::Entry;
use crate::support::error::Result;

pub(super) fn write(sheet: &Decoded<'_>, format: PixelFormat, header: &mut Header) -> Result<()> {
    header.code(&format!("\n/* {} */\n", layout(format).replace('\n', "\n * ")));
    header.define(&format!("PIXELS_{}", format.to_string().to_uppercase()), 1);
    match format {
        PixelFormat::Rgba8 => {
            header.pages("uint8_t", "pixels", sheet.pages.iter().map(crate::Image::premultiplied))
        }
        PixelFormat::Rgb565 | PixelFormat::Rgb565Be => {
            rgb565(sheet, format == PixelFormat::Rgb565Be, header)?
        }
        PixelFormat::Indexed8 => indexed(sheet, 8, header)?,
        PixelFormat::Indexed4 => indexed(sheet, 4, header)?,
        PixelFormat::Indexed2 => indexed(sheet, 2, header)?,
        PixelFormat::Mono => indexed(sheet, 1, header)?,
        PixelFormat::MonoMasked => {
            header.pages("uint8_t", "pixels", convert::mono::convert(sheet)?)
        }
        PixelFormat::Banked4 => {
            let (entries, pages) = convert::banked::convert(sheet)?;
            palette(&entries, header);
            header.numbers("uint8_t", "banks", convert::banked::banks_of_frames(sheet)?);
            header.pages("uint8_t", "pixels", pages.into_iter().map(|it| it.indices));
        }
        PixelFormat::Runs => {
            let runs = convert::runs::convert(sheet)?;
            header.numbers("uint16_t", "palette", runs.palette);
            header.numbers(
                "uint32_t",
                "starts",
                runs.starts.as_chunks().0.iter().copied().map(u32::from_le_bytes),
            );
            header.numbers("uint8_t", "runs", runs.bytes);
        }
        PixelFormat::Wasm4 => {
            let sprites = convert::wasm4::convert(sheet)?;
            header.numbers("uint32_t", "palette", sprites.palette);
            header.numbers("uint16_t", "draw_colors", sprites.draw_colors);
            header.pages("uint8_t", "pixels", sprites.pages);
        }
        PixelFormat::Gba => gba(sheet, header)?,
    }
    Ok(())
}

const fn layout(format: PixelFormat) -> &'static str {
    match format {
        PixelFormat::Rgba8 => {
            "Each page has four bytes a pixel: premultiplied red, green, blue, and alpha."
        }
        PixelFormat::Rgb565 => {
            "Each page has a word a pixel, with red highest. Its key stands for clear."
        }
        PixelFormat::Rgb565Be => {
            "Each page has two bytes a pixel, high first, with red highest. Its key stands for clear."
        }
        PixelFormat::Indexed8
        | PixelFormat::Indexed4
        | PixelFormat::Indexed2
        | PixelFormat::Mono => {
            "Each page has @SHEET_BITS bits a pixel, lowest first, with no gap between rows. They index the\n\
             palette, of 0xAARRGGBB."
        }
        PixelFormat::Banked4 => {
            "Each page has four bits a pixel, lowest first, with no gap between rows. Add 16 times the frame's\n\
             bank, to index the palette, of 0xAARRGGBB."
        }
        PixelFormat::MonoMasked => {
            "Each page is in bands of eight rows. Each column of a band is a byte of which pixels are white, then\n\
             one of which are opaque, with the top pixel lowest."
        }
        PixelFormat::Runs => {
            "A frame is upright, at its start in the runs, or empty if that is 0xffffffff. Numbers are low byte first.\n\
             It starts with its offset in the RGB565 palette, divided by 16, as a uint16_t; then a byte of flags.\n\
             With flag 2 it is opaque, and each row is only indices. Otherwise a row is its length in a byte, or 255\n\
             and that in 16 bits; then runs, each a byte that counts clear pixels, one that counts opaque ones, and those indices.\n\
             With flag 1 an index is a byte. Otherwise it is four bits, lowest first, up to a whole byte."
        }
        PixelFormat::Wasm4 => {
            "Each page is as blitSub takes it with BLIT_2BPP. Set DRAW_COLORS to the frame's first."
        }
        PixelFormat::Gba => {
            "Each frame is a range of upright objects, on tiles of four bits in one-dimensional mapping."
        }
    }
}

fn rgb565(sheet: &Decoded<'_>, is_big_endian: bool, header: &mut Header) -> Result<()> {
    let pages = sheet.pages.iter().map(|it| convert::rgb565::convert(it, is_big_endian));
    let (pages, keys): (Vec<_>, Vec<_>) = pages.collect::<Result<_>>()?;
    header.numbers("uint16_t", "keys", keys);
    let words = |bytes: Vec<u8>| {
        Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes))
    };
    match is_big_endian {
        true => header.pages("uint8_t", "pixels", pages),
        false => header.pages("uint16_t", "pixels", pages.into_iter().map(words)),
    }
    Ok(())
}

fn indexed(sheet: &Decoded<'_>, bits: usize, header: &mut Header) -> Result<()> {
    let (entries, pages) = convert::indexed::convert(sheet, bits)?;
    header.define("BITS", bits);
    palette(&entries, header);
    header.pages("uint8_t", "pixels", pages);
    Ok(())
}

fn palette(entries: &[Entry], header: &mut Header) {
    let colors =
        entries.iter().map(|it| it.map_or(0, |[r, g, b]| u32::from_be_bytes([255, r, g, b])));
    header.numbers(
        "uint32_t",
        "palette",
        colors.map(|it| format!("{it:#010x}")).chain(entries.is_empty().then(|| "0".into())),
    );
}

fn gba(sheet: &Decoded<'_>, header: &mut Header) -> Result<()> {
    let sprites = convert::gba::convert(sheet, &Default::default())?;
    header.code(
        "typedef struct {\n    uint16_t first, count;\n} @sheet_range;\n\n\
         typedef struct {\n    uint16_t left, top; /* on the canvas */\n    uint16_t tile, palette;\n    \
         uint8_t width, height, shape, size;\n} @sheet_object;\n",
    );
    header.table(
        "range",
        "ranges",
        sprites.frames.iter().map(|it| [it.start, it.len()].map(|it| it as i64)),
    );
    let objects = sprites.objects.iter().map(|it| {
        let area = it.area;
        let [shape, size] = it.shape_and_size.map(i64::from);
        [
            area.x.into(),
            area.y.into(),
            it.tile as i64,
            it.palette as i64,
            area.width.into(),
            area.height.into(),
            shape,
            size,
        ]
    });
    header.table("object", "objects", objects);
    header.numbers("uint16_t", "palettes", sprites.palettes.concat());
    header.numbers("uint8_t", "tiles", sprites.tiles);
    Ok(())
}
