//! Which files are levels, and the files that those refer to.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::import::descriptor::Tree;
use crate::import::{Context, Source};
use crate::support::error::{Error, Result};
use crate::support::identity::RealPath;
use crate::support::limits::MAX_TEXT_BYTES;
use crate::support::{files, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Editor {
    TiledXml,
    TiledJson,
    Ldtk,
}

impl Editor {
    /// What saved the level at `path`. Only the content of a `.json` or an `.xml` says whether it is one.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let has_any = |groups: &[&[&str]]| {
            let text = files::read_head(path, MAX_TEXT_BYTES)
                .and_then(|it| text::decode(&it))
                .unwrap_or_default();
            groups.iter().position(|words| words.iter().all(|word| text.contains(word)))
        };
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "tmx" => Some(Self::TiledXml),
            "tmj" => Some(Self::TiledJson),
            "ldtk" => Some(Self::Ldtk),
            "xml" => has_any(&[&["<map ", "orientation="]]).map(|_| Self::TiledXml),
            // Some of these are at the start of a file, so that one which is cut short is still known.
            "json" => match has_any(&[
                &["\"LDtk Project JSON\"", "\"defs\""],
                &["\"compressionlevel\"", "\"height\""],
                &["\"layers\"", "\"orientation\"", "\"tilewidth\""],
            ])? {
                0 => Some(Self::Ldtk),
                _ => Some(Self::TiledJson),
            },
            _ => None,
        }
    }
}

/// Whether a file is a Tiled map or an LDtk project.
pub(crate) fn is_level_file(path: &Path) -> bool {
    Editor::of(path).is_some() && path.is_file()
}

/// The levels among some files, but for LDtk's backups and exports, and Tiled's exports and rules.
pub(crate) fn level_files(sources: &[Source]) -> Vec<Source> {
    let found = Vec::from_iter(sources.iter().map(|source| (source, Editor::of(&source.path))));
    let projects = found.iter().filter(|(_, editor)| *editor == Some(Editor::Ldtk));
    let own_folders =
        HashSet::<_>::from_iter(projects.map(|(source, _)| source.path.with_extension("")));
    let xml_maps = found.iter().filter(|(_, editor)| *editor == Some(Editor::TiledXml));
    let exported =
        HashSet::<_>::from_iter(xml_maps.map(|(source, _)| source.path.with_extension("")));
    let rule_maps = rule_maps(sources);
    let is_copy = |source: &Source, editor| {
        editor == Editor::TiledJson && exported.contains(&source.path.with_extension(""))
            || rule_maps.contains(&source.real_path)
            || source.path.ancestors().skip(1).filter(|&folder| own_folders.contains(folder)).any(
                |folder| editor == Editor::Ldtk || source.path.starts_with(folder.join("tiled")),
            )
    };
    let mut seen = HashSet::new();
    let wanted = found.iter().filter(|(source, editor)| {
        source.is_named_itself() || editor.is_some_and(|it| !is_copy(source, it))
    });
    wanted
        .map(|&(source, _)| source.clone())
        .filter(|it| seen.insert(it.real_path.clone()))
        .collect()
}

/// The maps that hold the rules of Tiled's automapping, which any `rules.txt` among `sources` lists.
fn rule_maps(sources: &[Source]) -> HashSet<RealPath> {
    let mut maps = HashSet::new();
    for list in sources.iter().filter(|it| it.path.ends_with("rules.txt")) {
        let text = text::read(&list.path).unwrap_or_default();
        let folder = list.path.with_file_name("");
        maps.extend(
            text.lines().map(|line| RealPath::of(&folder.join(line.trim().replace('\\', "/")))),
        );
    }
    maps
}

pub(super) struct Files<'a> {
    context: &'a Context<'a>,
    /// The files that several maps may share.
    parsed: HashMap<PathBuf, Rc<Tree>>,
    pub(super) read: BTreeSet<PathBuf>,
    /// The images that levels are made of, whether or not they use any tile of them.
    pub(super) tilesets: BTreeSet<PathBuf>,
}

impl<'a> Files<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        Self { context, parsed: HashMap::new(), read: BTreeSet::new(), tilesets: BTreeSet::new() }
    }

    /// A file of JSON, or of Tiled's XML in the shape of its JSON.
    pub(super) fn parse(&mut self, path: &Path) -> Result<Tree> {
        self.read.insert(path.into());
        let tree = files::read(path).and_then(|bytes| parse(&bytes));
        tree.and_then(|tree| check_decoded(&tree).map(|()| tree))
    }

    /// The same, for a file that is parsed only once however many maps use it.
    pub(super) fn parse_shared(&mut self, path: &Path) -> Result<Rc<Tree>> {
        if let Some(tree) = self.parsed.get(path) {
            return Ok(tree.clone());
        }
        let tree = Rc::new(self.parse(path).map_err(|error| error.in_used_file(path))?);
        self.parsed.insert(path.into(), tree.clone());
        Ok(tree)
    }

    /// The `what` that the file `from` means by `name`.
    pub(super) fn locate(&self, what: &str, from: &Path, name: &str) -> Result<PathBuf> {
        self.context.folders.at_path(from, name).ok_or_else(|| {
            Error::new(
                format!("the {what} {name:?} is missing"),
                "put it back, or correct its path in the editor",
            )
        })
    }

    /// The image that the file `from` means by `name`, or else the Aseprite file that it is exported from.
    pub(super) fn locate_image(&self, from: &Path, name: &str) -> Result<PathBuf> {
        self.locate("image", from, name).or_else(|missing| {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            let mut sources =
                ["aseprite", "ase"].iter().map(|extension| format!("{stem}.{extension}"));
            sources.find_map(|name| self.context.folders.at_path(from, &name)).ok_or(missing)
        })
    }

    /// Notes that the file `from` makes levels of the image `name`, if that is there.
    pub(super) fn note_tileset(&mut self, from: &Path, name: &str) {
        self.tilesets.extend(self.locate_image(from, name));
    }
}

#[cfg(any(feature = "ldtk", feature = "tiled"))]
fn parse(bytes: &[u8]) -> Result<Tree> {
    let text = text::decode(bytes)?;
    #[cfg(feature = "tiled")]
    if text.trim_start().starts_with('<') {
        return super::tiled_xml::parse(&crate::import::descriptor::xml::decode(bytes)?);
    }
    let malformed =
        |error| super::keys::damaged(format!("it is neither well-formed JSON nor XML: {error}"));
    Tree::parse(|| serde_json::from_str(&text).map_err(malformed))
}

#[cfg(not(any(feature = "ldtk", feature = "tiled")))]
fn parse(_: &[u8]) -> Result<Tree> {
    Err(Error::not_compiled_in("its reader", "tiled"))
}

fn check_decoded(tree: &Tree) -> Result<()> {
    match tree {
        Tree::Text(text) => text::check_decoded(text),
        Tree::List(items) => items.iter().try_for_each(check_decoded),
        Tree::Map(entries) => entries.iter().try_for_each(|(key, value)| {
            text::check_decoded(key).and_then(|()| check_decoded(value))
        }),
        _ => Ok(()),
    }
}
