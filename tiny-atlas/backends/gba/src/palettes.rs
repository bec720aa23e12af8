//! Which palettes are in video memory.

use core::ops::Range;

use crate::VideoMemory;
use crate::effects::Recolor;

type Palette = &'static [u16; 16];

#[derive(Clone, Copy, Debug)]
struct Bank {
    source: Palette,
    recolor: Recolor,
    colors: [u16; 16],
}

#[derive(Debug)]
pub(crate) struct Palettes {
    range: Range<u16>,
    banks: [Option<Bank>; 16],
    /// A bit for each bank that has yet to be written.
    unwritten: u16,
    /// A bit for each bank that this frame uses.
    used: u16,
}

impl Palettes {
    pub(crate) const fn new(range: Range<u16>) -> Self {
        Self { range, banks: [None; 16], unwritten: 0, used: 0 }
    }

    /// The bank that holds `source` recoloured for the rest of this frame, if one does or is free to.
    #[inline(never)]
    pub(crate) fn bank_of(&mut self, source: Palette, recolor: &Recolor) -> Option<u16> {
        let holds = |it: &Bank| core::ptr::eq(it.source, source) && it.recolor.is(recolor);
        let holder = self.range.clone().find(|&bank| self.held(bank).is_some_and(holds));
        let bank = holder.or_else(|| {
            self.load(Bank { source, recolor: *recolor, colors: recolor.apply(source) })
        })?;
        self.used |= 1 << bank;
        Some(bank)
    }

    #[inline(always)]
    fn held(&self, bank: u16) -> Option<&Bank> {
        self.banks[usize::from(bank & 15)].as_ref()
    }

    #[cold]
    #[inline(never)]
    fn load(&mut self, new: Bank) -> Option<u16> {
        // Two sheets, or two steps of a fade, may have the same colours.
        let alike = self
            .range
            .clone()
            .find(|&bank| self.held(bank).is_some_and(|it| it.colors == new.colors));
        let free = self.range.clone().filter(|bank| self.used >> bank & 1 == 0);
        let bank = alike.or_else(|| free.min_by_key(|&bank| self.held(bank).is_some()))?;
        self.unwritten |= u16::from(alike.is_none()) << bank;
        self.banks[usize::from(bank & 15)] = Some(new);
        Some(bank)
    }

    pub(crate) const fn end_frame(&mut self) {
        self.used = 0;
    }

    #[inline(never)]
    pub(crate) fn write_new(&mut self, memory: &mut impl VideoMemory) {
        while self.unwritten != 0 {
            let bank = self.unwritten.trailing_zeros() as u16;
            self.unwritten &= !(1 << bank);
            self.held(bank)
                .into_iter()
                .for_each(|it| memory.write_palette(bank.into(), &it.colors));
        }
    }
}
