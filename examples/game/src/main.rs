//! Plays the game in a window, or replays the demo into a picture.

mod record;

use std::error::Error;
use std::process::ExitCode;

use game::{HEIGHT, Input, View, WIDTH, World, art, demo};
use minifb::{Key, KeyRepeat, Scale, Window, WindowOptions};

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let result = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => play(std::iter::empty()),
        ["--demo"] => play(demo::inputs()),
        ["--demo", "--out", file] | ["--out", file, "--demo"] | ["--out", file] => {
            record::demo(file.as_ref())
        }
        _ => {
            eprintln!("usage: game [--demo] [--out FILE.gif | --out FILE.png]");
            return ExitCode::from(2);
        }
    };
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Follows `script`, and then the keyboard.
fn play(mut script: impl Iterator<Item = Input>) -> Result<(), Box<dyn Error>> {
    let options = WindowOptions { scale: Scale::X4, ..WindowOptions::default() };
    let mut window = Window::new(
        "Arrows or WASD to run, space to attack, L for the language",
        WIDTH,
        HEIGHT,
        options,
    )
    .map_err(|error| format!("no window ({error}); try `--demo --out demo.gif`"))?;
    window.set_target_fps(60);
    let mut world = World::default();
    let mut view = View::default();
    let mut pixels = vec![0; WIDTH * HEIGHT];
    while window.is_open() && !window.is_key_down(Key::Escape) {
        art::reload();
        if window.is_key_pressed(Key::L, KeyRepeat::No) {
            view.language = view.language.next();
        }
        world.step(script.next().unwrap_or_else(|| keyboard(&window)));
        view.draw(&mut world, &mut pixels)?;
        window.update_with_buffer(&pixels, WIDTH, HEIGHT)?;
    }
    Ok(())
}

fn keyboard(window: &Window) -> Input {
    let held = |one, other| i8::from(window.is_key_down(one) || window.is_key_down(other));
    Input {
        x: held(Key::Right, Key::D) - held(Key::Left, Key::A),
        y: held(Key::Down, Key::S) - held(Key::Up, Key::W),
        attack: window.is_key_down(Key::Space),
    }
}
