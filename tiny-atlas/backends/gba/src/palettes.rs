//! Which palettes are in video memory.

use core::ops::Range;

use crate::VideoMemory;

type Palette = &'static [u16; 16];

#[derive(Debug)]
pub(crate) struct Palettes {
    range: Range<u16>,
    banks: [Option<Palette>; 16],
    /// A bit for each bank that has yet to be written.
    unwritten: u16,
    /// A bit for each bank that this frame uses.
    used: u16,
}

impl Palettes {
    pub(crate) const fn new(range: Range<u16>) -> Self {
        Self { range, banks: [None; 16], unwritten: 0, used: 0 }
    }

    /// The bank that holds `palette` for the rest of this frame, if one does or is free to.
    pub(crate) fn bank_of(&mut self, palette: Palette) -> Option<u16> {
        let held = |bank: u16| self.banks[usize::from(bank & 15)];
        let holder = self
            .range
            .clone()
            .find(|&bank| held(bank).is_some_and(|it| core::ptr::eq(it, palette)));
        let bank = holder.or_else(|| {
            let free = self.range.clone().filter(|bank| self.used >> bank & 1 == 0);
            // Two sheets may have the same colours.
            let alike = self.range.clone().find(|&bank| held(bank) == Some(palette));
            alike.or(free.min_by_key(|&bank| held(bank).is_some()))
        })?;
        if holder.is_none() && held(bank) != Some(palette) {
            self.banks[usize::from(bank & 15)] = Some(palette);
            self.unwritten |= 1 << bank;
        }
        self.used |= 1 << bank;
        Some(bank)
    }

    pub(crate) const fn end_frame(&mut self) {
        self.used = 0;
    }

    pub(crate) fn write_new(&mut self, memory: &mut impl VideoMemory) {
        for (bank, palette) in self.banks.iter().enumerate() {
            if let Some(palette) = palette.filter(|_| self.unwritten >> bank & 1 != 0) {
                memory.write_palette(bank, palette);
            }
        }
        self.unwritten = 0;
    }
}
