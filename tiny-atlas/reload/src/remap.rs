//! Orders a new sheet's rows so that every number compiled into the program keeps its meaning.

use std::collections::HashMap;

use tiny_atlas_build::Sheet;
use tiny_atlas_format::views::CastEntry;
use tiny_atlas_format::{Animation, Cast, Document, GridInfo, MAX_FRAMES, Tables};

use crate::Error;
use crate::compiled::CompiledCast;
use crate::groups::{Rows, cell_sources, glyph_sources};
use crate::positions::numbered_rows;
use crate::program::Program;

/// Each compiled row holds what it stood for. An animation stays on its rows if they still spell
/// it, and otherwise gets new ones after them. The words of the levels come with the tables.
pub(crate) fn remap(program: &Program, sheet: &Sheet) -> Result<(Tables, Vec<u32>), Error> {
    let new = sheet.document();
    let compiled = &program.compiled;
    let by_name =
        HashMap::<_, _>::from_iter(new.animations.iter().map(|it| (it.name.as_str(), it)));
    let find = |name| by_name.get(name).copied().ok_or_else(|| gone("animation", name));
    let mut animations =
        (compiled.animations)().into_iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let find =
        |&name| new.grids.iter().find(|it| it.name == name).ok_or_else(|| gone("grid", name));
    let grids = compiled.grids.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let mut sources = sources(program, new, &animations, &grids)?;

    let casts = compiled.casts.iter().map(|cast| cast_table(cast, new, &by_name, &mut animations));
    let casts = casts.collect::<Result<_, _>>()?;

    let mut document = Document::default();
    document.pages.clone_from(&new.pages);
    let mut rows = Rows::new(&mut sources);
    for (index, grid) in grids.into_iter().enumerate() {
        document.grids.push(rows.moved_grid(grid, compiled, index));
    }
    for &name in compiled.fonts {
        let font = new.fonts.iter().find(|it| it.name == name).ok_or_else(|| gone("font", name))?;
        document.fonts.push(rows.moved_font(font));
    }
    let level_words = program.levels().words(sheet.levels(), &mut rows)?;
    check_count(sources.len())?;
    for (at, &animation) in animations.iter().enumerate() {
        let mut start = compiled.tables.animations().get(at).map_or(0, |old| old.start.into());
        let len = animation.frames().count();
        if !sources[start..].iter().copied().take(len).eq(animation.frames()) {
            start = sources.len();
            sources.extend(animation.frames());
        }
        check_count(sources.len())?;
        let mut moved = animation.clone();
        moved.start = start as u16;
        moved.end = (start + len - 1) as u16;
        document.animations.push(moved);
    }

    // Slices and events are numbered in order of name, so new ones have to be left out.
    let slices = (compiled.slices)();
    let events = (compiled.events)();
    for source in sources {
        let mut frame = new.frames[source].clone();
        frame.slices.retain(|slice| slices.binary_search(&&*slice.name).is_ok());
        frame.events.retain(|event| events.binary_search(&&**event).is_ok());
        document.frames.push(frame);
    }
    let mut tables = document.tables(compiled.fps);
    tables.casts = casts;
    for (what, old, kept) in
        [("slice", slices, &tables.slice_names), ("event", events, &tables.event_names)]
    {
        if let Some(name) =
            old.iter().find(|&&name| kept.binary_search_by(|it| it.as_str().cmp(name)).is_err())
        {
            return Err(gone(what, name));
        }
    }
    Ok((tables, level_words))
}

/// A compiled cast's table in `new`. An animation that the program has no name for, such as new art
/// for a facing that was mirrored, is added to `animations`.
fn cast_table<'a>(
    compiled: &CompiledCast,
    new: &Document,
    by_name: &HashMap<&str, &'a Animation>,
    animations: &mut Vec<&'a Animation>,
) -> Result<Vec<u8>, Error> {
    let CompiledCast { name, actors, states, facings } = *compiled;
    let cast = new.casts.iter().find(|it| it.name == name).ok_or_else(|| gone("cast", name))?;
    let mut old = Cast::new(name.into(), String::new());
    [old.actors, old.states, old.facings] =
        [actors, states, facings].map(|names| names.iter().map(|&it| it.into()).collect());
    let mut rows = HashMap::<_, _>::from_iter(animations.iter().map(|&it| &it.name).zip(0..));
    let mut table = Vec::new();
    for role in old.roles() {
        let found = cast.animation(role, |name| by_name.get(name).copied());
        let (animation, is_mirrored) =
            found.ok_or_else(|| gone("animation", cast.animation_name(role)))?;
        let row = *rows.entry(&animation.name).or_insert_with(|| {
            animations.push(animation);
            animations.len() - 1
        });
        table.extend(CastEntry::encode(row as u16, is_mirrored));
    }
    Ok(table)
}

/// For each compiled row, its frame in `new`: by its place in a grid, or by a name that is its own, or
/// by its place in an animation, or else by its number or its place in the sheet.
fn sources(
    program: &Program,
    new: &Document,
    animations: &[&Animation],
    grids: &[&GridInfo],
) -> Result<Vec<usize>, Error> {
    let compiled = &program.compiled;
    let mut sources = vec![None; compiled.tables.frames().len()];
    for (animation, old) in animations.iter().zip(compiled.tables.animations()) {
        let rows = &mut sources[old.start.into()..=old.end.into()];
        rows.iter_mut()
            .zip(animation.frames().cycle())
            .for_each(|(row, source)| *row = Some(source));
    }
    // Only the words of the levels lead to their rows, and those are written anew.
    for &row in &program.levels().rows {
        sources[row] = Some(row.min(new.frames.len() - 1));
    }
    for (row, source) in glyph_sources(compiled, new) {
        sources.get_mut(row).into_iter().for_each(|it| *it = Some(source));
    }
    let named =
        new.frames.iter().enumerate().filter_map(|(at, it)| Some((it.name.as_deref()?, at)));
    let by_name = HashMap::<_, _>::from_iter(named);
    let mut numbered = numbered_rows(compiled, new, animations);
    for (row, source) in cell_sources(compiled, grids) {
        sources[row] = Some(source.ok_or_else(|| gone("cell of a grid, frame", row))?);
        numbered.insert(row);
    }
    for (name, row) in (compiled.frames)() {
        if sources[row].is_some() && numbered.contains(&row) {
            continue;
        }
        let stand_in = sources[row].filter(|_| !program.is_used(row));
        sources[row] =
            Some(by_name.get(name).copied().or(stand_in).ok_or_else(|| gone("frame", name))?);
    }
    let unnamed = |row: usize| (row < new.frames.len()).then_some(row);
    let resolve = |(row, source): (usize, Option<usize>)| {
        source.or_else(|| unnamed(row)).ok_or_else(|| gone("frame", row))
    };
    sources.into_iter().enumerate().map(resolve).collect()
}

fn check_count(rows: usize) -> Result<(), Error> {
    let cause = || format!("old and new frames are over the limit of {MAX_FRAMES}");
    if rows > MAX_FRAMES { Err(Error::new(cause(), "rebuild the program")) } else { Ok(()) }
}

fn gone(what: &str, name: impl std::fmt::Debug) -> Error {
    Error::new(
        format!("the {what} {name:?} has gone, but the program was compiled with it"),
        "put it back, or rebuild the program",
    )
}
