//! The Rust that names each thing in a sheet, ready to be pasted into a game.

use super::names::{CastNames, EnumNames, RustNames};
use crate::sheet::{Origin, Sheet};

impl EnumNames<'_> {
    /// The path of each variant, if the enum is in `module`.
    pub fn paths(&self, module: &str) -> Vec<String> {
        self.variants.iter().map(|variant| format!("{module}::{}::{variant}", self.name)).collect()
    }
}

impl RustNames<'_> {
    /// For each frame of their `sheet`, one or more ways to draw it, the best first.
    pub fn frame_expressions(&self, sheet: &Sheet, module: &str) -> Vec<Vec<String>> {
        let document = self.document;
        let mut ways = vec![Vec::new(); document.frames.len()];
        for (ways, variant) in ways.iter_mut().zip(self.variant_of_each_frame()) {
            ways.extend(variant.map(|variant| format!("{module}::Frame::{variant}")));
        }
        if let Origin::Grid(cutting) = sheet.origin {
            let columns = cutting.shape[0];
            for (at, ways) in ways.iter_mut().enumerate() {
                ways.push(format!("{module}::cell({}, {})", at % columns, at / columns));
            }
        }
        for (grid, path) in document.grids.iter().zip(self.grids.paths(module)) {
            let columns = usize::from(grid.columns);
            for (at, &frame) in grid.cells.iter().enumerate() {
                let cell = format!("{path}.cell({}, {}).unwrap()", at % columns, at / columns);
                ways[usize::from(frame)].push(cell);
            }
        }
        for (font, path) in document.fonts.iter().zip(self.fonts.paths(module)) {
            for (character, glyph) in &font.glyphs {
                if let Some(frame) = glyph.frame.map(usize::from)
                    && ways[frame].is_empty()
                {
                    ways[frame].push(format!(
                        "tiny_atlas::Text::new({path}, {:?})",
                        character.to_string()
                    ));
                }
            }
        }
        let animations = self.animations.paths(module);
        let indices = document.animation_indices();
        for (at, animation) in document.first_animations().into_iter().enumerate() {
            if !ways[at].is_empty() {
                continue;
            }
            ways[at].push(match animation {
                Some(animation) => {
                    let path = &animations[usize::from(indices[&*animation.name])];
                    format!("{path}.frame({})", at - usize::from(animation.start))
                }
                None => {
                    format!("tiny_atlas::FrameId::<{module}::Sheet>::from_index({at}).unwrap()")
                }
            });
        }
        ways
    }

    /// For each cast, a character for each of its roles in their order.
    pub fn character_expressions(&self, module: &str) -> Vec<Vec<String>> {
        self.casts
            .iter()
            .map(|cast| characters(cast, &format!("{module}::{}", cast.module)))
            .collect()
    }
}

fn characters(cast: &CastNames<'_>, module: &str) -> Vec<String> {
    let states = cast.states.paths(module);
    let facings = cast.facings.paths(module);
    let mut characters = Vec::new();
    for actor in cast.actors.paths(module) {
        for state in &states {
            if facings.is_empty() {
                characters.push(format!("{actor}.character({state})"));
            }
            characters.extend(
                facings.iter().map(|facing| format!("{actor}.character({state}, {facing})")),
            );
        }
    }
    characters
}
