//! Pixels on their way to Bevy, which blends straight alpha and filters between neighbours.

use bevy_math::UVec2;
use tiny_atlas::__private::unpremultiply;
use tiny_atlas::{FrameRow, Rect};

#[derive(Clone, Default)]
pub(crate) struct Bitmap {
    /// In sRGB, row by row.
    pub(crate) pixels: Vec<[u8; 4]>,
    pub(crate) size: UVec2,
}

impl Bitmap {
    /// A clear one. Bevy wants at least a pixel each way.
    pub(crate) fn new(size: UVec2) -> Self {
        let size = size.max(UVec2::ONE);
        Self { pixels: vec![[0; 4]; size.x as usize * size.y as usize], size }
    }

    /// A pixel of a frame's canvas, of which this is the page.
    pub(crate) fn texel(&self, row: &FrameRow, x: i32, y: i32) -> [u8; 4] {
        let [x, y] = [x - i32::from(row.local_x), y - i32::from(row.local_y)];
        if !(0..row.width.into()).contains(&x) || !(0..row.height.into()).contains(&y) {
            return [0; 4];
        }
        let [across, down] = if row.rotated { [y, i32::from(row.width) - 1 - x] } else { [x, y] };
        let at = (usize::from(row.y) + down as usize) * self.size.x as usize
            + usize::from(row.x)
            + across as usize;
        // The colour of a clear pixel depends on how the sheet was packed.
        self.pixels.get(at).copied().filter(|it| it[3] != 0).unwrap_or_default()
    }

    /// A `part` of that canvas by itself.
    pub(crate) fn cut(&self, row: &FrameRow, part: Rect) -> Self {
        let mut cut = Self::new(UVec2::new(part.width, part.height));
        let painted = part.intersection(row.trimmed()).unwrap_or_default();
        for y in painted.y..painted.bottom() {
            for x in painted.x..painted.right() {
                cut.pixels[((y - part.y) * part.width as i32 + x - part.x) as usize] =
                    self.texel(row, x, y);
            }
        }
        cut
    }

    /// The box round the pixels of that canvas which are not clear.
    pub(crate) fn painted_bounds(&self, row: &FrameRow) -> Rect {
        let all = row.trimmed();
        let places = (all.y..all.bottom()).flat_map(|y| (all.x..all.right()).map(move |x| [x, y]));
        let painted =
            places.filter(|&[x, y]| self.texel(row, x, y)[3] != 0).map(|[x, y]| [x, y, x, y]);
        let edges =
            painted.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        edges.map_or(Rect::default(), |[left, top, right, bottom]| {
            Rect::new(left, top, (right - left + 1) as u32, (bottom - top + 1) as u32)
        })
    }

    /// Fades every colour toward a `flash`, by that one's alpha.
    pub(crate) fn flashed(mut self, flash: [u8; 4]) -> Self {
        let amount = u32::from(flash[3]);
        for pixel in self.pixels.iter_mut().filter(|_| amount != 0) {
            for (level, toward) in pixel.iter_mut().zip(&flash[..3]) {
                *level = ((u32::from(*level) * (255 - amount) + u32::from(*toward) * amount + 127)
                    / 255) as u8;
            }
        }
        self
    }

    /// From what a canvas has drawn.
    pub(crate) fn unpremultiplied(mut self) -> Self {
        for pixel in self.pixels.iter_mut().filter(|it| !matches!(it[3], 0 | 255)) {
            *pixel = unpremultiply(*pixel);
        }
        self
    }

    /// Gives each clear pixel the colour of a neighbour that is not, so that linear filtering darkens no edge.
    pub(crate) fn bled(mut self) -> Self {
        let width = self.size.x as usize;
        let edges = edges(&self.pixels, width);
        let mut spread = |from: usize, to: usize| {
            if self.pixels[to] == [0; 4] {
                let [r, g, b, _] = self.pixels[from];
                self.pixels[to] = [r, g, b, 0];
            }
        };
        for at in edges {
            let (x, y) = (at % width, at / width);
            for row in y.saturating_sub(1)..(y + 2).min(self.size.y as usize) {
                (x.saturating_sub(1)..(x + 2).min(width))
                    .for_each(|column| spread(at, row * width + column));
            }
        }
        self
    }

    /// Copies `other` to a `corner`, and repeats its edges over a `gutter` all round.
    pub(crate) fn paste(&mut self, other: &Self, corner: UVec2, gutter: u32) {
        let [width, gutter] = [other.size.x, gutter].map(|it| it as usize);
        for y in 0..other.size.y as usize + 2 * gutter {
            let source = &other.pixels
                [y.saturating_sub(gutter).min(other.size.y as usize - 1) * width..][..width];
            let row = &mut self.pixels[(corner.y as usize + y - gutter) * self.size.x as usize
                + corner.x as usize
                - gutter..];
            row[..gutter].fill(source[0]);
            row[gutter..][..width].copy_from_slice(source);
            row[gutter + width..][..gutter].fill(source[width - 1]);
        }
    }
}

/// The indices of the pixels that are not clear and may lie beside one that is.
fn edges(pixels: &[[u8; 4]], width: usize) -> Vec<usize> {
    let is_clear = |at: usize| pixels.get(at).is_some_and(|it| it[3] == 0);
    let is_beside_clear = |at: usize| {
        [1, width - 1, width, width + 1]
            .iter()
            .any(|&step| is_clear(at + step) || is_clear(at.wrapping_sub(step)))
    };
    if pixels.iter().all(|it| it[3] != 0) {
        return Vec::new();
    }
    (0..pixels.len()).filter(|&at| pixels[at][3] != 0 && is_beside_clear(at)).collect()
}
