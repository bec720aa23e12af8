//! Telling whether two paths lead to one file, however each of them is spelt.

use std::fs;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use super::error::{Error, ErrorKind, Result};
use super::paths::{folded, resolved};

/// A path from the root with every link followed, which equals any other path to the same file.
///
/// Two hard links are two files here: an artist's two names for a picture are two frames.
#[derive(Clone, Debug, Eq)]
pub(crate) struct RealPath(Arc<Path>);

impl RealPath {
    pub(crate) fn of(path: &Path) -> Self {
        Self(resolved(path).into())
    }

    /// The entry of this folder that has the `name` and is no link.
    pub(crate) fn join(&self, name: impl AsRef<Path>) -> Self {
        Self(self.0.join(name).into())
    }

    /// The way down to it from a `folder` that holds it, which is empty if it is that folder.
    pub(crate) fn below(&self, folder: &Self) -> Option<&Path> {
        let start = self.0.ancestors().find(|&it| is_one_place(it, &folder.0))?;
        self.0.strip_prefix(start).ok()
    }
}

impl PartialEq for RealPath {
    fn eq(&self, other: &Self) -> bool {
        is_one_place(&self.0, &other.0)
    }
}

impl Hash for RealPath {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        folded(&*self.0).hash(hasher);
    }
}

/// Only the file system knows whether it tells two spellings apart.
fn is_one_place(a: &Path, b: &Path) -> bool {
    a == b || folded(a) == folded(b) && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Whether both paths lead to one existing file.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| is_one_place(&a, &b)))
}

/// Refuses to write `output` if it is one of the files that it is made from.
///
/// # Errors
/// If it is.
pub fn check_is_not_input(
    output: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    // Resolving each of thousands of inputs is slow, and only one of the same length can be it.
    let len = |path: &Path| fs::metadata(path).map(|it| it.len()).ok();
    let Some(own_len) = len(output) else { return Ok(()) };
    let is_output = |input: &Path| len(input) == Some(own_len) && is_same_file(input, output);
    if inputs.into_iter().any(|input| is_output(input.as_ref())) {
        let error = Error::new("the output is also an input", "choose another name for the output");
        return Err(error.of_kind(ErrorKind::OutputIsInput).in_file(output));
    }
    Ok(())
}
