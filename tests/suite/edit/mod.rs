//! From art to art.

mod casts;
mod palettes;
mod recolors;
mod reducing;
mod scaling;
