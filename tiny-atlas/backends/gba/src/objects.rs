//! From sprites to the attributes of objects.

use tiny_atlas::pixels::{GbaObject, GbaTiles};
use tiny_atlas::{Backend, Crop, DrawList, Int, Rect, Zooming};

use crate::palettes::Palettes;
use crate::tiles::Tiles;
use crate::{Error, Ranges, VideoMemory};

const SCREEN: Rect = Rect::new(0, 0, 240, 160);
const HIDDEN: [u16; 3] = [1 << 9, 0, 0];
const WIDEST_OBJECT: usize = 64;

/// The backend: the objects of the next frame, and what is in video memory already. About 4 KB.
#[derive(Debug)]
pub struct Objects {
    /// Three attributes each, from back to front, and a word of room for [`Tiles::keep_only`].
    staged: [[u16; 4]; 128],
    len: usize,
    /// How many objects the last commit left showing, or may have been showing before the first.
    shown: usize,
    priority: u16,
    /// For each line, by how much its objects are wider than the line above's.
    widths: [i16; 161],
    ranges: Ranges,
    tiles: Tiles,
    palettes: Palettes,
}

// The two loops over the sprites go in `.iwram`, which the linker scripts of `gba` and `agb` put
// in the processor's own RAM. That is safe: a script that lacks it leaves them in the cartridge.
impl Objects {
    /// A backend that keeps to `ranges`.
    pub const fn new(ranges: Ranges) -> Self {
        Self {
            staged: [[0; 4]; 128],
            len: 0,
            shown: (ranges.objects.end - ranges.objects.start) as usize,
            priority: 0,
            widths: [0; 161],
            tiles: Tiles::new(ranges.tiles.start..ranges.tiles.end),
            palettes: Palettes::new(ranges.palettes.start..ranges.palettes.end),
            ranges,
        }
    }

    /// Sets where later batches lie among the backgrounds: from 0, in front, to 3.
    ///
    /// Among objects it comes before the order of drawing, so go from higher numbers to lower.
    pub fn set_priority(&mut self, priority: u8) {
        self.priority = u16::from(priority.min(3)) << 10;
    }

    /// Shows what has been drawn, and starts the next frame. Call it in the vertical blank.
    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    pub fn commit(&mut self, memory: &mut impl VideoMemory) {
        let first = usize::from(self.ranges.objects.start);
        // The hardware puts lower entries in front.
        for (index, &[a, b, c, _]) in (first..).zip(self.staged[..self.len].iter().rev()) {
            memory.write_object(index, [a, b, c]);
        }
        (self.len..self.shown).for_each(|index| memory.write_object(first + index, HIDDEN));
        self.palettes.write_new(memory);
        self.tiles.write_new(memory);
        self.shown = self.len;
        self.clear();
    }

    /// Forgets what has been drawn since the last commit.
    pub fn clear(&mut self) {
        (self.len, self.widths) = (0, [0; 161]);
        self.palettes.end_frame();
    }

    #[cold]
    fn load(&mut self, art: &GbaTiles, object: &GbaObject) -> Result<u16, Error> {
        let [width, height] = [object.width, object.height].map(usize::from);
        let (start, len) = (usize::from(object.tile) * 32, width * height / 2);
        let source = art.tiles.get(start..start + len).ok_or(Error::TooManyTiles)?;
        let first_tile = self.tiles.add(source).or_else(|| {
            self.tiles.keep_only(&mut self.staged[..self.len]);
            self.tiles.add(source)
        });
        first_tile.ok_or(Error::TooManyTiles)
    }

    /// The top of the third attribute, for one of `art`'s palettes.
    #[cold]
    fn colors(&mut self, art: &GbaTiles, palette: u16) -> Result<u16, Error> {
        let bank = art.palettes.get(usize::from(palette)).and_then(|it| self.palettes.bank_of(it));
        Ok(bank.ok_or(Error::TooManyPalettes)? << 12 | self.priority)
    }

    #[inline(always)]
    fn check_lines(&self) -> Result<(), Error> {
        if self.len * WIDEST_OBJECT <= self.ranges.line_pixels.into() {
            return Ok(());
        }
        let mut room = i32::from(self.ranges.line_pixels);
        for line in 0..160 {
            room -= i32::from(self.widths[line]);
            if room < 0 {
                return Err(Error::CrowdedLine(line as u8));
            }
        }
        Ok(())
    }
}

impl Backend<GbaTiles, Int> for Objects {
    type Error = Error;

    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        instruction_set(arm::a32),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn draw(&mut self, art: &GbaTiles, list: DrawList<'_, Int>) -> Result<(), Error> {
        if list.window(SCREEN) != SCREEN || list.crops().iter().any(|&crop| crop != Crop::NONE) {
            return Err(Error::Cropped);
        }
        if list.zoom() != 1 {
            return Err(Error::Zoomed);
        }
        let ([offset_x, offset_y], room) =
            (list.offset().map(i32::from), self.ranges.objects.len().min(128));
        let (mut palette, mut colors) = (u32::MAX, 0);
        for sprite in list.sprites() {
            let index = sprite.frame.index();
            let (Some(row), Some(frame)) = (list.frames().get(index), art.frames.get(index)) else {
                continue;
            };
            let (corner, [flip_x, flip_y]) = (sprite.place(row, Rect::default()), sprite.flips());
            let first = usize::from(frame.first);
            for object in
                art.objects.get(first..first + usize::from(frame.count)).unwrap_or_default()
            {
                let (width, height) = (i32::from(object.width), i32::from(object.height));
                let along = |corner: i32, is_flipped, start: u16, size| {
                    if is_flipped {
                        corner - i32::from(start) - size
                    } else {
                        corner + i32::from(start)
                    }
                };
                let x = along(corner.x + offset_x, flip_x, object.x, width);
                let y = along(corner.y + offset_y, flip_y, object.y, height);
                if x + width <= 0 || x >= 240 || y + height <= 0 || y >= 160 {
                    continue;
                }
                if self.len >= room {
                    return Err(Error::TooManyObjects);
                }
                if palette != object.palette.into() {
                    (palette, colors) = (object.palette.into(), self.colors(art, object.palette)?);
                }
                let source = art.tiles.as_ptr().wrapping_add(usize::from(object.tile) * 32);
                let tile = self.tiles.find(source).or_else(|_| self.load(art, object))?;
                let flips = u16::from(flip_x) << 12 | u16::from(flip_y) << 13;
                self.staged[self.len & 127] = [
                    y as u16 & 0xff | u16::from(object.shape) << 14,
                    x as u16 & 0x1ff | flips | u16::from(object.size) << 14,
                    tile | colors,
                    0,
                ];
                self.len += 1;
                self.widths[y.max(0) as usize] += width as i16;
                self.widths[(y + height).min(160) as usize] -= width as i16;
            }
        }
        self.check_lines()
    }

    fn zooming(&self) -> Zooming {
        Zooming::Blits
    }
}
