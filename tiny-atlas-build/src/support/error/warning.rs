//! What is worth saying, but does not stop a build.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Details, Error, printable};

/// Something in the art that was changed or left out. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    path: PathBuf,
    message: String,
}

impl Warning {
    pub(crate) fn new(path: &Path, message: impl fmt::Display) -> Self {
        Self { path: path.into(), message: printable(message) }
    }

    /// What it says, without the file.
    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    /// Says that the file at `path` is not packed, because of `error` in it or in its page.
    pub(crate) fn left_out(path: &Path, error: &Error) -> Self {
        let other = error.path().filter(|&it| it != path).map(|it| format!("{}: ", it.display()));
        let Details { cause, help, .. } = &*error.0;
        Self::new(path, format_args!("left out: {}{cause}; {help}", other.unwrap_or_default()))
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(self.path.display()), self.message)
    }
}
