//! libGDX: one `.atlas`, in which an animation is the regions of one name, by their indices.

use std::collections::HashSet;

use super::atlas::{Atlas, Region, Sequence};
use super::pages::{Needs, pages};
use crate::export::exported::Exported;
use crate::export::losses::{Part, check_names, warn_of_losses};
use crate::pack::Turn;
use crate::support::error::Result;
use crate::support::text::first_few;
use crate::{Frame, Rect, Sheet};

/// A region under a name, and any index.
type Entry<'a> = (usize, &'a str, Option<u32>);

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    let mut atlas = Atlas::new(&sheet.document)?;
    atlas.check_names("libgdx", fault)?;
    check_names("libgdx", atlas.sequences.iter().map(|it| &*it.animation.name), fault)?;
    warn_of_losses(&sheet.document, &[Part::Animations, Part::Borders, Part::Scale], out);
    // Its nine-patches take no notice of turning.
    let has_panels = atlas.regions.iter().any(|it| it.border.is_some());
    let turn = (!has_panels).then_some(Turn::CounterClockwise);
    let pages =
        pages(sheet, &mut atlas, Needs { turn, whole_panels: true, whole_animations: false }, out)?;

    let names = HashSet::<_>::from_iter(atlas.regions.iter().map(|it| &*it.name));
    let namesakes =
        atlas.sequences.iter().map(|it| &*it.animation.name).filter(|it| names.contains(it));
    let namesakes = Vec::from_iter(namesakes.map(|it| format!("{it:?}")));
    if !namesakes.is_empty() {
        out.warn(format!(
            "libGDX will add a frame to the animation of the same name: rename the frame {}",
            first_few(&namesakes)
        ));
    }
    let (entries, mut blocks) = (entries(&atlas, &names), Vec::new());
    for (page, image) in pages.iter().enumerate() {
        let [width, height] = image.size();
        let mut block = format!(
            "{}\nsize: {width}, {height}\nformat: RGBA8888\nrepeat: none\n",
            out.page_name(page)
        );
        block.extend(sheet.document.scale.map(|it| format!("scale: {it}\n")));
        // Readers skip a key that they do not know, and the format has no comments.
        block += &format!("note: {}\n", out.credit());
        let own = entries.iter().filter(|it| usize::from(atlas.regions[it.0].frame.page) == page);
        block.extend(own.map(|&(at, name, index)| region(&atlas.regions[at], name, index)));
        blocks.push(block);
    }
    out.add(&format!("{}.atlas", out.stem), blocks.join("\n"));
    out.add_pages(&pages)
}

fn fault(name: &str) -> Option<&'static str> {
    let is_barred = |c: char| c == ':' || c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    (name.contains(is_barred) || name.trim() != name)
        .then_some("has a colon, a control character or a space at one end")
}

/// Frames called `run_1`, `run_2` become `run` with those indices. Any other animation gets further
/// regions on its frames' pixels.
fn entries<'a>(atlas: &'a Atlas<'_>, names: &HashSet<&str>) -> Vec<Entry<'a>> {
    let mut entries =
        Vec::from_iter(atlas.regions.iter().enumerate().map(|(at, it)| (at, &*it.name, None)));
    for Sequence { animation, frames } in &atlas.sequences {
        let name = &*animation.name;
        let number = |at: usize| {
            let digits = atlas.regions[at].name.strip_prefix(name)?.strip_prefix('_')?;
            digits.parse::<u16>().ok().filter(|it| it.to_string() == digits).map(u32::from)
        };
        let numbers = frames.iter().map(|it| number(it.region)).collect::<Option<Vec<_>>>();
        if let Some(numbers) = numbers.filter(|it| it.is_sorted_by(|a, b| a < b)) {
            frames
                .iter()
                .zip(numbers)
                .for_each(|(it, index)| entries[it.region] = (it.region, name, Some(index)));
        } else {
            let free = (0..).filter(|index| !names.contains(&*format!("{name}_{index}")));
            entries
                .extend(frames.iter().zip(free).map(|(it, index)| (it.region, name, Some(index))));
        }
    }
    entries
}

fn region(region: &Region, name: &str, index: Option<u32>) -> String {
    let Frame {
        position: [x, y],
        size: [width, height],
        local: [left, top],
        canvas: [canvas_width, canvas_height],
        ..
    } = region.frame;
    let mut text = format!("{name}\n  bounds: {x}, {y}, {width}, {height}\n");
    if region.is_trimmed() {
        let bottom = i32::from(canvas_height) - i32::from(top) - i32::from(height);
        text += &format!("  offsets: {left}, {bottom}, {canvas_width}, {canvas_height}\n");
    }
    if region.frame.rotated {
        text += "  rotate: true\n";
    }
    text.extend(index.map(|it| format!("  index: {it}\n")));
    text.extend(
        region.border.map(|[left, top, right, bottom]| {
            format!("  split: {left}, {right}, {top}, {bottom}\n")
        }),
    );
    let content =
        region.frame.slices.iter().find(|it| it.name == "content" && region.border.is_some());
    if let Some(bounds @ Rect { x, y, .. }) = content.map(|it| it.bounds) {
        let (right, bottom) =
            (i32::from(canvas_width) - bounds.right(), i32::from(canvas_height) - bounds.bottom());
        text += &format!("  pad: {x}, {right}, {y}, {bottom}\n");
    }
    text
}
