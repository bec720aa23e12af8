//! Starling and Sparrow: an XML file for each page.

use quick_xml::Writer;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, Event};

use super::atlas::Region;
use super::xml::{self, Order};
use crate::export::exported::Exported;
use crate::export::losses::{Part, warn_of_losses};
use crate::support::error::Result;
use crate::{Frame, Sheet};

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    warn_of_losses(&sheet.document, &[Part::Pivots, Part::Scale], out);
    xml::write(sheet, "xml", Order::AsText, out, |page| {
        let [width, height] = page.image.size();
        let mut fields = vec![
            ("imagePath", page.file.clone()),
            ("width", width.to_string()),
            ("height", height.to_string()),
        ];
        fields.extend(sheet.document.scale.map(|scale| ("scale", scale.to_string())));
        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        writer
            .create_element("TextureAtlas")
            .with_attributes(fields.iter().map(attribute))
            .write_inner_content(|writer| {
                for region in &page.regions {
                    writer
                        .create_element("SubTexture")
                        .with_attributes(frame(region).iter().map(attribute))
                        .write_empty()?;
                }
                Ok(())
            })?;
        Ok(writer.into_inner())
    })
}

/// A reader would turn a bare tab or line end into a space.
fn attribute<'a>((key, value): &'a (&str, String)) -> Attribute<'a> {
    let escaped = quick_xml::escape::escape(value)
        .replace('\t', "&#9;")
        .replace('\n', "&#10;")
        .replace('\r', "&#13;");
    Attribute { key: quick_xml::name::QName(key.as_bytes()), value: escaped.into_bytes().into() }
}

fn frame(region: &Region) -> Vec<(&'static str, String)> {
    let Frame { position, size, local, canvas, rotated, .. } = region.frame;
    let mut fields = vec![("name", region.name.clone())];
    let mut add = |keys: [&'static str; 2], values: [f64; 2]| {
        fields.extend(keys.into_iter().zip(values.map(|it| it.to_string())))
    };
    add(["x", "y"], position.map(f64::from));
    add(["width", "height"], if rotated { [size[1], size[0]] } else { size }.map(f64::from));
    if region.is_trimmed() {
        add(["frameX", "frameY"], local.map(|at| f64::from(-i32::from(at))));
        add(["frameWidth", "frameHeight"], canvas.map(f64::from));
    }
    // A pivot of 0,0 counts as none, and the frame would then take that of one with a like name.
    add(
        ["pivotX", "pivotY"],
        if region.pivot() == [0.0; 2] { [0.001, 0.0] } else { region.pivot() },
    );
    fields.extend(rotated.then(|| ("rotated", "true".into())));
    fields
}
