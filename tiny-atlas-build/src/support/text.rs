//! Text files, and words for messages.

use std::path::Path;

use super::error::{Error, Result};
use super::limits::{MAX_TEXT_BYTES, too_large};

/// Stands where bytes did not decode. Unlike U+FFFD it is no character, so no real name has it.
const STRAY: &str = "\u{fdd0}";
const SAVE_AS_UTF_8: &str = "save the file as UTF-8";

pub(crate) fn read(path: &Path) -> Result<String> {
    decode(&super::files::read(path)?).map_err(|error| error.in_file(path))
}

/// UTF-8, or what a byte-order mark says, with `\n` for line ends.
///
/// Bytes that do not decode are no error here. Pass each name and path to [`check_decoded`].
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    decode_labelled(bytes, b"utf-8")
}

/// The same for a file that says that it is in the encoding `label`.
pub(crate) fn decode_labelled(bytes: &[u8], label: &[u8]) -> Result<String> {
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(too_large("the text", MAX_TEXT_BYTES));
    }
    let mut text = to_unicode(bytes, label);
    if text.bytes().take(2).any(|byte| byte == 0) {
        return Err(Error::new("it is not UTF-8 text, and has no byte-order mark", SAVE_AS_UTF_8));
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    // DOS tools end a file with Ctrl-Z, and C programs with a zero.
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']).into())
}

#[cfg(feature = "pack")]
fn to_unicode(bytes: &[u8], label: &[u8]) -> String {
    // A label that could be read as ASCII is not UTF-16, whatever it says.
    let encoding = encoding_rs::Encoding::for_label(label).map(|it| it.output_encoding());
    let (text, _, has_stray_bytes) = encoding.unwrap_or(encoding_rs::UTF_8).decode(bytes);
    if has_stray_bytes { text.replace('\u{fffd}', STRAY) } else { text.into() }
}

/// The macro reads only atlas text, which is not worth another crate in every user's build.
#[cfg(not(feature = "pack"))]
fn to_unicode(bytes: &[u8], _: &[u8]) -> String {
    let units = bytes.as_chunks().0.iter().copied();
    let text = match bytes {
        [0xff, 0xfe, ..] => String::from_utf16(&Vec::from_iter(units.map(u16::from_le_bytes))).ok(),
        [0xfe, 0xff, ..] => String::from_utf16(&Vec::from_iter(units.map(u16::from_be_bytes))).ok(),
        _ => String::from_utf8(bytes.into()).ok(),
    };
    text.unwrap_or_else(|| String::from_utf8_lossy(bytes).replace('\u{fffd}', STRAY))
}

/// Refuses a name, a path or other text that matters, if some of its bytes did not decode.
pub(crate) fn check_decoded(text: &str) -> Result<()> {
    match text.split([' ', '\n']).find(|word| word.contains(STRAY)) {
        Some(word) => {
            let word = word.replace(STRAY, "\u{fffd}");
            Err(Error::new(format!("`{word}` has bytes that are not UTF-8"), SAVE_AS_UTF_8))
        }
        None => Ok(()),
    }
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
