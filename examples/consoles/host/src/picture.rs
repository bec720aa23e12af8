//! Screens as RGBA, however a machine keeps them.

use std::fs::File;
use std::path::Path;

use tiny_atlas::{Canvas, Color, SizeError};

#[derive(PartialEq)]
pub struct Picture {
    pub pixels: Vec<[u8; 4]>,
    pub width: u32,
}

impl Picture {
    pub fn drawn(
        [width, height]: [u32; 2],
        background: impl Into<Color>,
        draw: impl FnOnce(&mut Canvas<'_>) -> Result<(), SizeError>,
    ) -> Result<Self, SizeError> {
        let mut pixels = vec![[0; 4]; (width * height) as usize];
        let mut canvas = Canvas::rgba8(pixels.as_flattened_mut(), width, height)?;
        canvas.clear(background);
        draw(&mut canvas)?;
        Ok(Self { pixels, width })
    }

    /// From 16-bit colours, high byte first. Each level is in the top bits of its byte.
    pub fn from_rgb565(bytes: &[u8], width: u32) -> Self {
        let pixel =
            |&[high, low]: &[u8; 2]| [high & 0xf8, high << 5 | low >> 5 << 2, low << 3, 255];
        Self { pixels: bytes.as_chunks().0.iter().map(pixel).collect(), width }
    }

    pub fn from_bits(bits: impl Iterator<Item = bool>, width: u32) -> Self {
        Self { pixels: bits.map(|it| if it { [255; 4] } else { [0, 0, 0, 255] }).collect(), width }
    }

    /// With red, green and blue rounded to so many bits, which stay at the top of their bytes.
    pub fn narrowed(mut self, bits: [u8; 3]) -> Self {
        for pixel in &mut self.pixels {
            for (level, bits) in pixel.iter_mut().zip(bits) {
                *level =
                    (((u32::from(*level) * ((1 << bits) - 1) + 127) / 255) << (8 - bits)) as u8;
            }
        }
        self
    }

    /// With the lowest three bits of each level cut off, as the Game Boy Advance's tools do.
    pub fn in_15_bits(mut self) -> Self {
        self.pixels.iter_mut().for_each(|it| *it = [it[0] & 0xf8, it[1] & 0xf8, it[2] & 0xf8, 255]);
        self
    }

    /// So many of it, one below another.
    pub fn repeated(self, count: usize) -> Self {
        Self { pixels: self.pixels.repeat(count), ..self }
    }

    /// Writes it as a PNG beside `path`.
    pub fn save(&self, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
        let file = File::create(path.with_extension("png"))?;
        let mut png = png::Encoder::new(file, self.width, self.pixels.len() as u32 / self.width);
        png.set_color(png::ColorType::Rgba);
        Ok(png.write_header()?.write_image_data(self.pixels.as_flattened())?)
    }
}
