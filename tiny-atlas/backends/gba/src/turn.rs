//! Fitting a turned or scaled object into a box that the hardware has.

use tiny_atlas::pixels::GbaObject;
use tiny_atlas::{FrameRow, Rect};

use crate::Error;
use crate::effects::{Matrix, ONE};
use crate::piece::{Turn, margin};

const SHIFT: u32 = ONE.ilog2();

/// The corner of the smallest box that shows all of `object`, and how it is shown; or none if it is off
/// the screen. `origin` is where the corner of the frame's canvas lands.
pub(crate) fn turned(
    object: &GbaObject,
    frame: &FrameRow,
    origin: [i64; 2],
    matrix: &Matrix,
) -> Result<Option<([i32; 2], Turn)>, Error> {
    let own =
        Rect::new(object.x.into(), object.y.into(), object.width.into(), object.height.into());
    let Some(painted) = own.intersection(frame.trimmed()) else { return Ok(None) };
    let on_screen = |point: [i32; 2]| {
        let [x, y] = matrix.apply(point);
        [origin[0] + x, origin[1] + y]
    };
    let corner = on_screen([painted.x, painted.y]);
    let (across, down) =
        (matrix.apply([painted.width as i32, 0]), matrix.apply([0, painted.height as i32]));
    let low = [0, 1].map(|axis| corner[axis] + across[axis].min(0) + down[axis].min(0));
    let high = [0, 1].map(|axis| corner[axis] + across[axis].max(0) + down[axis].max(0));
    if high[0] <= 0 || high[1] <= 0 || low[0] >= 240 << SHIFT || low[1] >= 160 << SHIFT {
        return Ok(None);
    }
    // Whether the texels are read backward along each axis of the screen.
    let is_backward = [0, 1]
        .map(|axis| i32::from(matrix.inverse[axis]) + i32::from(matrix.inverse[axis + 2]) < 0);

    let squares = [8, 16, 32, 64].into_iter().filter(|&it| it >= object.width.max(object.height));
    for side in [0].into_iter().chain(squares.filter(|&it| it > object.width.min(object.height))) {
        let size = if side == 0 { [object.width, object.height] } else { [side; 2] };
        let start = [
            own.x - i32::from(margin(object.width, side)),
            own.y - i32::from(margin(object.height, side)),
        ];
        let middle = on_screen([0, 1].map(|axis| start[axis] + i32::from(size[axis] / 2)));
        // The hardware samples at a pixel's corner, so its centre is half a pixel up and left. A tie
        // goes the way that makes quarter turns and doubling exact.
        let center =
            [0, 1].map(|axis| ((middle[axis] - i64::from(is_backward[axis])) >> SHIFT) as i32);
        for is_double in [false, true] {
            let half = size.map(|it| i32::from(it) >> u8::from(!is_double));
            let fits = |axis: usize| {
                let reach = i64::from(half[axis]) << SHIFT;
                // Read backward, the far edge needs one pixel more. The largest box does without.
                let edge = i64::from(is_backward[axis] && half != [64; 2]);
                low[axis] - middle[axis] > -reach - i64::from(ONE)
                    && high[axis] - middle[axis] + edge <= reach
            };
            let position = [center[0] - half[0], center[1] - half[1]];
            if fits(0) && fits(1) {
                let is_shown = position[1] < 160 && position[1] + 2 * half[1] > 0;
                // A box that ends past line 255 would show at the top of the screen instead.
                if is_shown && position[1] + 2 * half[1] > 256 {
                    return Err(Error::TooLarge);
                }
                return Ok(is_shown
                    .then_some((position, Turn { matrix: matrix.inverse, side, is_double })));
            }
        }
    }
    Err(Error::TooLarge)
}
