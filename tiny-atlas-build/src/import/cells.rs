//! Cuts a file's pictures into the cells of its grid, and makes the animations over those.

use std::ops::Range;

use super::Reading;
use super::file_art::{ArtKind, FileArt};
use crate::image::{Cells, Cutting, Grid, Selection};
use crate::model::{Picture, Tileset};
use crate::settings::Merge;
use crate::support::error::{Error, Result};
use crate::support::limits::check_frames;

/// A grid, and the length of its one animation if the file's name states that.
struct Plan {
    grid: Grid,
    length: Option<u16>,
}

/// Cuts an image or an Aseprite file, if the settings or its name give it a grid. `parts` has the name and
/// the pictures of each thing that is cut by itself: the whole file, or each layer that it is split into.
pub(super) fn cut(
    reading: &mut Reading<'_>,
    mut file: FileArt,
    parts: &[(String, Range<usize>)],
) -> Result<FileArt> {
    let Some(plan) = plan(reading, &mut file, parts) else { return Ok(file) };
    let cuttings = parts
        .iter()
        .map(|(_, range)| Cutting::new(&plan.grid, file.art.pictures[range.start].canvas));
    let cuttings = Vec::from_iter(cuttings);
    if let Some(notes) = reading.context.notes {
        for ((name, range), cutting) in parts.iter().zip(&cuttings) {
            notes.add_cut(name, &file.art.pictures[range.clone()], cutting.as_ref().ok().copied());
        }
    }
    let cuttings = cuttings.into_iter().collect::<Result<Vec<_>>>()?;
    // Where each frame of an Aseprite file is one cell, its tags and slices hold as they are.
    let keeps_frames = file.kind.is_aseprite()
        && parts.iter().zip(&cuttings).all(|((_, range), it)| {
            range.len() > 1 && it.cell == file.art.pictures[range.start].canvas
        });
    // An animated image says how often it plays, whatever its frames are cut into.
    let repeat = file
        .art
        .clips
        .first()
        .filter(|_| file.kind == ArtKind::AnimatedImage)
        .map_or(0, |it| it.repeat);
    let wholes = if keeps_frames { Vec::new() } else { take_wholes(&mut file) };
    for ((name, range), cutting) in parts.iter().zip(cuttings) {
        let cells = match wholes.get(range.clone()) {
            Some(wholes) => add_cells(reading, &mut file, name, wholes, cutting)?,
            None => range.clone(),
        };
        let columns = cutting.shape[0];
        file.art.groups.grids.push(Tileset {
            name: name.clone(),
            columns: columns as u16,
            pictures: cells.clone().collect(),
        });
        let sheet = CellSheet { pictures: &file.art.pictures[cells.clone()], columns };
        let mut animations = Vec::new();
        for (animation, selection) in &plan.grid.animations {
            let selected = sheet
                .select(selection)
                .map_err(|error| error.at(format_args!("animation {animation:?}")))?;
            let prefix = if file.kind == ArtKind::SplitAseprite {
                format!("{name}/")
            } else {
                String::new()
            };
            animations.push((prefix + animation, selected));
            file.check_room_for(animations.iter().map(|(_, cells)| cells.len()).sum())?;
        }
        if animations.is_empty() && !keeps_frames && reading.animates {
            animations.extend(
                sheet.strip_length(&plan).map(|length| (name.clone(), (0..length).collect())),
            );
        }
        for (name, selected) in animations {
            file.art.clips.retain(|tag| !keeps_frames || tag.name != name);
            let pictures = selected.into_iter().map(|cell| cells.start + cell).collect();
            file.add_clip(&name, pictures)?.repeat = repeat;
        }
    }
    Ok(file)
}

/// What the tables and the name say together. Notes whether the file can lose that part of its name.
fn plan(
    reading: &Reading<'_>,
    file: &mut FileArt,
    parts: &[(String, Range<usize>)],
) -> Option<Plan> {
    let first = parts.first()?.1.clone();
    let canvas = file.art.pictures.get(first.start).filter(|_| !first.is_empty())?.canvas;
    // An animated file beside `run_strip6.png` is its source or its preview, and no strip itself.
    let named =
        reading.source.named_grid.as_ref().filter(|it| first.len() == 1 || it.length.is_none());
    let named_cell = named.and_then(|it| it.cell_in(canvas));
    if named_cell.is_some() {
        file.short_name = named.and_then(|it| it.short_name.clone());
    }

    let mut tables = reading.context.grids.of(&reading.source);
    // A pattern is not meant for an Aseprite file whose tags say what its frames are.
    if file.has_tags && tables.iter().all(|table| table.is_pattern()) {
        tables.clear();
    }
    if tables.is_empty() && named_cell.is_none_or(|cell| cell == canvas) {
        return None;
    }
    let mut grid = Grid::merged(tables);
    let mut length = None;
    if grid.cell.is_none() && grid.count.is_none() {
        // With a margin or a spacing, the size in a name need not divide the image.
        grid.cell = named_cell.or(named.and_then(|it| it.cell));
        length = named_cell.and(named).and_then(|it| it.length);
    }
    Some(Plan { grid, length })
}

/// Empties the file of all that is about its whole pictures, and returns those.
fn take_wholes(file: &mut FileArt) -> Vec<Picture> {
    let wholes = std::mem::take(&mut file.art.pictures);
    if file.has_tags || wholes.iter().any(|picture| picture.marks() > 0) {
        file.warn("its tags, slices and events are not kept, since a grid cuts it");
    }
    file.art.clips.clear();
    file.art.slice_notes.clear();
    if !file.kind.is_aseprite() {
        file.kind = ArtKind::Grid;
    }
    wholes
}

/// Adds the cells of `wholes`, which count as lying one below the other, and returns their indices.
fn add_cells(
    reading: &mut Reading<'_>,
    file: &mut FileArt,
    name: &str,
    wholes: &[Picture],
    cutting: Cutting,
) -> Result<Range<usize>> {
    let start = file.art.pictures.len();
    for whole in wholes {
        reading.budget.spend_on(whole.canvas)?;
        if let Some(left_over) = cutting.check_left_over(whole.painted_bounds())?
            && file.art.pictures.is_empty()
        {
            file.warn(format_args!("{left_over}; those are clear, and are left out"));
        }
        for cell in cutting.cells() {
            let cell_name = format!("{name}_{}", file.art.pictures.len() - start);
            let added = file.add_picture(Some(cell_name), whole.part(cell))?;
            added.duration_ms = whole.duration_ms.filter(|_| wholes.len() > 1);
        }
    }
    Ok(start..file.art.pictures.len())
}

/// The cells of one grid, row by row.
struct CellSheet<'a> {
    pictures: &'a [Picture],
    columns: usize,
}

impl CellSheet<'_> {
    fn rows(&self) -> usize {
        self.pictures.len() / self.columns
    }

    fn select(&self, selection: &Selection) -> Result<Vec<usize>> {
        let (columns, rows) = match selection {
            Selection::Cells(cells) => {
                return self.indices("cell", Some(cells), self.pictures.len());
            }
            Selection::Block { columns, rows } => (columns.as_ref(), rows.as_ref()),
        };
        let across = self.indices("column", columns, self.columns)?;
        let down = self.indices("row", rows, self.rows())?;
        check_frames(across.len().saturating_mul(down.len()))?;
        let mut cells = Vec::from_iter(
            down.iter()
                .flat_map(|row| across.iter().map(move |column| row * self.columns + column)),
        );
        if columns.is_none() || rows.is_none() {
            let Some(last) = cells.iter().rposition(|&cell| self.is_painted(cell)) else {
                let help = "columns and rows count from 0; to keep clear cells, state both, as in `{ row = 2, columns = \"0-3\" }`";
                return Err(Error::setting("all of its cells are clear", help));
            };
            cells.truncate(last + 1);
        }
        Ok(cells)
    }

    /// The `listed` cells, columns or rows, or else all `count` of them.
    fn indices(&self, what: &str, listed: Option<&Cells>, count: usize) -> Result<Vec<usize>> {
        let Some(listed) = listed else { return Ok((0..count).collect()) };
        let indices = Vec::from_iter(listed.iter().map(usize::from));
        match indices.iter().find(|&&index| index >= count) {
            Some(index) => Err(Error::setting(
                format!(
                    "it names {what} {index}, but the grid is {}×{}",
                    self.columns,
                    self.rows()
                ),
                "columns and rows count from 0, and so do cells, row by row",
            )),
            None if indices.is_empty() => {
                Err(Error::setting(format!("it lists no {what}"), "list at least one"))
            }
            None => Ok(indices),
        }
    }

    /// How many of the first cells are an animation by themselves.
    fn strip_length(&self, plan: &Plan) -> Option<usize> {
        if let Some(length) = plan.length {
            return Some(self.pictures.len().min(length.into()));
        }
        if (self.columns == 1) == (self.rows() == 1) {
            return None;
        }
        let last_painted = (0..self.pictures.len()).rfind(|&cell| self.is_painted(cell));
        Some(
            last_painted
                .filter(|_| plan.grid.count.is_none())
                .map_or(self.pictures.len(), |last| last + 1),
        )
    }

    fn is_painted(&self, cell: usize) -> bool {
        !self.pictures[cell].image.pixels().is_empty()
    }
}
