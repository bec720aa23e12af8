//! Scripted input that clears the first wave.

use crate::Input;

/// For how many steps, the direction held, and whether to attack.
const SCRIPT: &[(usize, i8, i8, bool)] = &[
    (20, 0, 0, false),
    (52, 1, 0, false),
    (44, 1, 0, true),
    (8, 1, 0, false),
    (66, 1, 0, true),
    (60, -1, 0, false),
    (110, -1, 0, true),
    (14, -1, -1, false),
    (44, -1, 0, true),
    (40, 0, 0, false),
];

/// The input for each step.
pub fn inputs() -> impl Iterator<Item = Input> {
    SCRIPT
        .iter()
        .flat_map(|&(steps, x, y, attack)| std::iter::repeat_n(Input { x, y, attack }, steps))
}
