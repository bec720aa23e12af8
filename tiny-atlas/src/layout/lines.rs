//! Setting characters in lines, one at a time and without looking ahead.

use core::ops::Range;

use tiny_atlas_format::characters::{is_invisible, needs_no_glyph};
use tiny_atlas_format::views::{FontTable, GlyphRow, NONE};

use super::breaks::{may_break, may_precede_a_break};

const SPACES_IN_A_TAB: i32 = 4;

/// Where each line of a text lies: within its wrapping width, or else about its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// It starts at the left.
    #[default]
    Left,
    /// It lies in the middle, to a whole pixel of the font.
    Center,
    /// It ends at the right.
    Right,
}

/// Takes glyphs, and moves those that turn out to belong elsewhere.
pub(crate) trait Paper {
    fn len(&self) -> usize;
    /// Takes the frames of the next glyphs on the line at `y`, each with its x, until it gives none.
    /// They count once the length is set.
    fn slots(&mut self, y: i32) -> impl FnMut(u16, i32) -> Option<()>;
    fn set_len(&mut self, len: usize);
    fn shift(&mut self, glyphs: Range<usize>, step: [i32; 2]);
    /// Is told where the character at `index` starts, unless that is plain and shows.
    fn note(&mut self, _index: usize, _pen: [i32; 2]) {}
}

/// For measuring.
impl Paper for () {
    fn len(&self) -> usize {
        0
    }

    fn slots(&mut self, _: i32) -> impl FnMut(u16, i32) -> Option<()> {
        |_, _| Some(())
    }

    fn set_len(&mut self, _: usize) {}

    fn shift(&mut self, _: Range<usize>, _: [i32; 2]) {}
}

/// Follows the start of one character, as if that were the only glyph.
pub(super) struct Caret {
    pub(super) index: usize,
    pub(super) place: Option<[i32; 2]>,
}

impl Paper for Caret {
    fn len(&self) -> usize {
        self.place.is_some().into()
    }

    fn slots(&mut self, _: i32) -> impl FnMut(u16, i32) -> Option<()> {
        |_, _| Some(())
    }

    fn set_len(&mut self, _: usize) {}

    fn shift(&mut self, glyphs: Range<usize>, step: [i32; 2]) {
        if let Some([x, y]) = self.place.as_mut().filter(|_| glyphs.contains(&0)) {
            (*x, *y) = (x.wrapping_add(step[0]), y.wrapping_add(step[1]));
        }
    }

    fn note(&mut self, index: usize, pen: [i32; 2]) {
        if index >= self.index {
            self.place.get_or_insert(pen);
        }
    }
}

/// How a text is set, in pixels of its font.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style<'a> {
    pub(super) font: FontTable<'a>,
    pub(super) align: Align,
    pub(super) wrap: Option<i32>,
    pub(super) line_height: i32,
    /// How many characters show.
    pub(super) shown: usize,
}

pub(super) struct Lines<'a, P> {
    style: Style<'a>,
    paper: &'a mut P,
    pen: [i32; 2],
    /// How many characters there have been.
    count: usize,
    /// The index of the last glyph, for kerning; past the end at the start of a line.
    previous: usize,
    /// The last character, unless that was plain.
    last: Option<char>,
    /// The paper's first glyph on this line.
    line_start: usize,
    /// The line's last place to break, if something comes before it.
    gap: Option<Gap>,
    is_after_space: bool,
    widest: i32,
}

#[derive(Clone, Copy)]
struct Gap {
    /// The pen before the spaces, and at the word after them.
    pens: [i32; 2],
    /// The paper's first glyph of that word.
    word_start: usize,
}

impl Gap {
    /// Takes a character into account, from the pen before it and after its kerning.
    #[inline(always)]
    fn note(
        gap: &mut Option<Self>,
        is_after_space: &mut bool,
        is_space: bool,
        [pen, x]: [i32; 2],
        len: usize,
    ) {
        match (core::mem::replace(is_after_space, is_space), is_space, gap) {
            (false, true, gap) if pen > 0 => *gap = Some(Self { pens: [pen; 2], word_start: 0 }),
            (true, false, Some(gap)) => (gap.pens[1], gap.word_start) = (x, len),
            _ => {}
        }
    }
}

impl<'a, P: Paper> Lines<'a, P> {
    #[inline(always)]
    pub(super) fn new(style: Style<'a>, paper: &'a mut P) -> Self {
        let line_start = paper.len();
        Self {
            style,
            paper,
            pen: [0; 2],
            count: 0,
            previous: usize::MAX,
            last: None,
            line_start,
            gap: None,
            is_after_space: false,
            widest: 0,
        }
    }

    /// None if the paper is full.
    pub(super) fn add(&mut self, mut text: &str) -> Option<()> {
        loop {
            let plain = match (self.style.font.has_kerning(), self.style.wrap) {
                (false, None) => self.add_plain::<false, false>(text.as_bytes(), 0),
                (true, None) => self.add_plain::<true, false>(text.as_bytes(), 0),
                (_, Some(_)) if self.last.is_some_and(may_precede_a_break) => 0,
                (_, Some(width)) => self.add_plain::<true, true>(text.as_bytes(), width),
            };
            if plain > 0 {
                self.last = None;
            }
            let mut rest = text.get(plain..).unwrap_or_default().chars();
            let Some(character) = rest.next() else { return Some(()) };
            self.add_character(character)?;
            text = rest.as_str();
        }
    }

    /// Adds the first characters, while they are printable ASCII that shows and stays on the line,
    /// and counts them. That is most text, and this loop has little enough to keep in registers.
    #[inline(never)]
    fn add_plain<const KERNS: bool, const WRAPS: bool>(
        &mut self,
        text: &[u8],
        width: i32,
    ) -> usize {
        let font = self.style.font;
        let [mut pen, y] = self.pen;
        let mut previous = self.previous;
        let text = &text[..text.len().min(self.style.shown.saturating_sub(self.count))];
        let mut rest = text.iter();
        let mut len = self.paper.len();
        let mut slots = self.paper.slots(y);
        let mut gap = self.gap;
        let mut is_after_space = self.is_after_space;
        while let Some(&byte @ b' '..=b'~') = rest.as_slice().first() {
            let Some(glyph) = font.glyph(byte.into()) else { break };
            let x = pen.wrapping_add(if KERNS {
                font.kerning(previous, byte.into()).into()
            } else {
                0
            });
            let end = x.wrapping_add(glyph.advance.into());
            if WRAPS && (byte == b' ' || is_after_space) {
                Gap::note(&mut gap, &mut is_after_space, byte == b' ', [pen, x], len);
            }
            if WRAPS && end > width {
                break;
            }
            if glyph.frame != NONE {
                let Some(()) = slots(glyph.frame, x) else { break };
                len += 1;
            }
            pen = end;
            previous = glyph.index;
            rest.next();
        }
        drop(slots);
        self.paper.set_len(len);
        (self.pen[0], self.previous, self.gap, self.is_after_space) =
            (pen, previous, gap, is_after_space);
        self.count += text.len() - rest.len();
        text.len() - rest.len()
    }

    fn add_character(&mut self, character: char) -> Option<()> {
        let font = self.style.font;
        let index = self.count;
        self.count += 1;
        let before = self.last.replace(character);
        let Some(glyph) = glyph_of(font, character) else {
            self.paper.note(index, self.pen);
            if !is_invisible(character.into()) {
                self.add_control(character);
            }
            return Some(());
        };
        let mut x = self.pen[0].wrapping_add(font.kerning(self.previous, glyph.code).into());
        if let Some(width) = self.style.wrap {
            let before = before.or_else(|| char::from_u32(font.row(self.previous)?.code));
            let is_in_word = !self.is_after_space && character != ' ' && self.pen[0] > 0;
            if is_in_word && before.is_some_and(|it| may_break(it, character)) {
                self.gap = Some(Gap { pens: [self.pen[0], x], word_start: self.paper.len() });
            }
            x = self.wrap(width, x, glyph.advance.into(), character == ' ');
        }
        self.paper.note(index, [x, self.pen[1]]);
        (self.pen[0], self.previous) = (x.wrapping_add(glyph.advance.into()), glyph.index);
        if glyph.frame != NONE && self.count <= self.style.shown {
            self.paper.slots(self.pen[1])(glyph.frame, x)?;
            self.paper.set_len(self.paper.len() + 1);
        }
        Some(())
    }

    /// The width of the widest line, and the height of all.
    pub(super) fn finish(mut self) -> [i32; 2] {
        self.paper.note(usize::MAX, self.pen);
        self.end_paragraph();
        [self.widest, self.pen[1]]
    }

    /// In wrapped text, the spaces at a line's end take no room.
    fn end_paragraph(&mut self) {
        let spaces = self.gap.filter(|_| self.is_after_space && self.style.wrap.is_some());
        self.break_line(spaces.map_or(self.pen[0], |it| it.pens[0]), self.paper.len());
        self.pen[0] = 0;
    }

    fn add_control(&mut self, character: char) {
        if character == '\n' {
            self.end_paragraph();
        } else if character == '\t' {
            let space = self.style.font.glyph(' '.into()).map_or(0, |it| it.advance);
            Gap::note(&mut self.gap, &mut self.is_after_space, true, [self.pen[0]; 2], 0);
            self.pen[0] = self.pen[0].wrapping_add(SPACES_IN_A_TAB * i32::from(space));
        }
        self.previous = usize::MAX;
    }

    /// Starts a line if a glyph at `x` would pass `width`, and returns where the glyph goes.
    fn wrap(&mut self, width: i32, mut x: i32, advance: i32, is_space: bool) -> i32 {
        Gap::note(
            &mut self.gap,
            &mut self.is_after_space,
            is_space,
            [self.pen[0], x],
            self.paper.len(),
        );
        if is_space || x.saturating_add(advance) <= width {
            return x;
        }
        if let Some(Gap { pens: [end, word], word_start }) = self.gap {
            self.break_line(end, word_start);
            self.paper
                .shift(word_start..self.paper.len(), [word.wrapping_neg(), self.style.line_height]);
            (x, self.pen[0]) = (x.wrapping_sub(word), self.pen[0].wrapping_sub(word));
        }
        // A word that is wider than a line is cut, but each line takes at least one glyph.
        if x.saturating_add(advance) > width && x > 0 {
            self.break_line(self.pen[0], self.paper.len());
            x = 0;
        }
        x
    }

    /// Aligns the line that is `width` wide and ends before the paper's glyph `end`.
    fn break_line(&mut self, width: i32, end: usize) {
        let spare = self.style.wrap.unwrap_or(0).wrapping_sub(width);
        if self.style.align != Align::Left {
            let step = if self.style.align == Align::Center { spare >> 1 } else { spare };
            self.paper.shift(self.line_start..end, [step, 0]);
        }
        self.line_start = end;
        self.gap = None;
        self.is_after_space = false;
        self.widest = self.widest.max(width);
        self.pen[1] = self.pen[1].saturating_add(self.style.line_height);
    }
}

/// What a character is set with, unless it needs no glyph.
#[inline(always)]
pub(super) fn glyph_of(font: FontTable<'_>, character: char) -> Option<GlyphRow> {
    if needs_no_glyph(character.into()) {
        return None;
    }
    font.glyph_for(character.into()).or_else(|| stand_in(font))
}

/// The font's fallback, or else a blank.
#[cold]
fn stand_in(font: FontTable<'_>) -> Option<GlyphRow> {
    let blank = |mut space: GlyphRow| {
        space.frame = NONE;
        space
    };
    font.fallback().or_else(|| font.glyph(' '.into()).map(blank))
}
