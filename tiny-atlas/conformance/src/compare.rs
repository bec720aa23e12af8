//! The tolerance.

use crate::Scene;

const JITTER: [f32; 5] = [-1.0 / 16.0, -1.0 / 32.0, 0.0, 1.0 / 32.0, 1.0 / 16.0];

/// For each channel of each pixel, how many levels it lies beyond what is allowed.
pub(crate) fn excess(scene: &mut Scene, actual: &[u8]) -> Vec<u8> {
    let mut least = scene.reference([0.0; 2]);
    let levels = if scene.is_aligned { 1 } else { 2 };
    let mut most = least.clone();
    let across = if scene.is_aligned { &[][..] } else { &JITTER };
    for shift in across.iter().flat_map(|&x| JITTER.map(|y| [x, y])) {
        for ((least, most), level) in least.iter_mut().zip(&mut most).zip(scene.reference(shift)) {
            *least = level.min(*least);
            *most = level.max(*most);
        }
    }
    let beyond = |((&level, least), most): ((&u8, u8), u8)| {
        level.abs_diff(level.clamp(least, most)).saturating_sub(levels)
    };
    actual.iter().zip(least).zip(most).map(beyond).collect()
}
