//! The array of words, in which equal runs are stored once.

use std::collections::HashMap;

pub(super) struct Words {
    all: Vec<u32>,
    places: HashMap<Vec<u32>, u32>,
}

impl Words {
    pub(super) fn new() -> Self {
        Self { all: vec![0, 0], places: HashMap::new() }
    }

    /// The place of a run, which is never 0.
    pub(super) fn add(&mut self, run: &[u32]) -> u32 {
        if let Some(&place) = self.places.get(run) {
            return place;
        }
        let place = self.append(run);
        self.places.insert(run.into(), place);
        place
    }

    /// The same, for a run that is unlikely to come again.
    pub(super) fn append(&mut self, run: &[u32]) -> u32 {
        let place = self.all.len() as u32;
        self.all.extend_from_slice(run);
        place
    }

    pub(super) fn list(&mut self, items: &[u32]) -> u32 {
        if items.is_empty() { 0 } else { self.add(&[&[items.len() as u32], items].concat()) }
    }

    pub(super) fn option(&mut self, value: Option<u32>) -> u32 {
        value.map_or(0, |word| self.add(&[word]))
    }

    pub(super) fn point(&mut self, [x, y]: [i32; 2]) -> u32 {
        self.add(&[x as u32, y as u32])
    }

    pub(super) fn text(&mut self, text: &str) -> u32 {
        if text.is_empty() {
            return 0;
        }
        let mut run = vec![text.len() as u32];
        for bytes in text.as_bytes().chunks(4) {
            let mut word = [0; 4];
            word[..bytes.len()].copy_from_slice(bytes);
            run.push(u32::from_le_bytes(word));
        }
        self.add(&run)
    }

    /// Numbers of 2 to the power of `bits_log2` bits each, from the lowest bits of the first word.
    pub(super) fn packed(&mut self, numbers: &[u16], bits_log2: u32) -> u32 {
        let mut run = vec![0; (numbers.len() << bits_log2).div_ceil(32)];
        // A macro is not optimised, and iterators are slow there.
        let words = run.as_mut_slice();
        let mut at = 0;
        while at < numbers.len() {
            let bit = at << bits_log2;
            words[bit / 32] |= (numbers[at] as u32) << (bit % 32);
            at += 1;
        }
        self.add(&run)
    }

    /// All the words, with the place that word 1 leads to.
    pub(super) fn finish(mut self, first: u32) -> Vec<u32> {
        self.all[1] = first;
        self.all
    }
}
