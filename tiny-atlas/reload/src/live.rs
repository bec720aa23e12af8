//! The current sheet, and taking up a new one between two frames of the game.

use std::io::Write;
use std::sync::{Arc, Mutex, Once, PoisonError, RwLock};

use tiny_atlas::{Page, Tables};
use tiny_atlas_build::Error;

use crate::compiled::Compiled;
use crate::load::{self, Loaded};
use crate::program::Program;

/// One reloading sheet.
#[derive(Debug)]
pub struct Live {
    program: Program,
    started: Once,
    /// The latest that the watching thread has to offer.
    offer: Mutex<Option<Result<Loaded, Error>>>,
    current: RwLock<Option<Current>>,
}

/// The sheet that has taken the compiled one's place. The game may hold on to its rows and its levels for as
/// long as it runs. They are small, unlike the pixels.
#[derive(Debug)]
struct Current {
    tables: Tables<'static>,
    level_words: &'static [u32],
    loaded: Arc<Loaded>,
}

impl Live {
    /// A sheet as it was compiled.
    pub const fn new(compiled: Compiled) -> Self {
        Self {
            program: Program::new(compiled),
            started: Once::new(),
            offer: Mutex::new(None),
            current: RwLock::new(None),
        }
    }

    /// The current tables.
    pub fn tables(&self) -> Tables<'static> {
        let current = self.current.read().unwrap_or_else(PoisonError::into_inner);
        current.as_ref().map_or(self.program.compiled.tables, |it| it.tables)
    }

    /// The words of the current levels, unless those are the compiled ones.
    pub fn level_words(&self) -> Option<&'static [u32]> {
        let current = self.current.read().unwrap_or_else(PoisonError::into_inner);
        current.as_ref().map(|it| it.level_words)
    }

    /// The current pages.
    pub fn with_pages<R>(&self, read: impl FnOnce(&[Page<'_>]) -> R) -> R {
        match self.loaded() {
            Some(loaded) => read(&loaded.page_files()),
            None => read(self.program.compiled.pages),
        }
    }

    /// Notes that the program has asked for a row by name.
    pub fn note_use(&self, row: usize) {
        self.program.note_use(row);
    }

    /// Takes up new art if there is any, and prints why if it cannot.
    pub fn poll_and_report(&'static self) -> bool {
        self.poll().unwrap_or_else(|error| {
            let _ = writeln!(std::io::stderr(), "tiny-atlas keeps the last good sheet: {error}");
            false
        })
    }

    pub(crate) fn poll(&'static self) -> Result<bool, Error> {
        self.started.call_once(|| load::start(&self.program, |offer| self.offer(offer)));
        let offer = self.offer.lock().unwrap_or_else(PoisonError::into_inner).take();
        let Some(mut loaded) = offer.transpose()? else { return Ok(false) };
        let tables = Tables::from(&*Box::leak(Box::new(loaded.tables.clone())));
        let words = std::mem::take(&mut loaded.level_words);
        let level_words =
            self.level_words().filter(|old| **old == words).unwrap_or_else(|| words.leak());
        *self.current.write().unwrap_or_else(PoisonError::into_inner) =
            Some(Current { tables, level_words, loaded: Arc::new(loaded) });
        Ok(true)
    }

    fn offer(&self, offer: Result<Loaded, Error>) {
        *self.offer.lock().unwrap_or_else(PoisonError::into_inner) = Some(offer);
    }

    pub(crate) fn loaded(&self) -> Option<Arc<Loaded>> {
        let current = self.current.read().unwrap_or_else(PoisonError::into_inner);
        current.as_ref().map(|it| it.loaded.clone())
    }
}
