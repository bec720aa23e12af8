//! libGDX and Spine `.atlas` files, in the old syntax and the new.

use std::collections::{BTreeMap, BTreeSet};

use tiny_atlas_format::{Rect, Slice};

use crate::import::descriptor::{PageImage, PageSpec, Region, borders, number, whole};
use crate::import::file::Import;
use crate::import::naming::without_image_extension;
use crate::support::error::{Error, Result};

const REGION_KEYS: [&str; 10] =
    ["bounds", "offsets", "xy", "size", "orig", "offset", "rotate", "index", "split", "pad"];

/// A name, and the `key: values` lines under it.
struct Block<'a> {
    name: &'a str,
    line: usize,
    fields: BTreeMap<String, &'a str>,
}

pub(super) fn read(import: &mut Import<'_>, bytes: &[u8]) -> Result<()> {
    let text = crate::support::text::decode_within_limit(bytes)?;
    let pages = pages(&text);
    let (mut sequences, mut unknown) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    for (header, regions) in &pages {
        let spec = PageSpec {
            name: Some(header.name),
            size: header.numbers("size").map_err(|error| header.blame(error))?,
            is_premultiplied: header
                .fields
                .get("pma")
                .is_some_and(|it| it.eq_ignore_ascii_case("true")),
            is_one_of_several: pages.len() > 1,
        };
        let mut page = PageImage::load(import, &import.path.clone(), spec)?;
        for block in regions {
            let position = import.art.pictures.len();
            if let Some(index) =
                add(import, &mut page, block).map_err(|error| block.blame(error))?
            {
                sequences
                    .entry(without_image_extension(block.name))
                    .or_default()
                    .push((index, position));
            }
            unknown.extend(block.fields.keys().filter(|key| !REGION_KEYS.contains(&key.as_str())));
        }
    }
    if import.art.pictures.is_empty() {
        return Err(Error::new("it has no regions", "export it as a libGDX or Spine atlas"));
    }
    import.warn_of("custom values are not kept", &Vec::from_iter(unknown));
    sequences.into_iter().try_for_each(|(name, mut members)| {
        members.sort_unstable();
        import.add_clip(name, members.into_iter().map(|(_, position)| position).collect()).map(drop)
    })
}

fn pages(text: &str) -> Vec<(Block<'_>, Vec<Block<'_>>)> {
    let (mut pages, mut follows_blank) = (Vec::<(Block<'_>, Vec<Block<'_>>)>::new(), true);
    let mut blocks = Vec::<(bool, Block<'_>)>::new();
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        // A page may be named by a Windows path, whose colon makes no field.
        match content.split_once(':').filter(|(_, rest)| !rest.starts_with(['\\', '/'])) {
            _ if content.is_empty() => follows_blank = true,
            Some((key, value)) => {
                if let Some((_, block)) = blocks.last_mut() {
                    block.fields.insert(key.trim().to_lowercase(), value.trim());
                    follows_blank = false;
                }
            }
            None => blocks.push((
                std::mem::take(&mut follows_blank),
                Block { name: content, line, fields: BTreeMap::new() },
            )),
        }
    }
    for (follows_blank, block) in blocks {
        // Only a region has a position, so a stray blank line before one starts no page.
        let has_position = block.fields.contains_key("xy") || block.fields.contains_key("bounds");
        let is_image = without_image_extension(block.name) != block.name;
        match pages.last_mut() {
            Some((_, regions)) if has_position || !(follows_blank || is_image) => {
                regions.push(block)
            }
            _ => pages.push((block, Vec::new())),
        }
    }
    pages
}

/// Adds a region, and returns its index in its animation if it has one.
fn add(import: &mut Import<'_>, page: &mut PageImage, block: &Block<'_>) -> Result<Option<i64>> {
    let index = block.numbers("index")?.map(|[index]| index).filter(|&index| index >= 0);
    let name = index.map_or(block.name.into(), |index| {
        format!("{}_{index}", without_image_extension(block.name))
    });
    let picture = page.add(import, &name, region(block)?)?;
    let insets = |key| {
        Ok::<_, Error>(
            block.numbers(key)?.map(|[left, right, top, bottom]| [left, top, right, bottom]),
        )
    };
    picture.border = insets("split")?.map(borders);
    if let Some(pad) = insets("pad")? {
        // Where the padding is unset, the content keeps to the borders.
        let unset = picture.border.unwrap_or_default();
        let [left, top, right, bottom] = borders(std::array::from_fn(|side| {
            if pad[side] < 0 { unset[side].into() } else { pad[side] }
        }));
        let inner =
            |size: u16, near: u16, far: u16| size.saturating_sub(near).saturating_sub(far).into();
        let bounds = Rect::new(
            left.into(),
            top.into(),
            inner(picture.canvas[0], left, right),
            inner(picture.canvas[1], top, bottom),
        );
        picture.slices.push(Slice::new("content".into(), bounds));
    }
    Ok(index)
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
    Ok(Region { position, size, turns, offset: [left, canvas[1] - size[1] - bottom], canvas })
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

    fn blame(&self, error: Error) -> Error {
        error.at(format_args!("line {}: {:?}", self.line, self.name))
    }
}
