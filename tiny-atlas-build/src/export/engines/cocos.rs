//! Cocos: a property list in format 3 for each page.

use plist::Value;

use super::atlas::Region;
use super::xml::{self, Order};
use crate::export::exported::Exported;
use crate::export::losses::{Part, warn_of_losses};
use crate::support::error::Result;
use crate::{Frame, Sheet};

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    warn_of_losses(&sheet.document, &[Part::Pivots], out);
    xml::write(sheet, "plist", Order::ByNumber, out, |page| {
        let metadata = dict([
            ("format", 3.into()),
            ("pixelFormat", "RGBA8888".into()),
            ("premultiplyAlpha", false.into()),
            ("realTextureFileName", page.file.as_str().into()),
            ("size", pair(page.image.size()).into()),
            ("textureFileName", page.file.as_str().into()),
        ]);
        let frames = dict(page.regions.iter().map(|it| (&*it.name, frame(it))));
        let mut xml = Vec::new();
        dict([("frames", frames), ("metadata", metadata)])
            .to_writer_xml(&mut xml)
            .map_err(std::io::Error::other)?;
        Ok(xml)
    })
}

fn frame(region: &Region) -> Value {
    let Frame { position, size, local, canvas, rotated, .. } = region.frame;
    let [x, y] = region.anchor();
    // From the canvas's centre to the pixels', and like the anchor with y up.
    let [right, down] = [0, 1].map(|axis| {
        f64::from(local[axis]) + (f64::from(size[axis]) - f64::from(canvas[axis])) / 2.0
    });
    dict([
        ("aliases", Value::Array(Vec::new())),
        ("anchor", pair([x, 1.0 - y]).into()),
        ("spriteOffset", pair([right, 0.0 - down]).into()),
        ("spriteSize", pair(size).into()),
        ("spriteSourceSize", pair(canvas).into()),
        ("textureRect", pair([pair(position), pair(size)]).into()),
        ("textureRotated", rotated.into()),
    ])
}

fn dict<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::Dictionary(entries.into_iter().collect())
}

fn pair([x, y]: [impl std::fmt::Display; 2]) -> String {
    format!("{{{x},{y}}}")
}
