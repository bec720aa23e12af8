//! Patterns such as `art\*.png`, which the shells of Windows leave to the program.

use std::path::{Path, PathBuf};

use glob::MatchOptions;
use tiny_atlas_build::Error;

/// Puts in the place of each pattern among `paths` the files and folders that it matches, in order of name.
pub(crate) fn expand(paths: &mut Vec<PathBuf>) -> Result<(), Error> {
    for path in std::mem::take(paths) {
        match path.to_str().filter(|_| is_pattern(&path)) {
            Some(pattern) => paths.extend(matches(pattern).map_err(|error| error.in_file(&path))?),
            None => paths.push(path),
        }
    }
    Ok(())
}

/// Where a file's name may have these characters, that file is what is meant.
fn is_pattern(path: &Path) -> bool {
    let has_wildcard = |part| match part {
        std::path::Component::Normal(name) => name.to_string_lossy().contains(['*', '?']),
        _ => false,
    };
    path.components().any(has_wildcard) && path.symlink_metadata().is_err()
}

fn matches(pattern: &str) -> Result<Vec<PathBuf>, Error> {
    const HELP: &str = "check the path: `*` stands for any characters of one name, and `?` for one";
    let options = MatchOptions {
        case_sensitive: !cfg!(any(windows, target_os = "macos")),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    // Brackets are common in the names of downloaded folders, and mean nothing special on Windows.
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options)
        .map_err(|error| Error::new(format!("it is no pattern: {}", error.msg), HELP))?;
    let found = found.collect::<Result<Vec<_>, _>>().map_err(|error| Error::new(error, HELP))?;
    if found.is_empty() {
        return Err(Error::new("no file matches it", HELP));
    }
    Ok(found)
}
