//! `pack`, once or whenever the art changes.

use std::path::Path;
use std::time::Duration;

use tiny_atlas_build::__private::{RustNames, Watcher};
use tiny_atlas_build::{Builder, Error, Packed, Warning};

use crate::arguments::Pack;
use crate::{inspect, output};

/// How long `--watch` waits before it tries again to write a sheet that it could not.
const RETRY_AFTER: Duration = Duration::from_millis(500);

pub(crate) fn run(arguments: &Pack) -> Result<(), Error> {
    let builder = builder(arguments);
    if arguments.watch {
        return watch(arguments, &builder.remembering());
    }
    let packed = pack(arguments, &builder)?;
    warn_of(arguments, &packed);
    write(arguments, &packed)
}

fn watch(arguments: &Pack, builder: &Builder) -> Result<(), Error> {
    let mut watcher = Watcher::new()?;
    let mut last = None;
    let mut unwritten = None;
    let mut write_error = None;
    loop {
        watcher.watch(builder.watched_paths())?;
        let packed = pack(arguments, builder);
        match &packed {
            Ok(packed) => watcher.watch(packed.sources())?,
            Err(error) => watcher.watch(error.path())?,
        }
        // Writing into a watched folder is a change too, but no news.
        let outcome = Some(packed.as_ref().map(pages_and_warnings).map_err(Error::clone));
        if outcome != last || !arguments.output.exists() && unwritten.is_none() {
            last = outcome;
            write_error = None;
            unwritten = packed
                .inspect(|packed| warn_of(arguments, packed))
                .map_err(|error| output::report("error", error))
                .ok();
        }
        // No event tells when a page is closed or made writable, so the writing is tried until it works.
        let mut has_changed = false;
        while !has_changed && let Some(packed) = &unwritten {
            let Err(error) = write(arguments, packed) else {
                unwritten = None;
                break;
            };
            if write_error.replace(error.clone()).as_ref() != Some(&error) {
                output::report("error", error);
            }
            has_changed = watcher.wait_at_most(RETRY_AFTER);
        }
        if !has_changed {
            watcher.wait();
        }
    }
}

fn pages_and_warnings(packed: &Packed) -> (Vec<Vec<u8>>, Vec<Warning>) {
    let pages = packed.sheet().pages().iter().map(|page| page.png.clone());
    (pages.collect(), packed.warnings().to_vec())
}

fn builder(arguments: &Pack) -> Builder {
    let mut builder = Builder::new("").allow_large(arguments.allow_large);
    for input in &arguments.inputs {
        builder = builder.input(input);
    }
    for file in &arguments.settings {
        builder = builder.settings(file);
    }
    for path in &arguments.levels {
        builder = builder.levels(path);
    }
    for pattern in &arguments.exclude {
        builder = builder.exclude(pattern);
    }
    builder = set(builder, Builder::padding, arguments.padding);
    builder = set(builder, Builder::extrude, arguments.extrude);
    builder = set(builder, Builder::max_size, arguments.max_size);
    builder = set(builder, Builder::fps, arguments.fps);
    builder = set(builder, Builder::palette, arguments.palette.as_ref());
    builder = set(builder, Builder::colors, arguments.colors);
    builder = set(builder, Builder::dither, arguments.dither);
    builder = set(builder, Builder::scale, arguments.scale);
    builder = set(builder, Builder::resample, arguments.resample);
    builder = set(builder, Builder::rotate, arguments.rotate.then_some(true));
    builder = set(builder, Builder::power_of_two, arguments.power_of_two.then_some(true));
    builder = set(builder, Builder::prefix_animations, arguments.prefix_animations.then_some(true));
    builder = set(builder, Builder::prefix_frames, arguments.prefix_frames.then_some(true));
    builder = set(builder, Builder::trim, arguments.no_trim.then_some(false));
    builder = set(builder, Builder::bleed, arguments.no_bleed.then_some(false));
    set(builder, |builder, grid| builder.grid("*", grid), arguments.cells.grid())
}

/// Passes on a flag's value. Where the flag is absent, the settings file decides.
fn set<T>(builder: Builder, method: fn(Builder, T) -> Builder, value: Option<T>) -> Builder {
    match value {
        Some(value) => method(builder, value),
        None => builder,
    }
}

fn pack(arguments: &Pack, builder: &Builder) -> Result<Packed, Error> {
    builder.clone().on_progress(output::show_progress()).pack(&arguments.output)
}

fn warn_of(arguments: &Pack, packed: &Packed) {
    output::warn(packed.warnings());
    // Names that clash in Rust make a valid sheet, but the macro will want one renamed.
    if let Err(clash) = RustNames::of(packed.sheet().document()).check() {
        output::report("warning", clash.in_file(&arguments.output));
    }
    if is_named_as_another_image(&arguments.output) {
        let path = arguments.output.display();
        output::report(
            "warning",
            format_args!("{path}: a sheet is a PNG, whatever its name; end it in .png"),
        );
    }
}

fn write(arguments: &Pack, packed: &Packed) -> Result<(), Error> {
    output::warn(packed.write()?);
    output::print(&format!(
        "{}: {}\n",
        arguments.output.display(),
        inspect::summary(packed.sheet())
    ))
}

fn is_named_as_another_image(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["bmp", "gif", "jpeg", "jpg", "qoi", "tga", "webp"]
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
}
