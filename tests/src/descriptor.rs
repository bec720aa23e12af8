//! Other packers' descriptors, of 4×4 frames in a row.

use crate::{Folder, noise};

impl Folder {
    /// Writes `{stem}.json` in TexturePacker's form, and a page that no other stem has.
    pub fn packer_json(&self, stem: &str, names: &[&str]) -> &Self {
        self.page(stem, names.len()).write(
            &format!("{stem}.json"),
            json(names, &format!(r#""image": "{}""#, page_name(stem))),
        )
    }

    /// Writes `{stem}.json` as Aseprite does, with tags of a name, a first and a last frame.
    pub fn aseprite_json(
        &self,
        stem: &str,
        names: &[&str],
        tags: &[(&str, u32, u32)],
        more: &str,
    ) -> &Self {
        let tags = Vec::from_iter(tags.iter().map(|(name, from, to)| {
            format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#)
        }));
        let meta = format!(
            r#""app": "aseprite.org", "image": "{}", "frameTags": [{}]{more}"#,
            page_name(stem),
            tags.join(",")
        );
        self.page(stem, names.len()).write(&format!("{stem}.json"), json(names, &meta))
    }

    /// Writes `{stem}.xml`. A row is a name, and any more attributes after a `|`.
    pub fn starling(&self, stem: &str, rows: &[&str]) -> &Self {
        self.page(stem, rows.len()).write(&format!("{stem}.xml"), starling(&page_name(stem), rows))
    }

    /// Writes `{stem}.png` with room for `count` frames.
    pub fn page(&self, stem: &str, count: usize) -> &Self {
        self.png(
            &format!("{stem}.png"),
            &noise([4 * count as u16, 4], crc32fast::hash(stem.as_bytes())),
        )
    }
}

fn page_name(stem: &str) -> String {
    format!("{}.png", stem.rsplit('/').next().unwrap())
}

/// The array form, with these fields in its `meta`.
pub fn json(names: &[&str], meta: &str) -> String {
    let frame = |(at, name)| {
        format!(r#"{{"filename": "{name}", "frame": {{"x": {}, "y": 0, "w": 4, "h": 4}}}}"#, 4 * at)
    };
    format!(
        r#"{{"frames": [{}], "meta": {{{meta}}}}}"#,
        Vec::from_iter(names.iter().enumerate().map(frame)).join(",")
    )
}

/// Starling's XML. A row is a name, and any more attributes after a `|`.
pub fn starling(page: &str, rows: &[&str]) -> String {
    let row = |(at, row): (usize, &&str)| {
        let (name, more) = row.split_once('|').unwrap_or((row, ""));
        format!("<SubTexture name='{name}' x='{}' y='0' width='4' height='4' {more}/>\n", 4 * at)
    };
    format!(
        "<TextureAtlas imagePath='{page}'>\n{}</TextureAtlas>",
        String::from_iter(rows.iter().enumerate().map(row))
    )
}
