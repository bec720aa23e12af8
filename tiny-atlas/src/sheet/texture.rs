//! Ties a backend's textures to the sheet whose pixels they hold.

use core::fmt;
use core::marker::PhantomData;

use crate::{Sheet, Tables};

/// A backend's texture `T` for each page of sheet `S`, kept in `P`.
///
/// A batch draws only with a texture of its own sheet, so mixing two up does not compile.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png", pixels = rgba8);
/// // A backend's own texture, here only a size, for each page.
/// let texture = tiny_atlas::Texture::<hero::Sheet, _, _>::load(|page| Ok::<_, ()>([page.width, page.height])).unwrap();
/// assert_eq!(texture.into_pages(), [[hero::WIDTH, hero::HEIGHT]]);
/// ```
pub struct Texture<S, T, P = [T; 1]> {
    pages: P,
    types: PhantomData<fn() -> (S, T)>,
}

/// Holds a [`Texture`]'s pages, and knows the tables that describe them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not hold the pages of `{S}`",
    note = "draw with the sheet's `PIXELS`, or with what `Texture::new` or `Texture::load` gives"
)]
pub trait Pages<S, T> {
    /// The tables to draw these pages with.
    fn tables(&self) -> Tables<'_>;

    /// Lends out a page, if there is one at `index`.
    fn with_page<R>(&self, index: usize, read: impl FnOnce(&T) -> R) -> Option<R>;

    /// Tells its tables from any others that have been at their address. It is 0 for static ones.
    #[doc(hidden)]
    #[inline(always)]
    fn tables_serial(&self) -> Option<usize> {
        None
    }
}

impl<S: Sheet, T> Texture<S, T> {
    /// The texture of a one-page sheet. For a sheet of several, this does not compile.
    pub const fn new(page: T) -> Self {
        Self::from_array([page])
    }
}

impl<S: Sheet, T, const N: usize> Texture<S, T, [T; N]> {
    /// A texture for each page, in order. With another number, this does not compile.
    pub const fn from_array(pages: [T; N]) -> Self {
        const { assert!(N == S::PAGES.len(), "give one texture for each of the sheet's PAGES") };
        Self::from_storage(pages)
    }
}

#[cfg(feature = "alloc")]
impl<S: Sheet, T> Texture<S, T, alloc::vec::Vec<T>> {
    /// Makes a texture from each page's PNG, or stops at the first that fails.
    ///
    /// # Errors
    /// The error of the page that fails.
    pub fn load<E>(load: impl FnMut(&crate::Page<'_>) -> Result<T, E>) -> Result<Self, E> {
        S::with_pages(|pages| pages.iter().map(load).collect::<Result<_, _>>())
            .map(Self::from_storage)
    }
}

impl<S, T, P> Texture<S, T, P> {
    /// A texture over storage of your own, which must hold every page that its tables name.
    pub const fn from_storage(pages: P) -> Self {
        Self { pages, types: PhantomData }
    }

    /// The pages.
    pub const fn pages(&self) -> &P {
        &self.pages
    }

    /// Gives the pages back.
    pub fn into_pages(self) -> P {
        self.pages
    }
}

impl<S: Sheet, T, const N: usize> Pages<S, T> for [T; N] {
    #[inline(always)]
    fn tables(&self) -> Tables<'_> {
        S::tables()
    }

    #[inline(always)]
    fn tables_serial(&self) -> Option<usize> {
        Some(0)
    }

    #[inline(always)]
    fn with_page<R>(&self, index: usize, read: impl FnOnce(&T) -> R) -> Option<R> {
        self.get(index).map(read)
    }
}

#[cfg(feature = "alloc")]
impl<S: Sheet, T> Pages<S, T> for alloc::vec::Vec<T> {
    fn tables(&self) -> Tables<'_> {
        S::tables()
    }

    fn tables_serial(&self) -> Option<usize> {
        Some(0)
    }

    fn with_page<R>(&self, index: usize, read: impl FnOnce(&T) -> R) -> Option<R> {
        self.get(index).map(read)
    }
}

impl<S, T, P: Clone> Clone for Texture<S, T, P> {
    fn clone(&self) -> Self {
        Self::from_storage(self.pages.clone())
    }
}

impl<S, T, P: Copy> Copy for Texture<S, T, P> {}

impl<S, T, P: fmt::Debug> fmt::Debug for Texture<S, T, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Texture").field(&self.pages).finish()
    }
}

/// A sheet was given more or fewer textures than it has pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageCountError {
    /// How many pages the sheet has.
    pub pages: usize,
    /// How many textures it was given.
    pub textures: usize,
}

impl fmt::Display for PageCountError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pages, textures } = self;
        write!(f, "the sheet needs a texture for each of its {pages} pages, but has {textures}")
    }
}

impl core::error::Error for PageCountError {}
