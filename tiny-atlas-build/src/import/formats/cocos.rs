//! Cocos property lists, formats 0 to 3.

use crate::import::descriptor::Tree;
use crate::import::descriptor::{PageImage, PageSpec, Region, find_beside, number, whole};
use crate::import::file::{Import, Role};
use crate::support::error::{Error, Result};

pub(super) fn read(import: &mut Import<'_>, bytes: &[u8]) -> Result<()> {
    let root = parse(bytes)?;
    if root.get("frames").is_none() && import.folder.is_some() {
        import.role = Role::Skipped;
        import.warn("skipped, because this property list describes no sprite sheet");
        return Ok(());
    }
    let (frames, metadata) =
        (root.require("frames")?, root.get("metadata").unwrap_or(&Tree::Nothing));
    let format = metadata.optional_number("format")?.map_or(0, whole);
    if !(0..=3).contains(&format) {
        return Err(Error::new(
            format!("it is in format {format}"),
            "export it in format 0, 1, 2 or 3",
        ));
    }
    let path = import.path.clone();
    let real_name =
        metadata.text("realTextureFileName").filter(|name| find_beside(&path, name).is_some());
    let spec = PageSpec {
        name: real_name.or(metadata.text("textureFileName")),
        size: metadata
            .get("size")
            .and_then(|_| braced(metadata, "size").ok())
            .map(|size| size.map(whole)),
        is_premultiplied: metadata.flag("premultiplyAlpha")?.unwrap_or(false),
        is_one_of_several: false,
    };
    let (mut page, mut polygons) = (PageImage::load(import, &path, spec)?, Vec::new());
    for (name, fields) in frames.entries() {
        add(import, &mut page, name, fields, format)
            .map_err(|error| error.at(format_args!("frame {name:?}")))?;
        polygons.extend(fields.get("triangles").map(|_| name));
    }
    import.warn_of("polygon outlines are not kept, so pieces of neighbours may show in", &polygons);
    import.add_implied_clips()
}

fn parse(bytes: &[u8]) -> Result<Tree> {
    let malformed =
        |why: &str| Error::new(format!("the property list is malformed: {why}"), "export it again");
    if bytes.starts_with(b"bplist") {
        return plist::from_bytes(bytes).map_err(|error| malformed(&error.to_string()));
    }
    let text = crate::support::text::decode_within_limit(bytes)?;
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

fn add(
    import: &mut Import<'_>,
    page: &mut PageImage,
    name: &str,
    fields: &Tree,
    format: i64,
) -> Result<()> {
    let region = region(fields, format)?;
    let anchor = fields.get("anchor").map(|_| braced(fields, "anchor")).transpose()?;
    for name in [name].into_iter().chain(fields.list("aliases").iter().filter_map(Tree::as_text)) {
        let picture = page.add(import, name, region)?;
        if let Some([x, y]) = anchor {
            picture.set_relative_pivot([x as f32, 1.0 - y as f32]);
        }
    }
    Ok(())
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
            let ([x, y, _, _], [width, height]) =
                (braced(fields, "textureRect")?, braced(fields, "spriteSize")?);
            let (shift, canvas) =
                (braced(fields, "spriteOffset")?, braced(fields, "spriteSourceSize")?);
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
