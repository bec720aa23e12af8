//! `tiny-atlas init` on 3,000 real images, beside packing them. The argument is the command.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use benchmarks::time;
use tiny_atlas_build::Image;

const IMAGES: usize = 3000;
const LARGEST_PIXELS: usize = 128 * 128;

fn main() {
    let command = std::env::args().nth(1).expect("give the command");
    let grids =
        PathBuf::from(std::env::var_os("TINY_ATLAS_SHARED").expect("set TINY_ATLAS_SHARED"))
            .join("grids");
    let truth = fs::read_to_string(grids.join("truth.tsv")).unwrap();
    let paths = truth
        .lines()
        .skip(1)
        .take(benchmarks::sized(usize::MAX, 20))
        .map(|line| grids.join(line.split('\t').next().unwrap()));
    let images = paths.map(|path| Image::from_png(&fs::read(path).unwrap()).unwrap());
    let images = Vec::from_iter(images.filter(|it| it.pixels().len() <= LARGEST_PIXELS));

    let folder = tempfile::tempdir().unwrap();
    for (index, mut image) in
        images.iter().cloned().cycle().take(benchmarks::sized(IMAGES, 10)).enumerate()
    {
        // Each copy has other colours, so that none is stored once for all.
        let copy = index / images.len();
        image.pixels_mut().iter_mut().for_each(|pixel| pixel[2] ^= copy as u8);
        fs::create_dir_all(folder.path().join(format!("art/{copy}"))).unwrap();
        fs::write(folder.path().join(format!("art/{copy}/{index}x.png")), image.to_png()).unwrap();
    }
    let run = |line: &str| {
        _ = fs::remove_file(folder.path().join("art/tiny-atlas.toml"));
        let mut command = Command::new(&command);
        command.args(line.split(' ')).current_dir(&folder).stdout(Stdio::null());
        time(|| assert!(command.status().unwrap().success()))
    };
    let [init, pack] =
        benchmarks::race([&mut || run("init art"), &mut || run("pack art -o sheet.png")]);
    benchmarks::report("init on 3,000 images", 1, init, "packing them", pack);
}
