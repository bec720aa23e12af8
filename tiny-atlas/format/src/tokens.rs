//! Splits the text at whitespace, and reads a token as a number or a name.

use crate::error::{Error, Excerpt, Problem};
use crate::{MAX_NAME_BYTES, Name};

/// A cursor that is always on a token, or at its end.
///
/// The loops index bytes rather than chain iterators: macros run unoptimised, where that is
/// several times faster.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    start: usize,
    end: usize,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut tokens = Self { text, start: 0, end: 0 };
        tokens.advance();
        tokens
    }

    /// The tokens from this one up to the one that `later` is on.
    pub(crate) fn until(self, later: Self) -> Self {
        Self { text: &self.text[..later.start], end: self.end.min(later.start), ..self }
    }

    pub(crate) fn offset(&self) -> usize {
        self.start
    }

    pub(crate) fn is_done(&self) -> bool {
        self.start == self.end
    }

    pub(crate) fn peek(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    pub(crate) fn is_on_name(&self) -> bool {
        !self.is_done() && self.text.as_bytes()[self.start] == b'"'
    }

    pub(crate) fn advance(&mut self) {
        let bytes = self.text.as_bytes();
        let len = bytes.len();
        let mut at = self.end;
        while at < len {
            match bytes[at] {
                b' ' => at += 1,
                b'!'..=b'~' => break,
                _ => match self.whitespace_len(at) {
                    0 => break,
                    skipped => at += skipped,
                },
            }
        }
        self.start = at;
        let mut is_quoted = false;
        while at < len {
            match bytes[at] {
                b'"' => is_quoted = !is_quoted,
                b'\\' if at + 1 < len && matches!(bytes[at + 1], b'"' | b'\\') => at += 1,
                b'!'..=b'~' => {}
                _ if is_quoted => {}
                b' ' => break,
                _ if self.whitespace_len(at) > 0 => break,
                _ => {}
            }
            at += 1;
        }
        self.end = at;
    }

    fn whitespace_len(&self, at: usize) -> usize {
        let next = self.text.get(at..).and_then(|rest| rest.chars().next());
        next.filter(|&c| c.is_whitespace() || c == '\u{feff}').map_or(0, char::len_utf8)
    }

    /// Steps over the token if it is `letter` alone.
    pub(crate) fn eat(&mut self, letter: u8) -> bool {
        let is_there = self.end == self.start + 1 && self.text.as_bytes()[self.start] == letter;
        if is_there {
            self.advance();
        }
        is_there
    }

    pub(crate) fn error(&self, problem: Problem) -> Error {
        Error::at(self.text, self.start, problem)
    }

    pub(crate) fn expected(&self, what: &'static str) -> Error {
        self.error(Problem::Expected { what, found: Excerpt::of(self.peek()) })
    }

    /// A quoted string of any length.
    pub(crate) fn string(&mut self, what: &'static str) -> Result<Name<'a>, Error> {
        if !self.is_on_name() {
            return Err(self.expected(what));
        }
        let name = Name::parse(self.peek()).map_err(|why| self.error(Problem::BadName { why }))?;
        self.advance();
        Ok(name)
    }

    pub(crate) fn name(&mut self, what: &'static str) -> Result<Name<'a>, Error> {
        let place = *self;
        let name = self.string(what)?;
        if name.byte_len() == 0 {
            return Err(place.error(Problem::BadName { why: "is empty" }));
        }
        if name.byte_len() > MAX_NAME_BYTES {
            return Err(place.error(Problem::Limit { what: "bytes a name", limit: MAX_NAME_BYTES }));
        }
        Ok(name)
    }

    pub(crate) fn integer(&mut self, what: &'static str, min: i32, max: i32) -> Result<i32, Error> {
        let value = match self.digits() {
            Some(value) => f64::from(value),
            None => self.decimal_value().ok_or_else(|| self.expected(what))?,
        };
        let whole = value as i32;
        if whole as f64 != value || whole < min || whole > max {
            let found = Excerpt::of(self.peek());
            return Err(self.error(Problem::OutOfRange { what, found, min, max }));
        }
        self.advance();
        Ok(whole)
    }

    pub(crate) fn u16(&mut self, what: &'static str) -> Result<u16, Error> {
        match self.integer(what, 0, u16::MAX as i32) {
            Ok(value) => Ok(value as u16),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn i16(&mut self, what: &'static str) -> Result<i16, Error> {
        Ok(self.integer(what, i16::MIN.into(), i16::MAX.into())? as i16)
    }

    /// A number that may have a fraction. `what` states the range that `is_allowed` accepts.
    pub(crate) fn decimal(
        &mut self,
        what: &'static str,
        is_allowed: impl Fn(f32) -> bool,
    ) -> Result<f32, Error> {
        let value = self.decimal_value().map(|value| value as f32).filter(|&v| is_allowed(v));
        let value = value.ok_or_else(|| self.expected(what))?;
        self.advance();
        Ok(value)
    }

    /// The usual token, a few plain digits.
    fn digits(&self) -> Option<i32> {
        let bytes = self.text.as_bytes();
        let mut at = self.start;
        let mut value = 0;
        if at == self.end || self.end - at > 9 {
            return None;
        }
        while at < self.end {
            let digit @ b'0'..=b'9' = bytes[at] else { return None };
            value = value * 10 + (digit - b'0') as i32;
            at += 1;
        }
        Some(value)
    }

    fn decimal_value(&self) -> Option<f64> {
        self.peek().parse().ok().filter(|value: &f64| value.is_finite())
    }
}
