//! The checksum that every output carries, by which a later run knows that it may replace the file.
//!
//! It is written as `tiny-atlas-checksum OWNER-PAGES-CRC`, in a comment, a string or a PNG's text chunk.

use std::path::Path;

use super::files::folder_of;
use super::listings::Listings;
use super::paths::{composed, folded, relative, resolved};

pub(crate) const KEYWORD: &str = "tiny-atlas-checksum";
/// The bytes of the three numbers, each of eight hexadecimal digits.
const NUMBERS_LEN: usize = 3 * 8 + 2;

/// What an output says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Stands for what wrote the file, and from which sheet.
    pub(crate) owner: u32,
    /// How many pages were written with it.
    pub(crate) pages: u32,
}

impl Stamp {
    /// For the outputs of `command`, whatever they are made from.
    pub(crate) fn of_command(command: &str) -> Self {
        Self { owner: crc32fast::hash(command.as_bytes()), pages: 0 }
    }

    /// For the file `output`, which `command` makes of `sheet`. It is the same wherever the two are moved together,
    /// and however their names are spelt.
    pub fn of_output(command: &str, sheet: &Path, output: &Path) -> Self {
        let [from, to] = [folder_of(output), folder_of(sheet)].map(resolved);
        let between = relative(&to, &from).map_or_else(|| folded(&to), folded);
        let sheet = Listings::default().spelt_as_on_disk(sheet);
        let sheet = composed(sheet.file_name().unwrap_or_default());
        let output = folded(output.file_name().unwrap_or_default());
        Self::of_command(&format!("{command}\0{between}\0{sheet}\0{output}"))
    }

    /// What to put in a text, where [`seal`](Self::seal) will fill in the checksum.
    pub fn blank(self) -> String {
        format!("{KEYWORD} {}", self.numbers(0))
    }

    /// Gives a text that holds the [blank](Self::blank) its checksum.
    pub fn seal(self, text: &str) -> String {
        let blank = self.blank();
        let Some((before, after)) = text.split_once(&blank) else { return text.into() };
        let checksum = checksum([before.as_bytes(), after.as_bytes()], false);
        format!("{before}{KEYWORD} {}{after}", self.numbers(checksum))
    }

    /// The data of the PNG chunk that goes between two parts of a file.
    pub(crate) fn chunk_data(self, before: &[u8], after: &[u8]) -> String {
        format!("{KEYWORD}\0{}", self.numbers(checksum([before, after], true)))
    }

    /// Whether `file` has a stamp of the same owner, and has not been changed since it got that.
    pub fn owns(self, file: &[u8]) -> bool {
        self.find_in(file).is_some_and(|(_, is_intact)| is_intact)
    }

    /// The stamp of the same owner in `file`, and whether the file still matches its checksum.
    pub(crate) fn find_in(self, file: &[u8]) -> Option<(Self, bool)> {
        let is_png = file.starts_with(b"\x89PNG");
        let separator = if is_png { '\0' } else { ' ' };
        let head = format!("{KEYWORD}{separator}{:08x}-", self.owner);
        let start = file.windows(head.len()).position(|it| it == head.as_bytes())?;
        let end = start + KEYWORD.len() + 1 + NUMBERS_LEN;
        let (pages, stated) =
            str::from_utf8(file.get(start + head.len()..end)?).ok()?.split_once('-')?;
        // A chunk has its length and its kind before its data, and a CRC of its own after.
        let [lead, trail] = if is_png { [8, 4] } else { [0, 0] };
        let parts = [&file[..start.checked_sub(lead)?], file.get(end + trail..)?];
        let is_intact = u32::from_str_radix(stated, 16) == Ok(checksum(parts, is_png));
        Some((Self { pages: u32::from_str_radix(pages, 16).ok()?, ..self }, is_intact))
    }

    fn numbers(self, checksum: u32) -> String {
        format!("{:08x}-{:08x}-{checksum:08x}", self.owner, self.pages)
    }
}

/// In a text, line ends do not count, since version control may change them.
fn checksum(parts: [&[u8]; 2], is_binary: bool) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for part in parts {
        if is_binary {
            hasher.update(part);
        } else {
            part.split(|&byte| byte == b'\r').for_each(|piece| hasher.update(piece));
        }
    }
    hasher.finalize()
}
