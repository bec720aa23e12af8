//! The grid that a file's name states, as `Run (32x32)`, `run_32x32x6` and `run_strip6` do.

const SEPARATORS: [char; 3] = ['_', '-', ' '];

/// A name that ends in a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedGrid {
    /// The name without that part, if anything is left of it and no other file has it.
    pub(crate) short_name: Option<String>,
    /// None for a strip, whose cells fill the image.
    pub(super) cell: Option<[u16; 2]>,
    /// How many frames it has.
    pub(super) length: Option<u16>,
}

impl NamedGrid {
    pub(super) fn parse(name: &str) -> Option<Self> {
        let (before, cell, length) = if let Some(inside) = name.strip_suffix(')') {
            let (before, size) = inside.rsplit_once('(')?;
            (before, Some(numbers(size)?), None)
        } else {
            let (before, last) = name.rsplit_once(SEPARATORS)?;
            match last.split_at_checked("strip".len()) {
                Some((word, count)) if word.eq_ignore_ascii_case("strip") => {
                    (before, None, Some(numbers::<1>(count)?[0]))
                }
                _ => numbers(last)
                    .map(|[width, height, length]| (before, Some([width, height]), Some(length)))?,
            }
        };
        let before = before.trim_end_matches(SEPARATORS);
        let is_left = !before.is_empty() && !before.ends_with('/');
        Some(Self { short_name: is_left.then(|| before.into()), cell, length })
    }

    /// The size of its cells, if they divide an image of `size` and are enough for its length.
    pub(crate) fn cell_in(&self, [width, height]: [u16; 2]) -> Option<[u16; 2]> {
        let length = self.length.unwrap_or(1);
        let Some(cell @ [across, down]) = self.cell else {
            // Square cells one below the other are far likelier than slivers side by side.
            if u32::from(height) == u32::from(width) * u32::from(length) {
                return Some([width; 2]);
            }
            return (width % length == 0).then_some([width / length, height]);
        };
        let count = u32::from(width / across) * u32::from(height / down);
        (width % across == 0 && height % down == 0 && count >= length.into()).then_some(cell)
    }
}

/// So many numbers from 1, with an `x` between them.
fn numbers<const N: usize>(text: &str) -> Option<[u16; N]> {
    let number = |digits: &str| {
        let digits =
            Some(digits.trim()).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))?;
        digits.parse().ok().filter(|&number| number > 0)
    };
    text.split(['x', 'X', '×']).map(number).collect::<Option<Vec<u16>>>()?.try_into().ok()
}
