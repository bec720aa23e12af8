//! Shows the stars in a window, or else writes them to a PNG.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use minifb::{Key, Window, WindowOptions};
use stars::{HEIGHT, Sky, WIDTH};
use tiny_atlas::Canvas;

fn main() -> ExitCode {
    let result = match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] => match Window::new("stars", WIDTH as usize, HEIGHT as usize, WindowOptions::default())
        {
            Ok(window) => show(window),
            Err(_) => {
                println!("there is no display to open a window on");
                write("stars.png".as_ref())
            }
        },
        [flag, file] if flag == "--out" => write(file.as_ref()),
        _ => {
            eprintln!("usage: stars [--out FILE]");
            return ExitCode::from(2);
        }
    };
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn show(mut window: Window) -> Result<(), Box<dyn Error>> {
    window.set_target_fps(0);
    let mut sky = Sky::default();
    let mut pixels = vec![0; (WIDTH * HEIGHT) as usize];
    let mut last_frame = Instant::now();
    let mut last_title = Instant::now();
    let mut frames = 0.0;
    while window.is_open() && !window.is_key_down(Key::Escape) {
        sky.advance(std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f32());
        sky.draw(Canvas::xrgb(&mut pixels, WIDTH, HEIGHT)?)?;
        window.update_with_buffer(&pixels, WIDTH as usize, HEIGHT as usize)?;
        frames += 1.0;
        if let seconds @ 0.5.. = last_title.elapsed().as_secs_f32() {
            window.set_title(&format!("8,000 stars at {:.0} frames a second", frames / seconds));
            last_title = Instant::now();
            frames = 0.0;
        }
    }
    Ok(())
}

fn write(path: &Path) -> Result<(), Box<dyn Error>> {
    let mut sky = Sky::default();
    let mut pixels = vec![0; (WIDTH * HEIGHT * 4) as usize];
    let mut png = Vec::new();
    sky.advance(0.0);
    sky.draw(Canvas::rgba8(&mut pixels, WIDTH, HEIGHT)?)?;
    let mut encoder = png::Encoder::new(&mut png, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&pixels)?;
    std::fs::write(path, png).map_err(|error| format!("{}: {error}", path.display()))?;
    println!("wrote {}", path.display());
    Ok(())
}
