//! What a sheet has that a format may not hold.

use tiny_atlas_format::{Document, Frame};

use super::exported::Exported;
use crate::support::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Timing,
    Pivots,
    Borders,
    Slices,
    Events,
    Casts,
    Grids,
    Fonts,
    Levels,
    Notes,
    Scale,
}

/// Warns once of all that the sheet has, and that is not among the parts `kept`.
pub(super) fn warn_of_losses(document: &Document, kept: &[Part], out: &mut Exported) {
    let frames = || document.frames.iter();
    let animations = || document.animations.iter();
    // A glyph's pivot goes with its font.
    let is_glyph = glyphs(document);
    let has_pivot = |(frame, is_glyph): (&Frame, &bool)| frame.pivot.is_some() && !is_glyph;
    let is_timed = frames().any(|it| it.duration_ms.is_some()) && animations().len() > 0
        || animations().any(|it| it.fps.is_some() || it.repeat != 0);
    let parts = [
        (Part::Timing, "durations and repeats", is_timed),
        (Part::Pivots, "pivots", frames().zip(&is_glyph).any(has_pivot)),
        (Part::Borders, "nine-slice borders", frames().any(|it| borders(it).is_some())),
        (Part::Slices, "slices", frames().any(|it| !it.slices.is_empty())),
        (Part::Events, "events", frames().any(|it| !it.events.is_empty())),
        (Part::Casts, "casts", !document.casts.is_empty()),
        (Part::Grids, "grids' shapes", !document.grids.is_empty()),
        (Part::Fonts, "fonts", !document.fonts.is_empty()),
        (
            Part::Notes,
            "user data",
            !document.slice_notes.is_empty() || animations().any(|it| it.note.is_some()),
        ),
        (Part::Levels, "levels", document.levels_checksum.is_some()),
        (Part::Scale, "scale", document.scale.is_some()),
    ];
    let lost =
        Vec::from_iter(parts.into_iter().filter(|it| it.2 && !kept.contains(&it.0)).map(|it| it.1));
    if !lost.is_empty() {
        out.warn(format!("`{}` cannot hold its {}", out.format, lost.join(", ")));
    }
}

/// For each frame, whether a font has it.
pub(super) fn glyphs(document: &Document) -> Vec<bool> {
    let mut is_glyph = vec![false; document.frames.len()];
    let frames = document.fonts.iter().flat_map(|it| it.glyphs.values()).filter_map(|it| it.frame);
    frames.for_each(|at| is_glyph[usize::from(at)] = true);
    is_glyph
}

/// A frame's own left, top, right and bottom borders, or those of a slice with a centre that fills it.
pub(super) fn borders(frame: &Frame) -> Option<[u16; 4]> {
    let [width, height] = frame.canvas.map(i32::from);
    let mut whole = frame.slices.iter().filter(|it| {
        (it.bounds.x, it.bounds.y, it.bounds.right(), it.bounds.bottom()) == (0, 0, width, height)
    });
    let insets = whole
        .find_map(|it| it.center)
        .map(|it| [it.x, it.y, width - it.right(), height - it.bottom()]);
    frame.border.or(insets.map(|it| it.map(|inset| inset.max(0) as u16)))
}

/// Refuses the first name for which `fault` gives a reason.
pub(super) fn check_names<'a>(
    format: &str,
    names: impl IntoIterator<Item = &'a str>,
    fault: impl Fn(&str) -> Option<&'static str>,
) -> Result<()> {
    let Some((name, why)) = names.into_iter().find_map(|it| Some((it, fault(it)?))) else {
        return Ok(());
    };
    Err(Error::new(
        format!("`{format}` cannot hold the name {name:?}, which {why}"),
        "rename it in the art",
    ))
}
