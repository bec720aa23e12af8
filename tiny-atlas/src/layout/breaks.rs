//! Where a line may break without a space, as in Chinese and Japanese.

use tiny_atlas_format::characters::{WORD_JOINER, ZERO_WIDTH_SPACE, is_no_break_space};

/// Whether a line may break between two characters that are no plain spaces.
pub(super) fn may_break(before: char, after: char) -> bool {
    let joins = |it: char| it == WORD_JOINER || is_no_break_space(it.into());
    before == ZERO_WIDTH_SPACE
        || (is_unspaced(before) || is_unspaced(after))
            && !(joins(before) || joins(after) || opens(before) || closes(after))
}

/// Whether what follows it needs asking about.
#[inline(always)]
pub(super) fn may_precede_a_break(character: char) -> bool {
    character >= ZERO_WIDTH_SPACE
}

/// Ideographs, kana, and the punctuation and the wide forms that go with them. Korean has spaces.
fn is_unspaced(character: char) -> bool {
    matches!(
        character,
        '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe4f}'
            | '\u{ff00}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}'
    )
}

/// No line ends with it.
fn opens(character: char) -> bool {
    "([{$£¥‘“〈《「『【〔〖〘〚〝（［｛｢＄￥".contains(character)
}

/// No line starts with it: closing marks, marks that repeat or lengthen, and small kana.
fn closes(character: char) -> bool {
    matches!(character, '\u{31f0}'..='\u{31ff}' | '\u{ff67}'..='\u{ff70}')
        || "!%),.:;?]}’”…‥—　、。々〉》」』】〕〗〙〛〜〟゛゜ゝゞ・ーヽヾ！％），．：；？］｝～｡｣､･ﾞﾟ\
            ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
            .contains(character)
}
