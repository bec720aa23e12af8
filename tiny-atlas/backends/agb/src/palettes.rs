//! The objects' palette banks that agb has allocated for us.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::take;

use agb::display::object::{DynamicSprite16, PaletteVramSingle, Size};
use agb::display::{Palette16, Rgb15};
use tiny_atlas_gba::__private::Recolor;
use tiny_atlas_gba::Error;

pub(crate) struct Palettes {
    held: Vec<Palette>,
    last_name: u32,
    has_loaded: bool,
    /// Those that agb's loader has been given, which wants them for ever.
    lasting: Vec<([u16; 16], &'static Palette16)>,
}

struct Palette {
    /// No other has had it lately.
    name: u32,
    source: &'static [u16; 16],
    recolor: Recolor,
    colors: [u16; 16],
    bank: PaletteVramSingle,
}

impl Palettes {
    pub(crate) const fn new() -> Self {
        Self { held: Vec::new(), last_name: 0, has_loaded: false, lasting: Vec::new() }
    }

    /// The name of a palette that holds `source` recoloured, at least for the rest of this frame.
    #[inline(always)]
    pub(crate) fn name_of(
        &mut self,
        source: &'static [u16; 16],
        recolor: &Recolor,
    ) -> Result<u32, Error> {
        let holds = |it: &&Palette| core::ptr::eq(it.source, source) && it.recolor.is(recolor);
        if let Some(known) = self.held.iter().find(holds) {
            return Ok(known.name);
        }
        self.load(source, recolor)
    }

    #[cold]
    #[inline(never)]
    fn load(&mut self, source: &'static [u16; 16], recolor: &Recolor) -> Result<u32, Error> {
        // Two sheets, or two steps of a fade, may have the same colours.
        let colors = recolor.apply(source);
        let bank = match self.held.iter().find(|it| it.colors == colors) {
            Some(alike) => alike.bank.clone(),
            None => self.allocate(colors).ok_or(Error::TooManyPalettes)?,
        };
        self.last_name = self.last_name.wrapping_add(1);
        self.has_loaded = true;
        self.held.push(Palette { name: self.last_name, source, recolor: *recolor, colors, bank });
        Ok(self.last_name)
    }

    pub(crate) fn bank(&self, name: u32) -> Option<PaletteVramSingle> {
        self.held.iter().find(|it| it.name == name).map(|it| it.bank.clone())
    }

    /// Whether any has been loaded since the last call.
    pub(crate) fn take_has_loaded(&mut self) -> bool {
        take(&mut self.has_loaded)
    }

    /// Lets go of those whose names are not used.
    pub(crate) fn retain(&mut self, is_used: impl Fn(u32) -> bool) {
        self.held.retain(|it| is_used(it.name));
    }

    /// agb's loader keeps palettes that nothing uses, until it runs out of tiles or of banks itself.
    fn allocate(&mut self, colors: [u16; 16]) -> Option<PaletteVramSingle> {
        let palette = Palette16::new(colors.map(Rgb15));
        if let Ok(bank) = PaletteVramSingle::try_allocate_new(&palette) {
            return Some(bank);
        }
        if let Some(held) = self.held.first() {
            run_out_of_tiles(&held.bank);
            return PaletteVramSingle::try_allocate_new(&palette).ok();
        }
        // Without a bank no tiles can be asked for, which leaves the loader. That panics if none is unused.
        if all_banks_show() {
            return None;
        }
        let lasting =
            self.lasting.iter().find(|it| it.0 == colors).map(|it| it.1).unwrap_or_else(|| {
                let lasting = &*Box::leak(Box::new(palette));
                self.lasting.push((colors, lasting));
                lasting
            });
        Some(PaletteVramSingle::new(lasting))
    }
}

/// Takes tiles until there are none, and gives them back.
fn run_out_of_tiles(bank: &PaletteVramSingle) {
    let Ok(large) = DynamicSprite16::try_new(Size::S64x64) else { return };
    drop(Vec::from_iter(core::iter::from_fn(|| large.try_to_vram(bank.clone()).ok())));
}

/// Whether the objects on the screen use all 16 banks between them.
fn all_banks_show() -> bool {
    const OBJECTS: usize = 0x0700_0000;
    #[allow(unsafe_code)]
    // SAFETY: agb runs only on the console, whose 128 objects lie there, and holds no reference to them.
    let attribute = |object: usize, index: usize| unsafe {
        core::ptr::with_exposed_provenance::<u16>(OBJECTS + 8 * object + 2 * index).read_volatile()
    };
    let shown = (0..128).filter(|&object| attribute(object, 0) & 0x300 != 0x200);
    shown.fold(0, |banks, object| banks | 1 << (attribute(object, 2) >> 12)) == u16::MAX
}
