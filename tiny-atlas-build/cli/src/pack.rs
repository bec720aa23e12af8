//! `pack`, once or whenever the art changes.

use std::path::Path;

use tiny_atlas_build::__private::Watcher;
use tiny_atlas_build::{Builder, Error, Generator, Packed};

use crate::arguments::Pack;
use crate::{inspect, output};

pub(crate) fn run(arguments: &Pack) -> Result<(), Error> {
    let builder = builder(arguments);
    if !arguments.watch {
        return finish(arguments, &pack(arguments, &builder)?);
    }
    let (builder, mut watcher, mut last) = (builder.remembering(), Watcher::new()?, None);
    loop {
        watcher.watch(builder.watched_paths())?;
        let packed = pack(arguments, &builder);
        // Writing into a watched folder is a change too, but no news.
        let pages = |it: &Packed| {
            (
                Vec::from_iter(it.sheet().pages().iter().map(|page| page.png.clone())),
                it.warnings().to_vec(),
            )
        };
        let outcome = Some(packed.as_ref().map(pages).map_err(Error::clone));
        if let Ok(packed) = &packed {
            watcher.watch(packed.sources())?;
        }
        if outcome != last || !arguments.output.exists() {
            last = outcome;
            if let Err(error) = packed.and_then(|packed| finish(arguments, &packed)) {
                watcher.watch(error.path())?;
                output::report("error", error);
            }
        }
        watcher.wait();
    }
}

fn builder(arguments: &Pack) -> Builder {
    let mut builder = arguments
        .inputs
        .iter()
        .fold(Builder::new("").allow_large(arguments.allow_large), Builder::input);
    builder = arguments.settings.iter().fold(builder, Builder::settings);
    builder = arguments.exclude.iter().fold(builder, |it, pattern| it.exclude(pattern));
    builder = arguments.padding.into_iter().fold(builder, Builder::padding);
    builder = arguments.extrude.into_iter().fold(builder, Builder::extrude);
    builder = arguments.max_size.into_iter().fold(builder, Builder::max_size);
    builder = arguments.fps.into_iter().fold(builder, Builder::fps);
    builder = arguments.palette.iter().fold(builder, Builder::palette);
    builder = arguments.colors.into_iter().fold(builder, Builder::colors);
    builder = arguments.dither.into_iter().fold(builder, Builder::dither);
    builder = arguments.scale.into_iter().fold(builder, Builder::scale);
    builder = arguments.resample.into_iter().fold(builder, Builder::resample);
    builder = arguments.cells.grid().into_iter().fold(builder, |it, grid| it.grid("*", grid));
    // A flag that is absent leaves the settings file its say.
    if arguments.rotate {
        builder = builder.rotate(true);
    }
    if arguments.power_of_two {
        builder = builder.power_of_two(true);
    }
    if arguments.prefix_animations {
        builder = builder.prefix_animations(true);
    }
    if arguments.prefix_frames {
        builder = builder.prefix_frames(true);
    }
    if arguments.no_trim {
        builder = builder.trim(false);
    }
    if arguments.no_bleed {
        builder = builder.bleed(false);
    }
    builder
}

fn pack(arguments: &Pack, builder: &Builder) -> Result<Packed, Error> {
    let bar = output::progress_bar();
    let builder = builder.clone().on_progress(move |progress| {
        bar.set_message(progress.stage);
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
    });
    builder.pack(&arguments.output)
}

fn finish(arguments: &Pack, packed: &Packed) -> Result<(), Error> {
    output::warn(packed.warnings());
    // Names that clash in Rust make a valid sheet, but the macro will want one renamed.
    if let Err(clash) = Generator::new().generate(packed.sheet()) {
        output::report("warning", clash);
    }
    if is_named_as_another_image(&arguments.output) {
        let path = arguments.output.display();
        output::report(
            "warning",
            format_args!("{path}: a sheet is a PNG, whatever its name; end it in .png"),
        );
    }
    output::warn(packed.save()?);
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
