//! A fixed palette.

use std::path::Path;
use std::sync::Arc;

use crate::image::color::Entry;

/// The colours that the art must keep to, in the order that indexed pixels keep.
#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub(crate) entries: Vec<Entry>,
    pub(crate) source: Arc<Path>,
}
