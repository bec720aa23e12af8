//! A sheet as engines know one: named regions, and animations over them.

use std::collections::{HashMap, HashSet};

use tiny_atlas_format::{Animation, Document, Frame};

use crate::export::losses::{borders, check_names, glyphs};
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_LISTED_FRAMES;

pub(super) struct Atlas<'a> {
    pub(super) regions: Vec<Region>,
    pub(super) sequences: Vec<Sequence<'a>>,
}

#[derive(Clone)]
pub(super) struct Region {
    pub(super) name: String,
    pub(super) frame: Frame,
    pub(super) border: Option<[u16; 4]>,
}

pub(super) struct Sequence<'a> {
    pub(super) animation: &'a Animation,
    /// In the order of its frames, whichever way it plays.
    pub(super) frames: Vec<Step>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) region: usize,
    pub(super) ms: f64,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(document: &'a Document) -> Result<Self> {
        check_steps(document.animations.iter().map(|it| it.frames().count()).sum())?;
        let (regions, region_of) = regions(document);
        let tables = document.tables(None);
        let sequences =
            document.animations.iter().zip(&tables.animations).map(|(animation, row)| {
                let ms = |at: usize| {
                    row.frame_nanos()
                        .map_or(tables.frames[at].duration_ms.into(), |it| it as f64 / 1e6)
                };
                let frames = animation
                    .frames()
                    .filter_map(|at| Some(Step { region: region_of[at]?, ms: ms(at) }));
                Sequence { animation, frames: frames.collect() }
            });
        let sequences = Vec::from_iter(sequences);
        check_steps(sequences.iter().map(Sequence::listed_steps).sum())?;
        Ok(Self { regions, sequences })
    }

    pub(super) fn on_page(&self, page: usize) -> impl Iterator<Item = &Region> {
        self.regions.iter().filter(move |it| usize::from(it.frame.page) == page)
    }

    /// Refuses the first name of a frame for which `fault` gives a reason.
    pub(super) fn check_names(
        &self,
        format: &str,
        fault: impl Fn(&str) -> Option<&'static str>,
    ) -> Result<()> {
        check_names(format, self.regions.iter().map(|it| &*it.name), fault)
    }
}

fn check_steps(count: usize) -> Result<()> {
    let cause =
        || format!("its animations are over the limit of {MAX_LISTED_FRAMES} frames for an export");
    if count > MAX_LISTED_FRAMES {
        Err(Error::limit(cause(), "shorten them, or let them loop"))
    } else {
        Ok(())
    }
}

impl Region {
    /// In pixels from its canvas's top left.
    pub(super) fn pivot(&self) -> [f64; 2] {
        self.frame
            .pivot
            .map_or(self.frame.canvas.map(|side| f64::from(side) / 2.0), |it| it.map(f64::from))
    }

    /// The pivot in fractions of the canvas.
    pub(super) fn anchor(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.pivot()[axis] / f64::from(self.frame.canvas[axis].max(1)))
    }

    pub(super) fn is_trimmed(&self) -> bool {
        self.frame.size != self.frame.canvas || self.frame.local != [0, 0]
    }
}

impl Sequence<'_> {
    /// The steps to list, in the order of play. A ping-pong shows the frames on which it turns once.
    pub(super) fn played(&self) -> impl Iterator<Item = Step> {
        let last = self.frames.len() - 1;
        let period = self.period();
        (0..period).cycle().take(self.listed_steps()).map(move |step| {
            let offset = if step <= last { step } else { period - step };
            self.frames[if self.animation.direction.is_reversed() { last - offset } else { offset }]
        })
    }

    /// Whether it is a ping-pong that stops, and so is listed with all of its passes rather than as one cycle.
    pub(super) fn is_unrolled(&self) -> bool {
        self.turns_round() && self.animation.repeat > 0
    }

    fn listed_steps(&self) -> usize {
        if self.is_unrolled() {
            usize::from(self.animation.repeat) * (self.frames.len() - 1) + 1
        } else {
            self.period()
        }
    }

    /// How many steps it has before it starts over.
    fn period(&self) -> usize {
        if self.turns_round() { 2 * (self.frames.len() - 1) } else { self.frames.len() }
    }

    fn turns_round(&self) -> bool {
        self.animation.direction.is_ping_pong() && self.frames.len() > 1
    }
}

/// The regions, and each frame's. A frame without a name is the named one that it repeats, or else is
/// named after its animation or its index. A glyph has none.
fn regions(document: &Document) -> (Vec<Region>, Vec<Option<usize>>) {
    let look = |it: &Frame| {
        (
            it.page,
            it.position,
            it.size,
            it.rotated,
            it.local,
            it.canvas,
            it.pivot.map(|it| it.map(f32::to_bits)),
            borders(it),
        )
    };
    let frames = || document.frames.iter().enumerate();
    let named = HashMap::<_, _>::from_iter(
        frames().rev().filter(|it| it.1.name.is_some()).map(|(at, it)| (look(it), at)),
    );
    let mut taken =
        HashSet::<_>::from_iter(document.frames.iter().filter_map(|it| it.name.clone()));
    let mut regions = Vec::new();
    let mut region_of = vec![None; document.frames.len()];
    for (((index, frame), animation), is_glyph) in
        frames().zip(document.first_animations()).zip(glyphs(document))
    {
        let mut name = match (&frame.name, animation) {
            (Some(name), _) => name.clone(),
            _ if named.contains_key(&look(frame)) => continue,
            (None, Some(it)) => format!("{}_{}", it.name, index - usize::from(it.start)),
            (None, None) if is_glyph => continue,
            (None, None) => format!("frame_{index}"),
        };
        while frame.name.is_none() && !taken.insert(name.clone()) {
            name.insert(0, '_');
        }
        region_of[index] = Some(regions.len());
        regions.push(Region { name, frame: frame.clone(), border: borders(frame) });
    }
    for (index, frame) in frames() {
        region_of[index] = region_of[index].or_else(|| region_of[*named.get(&look(frame))?]);
    }
    (regions, region_of)
}
