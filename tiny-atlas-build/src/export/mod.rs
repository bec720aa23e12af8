//! A sheet as files for another engine, or for C.

mod c;
mod engines;
mod exported;
mod exporter;
mod losses;

pub use exported::Exported;
pub use exporter::{ExportFormat, Exporter};
