//! Casts: actors that all have the same states and facings.

mod character;
mod compass;
mod role;

pub use character::Character;
pub use compass::{Compass, Coordinate, nearest_facing};
pub use role::{Actor, NoFacing, Role};
