//! What a batch can keep its sprites, tags and crops in.

use crate::Crop;
use crate::sealed::Sealed;

/// An array, a borrowed slice, a boxed slice or a `Vec`. A batch never makes it allocate.
#[diagnostic::on_unimplemented(
    message = "a batch cannot keep anything in `{Self}`",
    note = "cropped sprites and nine-slices need `Batch::with_crops(slots, [Crop::NONE; N])`",
    note = "a batch keeps things in an array, a `&mut` slice or a `Vec`"
)]
pub trait Storage: Sealed {
    /// What it holds.
    type Item;

    #[doc(hidden)]
    fn items(&self) -> &[Self::Item];

    #[doc(hidden)]
    fn items_mut(&mut self) -> &mut [Self::Item];

    #[doc(hidden)]
    #[inline(always)]
    fn room(&self) -> usize {
        self.items().len()
    }

    /// Stores an item below `room()`, at most one past the last that was stored.
    #[doc(hidden)]
    #[inline(always)]
    fn put(&mut self, index: usize, item: Self::Item) {
        if let Some(slot) = self.items_mut().get_mut(index) {
            *slot = item;
        }
    }
}

macro_rules! slice_storage {
    ([$($generics:tt)*] $storage:ty $({ $($more:item)* })?) => {
        impl<$($generics)*> Sealed for $storage {}

        impl<$($generics)*> Storage for $storage {
            type Item = T;

            #[inline(always)]
            fn items(&self) -> &[T] {
                &self[..]
            }

            #[inline(always)]
            fn items_mut(&mut self) -> &mut [T] {
                &mut self[..]
            }

            $($($more)*)?
        }
    };
}

slice_storage!([T, const N: usize] [T; N]);
slice_storage!([T, const N: usize] &mut [T; N]);
slice_storage!([T] &mut [T]);
#[cfg(feature = "alloc")]
slice_storage!([T] alloc::boxed::Box<[T]>);
#[cfg(feature = "alloc")]
slice_storage!([T] alloc::vec::Vec<T> {
    // An empty `Vec::with_capacity` is how most people would ask for room.
    fn room(&self) -> usize {
        self.capacity()
    }

    fn put(&mut self, index: usize, item: T) {
        match self.get_mut(index) {
            Some(slot) => *slot = item,
            None => self.push(item),
        }
    }
});

/// The tags of a batch that has none: `()` for every sprite, in no bytes.
#[derive(Clone, Copy)]
pub struct NoTags(pub(super) [(); usize::MAX]);

impl Sealed for NoTags {}

impl Storage for NoTags {
    type Item = ();

    #[inline(always)]
    fn items(&self) -> &[()] {
        &self.0
    }

    #[inline(always)]
    fn items_mut(&mut self) -> &mut [()] {
        &mut self.0
    }
}

impl core::fmt::Debug for NoTags {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("NoTags")
    }
}

/// The crops of a batch whose sprites all show whole frames.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NoCrops;

/// [`NoCrops`], or a [`Storage`] of [`Crop`]s.
pub trait CropStorage: Sealed {
    #[doc(hidden)]
    fn storage(&self) -> Option<&impl Storage<Item = Crop>>;

    #[doc(hidden)]
    fn storage_mut(&mut self) -> Option<&mut impl Storage<Item = Crop>>;
}

impl Sealed for NoCrops {}

impl CropStorage for NoCrops {
    #[inline(always)]
    fn storage(&self) -> Option<&impl Storage<Item = Crop>> {
        None::<&[Crop; 0]>
    }

    #[inline(always)]
    fn storage_mut(&mut self) -> Option<&mut impl Storage<Item = Crop>> {
        None::<&mut [Crop; 0]>
    }
}

impl<T: Storage<Item = Crop>> CropStorage for T {
    #[inline(always)]
    fn storage(&self) -> Option<&impl Storage<Item = Crop>> {
        Some(self)
    }

    #[inline(always)]
    fn storage_mut(&mut self) -> Option<&mut impl Storage<Item = Crop>> {
        Some(self)
    }
}
