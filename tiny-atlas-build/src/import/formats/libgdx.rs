//! libGDX and Spine `.atlas` files, in the old syntax and the new.

use std::collections::{BTreeMap, BTreeSet};

use crate::import::descriptor::{
    FrameSpec, PageSpec, Region, borders, cut_pages, not_a_descriptor, number, whole,
};
use crate::import::naming::without_image_extension;
use crate::import::sequences;
use crate::import::{FileArt, Reading};
use crate::support::error::{Error, Result};

const PAGE_KEYS: [&str; 6] = ["size", "format", "filter", "repeat", "pma", "scale"];
const REGION_KEYS: [&str; 10] =
    ["bounds", "offsets", "xy", "size", "orig", "offset", "rotate", "index", "split", "pad"];

/// A name, and the `key: values` lines under it.
struct Block<'a> {
    name: &'a str,
    line: usize,
    fields: BTreeMap<String, &'a str>,
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<FileArt> {
    let text = crate::support::text::decode(&reading.bytes()?)?;
    let pages = pages(blocks(&text));
    let regions = || pages.iter().flat_map(|(_, regions)| regions);
    // Notes and level files have lines like `bounds: 640x480` too.
    let path = &reading.source.path;
    let has_page = || {
        let name = pages[0].0.name;
        without_image_extension(name) != name
            || reading.beside(name).is_some()
            || reading.context.folders.namesake(path).is_some()
    };
    let is_named_as_one = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("atlas"));
    if !(is_named_as_one || regions().any(Block::has_position) && has_page()) {
        return Err(not_a_descriptor("it does not start with an image and its regions"));
    }
    if regions().next().is_none() {
        return Err(Error::new("it has no regions", "export it as a libGDX or Spine atlas"));
    }
    let specs = pages.iter().map(|(header, regions)| page(header, regions));
    let mut file = cut_pages(reading, specs.collect::<Result<_>>()?)?;
    let keys = regions().flat_map(|it| it.fields.keys());
    file.warn_of(
        "custom values are not kept",
        BTreeSet::from_iter(keys.filter(|key| !REGION_KEYS.contains(&key.as_str()))),
    );

    let mut indexed = BTreeMap::<_, Vec<_>>::new();
    let mut others = Vec::new();
    for (picture, block) in regions().enumerate() {
        let name = without_image_extension(block.name);
        match block.index()? {
            Some(index) => indexed.entry(name).or_default().push((index, picture)),
            None => others.push((picture, name)),
        }
    }
    // Numbered names only imply an animation, whereas indices state one.
    let mut animations = sequences::of_descriptor(&others);
    animations.retain(|(name, _)| !indexed.contains_key(name.as_str()));
    for (name, mut members) in indexed {
        members.sort_unstable();
        animations.push((name.into(), members.into_iter().map(|(_, picture)| picture).collect()));
    }
    for (name, pictures) in animations {
        file.add_clip(&name, pictures)?;
    }
    Ok(file)
}

/// Each name with its fields, and whether a blank line comes before it.
fn blocks(text: &str) -> Vec<(bool, Block<'_>)> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let mut blocks = Vec::<(bool, Block<'_>)>::new();
    let mut follows_blank = true;
    for (at, &content) in lines.iter().enumerate() {
        // A name may have a colon, or be empty. It is known by the region that follows it, where
        // the block so far is a page's or has a position of its own.
        let is_odd_name = || {
            let is_complete = |(is_first, it): &(bool, Block<'_>)| {
                it.has_position() || *is_first && it.is_header()
            };
            let keys = lines[at + 1..]
                .iter()
                .map_while(|line| Some(field(line)?.0).filter(|it| REGION_KEYS.contains(&&**it)));
            blocks.last().is_some_and(is_complete)
                && keys.take(REGION_KEYS.len()).any(|key| key == "xy" || key == "bounds")
        };
        let is_known = |key: &str, value: &str| {
            PAGE_KEYS[1..].contains(&key)
                || REGION_KEYS.contains(&key)
                    && (key == "rotate" || !value.starts_with(char::is_alphabetic))
        };
        match field(content) {
            None if content.is_empty() && !is_odd_name() => follows_blank = true,
            Some((key, value)) if is_known(&key, value) || !is_odd_name() => {
                if let Some((_, block)) = blocks.last_mut() {
                    block.fields.insert(key, value);
                    follows_blank = false;
                }
            }
            _ => blocks.push((
                std::mem::take(&mut follows_blank),
                Block { name: content, line: at + 1, fields: BTreeMap::new() },
            )),
        }
    }
    blocks
}

fn field(line: &str) -> Option<(String, &str)> {
    // A page may be named by a Windows path, whose colon makes no field.
    let (key, value) = line.split_once(':').filter(|(_, rest)| !rest.starts_with(['\\', '/']))?;
    Some((key.trim().to_lowercase(), value.trim()))
}

fn pages(blocks: Vec<(bool, Block<'_>)>) -> Vec<(Block<'_>, Vec<Block<'_>>)> {
    let mut pages = Vec::<(Block<'_>, Vec<Block<'_>>)>::new();
    for (follows_blank, block) in blocks {
        // Only a region has a position, so a stray blank line before one starts no page.
        let is_image = without_image_extension(block.name) != block.name;
        match pages.last_mut() {
            Some((_, regions)) if block.has_position() || !(follows_blank || is_image) => {
                regions.push(block)
            }
            _ => pages.push((block, Vec::new())),
        }
    }
    pages
}

fn page(header: &Block<'_>, regions: &[Block<'_>]) -> Result<PageSpec> {
    Ok(PageSpec {
        descriptor: None,
        name: Some(header.name.into()),
        size: header.numbers("size").map_err(|error| error.at(header.place()))?,
        scale: header.fields.get("scale").and_then(|it| number("scale", it).ok()),
        is_premultiplied: header
            .fields
            .get("pma")
            .is_some_and(|it| it.eq_ignore_ascii_case("true")),
        frames: regions.iter().map(|it| frame(it).map_err(|error| error.at(it.place()))).collect(),
    })
}

fn frame(block: &Block<'_>) -> Result<FrameSpec> {
    let insets = |key| {
        Ok::<_, Error>(
            block.numbers(key)?.map(|[left, right, top, bottom]| [left, top, right, bottom]),
        )
    };
    let region = region(block)?;
    let border = insets("split")?.map(|mut split| {
        // libGDX's packer writes a side without a guide as 0 and its whole length, and all of it stretches.
        for axis in 0..2 {
            if split[axis] == 0 && split[axis + 2] == region.canvas[axis] {
                split[axis + 2] = 0;
            }
        }
        borders(split)
    });
    // Where the padding is unset, the content keeps to the borders.
    let unset = border.unwrap_or_default();
    let content = insets("pad")?.map(|pad| {
        std::array::from_fn(|side| if pad[side] < 0 { unset[side].into() } else { pad[side] })
    });
    Ok(FrameSpec {
        name: block.index()?.map_or(block.name.into(), |index| {
            format!("{}_{index}", without_image_extension(block.name))
        }),
        place: block.place(),
        region,
        border,
        content: content.map(borders),
        ..FrameSpec::default()
    })
}

fn region(block: &Block<'_>) -> Result<Region> {
    let missing =
        || Error::new("it has neither `bounds` nor `xy` and `size`", "export the atlas again");
    let (position, size) = match block.numbers("bounds")? {
        Some([x, y, width, height]) => ([x, y], [width, height]),
        None => block.numbers("xy")?.zip(block.numbers("size")?).ok_or_else(missing)?,
    };
    let ([left, bottom], canvas) = match block.numbers("offsets")? {
        Some([left, bottom, width, height]) => ([left, bottom], [width, height]),
        None => (
            block.numbers("offset")?.unwrap_or_default(),
            block.numbers("orig")?.unwrap_or_default(),
        ),
    };
    let canvas = if canvas == [0, 0] { size } else { canvas };
    let degrees = match block.fields.get("rotate").map(|it| it.to_lowercase()).as_deref() {
        None | Some("false") => 0,
        Some("true") => 90,
        Some(degrees) => whole(number("rotate", degrees)?),
    };
    if degrees % 90 != 0 {
        return Err(Error::new(
            format!("it is turned by {degrees}°"),
            "pack with quarter turns only",
        ));
    }
    let turns = (-degrees / 90).rem_euclid(4) as u8;
    Ok(Region {
        position,
        size,
        turns,
        offset: [left, canvas[1] - size[1] - bottom],
        canvas,
        flips: [false; 2],
    })
}

impl Block<'_> {
    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i64; N]>> {
        let Some(value) = self.fields.get(key) else { return Ok(None) };
        let numbers = value
            .split(',')
            .map(|part| number(key, part).map(whole))
            .collect::<Result<Vec<_>>>()?;
        let wrong_count = |_| {
            Error::new(
                format!("`{key}` is {value:?}"),
                format!("write {N} numbers with commas between"),
            )
        };
        numbers.try_into().map(Some).map_err(wrong_count)
    }

    /// Its place in its animation.
    fn index(&self) -> Result<Option<i64>> {
        Ok(self.numbers("index")?.map(|[index]| index).filter(|&index| index >= 0))
    }

    fn has_position(&self) -> bool {
        self.fields.contains_key("xy") || self.fields.contains_key("bounds")
    }

    fn is_header(&self) -> bool {
        without_image_extension(self.name) != self.name
            || self.fields.keys().any(|key| PAGE_KEYS[1..].contains(&key.as_str()))
    }

    fn place(&self) -> String {
        format!("line {}: {:?}", self.line, self.name)
    }
}
