//! What is previewed: a sheet as it is, or art that is packed in memory.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use tiny_atlas_build::__private::{Cut, Draft, RustNames, composed, is_plain_png, module_name};
use tiny_atlas_build::{Builder, Cast, Error, Sheet};

use crate::arguments::Preview;
use crate::source;

pub(super) struct Subject<'a> {
    arguments: &'a Preview,
    /// What packs it, whenever it is art.
    builder: Builder,
}

/// A subject as it is now.
pub(super) struct Opened {
    /// None if nothing can be packed.
    pub(super) shown: Option<Shown>,
    pub(super) cuts: Vec<Cut>,
    pub(super) errors: Vec<Error>,
}

/// What has been packed of it.
pub(super) struct Shown {
    pub(super) title: String,
    pub(super) sheet: Sheet,
    pub(super) unfinished_casts: Vec<Cast>,
    pub(super) is_art: bool,
    /// The module that a game has it in. A later page by itself is in none.
    pub(super) module: Option<String>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(arguments: &'a Preview) -> Self {
        let source = &arguments.sheet;
        let mut builder = Builder::new("").input(&source.path).allow_large(source.allow_large);
        if let Some(grid) = source.cells.grid() {
            builder = builder.grid("*", grid);
        }
        builder = arguments.levels.iter().fold(builder, Builder::levels);
        if arguments.serve {
            builder = builder.quick(true).remembering();
        }
        Self { arguments, builder }
    }

    pub(super) fn watched_paths(&self) -> Vec<PathBuf> {
        let source = &self.arguments.sheet;
        let own = [source.path.clone()].into_iter().chain(source.metadata.clone());
        own.chain(self.builder.watched_paths()).collect()
    }

    pub(super) fn open(&self) -> Opened {
        let source = &self.arguments.sheet;
        let is_art = is_art(self.arguments);
        let Draft { sheet, unfinished_casts, cuts, errors } = if is_art {
            self.builder.draft(&source.path)
        } else {
            // A browser would show damaged pixels as an empty page.
            match source
                .options()
                .open(&source.path)
                .and_then(|sheet| sheet.images().map(|_| sheet))
            {
                Ok(sheet) => Draft { sheet: Some(sheet), ..Draft::default() },
                Err(error) => Draft { errors: vec![error], ..Draft::default() },
            }
        };
        Opened { shown: sheet.map(|it| self.describe(it, unfinished_casts, is_art)), cuts, errors }
    }

    fn describe(&self, sheet: Sheet, unfinished_casts: Vec<Cast>, is_art: bool) -> Shown {
        let source = &self.arguments.sheet;
        let mut warnings = Vec::from_iter(sheet.warnings().iter().map(ToString::to_string));
        let named = named_after(&source.path);
        let stem = if named.is_dir() { named.file_name() } else { named.file_stem() };
        let own_module = || module_name(&stem.unwrap_or_default().to_string_lossy());
        let module = self.arguments.module.clone().unwrap_or_else(own_module);
        let later_page = source::later_page_warning(&sheet);
        // Names that clash in Rust make a valid sheet, but the macro will want one renamed.
        let clash = RustNames::of(sheet.document()).check().err();
        warnings.extend(later_page.clone().or(clash.map(|it| it.to_string())));
        Shown {
            title: composed(named.file_name().unwrap_or_default()),
            sheet,
            unfinished_casts,
            is_art,
            module: later_page.is_none().then_some(module),
            warnings,
        }
    }
}

fn is_art(Preview { sheet: source, serve, levels, .. }: &Preview) -> bool {
    if source.metadata.is_some() || source.path.is_dir() || !levels.is_empty() {
        return source.metadata.is_none();
    }
    // Looking into a pipe would use up its bytes.
    if source.cells.grid().is_some() || !source.path.is_file() {
        return false;
    }
    // Whoever writes a page of a PNG without an atlas has probably lost that, and is told so.
    fs::read(&source.path)
        .is_ok_and(|it| !it.starts_with(b"\x89PNG") || *serve && is_plain_png(&it))
}

/// The file or folder that it is named after: for a folder's own settings file, that folder.
fn named_after(path: &Path) -> PathBuf {
    let is_own_settings = path.file_name() == Some(OsStr::new("tiny-atlas.toml"));
    let path = if is_own_settings { &path.with_file_name(".") } else { path };
    match path.file_name() {
        Some(_) => path.into(),
        None => path.canonicalize().unwrap_or_else(|_| path.into()),
    }
}
