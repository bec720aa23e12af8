//! Finds a repeated name with whatever memory the caller can spare.

use crate::error::{Error, Excerpt, Problem};
use crate::{Name, Reader, Record};

/// A name, and where its record begins.
pub(crate) type Held<'a> = Option<(Name<'a>, usize)>;

/// The names of one section, gathered a block at a time.
///
/// A full block is sorted, and the rest of the section looked up in it. So room for every name
/// costs one sort, and less room costs a further reading of the text for each block.
pub(crate) struct UniqueNames<'a, 's> {
    text: &'a str,
    what: &'static str,
    block: &'s mut [Held<'a>],
    len: usize,
}

impl<'a, 's> UniqueNames<'a, 's> {
    pub(crate) fn new(text: &'a str, block: &'s mut [Held<'a>]) -> Self {
        Self { text, what: "frames", block, len: 0 }
    }

    /// Takes the name of the record that `reader` has just read.
    pub(crate) fn add(&mut self, name: Name<'a>, reader: &Reader<'a>) -> Result<(), Error> {
        self.block[self.len] = Some((name, reader.record_offset()));
        self.len += 1;
        if self.len < self.block.len() {
            return Ok(());
        }
        self.check_block()?;
        let mut rest = reader.clone();
        loop {
            let name = match (self.what, rest.next()) {
                ("frames", Some(Ok(Record::Frame(frame)))) => frame.name,
                ("animations", Some(Ok(Record::Animation(animation)))) => Some(animation.name),
                _ => None,
            };
            let Some(name) = name else { return Ok(()) };
            if self.block.binary_search_by(|held| compare(held, &Some((name, 0)))).is_ok() {
                return Err(self.duplicate(name, rest.record_offset()));
            }
        }
    }

    /// Checks what is still held, and starts on the section of `next`.
    pub(crate) fn end_section(&mut self, next: &'static str) -> Result<(), Error> {
        self.check_block()?;
        self.what = next;
        Ok(())
    }

    fn check_block(&mut self) -> Result<(), Error> {
        let len = core::mem::take(&mut self.len);
        self.block[..len].sort_unstable_by(compare);
        match self.block[..len].windows(2).find(|pair| compare(&pair[0], &pair[1]).is_eq()) {
            Some(&[Some((name, one)), Some((_, other))]) => {
                Err(self.duplicate(name, one.max(other)))
            }
            _ => Ok(()),
        }
    }

    fn duplicate(&self, name: Name<'_>, offset: usize) -> Error {
        let problem = Problem::Duplicate { what: self.what, name: Excerpt::of(name) };
        Error::at(self.text, offset, problem)
    }
}

fn compare(a: &Held<'_>, b: &Held<'_>) -> core::cmp::Ordering {
    match (a, b) {
        (Some((a, _)), Some((b, _))) => a.compare(*b),
        _ => core::cmp::Ordering::Equal,
    }
}
