//! From a sheet to Rust.

mod generated;
