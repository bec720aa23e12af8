//! PixiJS: a JSON file for each page, of which the first names the rest.

use serde::Serialize;

use super::atlas::{Atlas, Region};
use super::json::{FrameFields, InOrder, Number, Size, object_key_fault, to_text};
use super::pages::{Needs, pages};
use crate::Sheet;
use crate::export::exported::Exported;
use crate::export::losses::{Part, check_names, warn_of_losses};
use crate::pack::Turn;
use crate::support::error::Result;

#[derive(Serialize)]
struct Descriptor<'a> {
    frames: InOrder<'a, Frame>,
    animations: InOrder<'a, Vec<&'a str>>,
    durations: InOrder<'a, Vec<Number>>,
    meta: Meta<'a>,
}

#[derive(Serialize)]
struct Meta<'a> {
    app: &'a str,
    note: &'a str,
    image: &'a str,
    format: &'a str,
    size: Size,
    scale: String,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    related_multi_packs: &'a [String],
}

#[derive(Serialize)]
struct Frame {
    #[serde(flatten)]
    fields: FrameFields,
    #[serde(skip_serializing_if = "Option::is_none")]
    borders: Option<InOrder<'static, Number>>,
}

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    let mut atlas = Atlas::new(&sheet.document)?;
    atlas.check_names("pixi", object_key_fault)?;
    check_names("pixi", atlas.sequences.iter().map(|it| &*it.animation.name), object_key_fault)?;
    warn_of_losses(&sheet.document, &[Part::Pivots, Part::Borders, Part::Scale], out);
    let needs = Needs {
        turn: Some(Turn::Clockwise),
        whole_panels: true,
        whole_animations: true,
        ..Needs::default()
    };
    let pages = pages(sheet, &mut atlas, needs)?;
    out.add_pages(&pages);

    let scale = sheet.document.scale.unwrap_or(1.0);
    let mut files = vec![format!("{}.json", out.stem)];
    files.extend((1..pages.len()).map(|page| format!("{}-{page}.json", out.stem)));
    for (page, image) in pages.iter().enumerate() {
        let mut animations = Vec::new();
        let mut durations = Vec::new();
        for sequence in &atlas.sequences {
            if usize::from(atlas.regions[sequence.frames[0].region].frame.page) == page {
                let name = &*sequence.animation.name;
                animations.push((
                    name,
                    sequence.played().map(|it| &*atlas.regions[it.region].name).collect(),
                ));
                durations.push((name, sequence.played().map(|it| Number(it.ms)).collect()));
            }
        }
        let page_name = out.page_name(page);
        out.add(&files[page], |note| {
            to_text(&Descriptor {
                frames: InOrder(
                    atlas.on_page(page).map(|it| (&*it.name, frame(it, scale))).collect(),
                ),
                animations: InOrder(animations),
                durations: InOrder(durations),
                meta: Meta {
                    app: "tiny-atlas",
                    note,
                    image: &page_name,
                    format: "RGBA8888",
                    size: image.size().into(),
                    scale: scale.to_string(),
                    related_multi_packs: if page == 0 { &files[1..] } else { &[] },
                },
            })
        })?;
    }
    out.add(&format!("{}.d.ts", out.stem), |note| Ok(types(&atlas, note)))
}

fn frame(region: &Region, scale: f32) -> Frame {
    let borders = region.border.map(|border| {
        // PixiJS divides every other length by the scale itself.
        let insets = border.map(|it| Number((f32::from(it) / scale).into()));
        InOrder(["left", "top", "right", "bottom"].into_iter().zip(insets).collect())
    });
    Frame { fields: FrameFields::of(region), borders }
}

fn types(atlas: &Atlas<'_>, note: &str) -> String {
    let frames = union(atlas.regions.iter().map(|it| &*it.name));
    let animations = union(atlas.sequences.iter().map(|it| &*it.animation.name));
    format!(
        "// {note}\n\nexport type FrameName ={frames};\n\nexport type AnimationName ={animations};\n"
    )
}

fn union<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let members =
        String::from_iter(names.map(|name| format!("\n  | {}", serde_json::Value::from(name))));
    if members.is_empty() {
        return " never".into();
    }
    // JSON allows these two line ends in a string, and older TypeScript does not.
    members.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}
