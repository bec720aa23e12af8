//! Joins the files' art, without letting one name stand for two things.

mod additions;
mod animations;
mod frames;
mod multi_pack;
mod pool;

use pool::Pool;

use super::file::Import;
use crate::model::Art;
use crate::settings::Settings;
use crate::support::error::{Error, ErrorKind, Result};

pub(super) fn merge(imports: Vec<Import<'_>>, settings: &Settings) -> Result<Art> {
    let (prefix_frames, prefix_animations) =
        (settings.prefix_frames == Some(true), settings.prefixes_animations());
    let mut pool = Pool::new(imports);
    // A font of the settings takes the place of an input sheet's.
    for font in
        pool.art.groups.fonts.extract_if(.., |it| settings.fonts.contains_key(&it.info.name))
    {
        let glyphs = font.pictures.values().filter(|&&at| pool.art.pictures[at].name.is_none());
        glyphs.for_each(|&at| pool.survivors[at] = None);
    }
    frames::drop_exports(&mut pool);
    let joined = multi_pack::joined(&pool);
    if prefix_frames {
        frames::prefix(&mut pool);
    }
    let mut clashes = frames::settle(&mut pool, prefix_frames);
    clashes.extend(animations::settle(&mut pool, prefix_animations));
    if !clashes.is_empty() {
        let cause = format!(
            "names clash in {} place{}:",
            clashes.len(),
            if clashes.len() == 1 { "" } else { "s" }
        );
        let help = "set `prefix_frames` and `prefix_animations` to name art after its file, or `exclude` one of each pair; \
                    if they are in two inputs, give the folder above both";
        return Err(Error::new(cause, help).listing(clashes).of_kind(ErrorKind::NameClash));
    }
    additions::admit(&mut pool, joined, prefix_animations);
    Ok(pool.into_art())
}
