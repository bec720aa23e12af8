//! Checks the objects of levels against `[objects]`, and gives their fields the types that it asks for.

mod wanted;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use wanted::Wanted;

use crate::level::{Level, Object, Type, Value};
use crate::model::Art;
use crate::settings::{ObjectSettings, Settings};
use crate::support::error::{Error, Finding, Line, Result};
use crate::support::hint::{nearest, spelt_as_in};

/// A table can be wrong for every object, and each hint takes a search.
const MAX_LISTED_FAULTS: usize = 200;

#[derive(Default)]
struct Faults {
    listed: Vec<String>,
    findings: Vec<Finding>,
    count: usize,
    /// Whether any is of the settings themselves, and so not only of levels that are unfinished.
    has_wrong_table: bool,
    /// The table that is being checked, and that of the first fault.
    line: Option<Line>,
    first_line: Option<Line>,
}

impl Faults {
    /// Adds one of a table.
    fn add(&mut self, describe: impl FnOnce() -> String) {
        self.add_in(None, Finding::default(), describe);
    }

    /// Adds one at a `place` in a level, which is in `file`.
    fn add_in(&mut self, file: Option<&Path>, place: Finding, describe: impl FnOnce() -> String) {
        self.count += 1;
        if self.count == 1 {
            self.first_line.clone_from(&self.line);
        }
        if self.count <= MAX_LISTED_FAULTS {
            let text = describe();
            self.listed.push(file.map_or(text.clone(), |it| format!("{}: {text}", it.display())));
            self.findings.push(Finding { text, ..place });
        }
    }
}

pub(crate) fn check_objects(settings: &Settings, art: &mut Art) -> Result<()> {
    let mut faults = Faults::default();
    let mut levels = std::mem::take(&mut art.groups.levels);
    let level_names = Vec::from_iter(levels.iter().map(|it| it.name.clone()));
    let kinds =
        BTreeSet::from_iter(levels.iter().flat_map(|it| &it.objects).map(|it| it.kind.clone()));
    for (key, table) in &settings.objects {
        faults.line.clone_from(&table.line);
        let mut fields = BTreeMap::new();
        for (name, holds) in &table.fields {
            let wanted = Wanted::new(holds, art, &level_names);
            faults.has_wrong_table |= wanted.is_err();
            match wanted {
                Ok(wanted) => _ = fields.insert(name.as_str(), wanted),
                Err(fault) => {
                    faults.add(|| format!("[objects.{key:?}]: the field {name:?} {fault}"))
                }
            }
        }
        if table.count.is_some_and(|it| it.range().is_empty()) {
            faults.has_wrong_table = true;
            faults.add(|| format!("[objects.{key:?}]: `count` must have the least first"));
            continue;
        }
        let kind = spelt_as_in(key, kinds.iter());
        // A count that allows none may be meant for later, and one that does not has a fault for each level.
        let is_misspelt = || kinds.iter().any(|it| strsim::osa_distance(it, key) <= 2);
        let may_be_absent =
            table.count.is_some_and(|it| !it.range().contains(&0) || !is_misspelt());
        if kind.is_none() && (levels.is_empty() || !may_be_absent) {
            faults.add(|| {
                format!(
                    "[objects.{key:?}]: no level has an object of that kind{}",
                    hint(key, &kinds)
                )
            });
            continue;
        }
        for level in &mut levels {
            let file = art.level_files.get(&level.name).and_then(|it| it.first());
            check_level(
                level,
                file.map(|it| &**it),
                kind.unwrap_or(key),
                table,
                &fields,
                &mut faults,
            );
        }
        for name in fields.keys() {
            let objects =
                levels.iter().flat_map(|it| &it.objects).filter(|it| Some(&it.kind) == kind);
            let values = objects
                .filter_map(|it| it.fields.get(*name))
                .filter(|it| !matches!(it, Value::Null(_)));
            if BTreeSet::from_iter(values.map(|it| matches!(it, Value::List(..)))).len() > 1 {
                faults.add(|| {
                    format!("[objects.{key:?}]: the field {name:?} is a list in only some objects")
                });
            }
        }
    }
    art.groups.levels = levels;

    let cause = match faults.count {
        0 => return Ok(()),
        1 => "the levels have a fault:".into(),
        count => format!("the levels have {count} faults:"),
    };
    faults.listed.extend(
        (faults.count > MAX_LISTED_FAULTS)
            .then(|| format!("and {} more", faults.count - MAX_LISTED_FAULTS)),
    );
    let error = Error::setting(cause, "correct them in the editor, or correct `[objects]`")
        .listing(faults.listed);
    Err(error
        .with_findings(faults.findings.into_iter().filter(|_| !faults.has_wrong_table))
        .on_line(faults.first_line.as_ref()))
}

fn check_level(
    level: &mut Level,
    file: Option<&Path>,
    kind: &str,
    table: &ObjectSettings,
    fields: &BTreeMap<&str, Wanted<'_>>,
    faults: &mut Faults,
) {
    let place = format!("level {:?}", level.name);
    let level_name = level.name.clone();
    let at_area = |area| Finding { level: Some(level_name.clone()), area, ..Finding::default() };
    let optional = fields.iter().filter(|(_, wanted)| wanted.is_optional);
    level.optional_fields.extend(optional.map(|(&name, _)| (kind.into(), name.into())));
    let count = level.objects.iter().filter(|it| it.kind == kind).count() as u32;
    if let Some(range) = table.count.map(|it| it.range()).filter(|it| !it.contains(&count)) {
        let (least, most) = range.into_inner();
        let wanted =
            if least == most { least.to_string() } else { format!("from {least} to {most}") };
        let others = level.objects.iter().map(|it| &it.kind).filter(|_| count == 0);
        // Where there are too many, the last is likeliest to be a slip.
        let last = level.objects.iter().rfind(|it| it.kind == kind && count > most);
        faults.add_in(file, at_area(last.map(|it| it.rect)), || {
            format!(
                "{place} has {count} of the kind {kind:?}, but must have {wanted}{}",
                hint(kind, others)
            )
        });
    }
    for object in level.objects.iter_mut().filter(|it| it.kind == kind) {
        for (&name, wanted) in fields {
            let own_name = spelt_as_in(name, object.fields.keys()).cloned();
            let value = own_name.as_ref().and_then(|it| object.fields.remove(it));
            let at = |object: &Object| format!("{place}: {}", describe(object));
            match wanted.convert(value.as_ref().unwrap_or(&Value::Null(Type::Unknown)), file) {
                Ok(converted) => _ = object.fields.insert(name.into(), converted),
                Err(_) if value.is_none() => {
                    let others =
                        object.fields.keys().filter(|it| !fields.contains_key(it.as_str()));
                    faults.add_in(file, at_area(Some(object.rect)), || {
                        format!("{} has no field {name:?}{}", at(object), hint(name, others))
                    });
                }
                Err(fault) => {
                    faults.add_in(file, at_area(Some(object.rect)), || {
                        format!("{}: its field {name:?} {}", at(object), wanted.describe(fault))
                    });
                    // A draft shows it as it was typed.
                    object.fields.extend(own_name.zip(value));
                }
            }
        }
    }
}

/// How a designer would find an object.
fn describe(Object { kind, name, position: [x, y], .. }: &Object) -> String {
    let name = if name.is_empty() || name == kind { String::new() } else { format!(" {name:?}") };
    format!("the {kind:?}{name} at {x},{y}")
}

/// What ends a fault, if there is any name to offer.
fn hint<'a>(wanted: &str, names: impl IntoIterator<Item = &'a String>) -> String {
    nearest(wanted, names.into_iter().map(String::as_str))
        .map(|it| format!("; the nearest is {it:?}"))
        .unwrap_or_default()
}
