//! Guesses the cell of a strip or a grid from its pixels.

mod animations;
mod axis;
mod features;

pub(super) use animations::animations;
pub use features::{Candidate, WEIGHTS, candidates};

use crate::image::Image;

/// How likely a guess must be for it to be written as a setting.
pub const SURE: f32 = 0.8;
const WORTH_MENTIONING: f32 = 0.15;

/// A score for each way to cut an image.
#[derive(Clone, Debug)]
pub(super) struct Guess {
    /// The first is for the whole image.
    scores: Vec<([u16; 2], f32)>,
}

impl Guess {
    pub(super) fn new(image: &Image) -> Self {
        let score = |it: &Candidate| {
            it.features.iter().zip(WEIGHTS).map(|(value, (_, weight))| value * weight).sum()
        };
        Self { scores: candidates(image).iter().map(|it| (it.cell, score(it))).collect() }
    }

    /// Adds to each cell's score what is known of it from elsewhere.
    pub(super) fn favor(&mut self, bonus: impl Fn([u16; 2]) -> f32) {
        for (cell, score) in &mut self.scores {
            *score += bonus(*cell);
        }
    }

    /// The cell that it is sure of, which may be the whole image.
    pub(super) fn sure_cell(&self) -> Option<[u16; 2]> {
        self.by_likelihood().first().filter(|&&(_, chance)| chance >= SURE).map(|&(cell, _)| cell)
    }

    /// The likeliest cells that would cut the image, the best first.
    pub(super) fn likely_cuts(&self) -> Vec<[u16; 2]> {
        let likely =
            self.by_likelihood().into_iter().take_while(|&(_, chance)| chance >= WORTH_MENTIONING);
        likely.map(|(cell, _)| cell).filter(|&cell| cell != self.scores[0].0).collect()
    }

    fn by_likelihood(&self) -> Vec<([u16; 2], f32)> {
        let total: f32 = self.scores.iter().map(|(_, score)| score.exp()).sum();
        let mut chances =
            Vec::from_iter(self.scores.iter().map(|&(cell, score)| (cell, score.exp() / total)));
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        chances
    }
}
