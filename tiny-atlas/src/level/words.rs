//! Reading typed values from the words that hold a sheet's levels.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use tiny_atlas_format::level_rows::word;

use crate::{Color, FrameId};

/// All the levels of a sheet.
#[derive(Clone, Copy)]
pub struct Words(pub &'static [u32]);

impl Words {
    /// The words in bytes that are aligned for them.
    #[inline]
    pub fn from_bytes(bytes: &'static [u8]) -> Self {
        Self(bytemuck::try_cast_slice(bytes).unwrap_or_default())
    }

    /// The value whose word is `offset` after `place`.
    #[inline(always)]
    pub fn field<T: Field>(self, place: u32, offset: u32) -> T {
        T::read(self, word(self.0, place.wrapping_add(offset)))
    }

    /// The words of a list's items.
    #[inline(always)]
    pub(super) fn items(self, list: u32) -> &'static [u32] {
        self.after(list).get(..word(self.0, list) as usize).unwrap_or_default()
    }

    /// The places of the rows that a list holds.
    #[inline(always)]
    pub(super) fn places(self, list: u32) -> Iter<u32> {
        List::read(self, list).iter()
    }

    #[inline(always)]
    fn after(self, place: u32) -> &'static [u32] {
        self.0.get(place as usize + 1..).unwrap_or_default()
    }
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Words({})", self.0.len())
    }
}

/// A type that the fields of a level can have.
pub trait Field: Copy + PartialEq + fmt::Debug + 'static {
    /// The value that `word` stands for.
    #[doc(hidden)]
    fn read(words: Words, word: u32) -> Self;
}

macro_rules! fields {
    ($([$($generics:tt)*] $type:ty = |$words:pat_param, $word:ident| $value:expr;)*) => {$(
        impl<$($generics)*> Field for $type {
            #[inline]
            fn read($words: Words, $word: u32) -> Self {
                $value
            }
        }
    )*};
}

fields! {
    [] bool = |_, word| word != 0;
    [] u32 = |_, word| word;
    [] i32 = |_, word| word as i32;
    [] f32 = |_, word| f32::from_bits(word);
    [] [i32; 2] = |words, place| [words.field(place, 0), words.field(place, 1)];
    [S: 'static] FrameId<S> = |_, word| FrameId::new(word as u16);
    [T: Field] Option<T> = |words, place| (place != 0).then(|| words.field(place, 0));
    [T: Field] List<T> = |words, place| List { words, place, item: PhantomData };
    [] Color = |_, word| {
        let [r, g, b, a] = word.to_le_bytes();
        Color::rgba(r, g, b, a)
    };
    [] &'static str = |words, place| {
        let bytes: &[u8] = bytemuck::cast_slice(words.after(place));
        str::from_utf8(bytes.get(..word(words.0, place) as usize).unwrap_or_default()).unwrap_or_default()
    };
}

/// Values that a designer listed, such as the points of a path. They are read as they are asked for.
#[derive(Clone, Copy)]
pub struct List<T> {
    words: Words,
    place: u32,
    item: PhantomData<T>,
}

impl<T: Field> List<T> {
    /// How many values it has.
    pub fn len(self) -> usize {
        self.iter().len()
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The value at `index`, if there is one.
    pub fn get(self, index: usize) -> Option<T> {
        self.iter().nth(index)
    }

    /// Each value.
    #[inline]
    pub fn iter(self) -> Iter<T> {
        Iter { list: self, indices: 0..self.words.field(self.place, 0) }
    }
}

impl<T: Field> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = Iter<T>;

    fn into_iter(self) -> Iter<T> {
        self.iter()
    }
}

impl<T: Field> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Field> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The values of a [`List`], in order.
#[derive(Clone, Debug)]
pub struct Iter<T: Field> {
    list: List<T>,
    indices: Range<u32>,
}

impl<T: Field> Iter<T> {
    #[inline(always)]
    fn item(&self, index: Option<u32>) -> Option<T> {
        Some(self.list.words.field(self.list.place, index? + 1))
    }
}

impl<T: Field> Iterator for Iter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let index = self.indices.next();
        self.item(index)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<T> {
        let index = self.indices.nth(skipped);
        self.item(index)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T: Field> DoubleEndedIterator for Iter<T> {
    fn next_back(&mut self) -> Option<T> {
        let index = self.indices.next_back();
        self.item(index)
    }
}

impl<T: Field> ExactSizeIterator for Iter<T> {}
