//! What Starling's and Cocos's XML share: a file for each page, and animations that are only names.

use std::collections::{BTreeMap, HashSet};

use super::atlas::{Atlas, Region};
use super::pages::{Needs, pages};
use crate::export::exported::Exported;
use crate::export::losses::check_names;
use crate::pack::Turn;
use crate::support::error::{Error, Result};
use crate::support::text::first_few;
use crate::{Image, Sheet};

/// One page, as a writer is given it.
pub(super) struct Page<'a> {
    pub(super) regions: Vec<&'a Region>,
    pub(super) file: String,
    pub(super) image: &'a Image,
}

/// How an engine puts the numbered frames of an animation in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    AsText,
    ByNumber,
}

/// Writes a file for each page, whose XML `describe` makes.
pub(super) fn write(
    sheet: &Sheet,
    extension: &str,
    order: Order,
    out: &mut Exported,
    describe: impl Fn(&Page<'_>) -> std::io::Result<Vec<u8>>,
) -> Result<()> {
    let mut atlas = Atlas::new(&sheet.document)?;
    atlas.check_names(&out.format, fault)?;
    check_names(&out.format, atlas.sequences.iter().map(|it| &*it.animation.name), fault)?;
    let pages =
        pages(sheet, &mut atlas, Needs { turn: Some(Turn::Clockwise), ..Needs::default() })?;
    out.add_pages(&pages);
    let regions = named_for_animations(&atlas, order, out)?;
    for (index, image) in pages.iter().enumerate() {
        let regions = regions.iter().filter(|it| usize::from(it.frame.page) == index).collect();
        let page = Page { regions, file: out.page_name(index), image };
        let xml = describe(&page).map_err(|error| Error::new(error, "please report this"))?;
        let number = if pages.len() > 1 { format!("-{index}") } else { String::new() };
        let name = format!("{}{number}.{extension}", out.stem);
        out.add(&name, |note| Ok(format!("{}\n<!-- {note} -->\n", String::from_utf8_lossy(&xml))))?;
    }
    Ok(())
}

fn fault(name: &str) -> Option<&'static str> {
    let is_barred =
        |c: char| c < ' ' && !"\t\n\r".contains(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
    name.contains(is_barred).then_some("has a character that XML bars")
}

/// The regions, such that those named `run_` and a number are the animation `run` in its order of play.
///
/// Where they are not, they are replaced by `run_0000`, `run_0001` and so on.
fn named_for_animations(
    atlas: &Atlas<'_>,
    order: Order,
    out: &mut Exported,
) -> Result<Vec<Region>> {
    let mut by_stem = BTreeMap::<_, Vec<_>>::new();
    for (index, Region { name, .. }) in atlas.regions.iter().enumerate() {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = name[stem.len()..].parse::<u64>() {
            let key = (if order == Order::AsText { 0 } else { number }, name);
            by_stem
                .entry(stem.trim_end_matches(['_', '-', ' ', '.', '/']))
                .or_default()
                .push((key, index));
        }
    }
    let mut replaced = HashSet::new();
    let mut added = Vec::new();
    for sequence in &atlas.sequences {
        let name = &*sequence.animation.name;
        let played = Vec::from_iter(sequence.played().map(|step| step.region));
        let mut numbered = by_stem.remove(name).unwrap_or_default();
        numbered.sort_unstable();
        let numbered = Vec::from_iter(numbered.into_iter().map(|(_, index)| index));
        if numbered == played {
            continue;
        }
        let shown = HashSet::<_>::from_iter(&played);
        if let Some(&stray) = numbered.iter().find(|it| !shown.contains(it)) {
            let cause = format!(
                "`{}` would take the frame {:?} for part of the animation {name:?}",
                out.format, atlas.regions[stray].name
            );
            return Err(Error::new(cause, "rename one of them in the art"));
        }
        replaced.extend(numbered);
        let digits = (played.len() - 1).to_string().len().max(4);
        for (step, &region) in played.iter().enumerate() {
            added.push(Region {
                name: format!("{name}_{step:0digits$}"),
                ..atlas.regions[region].clone()
            });
        }
    }
    let mut kept = Vec::new();
    let mut gone = Vec::new();
    for (index, region) in atlas.regions.iter().enumerate() {
        if replaced.contains(&index) {
            gone.push(format!("{:?}", region.name))
        } else {
            kept.push(region.clone())
        }
    }
    if !gone.is_empty() {
        out.warn(format!(
            "to play in order, these frames are numbered anew, in four digits from 0: {}",
            first_few(&gone)
        ));
    }
    let mut names = HashSet::new();
    kept.append(&mut added);
    check_names(
        &out.format,
        kept.iter().map(|it| &*it.name).filter(|&it| !names.insert(it)),
        |_| Some("an animation's frame needs too"),
    )?;
    Ok(kept)
}
