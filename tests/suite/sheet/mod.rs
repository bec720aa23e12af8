//! The format of a sheet.

mod format;
