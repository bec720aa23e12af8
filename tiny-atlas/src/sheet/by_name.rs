//! Parsing and saving the generated enums by name.

use core::fmt;

#[cfg(feature = "serde")]
pub use with_serde::{SavedByName, deserialize_name, serialize_name};

/// The most bytes of a name that an error keeps, since it cannot allocate.
const KEPT_BYTES: usize = 96;

/// A name that the sheet lacks, from parsing a generated enum.
#[derive(Clone, PartialEq, Eq)]
pub struct UnknownName {
    what: &'static str,
    bytes: [u8; KEPT_BYTES],
    len: u8,
    is_cut: bool,
}

impl UnknownName {
    #[doc(hidden)]
    pub fn new(what: &'static str, name: &str) -> Self {
        let len = name.floor_char_boundary(KEPT_BYTES);
        let mut bytes = [0; KEPT_BYTES];
        bytes[..len].copy_from_slice(&name.as_bytes()[..len]);
        Self { what, bytes, len: len as u8, is_cut: len < name.len() }
    }

    /// The name, or its first 96 bytes.
    pub fn name(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default()
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.is_cut { "…" } else { "" };
        write!(f, "the sheet has no {} {:?}{more}", self.what, self.name())
    }
}

impl fmt::Debug for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("UnknownName").field(&self.what).field(&self.name()).finish()
    }
}

impl core::error::Error for UnknownName {}

/// Gives a generated enum the traits of the `serde` option.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __saved_by_name {
    ($named:ty: $what:literal, $pictures:literal) => {
        impl $crate::__private::serde::Serialize for $named {
            fn serialize<S: $crate::__private::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::__private::serialize_name(
                    serializer,
                    self.name(),
                    $pictures,
                    *self as usize,
                )
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $named {
            fn deserialize<D: $crate::__private::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::__private::deserialize_name(deserializer, $what, Self::from_name, $pictures)
            }
        }
    };
}

/// Says that the `serde` option needs the feature.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __saved_by_name {
    (Anim $($enums:tt)*) => {
        ::core::compile_error!(
            "the option `serde` needs the feature `serde`\n\
             help: add `features = [\"serde\"]` to the dependency on tiny-atlas"
        );
    };
    // The call for `Anim` has said so already.
    ($($enums:tt)*) => {};
}

#[cfg(feature = "serde")]
mod with_serde {
    use core::fmt;

    use serde::Serializer;
    use serde::de::{DeserializeOwned, Deserializer, Error, Visitor};

    use crate::sheet::names::Variants;

    /// Serde's two traits, under a name that can say how a generated enum gets them.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` cannot be saved",
        note = "give the macro the option `serde`, as in `include_atlas!(\"sheet.png\", serde)`"
    )]
    pub trait SavedByName: serde::Serialize + DeserializeOwned {}

    #[diagnostic::do_not_recommend]
    impl<T: serde::Serialize + DeserializeOwned> SavedByName for T {}

    /// Marks, in a frame's checksum, that its name is only a number, which may pass to another picture.
    const IS_NUMBERED: u32 = 1;

    /// The checksum of each variant's picture. Only frames have these, and those may be 0.
    fn checksums(pictures: &[u8]) -> impl Iterator<Item = u32> {
        pictures.as_chunks().0.iter().copied().map(u32::from_le_bytes)
    }

    /// Writes a name, followed by the checksum of its picture if it is that of a numbered frame.
    ///
    /// # Errors
    /// The serializer's.
    pub fn serialize_name<S: Serializer>(
        serializer: S,
        name: &str,
        pictures: &[u8],
        index: usize,
    ) -> Result<S::Ok, S::Error> {
        match checksums(pictures).nth(index).filter(|it| it & IS_NUMBERED != 0) {
            Some(checksum) => serializer.collect_str(&format_args!("{name}#{checksum:08x}")),
            None => serializer.serialize_str(name),
        }
    }

    /// Reads the name of a `what`, and gives the one that `find` knows by it, or the frame that now has the
    /// picture that was saved.
    ///
    /// # Errors
    /// If the sheet has no such name, or no longer has that picture.
    pub fn deserialize_name<'de, D: Deserializer<'de>, T: Variants + PartialEq>(
        deserializer: D,
        what: &'static str,
        find: fn(&str) -> Option<T>,
        pictures: &'static [u8],
    ) -> Result<T, D::Error> {
        deserializer.deserialize_str(ByName { what, find, pictures })
    }

    struct ByName<T> {
        what: &'static str,
        find: fn(&str) -> Option<T>,
        pictures: &'static [u8],
    }

    impl<T: Variants + PartialEq> Visitor<'_> for ByName<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "the {}'s name", self.what)
        }

        fn visit_str<E: Error>(self, saved: &str) -> Result<T, E> {
            if let Some(found) = (self.find)(saved) {
                return Ok(found);
            }
            let numbered = saved.rsplit_once('#').filter(|(_, digits)| digits.len() == 8);
            let Some((name, Ok(checksum))) =
                numbered.map(|(name, it)| (name, u32::from_str_radix(it, 16)))
            else {
                return Err(E::custom(format_args!("the sheet has no {} {saved:?}", self.what)));
            };
            let named = (self.find)(name);
            let all = T::EVERY.iter().copied().zip(checksums(self.pictures));
            let alike =
                all.filter(|(_, own)| own | IS_NUMBERED == checksum).map(|(frame, _)| frame);
            // Of equal pictures, the one that still has the name is the best.
            let best = alike.min_by_key(|&frame| Some(frame) != named);
            best.ok_or_else(|| {
                E::custom(format_args!(
                    "the sheet no longer has the picture that the {} {name:?} was saved as",
                    self.what
                ))
            })
        }
    }
}
