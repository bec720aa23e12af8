//! Phaser: a multi-atlas, and a file of animations. It garbles frames that are stored turned.

use serde::Serialize;
use serde_json::{Value, json};

use super::atlas::{Atlas, Region, Sequence};
use super::json::{Area, FrameFields, Number, Size, object_key_fault, to_text};
use super::pages::{Needs, pages};
use crate::Sheet;
use crate::export::exported::Exported;
use crate::export::losses::{Part, warn_of_losses};
use crate::support::error::Result;

const KEPT: [Part; 4] = [Part::Timing, Part::Pivots, Part::Borders, Part::Scale];

#[derive(Serialize)]
struct Textures<'a> {
    textures: Vec<Texture<'a>>,
    meta: Value,
}

#[derive(Serialize)]
struct Texture<'a> {
    image: String,
    format: &'a str,
    size: Size,
    scale: f32,
    frames: Vec<Frame<'a>>,
}

#[derive(Serialize)]
struct Frame<'a> {
    filename: &'a str,
    #[serde(flatten)]
    fields: FrameFields,
    #[serde(flatten)]
    nine_slice: Option<NineSlice>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct NineSlice {
    scale9_enabled: bool,
    /// The centre, whatever its name says.
    scale9_borders: Area,
}

#[derive(Serialize)]
struct Animations<'a> {
    anims: Vec<Animation<'a>>,
    meta: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Animation<'a> {
    key: &'a str,
    r#type: &'a str,
    frame_rate: Number,
    repeat: i32,
    frames: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Step<'a> {
    key: &'a str,
    frame: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<Number>,
}

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    let mut atlas = Atlas::new(&sheet.document)?;
    let is_reserved = |name: &str| matches!(name, "__BASE" | "hasOwnProperty");
    atlas.check_names("phaser", |name| {
        object_key_fault(name).or(is_reserved(name).then_some("Phaser keeps for itself"))
    })?;
    warn_of_losses(&sheet.document, &KEPT, out);
    let pages = pages(sheet, &mut atlas, Needs { whole_panels: true, ..Needs::default() })?;
    out.add_pages(&pages);

    let stem = out.stem.clone();
    let textures = pages.iter().enumerate().map(|(page, image)| Texture {
        image: out.page_name(page),
        format: "RGBA8888",
        size: image.size().into(),
        scale: sheet.document.scale.unwrap_or(1.0),
        frames: atlas.on_page(page).map(frame).collect(),
    });
    let textures = textures.collect();
    let anims = atlas.sequences.iter().map(|it| animation(it, &atlas.regions, &stem)).collect();
    let meta = |note: &str| json!({ "app": "tiny-atlas", "note": note });
    out.add(&format!("{stem}.json"), |note| to_text(&Textures { textures, meta: meta(note) }))?;
    out.add(&format!("{stem}.anims.json"), |note| to_text(&Animations { anims, meta: meta(note) }))
}

fn frame(region: &Region) -> Frame<'_> {
    let nine_slice = region.border.map(|[left, top, right, bottom]| {
        let [width, height] = region.frame.canvas;
        let size = [
            width.saturating_sub(left).saturating_sub(right),
            height.saturating_sub(top).saturating_sub(bottom),
        ];
        NineSlice { scale9_enabled: true, scale9_borders: Area::new([left, top], size) }
    });
    Frame { filename: &region.name, fields: FrameFields::of(region), nine_slice }
}

fn animation<'a>(
    sequence: &Sequence<'a>,
    regions: &'a [Region],
    texture: &'a str,
) -> Animation<'a> {
    let first_ms = sequence.frames[0].ms;
    let is_even = sequence.frames.iter().all(|it| it.ms == first_ms);
    let steps = sequence.played().map(|step| Step {
        key: texture,
        frame: &regions[step.region].name,
        duration: (!is_even).then_some(Number(step.ms)),
    });
    Animation {
        key: &sequence.animation.name,
        r#type: "frame",
        frame_rate: Number((1e6 / first_ms).round() / 1e3),
        // Phaser counts the plays after the first, and -1 is for ever.
        repeat: if sequence.is_unrolled() { 0 } else { i32::from(sequence.animation.repeat) - 1 },
        frames: steps.collect(),
    }
}
