//! The Rust that names each thing on the page, ready to be pasted into a game.

use std::collections::HashSet;

use serde_json::{Map, Value};
use tiny_atlas_build::__private::{cast_module_name, variant_names};
use tiny_atlas_build::{Cast, Document};

use crate::variants;

/// Expressions for one sheet, which is in `module`.
pub(super) struct Expressions<'a> {
    pub(super) document: &'a Document,
    pub(super) module: &'a str,
}

impl Expressions<'_> {
    pub(super) fn animations(&self) -> Vec<String> {
        self.paths("Anim", self.document.animations.iter().map(|it| &it.name))
    }

    pub(super) fn fonts(&self) -> Vec<String> {
        self.paths("Font", self.document.fonts.iter().map(|it| &it.name))
    }

    /// Each of `names` with its variant of `of_enum`.
    pub(super) fn by_name(&self, of_enum: &str, names: &[String]) -> Map<String, Value> {
        names
            .iter()
            .cloned()
            .zip(self.paths(of_enum, names.iter()).into_iter().map(Value::from))
            .collect()
    }

    /// For each frame, one or more ways to draw it, the best first.
    pub(super) fn frames(&self, is_grid: bool) -> Vec<Vec<String>> {
        let Self { document, module } = *self;
        let named =
            |it: Option<String>| Vec::from_iter(it.map(|it| format!("{module}::Frame::{it}")));
        let mut ways = Vec::from_iter(variants::of_frames(document).into_iter().map(named));
        if is_grid {
            let top = document.frames[0].position[1];
            let columns = document.frames.iter().take_while(|it| it.position[1] == top).count();
            for (at, ways) in ways.iter_mut().enumerate() {
                ways.push(format!("{module}::cell({}, {})", at % columns, at / columns));
            }
        }
        // Of grids whose variants clash, the first keeps it.
        let (grids, mut seen) =
            (self.paths("Grid", document.grids.iter().map(|it| &it.name)), HashSet::new());
        for (grid, path) in document.grids.iter().zip(&grids).filter(|it| seen.insert(it.1)) {
            let columns = usize::from(grid.columns);
            for (at, &frame) in grid.cells.iter().enumerate() {
                ways[usize::from(frame)].push(format!(
                    "{path}.cell({}, {}).unwrap()",
                    at % columns,
                    at / columns
                ));
            }
        }
        for (font, path) in document.fonts.iter().zip(self.fonts()) {
            for (character, glyph) in &font.glyphs {
                let ways =
                    glyph.frame.map(|it| &mut ways[usize::from(it)]).filter(|it| it.is_empty());
                ways.into_iter().for_each(|it| {
                    it.push(format!("tiny_atlas::Text::new({path}, {:?})", character.to_string()))
                });
            }
        }
        let (animations, indices) = (self.animations(), document.animation_indices());
        for ((at, ways), animation) in ways.iter_mut().enumerate().zip(document.first_animations())
        {
            match animation {
                _ if !ways.is_empty() => {}
                Some(it) => ways.push(format!(
                    "{}.frame({})",
                    animations[usize::from(indices[&*it.name])],
                    at - usize::from(it.start)
                )),
                None => ways.push(format!(
                    "tiny_atlas::FrameId::<{module}::Sheet>::from_index({at}).unwrap()"
                )),
            }
        }
        ways
    }

    /// A character for each of a cast's roles, in their order.
    pub(super) fn characters(&self, cast: &Cast) -> Vec<String> {
        let paths = |name: &str, members: &[String]| {
            self.paths(&format!("{}::{name}", cast_module_name(&cast.name)), members.iter())
        };
        let mut facings =
            Vec::from_iter(paths("Facing", &cast.facings).iter().map(|it| format!(", {it}")));
        facings.resize(facings.len().max(1), String::new());
        let (states, mut characters) = (paths("State", &cast.states), Vec::new());
        for actor in paths("Actor", &cast.actors) {
            for state in &states {
                characters.extend(
                    facings.iter().map(|facing| format!("{actor}.character({state}{facing})")),
                );
            }
        }
        characters
    }

    fn paths<'a>(&self, of_enum: &str, names: impl Iterator<Item = &'a String>) -> Vec<String> {
        let variants = variant_names(&Vec::from_iter(names.map(String::as_str)));
        variants.iter().map(|variant| format!("{}::{of_enum}::{variant}", self.module)).collect()
    }
}
