//! Text files, however an editor or another system has saved them.

use std::path::Path;

use super::error::{Error, Result};
use super::limits::{MAX_TEXT_BYTES, too_large};

pub(crate) fn read(path: &Path) -> Result<String> {
    decode_within_limit(&super::files::read(path)?).map_err(|error| error.in_file(path))
}

pub(crate) fn decode_within_limit(bytes: &[u8]) -> Result<String> {
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(too_large("the text", MAX_TEXT_BYTES));
    }
    Ok(decode(bytes))
}

/// UTF-8, UTF-16 or else Windows-1252, without a byte-order mark and with `\n` for line ends.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    let mut text = match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => utf16(u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes
                .strip_prefix(b"\xef\xbb\xbf")
                .unwrap_or(bytes)
                .iter()
                .map(windows_1252)
                .collect(),
        },
    };
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    // DOS tools end a file with Ctrl-Z, and C programs with a zero.
    text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']).into()
}

fn windows_1252(&byte: &u8) -> char {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(128).and_then(|at| FROM_128.chars().nth(at.into())).unwrap_or(byte.into())
}

/// A list for a message, which names no more than five.
pub(crate) fn first_few(items: &[String]) -> String {
    const NAMED: usize = 5;
    let named = items[..items.len().min(NAMED)].join(", ");
    match items.len().saturating_sub(NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

/// The one of some choices that a user has named. `what` says what it should have been.
pub(crate) fn by_name<T: Copy>(choices: &[(&str, T)], name: &str, what: &str) -> Result<T> {
    choices.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|it| it.0)).join(", ");
        Error::setting(format!("`{name}` is not {what}"), format!("use one of {names}"))
    })
}
