//! Tiled's XML, as a tree in the shape of its JSON, so that one reader serves both.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::keys::damaged;
use crate::import::descriptor::Tree;
use crate::support::error::{Error, Result};

/// Its JSON may nest about as deep.
const MAX_DEPTH: usize = 64;

/// An element that is still open.
struct Element {
    tag: String,
    entries: Vec<(String, Tree)>,
    text: String,
}

pub(super) fn parse(text: &str) -> Result<Tree> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let root = read_root(&mut reader);
    root.map_err(|error| {
        let read = text.as_bytes().iter().take(reader.buffer_position() as usize);
        error.at(format_args!("line {}", 1 + read.filter(|&&byte| byte == b'\n').count()))
    })
}

fn read_root(reader: &mut Reader<&[u8]>) -> Result<Tree> {
    let mut open = Vec::<Element>::new();
    loop {
        let text = match reader.read_event().map_err(malformed)? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(Error::limit(
                    format!("it is over the limit of {MAX_DEPTH} nested levels"),
                    "use fewer groups",
                ));
            }
            Event::Start(start) => {
                open.push(Element::new(&start)?);
                continue;
            }
            Event::End(_) => {
                let closed = open.pop().ok_or_else(|| malformed("an element ends twice"))?;
                match open.last_mut() {
                    Some(parent) => parent.adopt(closed)?,
                    None => return Ok(closed.typed()),
                }
                continue;
            }
            Event::Text(text) => text.decode().map_err(malformed)?,
            Event::CData(text) => text.decode().map_err(malformed)?,
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.decode().map_err(malformed)?);
                escape::unescape(&reference).map_err(malformed)?.into_owned().into()
            }
            Event::Eof => return Err(malformed("it ends too soon")),
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text += &text;
        }
    }
}

impl Element {
    fn new(start: &BytesStart<'_>) -> Result<Self> {
        let mut entries = Vec::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            entries.push((
                String::from_utf8_lossy(attribute.key.as_ref()).into(),
                Tree::Text(value.into()),
            ));
        }
        Ok(Self {
            tag: String::from_utf8_lossy(start.name().as_ref()).into(),
            entries,
            text: String::new(),
        })
    }

    /// Takes in a child that has closed, where JSON would have it.
    fn adopt(&mut self, mut child: Self) -> Result<()> {
        let text = std::mem::take(&mut child.text);
        match (self.tag.as_str(), child.tag.as_str()) {
            // The oldest way to list cells becomes the usual one.
            ("data" | "chunk", "tile") => {
                self.text.extend([child.attribute("gid").unwrap_or("0"), ","])
            }
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                self.push("layers", child.typed())
            }
            ("map", "tileset") => self.push("tilesets", child.tree()),
            ("tileset", "tile") => self.push("tiles", child.tree()),
            ("objectgroup", "object") => self.push("objects", child.tree()),
            (_, "frame") => self.push("animation", child.tree()),
            (_, "property") => self.push("properties", child.with("value", text).tree()),
            (_, "item") => self.push("items", child.with("value", text).tree()),
            (_, "chunk") => self.push("chunks", child.with("data", text).tree()),
            (_, "data") => self.entries.extend(child.with("data", text).entries),
            (_, "animation" | "properties") => self.entries.extend(child.entries),
            (_, "text") => self.entries.push(("text".into(), child.with("text", text).tree())),
            (_, "image") => {
                for (attribute, key) in [
                    ("source", "image"),
                    ("trans", "transparentcolor"),
                    ("format", "embeddedimage"),
                ] {
                    self.entries.extend(
                        child.attribute(attribute).map(|it| (key.into(), Tree::Text(it.into()))),
                    );
                }
            }
            (_, "polygon" | "polyline") => {
                let points =
                    child.attribute("points").unwrap_or_default().split_whitespace().map(point);
                self.entries.push((child.tag.clone(), Tree::List(points.collect::<Result<_>>()?)));
            }
            (_, "ellipse" | "capsule" | "point") => {
                self.entries.push((child.tag, Tree::Flag(true)))
            }
            (_, "object" | "objectgroup" | "tileset" | "tileoffset") => {
                self.entries.push((child.tag.clone(), child.tree()))
            }
            _ => {}
        }
        Ok(())
    }

    fn attribute(&self, name: &str) -> Option<&str> {
        self.entries.iter().find(|(key, _)| key == name)?.1.as_text()
    }

    /// Adds to the list at `key`.
    fn push(&mut self, key: &str, item: Tree) {
        match self.entries.iter_mut().rfind(|(own, _)| own == key) {
            Some((_, Tree::List(items))) => items.push(item),
            _ => self.entries.push((key.into(), Tree::List(vec![item]))),
        }
    }

    /// An attribute of that key comes first, and so wins.
    fn with(mut self, key: &str, text: String) -> Self {
        self.entries.push((key.into(), Tree::Text(text)));
        self
    }

    fn tree(self) -> Tree {
        Tree::Map(self.entries)
    }

    /// With the `type` that JSON has in place of a tag.
    fn typed(mut self) -> Tree {
        let kind =
            if self.tag == "layer" { "tilelayer".into() } else { std::mem::take(&mut self.tag) };
        self.entries.insert(0, ("type".into(), Tree::Text(kind)));
        self.tree()
    }
}

fn point(text: &str) -> Result<Tree> {
    let (x, y) = text.split_once(',').ok_or_else(|| damaged(format!("{text:?} is not a point")))?;
    Ok(Tree::Map(vec![("x".into(), Tree::Text(x.into())), ("y".into(), Tree::Text(y.into()))]))
}

fn malformed(why: impl std::fmt::Display) -> Error {
    damaged(format!("the XML is malformed: {why}"))
}
