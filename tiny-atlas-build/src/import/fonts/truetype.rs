//! TTF and OTF, drawn at one size.

use ab_glyph::{Font, FontRef, OutlinedGlyph, VariableFont};
use ttf_parser::{Face, GlyphId, PlatformId, Tag};

use super::kerning;
use super::raw_font::{RawFont, UNKNOWN, Wanted, check_glyph_count};
use crate::Image;
use crate::import::Reading;
use crate::model::Picture;
use crate::settings::FontSettings;
use crate::support::error::{Error, Result};
use crate::support::limits::check_size;

const MAX_SIZE: f32 = 1024.0;
const WEIGHT_AXIS: &[u8; 4] = b"wght";
const REGULAR: u16 = 400;
/// What a symbol font adds to each character's code.
const SYMBOL_PAGE: u32 = 0xf000;

pub(super) fn read(
    reading: &mut Reading<'_>,
    settings: &FontSettings,
    wanted: Wanted<'_>,
    bytes: &[u8],
) -> Result<RawFont> {
    let damaged = |why: &dyn std::fmt::Display| {
        Error::new(format!("the font cannot be read: {why}"), "copy it again")
    };
    let mut face = Face::parse(bytes, 0).map_err(|error| damaged(&error))?;
    let mut font = FontRef::try_from_slice(bytes).map_err(|error| damaged(&error))?;
    let Some(size) = settings.size.filter(|it| (1.0..=MAX_SIZE).contains(it)) else {
        return Err(Error::setting(
            format!("it needs a `size` from 1 to {MAX_SIZE}"),
            "give the pixels to the em, as in `size = 8`",
        ));
    };
    if let Some(weight) = weight(&face, settings.weight, wanted.earlier.is_none())? {
        face.set_variation(Tag::from_bytes(WEIGHT_AXIS), weight);
        font.set_variation(WEIGHT_AXIS, weight);
    }
    if font.height_unscaled() <= 0.0 {
        return Err(damaged(&"its `hhea` table gives its lines no height"));
    }
    let to_pixels = size / f32::from(face.units_per_em());
    let pixels = |units: f32| (units * to_pixels).round() as i16;
    let baseline = pixels(font.ascent_unscaled());
    let mut raw = RawFont::new(
        pixels(font.height_unscaled() + font.line_gap_unscaled()).max(1) as u16,
        baseline,
    );

    let ascii = || (' '..='~').chain(settings.fallback).collect();
    let characters = wanted.chosen.cloned().unwrap_or_else(ascii).into_iter();
    let mut glyphs = Vec::from_iter(
        characters
            .filter(|&it| wanted.is_missing(it))
            .filter_map(|it| Some((it, glyph_id(&face, it)?))),
    );
    if wanted.earlier.is_none()
        && !glyphs.iter().any(|&(it, _)| it == UNKNOWN || it == settings.fallback.unwrap_or('?'))
    {
        glyphs.push((UNKNOWN, GlyphId(0)));
    }
    check_glyph_count(glyphs.len())?;

    // All that can be too large is measured before any glyph is drawn.
    let mut outlines = Vec::new();
    for &(character, id) in &glyphs {
        let at = |error: Error| error.at(format_args!("glyph {character:?}"));
        let outline = font
            .outline_glyph(ab_glyph::GlyphId(id.0).with_scale(font.height_unscaled() * to_pixels));
        let bounds = outline.as_ref().map(OutlinedGlyph::px_bounds).unwrap_or_default();
        let size =
            check_size("it", [bounds.width(), bounds.height()].map(|it| it as i64)).map_err(at)?;
        // The rasteriser has a float for each pixel too.
        reading.budget.spend(2 * u64::from(size[0]) * u64::from(size[1])).map_err(at)?;
        // A letter without an outline is a gap in the font, or a picture in colour, which is not read.
        if outline.is_some() || is_blank(character) {
            outlines.push((character, id, outline, size));
        }
    }
    let glyphs = Vec::from_iter(outlines.iter().map(|&(character, id, ..)| (character, id)));
    raw.info.kerning = kerning::pairs(&face, &glyphs, pixels)?;

    for (character, GlyphId(id), outline, image_size) in outlines {
        let mut image = Image::new(image_size);
        let mut corner = [0, 0];
        if let Some(outline) = outline {
            outline.draw(|x, y, coverage| {
                let coverage =
                    if settings.smooth == Some(false) { coverage.round() } else { coverage };
                image.row_mut(y as usize)[x as usize] =
                    [255, 255, 255, (coverage * 255.0).round() as u8];
            });
            let near = outline.px_bounds().min;
            corner = [near.x as i16, baseline.saturating_add(near.y as i16)].map(i32::from);
        }
        let picture = Picture::whole(image, reading.source.path.clone());
        if picture.image.pixels().is_empty() && character.is_alphanumeric() {
            let cause = format!("at a `size` of {size} it draws no pixel for {character:?}");
            return Err(Error::setting(cause, "use a larger size, or `smooth` edges"));
        }
        raw.add(
            character,
            &picture,
            corner,
            pixels(font.h_advance_unscaled(ab_glyph::GlyphId(id))),
        )?;
    }
    Ok(raw)
}

/// Where to set a variable font's axis of weight. Only a font's first file must have the `wanted` one.
fn weight(face: &Face<'_>, wanted: Option<u16>, is_first: bool) -> Result<Option<f32>> {
    let axis = face.variation_axes().into_iter().find(|it| it.tag == Tag::from_bytes(WEIGHT_AXIS));
    let [least, most] =
        axis.map_or([face.weight().to_number().into(); 2], |it| [it.min_value, it.max_value]);
    if let Some(wanted) = wanted.filter(|&it| is_first && !(least..=most).contains(&f32::from(it)))
    {
        let weights = if axis.is_some() {
            format!("weights from {least} to {most}")
        } else {
            format!("only the weight {least}")
        };
        return Err(Error::setting(
            format!("its `weight` is {wanted}, but its file has {weights}"),
            "choose one that it has, or use the file of that weight",
        ));
    }
    // A few old fonts count their weight from 0 to 2, and their default is regular.
    let has_usual_scale = most >= 100.0 || wanted.is_some();
    Ok((axis.is_some() && has_usual_scale).then(|| wanted.unwrap_or(REGULAR).into()))
}

fn glyph_id(face: &Face<'_>, character: char) -> Option<GlyphId> {
    let code = u32::from(character);
    let in_older_maps = || {
        face.tables().cmap?.subtables.into_iter().find_map(|map| {
            match (map.platform_id, map.encoding_id) {
                (PlatformId::Windows, 0) => map
                    .glyph_index(code | if code < 0x100 { SYMBOL_PAGE } else { 0 })
                    .or_else(|| map.glyph_index(code)),
                (PlatformId::Macintosh, 0) if character.is_ascii() => map.glyph_index(code),
                _ => None,
            }
        })
    };
    face.glyph_index(character).or_else(in_older_maps).filter(|it| it.0 != 0)
}

fn is_blank(character: char) -> bool {
    const BLANK_BRAILLE: char = '\u{2800}';
    character.is_whitespace() || character == BLANK_BRAILLE
}
