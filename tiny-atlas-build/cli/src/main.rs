//! The `tiny-atlas` command.

mod arguments;
mod init;
mod inspect;
mod json;
mod levels;
mod output;
mod pack;
mod preview;
mod source;
mod unpack;
mod watch;
mod wildcards;

use std::process::ExitCode;

use arguments::{Command, Embed, Export, Generate};
use clap::Parser;
use tiny_atlas_build::__private::{Stamp, check_is_not_input};
use tiny_atlas_build::{Error, Exporter, Generator, OpenOptions};

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::report("error", error);
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<(), Error> {
    match command {
        Command::Init(arguments) => init::run(&arguments),
        Command::Pack(arguments) if arguments.watch => watch::run(&arguments),
        Command::Pack(arguments) => pack::run(&arguments),
        Command::Embed(arguments) => embed(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Unpack(arguments) => unpack::run(&arguments),
        Command::Preview(mut arguments) => {
            arguments.levels = wildcards::expand(&arguments.levels)?;
            preview::run(&arguments)
        }
        Command::Generate(arguments) => generate(&arguments),
        Command::Export(arguments) => export(&arguments),
    }
}

fn embed(Embed { image, text, output }: &Embed) -> Result<(), Error> {
    let sheet = OpenOptions::new().metadata(text).open(image)?;
    check_is_not_input(output, [text])?;
    output::warn(sheet.write_embedded(output)?);
    output::print(&format!("{}: {}\n", output.display(), inspect::summary(&sheet)))
}

fn export(arguments: &Export) -> Result<(), Error> {
    let mut exporter = Exporter::new(arguments.format, &arguments.output);
    if let Some(name) = &arguments.name {
        exporter = exporter.name(name);
    }
    if let Some(format) = arguments.pixels {
        exporter = exporter.pixels(format);
    }
    let exported = exporter.export(&arguments.sheet.open()?)?;
    output::warn(exported.warnings());
    output::warn(exported.write()?);
    output::print(&String::from_iter(
        exported.files().map(|(path, _)| format!("{}\n", path.display())),
    ))
}

fn generate(arguments: &Generate) -> Result<(), Error> {
    let sheet = arguments.sheet.open()?;
    let mut generator = Generator::new().serde(arguments.serde);
    for &format in &arguments.pixels {
        generator = generator.pixels(format);
    }
    for (name, variant) in &arguments.rename {
        generator = generator.rename(name, variant);
    }
    if let Some(fps) = arguments.fps {
        generator = generator.fps(fps);
    }
    if let Some(name) = &arguments.module {
        generator = generator.module(name);
    }
    if let Some(name) = &arguments.crate_name {
        generator = generator.crate_name(name);
    }
    if let Some(output) = &arguments.output {
        generator = generator.in_folder(output.with_file_name(""));
    }
    let (code, warnings) = generator.generate(&sheet)?;
    output::warn(warnings);
    let file = syn::parse_file(&code).map_err(|error| {
        Error::new(format!("its Rust does not parse: {error}"), "please report this")
    })?;
    // Formatting it again would count as an edit.
    let code = format!("#[rustfmt::skip]\n{}", prettyplease::unparse(&file));
    let Some(path) = &arguments.output else { return output::print(&code) };
    let stamp = Stamp::of_output("generate", &arguments.sheet.path, path);
    let code = format!("// Written by `tiny-atlas generate`; {}\n{code}", stamp.blank());
    output::write(path, &code, stamp, sheet.sources())
}
