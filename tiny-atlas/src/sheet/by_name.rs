//! Parsing and saving the generated enums by name.

use core::fmt;

#[cfg(feature = "serde")]
pub use with_serde::{SavedByName, deserialize_name};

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

/// Gives each generated enum the traits of the `serde` option.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __saved_by_name {
    ($($named:ty: $what:literal),*) => {$(
        impl $crate::__private::serde::Serialize for $named {
            fn serialize<S: $crate::__private::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $named {
            fn deserialize<D: $crate::__private::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::__private::deserialize_name(deserializer, $what, Self::from_name)
            }
        }
    )*};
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

    use serde::de::{DeserializeOwned, Deserializer, Error, Visitor};

    /// Serde's two traits, under a name that can say how a generated enum gets them.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` cannot be saved",
        note = "give the macro the option `serde`, as in `include_atlas!(\"sheet.png\", serde)`"
    )]
    pub trait SavedByName: serde::Serialize + DeserializeOwned {}

    #[diagnostic::do_not_recommend]
    impl<T: serde::Serialize + DeserializeOwned> SavedByName for T {}

    /// Reads the name of a `what`, and gives the one that `find` knows by it.
    pub fn deserialize_name<'de, D: Deserializer<'de>, T>(
        deserializer: D,
        what: &'static str,
        find: fn(&str) -> Option<T>,
    ) -> Result<T, D::Error> {
        deserializer.deserialize_str(ByName { what, find })
    }

    struct ByName<T> {
        what: &'static str,
        find: fn(&str) -> Option<T>,
    }

    impl<T> Visitor<'_> for ByName<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "the {}'s name", self.what)
        }

        fn visit_str<E: Error>(self, name: &str) -> Result<T, E> {
            let unknown = || E::custom(format_args!("the sheet has no {} {name:?}", self.what));
            (self.find)(name).ok_or_else(unknown)
        }
    }
}
