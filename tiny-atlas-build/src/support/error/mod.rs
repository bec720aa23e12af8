//! Errors that name the file, the cause and the cure.

mod warning;

use std::fmt;
use std::io;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiny_atlas_format::Rect;
pub use warning::Warning;

pub(crate) const PACK_IT: &str = "pack it first, with `tiny-atlas pack` or from build.rs";

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why art could not be read, packed, written or turned into Rust.
///
/// `Debug` prints the same as `Display`, so that it reads well when `main` returns it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    source: Option<IoSource>,
    path: Option<PathBuf>,
    cause: String,
    help: String,
    option: Option<&'static str>,
    /// Whether the file is whole, and only holds something other than art.
    is_not_art: bool,
    /// The inputs without which the error would be gone, where that is not just the file at `path`.
    culprits: Vec<PathBuf>,
    findings: Vec<Finding>,
}

/// One of an error's faults, in words that name no file, for a picture to show in its place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    /// What is wrong.
    pub text: String,
    /// The level that it is in.
    pub level: Option<String>,
    /// Where in that level.
    pub area: Option<Rect>,
}

/// Where in a settings file something is said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) file: Arc<Path>,
    pub(crate) number: usize,
}

/// What sort of thing went wrong, for a program that treats some errors apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read, written or watched. The error's `source` is the `io::Error`.
    Io,
    /// A file is damaged, or its art cannot be used as it is.
    InvalidInput,
    /// A file is in a format that is not read, or whose feature is off.
    Unsupported,
    /// The art is over one of the documented limits.
    Limit,
    /// A setting or an option is wrong, or does not fit the art.
    Settings,
    /// Two things would have one name.
    NameClash,
    /// The output would replace an input.
    OutputIsInput,
}

/// An `io::Error` that leaves an [`Error`] free to be cloned, compared and kept across a panic.
struct IoSource(AssertUnwindSafe<Arc<io::Error>>);

impl Clone for IoSource {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl PartialEq for IoSource {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind()
    }
}

impl Eq for IoSource {}

impl Error {
    /// An error of [invalid input](ErrorKind::InvalidInput), about no file in particular.
    pub fn new(cause: impl fmt::Display, help: impl fmt::Display) -> Self {
        let cause = printable(cause);
        let help = printable(help);
        let kind = ErrorKind::InvalidInput;
        Self(Box::new(Details {
            kind,
            source: None,
            path: None,
            cause,
            help,
            option: None,
            is_not_art: false,
            culprits: Vec::new(),
            findings: Vec::new(),
        }))
    }

    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub(crate) fn limit(cause: impl fmt::Display, help: impl fmt::Display) -> Self {
        Self::new(cause, help).of_kind(ErrorKind::Limit)
    }

    pub(crate) fn setting(cause: impl fmt::Display, help: impl fmt::Display) -> Self {
        Self::new(cause, help).of_kind(ErrorKind::Settings)
    }

    pub(crate) fn unsupported(cause: impl fmt::Display, help: impl fmt::Display) -> Self {
        Self::new(cause, help).of_kind(ErrorKind::Unsupported)
    }

    /// For a file that is whole, but is something else. In a folder it is passed over.
    pub(crate) fn not_art(cause: impl fmt::Display, help: impl fmt::Display) -> Self {
        Self::unsupported(cause, help).with_is_not_art(true)
    }

    pub(crate) fn with_is_not_art(mut self, is_not_art: bool) -> Self {
        self.0.is_not_art = is_not_art;
        self
    }

    pub(crate) fn is_not_art(&self) -> bool {
        self.0.is_not_art
    }

    /// Says that leaving out these inputs would be a cure.
    pub(crate) fn with_culprits(mut self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        self.0.culprits.extend(inputs.into_iter().map(|it| it.as_ref().into()));
        self
    }

    pub(crate) fn culprits(&self) -> &[PathBuf] {
        match &self.0.culprits[..] {
            [] => self.0.path.as_slice(),
            culprits => culprits,
        }
    }

    /// Says that `what` is behind a `feature` that is off.
    pub(crate) fn not_compiled_in(what: &str, feature: &str) -> Self {
        let help = format!("enable the `{feature}` feature of tiny-atlas-build");
        Self::unsupported(format!("{what} is not compiled in"), help)
    }

    /// Gives it a kind, unless it has a more exact one than invalid input.
    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        if self.0.kind == ErrorKind::InvalidInput {
            self.0.kind = kind;
        }
        self
    }

    /// Makes it an error of I/O that `source` caused.
    #[doc(hidden)]
    #[must_use]
    pub fn caused_by(mut self, source: io::Error) -> Self {
        self.0.source = Some(IoSource(AssertUnwindSafe(Arc::new(source))));
        self.of_kind(ErrorKind::Io)
    }

    /// Adds a line for each of several faults.
    pub(crate) fn listing(mut self, faults: impl IntoIterator<Item: fmt::Display>) -> Self {
        for fault in faults {
            self.0.cause.extend(["\n  ", &printable(fault)]);
        }
        self
    }

    /// Fails with all of `errors` as one, of the first one's kind, unless there are none.
    pub(crate) fn check_all(mut errors: Vec<Self>) -> Result<()> {
        if errors.len() < 2 {
            return errors.pop().map_or(Ok(()), Err);
        }
        let shares_help = errors.iter().all(|it| it.0.help == errors[0].0.help);
        let shares_path = errors.iter().all(|it| it.0.path == errors[0].0.path);
        let mut all = errors[0].clone();
        all.0.culprits = errors.iter().flat_map(Self::culprits).cloned().collect();
        all.0.findings = errors.iter().flat_map(Self::findings).cloned().collect();
        all.0.cause = format!("there are {} faults:", errors.len());
        for Self(error) in &errors {
            all.0.cause += "\n  ";
            if let Some(path) = error.path.as_ref().filter(|_| !shares_path) {
                all.0.cause += &format!("{}: ", printable(path.display()));
            }
            all.0.cause += &error.cause.replace('\n', "\n  ");
            if !shares_help {
                all.0.cause += &format!("\n    help: {}", error.help);
            }
        }
        if !shares_help {
            all.0.help = "mend each of them".into();
        }
        if !shares_path {
            all.0.path = None;
        }
        Err(all)
    }

    /// Offers another cure: a line of settings, which comes last so that it is easy to copy.
    pub(crate) fn or_paste(mut self, advice: &str, line: &str) -> Self {
        self.0.help += &format!("; or {advice}:\n{}", printable(line));
        self
    }

    /// Names the file at fault, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.path.get_or_insert_with(|| path.as_ref().into());
        self
    }

    /// Names the file at fault, if there is one and none is named already.
    pub(crate) fn in_any_file(self, path: Option<impl AsRef<Path>>) -> Self {
        match path {
            Some(path) => self.in_file(path),
            None => self,
        }
    }

    /// Names the line of settings at fault, if there is one and no file is named already.
    pub(crate) fn on_line(self, line: Option<&Line>) -> Self {
        match line {
            Some(Line { file, number }) => self.at(format_args!("line {number}")).in_file(file),
            None => self,
        }
    }

    pub(crate) fn with_findings(mut self, findings: impl IntoIterator<Item = Finding>) -> Self {
        self.0.findings.extend(findings);
        self
    }

    /// Says that it is about an `area` of a level.
    pub(crate) fn in_area(self, area: Rect) -> Self {
        self.with_findings([Finding { area: Some(area), ..Finding::default() }])
    }

    /// Says that it is about a `level`, ahead of the cause.
    pub(crate) fn in_level(mut self, level: &str) -> Self {
        let area = self.0.findings.pop().and_then(|it| it.area);
        let finding = Finding { text: self.0.cause.clone(), level: Some(level.into()), area };
        self.with_findings([finding]).at(format_args!("level {level:?}"))
    }

    /// Whether it may pass by itself, because another program only has a file open.
    #[doc(hidden)]
    pub fn is_held_open(&self) -> bool {
        self.0.source.as_ref().is_some_and(|source| is_held_open(&source.0))
    }

    /// The faults that the preview can show: unfinished art, and those at a place in a level.
    #[doc(hidden)]
    pub fn findings(&self) -> &[Finding] {
        &self.0.findings
    }

    /// What is wrong, without the file and the cure.
    #[doc(hidden)]
    pub fn cause(&self) -> &str {
        &self.0.cause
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

    /// The macro's option, or the setting, that is at fault.
    #[doc(hidden)]
    pub fn option(&self) -> Option<&'static str> {
        self.0.option
    }

    pub(crate) fn of_option(mut self, option: &'static str) -> Self {
        self.0.option = Some(option);
        self.of_kind(ErrorKind::Settings)
    }

    /// Says where in the file it is, ahead of the cause.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        if self.0.path.is_none() {
            self.0.cause = format!("{}: {}", printable(place), self.0.cause);
        }
        self
    }

    /// Makes an error about the file at `path` part of one about a file that uses it.
    pub(crate) fn in_used_file(mut self, path: &Path) -> Self {
        let path = self.0.path.take().unwrap_or_else(|| path.into());
        self.at(printable(path.display()))
    }

    pub(crate) fn io(action: &str, path: &Path, error: io::Error) -> Self {
        use io::ErrorKind;

        let (cause, help) = match error.kind() {
            _ if is_held_open(&error) => (
                "another program has it open".into(),
                "close it in the viewer or the game that has it; if none has, check its permissions",
            ),
            ErrorKind::InvalidFilename => {
                ("this system allows no such name".into(), "check the path")
            }
            ErrorKind::NotFound => ("there is no such file or folder".into(), "check the path"),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                (error.to_string(), "check the permissions of the file and its folder")
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                (error.to_string(), "free some space and try again")
            }
            _ => (error.to_string(), "check the path"),
        };
        Self::new(format!("cannot {action} it: {cause}"), help).in_file(path).caused_by(error)
    }
}

/// Whether the system refused because another program is using the file.
pub(super) fn is_held_open(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const USER_MAPPED_FILE: i32 = 1224;
    error.kind() == io::ErrorKind::ResourceBusy
        || cfg!(windows)
            && matches!(
                error.raw_os_error(),
                Some(SHARING_VIOLATION | LOCK_VIOLATION | USER_MAPPED_FILE)
            )
}

impl From<tiny_atlas_format::Error> for Error {
    fn from(error: tiny_atlas_format::Error) -> Self {
        let kind = if error.is_over_limit() { ErrorKind::Limit } else { ErrorKind::InvalidInput };
        Self::new(error, error.help()).of_kind(kind)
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

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|source| &**source.0 as _)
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
