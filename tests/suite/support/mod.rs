//! Errors and limits.

mod errors;
mod limits;
