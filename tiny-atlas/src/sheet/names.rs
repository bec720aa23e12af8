//! The names behind a generated enum. Tables keep a 10,000-variant enum quick to compile, where
//! a `match` would take seconds.

/// Names joined into one string.
#[derive(Clone, Copy, Debug)]
pub struct Names {
    text: &'static str,
    /// Where each name ends, as little-endian `u32`.
    ends: &'static [u8],
}

impl Names {
    /// Names from their text and their ends.
    pub const fn new(text: &'static str, ends: &'static [u8]) -> Self {
        Self { text, ends }
    }

    /// The name at `index`.
    pub const fn get(&self, index: usize) -> &'static str {
        let start = if index == 0 { 0 } else { self.end(index - 1) };
        self.text.split_at(self.end(index)).0.split_at(start).1
    }

    /// The index of `name`. `sorted` lists the indices in the order of their names.
    pub const fn find(&self, sorted: &[u8], name: &str) -> Option<usize> {
        let (mut low, mut high) = (0, sorted.len() / 2);
        while low < high {
            let middle = low + (high - low) / 2;
            let index = number(sorted, middle);
            match compare(self.get(index).as_bytes(), name.as_bytes()) {
                0 => return Some(index),
                ..0 => low = middle + 1,
                _ => high = middle,
            }
        }
        None
    }

    const fn end(&self, index: usize) -> usize {
        (number(self.ends, index * 2) as u32 | (number(self.ends, index * 2 + 1) as u32) << 16)
            as usize
    }
}

/// The little-endian `u16` at `index`.
#[inline]
pub(crate) const fn number(bytes: &[u8], index: usize) -> usize {
    u16::from_le_bytes([bytes[index * 2], bytes[index * 2 + 1]]) as usize
}

/// `Ord::cmp`, for constants.
const fn compare(a: &[u8], b: &[u8]) -> isize {
    let mut at = 0;
    while at < a.len() && at < b.len() {
        if a[at] != b[at] {
            return a[at] as isize - b[at] as isize;
        }
        at += 1;
    }
    a.len() as isize - b.len() as isize
}

/// Every variant of the fieldless `repr(u16)` enum `Self`, for a constant. Listing 10,000 of them
/// takes the compiler a second.
#[doc(hidden)]
#[macro_export]
macro_rules! __all_variants {
    ($len:literal) => {{
        // A length is worked out even by `cargo check`.
        // SAFETY: the compiler refuses to read a variant that does not exist.
        let _: [(); unsafe { ::core::mem::transmute::<u16, Self>($len - 1) } as usize + 1] =
            [(); $len];
        $crate::__private::numbered_variants::<Self, $len>()
    }};
}

/// The variants 0, 1, 2 and so on, of a generated enum alone. Being generic, it is evaluated only if it is used.
#[allow(unsafe_code)]
pub const fn numbered_variants<E: Variants, const N: usize>() -> [E; N] {
    const {
        assert!(size_of::<E>() == size_of::<u16>());
        let mut numbers = [0_u16; N];
        let mut at = 0;
        while at < N {
            numbers[at] = at as u16;
            at += 1;
        }
        // SAFETY: the sizes are equal, and the compiler refuses a constant that holds a number which is
        // none of an enum's variants. The `const` block makes this one wherever it is called.
        unsafe { ::core::mem::transmute_copy::<[u16; N], [E; N]>(&numbers) }
    }
}

/// A generated enum. Going through this puts off evaluating its variants until they are needed.
pub trait Variants: Copy + 'static {
    /// Every one, in order.
    const EVERY: &'static [Self];
}

/// The variant at `index`.
pub const fn variant<E: Variants>(index: usize) -> E {
    E::EVERY[index]
}
