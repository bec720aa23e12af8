//! What every stage needs: errors, limits, files, text and threads.

pub(crate) mod error;
pub(crate) mod files;
#[cfg(feature = "pack")]
pub(crate) mod hint;
#[cfg(feature = "pack")]
pub(crate) mod identity;
pub(crate) mod limits;
pub(crate) mod listings;
#[cfg(feature = "pack")]
pub(crate) mod output;
pub(crate) mod parallel;
pub(crate) mod paths;
#[cfg(feature = "pack")]
pub(crate) mod pattern;
#[cfg(feature = "pack")]
pub(crate) mod scripts;
pub(crate) mod stamp;
pub(crate) mod text;
#[cfg(feature = "watch")]
pub(crate) mod watch;
