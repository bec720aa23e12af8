//! Levels as the text of their chunk. docs/format.md describes it.
//!
//! The macro reads this, and it has no serialisation library, since every user would have to compile that.

use std::fmt::Write;
use std::str::SplitAsciiWhitespace;

use tiny_atlas_format::Rect;

use super::{
    Backdrop, Cells, Collider, Entry, Fields, Kept, Layer, Level, Look, Object, Piece, Placed,
    Shape, Tile, Type, Value,
};
use crate::support::error::{Error, Result};

const VERSION: u32 = 1;
/// How deep lists and classes may be inside each other.
const MAX_DEPTH: u32 = 80;
/// A cell is written in base 64, from this character up.
const FIRST_DIGIT: u8 = b'0';

pub(crate) fn write(levels: &[Level]) -> String {
    let mut text = VERSION.to_string();
    write_list(levels, &mut text);
    text
}

pub(crate) fn read(text: &str) -> Result<Vec<Level>> {
    let mut tokens = Tokens { words: text.split_ascii_whitespace(), depth: 0 };
    if u32::read(&mut tokens).is_some_and(|version| version > VERSION) {
        return Err(Error::new(
            "its levels are from a later version of tiny-atlas",
            "update tiny-atlas",
        ));
    }
    let levels = Vec::read(&mut tokens).filter(|_| tokens.words.next().is_none());
    levels.ok_or_else(|| Error::new("its levels are malformed", "pack the sheet again"))
}

struct Tokens<'a> {
    words: SplitAsciiWhitespace<'a>,
    depth: u32,
}

/// What is written as words, each with a space before it.
trait Stored: Sized {
    fn write(&self, text: &mut String);
    fn read(tokens: &mut Tokens<'_>) -> Option<Self>;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Stored for $number {
            fn write(&self, text: &mut String) {
                _ = write!(text, " {self}");
            }

            fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
                tokens.words.next()?.parse().ok()
            }
        }
    )*};
}

/// A struct is its fields in this order.
macro_rules! structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Stored for $name {
            fn write(&self, text: &mut String) {
                $(self.$field.write(text);)*
            }

            fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
                Some(Self { $($field: Stored::read(tokens)?),* })
            }
        }
    )*};
}

/// A variant is its word, and then its fields.
macro_rules! enums {
    ($($name:ident { $($word:literal $variant:ident $(($($field:ident),*))?),* })*) => {$(
        impl Stored for $name {
            fn write(&self, text: &mut String) {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        text.push_str(concat!(" ", $word));
                        $($($field.write(text);)*)?
                    })*
                }
            }

            fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
                tokens.depth = Some(tokens.depth + 1).filter(|&it| it <= MAX_DEPTH)?;
                let variant = match tokens.words.next()? {
                    $($word => {
                        $($(let $field = Stored::read(tokens)?;)*)?
                        Self::$variant $(($($field),*))?
                    })*
                    _ => return None,
                };
                tokens.depth -= 1;
                Some(variant)
            }
        }
    )*};
}

numbers!(u8, u16, u32, usize, i32, f32);

structs! {
    Level { name, size, world, position, depth, background, backdrop, parallax_origin, fields, neighbors, enums, optional_fields, kept, tiles, looks, layers, objects }
    Rect { x, y, width, height }
    Backdrop { picture, rect, repeats }
    Tile { class, value, fields, colliders }
    Collider { name, rect, shape }
    Look { size, steps }
    Layer { name, offset, parallax, cells, placed, repeats, has_sprites, is_edited }
    Kept { layers, tiles, banks }
    Entry { tile, pieces }
    Placed { piece, object }
    Piece { look, flips, offset }
    Object { number, name, kind, layer, rect, position, shape, rotation, is_visible, fields }
}

enums! {
    Shape { "rect" Rect, "ellipse" Ellipse, "capsule" Capsule, "point" Point, "polygon" Polygon(points), "path" Path(points), "text" Text(words) }
    Value {
        "null" Null(of), "bool" Bool(flag), "int" Int(number), "float" Float(number), "text" Text(words),
        "color" Color(rgba), "point" Point(place), "object" Object(level, number), "picture" Picture(frame),
        "variant" Variant(of, name), "list" List(of, items), "class" Class(name, members)
    }
    Type {
        "unknown" Unknown, "bool" Bool, "int" Int, "float" Float, "text" Text, "color" Color, "point" Point,
        "object" Object, "picture" Picture, "level" Level, "layer" Layer, "tile" TileClass, "anim" Anim,
        "frame" Frame, "actor" Actor(cast), "enum" Enum(name), "class" Class(name), "list" List(of), "option" Option(of)
    }
}

impl Stored for bool {
    fn write(&self, text: &mut String) {
        u8::from(*self).write(text);
    }

    fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
        Some(u8::read(tokens)? != 0)
    }
}

/// A quote, and then its bytes, with `%` and two hexadecimal digits for any that is not a visible one of ASCII.
impl Stored for String {
    fn write(&self, text: &mut String) {
        text.push_str(" \"");
        for byte in self.bytes() {
            if byte.is_ascii_graphic() && byte != b'%' {
                text.push(byte.into());
            } else {
                _ = write!(text, "%{byte:02x}");
            }
        }
    }

    fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
        let mut parts = tokens.words.next()?.strip_prefix('"')?.split('%');
        let mut bytes = Vec::from(parts.next()?);
        for part in parts {
            let (digits, rest) = part.split_at_checked(2)?;
            bytes.push(u8::from_str_radix(digits, 16).ok()?);
            bytes.extend_from_slice(rest.as_bytes());
        }
        Self::from_utf8(bytes).ok()
    }
}

fn write_list<T: Stored>(items: &[T], text: &mut String) {
    items.len().write(text);
    items.iter().for_each(|item| item.write(text));
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, text: &mut String) {
        write_list(self, text);
    }

    fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
        (0..usize::read(tokens)?).map(|_| T::read(tokens)).collect()
    }
}

/// As a list of none or one.
impl<T: Stored> Stored for Option<T> {
    fn write(&self, text: &mut String) {
        write_list(self.as_slice(), text);
    }

    fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
        if bool::read(tokens)? { T::read(tokens).map(Some) } else { Some(None) }
    }
}

/// As a list of pairs.
impl Stored for Fields {
    fn write(&self, text: &mut String) {
        self.len().write(text);
        for (name, value) in self {
            name.write(text);
            value.write(text);
        }
    }

    fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
        (0..usize::read(tokens)?).map(|_| Stored::read(tokens)).collect()
    }
}

impl<T: Stored + Copy + Default, const N: usize> Stored for [T; N] {
    fn write(&self, text: &mut String) {
        self.iter().for_each(|item| item.write(text));
    }

    fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::read(tokens)?;
        }
        Some(items)
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, text: &mut String) {
        self.0.write(text);
        self.1.write(text);
    }

    fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
        Some((A::read(tokens)?, B::read(tokens)?))
    }
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, text: &mut String) {
        T::write(self, text);
    }

    fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
        T::read(tokens).map(Self::new)
    }
}

/// Its indices are one word: a quote, and then as many digits for each as the highest entry needs.
impl Stored for Cells {
    fn write(&self, text: &mut String) {
        self.size.write(text);
        self.shape.write(text);
        self.filled.write(text);
        self.is_backward.write(text);
        self.entries.write(text);
        text.push_str(" \"");
        let digits = digits_for(&self.entries);
        for &index in &self.indices {
            for digit in (0..digits).rev() {
                text.push(char::from(FIRST_DIGIT + (index >> (6 * digit) & 63) as u8));
            }
        }
    }

    fn read(tokens: &mut Tokens<'_>) -> Option<Self> {
        let mut cells = Self {
            size: Stored::read(tokens)?,
            shape: Stored::read(tokens)?,
            filled: Stored::read(tokens)?,
            is_backward: Stored::read(tokens)?,
            entries: Stored::read(tokens)?,
            indices: Vec::new(),
        };
        let digits = digits_for(&cells.entries);
        let bytes = tokens.words.next()?.strip_prefix('"')?.as_bytes();
        cells.indices = vec![0; bytes.len() / digits];
        // A macro is not optimised, and iterators are slow there.
        let indices = cells.indices.as_mut_slice();
        let mut at = 0;
        while at < indices.len() * digits {
            indices[at / digits] =
                indices[at / digits] << 6 | (bytes[at].wrapping_sub(FIRST_DIGIT) & 63) as u16;
            at += 1;
        }
        Some(cells)
    }
}

fn digits_for(entries: &[Entry]) -> usize {
    match entries.len() {
        ..=64 => 1,
        65..=4096 => 2,
        _ => 3,
    }
}
