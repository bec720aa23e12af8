//! Keeps a short settings file from costing much, since a pattern can stand for every frame.

use crate::support::error::{Error, Result};

const MAX_STEPS: usize = 20_000_000;
/// What copying or adding one frame, slice or event costs, beside comparing one name.
const STEPS_PER_TOUCH: usize = 40;

/// The steps that one file's settings have taken.
#[derive(Default)]
pub(super) struct Work(usize);

impl Work {
    pub(super) fn step(&mut self, comparisons: usize) -> Result<()> {
        self.0 = self.0.saturating_add(comparisons);
        if self.0 <= MAX_STEPS {
            return Ok(());
        }
        let cause = format!("applying the settings is over the limit of {MAX_STEPS} steps");
        Err(Error::limit(cause, "use fewer settings, or pack the art as several sheets"))
    }

    pub(super) fn touch(&mut self, things: usize) -> Result<()> {
        self.step(things.saturating_mul(STEPS_PER_TOUCH))
    }
}
