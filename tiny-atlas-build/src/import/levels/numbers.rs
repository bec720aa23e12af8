//! Gives each object of a level a number of its own.

use std::collections::HashSet;

pub(super) struct ObjectNumbers {
    /// Those that objects have in the file.
    wanted: HashSet<u32>,
    taken: HashSet<u32>,
    last_spare: u32,
}

impl ObjectNumbers {
    pub(super) fn new(wanted: impl IntoIterator<Item = u32>) -> Self {
        Self { wanted: wanted.into_iter().collect(), taken: HashSet::from([0]), last_spare: 0 }
    }

    /// The `wanted` number. An object that has none, as in old files, or that has an earlier one's, as after
    /// a merge, gets one that no other wants.
    pub(super) fn take(&mut self, wanted: u32) -> u32 {
        if self.taken.insert(wanted) {
            return wanted;
        }
        self.last_spare += 1;
        while self.wanted.contains(&self.last_spare) {
            self.last_spare += 1;
        }
        self.last_spare
    }
}
