//! PixiJS: a JSON file for each page, of which the first names the rest.

use super::atlas::{Atlas, Region, Sequence};
use super::json::{frame_fields, lines, object_key_fault, quoted};
use super::pages::{Needs, pages};
use crate::Sheet;
use crate::export::exported::Exported;
use crate::export::losses::{Part, check_names, warn_of_losses};
use crate::pack::Turn;
use crate::support::error::Result;
use crate::support::text::first_few;

pub(in crate::export) fn write(sheet: &Sheet, out: &mut Exported) -> Result<()> {
    let mut atlas = Atlas::new(&sheet.document)?;
    atlas.check_names("pixi", object_key_fault)?;
    check_names("pixi", atlas.sequences.iter().map(|it| &*it.animation.name), object_key_fault)?;
    warn_of_losses(
        &sheet.document,
        &[Part::Animations, Part::Pivots, Part::Borders, Part::Scale],
        out,
    );
    let pages = pages(
        sheet,
        &mut atlas,
        Needs { turn: Some(Turn::Clockwise), whole_panels: true, whole_animations: true },
        out,
    )?;
    let split = atlas.sequences.extract_if(.., |it| !it.is_on_one_page(&atlas.regions));
    let split = Vec::from_iter(split.map(|it| format!("{:?}", it.animation.name)));
    if !split.is_empty() {
        out.warn(format!(
            "PixiJS needs an animation on one page, and none can hold {}: only the frames are kept",
            first_few(&split)
        ));
    }
    let stem = out.stem.clone();
    let file = |page: usize| {
        if page == 0 { format!("{stem}.json") } else { format!("{stem}-{page}.json") }
    };
    for (page, image) in pages.iter().enumerate() {
        let ([width, height], scale) = (image.size(), sheet.document.scale.unwrap_or(1.0));
        let mut meta = format!(
            r#""app": "tiny-atlas", "note": "{}", "image": {}, "format": "RGBA8888", "size": {{"w": {width}, "h": {height}}}, "scale": "{scale}""#,
            out.credit(),
            quoted(&out.page_name(page))
        );
        if page == 0 && pages.len() > 1 {
            meta += &format!(
                r#", "related_multi_packs": {}"#,
                list((1..pages.len()).map(|it| quoted(&file(it))))
            );
        }
        let own = || {
            atlas
                .sequences
                .iter()
                .filter(|it| usize::from(atlas.regions[it.frames[0].region].frame.page) == page)
        };
        let entry =
            |it: &Sequence<'_>, items: String| format!("{}: {items}", quoted(&it.animation.name));
        let names = own().map(|it| {
            entry(
                it,
                list(
                    it.played().take(it.period()).map(|it| quoted(&atlas.regions[it.region].name)),
                ),
            )
        });
        let durations = own()
            .map(|it| entry(it, list(it.played().take(it.period()).map(|it| it.ms.to_string()))));
        let fields = [
            format!(
                r#""frames": {}"#,
                lines(atlas.on_page(page).map(|it| frame(it, scale)), ['{', '}'], 1)
            ),
            format!(r#""animations": {}"#, lines(names, ['{', '}'], 1)),
            format!(r#""durations": {}"#, lines(durations, ['{', '}'], 1)),
            format!(r#""meta": {{{meta}}}"#),
        ];
        out.add(&file(page), lines(fields, ['{', '}'], 0) + "\n");
    }
    out.add(&format!("{stem}.d.ts"), types(&atlas, &out.credit()));
    out.add_pages(&pages)
}

fn frame(region: &Region, scale: f32) -> String {
    let borders = region.border.map(|border| {
        // PixiJS divides every other length by the scale itself.
        let [left, top, right, bottom] = border.map(|it| f32::from(it) / scale);
        format!(
            r#", "borders": {{"left": {left}, "top": {top}, "right": {right}, "bottom": {bottom}}}"#
        )
    });
    format!("{}: {{{}{}}}", quoted(&region.name), frame_fields(region), borders.unwrap_or_default())
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

fn types(atlas: &Atlas<'_>, credit: &str) -> String {
    let union = |names: Vec<&str>| match names.is_empty() {
        true => " never".into(),
        // JSON allows these two line ends in a string, and older TypeScript does not.
        false => String::from_iter(names.iter().map(|it| format!("\n  | {}", quoted(it))))
            .replace('\u{2028}', "\\u2028")
            .replace('\u{2029}', "\\u2029"),
    };
    let frames = union(atlas.regions.iter().map(|it| &*it.name).collect());
    let animations = union(atlas.sequences.iter().map(|it| &*it.animation.name).collect());
    format!(
        "// {credit}.\n\nexport type FrameName ={frames};\n\nexport type AnimationName ={animations};\n"
    )
}
