//! Cocos: a property list in format 3 for each page.

use super::atlas::Region;
use super::xml::{self, escaped};
use crate::export::exported::Exported;
use crate::export::losses::{Part, warn_of_losses};
use crate::support::error::Result;
use crate::{Frame, Sheet};

const TYPE: &str = r#"<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">"#;

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    warn_of_losses(&sheet.document, &[Part::Pivots], out);
    xml::write(sheet, "plist", out, |atlas, page, file, image| {
        let metadata = [
            ("format", "<integer>3</integer>".into()),
            ("pixelFormat", string("RGBA8888")),
            ("premultiplyAlpha", "<false/>".into()),
            ("realTextureFileName", string(file)),
            ("size", string(&pair(image.size()))),
            ("textureFileName", string(file)),
        ];
        let frames = dict(atlas.on_page(page).map(|it| (&*it.name, frame(it))), 1);
        let root = dict([("frames", frames), ("metadata", dict(metadata, 1))], 0);
        format!("{TYPE}\n<plist version=\"1.0\">\n{root}\n</plist>\n")
    })
}

fn frame(region: &Region) -> String {
    let (Frame { position, size, local, canvas, rotated, .. }, [x, y]) =
        (&region.frame, region.anchor());
    // From the canvas's centre to the pixels', and like the anchor with y up.
    let [right, down] = [0, 1].map(|axis| {
        f64::from(local[axis]) + (f64::from(size[axis]) - f64::from(canvas[axis])) / 2.0
    });
    let fields = [
        ("aliases", "<array/>".into()),
        ("anchor", string(&pair([x, 1.0 - y]))),
        ("spriteOffset", string(&pair([right, 0.0 - down]))),
        ("spriteSize", string(&pair(*size))),
        ("spriteSourceSize", string(&pair(*canvas))),
        ("textureRect", string(&pair([pair(*position), pair(*size)]))),
        ("textureRotated", format!("<{rotated}/>")),
    ];
    dict(fields, 2)
}

fn dict<'a>(entries: impl IntoIterator<Item = (&'a str, String)>, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let entries = entries
        .into_iter()
        .map(|(key, value)| format!("{indent}  <key>{}</key>\n{indent}  {value}\n", escaped(key)));
    format!("<dict>\n{}{indent}</dict>", String::from_iter(entries))
}

fn string(text: &str) -> String {
    format!("<string>{text}</string>")
}

fn pair([x, y]: [impl std::fmt::Display; 2]) -> String {
    format!("{{{x},{y}}}")
}
