//! Compiles the code in the page on Bevy.

#[cfg(doctest)]
#[doc = include_str!("../../../../../docs/bevy.md")]
mod docs {}
