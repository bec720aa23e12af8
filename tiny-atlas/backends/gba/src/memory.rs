//! Where a frame is committed to.

/// Takes a frame's writes: the [`Hardware`], an engine's own copy of it, or a model in a test.
pub trait VideoMemory {
    /// Copies whole 32-byte tiles to the object tiles from `first` on.
    fn write_tiles(&mut self, first: usize, tiles: &[u8]);

    /// Sets one of the 16 object palettes.
    fn write_palette(&mut self, index: usize, colors: &[u16; 16]);

    /// Sets the three attributes of one of the 128 objects.
    fn write_object(&mut self, index: usize, attributes: [u16; 3]);
}

/// The console's own video memory. Writes that would leave it are dropped.
#[derive(Debug)]
pub struct Hardware(());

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
}

impl VideoMemory for Hardware {
    fn write_tiles(&mut self, first: usize, tiles: &[u8]) {
        for (index, tile) in (first..1024).zip(tiles.as_chunks::<32>().0) {
            let mut write = |words: &[u32; 8]| {
                words
                    .iter()
                    .enumerate()
                    .for_each(|(at, &word)| self.write(TILES + index * 32 + at * 4, word));
            };
            match bytemuck::try_cast_ref(tile) {
                Ok(words) => write(words),
                Err(_) => write(&bytemuck::cast(*tile)),
            }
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
}
