//! Packing as much as can be packed of art that is not finished, for someone to look at.

use std::collections::HashSet;
use std::path::Path;

use super::Builder;
use super::plan::Plan;
use crate::import::{Cut, Notes};
use crate::level::{Type, Value};
use crate::model::Art;
use crate::{Cast, Error, Sheet};

/// What there is to see of some art.
#[derive(Debug, Default)]
pub struct Draft {
    /// None if nothing could be packed. It lacks whatever the errors are about, and is never to be written.
    pub sheet: Option<Sheet>,
    /// The casts that lack animations, and so are not in the sheet.
    pub unfinished_casts: Vec<Cast>,
    /// The images that grids cut.
    pub cuts: Vec<Cut>,
    /// All that stops the art from being built.
    pub errors: Vec<Error>,
}

impl Builder {
    /// Packs as [`pack`](Self::pack) does, but goes on past each fault that leaves something to see.
    #[doc(hidden)]
    pub fn draft(&self, output: &Path) -> Draft {
        let plan = match Plan::new(&self.recipe, output) {
            Ok(plan) => plan,
            Err(error) => return Draft { errors: vec![error], ..Draft::default() },
        };
        let notes = Notes::default();
        let mut context = plan.context(self.pictures.as_deref());
        context.notes = Some(&notes);
        let mut unfinished_casts = Vec::new();
        let packed = plan.run_stages(&context, &|progress| self.report(progress), |art| {
            unfinished_casts = take_unfinished_casts(art);
            Ok(())
        });
        let (mut errors, cuts) = notes.finish();
        // That there is no art, when it is all damaged, would only mislead.
        errors.extend(
            packed.as_ref().err().filter(|it| errors.is_empty() || !it.is_not_art()).cloned(),
        );
        errors.dedup();
        let errors = errors.into_iter().map(|it| plan.with_cures(it)).collect();
        Draft { sheet: packed.ok().map(|it| it.sheet), unfinished_casts, cuts, errors }
    }
}

fn take_unfinished_casts(art: &mut Art) -> Vec<Cast> {
    let names = HashSet::<&str>::from_iter(art.clips.iter().map(|it| &*it.name));
    let has_gap = |cast: &mut Cast| {
        cast.actors.is_empty()
            || cast.roles().any(|role| cast.animation(role, |name| names.get(name)).is_none())
    };
    let mut casts = Vec::from_iter(art.casts.extract_if(.., has_gap));
    // A level cannot name the actors of a cast that its sheet lacks.
    let is_gone =
        |of: &Type| matches!(of, Type::Actor(name) if casts.iter().any(|it| it.name == *name));
    for level in &mut art.groups.levels {
        level.for_each_value(&mut |value| match value {
            Value::Variant(of, name) if is_gone(of) => *value = Value::Text(name.clone()),
            Value::Null(of) | Value::List(of, _) if is_gone(of) => *of = Type::Text,
            _ => {}
        });
    }
    casts.retain(|it| !it.actors.is_empty());
    casts
}
