//! One edited picture among 5,000, or an edited level, in a game that is built with cargo's default debug profile.
//!
//! Its argument is the optimised `tiny-atlas` command.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use benchmarks::art::plain_disc;
use benchmarks::{maps, race, report, sized, time, user_crate};

const SIDE: u16 = 32;
const BUILD_SCRIPT: &str = r#"fn main() -> Result<(), tiny_atlas_build::Error> { tiny_atlas_build::Builder::new("art").input("art").levels("town.tmx").build() }"#;
const GAME: &str = r#"
    tiny_atlas::include_atlas!("$OUT_DIR/art.png", pixels = rgba8, reload);
    fn main() {
        let mut batch = tiny_atlas::Batch::new([tiny_atlas::Sprite::EMPTY]);
        let mut screen = [0; 32 * 32];
        batch.push(tiny_atlas::Sprite::new(art::Frame::Thing0_0).at(16.0, 16.0)).unwrap();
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
    let _ = fs::remove_dir_all(folder.join("art"));
    fs::create_dir_all(folder.join("art")).unwrap();
    for index in 0..sized(5000, 8) {
        let image = plain_disc(SIDE, 10.0 + random.f32() * 6.0, &mut random);
        fs::write(folder.join(format!("art/thing{}_{}.png", index / 8, index % 8)), image.to_png())
            .unwrap();
    }
    let map = folder.join("town.tmx");
    maps::write(&map, 64, 100);
    let map_text = fs::read_to_string(&map).unwrap();
    fs::write(folder.join("build.rs"), BUILD_SCRIPT).unwrap();
    let edit_code = || {
        fs::write(folder.join("src/main.rs"), format!("{GAME}\n// {}", fastrand::u32(..))).unwrap()
    };
    let build = || run(&folder, env!("CARGO"), "build --quiet --offline");
    edit_code();
    build();

    // A new outline moves other frames on the page too.
    for (edit, radii) in [
        ("new colours", Some([12.0, 12.0])),
        ("a new outline", Some([11.0, 15.0])),
        ("an edited level", None),
    ] {
        let mut turn = 0;
        let mut edit_art = || {
            turn ^= 1;
            match radii {
                Some(radii) => fs::write(
                    folder.join("art/thing0_0.png"),
                    plain_disc(SIDE, radii[turn], &mut random).to_png(),
                ),
                None => {
                    fs::write(&map, map_text.replacen("'csv'>1", ["'csv'>2", "'csv'>3"][turn], 1))
                }
            }
            .unwrap();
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
        std::thread::sleep(Duration::from_secs(3));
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
