//! Setting text, beside the rule in BMFont's documentation.

use fonts::Font;
use proptest::prelude::*;
use tiny_atlas::{Align, Batch, IntSprite, IntText, Sprite, Text};
use tiny_atlas_build::Image;
use tiny_atlas_tests::{data, render};

tiny_atlas::include_atlas!("$OUT_DIR/fonts.png", pixels = rgba8, serde);

const _: () = assert!(
    Font::Tiny.covers("AV gé\r\n\t😀") && !Font::Tiny.covers("AB") && !Font::Tiny.covers("è")
);
const _: () = assert!(Font::Tiny.line_height() == 9 && Font::Tiny.baseline() == 6);

/// From data/fonts/text.fnt: x, y, width, height, xoffset, yoffset, xadvance and page.
fn numbers(character: char) -> [i32; 8] {
    match character {
        ' ' => [0, 0, 0, 0, 0, 0, 3, 0],
        'A' => [0, 0, 4, 5, 0, 1, 5, 0],
        'V' => [4, 0, 4, 5, -1, 1, 4, 0],
        'g' => [8, 0, 3, 6, 1, 3, 4, 1],
        'é' => [0, 8, 3, 6, 0, -1, 4, 1],
        '😀' => [8, 8, 6, 6, 0, 0, 7, 0],
        _ => [12, 0, 2, 2, 1, 2, 3, 0],
    }
}

/// Where the pen is for each character of a line, and after it.
fn pens(line: &str) -> Vec<i32> {
    let mut pen = 0;
    let mut previous = '\n';
    let mut pens = Vec::new();
    for character in line.chars() {
        pen += match [previous, character] {
            ['A', 'V'] => -2,
            ['V', 'A'] => -1,
            [' ', 'V'] | ['A', 'é'] => 1,
            _ => 0,
        };
        pens.push(pen);
        pen += numbers(character)[6];
        previous = character;
    }
    [pens, vec![pen]].concat()
}

fn width(line: &str) -> i32 {
    pens(line).pop().unwrap()
}

fn places(text: IntText<'_, fonts::Sheet, impl tiny_atlas::generic::TextContent>) -> Vec<[i16; 2]> {
    let mut batch = Batch::new([IntSprite::EMPTY; 99]);
    batch.push_text(text).unwrap();
    batch.iter().map(|it| [it.x, it.y]).collect()
}

/// Takes as many words as fit each line, and cuts a word that fits none.
fn wrapped(text: &str, limit: i32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let last = lines.last_mut().unwrap();
        if !last.is_empty() && width(&format!("{last} {word}")) <= limit {
            *last += &format!(" {word}");
            continue;
        }
        lines.extend((!lines.last().unwrap().is_empty()).then(String::new));
        for character in word.chars() {
            let last = lines.last_mut().unwrap();
            if last.is_empty() || width(&format!("{last}{character}")) <= limit {
                last.push(character)
            } else {
                lines.push(character.into())
            }
        }
    }
    lines
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn each_glyph_is_copied_to_the_pen_plus_its_offset(text in "[AVgé😀? \n]{0,14}") {
        let pages = [0, 1].map(|it| Image::from_png(&std::fs::read(data(&format!("fonts/tiny_{it}.png"))).unwrap()).unwrap());
        let mut expected = Image::new([110, 150]);
        for (line, top) in text.split('\n').zip((3..).step_by(9)) {
            for ([x, y, width, height, left, down, _, page], pen) in line.chars().map(numbers).zip(pens(line)) {
                for [column, row] in (0..width * height).map(|at| [at % width, at / width]) {
                    let pixel = pages[page as usize].pixels()[((y + row) * 16 + x + column) as usize];
                    if pixel[3] != 0 {
                        expected.pixels_mut()[((top + down + row) * 110 + 2 + pen + left + column) as usize] = pixel;
                    }
                }
            }
        }
        let mut floats = Batch::new([Sprite::EMPTY; 14]);
        let mut ints = Batch::new([IntSprite::EMPTY; 14]);
        floats.push_text(Text::new(Font::Tiny, &text).at(2.0, 3.0)).unwrap();
        ints.push_text(IntText::new(Font::Tiny, format_args!("{text}")).at(2, 3)).unwrap();
        prop_assert!(render([110, 150], |canvas| floats.draw(canvas, &fonts::PIXELS).unwrap()) == expected);
        prop_assert!(render([110, 150], |canvas| ints.draw(canvas, &fonts::PIXELS).unwrap()) == expected);
        let size = [text.split('\n').map(width).max().unwrap(), 9 * text.split('\n').count() as i32];
        prop_assert_eq!(IntText::new(Font::Tiny, &text).measure(), size);
    }

    #[test]
    fn wrapping_aligning_and_typing_keep_each_glyph_in_its_place(
        text in "[AVg]{1,7}( [AVg]{1,7}){0,8}",
        limit in 0..60_u16,
        side in 0..3_usize,
        shown in 0..40_usize,
    ) {
        let lines = wrapped(&text, limit.into());
        let expected = Vec::from_iter(lines.iter().zip(0..).flat_map(|(line, row)| {
            let spare = i32::from(limit) - width(line);
            let left = [0, spare.div_euclid(2), spare][side];
            line.chars().zip(pens(line)).filter(|it| it.0 != ' ').map(move |(_, pen)| [(left + pen) as i16, row * 9])
        }));
        let whole = IntText::new(Font::Tiny, &text).wrap(limit).align([Align::Left, Align::Center, Align::Right][side]);
        prop_assert_eq!(&places(whole), &expected);
        prop_assert_eq!(places(whole.first(shown)), &expected[..text.chars().take(shown).filter(|&it| it != ' ').count()]);
        prop_assert_eq!(whole.first(shown).measure(), [lines.iter().map(|it| width(it)).max().unwrap(), 9 * lines.len() as i32]);
    }
}

#[test]
fn scale_colour_tabs_and_alignment_about_a_point() {
    let text =
        Text::new(Font::Tiny, "AA AA").wrap(21.0).scale(2.0).at(1.0, 1.0).color(0xff0000).layer(3);
    let mut batch = Batch::new([Sprite::EMPTY; 4]);
    batch.push_text(text).unwrap();
    assert_eq!(
        batch.sprites()[3],
        Sprite::new(batch.sprites()[0].frame).at(11.0, 19.0).scale(2.0).color(0xff0000).layer(3)
    );
    assert_eq!(text.measure(), [20.0, 36.0]);
    assert_eq!(
        places(IntText::new(Font::Tiny, "A\tV\r\nA").line_height(20)),
        [[0, 0], [17, 0], [0, 20]]
    );
    assert_eq!(
        places(IntText::new(Font::Tiny, "AA\ng").at(50, 0).align(Align::Right)),
        [[40, 0], [45, 0], [46, 9]]
    );
    assert_eq!(
        places(IntText::new(Font::Tiny, "AA").at(i16::MAX - 1, 0)),
        [[i16::MAX - 1, 0], [i16::MAX, 0]]
    );
    assert_eq!("tiny".parse(), Ok(Font::Tiny));
}

#[test]
fn text_that_does_not_fit_leaves_the_batch_as_it_was_and_nothing_allocates() {
    let mut batch = Batch::with_tags(Vec::with_capacity(5), Vec::with_capacity(5));
    let first = IntSprite::new(fonts::Frame::Page0).at(7, 7);
    batch.push_tagged(first, 9_u8).unwrap();
    let allocations = allocation_counter::measure(|| {
        let count = batch.len();
        let full = batch
            .push_text(IntText::new(Font::Tiny, format_args!("{count:05}")).align(Align::Right));
        assert_eq!(
            (full.unwrap_err().capacity, batch.sprites(), batch.tags()),
            (5, &[first][..], &[9][..])
        );
        batch.push_text(IntText::new(Font::Tiny, format_args!("{count:4} AAA"))).unwrap();
    });
    assert_eq!((allocations.count_total, batch.tags()), (0, &[9, 0, 0, 0, 0][..]));
}

#[test]
fn text_fits_the_width_that_it_measures_and_spaces_at_a_wrapped_end_take_none() {
    for scale in (1..40_u8).map(|it| f32::from(it) / 10.0) {
        let text = Text::new(Font::Tiny, "AAA").scale(scale);
        assert_eq!(text.wrap(text.measure()[0]).measure(), text.measure());
    }
    let text = IntText::new(Font::Tiny, "A \nA  ").wrap(5).align(Align::Right);
    assert_eq!((text.measure(), places(text)), ([5, 18], vec![[0, 0], [0, 9]]));
}
