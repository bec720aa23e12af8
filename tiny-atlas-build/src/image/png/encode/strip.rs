//! Compresses some rows with whichever filtering suits them, as far as samples can tell.

use std::io::Write;
use std::ops::Range;

use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::filter::{Filtering, filtered};
use super::form::Form;

const FILTERINGS: [Filtering; 2] = [Filtering::None, Filtering::Adaptive];
const SAMPLES: usize = 2;
const SAMPLE_BYTES: usize = 48 << 10;
/// How far deflate looks back.
const WINDOW_BYTES: usize = 32 << 10;
/// Lower levels misjudge flat art, whose repeats are far apart.
const SAMPLE_LEVEL: u32 = 6;
/// The highest level is slow, but worth it up to here.
const SMALL_BYTES: usize = 256 << 10;
const LARGE_LEVEL: u32 = 7;

/// Whether a guess is near enough to the best that only trying can tell.
pub(super) fn is_close(guess: usize, least: usize) -> bool {
    guess <= least + least / 10 + 200
}

pub(super) struct Strip<'a> {
    pub(super) form: &'a Form<'a>,
    rows: Range<usize>,
    /// Its size under each of [`FILTERINGS`].
    guesses: [usize; 2],
}

/// A part of a deflate stream that ends on a whole byte.
pub(super) struct Deflated {
    pub(super) bytes: Vec<u8>,
    /// The Adler-32 of what it holds, and the length of that.
    pub(super) checksum: u32,
    pub(super) len: usize,
}

impl<'a> Strip<'a> {
    pub(super) fn new(form: &'a Form<'a>, rows: Range<usize>) -> Self {
        let [lead, len] =
            [WINDOW_BYTES, SAMPLE_BYTES].map(|bytes| bytes.div_ceil(form.row(0).len()));
        let guess = |filtering| {
            let apart = rows.len() / SAMPLES;
            if apart < lead + len {
                return compress(&filtered(form, rows.clone(), filtering), SAMPLE_LEVEL, true)
                    .len();
            }
            let starts = (0..SAMPLES).map(|at| rows.start + at * apart + (apart - lead - len) / 2);
            let costs = starts.map(|top| {
                let parts = [top..top + lead, top + lead..top + lead + len]
                    .map(|it| filtered(form, it, filtering));
                cost_after(&parts[0], &parts[1])
            });
            costs.sum::<usize>() * rows.len() / (SAMPLES * len)
        };
        Self { form, guesses: FILTERINGS.map(guess), rows }
    }

    pub(super) fn guess(&self) -> usize {
        self.guesses[0].min(self.guesses[1])
    }

    pub(super) fn deflate(&self) -> Deflated {
        let Self { form, rows, guesses } = self;
        let level = if form.height() * form.row(0).len() <= SMALL_BYTES { 9 } else { LARGE_LEVEL };
        let likely = FILTERINGS
            .into_iter()
            .zip(guesses)
            .filter(|(_, guess)| is_close(**guess, self.guess()));
        let tried = likely.map(|(filtering, _)| {
            let raw = filtered(form, rows.clone(), filtering);
            Deflated {
                bytes: compress(&raw, level, rows.end == form.height()),
                checksum: simd_adler32::adler32(&&*raw),
                len: raw.len(),
            }
        });
        tried.min_by_key(|it| it.bytes.len()).expect("the best guess is close to itself")
    }
}

fn compress(raw: &[u8], level: u32, is_last: bool) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(level));
    let written = encoder
        .write_all(raw)
        .and_then(|()| if is_last { encoder.finish() } else { encoder.flush_finish() });
    written.expect("a Vec takes any bytes")
}

/// The bytes that `sample` takes where it can refer to what leads up to it.
fn cost_after(lead: &[u8], sample: &[u8]) -> usize {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(SAMPLE_LEVEL));
    let [before, after] = [lead, sample].map(|part| {
        encoder.write_all(part).and_then(|()| encoder.flush()).expect("a Vec takes any bytes");
        encoder.get_ref().len()
    });
    after - before
}

impl Deflated {
    /// The checksum of a stream that goes on with this part.
    pub(super) fn checksum_after(&self, before: u32) -> u32 {
        const PRIME: u64 = 65_521;
        let [low, high] = [before & 0xffff, before >> 16].map(u64::from);
        let [own_low, own_high] = [self.checksum & 0xffff, self.checksum >> 16].map(u64::from);
        // Each part's low sum starts at 1, which the whole has only once.
        let carried = low + PRIME - 1;
        let (low, high) =
            ((carried + own_low) % PRIME, (high + own_high + self.len as u64 * carried) % PRIME);
        (high << 16 | low) as u32
    }
}
