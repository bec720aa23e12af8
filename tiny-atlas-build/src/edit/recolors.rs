//! Copies of art in other colours.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::colors::Nearest;
use crate::image::Image;
use crate::image::color::{Rgb, hex};
use crate::model::{Art, Clip, Picture, Tileset};
use crate::settings::{HexColor, RecolorSettings};
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::hint::suggest;
use crate::support::limits::{MAX_DECODED_BYTES, check_frames, too_large};

/// The index of each copy, with that of its original.
#[derive(Default)]
pub(super) struct Copies {
    pub(super) pictures: Vec<(usize, usize)>,
    pub(super) clips: Vec<(usize, usize)>,
}

/// Adds the copies. Each is made from the art as it was before any of them.
pub(super) fn add_copies(
    recolors: &BTreeMap<String, RecolorSettings>,
    art: &mut Art,
) -> Result<Copies> {
    let mut added = Added { first_picture: art.pictures.len(), ..Added::default() };
    let mut errors = Vec::new();
    for (name, settings) in recolors {
        if let Err(error) = added.add(name, settings, art) {
            let error = error.of_kind(ErrorKind::Settings).at(format_args!("recolor {name:?}"));
            errors.push(error.on_line(settings.line.as_ref()));
        }
    }
    Error::check_all(errors)?;
    let pictures = (art.pictures.len()..).zip(added.pictures.iter().map(|(original, _)| *original));
    let clips = (art.clips.len()..).zip(added.clips.iter().map(|(original, _)| *original));
    let copies = Copies { pictures: pictures.collect(), clips: clips.collect() };
    art.pictures.extend(added.pictures.into_iter().map(|(_, copy)| copy));
    art.clips.extend(added.clips.into_iter().map(|(_, copy)| copy));
    art.groups.grids.append(&mut added.grids);
    Ok(copies)
}

/// What follows `start` in a name that begins with that word or number: `slime/walk` and `slime2`
/// begin with `slime`, but `slimeball` does not, and nor does `m/10` begin with `m/1`.
pub(super) fn after<'a>(start: &str, name: &'a str) -> Option<&'a str> {
    let rest = name.strip_prefix(start)?;
    let continues_word =
        start.ends_with(char::is_alphabetic) && rest.starts_with(char::is_lowercase);
    let continues_number = start.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric);
    (!continues_word && !continues_number).then_some(rest)
}

/// The copies so far, each with the index of its original.
#[derive(Default)]
struct Added {
    /// The index that the first of `pictures` will have.
    first_picture: usize,
    pictures: Vec<(usize, Picture)>,
    clips: Vec<(usize, Clip)>,
    grids: Vec<Tileset>,
    pixel_bytes: u64,
}

impl Added {
    fn add(&mut self, name: &str, settings: &RecolorSettings, art: &Art) -> Result<()> {
        let Some(of) =
            settings.of.as_deref().filter(|it| !it.is_empty() && !settings.colors.is_empty())
        else {
            let help =
                "write it like `of = \"slime\"` and `colors = { \"#5ab552\" = \"#b55252\" }`";
            return Err(Error::new("it needs both `of` and `colors`", help));
        };
        let of = of.trim_end_matches('/');
        let renamed = |old: &str| Some(format!("{name}{}", after(of, old)?));
        let new_name = |index: usize| renamed(art.pictures[index].name.as_deref()?);

        let mut originals =
            BTreeSet::from_iter((0..art.pictures.len()).filter(|&it| new_name(it).is_some()));
        let mut clips = Vec::new();
        for (index, clip) in art.clips.iter().enumerate() {
            // The tags of `slime.aseprite` need not be named after it.
            let is_of_its_frames = || clip.pictures.iter().all(|it| originals.contains(it));
            let own_name = renamed(&clip.name);
            clips.extend(
                own_name
                    .or_else(|| is_of_its_frames().then(|| format!("{name}/{}", clip.name)))
                    .map(|it| (index, it)),
            );
        }
        let grids =
            Vec::from_iter(art.groups.grids.iter().filter_map(|it| Some((it, renamed(&it.name)?))));
        originals.extend(clips.iter().flat_map(|&(index, _)| &art.clips[index].pictures));
        originals.extend(grids.iter().flat_map(|(grid, _)| &grid.pictures));
        if originals.is_empty() {
            let frames = art.pictures.iter().filter_map(|it| it.name.as_deref());
            let help = suggest("frame", of, art.clips.iter().map(|it| &*it.name).chain(frames));
            return Err(Error::new(format!("no name begins with {of:?}"), help));
        }
        check_colors_are_there(settings, of, originals.iter().map(|&it| &*art.pictures[it].image))?;
        check_frames(self.first_picture + self.pictures.len() + originals.len())?;

        let new_index = HashMap::<_, _>::from_iter(
            originals.iter().zip(self.first_picture + self.pictures.len()..),
        );
        let moved = |pictures: &[usize]| pictures.iter().map(|it| new_index[it]).collect();
        let mut images = HashMap::new();
        for &index in &originals {
            let original = &art.pictures[index];
            let image = images.entry(Arc::as_ptr(&original.image)).or_insert_with(|| {
                self.pixel_bytes += size_of_val(original.image.pixels()) as u64;
                Arc::new(recolored(&original.image, &settings.colors))
            });
            if self.pixel_bytes > MAX_DECODED_BYTES {
                return Err(too_large("the recoloured art", MAX_DECODED_BYTES));
            }
            self.pictures.push((
                index,
                Picture { name: new_name(index), image: image.clone(), ..original.clone() },
            ));
        }
        for (index, name) in clips {
            let original = &art.clips[index];
            self.clips.push((
                index,
                Clip { name, pictures: moved(&original.pictures), ..original.clone() },
            ));
        }
        for (grid, name) in grids {
            self.grids.push(Tileset {
                name,
                columns: grid.columns,
                pictures: moved(&grid.pictures),
            });
        }
        self.check_names_are_new(art)
    }

    fn check_names_are_new(&self, art: &Art) -> Result<()> {
        let pictures = art.pictures.iter().chain(self.pictures.iter().map(|(_, it)| it));
        let clips = art.clips.iter().chain(self.clips.iter().map(|(_, it)| it));
        let frames = pictures.flat_map(|it| &it.name).map(|name| ("frame", name));
        let animations = clips.map(|it| ("animation", &it.name));
        let grids = art.groups.grids.iter().chain(&self.grids).map(|it| ("grid", &it.name));
        let mut seen = HashSet::new();
        match frames.chain(animations).chain(grids).find(|&it| !seen.insert(it)) {
            Some((what, name)) => {
                let cause =
                    format!("its copy would be the {what} {name:?}, which is there already");
                Err(Error::new(cause, "give the recolor another name")
                    .of_kind(ErrorKind::NameClash))
            }
            None => Ok(()),
        }
    }
}

fn check_colors_are_there<'a>(
    settings: &RecolorSettings,
    of: &str,
    images: impl Iterator<Item = &'a Image>,
) -> Result<()> {
    let runs = images.flat_map(|image| image.pixels().chunk_by(|a, b| a == b));
    let present = BTreeSet::<Rgb>::from_iter(
        runs.map(|run| run[0]).filter(|it| it[3] != 0).map(|[r, g, b, _]| [r, g, b]),
    );
    let missing = Vec::from_iter(settings.colors.keys().filter(|it| !present.contains(&it.0)));
    if missing.is_empty() {
        return Ok(());
    }
    let nearest = Nearest::new(present.into_iter().collect());
    let faults = missing.into_iter().map(|color| match &nearest {
        Some(nearest) => {
            format!("{color}; the nearest is {}", hex(nearest.to(color.0.map(i32::from))))
        }
        None => color.to_string(),
    });
    Err(Error::new(
        format!("no pixel of {of:?} has the colour:"),
        "name the colours as the art has them",
    )
    .listing(faults))
}

fn recolored(image: &Image, colors: &BTreeMap<HexColor, HexColor>) -> Image {
    let mut image = image.clone();
    for pixel in image.pixels_mut().iter_mut().filter(|pixel| pixel[3] != 0) {
        let [r, g, b, alpha] = *pixel;
        if let Some(&HexColor([r, g, b])) = colors.get(&HexColor([r, g, b])) {
            *pixel = [r, g, b, alpha];
        }
    }
    image
}
