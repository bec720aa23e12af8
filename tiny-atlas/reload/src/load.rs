//! The thread that watches, packs and decodes the art, beside the game's own.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use tiny_atlas::{Page, Tables};
use tiny_atlas_build::__private::{self as build, Limits, Watcher};
use tiny_atlas_build::{Builder, Image, Sheet, SheetPage};

use crate::Error;
use crate::compiled::Origin;
use crate::program::Program;
use crate::remap::remap;

/// A sheet that is ready to take the compiled one's place.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) tables: tiny_atlas_format::Tables,
    pub(crate) level_words: Vec<u32>,
    /// Each page, premultiplied.
    pub(crate) pixels: Vec<Arc<Vec<u8>>>,
    contents: Arc<Contents>,
    /// Each page's file, which only some backends ask for.
    pngs: OnceLock<Vec<Vec<u8>>>,
}

impl Loaded {
    pub(crate) fn page_files(&self) -> Vec<Page<'_>> {
        let (sheet, images) = &*self.contents;
        let png = |(page, image): (&SheetPage, &Image)| {
            if page.png.is_empty() { image.to_quick_png() } else { page.png.clone() }
        };
        let pngs = self.pngs.get_or_init(|| sheet.pages().iter().zip(images).map(png).collect());
        let pages = pngs.iter().zip(&self.tables.pages);
        pages.map(|(png, &[width, height])| Page::new(width.into(), height.into(), png)).collect()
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

/// A sheet, and its pages decoded.
type Contents = (Sheet, Vec<Image>);

impl Loader {
    fn new(program: &'static Program) -> Result<Self, Error> {
        let builder = Builder::that_made(Path::new(program.compiled.path));
        Ok(Self {
            program,
            watcher: Watcher::new()?,
            builder: builder.map(|it| it.quick(true).remembering()),
        })
    }

    /// Returns only if watching fails.
    fn run(mut self, offer: impl Fn(Result<Loaded, Error>)) -> Result<Loaded, Error> {
        // The art may have changed since the program was compiled, so it is read at once.
        let mut last: Option<Result<Arc<Contents>, Error>> = None;
        loop {
            self.watcher.watch(self.known_paths())?;
            let opened = self.open(last.is_none()).map(Arc::new);
            if let Err(error) = &opened {
                self.watcher.watch(error.path())?;
            }
            let has_changed = match (&last, &opened) {
                (None, Ok(new)) => !self.is_compiled(&new.0, &new.1),
                (Some(Ok(old)), Ok(new)) => old.1 != new.1 || old.0.document() != new.0.document(),
                (Some(Err(old)), Err(new)) => old != new,
                _ => true,
            };
            if has_changed {
                offer(opened.as_ref().map_err(Error::clone).and_then(|it| self.prepare(it)));
            }
            match last.insert(opened) {
                Ok(_) => self.watcher.wait(),
                Err(error) => self.watcher.wait_after(error),
            }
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

    /// Only the first sheet needs its files, which are the quickest way to tell that it is the compiled one.
    fn open(&mut self, is_first: bool) -> Result<Contents, Error> {
        let path = self.program.compiled.path;
        if let Some(builder) = &self.builder {
            let packed = if is_first {
                builder.pack(path)?
            } else {
                builder.pack_unencoded(path.as_ref())?
            };
            self.watcher.watch(packed.sources())?;
            return Ok(packed.into_parts());
        }
        let sheet = self.program.compiled.open_options().open(path)?;
        self.watcher.watch(sheet.sources())?;
        sheet.images().map(|images| (sheet, images))
    }

    fn is_compiled(&self, sheet: &Sheet, images: &[Image]) -> bool {
        let compiled = &self.program.compiled;
        let is_same = |(old, (file, new)): (&Page<'_>, (&SheetPage, &Image))| {
            old.png == file.png
                || Image::from_png_within(old.png, Limits::AllowLarge).is_ok_and(|old| old == *new)
        };
        remap(self.program, sheet).is_ok_and(|(it, _)| Tables::from(&it) == compiled.tables)
            && sheet.levels() == self.program.levels().levels
            && compiled.pages.iter().zip(sheet.pages().iter().zip(images)).all(is_same)
    }

    fn prepare(&self, contents: &Arc<Contents>) -> Result<Loaded, Error> {
        let (sheet, images) = &**contents;
        let premultiply = || images.iter().map(|it| Arc::new(it.premultiplied())).collect();
        let (pixels, tables) = build::join(premultiply, || remap(self.program, sheet));
        let (tables, level_words) =
            tables.map_err(|error| error.in_file(&self.known_paths()[0]))?;
        Ok(Loaded {
            tables,
            level_words,
            pixels,
            contents: contents.clone(),
            pngs: OnceLock::new(),
        })
    }
}
