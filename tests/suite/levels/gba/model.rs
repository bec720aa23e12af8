//! The Game Boy Advance's backgrounds in mode 0, as its documentation describes them.

use tiny_atlas_gba::BackgroundMemory;

/// What memory holds before anything is written.
pub(super) const UNTOUCHED: u16 = 0x5a5a;

pub(super) struct Model {
    pub(super) video: Vec<u16>,
    pub(super) colors: [u16; 256],
    pub(super) controls: [Option<u16>; 4],
    scrolls: [[u16; 2]; 4],
    pub(super) entries_written: usize,
}

impl BackgroundMemory for Model {
    fn write_background_tile(&mut self, index: usize, rows: &[u32; 8]) {
        self.video[16 * index..][..16].copy_from_slice(bytemuck::cast_slice(rows));
    }

    fn write_entry(&mut self, index: usize, entry: u16) {
        self.video[index] = entry;
        self.entries_written += 1;
    }

    fn read_entry(&self, index: usize) -> u16 {
        self.video[index]
    }

    fn write_background_colors(&mut self, first: usize, colors: &[u16]) {
        self.colors[first..][..colors.len()].copy_from_slice(colors);
    }

    fn write_control(&mut self, layer: usize, control: Option<u16>) {
        self.controls[layer] = control;
    }

    fn write_scroll(&mut self, layer: usize, scroll: [u16; 2]) {
        self.scrolls[layer] = scroll;
    }
}

impl Model {
    pub(super) fn new() -> Self {
        Self {
            video: vec![UNTOUCHED; 32 * 1024],
            colors: [UNTOUCHED; 256],
            controls: [None; 4],
            scrolls: [[0; 2]; 4],
            entries_written: 0,
        }
    }

    /// The five bits of each level of each pixel, or none where the backdrop shows.
    pub(super) fn screen(&self) -> Vec<Option<[u8; 3]>> {
        let mut layers =
            Vec::from_iter((0..4).filter_map(|layer| Some((self.controls[layer]?, layer))));
        layers.sort_by_key(|&(control, layer)| (control & 3, layer));
        let places = (0..160).flat_map(|y| (0..240).map(move |x| [x, y]));
        let color = |at| {
            layers
                .iter()
                .find_map(|&(control, layer)| self.pixel(control.into(), self.scrolls[layer], at))
        };
        places
            .map(|at| color(at).map(|it| [0, 5, 10].map(|shift| (it >> shift & 31) as u8)))
            .collect()
    }

    fn pixel(&self, control: usize, scroll: [u16; 2], at: [usize; 2]) -> Option<u16> {
        let [x, y] = [0, 1].map(|axis| (at[axis] + usize::from(scroll[axis])) % 256);
        let entry = usize::from(self.video[(control >> 8 & 31) * 1024 + y / 8 * 32 + x / 8]);
        let u = if entry & 1 << 10 != 0 { 7 - x % 8 } else { x % 8 };
        let v = if entry & 1 << 11 != 0 { 7 - y % 8 } else { y % 8 };
        let tile = (control >> 2 & 3) * 512 + (entry & 0x3ff);
        let index = usize::from(self.video[tile * 16 + v * 2 + u / 4] >> (u % 4 * 4) & 15);
        (index != 0).then(|| self.colors[(entry >> 12) * 16 + index])
    }
}
