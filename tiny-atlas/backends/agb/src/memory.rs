//! The objects that we have made of agb's tiles and palettes.
//!
//! agb writes those at once, to memory that is free. It keeps those of the frame on the screen
//! allocated, so dropping ours is always safe.

use alloc::vec::Vec;
use core::mem::take;

use agb::display::object::{DynamicSprite16, Object, Size, SpriteVram};
use tiny_atlas_gba::__private::{Piece, Recolor, TileImage};
use tiny_atlas_gba::Error;

use crate::palettes::Palettes;

/// By the hardware's shape, and then its size.
const SIZES: [[Size; 4]; 3] = [
    [Size::S8x8, Size::S16x16, Size::S32x32, Size::S64x64],
    [Size::S16x8, Size::S32x8, Size::S32x16, Size::S64x32],
    [Size::S8x16, Size::S8x32, Size::S16x32, Size::S32x64],
];
/// How many chains the objects are hashed into, by their tiles.
const CHAINS: usize = 128;
const RECENT: usize = 64;
const NO_RECENT: Recent = Recent { address: 0, index: 0 };
/// Ends a chain.
const NONE: u16 = u16::MAX;

pub(crate) struct Memory {
    /// The index of each chain's first object.
    chains: [u16; CHAINS],
    objects: Vec<Made>,
    palettes: Palettes,
    /// Objects that upright sprites have had, which spares looking for them.
    recent: [Recent; RECENT],
    /// How those were recoloured.
    recolor: Option<Recolor>,
}

#[derive(Clone, Copy)]
struct Recent {
    /// That of a sheet's `GbaObject`.
    address: usize,
    index: usize,
}

/// Some tiles in some palette.
struct Made {
    /// That of its piece.
    key: usize,
    palette: u32,
    next: u16,
    /// Whether this frame has it.
    is_used: bool,
    object: Object,
    sprite: SpriteVram,
}

impl Memory {
    pub(crate) const fn new() -> Self {
        Self {
            chains: [NONE; CHAINS],
            objects: Vec::new(),
            palettes: Palettes::new(),
            recent: [NO_RECENT; RECENT],
            recolor: None,
        }
    }

    /// Says how the pieces that follow are recoloured.
    #[inline(always)]
    pub(crate) fn set_recolor(&mut self, recolor: &Recolor) {
        if !self.recolor.as_ref().is_some_and(|it| it.is(recolor)) {
            self.recolor = Some(*recolor);
            self.recent.fill(NO_RECENT);
        }
    }

    /// The index, until the end of the frame, of an object with a piece's tiles and palette.
    #[inline(always)]
    pub(crate) fn index_of(&mut self, piece: &Piece<'_>) -> Result<usize, Error> {
        let address = core::ptr::from_ref(piece.object).addr();
        let slot = address / 4 % RECENT;
        if piece.turn.is_none() && self.recent[slot].address == address {
            return Ok(self.recent[slot].index);
        }
        let index = self.find(&{ *piece })?;
        if piece.turn.is_none() {
            self.recent[slot] = Recent { address, index };
        }
        Ok(index)
    }

    #[inline(never)]
    #[cfg_attr(feature = "iwram", allow(unsafe_code), unsafe(link_section = ".iwram.tiny_atlas"))]
    fn find(&mut self, piece: &Piece<'_>) -> Result<usize, Error> {
        let (key, palette) = (piece.key(), self.palettes.name_of(piece.palette()?, piece.recolor)?);
        let mut index = self.chains[chain_of(key)];
        while let Some(made) = self.objects.get_mut(usize::from(index)) {
            if made.key == key && made.palette == palette {
                made.is_used = true;
                return Ok(index.into());
            }
            index = made.next;
        }
        self.make(key, palette, piece.image()?, piece.shape_and_size())
    }

    /// The object at `index`, which then stays for the next frame.
    #[inline(always)]
    pub(crate) fn object(&mut self, index: u16) -> Option<&mut Object> {
        let made = self.objects.get_mut(usize::from(index))?;
        made.is_used = true;
        Some(&mut made.object)
    }

    pub(crate) fn sprite(&self, index: usize) -> SpriteVram {
        self.objects[index].sprite.clone()
    }

    #[cold]
    #[inline(never)]
    fn make(
        &mut self,
        key: usize,
        palette: u32,
        image: TileImage,
        [shape, size]: [u8; 2],
    ) -> Result<usize, Error> {
        let bank = self.palettes.bank(palette).ok_or(Error::TooManyPalettes)?;
        let first = self.chains[chain_of(key)];
        let made_at = |index: u16| self.objects.get(usize::from(index));
        let sprite = match core::iter::successors(made_at(first), |it| made_at(it.next))
            .find(|it| it.key == key)
        {
            Some(alike) => alike.sprite.clone().with_palette(bank.palette()),
            None => {
                let size = SIZES[usize::from(shape)][usize::from(size)];
                let mut copy = DynamicSprite16::try_new(size).map_err(|_| Error::TooManyTiles)?;
                image.write(|first, tiles| {
                    copy.data_mut()[first * 32..][..tiles.len()].copy_from_slice(tiles)
                });
                copy.try_to_vram(bank).map_err(|_| Error::TooManyTiles)?
            }
        };
        let index = self.objects.len() as u16;
        self.objects.push(Made {
            key,
            palette,
            next: first,
            is_used: true,
            object: Object::new(sprite.clone()),
            sprite,
        });
        self.chains[chain_of(key)] = index;
        Ok(index.into())
    }

    /// Lets go of all that the frame did not use.
    #[inline(always)]
    pub(crate) fn end_frame(&mut self) {
        let len = self.objects.len();
        self.objects.retain_mut(|it| take(&mut it.is_used));
        if self.objects.len() < len {
            self.recent.fill(NO_RECENT);
            self.chains.fill(NONE);
            for (index, made) in (0..).zip(&mut self.objects) {
                made.next = core::mem::replace(&mut self.chains[chain_of(made.key)], index);
            }
        }
        if self.palettes.take_has_loaded() || self.objects.len() < len {
            self.palettes.retain(|name| self.objects.iter().any(|it| it.palette == name));
        }
    }
}

#[inline(always)]
const fn chain_of(key: usize) -> usize {
    (key as u32).wrapping_mul(0x9e37_79b1) as usize >> (32 - CHAINS.ilog2()) & (CHAINS - 1)
}
