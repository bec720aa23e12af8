//! Turns a document into rows. The macro and the run-time parser both use this, so they agree.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::{Animation, Cast, Document, FontInfo, Frame};
use crate::rows::{AnimRow, BorderRow, EventRow, FrameRow, SliceRow};
use crate::views::CastEntry;
use crate::{DEFAULT_FPS, FPS_RANGE, Rect};

const NANOS_PER_MS: u64 = 1_000_000;

/// A document's rows, in its own order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tables {
    /// Each page's width and height.
    pub pages: Vec<[u16; 2]>,
    /// A row for each frame.
    pub frames: Vec<FrameRow>,
    /// A row for each animation.
    pub animations: Vec<AnimRow>,
    /// Where each slice is.
    pub slices: Vec<SliceRow>,
    /// The slices' names, in order.
    pub slice_names: Vec<String>,
    /// Where each event fires.
    pub events: Vec<EventRow>,
    /// The events' names, in order.
    pub event_names: Vec<String>,
    /// The frames that have nine-slice borders.
    pub borders: Vec<BorderRow>,
    /// For each cast, the bytes that say what its roles show.
    pub casts: Vec<Vec<u8>>,
    /// For each grid, the bytes of its shape and its cells.
    pub grids: Vec<Vec<u8>>,
    /// For each font, the bytes of its glyphs and its kerning.
    pub fonts: Vec<Vec<u8>>,
}

impl Document {
    /// Its tables. Frames without a duration play at `default_fps`, or else last 100 ms.
    ///
    /// An animation that [is not valid](Self::validate) is kept to the frames that there are.
    pub fn tables(&self, default_fps: Option<f32>) -> Tables {
        let default_nanos = frame_nanos(default_fps.unwrap_or(DEFAULT_FPS));
        let row = |(frame, animation): (&Frame, Option<&Animation>)| {
            let nanos = animation.and_then(|it| it.fps).map_or(default_nanos, frame_nanos);
            frame_row(frame, ((nanos + NANOS_PER_MS / 2) / NANOS_PER_MS) as u16)
        };
        let frames: Vec<_> = self.frames.iter().zip(self.first_animations()).map(row).collect();
        let mut tables = Tables {
            pages: self.pages.iter().map(|page| page.size).collect(),
            animations: self.animation_rows(&frames, default_nanos),
            frames,
            casts: self.cast_tables(),
            grids: self.grids.iter().map(|grid| grid.encode(&self.frames)).collect(),
            fonts: self.fonts.iter().map(FontInfo::encode).collect(),
            ..Tables::default()
        };
        self.add_slices(&mut tables);
        self.add_events_and_borders(&mut tables);
        tables
    }

    fn animation_rows(&self, rows: &[FrameRow], default_nanos: u64) -> Vec<AnimRow> {
        // Running totals answer for any run at once: milliseconds, and changes of duration.
        let mut totals = Vec::with_capacity(rows.len());
        let mut ms = 0_u64;
        let mut changes = 0_u32;
        let mut last = None;
        for (frame, row) in self.frames.iter().zip(rows) {
            changes += u32::from(frame.duration_ms != last);
            totals.push((ms, changes));
            ms += u64::from(row.duration_ms);
            last = frame.duration_ms;
        }
        let row = |animation: &Animation| {
            let Animation { size: [width, height], repeat, .. } = *animation;
            let [start, end] = animation.clamped_range(rows.len());
            let (first, last) = (usize::from(start), usize::from(end));
            let Some(frame) = self.frames.get(first) else { return AnimRow::FIRST_FRAME };
            let (is_even, nanos) = match (animation.fps, frame.duration_ms) {
                (Some(fps), _) => (true, frame_nanos(fps)),
                _ if totals[first].1 != totals[last].1 => {
                    let ms = totals[last].0 - totals[first].0 + u64::from(rows[last].duration_ms);
                    (false, ms * NANOS_PER_MS)
                }
                (None, Some(ms)) => (true, u64::from(ms.max(1)) * NANOS_PER_MS),
                (None, None) => (true, default_nanos),
            };
            let flags = animation.direction as u16 | if is_even { AnimRow::IS_EVEN } else { 0 };
            AnimRow { start, end, width, height, repeat, flags, nanos: AnimRow::words(nanos) }
        };
        self.animations.iter().map(row).collect()
    }

    fn cast_tables(&self) -> Vec<Vec<u8>> {
        if self.casts.is_empty() {
            return Vec::new();
        }
        let animations = self.animation_indices();
        let table = |cast: &Cast| {
            let entries = cast.roles().flat_map(|role| {
                let found = cast.animation(role, |name| animations.get(name).copied());
                let (animation, is_mirrored) = found.unwrap_or_default();
                CastEntry::encode(animation, is_mirrored)
            });
            entries.collect()
        };
        self.casts.iter().map(table).collect()
    }

    fn add_slices(&self, tables: &mut Tables) {
        let words = |r: Rect| [r.x as u16, r.y as u16, r.width as u16, r.height as u16];
        for (slice, (name, runs)) in (0..=u16::MAX).zip(self.slice_runs()) {
            tables.slice_names.push(name.into());
            tables.slices.extend(runs.into_iter().map(|(start, end, key)| SliceRow {
                slice,
                start,
                end,
                flags: key.flags() as u16,
                bounds: words(key.bounds),
                center: words(key.center.unwrap_or_default()),
                pivot: key.pivot.unwrap_or_default().map(|at| at as u16),
            }));
        }
    }

    fn add_events_and_borders(&self, tables: &mut Tables) {
        let names: BTreeSet<_> = self.frames.iter().flat_map(|frame| &frame.events).collect();
        tables.event_names = names.iter().copied().cloned().collect();
        let numbers: BTreeMap<_, _> = names.into_iter().zip(0..=u16::MAX).collect();
        for (frame, Frame { events, border, .. }) in (0..=u16::MAX).zip(&self.frames) {
            for name in events {
                tables.events.extend(numbers.get(name).map(|&event| EventRow { frame, event }));
            }
            if let &Some(insets) = border {
                tables.borders.push(BorderRow { frame, insets });
            }
        }
    }
}

/// Rounded down, so that a frame that is due at a whole millisecond is never late.
fn frame_nanos(fps: f32) -> u64 {
    let fps = fps.max(*FPS_RANGE.start()).min(*FPS_RANGE.end());
    1_000_000_000_000 / (fps * 1000.0 + 0.5) as u64
}

fn frame_row(frame: &Frame, default_ms: u16) -> FrameRow {
    let eighths = |pixels: f32| (pixels * 8.0 + 0.5_f32.copysign(pixels)) as i16;
    let [pivot_x, pivot_y] = frame.pivot_from_center();
    FrameRow {
        x: frame.position[0],
        y: frame.position[1],
        width: frame.size[0],
        height: frame.size[1],
        local_x: frame.local[0],
        local_y: frame.local[1],
        canvas_width: frame.canvas[0],
        canvas_height: frame.canvas[1],
        pivot_x: eighths(pivot_x),
        pivot_y: eighths(pivot_y),
        duration_ms: frame.duration_ms.unwrap_or(default_ms).max(1),
        page: frame.page,
        rotated: frame.rotated,
    }
}
