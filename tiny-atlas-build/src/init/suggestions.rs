//! The settings that `init` has found, and their text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Suggestions {
    /// Paths to leave out, by the reason.
    pub(super) excluded: BTreeMap<&'static str, BTreeSet<String>>,
    /// The folder of the levels.
    pub(super) levels: Option<String>,
    pub(super) prefix_animations: bool,
    pub(super) prefix_frames: bool,
    pub(super) tables: Vec<Table>,
}

pub(super) struct Table {
    pub(super) section: Section,
    pub(super) key: String,
    pub(super) lines: Vec<String>,
    /// One that is not is commented out.
    pub(super) is_sure: bool,
    /// The images that it is for, without which it would be an error.
    pub(super) images: Vec<Arc<Path>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Images,
    Grids,
    Fonts,
}

impl Section {
    /// Its key, and the comments above its sure and its unsure tables.
    fn texts(self) -> [&'static str; 3] {
        match self {
            Self::Images => [
                "images",
                "A colour key becomes clear. With `animate = false`, numbered pictures stay apart.",
                "These have a flat background. Take out the `#`s if it should be clear.",
            ],
            Self::Grids => [
                "grids",
                "Each of these is cut into cells. A single row or column plays by itself; name other animations as you like.",
                "These may be strips or grids. Take out the `#`s if a guess is right.",
            ],
            Self::Fonts => [
                "fonts",
                "Each font is a variant of `Font`.",
                "These fonts cannot be packed as they are.",
            ],
        }
    }
}

impl Suggestions {
    pub(super) fn exclude(&mut self, reason: &'static str, path: &str) -> bool {
        self.excluded.entry(reason).or_default().insert(path.into())
    }

    /// Takes out the tables whose images are all left out, now that those which are `gone` are.
    pub(super) fn forget(&mut self, gone: impl Fn(&Path) -> bool) {
        self.tables.retain_mut(|table| {
            table.images.retain(|it| !gone(it));
            table.section == Section::Fonts || !table.images.is_empty()
        });
    }

    /// As TOML, which is empty if nothing was found. `excluded_already` are the entries of the user's own.
    pub(super) fn text(&self, excluded_already: &[String]) -> String {
        let mut text = String::new();
        if let Some(folder) = &self.levels {
            _ = writeln!(
                text,
                "# Each Tiled map and LDtk level there is a variant of `levels::Level`.\nlevels = [{}]\n",
                quoted(folder)
            );
        }
        if self.prefix_animations {
            text += "# Animations are named after their files, as in `hero/idle`.\nprefix_animations = true\n\n";
        }
        if self.prefix_frames {
            text += "# Frames are named after their descriptors, since some have the same name.\nprefix_frames = true\n\n";
        }
        if !self.excluded.is_empty() {
            text += "exclude = [\n";
            for path in excluded_already {
                _ = writeln!(text, "    {},", quoted(path));
            }
            for (reason, paths) in &self.excluded {
                _ = writeln!(text, "    # {reason}");
                for path in paths {
                    _ = writeln!(text, "    {},", quoted(path));
                }
            }
            text += "]\n\n";
        }
        let mut tables = Vec::from_iter(&self.tables);
        tables.sort_by_key(|it| (it.section, !it.is_sure, &it.key));
        for alike in tables.chunk_by(|a, b| (a.section, a.is_sure) == (b.section, b.is_sure)) {
            let [section, sure, unsure] = alike[0].section.texts();
            let (comment, margin) = if alike[0].is_sure { (sure, "") } else { (unsure, "# ") };
            _ = writeln!(text, "# {comment}");
            for Table { key, lines, .. } in alike {
                let is_bare = !key.is_empty()
                    && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
                _ = writeln!(
                    text,
                    "{margin}[{section}.{}]",
                    if is_bare { key.clone() } else { quoted(key) }
                );
                for line in lines {
                    _ = writeln!(text, "{margin}{line}");
                }
                text += "\n";
            }
        }
        text.pop();
        text
    }
}

/// A TOML string on one line.
pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if character.is_control() => _ = write!(quoted, "\\u{:04x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
