//! Different things that have one name.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

use super::pool::Pool;
use crate::support::error::{Error, ErrorKind};
use crate::support::paths::composed;

/// Things of one kind and one name, in several files.
pub(super) struct Clash {
    pub(super) what: &'static str,
    pub(super) name: String,
    /// The indices of the files.
    pub(super) files: Vec<usize>,
}

impl Clash {
    /// A name for the thing in each file, made of what tells those files apart. None of them keeps
    /// the shared name, so that no new file can take it over.
    pub(super) fn distinct_names(&self, pool: &Pool) -> Option<Vec<String>> {
        let parts: [fn(&Path) -> Option<&OsStr>; 3] =
            [Path::extension, Path::file_name, |path| path.parent()?.file_name()];
        parts.into_iter().find_map(|part| {
            let name = |&file: &usize| {
                Some(format!("{}-{}", self.name, composed(part(&pool.files[file].source.path)?)))
            };
            let names = self.files.iter().map(name).collect::<Option<Vec<_>>>()?;
            (HashSet::<&String>::from_iter(&names).len() == names.len()).then_some(names)
        })
    }

    /// Warns that the thing in `file` has been given one of those names.
    pub(super) fn warn_of_renaming(&self, pool: &mut Pool, file: usize, new_name: &str) {
        let Self { what, name, .. } = self;
        pool.warn(
            file,
            format_args!(
                "another input has the {what} {name:?} too, so this one is named {new_name:?}"
            ),
        );
    }
}

/// One error that lists them all.
pub(super) fn describe(clashes: &[Clash], pool: &Pool) -> Option<Error> {
    let mut lines = Vec::new();
    let mut culprits = Vec::new();
    for Clash { what, name, files } in clashes {
        let first = pool.files[files[0]].source.path.display();
        for file in files[1..].iter().map(|&index| &pool.files[index]) {
            let path = file.source.path.display();
            lines
                .push(format!("{path}: its {what} {name:?} has the same name as one from {first}"));
            culprits.extend(pool.paths_of(file));
        }
    }
    let cause = match lines.len() {
        0 => return None,
        1 => "names clash in 1 place:".into(),
        count => format!("names clash in {count} places:"),
    };
    let help = "rename one of each pair, or set `prefix_frames` and `prefix_animations` to name art after its file; \
                if they are in two inputs, give the folder above both";
    Some(
        Error::new(cause, help)
            .listing(lines)
            .of_kind(ErrorKind::NameClash)
            .with_culprits(culprits),
    )
}
