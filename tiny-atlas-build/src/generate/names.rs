//! What everything in a sheet is called in Rust.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tiny_atlas_format::Document;

use super::identifiers::{cast_module_name, check_identifier, variant_names};
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::paths::composed;

/// The Rust names of a sheet.
#[derive(Debug)]
pub struct RustNames<'a> {
    /// `Anim`.
    pub animations: EnumNames<'a>,
    /// `Frame`, which has only the frames with names.
    pub frames: EnumNames<'a>,
    /// `Slice`.
    pub slices: EnumNames<'a>,
    /// `Event`.
    pub events: EnumNames<'a>,
    /// `Grid`.
    pub grids: EnumNames<'a>,
    /// `Font`.
    pub fonts: EnumNames<'a>,
    pub(super) casts: Vec<CastNames<'a>>,
    pub(super) document: &'a Document,
}

/// One generated enum.
#[derive(Debug)]
pub struct EnumNames<'a> {
    pub(super) name: String,
    /// What a variant stands for, in a message.
    pub(super) what: &'static str,
    /// The names in the sheet.
    pub names: Vec<&'a str>,
    /// The variant for each of those.
    pub variants: Vec<String>,
}

#[derive(Debug)]
pub(super) struct CastNames<'a> {
    pub(super) module: String,
    pub(super) actors: EnumNames<'a>,
    pub(super) states: EnumNames<'a>,
    pub(super) facings: EnumNames<'a>,
}

impl<'a> RustNames<'a> {
    /// The names that `document` gets by itself. They may clash: see [`check`](Self::check).
    pub fn of(document: &'a Document) -> Self {
        Self::renamed(document, &BTreeMap::new())
    }

    fn renamed(document: &'a Document, renames: &BTreeMap<String, String>) -> Self {
        let of = |name, what, names: &mut dyn Iterator<Item = &'a String>| {
            EnumNames::new(name, what, names.map(String::as_str).collect(), renames)
        };
        let frames = &document.frames;
        // The tables number slices and events in the order of their names.
        let slices =
            BTreeSet::from_iter(frames.iter().flat_map(|it| &it.slices).map(|it| &it.name));
        let events = BTreeSet::from_iter(frames.iter().flat_map(|it| &it.events));
        let casts = document.casts.iter().map(|cast| CastNames {
            module: cast_module_name(&cast.name),
            actors: of("Actor", "actor", &mut cast.actors.iter()),
            states: of("State", "state", &mut cast.states.iter()),
            facings: of("Facing", "facing", &mut cast.facings.iter()),
        });
        Self {
            animations: of("Anim", "animation", &mut document.animations.iter().map(|it| &it.name)),
            frames: of("Frame", "frame", &mut frames.iter().flat_map(|it| &it.name)),
            slices: of("Slice", "slice", &mut slices.into_iter()),
            events: of("Event", "event", &mut events.into_iter()),
            grids: of("Grid", "grid", &mut document.grids.iter().map(|it| &it.name)),
            fonts: of("Font", "font", &mut document.fonts.iter().map(|it| &it.name)),
            casts: casts.collect(),
            document,
        }
    }

    /// The names with the user's `renames`, if those are all used and nothing clashes.
    pub(super) fn checked(
        document: &'a Document,
        renames: &BTreeMap<String, String>,
    ) -> Result<Self> {
        for variant in renames.values() {
            check_identifier(variant).map_err(|error| error.of_option("rename"))?;
        }
        let names = Self::renamed(document, renames);
        let mut unused = BTreeSet::from_iter(renames.keys().map(String::as_str));
        for name in names.enums().flat_map(|it| &it.names) {
            unused.remove(name);
        }
        if let Some(name) = unused.first() {
            let cause = format!("there is nothing named {name:?} to rename");
            let help = "spell it as `tiny-atlas inspect` shows it";
            return Err(Error::new(cause, help).of_option("rename"));
        }
        names.check()?;
        Ok(names)
    }

    /// Checks that the names can be compiled.
    ///
    /// # Errors
    /// If two variants of an enum, or two casts' modules, would be the same.
    pub fn check(&self) -> Result<()> {
        self.enums().try_for_each(EnumNames::check)?;
        let mut taken = HashMap::new();
        for (cast, CastNames { module, .. }) in self.document.casts.iter().zip(&self.casts) {
            if let Some(other) = taken.insert(module, &cast.name) {
                let cause =
                    format!("the casts {other:?} and {:?} would both be `mod {module}`", cast.name);
                return Err(Error::new(cause, "rename one").of_kind(ErrorKind::NameClash));
            }
        }
        Ok(())
    }

    /// For each frame, its variant if it has a name.
    pub fn variant_of_each_frame(&self) -> Vec<Option<&str>> {
        let mut variants = self.frames.variants.iter().map(String::as_str);
        self.document
            .frames
            .iter()
            .map(|it| it.name.as_ref().and_then(|_| variants.next()))
            .collect()
    }

    fn enums(&self) -> impl Iterator<Item = &EnumNames<'a>> {
        let own =
            [&self.animations, &self.frames, &self.slices, &self.events, &self.grids, &self.fonts];
        own.into_iter()
            .chain(self.casts.iter().flat_map(|it| [&it.actors, &it.states, &it.facings]))
    }
}

impl<'a> EnumNames<'a> {
    fn new(
        name: &'static str,
        what: &'static str,
        names: Vec<&'a str>,
        renames: &BTreeMap<String, String>,
    ) -> Self {
        let variants = if renames.is_empty() {
            variant_names(&names)
        } else {
            let others = names.iter().copied().filter(|&name| !renames.contains_key(name));
            let mut others = variant_names(&Vec::from_iter(others)).into_iter();
            let variant = |&name: &&str| renames.get(name).cloned().or_else(|| others.next());
            names.iter().filter_map(variant).collect()
        };
        Self {
            name: name.into(),
            what,
            names,
            // The compiler takes the two ways to write an accent as one.
            variants: variants.into_iter().map(composed).collect(),
        }
    }

    fn check(&self) -> Result<()> {
        let Self { name, what, names, variants } = self;
        for pair in sorted_indices(|at| &variants[at], variants.len()).windows(2) {
            let both = &variants[pair[0]];
            if *both == variants[pair[1]] {
                let [first, second] = [names[pair[0]], names[pair[1]]];
                let cause =
                    format!("the {what}s {first:?} and {second:?} would both be `{name}::{both}`");
                let help = format!(
                    "rename one in the art, or add `rename = {{ {second:?} => Other{both} }}`"
                );
                return Err(Error::new(cause, help)
                    .of_kind(ErrorKind::NameClash)
                    .of_option("rename"));
            }
        }
        Ok(())
    }
}

pub(super) fn sorted_indices<'a>(key: impl Fn(usize) -> &'a str, len: usize) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..len);
    indices.sort_by(|&a, &b| key(a).cmp(key(b)));
    indices
}
