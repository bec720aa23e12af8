//! Running the stages, by themselves and under cargo.

mod caching;
mod projects;
