//! Where a frame is committed to.

/// Takes a frame's writes: the [`Hardware`], an engine's own copy of it, or a model in a test.
pub trait VideoMemory {
    /// Copies whole 32-byte tiles to the object tiles from `first` on.
    fn write_tiles(&mut self, first: usize, tiles: &[u8]);

    /// Sets one of the 16 object palettes.
    fn write_palette(&mut self, index: usize, colors: &[u16; 16]);

    /// Sets the three attributes of one of the 128 objects.
    fn write_object(&mut self, index: usize, attributes: [u16; 3]);

    /// Sets `pa`, `pb`, `pc` and `pd` of one of the 32 matrices.
    fn write_matrix(&mut self, index: usize, matrix: [i16; 4]);
}

/// Takes the writes of [`Backgrounds`](crate::Backgrounds): the [`Hardware`], or a model in a test.
pub trait BackgroundMemory {
    /// Sets one of the 2,048 tiles that fill the backgrounds' 64 KB, a row to a word.
    fn write_background_tile(&mut self, index: usize, rows: &[u32; 8]);

    /// Sets one of the 32,768 entries of maps that fill the same 64 KB.
    fn write_entry(&mut self, index: usize, entry: u16);

    /// The entry that was last written there.
    fn read_entry(&self, index: usize) -> u16;

    /// Sets the colours from `first` on, of the backgrounds' 256.
    fn write_background_colors(&mut self, first: usize, colors: &[u16]);

    /// Sets the control register of one of the four layers and turns it on, or with none turns it off.
    fn write_control(&mut self, layer: usize, control: Option<u16>);

    /// Sets the pixel of a layer that is at the screen's top left.
    fn write_scroll(&mut self, layer: usize, scroll: [u16; 2]);
}

/// The console's own video memory. Writes that would leave it are dropped.
#[derive(Debug)]
pub struct Hardware(());

const DISPLAY_CONTROL: usize = 0x0400_0000;
const LAYER_CONTROLS: usize = 0x0400_0008;
const LAYER_SCROLLS: usize = 0x0400_0010;
const BACKGROUND_COLORS: usize = 0x0500_0000;
const BACKGROUNDS: usize = 0x0600_0000;
const TILES: usize = 0x0601_0000;
const PALETTES: usize = 0x0500_0200;
const OBJECTS: usize = 0x0700_0000;

// Video memory has fixed addresses, and takes no single bytes, which a `memcpy` might write.
#[allow(unsafe_code)]
impl Hardware {
    /// Access to video memory.
    ///
    /// # Safety
    /// The program must run on a Game Boy Advance, and hold no reference into its video memory.
    pub const unsafe fn new() -> Self {
        Self(())
    }

    #[inline(always)]
    fn write<T>(&mut self, address: usize, value: T) {
        // SAFETY: `new` vouches for the machine, and each caller keeps within its region, aligned.
        unsafe { core::ptr::with_exposed_provenance_mut::<T>(address).write_volatile(value) }
    }

    #[inline(always)]
    fn read(&self, address: usize) -> u16 {
        // SAFETY: as for `write`.
        unsafe { core::ptr::with_exposed_provenance::<u16>(address).read_volatile() }
    }

    /// Copies a tile, several words to an instruction. Word by word, twelve frames of 64×64 would
    /// outlast the vertical blank.
    #[inline(always)]
    fn write_tile(&mut self, address: usize, words: &[u32; 8]) {
        #[cfg(all(target_arch = "arm", target_os = "none"))]
        // SAFETY: as for `write`. It reads only `words`, and names every register that it changes.
        unsafe {
            core::arch::asm!(
                "ldmia r0!, {{r2-r5}}",
                "stmia r1!, {{r2-r5}}",
                "ldmia r0!, {{r2-r5}}",
                "stmia r1!, {{r2-r5}}",
                inout("r0") words.as_ptr() => _,
                inout("r1") address => _,
                out("r2") _, out("r3") _, out("r4") _, out("r5") _,
                options(nostack, preserves_flags),
            );
        }
        #[cfg(not(all(target_arch = "arm", target_os = "none")))]
        self.write(address, *words);
    }

    #[cold]
    #[inline(never)]
    fn write_unaligned(&mut self, address: usize, tiles: &[[u8; 32]]) {
        for (at, &tile) in tiles.iter().enumerate() {
            self.write_tile(address + at * 32, &bytemuck::cast(tile));
        }
    }
}

impl VideoMemory for Hardware {
    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn write_tiles(&mut self, first: usize, tiles: &[u8]) {
        let tiles = tiles.as_chunks::<32>().0;
        let mut address = TILES + first.min(1024) * 32;
        let tiles = tiles.get(..1024_usize.saturating_sub(first)).unwrap_or(tiles);
        match bytemuck::try_cast_slice(tiles) {
            Ok(tiles) => {
                for words in tiles {
                    self.write_tile(address, words);
                    address += 32;
                }
            }
            Err(_) => self.write_unaligned(address, tiles),
        }
    }

    fn write_palette(&mut self, index: usize, colors: &[u16; 16]) {
        for (at, &color) in colors.iter().enumerate().filter(|_| index < 16) {
            self.write(PALETTES + index * 32 + at * 2, color);
        }
    }

    #[inline(always)]
    fn write_object(&mut self, index: usize, [first, second, third]: [u16; 3]) {
        if index < 128 {
            // The fourth halfword belongs to the affine matrices.
            self.write(OBJECTS + index * 8, u32::from(first) | u32::from(second) << 16);
            self.write(OBJECTS + index * 8 + 4, third);
        }
    }

    fn write_matrix(&mut self, index: usize, matrix: [i16; 4]) {
        for (at, number) in matrix.into_iter().enumerate().filter(|_| index < 32) {
            self.write(OBJECTS + index * 32 + at * 8 + 6, number);
        }
    }
}

impl BackgroundMemory for Hardware {
    #[inline(always)]
    fn write_background_tile(&mut self, index: usize, rows: &[u32; 8]) {
        if index < 2048 {
            self.write_tile(BACKGROUNDS + index * 32, rows);
        }
    }

    #[inline(always)]
    fn write_entry(&mut self, index: usize, entry: u16) {
        if index < 32 * 1024 {
            self.write(BACKGROUNDS + index * 2, entry);
        }
    }

    #[inline(always)]
    fn read_entry(&self, index: usize) -> u16 {
        if index < 32 * 1024 { self.read(BACKGROUNDS + index * 2) } else { 0 }
    }

    fn write_background_colors(&mut self, first: usize, colors: &[u16]) {
        for (index, &color) in (first..256).zip(colors) {
            self.write(BACKGROUND_COLORS + index * 2, color);
        }
    }

    #[inline(never)]
    fn write_control(&mut self, layer: usize, control: Option<u16>) {
        if layer < 4 {
            control.into_iter().for_each(|it| self.write(LAYER_CONTROLS + layer * 2, it));
            let others = self.read(DISPLAY_CONTROL) & !(1 << (8 + layer));
            self.write(DISPLAY_CONTROL, others | u16::from(control.is_some()) << (8 + layer));
        }
    }

    #[inline(always)]
    fn write_scroll(&mut self, layer: usize, [x, y]: [u16; 2]) {
        if layer < 4 {
            self.write(LAYER_SCROLLS + layer * 4, u32::from(x) | u32::from(y) << 16);
        }
    }
}
