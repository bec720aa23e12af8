//! `unpack`: a PNG for each frame, under a name that is safe on every system.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use tiny_atlas_build::__private::{Output, check_is_not_input, folded};
use tiny_atlas_build::{Document, Error, Image};

use crate::arguments::Unpack;
use crate::output::{self, counted};

/// Leaves room within a file name's 255 bytes for a suffix and the extension.
const MAX_PART_BYTES: usize = 200;

pub(crate) fn run(arguments: &Unpack) -> Result<(), Error> {
    let sheet = arguments.sheet.open()?;
    let folder = &arguments.output;
    let images = sheet.frame_images()?;
    let wanted = wanted_names(sheet.document());
    let names = safe_names(&wanted);
    let paths = Vec::from_iter(names.iter().map(|name| folder.join(format!("{name}.png"))));
    for path in &paths {
        check_no_link(folder, path)?;
        check_is_not_input(path, sheet.sources())?;
    }
    for (wanted, name) in wanted.iter().zip(&names).filter(|(wanted, name)| wanted != name) {
        output::report("warning", format_args!("frame {wanted:?} is written as \"{name}.png\""));
    }
    let bar = output::progress_bar().with_message("writing");
    bar.set_length(paths.len() as u64);
    let mut files = Output::default();
    let written = bar
        .wrap_iter(images.zip(&paths))
        .filter(|(image, path)| !shows(path, image))
        .try_for_each(|(image, path)| files.replace(path, &image.to_png()));
    drop(bar);
    output::warn(files.into_warnings());
    written?;
    output::print(&format!("{}: {}\n", folder.display(), counted(paths.len(), "frame")))
}

/// Whether a file is that picture already, however it was saved.
fn shows(path: &Path, image: &Image) -> bool {
    path.symlink_metadata().is_ok_and(|it| it.is_file())
        && std::fs::read(path).is_ok_and(|old| {
            Image::from_png(&old).is_ok_and(|old| old == *image) || old == image.to_png()
        })
}

/// Each frame's own name, or else one that packs back into its animation.
fn wanted_names(document: &Document) -> Vec<String> {
    let animations = document.first_animations();
    let name = |index: usize| match (&document.frames[index].name, animations[index]) {
        (Some(name), _) => name.clone(),
        (None, Some(it)) => format!("{}_{}", it.name, index - usize::from(it.start)),
        (None, None) => index.to_string(),
    };
    (0..document.frames.len()).map(name).collect()
}

/// Relative paths, without the extension, that differ even where letter case does not count.
fn safe_names(wanted: &[String]) -> Vec<String> {
    let mut names = Vec::from_iter(wanted.iter().map(|name| safe_path(name)));
    // A name that needs no change has first claim to itself.
    let mut order = Vec::from_iter(0..names.len());
    order.sort_by_key(|&at| names[at] != wanted[at]);
    let mut taken = HashSet::new();
    let mut counts = HashMap::new();
    let mut repeats = Vec::new();
    repeats.extend(order.into_iter().filter(|&at| !taken.insert(folded(&names[at]))));
    for at in repeats {
        let name = names[at].clone();
        let count = counts.entry(folded(&names[at])).or_insert(1);
        while !taken.insert(folded(&names[at])) {
            *count += 1;
            names[at] = format!("{name}-dup{count}");
        }
    }
    names
}

fn safe_path(name: &str) -> String {
    let parts = Vec::from_iter(name.split(['/', '\\']).filter(|part| !part.is_empty()));
    let Some((file, folders)) = parts.split_last() else { return "_".into() };
    // No folder may be named like another frame's file, nor end as Windows forbids.
    let folder = |part: &&str| match safe_part(part) {
        part if part.ends_with(['.', ' ']) || folded(&part).ends_with(".PNG") => part + "_/",
        part => part + "/",
    };
    String::from_iter(folders.iter().map(folder)) + &safe_part(file)
}

fn safe_part(part: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || "<>:\"|?*".contains(c);
    let part = part[..part.floor_char_boundary(MAX_PART_BYTES)].replace(is_unsafe, "_");
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    );
    // A leading dot would make `..` climb, and any other file hide.
    if is_device || part.starts_with('.') { format!("_{part}") } else { part }
}

fn check_no_link(folder: &Path, path: &Path) -> Result<(), Error> {
    let mut between =
        path.ancestors().skip(1).take_while(|&above| above != folder && above.starts_with(folder));
    match between.find(|above| above.is_symlink()) {
        Some(link) => Err(Error::new(
            "this link could lead out of the output folder",
            "unpack into an empty folder",
        )
        .in_file(link)),
        None => Ok(()),
    }
}
