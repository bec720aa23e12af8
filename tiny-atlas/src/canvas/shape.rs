//! Which pixels of the canvas a sprite covers, and where on its frame each one samples.

use super::paint::Paint;
use crate::draw::{Ruler, Span, TexelMap, extents};
use crate::math::{Affine, Lanes, bounding_box};
use crate::{Blit, DrawList, Filter, Float, Int, Kind, Quad, Rect, Transform};

/// Past this, an `f32` no longer tells half pixels apart.
pub(super) const FARTHEST: f32 = 4_194_304.0;

/// Fills shapes with texels.
pub(super) trait Painter {
    fn blit(&mut self, blit: &Blit, paint: &Paint);
    fn map(&mut self, mapping: &Mapping, paint: &Paint);
}

/// Hands `painter` each sprite that shows inside `bounds`. Integer sprites touch no float.
#[inline(always)]
pub(super) fn paint_list<K: Kind>(list: DrawList<'_, K>, bounds: Rect, painter: &mut impl Painter) {
    if K::IS_INT {
        for blit in list.downcast::<Int>().into_iter().flat_map(|list| list.blits(bounds)) {
            painter.blit(&blit, &Paint::PLAIN);
        }
    } else if let Some(list) = list.downcast::<Float>() {
        let window = list.window(bounds);
        // Not through `quads`, whose closure would be compiled without the vector instructions.
        let camera = list.camera();
        for index in 0..list.len() {
            if let Some(quad) = list.quad(index, camera.as_ref()) {
                paint_quad(list, index, (&quad, camera.as_ref()), window, painter);
            }
        }
    }
}

/// Hands `painter` what shows in a `window` of the quad that a list's sprite `index` has under its camera.
#[inline(always)]
pub(super) fn paint_quad(
    list: DrawList<'_, Float>,
    index: usize,
    (quad, camera): (&Quad<'_>, Option<&Affine<f32>>),
    window: Rect,
    painter: &mut impl Painter,
) {
    if quad.color[3] == 0 {
        return;
    }
    let paint = Paint::new(quad.color, quad.flash, list.blend());
    let page_width = list.page_size()[0];
    if is_aligned(&quad.transform) {
        let corner = quad.transform.origin.map(|it| it as i32);
        if let Some(blit) =
            blit(quad, corner, list.sprites()[index].frame.index(), page_width, window)
        {
            painter.blit(&blit, &paint);
        }
    } else if let Some(mapping) = Mapping::new(quad, camera, list.filter(), page_width, window) {
        painter.map(&mapping, &paint);
    }
}

/// Whether each texel covers exactly one pixel, so that filtering changes nothing.
#[inline(always)]
fn is_aligned(&Transform { x_axis, y_axis, origin }: &Transform) -> bool {
    [x_axis[0].abs(), x_axis[1], y_axis[0], y_axis[1].abs()] == [1.0, 0.0, 0.0, 1.0]
        && origin.iter().all(|at| at.abs() < FARTHEST && at.is_whole())
}

/// For an upright quad whose canvas has its corner at `x`, `y`, counted in texels as the `window` is.
#[inline(always)]
pub(super) fn blit(
    quad: &Quad<'_>,
    [x, y]: [i32; 2],
    frame: usize,
    page_width: u16,
    window: Rect,
) -> Option<Blit> {
    // Rounding inward drops the half-pixel fringe, which is clear here.
    let [left, top, right, bottom] = quad.edges;
    let left = (left + 0.5) as i32;
    let top = (top + 0.5) as i32;
    let right = right as i32;
    let bottom = bottom as i32;
    let Transform { x_axis, y_axis, .. } = quad.transform;
    let window = extents(window);
    let across = Span::new(x, x_axis[0] < 0.0, [left, right], window[0])?;
    let down = Span::new(y, y_axis[1] < 0.0, [top, bottom], window[1])?;
    Some(Blit::new(frame, quad.frame, page_width, [across, down]))
}

/// A scaled or turned sprite.
///
/// A pixel's sample depends on its own coordinates and the untrimmed canvas alone. So trimming,
/// stored rotation, clipping and strips never change it.
pub(super) struct Mapping {
    /// The pixels that it might cover.
    pub(super) bounds: Rect,
    pub(super) filter: Filter,
    /// Where the canvas's corner lands, less half a pixel, so that pixels sample at their centres.
    pub(super) origin: [f32; 2],
    /// How far over the canvas one pixel to the right leads.
    pub(super) per_x: [f32; 2],
    per_y: [f32; 2],
    /// A pixel is covered if it samples from the first of these up to, but not at, the second.
    pub(super) covered: [[f32; 2]; 2],
    /// What chooses the texels of an upright sprite under nearest filtering.
    grid: Option<[TexelLines; 2]>,
    /// The first and last pixel of the canvas that has a texel.
    pub(super) stored: [[i32; 2]; 2],
    /// The canvas's last pixel, which repeats under a linear filter.
    pub(super) last: [i32; 2],
    pub(super) texels: TexelMap,
    /// The inverse of `per_x`, or 0 where a row hardly moves along that axis.
    pixels_per_texel: [f32; 2],
}

impl Mapping {
    #[inline(always)]
    fn new(
        quad: &Quad<'_>,
        camera: Option<&Affine<f32>>,
        filter: Filter,
        page_width: u16,
        window: Rect,
    ) -> Option<Self> {
        let [left, top, right, bottom] = bounding_box(quad.own_corners());
        let mut spans = [pixels_between(left, right), pixels_between(top, bottom)];
        let mut covered = [[quad.edges[0], quad.edges[1]], [quad.edges[2], quad.edges[3]]];
        let mut grid = None;
        match (quad.transform.is_upright(), filter) {
            (true, Filter::Nearest) => {
                grid = Some([TexelLines::new(quad, 0, camera), TexelLines::new(quad, 1, camera)]);
            }
            (true, Filter::Linear) => meet_neighbours(quad, &mut spans, &mut covered),
            (false, _) => {}
        }
        let [[x, right], [y, bottom]] = spans;
        let bounds = Rect::new(x, y, (right - x).max(0) as u32, (bottom - y).max(0) as u32)
            .intersection(window)?;
        let Transform { x_axis: per_x, y_axis: per_y, .. } = quad.transform.inverse()?;
        let frame = quad.frame;
        let trimmed = quad.frame.trimmed();
        let stored_last = [trimmed.right() - 1, trimmed.bottom() - 1];
        let canvas_last = [frame.canvas_width, frame.canvas_height].map(|size| i32::from(size) - 1);
        let inverse =
            |slope: f32| if slope.abs() * (bounds.width as f32) < 1.0 { 0.0 } else { 1.0 / slope };
        Some(Self {
            bounds,
            filter,
            origin: quad.transform.origin.map(|at| at - 0.5),
            per_x,
            per_y,
            covered,
            grid,
            stored: [[trimmed.x, trimmed.y], stored_last],
            last: [canvas_last[0].max(stored_last[0]), canvas_last[1].max(stored_last[1])],
            texels: TexelMap::new(frame, page_width),
            pixels_per_texel: [inverse(per_x[0]), inverse(per_x[1])],
        })
    }

    /// What row `y` adds to each sample, and the columns outside which it covers nothing.
    #[inline(always)]
    pub(super) fn row<L: Lanes>(&self, y: L) -> ([L; 2], [L; 2]) {
        let down = y - y.splat(self.origin[1]);
        let mut base = [down * y.splat(self.per_y[0]), down * y.splat(self.per_y[1])];
        if let Some([_, rows]) = &self.grid {
            base[1] = rows.texel(y, base[1]);
        }
        let mut from = y.splat(self.bounds.x as f32);
        let mut to = y.splat(self.bounds.right() as f32);
        for (axis, &pixels) in self.pixels_per_texel.iter().enumerate() {
            if pixels != 0.0 {
                let (start, end) = (self.covered[0][axis], self.covered[1][axis]);
                let (near, far) = if pixels > 0.0 { (start, end) } else { (end, start) };
                // A quarter of a pixel to spare on each side covers any rounding.
                let low =
                    (y.splat(near) - base[axis]) * y.splat(pixels) + y.splat(self.origin[0] + 0.25);
                let high =
                    (y.splat(far) - base[axis]) * y.splat(pixels) + y.splat(self.origin[0] + 0.75);
                from = L::select(from.less_than(low), low, from);
                to = L::select(high.less_than(to), high, to);
            }
        }
        (
            base,
            [
                L::select(from.less_than(to), from, y.splat(self.bounds.right() as f32)).nearest(),
                to.nearest(),
            ],
        )
    }

    /// Where on the canvas the pixels in columns `x` sample, and which of them are covered.
    #[inline(always)]
    pub(super) fn sample<L: Lanes>(&self, x: L, base: [f32; 2]) -> ([L; 2], L::Mask) {
        let across = x - x.splat(self.origin[0]);
        let mut u = across * x.splat(self.per_x[0]) + x.splat(base[0]);
        if let Some([columns, _]) = &self.grid {
            u = columns.texel(x, u);
        }
        let v = across * x.splat(self.per_x[1]) + x.splat(base[1]);
        let [[left, top], [right, bottom]] = self.covered;
        let is_covered = x.splat(left).less_or_equal(u) & u.less_than(x.splat(right));
        let is_covered = is_covered & x.splat(top).less_or_equal(v) & v.less_than(x.splat(bottom));
        ([u, v], is_covered)
    }
}

/// Tells the texels of one axis apart by where the line between them lands. Sprites that share such
/// a line in the world agree on it, where their samples would round apart.
#[derive(Clone, Copy)]
struct TexelLines {
    ruler: Ruler,
    /// -1 where the sprite is mirrored, else 1.
    direction: f32,
    /// How far past a line a pixel's centre must be, to show the texel that starts there.
    margin: f32,
}

impl TexelLines {
    #[inline(always)]
    fn new(quad: &Quad<'_>, axis: usize, camera: Option<&Affine<f32>>) -> Self {
        let is_mirrored = [quad.transform.x_axis[0], quad.transform.y_axis[1]][axis] < 0.0;
        // A camera can put a shared line on a centre, which then goes to the right or down for both
        // sprites. Without one, a flip is an exact mirror image.
        let margin = if is_mirrored && camera.is_some() { f32::MIN_POSITIVE } else { 0.0 };
        let direction = if is_mirrored { -1.0 } else { 1.0 };
        Self { ruler: quad.ruler(axis, camera), direction, margin }
    }

    /// The middle of the texel that `pixel` shows, from a `sample` that is nearly right.
    #[inline(always)]
    fn texel<L: Lanes>(&self, pixel: L, sample: L) -> L {
        let line = sample.nearest();
        let half = pixel.splat(0.5);
        let past = (pixel + half - self.ruler.place(line)) * pixel.splat(self.direction);
        L::select(past.less_than(pixel.splat(self.margin)), line - half, line + half)
    }
}

/// Lets a filtered quad's corners, which its neighbours share, say where its canvas ends. A test of
/// each sample would round differently on the two sides of an edge.
#[inline(always)]
fn meet_neighbours(quad: &Quad<'_>, spans: &mut [[i32; 2]; 2], covered: &mut [[f32; 2]; 2]) {
    let [first, _, last, _] = quad.own_corners();
    let canvas = [quad.frame.canvas_width, quad.frame.canvas_height].map(f32::from);
    let is_mirrored = [quad.transform.x_axis[0] < 0.0, quad.transform.y_axis[1] < 0.0];
    for axis in 0..2 {
        for (side, corner, edge, beyond) in [(0, first, 0.0, -1.0), (1, last, canvas[axis], 1.0)] {
            if covered[side][axis] == edge {
                covered[side][axis] += beyond * FARTHEST;
                // The first pixel whose centre is at or past the corner.
                let pixel = -nearest_integer((-corner[axis]).snapped());
                spans[axis][side ^ usize::from(is_mirrored[axis])] = pixel;
            }
        }
    }
}

/// The left, top, right and bottom of the pixels that a quad might cover.
#[cfg(feature = "std")]
#[inline(always)]
pub(super) fn reach(quad: &Quad<'_>) -> [i32; 4] {
    let [left, top, right, bottom] = bounding_box(quad.own_corners());
    [
        nearest_integer(left - 1.0),
        nearest_integer(top - 1.0),
        nearest_integer(right + 1.0),
        nearest_integer(bottom + 1.0),
    ]
}

/// The start and end of the pixels whose centres lie between two places, with a little to spare.
#[inline(always)]
fn pixels_between(low: f32, high: f32) -> [i32; 2] {
    [nearest_integer(low - 0.25), nearest_integer(high + 0.25)]
}

/// Clamped to what is far enough, and NaN to its low end.
#[inline(always)]
fn nearest_integer(value: f32) -> i32 {
    let clamped = if value > -FARTHEST { value } else { -FARTHEST };
    let clamped = if clamped < FARTHEST { clamped } else { FARTHEST };
    clamped.nearest() as i32
}
