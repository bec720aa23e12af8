//! The `tiny-atlas` command.

mod arguments;
mod inspect;
mod json;
mod output;
mod pack;
mod preview;
mod source;
mod unpack;
mod variants;

use std::process::ExitCode;

use arguments::{Command, Embed, Export, Generate};
use clap::Parser;
use tiny_atlas_build::__private::{check_is_not_input, is_sheet};
use tiny_atlas_build::{Error, Exporter, Generator, Sheet};

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Pack(arguments) => pack::run(&arguments),
        Command::Embed(arguments) => embed(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Unpack(arguments) => unpack::run(&arguments),
        Command::Preview(arguments) => preview::run(&arguments),
        Command::Generate(arguments) => generate(&arguments),
        Command::Export(arguments) => export(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::report("error", error);
            ExitCode::FAILURE
        }
    }
}

fn embed(Embed { image, text, output }: &Embed) -> Result<(), Error> {
    let sheet = Sheet::open_with_metadata(image, text)?;
    check_is_not_input(output, [text])?;
    output::write(output, &sheet.embedded()?, |old| old == sheet.pages()[0].png || is_sheet(old))?;
    output::print(&format!("{}: {}\n", output.display(), inspect::summary(&sheet)))
}

fn export(arguments: &Export) -> Result<(), Error> {
    let mut exporter = Exporter::new(arguments.format, &arguments.output);
    exporter = arguments.name.iter().fold(exporter, |it, name| it.name(name));
    exporter = arguments.pixels.into_iter().fold(exporter, Exporter::pixels);
    let exported = exporter.export(&arguments.sheet.open()?)?;
    output::warn(exported.warnings());
    output::warn(exported.save()?);
    output::print(&String::from_iter(
        exported.files().map(|(path, _)| format!("{}\n", path.display())),
    ))
}

fn generate(arguments: &Generate) -> Result<(), Error> {
    let sheet = arguments.sheet.open()?;
    let mut generator = Generator::new().serde(arguments.serde);
    generator = arguments.pixels.iter().copied().fold(generator, Generator::pixels);
    generator = arguments.fps.into_iter().fold(generator, Generator::fps);
    generator = arguments.module.iter().fold(generator, |it, name| it.module(name));
    generator = arguments.crate_name.iter().fold(generator, |it, name| it.crate_name(name));
    generator = arguments.rename.iter().fold(generator, |it, (name, to)| it.rename(name, to));
    if let Some(output) = &arguments.output {
        generator = generator.in_folder(output.with_file_name(""));
    }
    let (code, warnings) = generator.generate_with_warnings(&sheet)?;
    output::warn(warnings);
    let file = syn::parse_file(&code).map_err(|error| {
        Error::new(format!("its Rust does not parse: {error}"), "please report this")
    })?;
    let code = prettyplease::unparse(&file);
    match &arguments.output {
        Some(output) => {
            let landmarks = ["/// The frames and animations of `", "__private::runtime;"];
            output::write_from(&arguments.sheet.files_of(&sheet), output, &code, &landmarks)
        }
        None => output::print(&code),
    }
}
