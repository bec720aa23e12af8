//! Scripted input that clears the first wave.

use crate::Input;

/// For how many steps, the direction held, and whether to attack.
const SCRIPT: &[(usize, i8, i8, bool)] = &[
    (20, 0, 0, false),
    (49, 1, 0, false),
    (60, 1, 0, true),
    (8, 0, 1, false),
    (60, 0, 1, true),
    (9, 0, -1, false),
    (60, 0, -1, true),
    (46, -1, 0, false),
    (60, -1, 0, true),
    (7, 0, 1, false),
    (40, 0, 1, true),
    (22, 1, 0, false),
    (40, 1, 0, true),
    (40, 0, 0, false),
];

/// The input for each step.
pub fn inputs() -> impl Iterator<Item = Input> {
    SCRIPT
        .iter()
        .flat_map(|&(steps, x, y, attack)| std::iter::repeat_n(Input { x, y, attack }, steps))
}
