//! Orders a new sheet's rows so that every number compiled into the program keeps its meaning.

use std::collections::HashMap;

use tiny_atlas_format::{Animation, Document, MAX_FRAMES, Tables};

use crate::Error;
use crate::program::{Origin, Program};

/// Each compiled row holds what it stood for. An animation stays on its rows if they still spell
/// it, and otherwise gets new ones after them.
pub(crate) fn remap(program: &Program, new: &Document) -> Result<Tables, Error> {
    let compiled = &program.compiled;
    let by_name =
        HashMap::<_, _>::from_iter(new.animations.iter().map(|it| (it.name.as_str(), it)));
    let find = |name| by_name.get(name).copied().ok_or_else(|| gone("animation", name));
    let animations =
        (compiled.animations)().into_iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let mut sources = sources(program, new, &animations)?;

    let mut document = Document::default();
    document.pages.clone_from(&new.pages);
    for (&animation, old) in animations.iter().zip(compiled.tables.animations()) {
        let (mut start, len) = (usize::from(old.start), animation.frames().count());
        if !sources[start..].iter().copied().take(len).eq(animation.frames()) {
            start = sources.len();
            sources.extend(animation.frames());
        }
        if sources.len() > MAX_FRAMES {
            return Err(Error::new(
                format!("old and new frames are over the limit of {MAX_FRAMES}"),
                "rebuild the program",
            ));
        }
        let mut moved = animation.clone();
        (moved.start, moved.end) = (start as u16, (start + len - 1) as u16);
        document.animations.push(moved);
    }

    // Slices and events are numbered in order of name, so new ones have to be left out.
    let (slices, events) = ((compiled.slices)(), (compiled.events)());
    for source in sources {
        let mut frame = new.frames[source].clone();
        frame.slices.retain(|slice| slices.binary_search(&&*slice.name).is_ok());
        frame.events.retain(|event| events.binary_search(&&**event).is_ok());
        document.frames.push(frame);
    }
    let tables = document.tables(compiled.fps);
    for (what, old, kept) in
        [("slice", slices, &tables.slice_names), ("event", events, &tables.event_names)]
    {
        if let Some(name) =
            old.iter().find(|&&name| kept.binary_search_by(|it| it.as_str().cmp(name)).is_err())
        {
            return Err(gone(what, name));
        }
    }
    Ok(tables)
}

/// For each compiled row, its frame in `new`: by name, or else by its place in an animation, or
/// else by its place in the sheet.
fn sources(
    program: &Program,
    new: &Document,
    animations: &[&Animation],
) -> Result<Vec<usize>, Error> {
    let compiled = &program.compiled;
    let mut sources = vec![None; compiled.tables.frames().len()];
    for (animation, old) in animations.iter().zip(compiled.tables.animations()).rev() {
        let rows = &mut sources[old.start.into()..=old.end.into()];
        rows.iter_mut()
            .zip(animation.frames().cycle())
            .for_each(|(row, source)| *row = Some(source));
    }
    let named =
        new.frames.iter().enumerate().filter_map(|(at, it)| Some((it.name.as_deref()?, at)));
    let by_name = HashMap::<_, _>::from_iter(named);
    for (name, row) in (compiled.frames)() {
        let stand_in = sources[row].filter(|_| !program.is_used(row));
        sources[row] =
            Some(by_name.get(name).copied().or(stand_in).ok_or_else(|| gone("frame", name))?);
    }
    // A grid that gains columns renumbers its cells, but does not move them.
    let by_position = HashMap::<_, _>::from_iter(new.frames.iter().map(|it| it.position).zip(0..));
    let unnamed = |row: usize| match (&compiled.origin, compiled.tables.frames()[row]) {
        (Origin::Grid(_), old) => by_position.get(&[old.x, old.y]).copied(),
        _ => (row < new.frames.len()).then_some(row),
    };
    let resolve = |(row, source): (usize, Option<usize>)| {
        source.or_else(|| unnamed(row)).ok_or_else(|| gone("frame", row))
    };
    sources.into_iter().enumerate().map(resolve).collect()
}

fn gone(what: &str, name: impl std::fmt::Debug) -> Error {
    Error::new(
        format!("the {what} {name:?} has gone, but the program was compiled with it"),
        "put it back, or rebuild the program",
    )
}
