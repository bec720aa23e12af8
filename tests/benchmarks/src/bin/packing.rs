//! The packer beside crunch, beside its own decoding and encoding, and beside the public sheets.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use benchmarks::art::grainy_disc;
use benchmarks::{race, report, time};
use tiny_atlas_build::__private::{Constraints, lay_out};
use tiny_atlas_build::{Builder, Image, Packed, Sheet};

fn main() {
    if let Some(folder) = std::env::args_os().nth(1) {
        pack(folder.as_ref());
        let status = fs::read_to_string("/proc/self/status").unwrap();
        return println!(
            "{}",
            status.split_whitespace().skip_while(|&it| it != "VmHWM:").nth(1).unwrap()
        );
    }
    for count in benchmarks::sized([500, 5000], [100, 200]) {
        rectangles(count, true);
        rectangles(count, false);
    }
    end_to_end();
    if let Some(shared) = std::env::var_os("TINY_ATLAS_SHARED") {
        public_sheets(&Path::new(&shared).join("corpus"));
    }
}

fn rectangles(count: usize, rotate: bool) {
    let mut random = fastrand::Rng::with_seed(1);
    let sizes = Vec::from_iter((0..count).map(|_| [random.u32(8..=64), random.u32(8..=64)]));
    let area = f64::from(sizes.iter().map(|[width, height]| width * height).sum::<u32>());
    let constraints = Constraints { max_size: 4096, padding: 0, rotate, power_of_two: false };

    // Both choose their own shape: crunch gets the smallest bin that it can fill, among squares and bins as
    // wide as ours. Finding that is not counted against it.
    let rotation = if rotate { crunch::Rotation::Allowed } else { crunch::Rotation::None };
    let items = || {
        sizes.iter().map(|&[width, height]| {
            crunch::Item::new((), width as usize, height as usize, rotation)
        })
    };
    let crunch = |[width, height]: [usize; 2]| {
        crunch::pack(crunch::Rect::of_size(width, height), items()).is_ok()
    };
    let [width, height] = lay_out(&sizes, &constraints).pages[0];
    let tightest = |bin: &dyn Fn(usize) -> [usize; 2]| {
        let bins = Vec::from_iter(
            (1..8192).map(bin).filter(|[a, b]| (area..area * 1.25).contains(&((a * b) as f64))),
        );
        bins[bins.partition_point(|&it| !crunch(it))]
    };
    let bins = [tightest(&|side| [side, side]), tightest(&|side| [width as usize, side])];
    let bin = bins.into_iter().min_by_key(|[width, height]| width * height).unwrap();

    let [ours, theirs] =
        race([&mut || time(|| lay_out(&sizes, &constraints)), &mut || time(|| crunch(bin))]);
    let work = format!(
        "{count} rectangles, rotation {rotate}: {:.1}%",
        100.0 * area / f64::from(width * height)
    );
    report(
        &work,
        1,
        ours,
        &format!("crunch: {:.1}%", 100.0 * area / (bin[0] * bin[1]) as f64),
        theirs,
    );
}

/// A folder of different 64×64 discs with some grain.
fn art(count: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for index in 0..count {
        let image = grainy_disc(64, 20.0 + random.f32() * 12.0, &mut random);
        fs::write(
            folder.path().join(format!("thing{}_{}.png", index / 8, index % 8)),
            image.to_png(),
        )
        .unwrap();
    }
    folder
}

fn pack(folder: &Path) -> Packed {
    let output = tempfile::tempdir().unwrap();
    let packed = Builder::new("").input(folder).pack(output.path().join("sheet.png")).unwrap();
    packed.write().unwrap();
    packed
}

/// The work that no packer can avoid, with the png crate's default compression.
fn decode_and_encode(folder: &Path, pages: &[Image]) {
    for file in fs::read_dir(folder).unwrap() {
        let bytes = std::io::Cursor::new(fs::read(file.unwrap().path()).unwrap());
        png::Decoder::new(bytes).read_info().unwrap().next_frame(&mut [0; 64 * 64 * 4]).unwrap();
    }
    for page in pages {
        let mut encoder =
            png::Encoder::new(Vec::new(), page.size()[0].into(), page.size()[1].into());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Balanced);
        encoder.write_header().unwrap().write_image_data(page.pixels().as_flattened()).unwrap();
    }
}

fn peak_kilobytes(folder: &Path) -> f64 {
    let output = Command::new(std::env::current_exe().unwrap()).arg(folder).output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
}

fn end_to_end() {
    let few = art(benchmarks::sized(2000, 2));
    let many = art(benchmarks::sized(20_000, 20));
    let few = few.path();
    let many = many.path();
    let pages = pack(few).sheet().images().unwrap();
    let [ours, floor, tenfold] = race([
        &mut || time(|| pack(few)),
        &mut || time(|| decode_and_encode(few, &pages)),
        &mut || time(|| pack(many)),
    ]);
    report(
        "2,000 PNGs of 64×64, end to end",
        1,
        ours,
        "decoding them and encoding the sheet",
        floor,
    );
    let [little, much] = [few, many].map(peak_kilobytes);
    println!(
        "20,000 PNGs take {:.1}× the time and {:.1}× the memory ({:.0} MB)",
        tenfold / ours,
        much / little,
        much / 1024.0
    );
}

fn rows(table: &Path) -> Vec<Vec<String>> {
    fs::read_to_string(table)
        .unwrap()
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(Into::into).collect())
        .collect()
}

fn public_sheets(corpus: &Path) {
    let cases = rows(&corpus.join("CASES.tsv"));
    let input = |case: &[String]| -> PathBuf {
        let row = cases.iter().find(|row| row[..2] == case[..2]).unwrap();
        corpus.join(&row[2])
    };
    let pack = |builder: Builder| -> Sheet { builder.pack("sheet.png").unwrap().sheet().clone() };
    let most = benchmarks::sized(usize::MAX, 1);
    for row in rows(&corpus.join("occupancy.tsv")).into_iter().take(most) {
        let number = |column: usize| row[column].parse::<f64>().unwrap();
        let sheet = pack(
            Builder::new("")
                .input(input(&row))
                .extrude(0)
                .padding(number(7) as u16)
                .rotate(row[8] == "yes"),
        );
        let area: f64 = sheet
            .document()
            .pages
            .iter()
            .map(|it| f64::from(it.size[0]) * f64::from(it.size[1]))
            .sum();
        println!(
            "{} takes {:.1}% of its own packer's area",
            row[1],
            100.0 * area / (number(4) * number(5))
        );
    }
    for row in cases.iter().filter(|row| row[0] == "texturepacker-json").take(most) {
        let packed = Builder::new("").input(input(row)).pack("sheet.png").unwrap();
        let descriptors =
            packed.sources().iter().filter(|it| it.extension().is_some_and(|it| it == "json"));
        let json = Vec::from_iter(descriptors.map(|path| fs::read_to_string(path).unwrap()));
        let minified = json
            .iter()
            .map(|it| serde_json::from_str::<serde_json::Value>(it).unwrap().to_string().len());
        let ours: usize = packed.sheet().pages().iter().map(|page| page.text.len()).sum();
        let [written, minified] =
            [json.concat().len(), minified.sum()].map(|bytes| 100.0 * ours as f64 / bytes as f64);
        println!(
            "{} has {ours} bytes of metadata: {written:.1}% of its JSON, {minified:.1}% of that minified",
            row[1]
        );
    }
}
