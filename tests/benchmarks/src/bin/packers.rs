//! Packing a folder with the command, beside free-tex-packer-core and AssetPack. Each time includes start-up.
//!
//! Its argument is the optimised `tiny-atlas` command.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use benchmarks::art::{SPACE, prefixed, public};
use benchmarks::{race, report, time};

const PEERS: [&str; 2] = ["free-tex-packer-core", "AssetPack"];

fn main() {
    let ours = std::env::args().nth(1).unwrap();
    for (set, input) in [("the space sheet's", SPACE), ("the whole corpus's", "")]
        .into_iter()
        .take(benchmarks::sized(2, 1))
    {
        let art = tempfile::tempdir().unwrap();
        let count = unpack(input, art.path());
        let outputs = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let command = |at: usize| {
            let mut command = Command::new(if at == 0 { &ours } else { "node" });
            match at {
                0 => command
                    .args(["pack", "--extrude", "0", "--padding", "2", "--no-bleed"])
                    .arg(art.path())
                    .arg("-o")
                    .arg(outputs[0].path().join("sheet.png")),
                _ => command
                    .args([concat!(env!("CARGO_MANIFEST_DIR"), "/packers/pack.js"), PEERS[at - 1]])
                    .args([art.path(), outputs[at].path()]),
            };
            command
        };
        let mut processor = [0; 3];
        let [first, second, third] = processor.each_mut();
        let run = |at: usize, ticks: &mut u64| {
            // So that no turn has an earlier output to recognise.
            fs::read_dir(outputs[at].path())
                .unwrap()
                .for_each(|it| fs::remove_file(it.unwrap().path()).unwrap());
            let before = ticks_of_children();
            let seconds =
                time(|| assert!(command(at).stdout(Stdio::null()).status().unwrap().success()));
            *ticks += ticks_of_children() - before;
            seconds
        };
        let times = race([&mut || run(0, first), &mut || run(1, second), &mut || run(2, third)]);
        let sizes = outputs.each_ref().map(|it| png_bytes(it.path()));
        for (peer, at) in PEERS.into_iter().zip(1..) {
            let peer = format!(
                "{peer}: {} bytes, {:.1}× our processor time",
                sizes[at],
                processor[at] as f64 / processor[0] as f64
            );
            report(
                &format!("{set} {count} frames: {} bytes", sizes[0]),
                1,
                times[0],
                &peer,
                times[at],
            );
        }
    }
}

/// Writes a PNG for each named frame that has pixels, and returns how many.
fn unpack(input: &str, folder: &Path) -> usize {
    let packed = prefixed(&public(input)).quick(true).pack("sheet.png").unwrap();
    let frames =
        packed.sheet().document().frames.iter().zip(packed.sheet().frame_images().unwrap());
    let kept = frames.filter(|(frame, _)| frame.name.is_some() && frame.size[0] > 0).enumerate();
    kept.map(|(at, (_, image))| {
        fs::write(folder.join(format!("f{at}x.png")), image.to_png()).unwrap()
    })
    .count()
}

fn png_bytes(folder: &Path) -> u64 {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths
        .filter(|it| it.extension().is_some_and(|it| it == "png"))
        .map(|it| it.metadata().unwrap().len())
        .sum()
}

/// Their user and system time so far.
fn ticks_of_children() -> u64 {
    let status = fs::read_to_string("/proc/self/stat").unwrap();
    status
        .rsplit(") ")
        .next()
        .unwrap()
        .split(' ')
        .skip(13)
        .take(2)
        .map(|it| it.parse::<u64>().unwrap())
        .sum()
}
