//! The hardware's objects, as its documentation describes them.

use tiny_atlas_conformance::BACKGROUND;
use tiny_atlas_gba::{Objects, VideoMemory};

pub(crate) struct Model {
    tiles: Vec<u8>,
    pub(crate) palettes: [[u16; 16]; 16],
    pub(crate) objects: [Option<[u16; 3]>; 128],
    pub(crate) matrices: [Option<[i16; 4]>; 32],
    pub(crate) tiles_written: Vec<usize>,
}

impl VideoMemory for Model {
    fn write_tiles(&mut self, first: usize, tiles: &[u8]) {
        self.tiles[first * 32..][..tiles.len()].copy_from_slice(tiles);
        self.tiles_written.extend(first..first + tiles.len() / 32);
    }

    fn write_palette(&mut self, index: usize, colors: &[u16; 16]) {
        self.palettes[index] = *colors;
    }

    fn write_object(&mut self, index: usize, attributes: [u16; 3]) {
        self.objects[index] = Some(attributes);
    }

    fn write_matrix(&mut self, index: usize, matrix: [i16; 4]) {
        self.matrices[index] = Some(matrix);
    }
}

impl Model {
    pub(crate) fn new() -> Self {
        Self {
            tiles: vec![0; 1024 * 32],
            palettes: [[0; 16]; 16],
            objects: [None; 128],
            matrices: [None; 32],
            tiles_written: Vec::new(),
        }
    }

    /// The screen after a commit.
    pub(crate) fn commit(&mut self, objects: &mut Objects) -> Vec<u8> {
        objects.commit(self);
        let mut rgba = BACKGROUND.repeat(240 * 160);
        for object in self.objects.iter().rev().flatten().filter(|it| it[0] & 0x300 != 0x200) {
            self.draw(object.map(i32::from), &mut rgba);
        }
        rgba
    }

    fn draw(&self, [a, b, c]: [i32; 3], rgba: &mut [u8]) {
        let (long, short) = [(16, 8), (32, 8), (32, 16), (64, 32)][b as usize >> 14];
        let (width, height) =
            [(8 << (b >> 14), 8 << (b >> 14)), (long, short), (short, long)][a as usize >> 14];
        let box_width = width << (a >> 9 & 1);
        let box_height = height << (a >> 9 & 1);
        for (x, y) in (0..box_height).flat_map(|y| (0..box_width).map(move |x| (x, y))) {
            let (u, v) = if a & 0x100 != 0 {
                let [pa, pb, pc, pd] = self.matrices[b as usize >> 9 & 31].unwrap().map(i32::from);
                let (x, y) = (x - box_width / 2, y - box_height / 2);
                (((pa * x + pb * y) >> 8) + width / 2, ((pc * x + pd * y) >> 8) + height / 2)
            } else {
                (
                    if b & 0x1000 != 0 { width - 1 - x } else { x },
                    if b & 0x2000 != 0 { height - 1 - y } else { y },
                )
            };
            let (x, y) = ((b + x) & 0x1ff, (a + y) & 0xff);
            if !(0..width).contains(&u) || !(0..height).contains(&v) || x >= 240 || y >= 160 {
                continue;
            }
            let tile = (c & 0x3ff) + v / 8 * (width / 8) + u / 8;
            let entry =
                self.tiles[(tile * 32 + v % 8 * 4 + u % 8 / 2) as usize] >> (u % 2 * 4) & 15;
            if entry != 0 {
                let color = self.palettes[c as usize >> 12][usize::from(entry)];
                let levels = [0, 5, 10].map(|shift| (color >> shift & 31) as u8);
                rgba[(y * 240 + x) as usize * 4..][..3]
                    .copy_from_slice(&levels.map(|it| it << 3 | it >> 2));
            }
        }
    }
}
