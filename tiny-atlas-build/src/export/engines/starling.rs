//! Starling and Sparrow: an XML file for each page.

use super::atlas::Region;
use super::xml::{self, escaped};
use crate::export::exported::Exported;
use crate::export::losses::{Part, warn_of_losses};
use crate::support::error::Result;
use crate::{Frame, Sheet};

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    warn_of_losses(&sheet.document, &[Part::Pivots, Part::Scale], out);
    let scale = sheet.document.scale.map(|it| format!(r#" scale="{it}""#)).unwrap_or_default();
    xml::write(sheet, "xml", out, |atlas, page, file, image| {
        let ([width, height], frames) =
            (image.size(), String::from_iter(atlas.on_page(page).map(frame)));
        format!(
            "<TextureAtlas imagePath=\"{file}\" width=\"{width}\" height=\"{height}\"{scale}>\n{frames}</TextureAtlas>\n"
        )
    })
}

fn frame(region: &Region) -> String {
    let Frame {
        position: [x, y], size, local, canvas: [canvas_width, canvas_height], rotated, ..
    } = region.frame;
    let [width, height] = if rotated { [size[1], size[0]] } else { size };
    let mut fields = format!(
        r#"name="{}" x="{x}" y="{y}" width="{width}" height="{height}""#,
        escaped(&region.name)
    );
    if region.is_trimmed() {
        let [left, top] = local.map(|at| -i32::from(at));
        fields += &format!(
            r#" frameX="{left}" frameY="{top}" frameWidth="{canvas_width}" frameHeight="{canvas_height}""#
        );
    }
    if rotated {
        fields += r#" rotated="true""#;
    }
    // A pivot of 0,0 counts as none, and the frame would then take that of one with a like name.
    let [pivot_x, pivot_y] = if region.pivot() == [0.0; 2] { [0.001, 0.0] } else { region.pivot() };
    format!("  <SubTexture {fields} pivotX=\"{pivot_x}\" pivotY=\"{pivot_y}\"/>\n")
}
