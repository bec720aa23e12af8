//! The tables for a folder's images: their colour keys, their grids, and which are no animation.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use tiny_atlas_format::MAX_FRAMES;

use super::color_keys::{self, Background};
use super::grids::{self, Guess};
use super::patterns::Names;
use super::stills::{self, Summary};
use super::suggestions::{Section, Suggestions, Table};
use super::words;
use crate::image::Image;
use crate::image::color::hex;
use crate::import::{Source, Still, sequences};
use crate::support::parallel;

/// What a size in a name, or a GIF of as many frames, adds to a cell's score.
const HINT_BONUS: f32 = 3.0;
/// What it adds if all the other images in the folder have that cell.
const FOLDER_BONUS: f32 = 2.0;
/// Grids leave the other frames of a sheet some room.
const MOST_CELLS: usize = MAX_FRAMES * 3 / 4;

/// What the pixels of one image suggest.
pub(super) struct Study<'a> {
    still: &'a Still,
    background: Option<Background>,
    /// None if its name or the settings cut it already.
    guess: Option<Guess>,
    summary: Summary,
    /// The cell that it is to be cut into.
    cell: Option<[u16; 2]>,
}

impl<'a> Study<'a> {
    /// `gif_length` is the number of frames in a GIF of the same name.
    pub(super) fn new(still: &'a Still, gif_length: Option<usize>) -> Self {
        let mut image = still.picture.untrimmed();
        let is_numbered = still.source.name.ends_with(|c: char| c.is_ascii_digit());
        let background = color_keys::background(&image, still.first_entry)
            .or_else(|| color_keys::of_blank_frame(&image).filter(|_| is_numbered))
            .filter(|_| !still.has_color_key && !still.is_lossy);
        if let Some(background) = background {
            color_keys::clear(&mut image, background.color);
        }
        let named_sizes = words::sizes(&still.source.name);
        let mut guess = still.can_be_cut.then(|| Guess::new(&image));
        if let Some(guess) = &mut guess {
            let is_hinted =
                |cell| named_sizes.contains(&cell) || Some(cell_count(still, cell)) == gif_length;
            guess.favor(|cell| HINT_BONUS * f32::from(is_hinted(cell)));
        }
        Self { still, background, guess, summary: Summary::new(&image), cell: None }
    }

    pub(super) fn source(&self) -> &'a Source {
        &self.still.source
    }

    pub(super) fn is_cut(&self) -> bool {
        self.cell.or(self.still.cell).is_some()
    }

    fn image(&self) -> Image {
        let mut image = self.still.picture.untrimmed();
        if let Some(background) = self.background {
            color_keys::clear(&mut image, background.color);
        }
        image
    }

    /// Its line for `color_key`, and whether that is sure.
    fn color_key(&self) -> Option<(String, bool)> {
        let Background { color, is_garish } = self.background?;
        let is_first_entry = self.still.first_entry == Some(color);
        // Black and white are in outlines and eyes too, unless the palette keeps them apart.
        let is_also_paint = !is_first_entry && (color == [0; 3] || color == [255; 3]);
        let key = if is_first_entry && !is_garish { "first".into() } else { hex(color) };
        Some((format!("color_key = \"{key}\""), is_garish || self.is_cut() && !is_also_paint))
    }
}

fn cell_count(still: &Still, cell: [u16; 2]) -> usize {
    let size = still.picture.canvas;
    usize::from(size[0] / cell[0]) * usize::from(size[1] / cell[1])
}

/// Settles which images are cut. The images of one folder often share a cell.
pub(super) fn choose_cells(studies: &mut [Study<'_>]) {
    let sure_cells = Vec::from_iter(
        studies.iter().map(|it| it.still.cell.or_else(|| it.guess.as_ref()?.sure_cell())),
    );
    let folder =
        |study: &Study<'_>| study.source().name.rsplit_once('/').map_or("", |it| it.0).to_owned();
    let mut votes = HashMap::<_, f32>::new();
    let mut voters = HashMap::<_, f32>::new();
    for (study, &cell) in studies.iter().zip(&sure_cells) {
        *votes.entry((folder(study), cell)).or_default() += 1.0;
        *voters.entry(folder(study)).or_default() += 1.0;
    }
    for (study, own_vote) in studies.iter_mut().zip(sure_cells) {
        let folder = folder(study);
        let Some(guess) = &mut study.guess else { continue };
        guess.favor(|cell| {
            let all = votes.get(&(folder.clone(), Some(cell))).copied().unwrap_or(0.0);
            FOLDER_BONUS * (all - f32::from(own_vote == Some(cell))) / voters[&folder]
        });
        study.cell = guess.sure_cell().filter(|&cell| cell != study.still.picture.canvas);
    }

    let count = |study: &Study<'_>| {
        study.cell.or(study.still.cell).map_or(1, |cell| cell_count(study.still, cell))
    };
    let mut total: usize = studies.iter().map(count).sum();
    let mut largest_first = Vec::from_iter(studies.iter_mut().filter(|it| it.cell.is_some()));
    largest_first.sort_by_key(|it| Reverse(count(it)));
    for study in largest_first {
        if total > MOST_CELLS {
            total -= count(study) - 1;
            study.cell = None;
        }
    }
}

/// Adds the tables for `studies`, whose keys are chosen among `names`.
pub(super) fn add_tables(studies: &[Study<'_>], names: &Names<'_>, suggestions: &mut Suggestions) {
    let is_still = find_stills(studies);
    let animations = parallel::map(Vec::from_iter(studies), |study| {
        let cell =
            study.cell.or(study.still.cell.filter(|_| !study.still.has_stated_animations))?;
        grids::animations(&study.image(), cell)
    });
    suggestions.prefix_animations |= animations.iter().any(Option::is_some);

    let mut agreeing = BTreeMap::<_, Vec<_>>::new();
    for ((study, is_still), animations) in studies.iter().zip(is_still).zip(animations) {
        let mut add = |section, is_sure, lines: Vec<String>| {
            if !lines.is_empty() {
                agreeing.entry((section, is_sure, lines)).or_default().push(study.source());
            }
        };
        let mut image_lines = Vec::from_iter(is_still.then(|| "animate = false".into()));
        match study.color_key() {
            Some((line, true)) => image_lines.push(line),
            Some((line, false)) if !is_still => add(Section::Images, false, vec![line]),
            _ => {}
        }
        add(Section::Images, true, image_lines);

        let cell = |[width, height]: [u16; 2]| format!("[{width}, {height}]");
        let cell_line = study.cell.map(|it| format!("cell = {}", cell(it)));
        add(
            Section::Grids,
            true,
            cell_line
                .into_iter()
                .chain(animations.map(|it| format!("animations = {it}")))
                .collect(),
        );
        if let Some(guess) = study.guess.as_ref().filter(|_| study.cell.is_none()) {
            let guesses = Vec::from_iter(guess.likely_cuts().into_iter().map(cell));
            add(
                Section::Grids,
                false,
                Vec::from_iter(
                    (!guesses.is_empty()).then(|| format!("cell = {}", guesses.join("  # or "))),
                ),
            );
        }
    }
    for ((section, is_sure, lines), sources) in agreeing {
        for (key, images) in names.keys_for(&sources) {
            suggestions.tables.push(Table { section, key, lines: lines.clone(), is_sure, images });
        }
    }
}

/// For each image, whether it is one of some numbered pictures that are no animation.
fn find_stills(studies: &[Study<'_>]) -> Vec<bool> {
    let loose = studies.iter().enumerate().filter(|(_, it)| it.still.animates && !it.is_cut());
    let names = Vec::from_iter(loose.map(|(index, it)| (index, it.source().name.as_str())));
    let mut is_still = vec![false; studies.len()];
    for (name, members) in sequences(&names, Some("")) {
        if stills::are_different_things(
            &name,
            &Vec::from_iter(members.iter().map(|&it| &studies[it].summary)),
        ) {
            members.into_iter().for_each(|it| is_still[it] = true);
        }
    }
    is_still
}
