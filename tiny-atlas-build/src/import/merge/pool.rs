//! Every file's pictures in one list, while some are merged or dropped.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::mem::take;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::Cast;
use crate::import::file::{Import, Role};
use crate::import::naming::make_unique;
use crate::model::{Art, Clip, Groups, Picture};
use crate::support::error::Warning;

pub(super) struct Pool {
    /// All but the clips and casts, which stay with their files.
    pub(super) art: Art,
    pub(super) files: Vec<File>,
    /// The animations of numbered loose pictures, and those that were added last.
    pub(super) implied: Vec<Clip>,
    /// For each picture: itself, the equal one that stands in for it, or none if it is dropped.
    pub(super) survivors: Vec<Option<usize>>,
    /// Each picture sorts by where its group begins, then by its place in the group.
    pub(super) places: Vec<(usize, usize)>,
}

pub(super) struct File {
    pub(super) path: Arc<Path>,
    pub(super) name: String,
    pub(super) folder: Option<String>,
    pub(super) role: Role,
    pub(super) gives_way: bool,
    pub(super) is_prefixed: bool,
    /// Whether some frame of it is another file's too.
    pub(super) has_twin: bool,
    has_pages: bool,
    pub(super) pictures: Range<usize>,
    pub(super) clips: Vec<Clip>,
    pub(super) optional_clips: Vec<Clip>,
    casts: Vec<Cast>,
}

impl Pool {
    pub(super) fn new(imports: Vec<Import<'_>>) -> Self {
        let (mut art, mut files) = (Art::default(), Vec::new());
        for mut import in imports {
            let start = art.pictures.len();
            let clips = import.art.clips.iter_mut().chain(&mut import.optional_clips);
            clips.flat_map(|clip| &mut clip.pictures).for_each(|index| *index += start);
            art.pictures.append(&mut import.art.pictures);
            import.art.groups.renumber(|at| Some(start + at));
            art.groups.grids.append(&mut import.art.groups.grids);
            art.groups.fonts.append(&mut import.art.groups.fonts);
            art.slice_notes.append(&mut import.art.slice_notes);
            art.palettes.append(&mut import.art.palettes);
            art.warnings.append(&mut import.art.warnings);
            let Import { path, name, folder, role, gives_way, is_prefixed, optional_clips, .. } =
                import;
            let (pictures, clips, has_pages) =
                (start..art.pictures.len(), import.art.clips, !import.further_files.is_empty());
            files.push(File {
                path,
                name,
                folder,
                role,
                gives_way,
                is_prefixed,
                has_twin: false,
                has_pages,
                pictures,
                clips,
                optional_clips,
                casts: import.art.casts,
            });
        }
        let indices = 0..art.pictures.len();
        Self {
            art,
            files,
            implied: Vec::new(),
            survivors: indices.clone().map(Some).collect(),
            places: indices.map(|at| (at, 0)).collect(),
        }
    }

    /// The indices and names of a file's named pictures that are not dropped.
    pub(super) fn names<'a>(
        &'a self,
        file: &File,
    ) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        file.pictures.clone().filter_map(|at| {
            Some((self.survivors[at].and(Some(at))?, self.art.pictures[at].name.as_deref()?))
        })
    }

    pub(super) fn warn(&mut self, file: usize, message: impl Display) {
        self.art.warnings.push(Warning::new(&self.files[file].path, message));
    }

    /// Makes one cast of those that differ only in their actors, and keeps the others apart.
    fn join_casts(&mut self) {
        let (mut places, casts) = (HashMap::new(), &mut self.art.casts);
        for cast in self.files.iter_mut().flat_map(|file| take(&mut file.casts)) {
            let Cast { name, pattern, states, facings, mirrors, .. } = cast.clone();
            let at =
                *places.entry((name, pattern, states, facings, mirrors)).or_insert(casts.len());
            match casts.get_mut(at) {
                Some(first) => first.actors.extend(cast.actors),
                None => casts.push(cast),
            }
        }
        for cast in casts.iter_mut() {
            let mut seen = HashSet::new();
            cast.actors.retain(|actor| seen.insert(actor.clone()));
        }
        for (old, new) in make_unique(casts.iter_mut().map(|it| &mut it.name)) {
            let last = self.files.iter().rposition(|it| it.role == Role::Sheet).unwrap_or(0);
            self.warn(
                last,
                format_args!("two sheets have a cast {old:?}, so one is kept as {new:?}"),
            );
        }
    }

    pub(super) fn into_art(mut self) -> Art {
        self.join_casts();
        let own = self.files.iter_mut().flat_map(|file| take(&mut file.clips));
        let mut clips = Vec::from_iter(own.chain(self.implied));
        let mut kept: Vec<(usize, Picture)> =
            take(&mut self.art.pictures).into_iter().enumerate().collect();
        kept.retain(|&(at, _)| self.survivors[at] == Some(at));
        kept.sort_by_key(|&(at, _)| self.places[at]);
        let mut new_indices = vec![0; self.survivors.len()];
        kept.iter().enumerate().for_each(|(new, &(old, _))| new_indices[old] = new);
        for clip in &mut clips {
            clip.pictures = clip
                .pictures
                .iter()
                .filter_map(|&at| Some(new_indices[self.survivors[at]?]))
                .collect();
        }
        self.art.groups.renumber(|at| Some(new_indices[self.survivors[at]?]));
        let Groups { grids, fonts } = &mut self.art.groups;
        // An image and its packed sheet have the same grid.
        let mut seen = HashSet::new();
        grids.retain(|grid| seen.insert(grid.clone()));
        let renamed = [
            make_unique(grids.iter_mut().map(|it| &mut it.name)),
            make_unique(fonts.iter_mut().map(|it| &mut it.info.name)),
        ];
        for ((old, new), (_, picture)) in
            renamed.concat().into_iter().zip(kept.first().into_iter().cycle())
        {
            let message =
                format!("two inputs have a grid or a font {old:?}, so one is kept as {new:?}");
            self.art.warnings.push(Warning::new(&picture.source, message));
        }
        Art { pictures: kept.into_iter().map(|(_, picture)| picture).collect(), clips, ..self.art }
    }
}

impl File {
    /// Its name without a descriptor's extension.
    pub(super) fn stem(&self) -> &str {
        self.name
            .rsplit_once('.')
            .filter(|(_, extension)| self.has_pages && !extension.contains('/'))
            .map_or(&self.name, |it| it.0)
    }

    /// What its animations are named after: `hero/hero.aseprite` is `hero`.
    pub(super) fn prefix(&self) -> &str {
        let stem = self.stem();
        stem.rsplit_once('/')
            .filter(|(folder, file)| folder.rsplit('/').next() == Some(file))
            .map_or(stem, |it| it.0)
    }

    pub(super) fn prefix_clips(&mut self) {
        let prefix = self.prefix().to_owned();
        for clip in self.clips.iter_mut().chain(&mut self.optional_clips) {
            clip.name = format!("{prefix}/{}", clip.name);
        }
        // Where its sources stand in for all its animations, they keep their names.
        for cast in self.casts.iter_mut().filter(|_| !self.clips.is_empty()) {
            cast.pattern = format!("{prefix}/{}", cast.pattern);
        }
    }

    pub(super) fn is_packed_already(&self) -> bool {
        matches!(self.role, Role::Sheet | Role::AsepriteExport | Role::Descriptor)
    }
}
