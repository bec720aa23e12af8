//! How the time grows with ten times the input, for inputs that are easily made quadratic.

use std::fs;
use std::path::Path;

use benchmarks::{maps, race, time};
use tiny_atlas_build::{Builder, Image, OpenOptions};

/// Fills a folder with an input of some size.
type Make = fn(&Path, usize);

type Work = fn(&Path);

fn main() {
    let cases: [(&str, usize, Make, Work); 10] = [
        (
            "cells of a level",
            100_000,
            |folder, count| maps::write(&folder.join("a.tmx"), count.isqrt(), 0),
            pack_levels,
        ),
        (
            "objects of a level",
            5000,
            |folder, count| maps::write(&folder.join("a.tmx"), 64, count),
            pack_levels,
        ),
        ("events to embed", 5000, events, embed),
        ("slices to embed", 5000, slices, embed),
        ("files with a grid table each", 500, grids, pack),
        ("pages whose names differ in case", 500, pages_in_another_case, pack),
        ("descriptors", 500, descriptors, pack),
        ("frames with a table each", 500, frame_tables, pack),
        ("files excluded by name", 1000, exclusions, pack),
        ("files that are not art", 1000, notes, pack),
    ];
    for (what, count, make, work) in cases {
        let count = benchmarks::sized(count, 10);
        let [few, many] = [count, count * 10].map(|count| {
            let folder = tempfile::tempdir().unwrap();
            make(folder.path(), count);
            folder
        });
        let [short, long] =
            race([&mut || time(|| work(few.path())), &mut || time(|| work(many.path()))]);
        println!(
            "| {count} {what} | {:.1} ms | {:.1}× for ten times as many |",
            short * 1e3,
            long / short
        );
    }
}

fn embed(folder: &Path) {
    let sheet =
        OpenOptions::new().metadata(folder.join("sheet.txt")).open(folder.join("sheet.png"));
    sheet.unwrap().embedded().unwrap();
}

fn pack(folder: &Path) {
    Builder::new("").input(folder).pack("unwritten.png").unwrap();
}

fn pack_levels(folder: &Path) {
    Builder::new("").levels(folder).pack("unwritten.png").unwrap();
}

/// Writes a picture of 2×2 pixels that no other `seed` gives.
fn picture(path: &Path, seed: usize) {
    let mut image = Image::new([2, 2]);
    image.pixels_mut().fill([seed as u8, (seed >> 8) as u8, 0, 255]);
    fs::write(path, image.to_png()).unwrap();
}

/// Writes the text of one frame with `count` marks.
fn marks(folder: &Path, count: usize, mark: fn(usize) -> String) {
    picture(&folder.join("sheet.png"), 0);
    let marks = String::from_iter((0..count).map(mark));
    fs::write(folder.join("sheet.txt"), format!("f \"a\" 0 0 2 2 0 0 0 v 1{marks}")).unwrap();
}

fn events(folder: &Path, count: usize) {
    marks(folder, count, |at| format!(" event 3 \"e{at}\" 0 0"));
}

fn slices(folder: &Path, count: usize) {
    marks(folder, count, |at| format!(" slice 8 \"s{at}\" 0 0 0 0 1 1 0"));
}

/// Writes `count` pictures, and a table of settings for each.
fn tables(folder: &Path, count: usize, table: fn(usize) -> String) {
    (0..count).for_each(|at| picture(&folder.join(format!("p{at}x.png")), at));
    fs::write(folder.join("tiny-atlas.toml"), String::from_iter((0..count).map(table))).unwrap();
}

fn grids(folder: &Path, count: usize) {
    tables(folder, count, |at| format!("[grids.p{at}x]\ncell = [1, 1]\n"));
}

fn frame_tables(folder: &Path, count: usize) {
    tables(folder, count, |at| format!("[frames.p{at}x]\nduration = 50\n"));
}

fn page(file: &str, at: usize) -> String {
    format!("\n{file}\nsize: 2,2\nf{at}x\nbounds: 0,0,2,2\n")
}

fn pages_in_another_case(folder: &Path, count: usize) {
    (0..count).for_each(|at| picture(&folder.join(format!("page{at}.png")), at));
    let pages = (0..count).map(|at| page(&format!("PAGE{at}.PNG"), at));
    fs::write(folder.join("sheet.atlas"), String::from_iter(pages)).unwrap();
}

fn descriptors(folder: &Path, count: usize) {
    for at in 0..count {
        picture(&folder.join(format!("page{at}.png")), at);
        fs::write(folder.join(format!("d{at}x.atlas")), page(&format!("page{at}.png"), at))
            .unwrap();
    }
}

fn exclusions(folder: &Path, count: usize) {
    notes(folder, count);
    let names = Vec::from_iter((0..count).map(|at| format!("{at}.json")));
    fs::write(folder.join("tiny-atlas.toml"), format!("exclude = {names:?}")).unwrap();
}

fn notes(folder: &Path, count: usize) {
    picture(&folder.join("art.png"), 0);
    (0..count).for_each(|at| fs::write(folder.join(format!("{at}.json")), "{}").unwrap());
}
