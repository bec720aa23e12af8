//! The thread that watches, packs and decodes, so that the game's own never waits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiny_atlas::Page;
use tiny_atlas_build::__private::{self as build, Limits, Watcher};
use tiny_atlas_build::{Builder, Image, Sheet};
use tiny_atlas_format::Document;
use tiny_atlas_format::color::premultiply;

use crate::Error;
use crate::program::{Origin, Program};
use crate::remap::{Remapped, remap};

/// A sheet that is ready to take the compiled one's place.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) rows: Remapped,
    /// Each page, premultiplied.
    pub(crate) pixels: Vec<Arc<[u8]>>,
    sheet: Sheet,
}

impl Loaded {
    pub(crate) fn page_files(&self) -> Vec<Page<'_>> {
        let pages = self.sheet.pages().iter().zip(&self.rows.tables.pages);
        pages
            .map(|(page, &[width, height])| Page::new(width.into(), height.into(), &page.png))
            .collect()
    }
}

/// Starts a thread that gives `offer` each new sheet, or what is wrong with it.
pub(crate) fn start(
    program: &'static Program,
    offer: impl Fn(Result<Loaded, Error>) + Copy + Send + 'static,
) {
    let watch = move || offer(Loader::new(program).and_then(|loader| loader.run(offer)));
    if let Err(error) = std::thread::Builder::new().name("tiny-atlas-reload".into()).spawn(watch) {
        offer(Err(Error::new(format!("cannot start watching: {error}"), "free some memory")
            .caused_by(error)));
    }
}

struct Loader {
    program: &'static Program,
    watcher: Watcher,
    /// What packed the sheet, if a `build.rs` did.
    builder: Option<Builder>,
}

/// All that can differ between two sheets.
type Contents = (Document, Vec<Image>);

impl Loader {
    fn new(program: &'static Program) -> Result<Self, Error> {
        let builder = Builder::that_made(Path::new(program.compiled.path));
        Ok(Self { program, watcher: Watcher::new()?, builder: builder.map(|it| it.quick(true)) })
    }

    /// Returns only if watching fails.
    fn run(mut self, offer: impl Fn(Result<Loaded, Error>)) -> Result<Loaded, Error> {
        // The art may have changed since the program was compiled, so it is read at once.
        let mut last: Option<Result<Contents, Error>> = None;
        loop {
            self.watcher.watch(self.known_paths())?;
            let opened = self.open().map(|sheet| match self.program.limits {
                Limits::AllowLarge => sheet.allow_large(true),
                Limits::ByFileSize => sheet,
            });
            let opened = opened.and_then(|sheet| Ok((sheet.images()?, sheet)));
            if let Err(error) = &opened {
                self.watcher.watch(error.path())?;
            }
            let contents = opened
                .as_ref()
                .map(|(images, sheet)| (sheet.document().clone(), images.clone()))
                .map_err(Error::clone);
            let is_news = match (&last, &opened) {
                (None, Ok((images, sheet))) => !self.is_compiled(sheet, images),
                _ => last.as_ref() != Some(&contents),
            };
            if is_news {
                offer(opened.and_then(|(images, sheet)| self.prepare(sheet, images)));
            }
            last = Some(contents);
            self.watcher.wait();
        }
    }

    fn known_paths(&self) -> Vec<PathBuf> {
        let compiled = &self.program.compiled;
        match (&self.builder, &compiled.origin) {
            (Some(builder), _) => builder.watched_paths(),
            (None, Origin::Metadata(text)) => vec![compiled.path.into(), text.into()],
            (None, _) => vec![compiled.path.into()],
        }
    }

    fn open(&mut self) -> Result<Sheet, Error> {
        let path = self.program.compiled.path;
        if let Some(builder) = &self.builder {
            let packed = builder.pack(path)?;
            self.watcher.watch(packed.sources())?;
            return Ok(packed.sheet().clone());
        }
        let origin = build::Origin::from(&self.program.compiled.origin);
        let sheet =
            build::open(&origin, Path::new(path), self.program.limits == Limits::AllowLarge)?;
        self.watcher.watch(sheet.pages().iter().map(|page| &page.path))?;
        Ok(sheet)
    }

    fn is_compiled(&self, sheet: &Sheet, images: &[Image]) -> bool {
        let compiled = &self.program.compiled;
        let is_same = |(old, new): (&Page<'_>, &Image)| {
            Image::from_png_within(old.png, Limits::AllowLarge).is_ok_and(|old| old == *new)
        };
        remap(self.program, sheet.document()).is_ok_and(|it| it.is_compiled(self.program))
            && compiled.pages.iter().zip(images).all(is_same)
    }

    fn prepare(&self, sheet: Sheet, images: Vec<Image>) -> Result<Loaded, Error> {
        let rows = remap(self.program, sheet.document())
            .map_err(|error| error.in_file(&self.known_paths()[0]))?;
        let premultiplied = |mut image: Image| {
            image.pixels_mut().iter_mut().for_each(|pixel| *pixel = premultiply(*pixel));
            image.into_bytes().into()
        };
        Ok(Loaded { rows, pixels: images.into_iter().map(premultiplied).collect(), sheet })
    }
}
