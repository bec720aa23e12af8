//! From a sheet to Rust.

mod compile_errors;
mod generated;
