//! Errors that name the file, the cause and the cure.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(crate) const PACK_IT: &str = "pack it first, with `tiny-atlas pack` or from build.rs";

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why art could not be read, packed, written or turned into Rust.
///
/// `Debug` prints the same as `Display`, so that it reads well when `main` returns it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    path: Option<PathBuf>,
    cause: String,
    help: String,
    option: Option<&'static str>,
}

impl Error {
    /// An error about no file in particular.
    pub fn new(cause: impl fmt::Display, help: impl fmt::Display) -> Self {
        let (cause, help) = (printable(cause), printable(help));
        Self(Box::new(Details { path: None, cause, help, option: None }))
    }

    /// Names the file at fault, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.path.get_or_insert_with(|| path.as_ref().into());
        self
    }

    /// The file at fault.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// Names the file from `folder`, if it is inside it.
    #[doc(hidden)]
    #[must_use]
    pub fn relative_to(mut self, folder: &Path) -> Self {
        if let Some(rest) = self.path().and_then(|path| path.strip_prefix(folder).ok()) {
            self.0.path = Some(rest.into());
        }
        self
    }

    /// The macro option at fault.
    #[doc(hidden)]
    pub fn option(&self) -> Option<&'static str> {
        self.0.option
    }

    pub(crate) fn of_option(mut self, option: &'static str) -> Self {
        self.0.option = Some(option);
        self
    }

    /// Says where in the file it is, ahead of the cause.
    #[cfg(feature = "pack")]
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        if self.0.path.is_none() {
            self.0.cause = format!("{}: {}", printable(place), self.0.cause);
        }
        self
    }

    pub(crate) fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        let (cause, help) = match error.kind() {
            ErrorKind::NotFound => ("there is no such file or folder".into(), "check the path"),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                (error.to_string(), "check the permissions of the file and its folder")
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                (error.to_string(), "free some space and try again")
            }
            _ => (error.to_string(), "check the path"),
        };
        Self::new(format!("cannot {action} it: {cause}"), help).in_file(path)
    }
}

impl From<tiny_atlas_format::Error> for Error {
    fn from(error: tiny_atlas_format::Error) -> Self {
        Self::new(error, error.help())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", printable(path.display()))?;
        }
        write!(f, "{}\nhelp: {}", self.0.cause, self.0.help)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Something in the art that was changed or left out. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(String);

impl Warning {
    #[cfg(feature = "pack")]
    pub(crate) fn new(path: &Path, message: impl fmt::Display) -> Self {
        Self(printable(format_args!("{}: {message}", path.display())))
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Text from users' files must not steer a terminal, or start a line that cargo obeys.
fn printable(text: impl fmt::Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        if c.is_control() { safe.extend(c.escape_debug()) } else { safe.push(c) }
    }
    safe
}
