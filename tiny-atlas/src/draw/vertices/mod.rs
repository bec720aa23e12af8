//! Sprites as a mesh: four vertices and six indices each.

#[cfg(feature = "std")]
mod vector;

use super::{DrawList, Quad};
use crate::math::Lanes;
use crate::{Kind, Sprite};

/// A corner of a sprite, with its batch's transform and alpha applied. 20 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// In the target's pixels, from its top left.
    pub position: [f32; 2],
    /// From 0 to 1 across the page, from its top left.
    pub uv: [f32; 2],
    /// Premultiplied RGBA, to multiply the premultiplied texel by.
    pub color: [u8; 4],
}

#[allow(unsafe_code)]
// SAFETY: floats and bytes, for which zero is valid.
unsafe impl bytemuck::Zeroable for Vertex {}

#[allow(unsafe_code)]
// SAFETY: `repr(C)` floats and bytes without padding. A GPU takes vertices as bytes, uncopied.
unsafe impl bytemuck::Pod for Vertex {}

const _: () = assert!(size_of::<Vertex>() == 20);

impl<K: Kind> DrawList<'_, K> {
    /// Writes four vertices a sprite, clockwise from the art's top left, and returns how many.
    ///
    /// It stops at the last sprite that fits: use [`chunks`](Self::chunks) with a small buffer.
    /// A sprite with no pixels or no finite place gets four vertices at 0,0.
    pub fn write_vertices(&self, out: &mut [Vertex]) -> usize {
        let (quads, _) = out.as_chunks_mut::<4>();
        let len = self.len().min(quads.len());
        #[cfg(feature = "std")]
        let done = vector::write(fearless_simd::Level::new(), *self, &mut quads[..len]);
        #[cfg(not(feature = "std"))]
        let done = 0;
        self.range(done..len).write_one_by_one(&mut quads[done..len]);
        len * 4
    }

    fn write_one_by_one(&self, out: &mut [[Vertex; 4]]) {
        let camera = self.camera();
        let texel = self.texel_size();
        for (index, out) in out.iter_mut().enumerate() {
            let quad = self.quad(index, camera.as_ref());
            *out = quad.and_then(|quad| vertices(&quad, texel)).unwrap_or_default();
        }
    }

    /// Writes each vertex's [flash](Quad::flash), in step with
    /// [`write_vertices`](Self::write_vertices), and returns how many.
    pub fn write_flashes(&self, out: &mut [[u8; 4]]) -> usize {
        let (quads, _) = out.as_chunks_mut::<4>();
        for (out, &sprite) in quads.iter_mut().zip(self.sprites()) {
            *out = [Into::<Sprite>::into(sprite).flash.into(); 4];
        }
        self.len().min(quads.len()) * 4
    }

    fn texel_size(&self) -> [f32; 2] {
        self.page_size().map(|size| 1.0 / f32::from(size.max(1)))
    }
}

fn vertices(quad: &Quad<'_>, [texel_x, texel_y]: [f32; 2]) -> Option<[Vertex; 4]> {
    let corners = quad.own_corners();
    let on_page = quad.page_corners();
    are_finite(&corners).then(|| {
        core::array::from_fn(|at| {
            let uv = [on_page[at][0] * texel_x, on_page[at][1] * texel_y];
            Vertex { position: corners[at], uv, color: quad.color }
        })
    })
}

#[inline(always)]
fn are_finite<L: Lanes>(&[[a, b], [c, d], [e, f], [g, h]]: &[[L; 2]; 4]) -> L::Mask {
    ((a + b) + (c + d) + ((e + f) + (g + h))).abs().less_than(a.splat(f32::INFINITY))
}

/// Fills `out` with two triangles a sprite for [`DrawList::write_vertices`], and returns how many
/// indices it wrote. They are the same every frame. `u16` reaches to 16,384 sprites.
pub fn write_indices<I: TryFrom<usize>>(out: &mut [I]) -> usize {
    let corners =
        (0..out.len() / 6).flat_map(|sprite| [0, 1, 2, 0, 2, 3].map(|at| sprite * 4 + at));
    let indices = corners.map_while(|index| I::try_from(index).ok());
    out.iter_mut().zip(indices).map(|(out, index)| *out = index).count()
}
