//! Joins the files' art, without letting one name stand for two things.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use super::file::{Import, Role};
use super::naming::sequences;
use crate::Warning;
use crate::model::{Art, Clip};
use crate::support::error::{Error, ErrorKind, Result};

pub(super) fn merge(mut imports: Vec<Import<'_>>, prefix_all: bool) -> Result<Art> {
    let implied = implied_clips(&imports);
    if prefix_all {
        // An animation that is named after its file already stays as it is.
        let is_own = |it: &Import<'_>| it.art.clips.iter().all(|clip| clip.name == it.name);
        imports.iter_mut().filter(|it| !is_own(it)).for_each(prefix_clips);
    } else {
        prefix_clashing_clips(&mut imports, &implied);
    }
    let mut art = Art::default();
    imports.into_iter().for_each(|import| art.append(import.art));
    for (name, pictures) in implied {
        let source = art.pictures[pictures[0]].source.clone();
        art.clips.push(Clip::new(name, pictures, source));
    }
    check_unique(
        "frame",
        art.pictures.iter().filter_map(|it| Some((it.name.as_deref()?, &*it.source))),
    )?;
    check_unique("animation", art.clips.iter().map(|it| (it.name.as_str(), &*it.source)))?;
    Ok(art)
}

/// The animations of numbered loose pictures, by the indices that the pictures will have.
fn implied_clips(imports: &[Import<'_>]) -> Vec<(String, Vec<usize>)> {
    let (mut by_folder, mut index) = (BTreeMap::<_, Vec<_>>::new(), 0);
    for import in imports {
        if import.role == Role::LoosePicture {
            by_folder
                .entry(import.folder.as_deref())
                .or_default()
                .push((index, import.name.as_str()));
        }
        index += import.art.pictures.len();
    }
    by_folder.into_iter().flat_map(|(folder, names)| sequences(names.into_iter(), folder)).collect()
}

/// Two characters may each have an `idle`: then all their animations take their files' names.
fn prefix_clashing_clips(imports: &mut [Import<'_>], implied: &[(String, Vec<usize>)]) {
    let own = imports.iter().flat_map(|it| &it.art.clips).map(|clip| &clip.name);
    let mut seen = BTreeSet::new();
    let clashing: BTreeSet<String> =
        own.chain(implied.iter().map(|it| &it.0)).filter(|&it| !seen.insert(it)).cloned().collect();
    for import in imports {
        let Some(clash) = import.art.clips.iter().find(|it| clashing.contains(&it.name)) else {
            continue;
        };
        let name = clash.name.clone();
        let message = format!(
            "another input also has an animation {name:?}, so this file's are named like \"{}/{name}\"; set `prefix_animations` to have that always, unwarned",
            prefix(import)
        );
        import.art.warnings.push(Warning::new(&import.path, message));
        prefix_clips(import);
    }
}

fn prefix_clips(import: &mut Import<'_>) {
    let prefix = prefix(import).to_owned();
    for clip in &mut import.art.clips {
        clip.name = format!("{prefix}/{}", clip.name);
    }
}

fn prefix<'a>(import: &'a Import<'_>) -> &'a str {
    let is_descriptor = !import.further_files.is_empty();
    let name =
        import.name.rsplit_once('.').filter(|_| is_descriptor).map_or(&*import.name, |it| it.0);
    // `hero/hero.aseprite` is `hero`.
    name.rsplit_once('/')
        .filter(|(folder, file)| folder.rsplit('/').next() == Some(file))
        .map_or(name, |it| it.0)
}

fn check_unique<'a>(what: &str, names: impl Iterator<Item = (&'a str, &'a Path)>) -> Result<()> {
    let mut sources = HashMap::new();
    for (name, source) in names {
        if let Some(first) = sources.insert(name, source) {
            let cause =
                format!("its {what} {name:?} has the same name as one from {}", first.display());
            let help = "rename one or `exclude` it; or, if they are in two inputs, give the folder above both";
            return Err(Error::new(cause, help).of_kind(ErrorKind::NameClash).in_file(source));
        }
    }
    Ok(())
}
