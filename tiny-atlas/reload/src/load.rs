//! The thread that watches, packs and decodes, so that the game's own never waits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiny_atlas::Page;
use tiny_atlas_build::__private::Watcher;
use tiny_atlas_build::{Builder, Grid, Image, Sheet};
use tiny_atlas_format::color::premultiply;
use tiny_atlas_format::{Document, Tables};

use crate::Error;
use crate::live::{Live, Origin};
use crate::remap::remap;

/// A sheet that is ready to take the compiled one's place.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) tables: Tables,
    /// Each page, premultiplied.
    pub(crate) pixels: Vec<Arc<[u8]>>,
    sheet: Sheet,
}

impl Loaded {
    pub(crate) fn page_files(&self) -> Vec<Page<'_>> {
        let pages = self.sheet.pages().iter().zip(&self.tables.pages);
        pages
            .map(|(page, &[width, height])| Page::new(width.into(), height.into(), &page.png))
            .collect()
    }
}

pub(crate) fn start(live: &'static Live) {
    let watch = move || live.offer(Loader::new(live).and_then(Loader::run));
    if let Err(error) = std::thread::Builder::new().name("tiny-atlas-reload".into()).spawn(watch) {
        live.offer(Err(Error::new(format!("cannot start watching: {error}"), "free some memory")));
    }
}

struct Loader {
    live: &'static Live,
    watcher: Watcher,
    /// What packed the sheet, if a `build.rs` did.
    builder: Option<Builder>,
}

/// All that can differ between two sheets.
type Contents = (Document, Vec<Image>);

impl Loader {
    fn new(live: &'static Live) -> Result<Self, Error> {
        let builder = Builder::that_made(Path::new(live.compiled.path));
        Ok(Self { live, watcher: Watcher::new()?, builder: builder.map(|it| it.quick(true)) })
    }

    /// Returns only if watching fails.
    fn run(mut self) -> Result<Loaded, Error> {
        // The art may have changed since the program was compiled, so it is read at once.
        let mut last: Option<Result<Contents, Error>> = None;
        loop {
            self.watcher.watch(self.known_paths())?;
            let opened = self.open().and_then(|sheet| Ok((sheet.images()?, sheet)));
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
                self.live.offer(opened.and_then(|(images, sheet)| self.prepare(sheet, images)));
            }
            last = Some(contents);
            self.watcher.wait();
        }
    }

    fn known_paths(&self) -> Vec<PathBuf> {
        let compiled = &self.live.compiled;
        match (&self.builder, &compiled.origin) {
            (Some(builder), _) => builder.watched_paths(),
            (None, Origin::Metadata(text)) => vec![compiled.path.into(), text.into()],
            (None, _) => vec![compiled.path.into()],
        }
    }

    fn open(&mut self) -> Result<Sheet, Error> {
        let path = self.live.compiled.path;
        if let Some(builder) = &self.builder {
            let packed = builder.pack(path)?;
            self.watcher.watch(packed.sources())?;
            return Ok(packed.sheet().clone());
        }
        let sheet = match self.live.compiled.origin {
            Origin::Embedded => Sheet::open(path),
            Origin::Metadata(text) => Sheet::open_with_metadata(path, text),
            Origin::Grid([width, height, margin, spacing]) => {
                Sheet::open_grid(path, Grid::new(width, height).margin(margin).spacing(spacing))
            }
        }?;
        self.watcher.watch(sheet.pages().iter().map(|page| &page.path))?;
        Ok(sheet)
    }

    fn is_compiled(&self, sheet: &Sheet, images: &[Image]) -> bool {
        let compiled = &self.live.compiled;
        let is_same =
            |(old, new): (&Page<'_>, &Image)| Image::from_png(old.png).is_ok_and(|old| old == *new);
        remap(self.live, sheet.document())
            .is_ok_and(|it| tiny_atlas::Tables::from(&it) == compiled.tables)
            && compiled.pages.iter().zip(images).all(is_same)
    }

    fn prepare(&self, sheet: Sheet, images: Vec<Image>) -> Result<Loaded, Error> {
        let tables = remap(self.live, sheet.document())
            .map_err(|error| error.in_file(&self.known_paths()[0]))?;
        let premultiplied = |mut image: Image| {
            image.pixels_mut().iter_mut().for_each(|pixel| *pixel = premultiply(*pixel));
            image.into_bytes().into()
        };
        Ok(Loaded { tables, pixels: images.into_iter().map(premultiplied).collect(), sheet })
    }
}
