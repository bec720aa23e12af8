//! A file of the inputs, and the names that it goes by.

use std::path::Path;
use std::sync::Arc;

use super::detect::Kind;
use super::exclusions::Exclusions;
use super::named_grid::NamedGrid;
use super::naming::without_image_extension;
use crate::support::identity::RealPath;
use crate::support::paths::composed;

/// A file that may be art.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) path: Arc<Path>,
    pub(crate) real_path: RealPath,
    /// Its path below its input, with `/` and without an image extension.
    pub(crate) name: String,
    /// The name of the input folder that it was found in, unless it was named itself.
    pub(super) folder: Option<Arc<str>>,
    /// Its whole path below that folder, as `exclude` takes it.
    pub(crate) path_in_folder: Option<String>,
    /// The grid that its name ends in.
    pub(crate) named_grid: Option<NamedGrid>,
}

impl Source {
    /// A file that is named itself.
    pub(super) fn named(path: &Path, name: &str) -> Self {
        Self {
            path: path.into(),
            real_path: RealPath::of(path),
            name: name.into(),
            folder: None,
            path_in_folder: None,
            named_grid: NamedGrid::parse(name),
        }
    }

    /// The image at `path` that this file refers to, as the settings would name it.
    pub(super) fn page(&self, path: &Path) -> Self {
        let own_folder = self.name.rfind('/').map_or("", |at| &self.name[..=at]);
        let below = path.strip_prefix(self.path.with_file_name("")).unwrap_or(path);
        let below = composed(below).replace('\\', "/");
        Self::named(path, &format!("{own_folder}{}", without_image_extension(&below)))
    }

    /// Whether it is an input by itself, rather than something found in a folder.
    pub(crate) fn is_named_itself(&self) -> bool {
        self.folder.is_none()
    }

    /// Its name, and the shorter one if that ends in a grid.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let short_name = self.named_grid.as_ref().and_then(|it| it.short_name.as_deref());
        short_name.into_iter().chain([&*self.name])
    }

    /// Whether its extension is an image's or an Aseprite file's.
    pub(crate) fn may_be_image(&self) -> bool {
        matches!(Kind::of_extension(&self.path), Kind::Image(_) | Kind::Aseprite)
    }

    /// Whether its extension is an Aseprite file's.
    pub(super) fn is_aseprite(&self) -> bool {
        Kind::of_extension(&self.path) == Kind::Aseprite
    }

    /// The entry of `exclude` that leaves it out, and none of the `others`.
    pub(crate) fn exclusion(&self, others: &[Self]) -> Option<String> {
        let path = self.path_in_folder.as_ref()?;
        let escaped = globset::escape(path);
        let matches_another = || {
            let Ok(mut exclusions) = Exclusions::new(std::slice::from_ref(path)) else {
                return true;
            };
            let mut paths = others.iter().filter_map(|it| it.path_in_folder.as_ref());
            paths.any(|it| it != path && exclusions.excludes(it))
        };
        let entry = if escaped != *path && matches_another() { &escaped } else { path };
        // In a pattern, `?` stands for any one character, which keeps the entry on one line.
        Some(entry.replace(char::is_control, "?"))
    }

    /// Its name without whatever extension it has.
    pub(super) fn picture_name(&self) -> &str {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        self.name.strip_suffix(&format!(".{extension}")).unwrap_or(&self.name)
    }
}
