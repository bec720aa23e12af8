//! Where lines break, carets, icons and the hook for each glyph.

use proptest::prelude::*;
use tiny_atlas::{Align, Batch, Color, IntSprite, IntText, Sprite, Text};
use words::Font;

tiny_atlas::include_atlas!("$OUT_DIR/words.png");

const _: () = assert!(
    Font::Words.covers("a\u{a0}b\u{202f}♥\u{fe0f}\u{2068}\u{ad}")
        && !Font::Words.covers("\u{3000}")
);

/// The characters that are drawn on each line, with room for so many.
fn lines(text: &str, room: u16) -> Vec<String> {
    let mut lines = Vec::new();
    let text = IntText::new(Font::Words, text).wrap(2 * room).line_height(1);
    let add = |letter: tiny_atlas::Letter, glyph: &mut IntSprite<_>| {
        lines.resize(glyph.y as usize + 1, String::new());
        lines[glyph.y as usize].push(letter.character);
    };
    Batch::new([IntSprite::EMPTY; 30]).push_text_with(text, add).unwrap();
    lines
}

#[test]
fn a_no_break_space_is_as_wide_as_a_space_and_keeps_words_together() {
    assert_eq!(IntText::new(Font::Words, "a\u{a0}b\u{202f}a").measure()[0], 10);
    assert_eq!(lines("aa b a", 4), ["aab", "a"]);
    assert_eq!(lines("aa b\u{a0}a", 4), ["aa", "ba"]);
}

#[test]
fn chinese_and_japanese_break_between_characters_but_not_beside_their_marks() {
    assert_eq!(lines("ab 勇者は勇", 5), ["ab勇者", "は勇"]);
    assert_eq!(lines("勇者はabb", 5), ["勇者は", "abb"]);
    assert_eq!(lines("abb勇者", 3), ["abb", "勇者"]);
    assert_eq!(lines("勇者は。勇", 3), ["勇者", "は。勇"]);
    assert_eq!(lines("勇者はょ", 3), ["勇者", "はょ"]);
    assert_eq!(lines("勇者「は", 3), ["勇者", "「は"]);
    assert_eq!(lines("勇者(は", 3), ["勇者", "(は"]);
    assert_eq!(lines("勇者は\u{2060}勇", 3), ["勇者", "は勇"]);
}

#[test]
fn marks_of_no_width_draw_nothing_and_one_of_them_breaks() {
    assert_eq!(IntText::new(Font::Words, "\u{feff}a\u{ad}\u{2068}b\u{2069}").measure()[0], 4);
    assert_eq!(lines("aa\u{200b}bb", 3), ["aa", "bb"]);
}

#[test]
fn the_hook_is_told_each_glyphs_character_and_nothing_allocates() {
    let mut batch = Batch::new([Sprite::EMPTY; 8]);
    let mut seen = Vec::with_capacity(8);
    let allocations = allocation_counter::measure(|| {
        let name = "勇 z";
        let style = |letter: tiny_atlas::Letter, glyph: &mut Sprite<_>| {
            seen.push((letter.character, letter.index, letter.offset));
            glyph.y += letter.index as f32;
        };
        batch.push_text_with(Text::new(Font::Words, format_args!("a{name}\nb")), style).unwrap();
    });
    assert_eq!(allocations.count_total, 0);
    assert_eq!(seen, [('a', 0, 0), ('勇', 1, 1), ('z', 3, 5), ('b', 5, 7)]);
    assert_eq!(Vec::from_iter(batch.iter().map(|it| it.y)), [0.0, 1.0, 3.0, 7.0]);
}

#[test]
fn ink_makes_glyphs_solid_and_an_icon_keeps_its_colours() {
    let mut batch = Batch::new([Sprite::EMPTY; 2]);
    batch.push_text(Text::new(Font::Words, "a♥").color(0x808080).ink(0xff0000).alpha(0.0)).unwrap();
    let [letter, icon] = [0, 1].map(|at| batch.sprites()[at]);
    assert_eq!(letter.flash, Color::hex(0xff0000));
    assert_eq!((icon.color, icon.flash.a), (Color { a: 0, ..Color::WHITE }, 0));
}

#[test]
fn a_caret_follows_spaces_lines_and_the_scale() {
    let text = IntText::new(Font::Words, "a b\n\nab").at(10, 20);
    let carets = [0, 1, 2, 3, 4, 5, 7, 99].map(|count| text.caret(count));
    assert_eq!(
        carets,
        [[10, 20], [12, 20], [14, 20], [16, 20], [10, 22], [10, 24], [14, 24], [14, 24]]
    );
    assert_eq!(Text::new(Font::Words, "ab").at(1.0, 1.0).scale(3.0).caret(1), [7.0, 1.0]);
    assert_eq!(IntText::new(Font::Words, "").wrap(10).align(Align::Center).caret(0), [5, 0]);
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_caret_is_where_the_next_glyph_is(text in "[ab 勇。\n\u{a0}]{0,20}", width in 1..16_u16, align in 0..3_usize) {
        let text = IntText::new(Font::Words, &text).wrap(width).align([Align::Left, Align::Center, Align::Right][align]);
        let check = |letter: tiny_atlas::Letter, glyph: &mut IntSprite<_>| assert_eq!(text.caret(letter.index), [glyph.x, glyph.y]);
        Batch::new([IntSprite::EMPTY; 20]).push_text_with(text, check).unwrap();
    }
}
