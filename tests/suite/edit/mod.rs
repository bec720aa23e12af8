//! From art to art.

mod casts;
mod palettes;
mod reducing;
mod scaling;
