//! TTF and OTF, drawn at one size.

use ab_glyph::{Font, FontRef};
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

use super::draft::{Draft, UNKNOWN, chosen};
use crate::Image;
use crate::import::Reading;
use crate::model::Picture;
use crate::settings::FontSettings;
use crate::support::error::{Error, Result};
use crate::support::limits::check_size;

const MAX_SIZE: f32 = 1024.0;
/// Every pair of so many characters is looked up, which covers several alphabets.
const MOST_KERNED: usize = 500;
const MOST_SUBTABLES: usize = 64;

pub(super) fn read(
    reading: &mut Reading<'_>,
    settings: &FontSettings,
    bytes: &[u8],
) -> Result<Draft> {
    let damaged = |why: &dyn std::fmt::Display| {
        Error::new(format!("the font cannot be read: {why}"), "copy it again")
    };
    let face = Face::parse(bytes, 0).map_err(|error| damaged(&error))?;
    let font = FontRef::try_from_slice(bytes).map_err(|error| damaged(&error))?;
    let Some(size) = settings.size.filter(|it| (1.0..=MAX_SIZE).contains(it)) else {
        return Err(Error::setting(
            format!("it needs a `size` from 1 to {MAX_SIZE}"),
            "give the pixels to the em, as in `size = 8`",
        ));
    };
    if font.height_unscaled() <= 0.0 {
        return Err(damaged(&"its `hhea` table gives its lines no height"));
    }
    let to_pixels = size / f32::from(face.units_per_em());
    let pixels = |units: f32| (units * to_pixels).round() as i16;
    let baseline = pixels(font.ascent_unscaled());
    let mut draft = Draft::new(
        pixels(font.height_unscaled() + font.line_gap_unscaled()).max(1) as u16,
        baseline,
    );

    let ascii = || (' '..='~').chain([settings.fallback.unwrap_or(UNKNOWN)]).collect();
    let characters = chosen(settings).unwrap_or_else(ascii).into_iter();
    let id = |character| face.glyph_index(character).filter(|it| it.0 != 0);
    let glyphs =
        characters.filter_map(|it| Some((it, id(it).or((it == UNKNOWN).then_some(GlyphId(0)))?)));
    let glyphs = Vec::from_iter(glyphs);
    for &(character, GlyphId(id)) in &glyphs {
        let id = ab_glyph::GlyphId(id);
        let at = |error: Error| error.at(format_args!("glyph {character:?}"));
        let mut image = Image::new([0, 0]);
        let mut corner = [0, 0];
        if let Some(outline) = font.outline_glyph(id.with_scale(font.height_unscaled() * to_pixels))
        {
            let bounds = outline.px_bounds();
            let size = check_size("it", [bounds.width(), bounds.height()].map(|it| it as i64))
                .map_err(at)?;
            // The rasteriser has a float for each pixel too.
            reading
                .budget
                .spend_on(size)
                .and_then(|()| reading.budget.spend_on(size))
                .map_err(at)?;
            image = Image::new(size);
            outline.draw(|x, y, coverage| {
                let coverage =
                    if settings.smooth == Some(false) { coverage.round() } else { coverage };
                image.row_mut(y as usize)[x as usize] =
                    [255, 255, 255, (coverage * 255.0).round() as u8];
            });
            corner =
                [bounds.min.x as i16, baseline.saturating_add(bounds.min.y as i16)].map(i32::from);
        }
        let has_outline = !image.pixels().is_empty();
        let picture = Picture::whole(image, reading.source.path.clone());
        if has_outline && picture.image.pixels().is_empty() && character.is_alphanumeric() {
            let cause = format!("at a `size` of {size} it draws no pixel for {character:?}");
            return Err(Error::setting(cause, "use a larger size, or `smooth` edges"));
        }
        draft.add(character, &picture, corner, pixels(font.h_advance_unscaled(id)))?;
    }

    let lookups = pair_lookups(&face);
    let kerned = &glyphs[..glyphs.len().min(MOST_KERNED)];
    for &(first, left) in kerned {
        for &(second, right) in kerned {
            let units = match lookups.is_empty() {
                true => font.kern_unscaled(ab_glyph::GlyphId(left.0), ab_glyph::GlyphId(right.0)),
                false => lookups
                    .iter()
                    .filter_map(|it| it.iter().find_map(|it| adjustment(it, left, right)))
                    .map(f32::from)
                    .sum(),
            };
            draft
                .info
                .kerning
                .extend((pixels(units) != 0).then(|| ([first, second], pixels(units))));
        }
    }
    Ok(draft)
}

/// The subtables of each lookup of the feature `kern`, where newer fonts keep their kerning.
fn pair_lookups<'a>(face: &Face<'a>) -> Vec<Vec<PairAdjustment<'a>>> {
    let Some(table) = face.tables().gpos else { return Vec::new() };
    let features = table.features.into_iter().filter(|it| it.tag == Tag::from_bytes(b"kern"));
    let indices = features.flat_map(|it| it.lookup_indices).take(u16::MAX.into());
    let mut room = MOST_SUBTABLES;
    let lookups = std::collections::BTreeSet::from_iter(indices).into_iter().filter_map(|index| {
        let subtables = Vec::from_iter(table.lookups.get(index)?.subtables.into_iter().take(room));
        room -= subtables.len();
        let pairs = subtables.into_iter().filter_map(|it| match it {
            PositioningSubtable::Pair(pairs) => Some(pairs),
            _ => None,
        });
        Some(Vec::from_iter(pairs)).filter(|it| !it.is_empty())
    });
    lookups.collect()
}

/// What a subtable adds to the first glyph's advance, if it has the pair.
fn adjustment(subtable: &PairAdjustment<'_>, left: GlyphId, right: GlyphId) -> Option<i16> {
    let (first, _) = match subtable {
        PairAdjustment::Format1 { coverage, sets } => sets.get(coverage.get(left)?)?.get(right)?,
        PairAdjustment::Format2 { coverage, classes, matrix } => coverage
            .get(left)
            .and_then(|_| matrix.get((classes.0.get(left), classes.1.get(right))))?,
    };
    Some(first.x_advance)
}
