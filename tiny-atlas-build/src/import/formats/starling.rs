//! Starling and Sparrow XML.

use std::collections::{BTreeSet, HashMap};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::import::descriptor::{
    FrameSpec, PageSpec, Pivot, Region, cut_pages, not_a_descriptor, number, whole, xml,
};
use crate::import::naming::without_image_extension;
use crate::import::{FileArt, Reading};
use crate::support::error::{Error, Result};

pub(super) fn read(reading: &mut Reading<'_>) -> Result<FileArt> {
    let mut pages = parse(&xml::decode(&reading.bytes()?)?)?;
    if pages.iter().all(|page| page.frames.is_empty()) {
        return Err(not_a_descriptor("it has no SubTexture"));
    }
    for page in &mut pages {
        spread_pivots(page.frames.iter_mut().flatten().collect());
    }
    let mut file = cut_pages(reading, pages)?;
    file.add_implied_clips()?;
    Ok(file)
}

fn parse(text: &str) -> Result<Vec<PageSpec>> {
    let mut reader = Reader::from_str(text);
    let mut pages = Vec::<PageSpec>::new();
    let mut depth = 0_usize;
    let mut line = 1;
    let mut counted = 0;
    let mut is_empty = true;
    loop {
        let start = reader.buffer_position() as usize;
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        let here = |error: Error| error.at(format_args!("line {line}"));
        let event = reader.read_event().map_err(|error| here(malformed(error)))?;
        depth += usize::from(matches!(event, Event::Start(_)));
        match event {
            Event::Start(element) | Event::Empty(element) => {
                is_empty = false;
                match (element.local_name().as_ref(), pages.last_mut()) {
                    (b"TextureAtlas", _) => {
                        pages.push(page(&Attributes::of(&element).map_err(here)?))
                    }
                    (b"SubTexture", Some(page)) => {
                        page.frames.push(
                            Attributes::of(&element).and_then(|it| frame(&it, line)).map_err(here),
                        );
                    }
                    _ => {}
                }
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 || is_empty => return Err(here(malformed("it ends too soon"))),
            Event::Eof => return Ok(pages),
            _ => {}
        }
    }
}

fn page(attributes: &Attributes) -> PageSpec {
    let scale = attributes.text("scale").and_then(|it| number("scale", it).ok());
    PageSpec { name: attributes.text("imagePath").map(String::from), scale, ..PageSpec::default() }
}

fn frame(attributes: &Attributes, line: usize) -> Result<FrameSpec> {
    let name = attributes.text("name").ok_or_else(|| malformed("a SubTexture has no name"))?;
    let blame = |error: Error| error.at(format_args!("frame {name:?}"));
    let pivot = attributes.pair("pivotX", "pivotY").map_err(blame)?.map(|at| at as f32);
    Ok(FrameSpec {
        name: name.into(),
        place: format!("line {line}: frame {name:?}"),
        region: region(attributes).map_err(blame)?,
        pivot: (pivot != [0.0; 2]).then_some(Pivot::Pixels(pivot)),
        ..FrameSpec::default()
    })
}

/// Adobe Animate writes an animation's pivot on its first frame only. Starling gives it to every
/// frame without one whose name starts as that frame's does before its number. Of several that do,
/// this takes the longest, and of equal ones the last before the frame.
fn spread_pivots(mut frames: Vec<&mut FrameSpec>) {
    let own = |frame: &FrameSpec| {
        let name = without_image_extension(&frame.name);
        let base = name.trim_end_matches(|c: char| c.is_ascii_digit());
        // Of a name that is all digits, the first is the base.
        let base = name.get(..base.len().max(1)).filter(|base| base.len() < name.len())?;
        Some((base.to_owned(), frame.pivot?))
    };
    let mut pivots = HashMap::<_, _>::from_iter(frames.iter().rev().filter_map(|it| own(it)));
    let lengths = BTreeSet::from_iter(pivots.keys().map(String::len));
    for frame in &mut frames {
        pivots.extend(own(frame));
        let mut bases =
            lengths.range(..=frame.name.len()).rev().filter_map(|&len| frame.name.get(..len));
        frame.pivot = frame.pivot.or_else(|| bases.find_map(|base| pivots.get(base).copied()));
    }
}

fn region(attributes: &Attributes) -> Result<Region> {
    let pair = |a, b| attributes.pair(a, b).map(|pair| pair.map(whole));
    let is_rotated = attributes.flag("rotated")?;
    let is_terse = attributes.text("width").is_none() && attributes.text("w").is_some();
    let [width, height] = if is_terse { pair("w", "h")? } else { pair("width", "height")? };
    // This is the one format that gives the size as it is stored.
    let size = if is_rotated { [height, width] } else { [width, height] };
    let flips = [attributes.flag("flipX")?, attributes.flag("flipY")?];
    let (offset, canvas) = match pair("frameWidth", "frameHeight")? {
        canvas @ [1..=i64::MAX, 1..=i64::MAX] => (pair("frameX", "frameY")?.map(|at| -at), canvas),
        _ => ([0, 0], size),
    };
    Ok(Region { position: pair("x", "y")?, size, turns: is_rotated.into(), offset, canvas, flips })
}

struct Attributes(HashMap<Vec<u8>, String>);

impl Attributes {
    fn of(element: &BytesStart<'_>) -> Result<Self> {
        let mut values = HashMap::new();
        // The reader's own check for repeats is quadratic.
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            if values.insert(attribute.key.as_ref().to_ascii_lowercase(), value.into()).is_some() {
                return Err(malformed("an attribute is given twice"));
            }
        }
        Ok(Self(values))
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key.to_ascii_lowercase().as_bytes()).map(String::as_str)
    }

    fn flag(&self, key: &str) -> Result<bool> {
        match self.text(key).unwrap_or_default().trim().to_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" | "" => Ok(false),
            other => Err(Error::new(format!("`{key}` is {other:?}"), "write true or false")),
        }
    }

    fn pair(&self, a: &str, b: &str) -> Result<[f64; 2]> {
        let value =
            |key| self.text(key).filter(|it| !it.is_empty()).map_or(Ok(0.0), |it| number(key, it));
        Ok([value(a)?, value(b)?])
    }
}

fn malformed(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the XML is malformed: {why}"), "correct it, or export it again")
}
