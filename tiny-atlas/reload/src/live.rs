//! The current sheet, and taking up a new one between two frames of the game.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError, RwLock};

use tiny_atlas::{Page, Tables};

use crate::Error;
use crate::load::{self, Loaded};

/// What the macro knew of a sheet.
#[derive(Debug)]
pub struct Compiled {
    /// Its first page.
    pub path: &'static str,
    /// Where its atlas is.
    pub origin: Origin,
    /// The macro's `fps`.
    pub fps: Option<f32>,
    /// Its rows.
    pub tables: Tables<'static>,
    /// Its files.
    pub pages: &'static [Page<'static>],
    /// Each named frame, and its row.
    pub frames: fn() -> Vec<(&'static str, usize)>,
    /// The variants' names, in order.
    pub animations: fn() -> Vec<&'static str>,
    /// The variants' names, in order.
    pub slices: fn() -> Vec<&'static str>,
    /// The variants' names, in order.
    pub events: fn() -> Vec<&'static str>,
}

/// Where a sheet's atlas is.
#[derive(Debug)]
pub enum Origin {
    /// In the PNG.
    Embedded,
    /// In this text file.
    Metadata(&'static str),
    /// In cells of this width, height, margin and spacing.
    Grid([u16; 4]),
}

/// One reloading sheet.
#[derive(Debug)]
pub struct Live {
    pub(crate) compiled: Compiled,
    started: Once,
    /// For each compiled row, whether the program has asked for it by name.
    is_used: OnceLock<Box<[AtomicBool]>>,
    /// The latest that the watching thread has to offer.
    offer: Mutex<Option<Result<Loaded, Error>>>,
    current: RwLock<Option<(Tables<'static>, Arc<Loaded>)>>,
}

impl Live {
    /// A sheet as it was compiled.
    pub const fn new(compiled: Compiled) -> Self {
        Self {
            compiled,
            started: Once::new(),
            is_used: OnceLock::new(),
            offer: Mutex::new(None),
            current: RwLock::new(None),
        }
    }

    /// The current tables.
    pub fn tables(&self) -> Tables<'static> {
        let current = self.current.read().unwrap_or_else(PoisonError::into_inner);
        current.as_ref().map_or(self.compiled.tables, |(tables, _)| *tables)
    }

    /// The current pages.
    pub fn with_pages<R>(&self, read: impl FnOnce(&[Page<'_>]) -> R) -> R {
        match self.loaded() {
            Some(loaded) => read(&loaded.page_files()),
            None => read(self.compiled.pages),
        }
    }

    /// Notes that the program has asked for a row by name.
    pub fn note_use(&self, row: usize) {
        self.uses()[row].store(true, Ordering::Relaxed);
    }

    /// Takes up new art if there is any, and prints why if it cannot.
    pub fn poll_and_report(&'static self) -> bool {
        self.poll().unwrap_or_else(|error| {
            let _ = writeln!(std::io::stderr(), "tiny-atlas keeps the last good sheet: {error}");
            false
        })
    }

    pub(crate) fn poll(&'static self) -> Result<bool, Error> {
        self.started.call_once(|| load::start(self));
        let offer = self.offer.lock().unwrap_or_else(PoisonError::into_inner).take();
        let Some(loaded) = offer.transpose()? else { return Ok(false) };
        // The game may hold on to rows for as long as it runs. They are small, unlike the pixels.
        let tables = Tables::from(&*Box::leak(Box::new(loaded.tables.clone())));
        *self.current.write().unwrap_or_else(PoisonError::into_inner) =
            Some((tables, Arc::new(loaded)));
        Ok(true)
    }

    pub(crate) fn offer(&self, offer: Result<Loaded, Error>) {
        *self.offer.lock().unwrap_or_else(PoisonError::into_inner) = Some(offer);
    }

    pub(crate) fn loaded(&self) -> Option<Arc<Loaded>> {
        let current = self.current.read().unwrap_or_else(PoisonError::into_inner);
        current.as_ref().map(|(_, loaded)| loaded.clone())
    }

    pub(crate) fn is_used(&self, row: usize) -> bool {
        self.uses()[row].load(Ordering::Relaxed)
    }

    fn uses(&self) -> &[AtomicBool] {
        self.is_used
            .get_or_init(|| self.compiled.tables.frames().iter().map(|_| false.into()).collect())
    }
}
