//! From a sheet to other engines.

mod exports;
