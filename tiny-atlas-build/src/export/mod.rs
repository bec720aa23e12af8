//! A sheet as text for a compiler, or for another engine.

#[cfg(feature = "export")]
mod c;
#[cfg(feature = "export")]
mod engines;
#[cfg(feature = "export")]
mod exported;
#[cfg(feature = "export")]
mod exporter;
#[cfg(feature = "export")]
mod losses;
pub(crate) mod rust;

#[cfg(feature = "export")]
pub use exported::Exported;
#[cfg(feature = "export")]
pub use exporter::{ExportFormat, Exporter};
