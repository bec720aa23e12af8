//! Joins the files' art, without letting one name stand for two things.

mod animations;
mod clashes;
mod copies;
mod frames;
mod groups;
mod multi_pack;
mod pool;
mod short_names;

use std::collections::HashSet;

use clashes::Clash;
use pool::Pool;

use super::{Context, FileArt};
use crate::model::Art;
use crate::support::error::Error;

/// The art of all the files. It is of no use if this has added to the `errors`.
///
/// `levels` are the names of those that are read from their editors' files.
pub(super) fn merge(
    files: Vec<FileArt>,
    levels: &HashSet<&str>,
    context: &Context<'_>,
    errors: &mut Vec<Error>,
) -> Art {
    let settings = context.settings;
    let mut pool = Pool::new(files);
    groups::drop_replaced_fonts(&mut pool, settings);
    groups::drop_replaced_levels(&mut pool, levels);
    copies::drop_exports(&mut pool);
    multi_pack::join(&mut pool);
    if settings.prefixes_frames() {
        frames::prefix(&mut pool);
    }
    copies::drop_lesser_formats(&mut pool);
    short_names::shorten(&mut pool, settings.prefixes_animations(), context.name_keys);
    let mut clashes: Vec<Clash> = frames::settle(&mut pool, settings.prefixes_frames());
    clashes.extend(animations::settle(
        &mut pool,
        settings.prefixes_animations(),
        context.name_keys,
    ));
    clashes.extend(groups::settle(&mut pool));
    errors.extend(clashes::describe(&clashes, &pool));
    let scale = shared_scale(&pool, errors);
    Art { scale, ..pool.into_art() }
}

/// The scale that all the files have. That of plain art is none.
fn shared_scale(pool: &Pool, errors: &mut Vec<Error>) -> Option<f32> {
    let files = Vec::from_iter(pool.files.iter().filter(|it| pool.kept(it).next().is_some()));
    let factor = |file: &pool::File| file.scale.unwrap_or(1.0);
    let count = |scale: f32| files.iter().filter(|it| factor(it) == scale).count();
    let first = files.first()?;
    if count(factor(first)) == files.len() {
        return first.scale;
    }
    let mut scales = Vec::from_iter(files.iter().map(|it| factor(it)));
    scales.sort_by(f32::total_cmp);
    let usual = scales.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?[0];
    let example = files.iter().find(|it| factor(it) == usual)?.source.path.display();
    for file in files.iter().filter(|it| factor(it) != usual) {
        let cause = format!("it is at a scale of {}, but {example} is at {usual}", factor(file));
        let help = "a sheet has one scale: pack it as a sheet of its own, whose `scale` can bring it to the other's";
        errors.push(
            Error::new(cause, help).in_file(&file.source.path).with_culprits(pool.paths_of(file)),
        );
    }
    None
}
