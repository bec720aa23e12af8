//! The levels of a new sheet, in the types that the program was compiled with.

use tiny_atlas_build::__private::{Level, Schema, Type, compiled_levels, level_words};

use crate::Error;
use crate::compiled::Compiled;
use crate::groups::Rows;

/// The levels that the program was compiled with.
#[derive(Debug)]
pub(crate) struct CompiledLevels {
    pub(crate) levels: Vec<Level>,
    /// The rows of their frames.
    pub(crate) rows: Vec<usize>,
    schema: Schema,
}

impl CompiledLevels {
    pub(crate) fn new(compiled: &Compiled) -> Self {
        // The macro has read the same bytes.
        let mut levels = compiled_levels(compiled.pages[0].png).unwrap_or_default();
        let mut rows = Vec::new();
        levels.iter_mut().for_each(|level| level.for_each_picture(&mut |row| rows.push(*row)));
        let owned = |names: &[&str]| Vec::from_iter(names.iter().map(|&name| name.into()));
        let frames = (compiled.frames)().into_iter().map(|(name, _)| name.into());
        let own = [(Type::Anim, owned(&(compiled.animations)())), (Type::Frame, frames.collect())];
        let actors =
            compiled.casts.iter().map(|it| (Type::Actor(it.name.into()), owned(it.actors)));
        let schema = Schema::new(&levels, own.into_iter().chain(actors));
        Self { levels, rows, schema }
    }

    /// The words of the `new` levels, whose frames get `rows`. A program without levels has no use for any.
    pub(crate) fn words(&self, new: &[Level], rows: &mut Rows<'_>) -> Result<Vec<u32>, Error> {
        if self.levels.is_empty() {
            return Ok(Vec::new());
        }
        let mut levels = new.to_vec();
        for level in &mut levels {
            level.for_each_picture(&mut |frame| *frame = rows.row(*frame as u16).into());
        }
        Ok(level_words(&levels, &self.schema)?.into_iter().map(u32::to_le).collect())
    }
}
