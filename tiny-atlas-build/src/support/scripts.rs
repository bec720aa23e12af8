//! The characters that cannot be drawn one by one from left to right.

use std::ops::RangeInclusive;

use tiny_atlas_format::characters::is_invisible;
use unicode_normalization::char::is_combining_mark;

const RIGHT_TO_LEFT: &str = "runs from right to left";
const SHAPED: &str = "needs shaping";

/// Blocks of Unicode, with their names and what they need.
const BLOCKS: [(RangeInclusive<u32>, &str, &str); 23] = [
    (0x0590..=0x05ff, "Hebrew", RIGHT_TO_LEFT),
    (0x0600..=0x06ff, "Arabic", RIGHT_TO_LEFT),
    (0x0700..=0x08ff, "a script", RIGHT_TO_LEFT),
    (0x0900..=0x097f, "Devanagari", SHAPED),
    (0x0980..=0x0dff, "an Indic script", SHAPED),
    (0x0e00..=0x0e3e, "Thai", SHAPED),
    (0x0e40..=0x0e7f, "Thai", SHAPED),
    (0x0e80..=0x109f, "Lao, Tibetan or Myanmar", SHAPED),
    (0x1100..=0x11ff, "decomposed Korean", SHAPED),
    (0x1780..=0x18af, "Khmer or Mongolian", SHAPED),
    (0x1900..=0x1c4f, "a script", SHAPED),
    (0x200d..=0x200d, "part of a joined emoji", SHAPED),
    (0x200f..=0x200f, "a mark for text", RIGHT_TO_LEFT),
    (0x202b..=0x202e, "a mark for text", RIGHT_TO_LEFT),
    (0x2067..=0x2067, "a mark for text", RIGHT_TO_LEFT),
    (0xa800..=0xaaff, "a script", SHAPED),
    (0xfb1d..=0xfdfb, "Hebrew or Arabic", RIGHT_TO_LEFT),
    (0xfe70..=0xfefc, "Arabic", RIGHT_TO_LEFT),
    (0x1_0800..=0x1_0fff, "a script", RIGHT_TO_LEFT),
    (0x1_1000..=0x1_1fff, "an Indic script", SHAPED),
    (0x1_e800..=0x1_efff, "a script", RIGHT_TO_LEFT),
    (0x1_f1e6..=0x1_f1ff, "half of a flag", SHAPED),
    (0x1_f3fb..=0x1_f3ff, "an emoji's skin tone", SHAPED),
];

/// What a character is, if a text with it would be drawn wrongly.
pub(crate) fn why_undrawable(character: char) -> Option<String> {
    let code = character.into();
    match BLOCKS.iter().find(|(block, ..)| block.contains(&code)) {
        Some((_, name, needs)) => Some(format!("{name}, which {needs}")),
        None if is_combining_mark(character) && !is_invisible(code) => Some(format!(
            "a combining mark, which {SHAPED} unless the text is saved composed (NFC)"
        )),
        None => None,
    }
}
