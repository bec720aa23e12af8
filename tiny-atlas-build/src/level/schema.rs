//! The Rust types that hold all of a sheet's levels.

use std::collections::{BTreeMap, BTreeSet};

use super::{Fields, Level, Type, Value};

/// The types of some fields, by their names in the editor.
pub(crate) type Members = BTreeMap<String, Type>;

/// What a program is compiled with, and so what a level must keep to while that program runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schema {
    /// For each enum, the names of its variants in order.
    pub variants: BTreeMap<Type, Vec<String>>,
    /// The fields of each kind of object.
    pub kinds: BTreeMap<String, Members>,
    /// The members of each class that a value has.
    pub classes: BTreeMap<String, Members>,
    /// The properties of tiles.
    pub tile: Members,
    /// The levels' own fields.
    pub level: Members,
}

impl Schema {
    /// That of `levels`, in a sheet whose own enums have these `variants`.
    pub fn new(levels: &[Level], variants: impl IntoIterator<Item = (Type, Vec<String>)>) -> Self {
        let mut kinds = BTreeMap::<&str, Vec<&Fields>>::new();
        for object in levels.iter().flat_map(|it| &it.objects) {
            kinds.entry(&object.kind).or_default().push(&object.fields);
        }
        let tiles = Vec::from_iter(levels.iter().flat_map(|it| &it.tiles).map(|it| &it.fields));
        let own_fields = Vec::from_iter(levels.iter().map(|it| &it.fields));
        let mut classes = BTreeMap::new();
        for fields in kinds.values().flatten().chain(&tiles).chain(&own_fields) {
            fields.values().for_each(|value| gather_classes(value, &mut classes));
        }

        let mut schema = Self {
            variants: variants.into_iter().collect(),
            kinds: kinds.into_iter().map(|(name, all)| (name.into(), members(&all))).collect(),
            classes: classes.into_iter().map(|(name, all)| (name.into(), members(&all))).collect(),
            tile: members(&tiles),
            level: members(&own_fields),
        };
        // A tile's property that is not set is false, zero or empty.
        for of in schema.tile.values_mut().filter(|of| Type::clone(of).required().has_zero()) {
            *of = of.clone().required();
        }
        for (kind, field) in levels.iter().flat_map(|it| &it.optional_fields) {
            if let Some(of) = schema.kinds.get_mut(kind).and_then(|members| members.get_mut(field))
            {
                *of = of.clone().optional();
            }
        }
        schema.break_cycles();
        schema.add_variants(levels);
        schema
    }

    /// The names of an enum's variants.
    pub fn variants_of(&self, of: &Type) -> &[String] {
        self.variants.get(of).map_or(&[], Vec::as_slice)
    }

    /// The type of each field.
    pub(crate) fn types(&self) -> impl Iterator<Item = &Type> {
        let all = self.kinds.values().chain(self.classes.values()).chain([&self.tile, &self.level]);
        all.flat_map(Members::values)
    }

    fn add_variants(&mut self, levels: &[Level]) {
        let classes = levels.iter().flat_map(|it| &it.tiles).map(|it| &it.class);
        let classes = BTreeSet::from_iter(classes.filter(|it| !it.is_empty()));
        self.extend(Type::Level, levels.iter().map(|it| &it.name));
        self.extend(Type::Layer, levels.iter().flat_map(|it| &it.layers).map(|it| &it.name));
        self.extend(Type::TileClass, classes);
        for (name, variants) in levels.iter().flat_map(|it| &it.enums) {
            self.extend(Type::Enum(name.clone()), variants);
        }
        // A class that is only ever unset has no members to find.
        for of in Vec::from_iter(self.types().map(Type::innermost).cloned()) {
            match of {
                Type::Class(name) => _ = self.classes.entry(name).or_default(),
                Type::Enum(_) => _ = self.variants.entry(of).or_default(),
                _ => {}
            }
        }
    }

    /// Adds those `names` that an enum does not have yet.
    fn extend<'a>(&mut self, of: Type, names: impl IntoIterator<Item = &'a String>) {
        let variants = self.variants.entry(of).or_default();
        let mut known = BTreeSet::from_iter(variants.clone());
        variants.extend(names.into_iter().filter(|&name| known.insert(name.clone())).cloned());
    }

    /// No struct can hold itself, so a member that would becomes text.
    fn break_cycles(&mut self) {
        for name in Vec::from_iter(self.classes.keys().cloned()) {
            let cyclic = self.classes[&name].iter().filter(|(_, of)| self.holds(of, &name));
            for member in Vec::from_iter(cyclic.map(|(member, _)| member.clone())) {
                self.classes.entry(name.clone()).or_default().insert(member, Type::Text.optional());
            }
        }
    }

    /// Whether a value of a type holds one of `class`, other than through a list.
    fn holds(&self, of: &Type, class: &str) -> bool {
        let mut waiting = vec![of];
        let mut seen = BTreeSet::new();
        while let Some(of) = waiting.pop() {
            match of {
                Type::Option(inner) => waiting.push(inner),
                Type::Class(name) if name == class => return true,
                Type::Class(name) if seen.insert(name) => {
                    waiting.extend(self.classes.get(name).into_iter().flat_map(Members::values));
                }
                _ => {}
            }
        }
        false
    }
}

/// The types that hold `all`. A field that only some have is an option.
fn members(all: &[&Fields]) -> Members {
    let mut found = BTreeMap::<&str, (Type, usize)>::new();
    for (name, value) in all.iter().copied().flatten() {
        let (of, count) = found.entry(name).or_insert((Type::Unknown, 0));
        *of = std::mem::replace(of, Type::Unknown).join(value.own_type());
        *count += 1;
    }
    let member = |(name, (of, count)): (&str, (Type, usize))| {
        (name.into(), if count < all.len() { of.optional() } else { of })
    };
    found.into_iter().map(member).collect()
}

fn gather_classes<'a>(value: &'a Value, classes: &mut BTreeMap<&'a str, Vec<&'a Fields>>) {
    match value {
        Value::List(_, items) => items.iter().for_each(|it| gather_classes(it, classes)),
        Value::Class(name, members) => {
            classes.entry(name).or_default().push(members);
            members.values().for_each(|it| gather_classes(it, classes));
        }
        _ => {}
    }
}
