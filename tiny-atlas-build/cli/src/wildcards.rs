//! Patterns such as `art\*.png`, which the shells of Windows leave to the program.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use tiny_atlas_build::__private::composed;
use tiny_atlas_build::Error;

const WILDCARDS: [char; 2] = ['*', '?'];

/// The `paths`, each pattern among them replaced by the files and folders that it matches, in order of name.
pub(crate) fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut expanded = Vec::new();
    for path in paths {
        let Some(folder) = fixed_folder(path) else {
            expanded.push(path.clone());
            continue;
        };
        let mut found = vec![folder.to_owned()];
        for part in path.strip_prefix(folder).unwrap_or(path) {
            found = found.iter().flat_map(|folder| matches(folder, part)).collect();
        }
        if found.is_empty() {
            let help = "check the path: `*` stands for any characters of one name, and `?` for one";
            return Err(Error::new("no file matches it", help).in_file(path));
        }
        expanded.append(&mut found);
    }
    Ok(expanded)
}

/// If `path` is a pattern, the folder before its first wildcard. A file that has such a name is no pattern.
pub(crate) fn fixed_folder(path: &Path) -> Option<&Path> {
    let patterns = path.ancestors().filter(|it| it.file_name().is_some_and(has_wildcard));
    patterns.last().filter(|_| path.symlink_metadata().is_err())?.parent()
}

fn has_wildcard(name: &OsStr) -> bool {
    name.to_string_lossy().contains(WILDCARDS)
}

/// The entries of `folder` that one `part` of a pattern matches. As in a shell, a hidden one needs its dot spelt out.
fn matches(folder: &Path, part: &OsStr) -> Vec<PathBuf> {
    if !has_wildcard(part) {
        return Vec::from_iter(Some(folder.join(part)).filter(|it| it.exists()));
    }
    let part = composed(part);
    // Brackets are common in the names of downloaded files, and mean nothing special on Windows.
    let pattern = globset::escape(&part).replace("[*]", "*").replace("[?]", "?");
    let glob = GlobBuilder::new(&pattern)
        .case_insensitive(cfg!(any(windows, target_os = "macos")))
        .build();
    let Ok(matcher) = glob.map(|it| it.compile_matcher()) else { return Vec::new() };
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.map(|it| (composed(it.file_name()), it.file_name())));
    names.retain(|(name, _)| {
        matcher.is_match(name) && (part.starts_with('.') || !name.starts_with('.'))
    });
    names.sort();
    names.into_iter().map(|(_, name)| folder.join(name)).collect()
}
