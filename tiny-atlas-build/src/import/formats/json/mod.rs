//! TexturePacker's JSON in its hash, array and multi-page forms, and Aseprite's export.

mod aseprite;
mod tags;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tiny_atlas_format::MAX_PAGES;

use crate::import::descriptor::{
    FrameSpec, PageSpec, Pivot, Region, Tree, borders, cut_pages, not_a_descriptor, whole,
};
use crate::import::naming::without_image_extension;
use crate::import::{FileArt, Reading};
use crate::support::error::{Error, Result};
use crate::support::files;
use crate::support::identity::is_same_file;
use crate::support::limits::check_pages;
use crate::support::text;

pub(super) fn read(reading: &mut Reading<'_>) -> Result<FileArt> {
    let mut descriptors = vec![(reading.source.path.to_path_buf(), parse(&reading.bytes()?)?)];
    read_related(reading, &mut descriptors)?;
    let mut pages = Vec::new();
    for (path, root) in &descriptors {
        pages.extend(read_pages(path, root).map_err(|error| error.in_file(path))?);
    }
    let meta = meta(&descriptors[0].1);
    if is_aseprite(meta) {
        return aseprite::read(reading, meta, pages);
    }
    let mut file = cut_pages(reading, pages)?;
    let lists = descriptors.iter().filter_map(|(_, root)| root.get("animations"));
    let listed = Vec::from_iter(lists.flat_map(Tree::entries));
    if listed.is_empty() {
        file.add_implied_clips()?;
    } else {
        add_animations(&mut file, &listed)?;
    }
    Ok(file)
}

fn parse(bytes: &[u8]) -> Result<Tree> {
    let malformed = |error| {
        Error::new(format!("the JSON is malformed: {error}"), "correct it, or export it again")
    };
    let text = with_controls_escaped(&text::decode(bytes)?);
    Tree::parse(|| serde_json::from_slice(&text).map_err(malformed))
}

/// Aseprite escapes only the backslash and the quote, and leaves line breaks in its strings. Those come
/// again after their string, so that an error further on has the right line.
fn with_controls_escaped(text: &str) -> Vec<u8> {
    let mut escaped = Vec::with_capacity(text.len());
    let mut is_in_string = false;
    let mut follows_backslash = false;
    let mut line_breaks = Vec::new();
    for &byte in text.as_bytes() {
        if is_in_string && byte < b' ' {
            escaped.extend(format!("\\u{byte:04x}").bytes());
            line_breaks.extend((byte == b'\n').then_some(byte));
        } else {
            escaped.push(byte);
        }
        if byte == b'"' && !follows_backslash {
            is_in_string = !is_in_string;
            escaped.append(&mut line_breaks);
        }
        follows_backslash = byte == b'\\' && !follows_backslash;
    }
    escaped
}

fn meta(root: &Tree) -> &Tree {
    root.get("meta").unwrap_or(&Tree::Nothing)
}

fn is_aseprite(meta: &Tree) -> bool {
    let app = meta.text("app").unwrap_or_default().to_lowercase();
    app.contains("aseprite") || app.contains("libresprite") || !meta.list("frameTags").is_empty()
}

/// PixiJS has a descriptor for each page, and each names the others.
fn read_related(reading: &mut Reading<'_>, descriptors: &mut Vec<(PathBuf, Tree)>) -> Result<()> {
    let related = meta(&descriptors[0].1).list("related_multi_packs");
    let names = Vec::from_iter(related.iter().filter_map(Tree::as_text).map(String::from));
    check_pages(names.len(), MAX_PAGES)?;
    for name in names {
        let missing = || {
            Error::new(
                format!("its related descriptor {name:?} is missing"),
                "put it beside this one",
            )
        };
        text::check_decoded(&name)?;
        let path = reading.beside(&name).ok_or_else(missing)?;
        if !descriptors.iter().any(|(known, _)| is_same_file(known, &path)) {
            reading.refer_to(&path);
            let root = parse(&files::read(&path)?).map_err(|error| error.in_file(&path))?;
            descriptors.push((path, root));
        }
    }
    Ok(())
}

fn read_pages(path: &Path, root: &Tree) -> Result<Vec<PageSpec>> {
    let pages = Some(root.list("textures"))
        .filter(|it| !it.is_empty())
        .unwrap_or(std::slice::from_ref(root));
    check_pages(pages.len(), MAX_PAGES)?;
    let is_aseprite = is_aseprite(meta(root));
    let page = |fields: &Tree| {
        let frames = match fields.get("frames") {
            Some(Tree::List(frames)) => {
                Vec::from_iter(frames.iter().map(|frame| (file_name(frame), frame)))
            }
            Some(Tree::Map(frames)) => {
                Vec::from_iter(frames.iter().map(|(name, frame)| (name.clone(), frame)))
            }
            _ => return Err(not_a_descriptor("it has no list of `frames`")),
        };
        let header = if fields.get("image").is_some() { fields } else { meta(root) };
        // Lists of animations and timelines have `frames` too, but no rectangles.
        let has_rectangle =
            |(_, frame): &(String, &Tree)| matches!(frame.get("frame"), Some(Tree::Map(_)));
        let is_blank_page = frames.is_empty() && header.get("image").is_some();
        if !frames.iter().any(has_rectangle) && !is_blank_page {
            return Err(not_a_descriptor("its `frames` have no `frame` rectangles"));
        }
        // Our own export gives PixiJS its borders as it takes them, without the scale.
        let is_own = header.text("app") == Some("tiny-atlas");
        let border_scale = header.number("scale").ok().filter(|_| is_own).unwrap_or(1.0);
        let frames = frames.into_iter().map(|(name, fields)| {
            let place = format!("frame {name:?}");
            let frame =
                frame(fields, is_aseprite, border_scale).map_err(|error| error.at(&place))?;
            Ok(FrameSpec { name, place, ..frame })
        });
        Ok(PageSpec {
            descriptor: Some(path.into()),
            name: header.text("image").map(String::from),
            size: header
                .get("size")
                .and_then(|size| size.numbers(["w", "h"]).ok())
                .map(|size| size.map(whole)),
            scale: header.number("scale").ok(),
            is_premultiplied: false,
            frames: frames.collect(),
        })
    };
    pages.iter().map(page).collect()
}

fn file_name(frame: &Tree) -> String {
    match frame.get("filename").or(frame.get("name")) {
        Some(Tree::Number(number)) => number.to_string(),
        name => name.and_then(Tree::as_text).unwrap_or_default().into(),
    }
}

fn rect(fields: &Tree) -> Result<[i64; 4]> {
    Ok(fields.numbers(["x", "y", "w", "h"])?.map(whole))
}

fn frame(fields: &Tree, is_aseprite: bool, border_scale: f64) -> Result<FrameSpec> {
    let mut frame = FrameSpec {
        region: region(fields, is_aseprite)?,
        triangles: fields.triangles()?.into(),
        ..FrameSpec::default()
    };
    if let Some(pivot) = fields.get("anchor").or(fields.get("pivot")) {
        frame.pivot =
            Some(Pivot::Fractions(pivot.numbers(["x", "y"])?.map(|fraction| fraction as f32)));
    }
    if let Some(insets) = fields.get("borders") {
        frame.border = Some(borders(
            insets.numbers(["left", "top", "right", "bottom"])?.map(|it| whole(it * border_scale)),
        ));
    } else if let Some(center) = fields.get("scale9Borders") {
        let [x, y, width, height] = rect(center)?;
        let canvas = frame.region.canvas;
        frame.border = Some(borders([x, y, canvas[0] - x - width, canvas[1] - y - height]));
    }
    if let Some(ms) = fields.optional_number("duration")?.map(whole).filter(|&ms| ms != 0) {
        let out_of_range = |_| {
            Error::new(format!("it lasts {ms} ms"), "keep a frame's duration from 1 to 65535 ms")
        };
        frame.duration_ms = Some(ms.try_into().map_err(out_of_range)?);
    }
    Ok(frame)
}

fn region(fields: &Tree, is_aseprite: bool) -> Result<Region> {
    let [mut x, mut y, mut width, mut height] = rect(fields.require("frame")?)?;
    let optional = |group: &str, key: &str| {
        let number = fields.get(group).map_or(Ok(None), |group| group.optional_number(key));
        number.map(|number| number.map(whole))
    };
    // Aseprite's inner padding grows `frame` on all four sides, and nothing else says so.
    let extra = width - optional("spriteSourceSize", "w")?.unwrap_or(width);
    if is_aseprite
        && extra > 0
        && extra % 2 == 0
        && Some(height - extra) == optional("spriteSourceSize", "h")?
    {
        x += extra / 2;
        y += extra / 2;
        width -= extra;
        height -= extra;
    }
    let turns = fields.flag("rotated")?.unwrap_or(false).into();
    let size = [width, height];
    let mut region = Region { position: [x, y], size, turns, canvas: size, ..Region::default() };
    if fields.flag("trimmed")? != Some(false) {
        region.offset = [
            optional("spriteSourceSize", "x")?.unwrap_or(0),
            optional("spriteSourceSize", "y")?.unwrap_or(0),
        ];
        region.canvas = [
            optional("sourceSize", "w")?.unwrap_or(width),
            optional("sourceSize", "h")?.unwrap_or(height),
        ];
    }
    Ok(region)
}

fn add_animations(file: &mut FileArt, listed: &[&(String, Tree)]) -> Result<()> {
    let names = file.art.pictures.iter().enumerate().rev();
    let indices: HashMap<_, _> =
        names.filter_map(|(index, it)| Some((it.name.clone()?, index))).collect();
    // Each descriptor of a set may list the same animation.
    let mut added = HashMap::new();
    for (name, frames) in listed.iter().copied() {
        let frames = if let Tree::List(frames) = frames { &frames[..] } else { &[] };
        let names = frames.iter().map(|frame| frame.as_text().unwrap_or_default());
        let find = |frame: &str| indices.get(without_image_extension(frame)).copied();
        let pictures = Vec::from_iter(names.clone().filter_map(find));
        if pictures.is_empty() {
            file.warn(format_args!("animation {name:?} lists none of the frames, so is not kept"));
        } else if let Some(missing) = names.clone().find(|&frame| find(frame).is_none()) {
            let cause =
                format!("animation {name:?} lists the frame {missing:?}, which is not there");
            return Err(Error::new(
                cause,
                "export it again with all of its frames, or correct the list",
            ));
        } else if added.insert(name, pictures.clone()).as_ref() != Some(&pictures) {
            file.add_clip(name, pictures)?;
        }
    }
    Ok(())
}
