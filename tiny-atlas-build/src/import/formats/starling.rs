//! Starling and Sparrow XML.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::import::descriptor::{PageImage, PageSpec, Region, number, whole};
use crate::import::file::Import;
use crate::import::naming::without_image_extension;
use crate::support::error::{Error, Result};

pub(super) fn read(import: &mut Import<'_>, bytes: &[u8]) -> Result<()> {
    let text = crate::support::text::decode_within_limit(bytes)?;
    let mut reader = Reader::from_str(&text);
    let (mut page, mut depth, mut pivots) = (None, 0_usize, HashMap::new());
    loop {
        let start = reader.buffer_position() as usize;
        let line = || {
            format!("line {}", text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1)
        };
        let event = reader.read_event().map_err(|error| malformed(error).at(line()))?;
        depth += usize::from(matches!(event, Event::Start(_)));
        match event {
            Event::Start(element) | Event::Empty(element) => {
                let attributes = Attributes::of(&element).map_err(|error| error.at(line()))?;
                match (element.local_name().as_ref(), &mut page) {
                    (b"TextureAtlas", _) => {
                        let spec =
                            PageSpec { name: attributes.text("imagePath"), ..PageSpec::default() };
                        page = Some(PageImage::load(import, &import.path.clone(), spec)?);
                    }
                    (b"SubTexture", Some(page)) => {
                        add(import, page, &attributes, &mut pivots)
                            .map_err(|error| error.at(line()))?;
                    }
                    _ => {}
                }
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => {
                return Err(malformed("it ends inside an element").at(line()));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    if import.art.pictures.is_empty() {
        return Err(Error::new(
            "it has no SubTexture",
            "export it in the Starling or Sparrow format",
        ));
    }
    import.add_implied_clips()
}

fn add(
    import: &mut Import<'_>,
    page: &mut PageImage,
    attributes: &Attributes,
    pivots: &mut HashMap<String, [f32; 2]>,
) -> Result<()> {
    let name = attributes.text("name").ok_or_else(|| malformed("a SubTexture has no name"))?;
    let place = |error: Error| error.at(format_args!("frame {name:?}"));
    let picture = page.add(import, name, region(attributes).map_err(place)?).map_err(place)?;
    let pivot = attributes.pair("pivotX", "pivotY").map_err(place)?.map(|at| at as f32);
    // Adobe Animate writes an animation's pivot on its first frame only.
    let stem = without_image_extension(name).trim_end_matches(|c: char| c.is_ascii_digit());
    if pivot != [0.0; 2] {
        pivots.insert(stem.into(), pivot);
    }
    picture.pivot = pivots.get(stem).copied();
    Ok(())
}

fn region(attributes: &Attributes) -> Result<Region> {
    let pair = |a, b| attributes.pair(a, b).map(|pair| pair.map(whole));
    let is_rotated =
        match attributes.text("rotated").unwrap_or_default().trim().to_lowercase().as_str() {
            "true" | "1" => true,
            "false" | "0" | "" => false,
            other => {
                return Err(Error::new(format!("`rotated` is {other:?}"), "write true or false"));
            }
        };
    // This is the one format that gives the size as it is stored.
    let size = if is_rotated { pair("height", "width")? } else { pair("width", "height")? };
    let (offset, canvas) = match pair("frameWidth", "frameHeight")? {
        canvas @ [1..=i64::MAX, 1..=i64::MAX] => (pair("frameX", "frameY")?.map(|at| -at), canvas),
        _ => ([0, 0], size),
    };
    Ok(Region { position: pair("x", "y")?, size, turns: is_rotated.into(), offset, canvas })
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

    fn pair(&self, a: &str, b: &str) -> Result<[f64; 2]> {
        let value =
            |key| self.text(key).filter(|it| !it.is_empty()).map_or(Ok(0.0), |it| number(key, it));
        Ok([value(a)?, value(b)?])
    }
}

fn malformed(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the XML is malformed: {why}"), "correct it, or export it again")
}
