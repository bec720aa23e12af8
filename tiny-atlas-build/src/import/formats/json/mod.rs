//! TexturePacker's JSON in its hash, array and multi-page forms, and Aseprite's export.

mod aseprite;
mod tags;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tiny_atlas_format::MAX_PAGES;

use crate::import::descriptor::Tree;
use crate::import::descriptor::{PageImage, PageSpec, Region, borders, find_beside, whole};
use crate::import::file::Import;
use crate::import::naming::without_image_extension;
use crate::support::error::{Error, Result};
use crate::support::files::is_same_file;

pub(super) fn read(import: &mut Import<'_>, bytes: &[u8]) -> Result<()> {
    let mut descriptors = vec![(import.path.to_path_buf(), parse(bytes)?)];
    read_related(import, &mut descriptors)?;
    for (path, root) in &descriptors {
        add_pages(import, path, root).map_err(|error| error.in_file(path))?;
    }
    let meta = meta(&descriptors[0].1);
    if is_aseprite(meta) {
        return aseprite::read(import, meta);
    }
    let listed =
        descriptors.iter().filter_map(|(_, root)| root.get("animations")).flat_map(Tree::entries);
    match Vec::from_iter(listed) {
        listed if listed.is_empty() => import.add_implied_clips(),
        listed => add_animations(import, &listed),
    }
}

fn parse(bytes: &[u8]) -> Result<Tree> {
    serde_json::from_str(&crate::support::text::decode_within_limit(bytes)?).map_err(|error| {
        Error::new(format!("the JSON is malformed: {error}"), "correct it, or export it again")
    })
}

fn meta(root: &Tree) -> &Tree {
    root.get("meta").unwrap_or(&Tree::Nothing)
}

fn is_aseprite(meta: &Tree) -> bool {
    let app = meta.text("app").unwrap_or_default().to_lowercase();
    app.contains("aseprite") || app.contains("libresprite") || !meta.list("frameTags").is_empty()
}

/// PixiJS has a descriptor for each page, and each names the others.
fn read_related(import: &mut Import<'_>, descriptors: &mut Vec<(PathBuf, Tree)>) -> Result<()> {
    let first = import.path.clone();
    let related = meta(&descriptors[0].1).list("related_multi_packs");
    let names = Vec::from_iter(related.iter().filter_map(Tree::as_text).map(String::from));
    check_page_count(names.len())?;
    for name in names {
        let missing = || {
            Error::new(
                format!("its related descriptor {name:?} is missing"),
                "put it beside this one",
            )
        };
        let path = find_beside(&first, &name).ok_or_else(missing)?;
        if !descriptors.iter().any(|(known, _)| is_same_file(known, &path)) {
            let root = parse(&import.read(&path)?).map_err(|error| error.in_file(&path))?;
            descriptors.push((path, root));
        }
    }
    Ok(())
}

fn check_page_count(count: usize) -> Result<()> {
    let too_many = || Error::limit(format!("over the limit of {MAX_PAGES} pages"), "split it up");
    if count > MAX_PAGES { Err(too_many()) } else { Ok(()) }
}

fn add_pages(import: &mut Import<'_>, path: &Path, root: &Tree) -> Result<()> {
    let pages = Some(root.list("textures"))
        .filter(|it| !it.is_empty())
        .unwrap_or(std::slice::from_ref(root));
    check_page_count(pages.len())?;
    let (is_aseprite, mut polygons) = (is_aseprite(meta(root)), Vec::new());
    for fields in pages {
        let frames = match fields.require("frames")? {
            Tree::List(frames) => {
                Vec::from_iter(frames.iter().map(|frame| (file_name(frame), frame)))
            }
            Tree::Map(frames) => {
                Vec::from_iter(frames.iter().map(|(name, frame)| (name.clone(), frame)))
            }
            _ => {
                return Err(Error::new(
                    "`frames` is neither a list nor an object",
                    "export it again",
                ));
            }
        };
        let header = if fields.get("image").is_some() { fields } else { meta(root) };
        let spec = PageSpec {
            name: header.text("image"),
            size: header
                .get("size")
                .and_then(|size| size.numbers(["w", "h"]).ok())
                .map(|size| size.map(whole)),
            is_premultiplied: false,
            is_one_of_several: pages.len() > 1,
        };
        let mut page = PageImage::load(import, path, spec)?;
        for (name, frame) in frames {
            add_frame(import, &mut page, &name, frame, is_aseprite)
                .map_err(|error| error.at(format_args!("frame {name:?}")))?;
            polygons.extend(frame.get("triangles").map(|_| name));
        }
    }
    import.warn_of("polygon outlines are not kept, so pieces of neighbours may show in", &polygons);
    Ok(())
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

fn add_frame(
    import: &mut Import<'_>,
    page: &mut PageImage,
    name: &str,
    fields: &Tree,
    is_aseprite: bool,
) -> Result<()> {
    let picture = page.add(import, name, region(fields, is_aseprite)?)?;
    if let Some(pivot) = fields.get("anchor").or(fields.get("pivot")) {
        picture.set_relative_pivot(pivot.numbers(["x", "y"])?.map(|fraction| fraction as f32));
    }
    if let Some(insets) = fields.get("borders") {
        picture.border =
            Some(borders(insets.numbers(["left", "top", "right", "bottom"])?.map(whole)));
    } else if let Some(center) = fields.get("scale9Borders") {
        let ([x, y, width, height], canvas) = (rect(center)?, picture.canvas.map(i64::from));
        picture.border = Some(borders([x, y, canvas[0] - x - width, canvas[1] - y - height]));
    }
    if let Some(ms) = fields.optional_number("duration")?.map(whole).filter(|&ms| ms != 0) {
        let out_of_range = |_| {
            Error::new(format!("it lasts {ms} ms"), "keep a frame's duration from 1 to 65535 ms")
        };
        picture.duration_ms = Some(ms.try_into().map_err(out_of_range)?);
    }
    Ok(())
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
        (x, y, width, height) = (x + extra / 2, y + extra / 2, width - extra, height - extra);
    }
    let (turns, size) = (fields.flag("rotated")?.unwrap_or(false).into(), [width, height]);
    let mut region = Region { position: [x, y], size, turns, offset: [0, 0], canvas: size };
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

fn add_animations(import: &mut Import<'_>, listed: &[&(String, Tree)]) -> Result<()> {
    let names = import.art.pictures.iter().enumerate().rev();
    let indices: HashMap<_, _> =
        names.filter_map(|(index, it)| Some((it.name.clone()?, index))).collect();
    // Each descriptor of a set may list the same animation.
    let mut added = HashMap::new();
    for (name, frames) in listed.iter().copied() {
        let Tree::List(frames) = frames else {
            import.warn(format_args!("animation {name:?} is not a list of frames, so is not kept"));
            continue;
        };
        let find = |frame: &Tree| {
            let frame = frame.as_text().unwrap_or_default();
            let missing = || {
                Error::new(
                    format!("animation {name:?} lists {frame:?}, which is not a frame"),
                    "export it again",
                )
            };
            indices.get(without_image_extension(frame)).copied().ok_or_else(missing)
        };
        let pictures = frames.iter().map(find).collect::<Result<Vec<_>>>()?;
        if pictures.is_empty() {
            import.warn(format_args!("animation {name:?} has no frames, so is not kept"));
        } else if added.insert(name, pictures.clone()).as_ref() != Some(&pictures) {
            import.add_clip(name, pictures)?;
        }
    }
    Ok(())
}
