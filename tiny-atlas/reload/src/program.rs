//! What the running program knows of its sheet, and which of its frames it has named.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::compiled::Compiled;
use crate::levels::CompiledLevels;

#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) compiled: Compiled,
    /// For each compiled row, whether the program has asked for it by name.
    uses: OnceLock<Box<[AtomicBool]>>,
    levels: OnceLock<CompiledLevels>,
}

impl Program {
    pub(crate) const fn new(compiled: Compiled) -> Self {
        Self { compiled, uses: OnceLock::new(), levels: OnceLock::new() }
    }

    pub(crate) fn levels(&self) -> &CompiledLevels {
        self.levels.get_or_init(|| CompiledLevels::new(&self.compiled))
    }

    pub(crate) fn note_use(&self, row: usize) {
        self.uses()[row].store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_used(&self, row: usize) -> bool {
        self.uses()[row].load(Ordering::Relaxed)
    }

    fn uses(&self) -> &[AtomicBool] {
        self.uses
            .get_or_init(|| self.compiled.tables.frames().iter().map(|_| false.into()).collect())
    }
}
