//! Fits the weights by which `init` finds a grid's cell, and counts how often they are right on images
//! of a game that they were not fitted on.
//!
//! Further folders with a `truth.tsv` may be given. They are only tried, and never fitted on.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tiny_atlas_build::__private::{Candidate, SURE, WEIGHTS, candidates};
use tiny_atlas_build::Image;

type Weights = [f32; WEIGHTS.len()];

/// How strongly weights are pulled toward 0.
const SHRINKAGE: f32 = 0.03;
const STEPS: usize = 1500;

struct Example {
    game: String,
    candidates: Vec<Candidate>,
    /// The index of the true one, if it is among them.
    truth: Option<usize>,
    /// It is 1 for a real image, and less for one that is made of a real one's cells.
    weight: f32,
}

fn main() {
    let shared =
        PathBuf::from(std::env::var_os("TINY_ATLAS_SHARED").expect("set TINY_ATLAS_SHARED"));
    let examples = read(&shared.join("grids"));
    let real = || examples.iter().filter(|it| it.weight == 1.0);
    let weights = fit(examples.iter());
    for ((name, _), weight) in WEIGHTS.iter().zip(weights) {
        println!("({name:?}, {weight:.1}),");
    }

    println!("| images | sheets | cut rightly | cut wrongly | single pictures | cut |");
    let mut choices = Vec::new();
    for game in BTreeSet::from_iter(real().map(|it| &it.game)) {
        let weights = fit(examples.iter().filter(|it| it.game != *game));
        choices.extend(real().filter(|it| it.game == *game).map(|it| (it, choice(it, &weights))));
    }
    report("each game, by weights fitted on the others", &choices);
    let in_use = WEIGHTS.map(|(_, weight)| weight);
    report(
        "all, by the weights in use",
        &Vec::from_iter(real().map(|it| (it, choice(it, &in_use)))),
    );
    for folder in std::env::args().skip(1) {
        let others = read(folder.as_ref());
        report(
            &folder,
            &Vec::from_iter(
                others.iter().filter(|it| it.weight == 1.0).map(|it| (it, choice(it, &in_use))),
            ),
        );
    }
}

fn read(folder: &Path) -> Vec<Example> {
    let mut examples = Vec::new();
    for line in fs::read_to_string(folder.join("truth.tsv"))
        .unwrap()
        .lines()
        .skip(1)
        .step_by(benchmarks::sized(1, 40))
    {
        let [path, width, height, how_known, original] = Vec::from_iter(line.split('\t'))[..]
        else {
            panic!("{line}")
        };
        let mut image = Image::from_png(&fs::read(folder.join(path)).unwrap()).unwrap();
        let key = how_known.contains("opaque").then_some([0, 255, 0, 255]);
        for pixel in image.pixels_mut().iter_mut().filter(|it| it[3] == 0 || Some(**it) == key) {
            *pixel = [0; 4];
        }
        // One source has a dozen games.
        let game = if path.starts_with("superpowers") { original } else { path }
            .split('/')
            .next()
            .unwrap();
        let cell = [width, height].map(|side| side.parse().unwrap());
        for (image, cell, weight) in
            variations(&image, cell).into_iter().chain([(image, cell, 1.0)])
        {
            let candidates = candidates(&image);
            let truth = candidates.iter().position(|it| it.cell == cell);
            examples.push(Example { game: game.into(), candidates, truth, weight });
        }
    }
    examples
}

/// Its cells by themselves, as short strips and as a small grid, with and without their clear margins.
fn variations(image: &Image, [width, height]: [u16; 2]) -> Vec<(Image, [u16; 2], f32)> {
    let [columns, rows] = [image.size()[0] / width, image.size()[1] / height];
    let all = (0..columns * rows)
        .map(|at| part(image, [at % columns * width, at / columns * height], [width, height]));
    let cells = Vec::from_iter(all.filter(|cell| cell.pixels().iter().any(|it| it[3] != 0)));
    let mut made = Vec::new();
    let mut add = |cells: &[Image], columns: usize, weight: f32| {
        made.push((joined(cells, columns), cells[0].size(), weight))
    };
    match &cells[..] {
        [] => {}
        [_] => add(&tightened(&cells), 1, 0.5),
        _ => {
            for at in [0, cells.len() / 2, cells.len() - 1] {
                add(&cells[at..=at], 1, 0.3);
                add(&tightened(&cells[at..=at]), 1, 0.3);
            }
            for count in [2, 3, 4, 6, 8].into_iter().filter(|&count| count <= cells.len()) {
                add(
                    &if count % 3 == 0 {
                        tightened(&cells[..count])
                    } else {
                        cells[..count].to_vec()
                    },
                    count,
                    0.25,
                );
            }
            if cells.len() >= 6 {
                let columns = 4.min(cells.len() / 2);
                add(&cells[..columns * 4.min(cells.len() / columns)], columns, 0.3);
            }
        }
    }
    made
}

fn part(image: &Image, [left, top]: [u16; 2], size: [u16; 2]) -> Image {
    let mut part = Image::new(size);
    let rows = image.pixels().chunks(image.size()[0].into()).skip(top.into());
    for (to, from) in part.pixels_mut().chunks_mut(size[0].into()).zip(rows) {
        to.copy_from_slice(&from[left.into()..][..to.len()]);
    }
    part
}

/// The cells, less the margin that is clear in all of them.
fn tightened(cells: &[Image]) -> Vec<Image> {
    let [width, height] = cells[0].size();
    let places = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let painted = Vec::from_iter(
        places.enumerate().filter(|&(at, _)| cells.iter().any(|it| it.pixels()[at][3] != 0)),
    );
    let start = [0, 1].map(|axis| painted.iter().map(|(_, it)| it[axis]).min().unwrap());
    let size =
        [0, 1].map(|axis| painted.iter().map(|(_, it)| it[axis]).max().unwrap() + 1 - start[axis]);
    cells.iter().map(|cell| part(cell, start, size)).collect()
}

fn joined(cells: &[Image], columns: usize) -> Image {
    let [width, height] = cells[0].size().map(usize::from);
    let mut image =
        Image::new([width * columns, height * cells.len() / columns].map(|side| side as u16));
    for (at, pixels) in image.pixels_mut().chunks_mut(width).enumerate() {
        let cell = &cells[at / (columns * height) * columns + at % columns];
        pixels.copy_from_slice(&cell.pixels()[at / columns % height * width..][..width]);
    }
    image
}

/// Each candidate's probability.
fn chances(example: &Example, weights: &Weights) -> Vec<f32> {
    let score = |it: &Candidate| it.features.iter().zip(weights).map(|(a, b)| a * b).sum::<f32>();
    let odds = Vec::from_iter(example.candidates.iter().map(|it| score(it).exp()));
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|it| it / total).collect()
}

/// Logistic regression, by gradient descent with momentum.
fn fit<'a>(examples: impl Iterator<Item = &'a Example> + Clone) -> Weights {
    let mut weights = Weights::default();
    let mut velocity = Weights::default();
    for _ in 0..benchmarks::sized(STEPS, 1) {
        let mut gradient = weights.map(|weight| 2.0 * SHRINKAGE * weight);
        for example in examples.clone().filter(|it| it.truth.is_some()) {
            for (index, chance) in chances(example, &weights).into_iter().enumerate() {
                let error = example.weight * (chance - f32::from(example.truth == Some(index)));
                for (sum, feature) in gradient.iter_mut().zip(example.candidates[index].features) {
                    *sum += error * feature;
                }
            }
        }
        for at in 0..weights.len() {
            velocity[at] = 0.95 * velocity[at] - 0.003 * gradient[at];
            weights[at] += velocity[at];
        }
    }
    weights
}

/// The candidate that is sure, or else the whole image.
fn choice(example: &Example, weights: &Weights) -> usize {
    chances(example, weights).iter().position(|&chance| chance >= SURE).unwrap_or(0)
}

fn report(name: &str, choices: &[(&Example, usize)]) {
    let (singles, sheets): (Vec<_>, Vec<_>) =
        choices.iter().partition(|(it, _)| it.truth == Some(0));
    let right = sheets.iter().filter(|(it, choice)| it.truth == Some(*choice)).count();
    let cut = |some: &[(&Example, usize)]| some.iter().filter(|(_, choice)| *choice != 0).count();
    let share =
        |count: usize, of: usize| format!("{count} ({:.1}%)", 100.0 * count as f32 / of as f32);
    println!(
        "| {name} | {} | {} | {} | {} | {} |",
        sheets.len(),
        share(right, sheets.len()),
        share(cut(&sheets) - right, sheets.len()),
        singles.len(),
        share(cut(&singles), singles.len())
    );
}
