//! Phaser: a multi-atlas, and a file of animations. It garbles frames that are stored turned.

use super::atlas::{Atlas, Region, Sequence, check_steps};
use super::json::{frame_fields, lines, object_key_fault, quoted};
use super::pages::{Needs, pages};
use crate::Sheet;
use crate::export::exported::Exported;
use crate::export::losses::{Part, warn_of_losses};
use crate::support::error::Result;

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    let mut atlas = Atlas::new(&sheet.document)?;
    let is_reserved = |name: &str| matches!(name, "__BASE" | "hasOwnProperty");
    atlas.check_names("phaser", |name| {
        object_key_fault(name).or(is_reserved(name).then_some("Phaser keeps for itself"))
    })?;
    check_steps(atlas.sequences.iter().map(|it| unrolled(it).0).fold(0, usize::saturating_add))?;
    warn_of_losses(
        &sheet.document,
        &[Part::Animations, Part::Timing, Part::Pivots, Part::Borders, Part::Scale],
        out,
    );
    let pages = pages(
        sheet,
        &mut atlas,
        Needs { turn: None, whole_panels: true, whole_animations: false },
        out,
    )?;
    let textures = pages.iter().enumerate().map(|(page, image)| {
        let ([width, height], scale) = (image.size(), sheet.document.scale.unwrap_or(1.0));
        format!(
            r#"{{"image": {}, "format": "RGBA8888", "size": {{"w": {width}, "h": {height}}}, "scale": {scale}, "frames": {}}}"#,
            quoted(&out.page_name(page)),
            lines(atlas.on_page(page).map(frame), ['[', ']'], 2)
        )
    });
    let file = |key: &str, items: String| {
        let meta = format!(r#""meta": {{"app": "tiny-atlas", "note": {}}}"#, quoted(&out.credit()));
        lines([format!(r#""{key}": {items}"#), meta], ['{', '}'], 0) + "\n"
    };
    let animations = atlas.sequences.iter().map(|it| animation(it, &atlas.regions, &out.stem));
    let [textures, animations] = [
        file("textures", lines(textures, ['[', ']'], 1)),
        file("anims", lines(animations, ['[', ']'], 1)),
    ];
    out.add(&format!("{}.json", out.stem), textures);
    out.add(&format!("{}.anims.json", out.stem), animations);
    out.add_pages(&pages)
}

fn frame(region: &Region) -> String {
    let center = region.border.map(|[x, y, right, bottom]| {
        let [width, height] = region.frame.canvas;
        let [w, h] = [width.saturating_sub(x).saturating_sub(right), height.saturating_sub(y).saturating_sub(bottom)];
        format!(r#", "scale9Enabled": true, "scale9Borders": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}"#)
    });
    format!(
        r#"{{"filename": {}, {}{}}}"#,
        quoted(&region.name),
        frame_fields(region),
        center.unwrap_or_default()
    )
}

/// How many steps to list, and Phaser's `repeat` for them. Its own ping-pong cannot stop at the far end.
fn unrolled(sequence: &Sequence<'_>) -> (usize, i32) {
    match sequence.animation.repeat {
        passes @ 1.. if sequence.turns_round() => {
            (usize::from(passes) * (sequence.frames.len() - 1) + 1, 0)
        }
        passes => (sequence.period(), i32::from(passes) - 1),
    }
}

fn animation(sequence: &Sequence<'_>, regions: &[Region], texture: &str) -> String {
    let ((count, repeat), rate) = (unrolled(sequence), (1e6 / sequence.frames[0].ms).round() / 1e3);
    let is_even = sequence.frames.iter().all(|it| it.ms == sequence.frames[0].ms);
    let frames = sequence.played().take(count).map(|step| {
        let duration =
            if is_even { String::new() } else { format!(r#", "duration": {}"#, step.ms) };
        format!(
            r#"{{"key": {}, "frame": {}{duration}}}"#,
            quoted(texture),
            quoted(&regions[step.region].name)
        )
    });
    let (key, frames) = (quoted(&sequence.animation.name), lines(frames, ['[', ']'], 2));
    format!(
        r#"{{"key": {key}, "type": "frame", "frameRate": {rate}, "repeat": {repeat}, "frames": {frames}}}"#
    )
}
