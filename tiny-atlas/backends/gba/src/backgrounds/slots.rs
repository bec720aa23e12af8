//! Where the tiles of a level are, if they do not all fit at once.

/// How many chains the slots are hashed into.
const CHAINS: usize = 256;

/// Slot 0 has the clear tile, and also ends a chain.
#[derive(Debug)]
pub(super) struct Slots {
    /// The first slot of each chain.
    chains: [u16; CHAINS],
    first_free: u16,
    slots: [Slot; 1024],
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// That of its tile in the level.
    number: u16,
    /// How many entries have it.
    uses: u16,
    /// The next of its chain, or of those that are free.
    next: u16,
}

impl Slots {
    pub(super) const EMPTY: Self = Self {
        chains: [0; CHAINS],
        first_free: 0,
        slots: [Slot { number: 0, uses: 0, next: 0 }; 1024],
    };

    /// Forgets every tile, and gives out the slots from `first` to `last`.
    pub(super) fn reset(&mut self, first: u16, last: u16) {
        self.chains.fill(0);
        self.first_free = 0;
        for index in (first..=last).rev() {
            *self.slot(index) = Slot { number: 0, uses: 0, next: self.first_free };
            self.first_free = index;
        }
    }

    /// Counts a use of the tile that has a `number`. Gives its slot, and whether it has yet to be copied there.
    #[inline(always)]
    pub(super) fn take(&mut self, number: u16) -> (u16, bool) {
        let chain = usize::from(number) % CHAINS;
        let mut index = self.chains[chain];
        while index != 0 {
            let slot = self.slot(index);
            if slot.number == number {
                slot.uses += 1;
                return (index, false);
            }
            index = slot.next;
        }
        let index = self.first_free;
        // The build has shown that there is always a free one.
        if index != 0 {
            self.first_free = self.slot(index).next;
            *self.slot(index) = Slot { number, uses: 1, next: self.chains[chain] };
            self.chains[chain] = index;
        }
        (index, index != 0)
    }

    /// Counts one use of a slot less.
    #[inline(always)]
    pub(super) fn release(&mut self, index: u16) {
        let slot = self.slot(index);
        let Some(uses) = slot.uses.checked_sub(1) else { return };
        slot.uses = uses;
        if uses != 0 {
            return;
        }
        let (chain, next) = (usize::from(slot.number) % CHAINS, slot.next);
        let mut before = self.chains[chain];
        if before == index {
            self.chains[chain] = next;
        } else {
            while self.slot(before).next != index {
                before = self.slot(before).next;
            }
            self.slot(before).next = next;
        }
        self.slot(index).next = self.first_free;
        self.first_free = index;
    }

    #[inline(always)]
    fn slot(&mut self, index: u16) -> &mut Slot {
        &mut self.slots[usize::from(index) % 1024]
    }
}
