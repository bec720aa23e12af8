//! libGDX: one `.atlas`, in which an animation is the regions of one name, by their indices.

use std::collections::HashSet;

use super::atlas::{Atlas, Region};
use super::pages::{Needs, pages};
use crate::export::exported::Exported;
use crate::export::losses::{Part, check_names, warn_of_losses};
use crate::pack::Turn;
use crate::support::error::{Error, Result};
use crate::{Frame, Rect, Sheet};

/// A region under a name, and any index.
type Entry<'a> = (usize, &'a str, Option<u32>);

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    let mut atlas = Atlas::new(&sheet.document)?;
    atlas.check_names("libgdx", fault)?;
    check_names("libgdx", atlas.sequences.iter().map(|it| &*it.animation.name), fault)?;
    warn_of_losses(&sheet.document, &[Part::Borders, Part::Scale], out);
    // Its nine-patches take no notice of turning.
    let has_panels = atlas.regions.iter().any(|it| it.border.is_some());
    let turn = (!has_panels).then_some(Turn::CounterClockwise);
    let needs = Needs { turn, whole_panels: true, no_empty_regions: true, ..Needs::default() };
    let pages = pages(sheet, &mut atlas, needs)?;
    out.add_pages(&pages);
    let entries = entries(&atlas)?;
    let page_names = Vec::from_iter((0..pages.len()).map(|page| out.page_name(page)));
    out.add(&format!("{}.atlas", out.stem), |note| {
        let mut blocks = Vec::new();
        for (page, image) in pages.iter().enumerate() {
            let [width, height] = image.size();
            let mut block = format!(
                "{}\nsize: {width}, {height}\nformat: RGBA8888\nrepeat: none\n",
                page_names[page]
            );
            block.extend(sheet.document.scale.map(|it| format!("scale: {it}\n")));
            // Readers skip a key that they do not know, and the format has no comments.
            if page == 0 {
                block += &format!("note: {note}\n");
            }
            let own =
                entries.iter().filter(|it| usize::from(atlas.regions[it.0].frame.page) == page);
            block.extend(own.map(|&(at, name, index)| region(&atlas.regions[at], name, index)));
            blocks.push(block);
        }
        Ok(blocks.join("\n"))
    })
}

fn fault(name: &str) -> Option<&'static str> {
    let is_barred = |c: char| c == ':' || c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    (name.contains(is_barred) || name.trim() != name)
        .then_some("has a colon, a control character or a space at one end")
}

/// Frames called `run_1`, `run_2` become `run` with those indices, if they play in that order. Any other
/// animation gets further regions on its frames' pixels.
fn entries<'a>(atlas: &'a Atlas<'_>) -> Result<Vec<Entry<'a>>> {
    let names = HashSet::<_>::from_iter(atlas.regions.iter().map(|it| &*it.name));
    let mut entries =
        Vec::from_iter(atlas.regions.iter().enumerate().map(|(at, it)| (at, &*it.name, None)));
    for sequence in &atlas.sequences {
        let name = &*sequence.animation.name;
        let played = Vec::from_iter(sequence.played().map(|step| step.region));
        if names.contains(name) {
            // One region of that name is an animation as it stands.
            if matches!(played[..], [only] if atlas.regions[only].name == name) {
                continue;
            }
            let cause =
                format!("libGDX would add the frame {name:?} to the animation of that name");
            return Err(Error::new(cause, "rename one of them in the art"));
        }
        let number = |&region: &usize| {
            let digits = atlas.regions[region].name.strip_prefix(name)?.strip_prefix('_')?;
            digits.parse::<u16>().ok().filter(|it| it.to_string() == digits).map(u32::from)
        };
        let numbers = played.iter().map(number).collect::<Option<Vec<_>>>();
        if let Some(numbers) = numbers.filter(|it| it.is_sorted_by(|a, b| a < b)) {
            for (region, index) in played.into_iter().zip(numbers) {
                entries[region] = (region, name, Some(index));
            }
        } else {
            let free = (0..).filter(|index| !names.contains(&*format!("{name}_{index}")));
            entries.extend(
                played.into_iter().zip(free).map(|(region, index)| (region, name, Some(index))),
            );
        }
    }
    Ok(entries)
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
