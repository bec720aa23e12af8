//! One edited picture among 5,000, in a game that is built with cargo's default debug profile.
//!
//! Its argument is the optimised `tiny-atlas` command.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use benchmarks::art::grainy_disc;
use benchmarks::{race, report, time, user_crate};

const COUNT: usize = 5000;
const SIDE: u16 = 32;
const BUILD_SCRIPT: &str = r#"fn main() -> Result<(), tiny_atlas_build::Error> { tiny_atlas_build::Builder::new("art").input("art").build() }"#;
const GAME: &str = r#"
    tiny_atlas::include_atlas!("$OUT_DIR/art.png", pixels = rgba8, reload);
    fn main() {
        let mut batch = tiny_atlas::Batch::new([tiny_atlas::Sprite::EMPTY]);
        let mut screen = [0; 32 * 32];
        batch.push(tiny_atlas::Sprite::new(art::Frame::Thing300_0).at(16.0, 16.0)).unwrap();
        loop {
            if art::reload() {
                batch.draw(&mut tiny_atlas::Canvas::xrgb(&mut screen, 32, 32).unwrap(), &art::PIXELS).unwrap();
                println!("drawn");
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }"#;

fn main() {
    let dependencies = "tiny-atlas.path = 'TOP/tiny-atlas'\ntiny-atlas-reload.path = 'TOP/tiny-atlas/reload'\n\
                        [build-dependencies]\ntiny-atlas-build.path = 'TOP/tiny-atlas-build'";
    let folder = user_crate("editing", dependencies);
    let command = std::env::args().nth(1).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    fs::create_dir_all(folder.join("art")).unwrap();
    for index in 0..COUNT {
        let image = grainy_disc(SIDE, 10.0 + random.f32() * 6.0, &mut random);
        fs::write(folder.join(format!("art/thing{}_{}.png", index / 8, index % 8)), image.to_png())
            .unwrap();
    }
    fs::write(folder.join("build.rs"), BUILD_SCRIPT).unwrap();
    let edit_code = || {
        fs::write(folder.join("src/main.rs"), format!("{GAME}\n// {}", fastrand::u32(..))).unwrap()
    };
    let build = || run(&folder, env!("CARGO"), "build --quiet --offline");
    edit_code();
    build();

    // A new outline moves other frames on the page too.
    for (edit, radii) in [("new colours", [12.0, 12.0]), ("a new outline", [11.0, 15.0])] {
        let mut radii = radii.into_iter().cycle();
        let mut edit_art = || {
            let image = grainy_disc(SIDE, radii.next().unwrap(), &mut random);
            fs::write(folder.join("art/thing300_0.png"), image.to_png()).unwrap();
        };
        let [after_art, after_code] =
            race([&mut || (edit_art(), build()).1, &mut || (edit_code(), build()).1]);
        report(
            &format!("`cargo build` after {edit}"),
            1,
            after_art,
            "after a code edit",
            after_code,
        );

        let mut game = Command::new(folder.join("target/debug/editing"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut drawings = BufReader::new(game.stdout.take().unwrap()).lines();
        // It first checks that it has the art as it is now.
        std::thread::sleep(Duration::from_secs(8));
        let [shown, packed] =
            race([&mut || (edit_art(), time(|| drawings.next().unwrap())).1, &mut || {
                run(&folder, &command, "pack art -o sheet.png")
            }]);
        game.kill().and_then(|()| game.wait()).unwrap();
        report(
            &format!("until the game shows {edit}"),
            1,
            shown,
            "a whole pack by the optimised command",
            packed,
        );
    }
}

fn run(folder: &Path, program: &str, arguments: &str) -> f64 {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder).stdout(Stdio::null());
    time(|| assert!(command.status().unwrap().success()))
}
