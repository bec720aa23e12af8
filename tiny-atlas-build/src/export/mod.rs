//! A sheet as text for a compiler.

pub(crate) mod rust;
