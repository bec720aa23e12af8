//! The tiles and palettes that agb has allocated for us.
//!
//! agb writes them at once, to memory that is free. It keeps those of the frame on the screen
//! allocated, so dropping ours is always safe.

use alloc::vec::Vec;
use core::mem::take;

use agb::display::object::{DynamicSprite16, PaletteVramSingle, Size, SpriteVram};
use agb::display::{Palette16, Rgb15};
use agb::hash_map::HashMap;
use tiny_atlas_gba::__private::{Piece, Recolor};
use tiny_atlas_gba::Error;

/// By the hardware's shape, and then its size.
const SIZES: [[Size; 4]; 3] = [
    [Size::S8x8, Size::S16x16, Size::S32x32, Size::S64x64],
    [Size::S16x8, Size::S32x8, Size::S32x16, Size::S64x32],
    [Size::S8x16, Size::S8x32, Size::S16x32, Size::S32x64],
];

#[derive(Default)]
pub(crate) struct Memory {
    /// By a piece's key, with whether this frame uses them.
    tiles: HashMap<usize, (SpriteVram, bool)>,
    palettes: Vec<Palette>,
}

struct Palette {
    source: &'static [u16; 16],
    recolor: Recolor,
    colors: [u16; 16],
    bank: PaletteVramSingle,
    is_used: bool,
}

impl Memory {
    /// A piece's tiles, in its palette.
    pub(crate) fn sprite(&mut self, piece: &Piece<'_>) -> Result<SpriteVram, Error> {
        let bank = self.bank(piece.palette()?, piece.recolor)?;
        if let Some((known, is_used)) = self.tiles.get_mut(&piece.key()) {
            let sprite = known.clone().with_palette(bank.palette());
            // It would otherwise keep a palette that no longer shows.
            if !core::mem::replace(is_used, true) {
                *known = sprite.clone();
            }
            return Ok(sprite);
        }
        let [shape, size] = piece.shape_and_size().map(usize::from);
        let mut copy =
            DynamicSprite16::try_new(SIZES[shape][size]).map_err(|_| Error::TooManyTiles)?;
        piece.image()?.write(|first, tiles| {
            copy.data_mut()[first * 32..][..tiles.len()].copy_from_slice(tiles)
        });
        let sprite = copy.try_to_vram(bank).map_err(|_| Error::TooManyTiles)?;
        self.tiles.insert(piece.key(), (sprite.clone(), true));
        Ok(sprite)
    }

    fn bank(
        &mut self,
        source: &'static [u16; 16],
        recolor: &Recolor,
    ) -> Result<PaletteVramSingle, Error> {
        if let Some(known) = self
            .palettes
            .iter_mut()
            .find(|it| core::ptr::eq(it.source, source) && it.recolor.is(recolor))
        {
            known.is_used = true;
            return Ok(known.bank.clone());
        }
        // Two sheets, or two steps of a fade, may have the same colours.
        let colors = recolor.apply(source);
        let bank = match self.palettes.iter().find(|it| it.colors == colors) {
            Some(alike) => alike.bank.clone(),
            None => PaletteVramSingle::try_allocate_new(&Palette16::new(colors.map(Rgb15)))
                .map_err(|_| Error::TooManyPalettes)?,
        };
        self.palettes.push(Palette {
            source,
            recolor: *recolor,
            colors,
            bank: bank.clone(),
            is_used: true,
        });
        Ok(bank)
    }

    /// Lets go of all that the frame did not use.
    pub(crate) fn end_frame(&mut self) {
        self.tiles.retain(|_, (_, is_used)| take(is_used));
        self.palettes.retain_mut(|it| take(&mut it.is_used));
    }
}
