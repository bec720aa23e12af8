//! XML's own way to say how it is encoded.

use encoding_rs::{Encoding, UTF_8};

use crate::support::error::Result;
use crate::support::text;

/// The text, in its declared encoding unless it is plainly Unicode: editors save a file as UTF-8
/// and leave its declaration as it was.
pub(in crate::import) fn decode(bytes: &[u8]) -> Result<String> {
    let guessed = text::decode_within_limit(bytes)?;
    // UTF-16 has been recognised already, and has zeros in its declaration.
    let is_unicode = str::from_utf8(bytes).is_ok() || bytes.iter().take(4).any(|&byte| byte == 0);
    match declared(&guessed).filter(|&it| !is_unicode && it.output_encoding() != UTF_8) {
        Some(encoding) => Ok(text::decode(encoding.decode(bytes).0.as_bytes())),
        None => Ok(guessed),
    }
}

fn declared(text: &str) -> Option<&'static Encoding> {
    let declaration = text.trim_start().strip_prefix("<?xml")?.split_once("?>")?.0;
    Encoding::for_label(declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?.as_bytes())
}
