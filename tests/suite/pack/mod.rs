//! From art to a sheet.

mod packing;
