//! `pack`.

use std::path::Path;

use tiny_atlas_build::__private::RustNames;
use tiny_atlas_build::{Builder, Error, Packed};

use crate::arguments::Pack;
use crate::{inspect, output, wildcards};

pub(crate) fn run(arguments: &Pack) -> Result<(), Error> {
    let packed = pack(arguments, with_inputs(arguments, builder(arguments))?)?;
    warn_of(arguments, &packed);
    write(arguments, &packed)
}

/// Adds the inputs and the levels, with what their patterns match just now.
pub(crate) fn with_inputs(arguments: &Pack, builder: Builder) -> Result<Builder, Error> {
    let builder = wildcards::expand(&arguments.inputs)?.iter().fold(builder, Builder::input);
    Ok(wildcards::expand(&arguments.levels)?.iter().fold(builder, Builder::levels))
}

/// A builder with all the other arguments.
pub(crate) fn builder(arguments: &Pack) -> Builder {
    let mut builder = Builder::new("").allow_large(arguments.allow_large);
    for file in &arguments.settings {
        builder = builder.settings(file);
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

pub(crate) fn pack(arguments: &Pack, builder: Builder) -> Result<Packed, Error> {
    builder.on_progress(output::show_progress()).pack(&arguments.output)
}

pub(crate) fn warn_of(arguments: &Pack, packed: &Packed) {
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

pub(crate) fn write(arguments: &Pack, packed: &Packed) -> Result<(), Error> {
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
