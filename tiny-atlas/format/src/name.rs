//! Names: JSON strings, left in the text until somebody asks for their characters.

use core::cmp::Ordering;
use core::fmt::{self, Write};
use core::str::Chars;

/// A name in the text. `Display` and [`chars`](Name::chars) undo its escapes.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    /// What stands between the quotes.
    escaped: &'a str,
    has_escapes: bool,
}

impl<'a> Name<'a> {
    /// Reads a quoted token, or says what is wrong with it.
    pub(crate) fn parse(token: &'a str) -> Result<Self, &'static str> {
        let bytes = token.as_bytes();
        let mut at = 1;
        let mut has_escapes = false;
        while at < bytes.len() && bytes[at] != b'"' {
            match bytes[at] {
                b'\\' => {
                    let mut rest = token[at + 1..].chars();
                    unescape(&mut rest).ok_or("has an escape that JSON does not know")?;
                    at = token.len() - rest.as_str().len();
                    has_escapes = true;
                }
                0..b' ' => return Err("has no closing quote before a line end or control code"),
                _ => at += 1,
            }
        }
        match token.len() - at {
            0 => Err("has no closing quote"),
            1 => Ok(Self { escaped: &token[1..at], has_escapes }),
            _ => Err("has no space after its closing quote"),
        }
    }

    /// The name's characters.
    pub fn chars(self) -> impl Iterator<Item = char> + 'a {
        let mut rest = self.escaped.chars();
        core::iter::from_fn(move || match rest.next()? {
            '\\' => unescape(&mut rest),
            plain => Some(plain),
        })
    }

    /// Its length as UTF-8.
    pub(crate) fn byte_len(self) -> usize {
        if self.has_escapes { self.chars().map(char::len_utf8).sum() } else { self.escaped.len() }
    }

    pub(crate) fn compare(self, other: Name<'_>) -> Ordering {
        match self.has_escapes || other.has_escapes {
            true => self.chars().cmp(other.chars()),
            false => self.escaped.cmp(other.escaped),
        }
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_escapes {
            true => self.chars().try_for_each(|c| f.write_char(c)),
            false => f.write_str(self.escaped),
        }
    }
}

/// Reads what follows a backslash.
fn unescape(rest: &mut Chars<'_>) -> Option<char> {
    Some(match rest.next()? {
        literal @ ('"' | '\\' | '/') => literal,
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => match code_unit(rest)? {
            high @ 0xd800..0xdc00 => {
                *rest = rest.as_str().strip_prefix("\\u")?.chars();
                char::decode_utf16([high, code_unit(rest)?]).next()?.ok()?
            }
            unit => char::from_u32(unit.into())?,
        },
        _ => return None,
    })
}

fn code_unit(rest: &mut Chars<'_>) -> Option<u16> {
    (0..4).try_fold(0, |unit, _| Some(unit << 4 | rest.next()?.to_digit(16)? as u16))
}

/// Writes a JSON string of ASCII alone and without spaces, on which the original reader splits.
pub(crate) fn write_quoted(out: &mut impl Write, name: &dyn fmt::Display) -> fmt::Result {
    struct Escaper<'a, W>(&'a mut W);

    impl<W: Write> Write for Escaper<'_, W> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.encode_utf16().try_for_each(|unit| match u8::try_from(unit).map(char::from) {
                Ok(c @ ('"' | '\\')) => write!(self.0, "\\{c}"),
                Ok(c @ '!'..='~') => self.0.write_char(c),
                _ => write!(self.0, "\\u{unit:04x}"),
            })
        }
    }

    out.write_char('"')?;
    write!(Escaper(out), "{name}")?;
    out.write_char('"')
}
