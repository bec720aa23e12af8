//! Rows as the differences from their neighbours, which suits smooth art and not flat art.

use std::ops::Range;

use super::form::Form;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filtering {
    None,
    /// For each row, the filter whose bytes are nearest to 0.
    Adaptive,
}

/// The rows as they are compressed, each after its filter's number.
pub(super) fn filtered(form: &Form<'_>, rows: Range<usize>, filtering: Filtering) -> Vec<u8> {
    let len = form.row(0).len();
    let step = form.pixel_bytes();
    let mut out = Vec::with_capacity(rows.len() * (len + 1));
    let zeros = vec![0; len];
    let mut best = zeros.clone();
    let mut tried = zeros.clone();
    for y in rows {
        let row = form.row(y);
        let mut chosen = 0;
        if filtering == Filtering::Adaptive {
            let above = y.checked_sub(1).map_or(&*zeros, |y| form.row(y));
            let mut least = distance(row);
            for filter in 1..=4 {
                match filter {
                    1 => subtract(row, above, step, &mut tried, |left, _, _| left),
                    2 => subtract(row, above, step, &mut tried, |_, up, _| up),
                    3 => subtract(row, above, step, &mut tried, |left, up, _| left.midpoint(up)),
                    _ => subtract(row, above, step, &mut tried, paeth),
                }
                let sum = distance(&tried);
                if sum < least {
                    chosen = filter;
                    least = sum;
                    std::mem::swap(&mut best, &mut tried);
                }
            }
        }
        out.push(chosen);
        out.extend_from_slice(if chosen == 0 { row } else { &best });
    }
    out
}

/// Takes from each byte what `predict` makes of those to its left, above it and between the two.
fn subtract(
    row: &[u8],
    above: &[u8],
    step: usize,
    out: &mut [u8],
    predict: impl Fn(u8, u8, u8) -> u8,
) {
    for at in 0..step {
        out[at] = row[at].wrapping_sub(predict(0, above[at], 0));
    }
    let len = row.len() - step;
    let out = &mut out[step..][..len];
    let own = &row[step..][..len];
    let left = &row[..len];
    let up = &above[step..][..len];
    let corner = &above[..len];
    let mut at = 0;
    while at < len {
        out[at] = own[at].wrapping_sub(predict(left[at], up[at], corner[at]));
        at += 1;
    }
}

fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (across, down) = (up as i16 - corner as i16, left as i16 - corner as i16);
    let to_left = across.abs();
    let to_up = down.abs();
    let to_corner = (across + down).abs();
    let other = if to_up <= to_corner { up } else { corner };
    if (to_left <= to_up) & (to_left <= to_corner) { left } else { other }
}

fn distance(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| (byte as i8).unsigned_abs() as u32).sum()
}
