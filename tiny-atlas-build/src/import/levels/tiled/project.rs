//! Finds the `.tiled-project` that a map belongs to, which has its classes' defaults and its enums.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::import::descriptor::Tree;
use crate::import::levels::files::Files;
use crate::support::error::Result;
use crate::support::files::folder_of;
use crate::support::identity::RealPath;
use crate::support::paths::{composed, resolved};

/// How many of the folders above a map have their subfolders searched too.
const NEAR: usize = 2;

/// The project of each folder of maps that has been asked about.
#[derive(Default)]
pub(in crate::import::levels) struct Projects(HashMap<PathBuf, Option<Rc<Tree>>>);

impl Projects {
    /// The nearest project in or above the map's folder, or beside that if it lists the folder. The search
    /// ends at the top of the crate or the repository.
    pub(super) fn of(&mut self, map: &Path, files: &mut Files<'_>) -> Result<Option<Rc<Tree>>> {
        let folder = resolved(folder_of(map));
        if !self.0.contains_key(&folder) {
            let project = find(&folder, files)?;
            self.0.insert(folder.clone(), project);
        }
        Ok(self.0[&folder].clone())
    }
}

fn find(maps: &Path, files: &mut Files<'_>) -> Result<Option<Rc<Tree>>> {
    let lists_maps = |path: &Path, project: &Tree| {
        let mut folders = project.list("folders").iter().filter_map(Tree::as_text);
        let maps = RealPath::of(maps);
        folders.any(|folder| maps.below(&RealPath::of(&path.with_file_name(folder))).is_some())
    };
    for (height, folder) in maps.ancestors().enumerate() {
        let own = entries(folder);
        let mut projects = Vec::new();
        for path in own.iter().filter(|it| is_project(it)) {
            let project = files.parse_shared(path)?;
            projects.push((!lists_maps(path, &project), project));
        }
        if let Some((_, project)) = projects.into_iter().min_by_key(|(is_unlisted, _)| *is_unlisted)
        {
            return Ok(Some(project));
        }
        let subfolders = own.iter().filter(|it| height < NEAR && it.is_dir());
        for path in subfolders.flat_map(|it| entries(it)).filter(|it| is_project(it)) {
            // One that is damaged is probably some other folder's.
            match files.parse_shared(&path) {
                Ok(project) if lists_maps(&path, &project) => return Ok(Some(project)),
                _ => _ = files.read.remove(&path),
            }
        }
        if own.iter().any(|it| it.ends_with("Cargo.toml") || it.ends_with(".git")) {
            break;
        }
    }
    Ok(None)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths =
        Vec::from_iter(folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()));
    paths.sort_by_cached_key(|path| composed(path));
    paths
}

fn is_project(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tiled-project"))
        && !is_hidden
        && path.is_file()
}
