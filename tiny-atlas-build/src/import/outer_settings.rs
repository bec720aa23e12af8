//! What the settings of a folder keep out of the sheet, when only a subfolder is packed.

use std::path::Path;

use super::Source;
use super::exclusions::Exclusions;
use super::naming::without_image_extension;
use super::tables::FileTables;
use crate::settings::{AsepriteSettings, Merge, Settings};
use crate::support::error::Result;

/// Those of `sources` that the `outer` settings exclude, or of which they leave out layers while the `own`
/// settings do not. The sources are in the folder `below` those settings.
pub(crate) fn excluded_by_outer_settings<'a>(
    outer: &Settings,
    own: &Settings,
    below: &str,
    sources: &[&'a Source],
) -> Result<Vec<&'a Source>> {
    let mut exclusions = Exclusions::new(&outer.exclude)?;
    let [outer_tables, own_tables] = [outer, own].map(|it| FileTables::new(&it.aseprite, &[]));
    let chooses_layers = |tables: &FileTables<'_, AsepriteSettings>, source: &Source| {
        let settings = AsepriteSettings::merged(tables.of(source));
        settings.layers.is_some() || settings.exclude_layers.is_some()
    };
    let mut excluded = Vec::new();
    let mut layered = Vec::new();
    for &source in sources {
        let path = format!("{below}/{}", source.path_in_folder.as_deref().unwrap_or_default());
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        let from_outer = Source::named(Path::new(&path), without_image_extension(&path));
        if ends.into_iter().any(|end| exclusions.excludes(&path[..end])) {
            excluded.push(source);
        } else if source.is_aseprite()
            && chooses_layers(&outer_tables, &from_outer)
            && !chooses_layers(&own_tables, source)
        {
            layered.push(source);
        }
    }
    // A folder that is excluded whole is meant to be a sheet of its own.
    if excluded.len() == sources.len() {
        excluded.clear();
    }
    Ok([excluded, layered].concat())
}
