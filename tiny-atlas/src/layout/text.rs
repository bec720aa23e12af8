//! Text in one of a sheet's fonts.

use core::fmt::{self, Write};

use tiny_atlas_format::views::NONE;

use super::lines::{Align, Caret, Lines, Paper, Style, glyph_of};
use super::sprite_settings;
use crate::generic::FontKey;
use crate::sprite::{Kind, Slot};
use crate::{Color, FrameId, IntSprite, Sprite};

/// Some text in a font, as [`Sprite`]s. A batch [takes](crate::Batch::push_text) it.
///
/// A line ends at `\n`, and a tab is four spaces. A character that the font lacks draws its fallback.
/// Icons keep their own colours.
///
/// ```
/// use tiny_atlas::generic::FontKey;
/// use tiny_atlas::{Batch, Full, Sprite, Text};
///
/// fn score<F: FontKey>(hud: &mut Batch<Vec<Sprite<F::Sheet>>>, font: F, gems: u32) -> Result<(), Full> {
///     hud.push_text(Text::new(font, format_args!("{gems} gems")).at(8.0, 8.0).wrap(90.0))
/// }
/// ```
pub type Text<'a, S, T> = TextOf<'a, Sprite<S>, T>;

/// [`Text`] as [`IntSprite`]s, without floating point.
pub type IntText<'a, S, T> = TextOf<'a, IntSprite<S>, T>;

/// A [`Text`] or an [`IntText`]: the characters `T` as sprites like `P`.
#[derive(Clone, Copy, Debug)]
pub struct TextOf<'a, P, T> {
    /// The position and the look of every glyph.
    sprite: P,
    characters: T,
    style: Style<'a>,
    /// The wrapping width of a float text, whose scale may be set after it.
    width: Option<f32>,
    /// Brings that width to pixels of the font. As a pointer, integer text never links it.
    font_width: fn(&P, f32) -> i32,
}

/// The character that a glyph shows, for [`Batch::push_text_with`](crate::Batch::push_text_with).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Letter {
    /// As the text has it.
    pub character: char,
    /// How many characters come before it.
    pub index: usize,
    /// How many bytes do, as `str::find` counts them.
    pub offset: usize,
}

/// A string, or what `format_args!` gives, which is drawn without a buffer.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be drawn as text",
    note = "give a `&str`, a `&String`, or `format_args!(\"{{value}}\")`"
)]
pub trait TextContent: Copy + sealed::Sealed {
    /// Stops at the first piece of it for which `add` gives none.
    #[doc(hidden)]
    fn each(self, add: impl FnMut(&str) -> Option<()>) -> Option<()>;
}

mod sealed {
    pub trait Sealed {}
    impl<T: AsRef<str> + ?Sized> Sealed for &T {}
    impl Sealed for core::fmt::Arguments<'_> {}
}

impl<T: AsRef<str> + ?Sized> TextContent for &T {
    #[inline(always)]
    fn each(self, mut add: impl FnMut(&str) -> Option<()>) -> Option<()> {
        add(self.as_ref())
    }
}

impl TextContent for fmt::Arguments<'_> {
    fn each(self, add: impl FnMut(&str) -> Option<()>) -> Option<()> {
        struct Writer<F>(F, Option<()>);

        impl<F: FnMut(&str) -> Option<()>> Write for Writer<F> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.1 = self.1.and_then(|()| self.0(text));
                self.1.ok_or(fmt::Error)
            }
        }
        // A value that fails to format just ends the text.
        let mut writer = Writer(add, Some(()));
        let _ = writer.write_fmt(self);
        writer.1
    }
}

sprite_settings!(TextOf<'a, _, T>);

impl<'a, S, T: TextContent> Text<'a, S, T> {
    /// `characters` in `font`, with the first line's top left at 0,0.
    pub fn new(font: impl FontKey<Sheet = S> + 'a, characters: T) -> Self {
        let font_width = |sprite: &Sprite<S>, width: f32| {
            // The division may round a width that `measure` gave to just below its pixels.
            let scale = sprite.scale_x.abs();
            let pixels = (width / sprite.scale_x.abs()) as i32;
            pixels.saturating_add(((pixels as f32 + 1.0) * scale <= width).into())
        };
        Self { font_width, ..Self::of(Sprite::new(FrameId::new(0)), font, characters) }
    }

    /// Breaks lines at spaces and between Chinese or Japanese characters, so that none is wider than `width`.
    /// A wider word is cut.
    #[must_use]
    pub const fn wrap(mut self, width: f32) -> Self {
        self.width = Some(width);
        self
    }

    /// The width of its widest line and the height of all, by the pen. Every character counts.
    pub fn measure(&self) -> [f32; 2] {
        self.lay_out(&mut ()).unwrap_or_default().map(|it| it as f32 * self.sprite.scale_x.abs())
    }

    /// The top of a caret that comes after its first `count` characters, or after all if it has fewer.
    pub fn caret(&self, count: usize) -> [f32; 2] {
        let Sprite { x, y, .. } = self.sprite.moved(self.pen_after(count));
        [x, y]
    }

    /// Draws its glyphs in one solid colour, whatever their own. [`color`](Self::color) can only darken them.
    #[must_use]
    pub fn ink(mut self, color: impl Into<Color>) -> Self {
        self.sprite = self.sprite.flash(color, 1.0);
        self
    }
}

impl<'a, S, T: TextContent> IntText<'a, S, T> {
    /// `characters` in `font`, with the first line's top left at 0,0.
    pub fn new(font: impl FontKey<Sheet = S> + 'a, characters: T) -> Self {
        Self::of(IntSprite::new(FrameId::new(0)), font, characters)
    }

    /// Breaks lines at spaces and between Chinese or Japanese characters, so that none is wider than `width`.
    /// A wider word is cut.
    #[must_use]
    pub const fn wrap(mut self, width: u16) -> Self {
        self.style.wrap = Some(width as i32);
        self
    }

    /// The width of its widest line and the height of all, by the pen. Every character counts.
    pub fn measure(&self) -> [i32; 2] {
        self.lay_out(&mut ()).unwrap_or_default()
    }

    /// The top of a caret that comes after its first `count` characters, or after all if it has fewer.
    pub fn caret(&self, count: usize) -> [i16; 2] {
        let IntSprite { x, y, .. } = self.sprite.moved(self.pen_after(count));
        [x, y]
    }
}

impl<'a, P: Copy, T: TextContent> TextOf<'a, P, T> {
    #[inline]
    fn of(sprite: P, font: impl FontKey + 'a, characters: T) -> Self {
        let font = font.table();
        let line_height = font.line_height().into();
        let style = Style { font, align: Align::Left, wrap: None, line_height, shown: usize::MAX };
        Self { sprite, characters, style, width: None, font_width: |_, _| 0 }
    }

    /// Places each line within the wrapping width or, without one, about the text's position.
    #[must_use]
    pub const fn align(mut self, align: Align) -> Self {
        self.style.align = align;
        self
    }

    /// Sets the distance from one line to the next, in pixels of the font.
    #[must_use]
    pub const fn line_height(mut self, pixels: u16) -> Self {
        self.style.line_height = pixels as i32;
        self
    }

    /// Draws only its first `count` characters, each where it is in the whole: a typewriter.
    #[must_use]
    pub const fn first(mut self, count: usize) -> Self {
        self.style.shown = count;
        self
    }

    pub(crate) const fn sprite(&self) -> P {
        self.sprite
    }

    /// In pixels of the font.
    fn pen_after(&self, count: usize) -> [i32; 2] {
        let mut caret = Caret { index: count, place: None };
        self.first(0).lay_out(&mut caret);
        caret.place.unwrap_or_default()
    }

    /// Takes its colour off those of its `glyphs` that are icons.
    #[inline(always)]
    pub(crate) fn restore_icons(&self, glyphs: &mut [P])
    where
        P: Slot,
    {
        let icons = self.style.font.icons();
        if !P::Kind::IS_INT && icons.len() > 0 {
            let is_icon = |glyph: &&mut P| {
                icons.clone().any(|frame| usize::from(frame) == glyph.frame_index())
            };
            glyphs.iter_mut().filter(is_icon).for_each(P::remove_color);
        }
    }

    /// Visits each of the `glyphs` that it has been set as, with its character.
    pub(crate) fn for_each_letter(&self, glyphs: &mut [P], mut visit: impl FnMut(Letter, &mut P)) {
        let mut glyphs = glyphs.iter_mut();
        let (mut index, mut offset) = (0, 0);
        self.characters.each(|text| {
            for character in text.chars() {
                if glyph_of(self.style.font, character).is_some_and(|it| it.frame != NONE) {
                    visit(Letter { character, index, offset }, glyphs.next()?);
                }
                (index, offset) = (index + 1, offset + character.len_utf8());
            }
            Some(())
        });
    }

    /// Its size in pixels of the font, or none if `paper` is full.
    #[inline(always)]
    pub(crate) fn lay_out(&self, paper: &mut impl Paper) -> Option<[i32; 2]> {
        let wrap =
            self.width.map(|width| (self.font_width)(&self.sprite, width)).or(self.style.wrap);
        let mut lines = Lines::new(Style { wrap, ..self.style }, paper);
        self.characters.each(|text| lines.add(text))?;
        Some(lines.finish())
    }
}
