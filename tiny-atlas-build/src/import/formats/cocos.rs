//! Cocos property lists, formats 0 to 3.

use crate::import::descriptor::{
    FrameSpec, PageSpec, Pivot, Region, Tree, cut_pages, not_a_descriptor, number, whole, xml,
};
use crate::import::{FileArt, Reading};
use crate::support::error::{Error, Result};
use crate::support::limits::check_frames;

pub(super) fn read(reading: &mut Reading<'_>) -> Result<FileArt> {
    let bytes = reading.bytes()?;
    let root = Tree::parse(|| parse(&bytes))?;
    let Some(Tree::Map(frames)) = root.get("frames") else {
        return Err(not_a_descriptor("it has no `frames`"));
    };
    let metadata = root.get("metadata").unwrap_or(&Tree::Nothing);
    let format = metadata.optional_number("format")?.map_or_else(|| implied_format(frames), whole);
    if !(0..=3).contains(&format) {
        return Err(Error::new(
            format!("it is in format {format}"),
            "export it in format 0, 1, 2 or 3",
        ));
    }
    // Zwoptex says what it published under `target`.
    let target = metadata.get("target").unwrap_or(&Tree::Nothing);
    let flags = [
        target.flag("premultipliedAlpha")?,
        metadata.flag("premultipliedAlpha")?,
        metadata.flag("premultiplyAlpha")?,
    ];
    let stated = || root.get("texture")?.numbers(["width", "height"]).ok();
    let mut page = PageSpec {
        name: page_name(reading, metadata, target),
        size: braced(metadata, "size").ok().or_else(stated).map(|size| size.map(whole)),
        is_premultiplied: flags.into_iter().flatten().next().unwrap_or(false),
        ..PageSpec::default()
    };
    for (name, fields) in frames {
        let frame =
            frame(name, fields, format).map_err(|error| error.at(format_args!("frame {name:?}")));
        let aliases = fields.list("aliases");
        check_frames(page.frames.len() + 1 + aliases.len())?;
        let shape = frame.as_ref().map(|it| FrameSpec {
            name: String::new(),
            place: String::new(),
            ..it.clone()
        });
        let alias = |name: &str| {
            let place = format!("frame {name:?}");
            Some(Ok(FrameSpec { name: name.into(), place, ..shape.as_ref().ok()?.clone() }))
        };
        let aliases = Vec::from_iter(aliases.iter().filter_map(Tree::as_text).filter_map(alias));
        page.frames.extend([frame].into_iter().chain(aliases));
    }
    let mut file = cut_pages(reading, vec![page])?;
    file.unwrap_nine_patches()?;
    file.add_implied_clips()?;
    Ok(file)
}

/// The format of a file that does not say, from its first frame's keys.
fn implied_format(frames: &[(String, Tree)]) -> i64 {
    let has = |key| frames.first().is_some_and(|(_, fields)| fields.get(key).is_some());
    if has("textureRect") { 3 } else { 2 * i64::from(has("frame")) }
}

/// The first of the names that the file gives its page which is there, or else the usual one.
fn page_name(reading: &Reading<'_>, metadata: &Tree, target: &Tree) -> Option<String> {
    let extension = target.text("textureFileExtension").unwrap_or_default().trim_start_matches('.');
    let published = target.text("textureFileName").map(|stem| match extension {
        "" => stem.into(),
        _ => format!("{stem}.{extension}"),
    });
    let [real, usual] =
        ["realTextureFileName", "textureFileName"].map(|key| metadata.text(key).map(String::from));
    let is_there = |name: &String| reading.beside(name).is_some();
    [real, usual.clone(), published.clone()]
        .into_iter()
        .flatten()
        .find(is_there)
        .or(usual)
        .or(published)
}

fn parse(bytes: &[u8]) -> Result<Tree> {
    let malformed =
        |why: &str| Error::new(format!("the property list is malformed: {why}"), "export it again");
    if bytes.starts_with(b"bplist") {
        return plist::from_bytes(bytes).map_err(|error| malformed(&error.to_string()));
    }
    let text = xml::decode(bytes)?;

    plist::from_reader_xml(text.trim_start().as_bytes()).map_err(|error| {
        // The reader gives its place only in its message, and in bytes.
        let message = error.to_string();
        let place = message
            .rsplit_once(" (offset ")
            .and_then(|(why, rest)| Some((why, rest.strip_suffix(')')?.parse::<usize>().ok()?)));
        let Some((why, offset)) = place else { return malformed(&message) };
        let before = text.bytes().take(text.len() - text.trim_start().len() + offset);
        malformed(why).at(format_args!("line {}", before.filter(|&byte| byte == b'\n').count() + 1))
    })
}

fn frame(name: &str, fields: &Tree, format: i64) -> Result<FrameSpec> {
    let anchor = fields.get("anchor").map(|_| braced(fields, "anchor")).transpose()?;
    Ok(FrameSpec {
        name: name.into(),
        place: format!("frame {name:?}"),
        region: region(fields, format)?,
        triangles: fields.triangles()?.into(),
        pivot: anchor.map(|[x, y]| Pivot::Fractions([x as f32, 1.0 - y as f32])),
        ..FrameSpec::default()
    })
}

fn region(fields: &Tree, format: i64) -> Result<Region> {
    let or_zero = |key| fields.optional_number(key).map(Option::unwrap_or_default);
    let ([x, y, width, height], [right, up], canvas, is_rotated) = match format {
        0 => {
            let canvas = [or_zero("originalWidth")?.abs(), or_zero("originalHeight")?.abs()];
            (
                fields.numbers(["x", "y", "width", "height"])?,
                [or_zero("offsetX")?, or_zero("offsetY")?],
                canvas,
                None,
            )
        }
        1 | 2 => {
            let is_rotated = fields.flag("rotated")?.filter(|_| format == 2);
            (
                braced(fields, "frame")?,
                braced(fields, "offset")?,
                braced(fields, "sourceSize")?,
                is_rotated,
            )
        }
        _ => {
            let [x, y, _, _] = braced(fields, "textureRect")?;
            let [width, height] = braced(fields, "spriteSize")?;
            let shift = braced(fields, "spriteOffset")?;
            let canvas = braced(fields, "spriteSourceSize")?;
            ([x, y, width, height], shift, canvas, fields.flag("textureRotated")?)
        }
    };
    let size = [width, height].map(whole);
    let canvas = [0, 1]
        .map(|axis| Some(whole(canvas[axis])).filter(|&side| side != 0).unwrap_or(size[axis]));
    // The shift runs from centre to centre, with y up.
    let margin = |axis: usize| (canvas[axis] - size[axis]) as f64 / 2.0;
    let offset = [margin(0) + right, margin(1) - up].map(whole);
    Ok(Region {
        position: [x, y].map(whole),
        size,
        turns: is_rotated.unwrap_or(false).into(),
        offset,
        canvas,
        flips: [false; 2],
    })
}

/// The numbers of a string such as `{{1,2},{3,4}}`.
fn braced<const N: usize>(fields: &Tree, key: &str) -> Result<[f64; N]> {
    let text = fields.require(key)?.as_text().unwrap_or_default();
    let parts = text.split(',').map(|part| number(key, &part.replace(['{', '}'], "")));
    let wrong_count =
        |_| Error::new(format!("`{key}` is {text:?}"), format!("write {N} numbers in braces"));
    parts.collect::<Result<Vec<_>>>()?.try_into().map_err(wrong_count)
}
