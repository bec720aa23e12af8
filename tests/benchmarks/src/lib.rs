//! What the benchmarks share: the art, the scene and the stopwatch.

pub mod art;
pub mod maps;
pub mod peers;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tiny_atlas::{Backend, Batch, DrawList, FrameId, Sprite, Vertex};

tiny_atlas::include_atlas!(pub mod discs, "$OUT_DIR/discs.png", grid = (32, 32), pixels = [rgba8, rgb565]);

pub const SOFT: FrameId<discs::Sheet> = discs::cell(0, 0);
pub const HARD: FrameId<discs::Sheet> = discs::cell(1, 0);
pub const WIDTH: u32 = 800;
pub const HEIGHT: u32 = 600;

pub type Discs = Batch<Vec<Sprite<discs::Sheet>>>;

/// Sprites at random whole pixels, wholly on the screen unless they are turned.
pub fn scatter(count: usize, frame: FrameId<discs::Sheet>, is_turned: bool) -> Discs {
    let mut random = fastrand::Rng::with_seed(1);
    let mut batch = Batch::new(Vec::with_capacity(count));
    for _ in 0..count {
        let [x, y] = [WIDTH, HEIGHT].map(|side| random.u32(16..=side - 16) as f32);
        let mut sprite = Sprite::new(frame).at(x, y);
        if is_turned {
            sprite = sprite
                .rotation(random.f32() * std::f32::consts::TAU)
                .scale(0.75 + random.f32() * 0.75);
        }
        batch.push(sprite).unwrap();
    }
    batch
}

/// A backend that only writes vertices.
pub struct Mesh(pub Vec<Vertex>);

impl<T> Backend<T> for Mesh {
    type Error = ();

    fn draw(&mut self, _: &T, list: DrawList<'_>) -> Result<(), ()> {
        std::hint::black_box(list.write_vertices(&mut self.0));
        Ok(())
    }
}

/// A crate of a user's own, without its source. `TOP` in its dependencies is this repository.
pub fn user_crate(name: &str, dependencies: &str) -> PathBuf {
    const TOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target").join(name);
    let manifest = format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[dependencies]\n{dependencies}"
    );
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest.replace("TOP", TOP)).unwrap();
    fs::copy(format!("{TOP}/Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    folder
}

/// The `full` size of some work, or the `small` one if `SMALL` is set. That only shows that a benchmark runs.
pub fn sized<T>(full: T, small: T) -> T {
    if std::env::var_os("SMALL").is_some() { small } else { full }
}

/// The seconds that `work` takes.
pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64()
}

/// Each runner's median. They take turns, so that a busy machine slows all alike, and each returns
/// the seconds of its own turn, so that it can leave its preparation out.
pub fn race<const N: usize>(mut runners: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    race_all(&mut runners).try_into().unwrap()
}

/// The same for any number.
pub fn race_all(runners: &mut [impl FnMut() -> f64]) -> Vec<f64> {
    let start = Instant::now();
    let mut times = vec![Vec::new(); runners.len()];
    let (turns, seconds) = sized((7, 3), (1, 0));
    while times[0].len() < turns || start.elapsed() < Duration::from_secs(seconds) {
        for (runner, times) in runners.iter_mut().zip(&mut times) {
            // The first turns after another runner's find the caches cold.
            let first = runner();
            let warm = (0..sized(3, 0)).take_while(|_| first < 0.05).map(|_| runner());
            times.push(warm.fold(first, |_, last| last));
        }
    }
    times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    times.iter().map(|times| times[times.len() / 2]).collect()
}

/// Prints our time and a peer's, for one of `count` items, and how many times as fast ours is.
pub fn report(work: &str, count: usize, ours: f64, peer: &str, theirs: f64) {
    let [our_time, their_time] =
        [ours, theirs].map(|it| Duration::from_secs_f64(it * 1000.0 / count as f64));
    let shown = |thousandfold: Duration| match thousandfold.as_secs_f64() * 1e6 {
        nanos @ ..1e2 => format!("{nanos:.2} ns"),
        nanos @ ..1e4 => format!("{nanos:.0} ns"),
        nanos @ ..1e6 => format!("{:.1} µs", nanos / 1e3),
        nanos => format!("{:.1} ms", nanos / 1e6),
    };
    println!(
        "| {work} | {} | {peer} | {} | {:.2}× |",
        shown(our_time),
        shown(their_time),
        theirs / ours
    );
}
