//! Paths, and the names that are made of them, in a form that is the same on every system.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// A file's name or path as text. Accents are composed with their letters, which macOS may store apart.
pub fn composed(name: impl AsRef<OsStr>) -> String {
    let name = name.as_ref().to_string_lossy();
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// A file's name without its extension, [`composed`].
pub(crate) fn stem(path: &Path) -> String {
    composed(path.file_stem().unwrap_or_default())
}

/// One text for all the spellings that Windows or macOS takes for the same name.
pub fn folded(name: impl AsRef<OsStr>) -> String {
    composed(name.as_ref().to_string_lossy().to_uppercase())
}

/// The absolute path, with the links followed in the part of it that exists.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    let split = |start: &Path| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?));
    let Some((mut real, missing)) = path.ancestors().find_map(split) else { return path };
    for part in missing.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
    }
    real
}

/// The file `name` beside `path`. An archive or a checkout may have changed how its accents are stored.
pub(crate) fn beside(path: &Path, name: &str) -> PathBuf {
    let forms =
        [name.into(), composed(name), name.nfd().collect()].map(|it| path.with_file_name(it));
    forms.iter().find(|it| it.exists()).unwrap_or(&forms[0]).clone()
}

/// The relative path from `folder` to `path`, with `/`. There is none to another drive, or if it is not Unicode.
pub(crate) fn relative(path: &Path, folder: &Path) -> Option<String> {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return None;
    }
    let up = folder.components().skip(shared).map(|_| Some(".."));
    let down = path.components().skip(shared).map(|part| part.as_os_str().to_str());
    Some(up.chain(down).collect::<Option<Vec<_>>>()?.join("/"))
}
