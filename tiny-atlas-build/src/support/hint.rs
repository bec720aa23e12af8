//! What a misspelt name was probably meant to be.

use super::text::first_few;

/// The name that is fewest typing mistakes from `wanted`, unless even that has little in common with it. One that only
/// adds a prefix comes first.
pub(crate) fn nearest<'a>(
    wanted: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let wanted = wanted.to_lowercase();
    let ranked = names.into_iter().filter_map(|original| {
        let name = original.to_lowercase();
        let adds_prefix = name.strip_suffix(&wanted).is_some_and(|rest| rest.ends_with('/'));
        let mistakes = strsim::osa_distance(&wanted, &name);
        let [shorter, longer] =
            if name.len() < wanted.len() { [&name, &wanted] } else { [&wanted, &name] };
        let is_alike = 2 * mistakes <= longer.chars().count().max(2)
            || shorter.len() > 2 && longer.contains(shorter);
        (is_alike || adds_prefix).then_some(((name != wanted && !adds_prefix, mistakes), original))
    });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, name)| name)
}

/// The cure for a `what` that does not exist.
pub(crate) fn suggest<'a>(
    what: &str,
    wanted: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> String {
    let names = Vec::from_iter(names);
    match nearest(wanted, names.iter().copied()) {
        Some(name) => format!("the nearest is {name:?}"),
        None if names.is_empty() => format!("the art has no {what} with a name"),
        None => format!(
            "no {what} has a name like it; there are {}",
            first_few(&Vec::from_iter(names.iter().map(|it| format!("{it:?}"))))
        ),
    }
}

/// `name` if it is among `names`, or else the only one that differs from it just in its case and its breaks,
/// since LDtk respells identifiers and Rust does too.
pub(crate) fn spelt_as_in<'a>(
    name: &str,
    names: impl Iterator<Item = &'a String> + Clone,
) -> Option<&'a String> {
    let letters = |name: &str| {
        String::from_iter(name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase))
    };
    names.clone().find(|it| *it == name).or_else(|| {
        let wanted = letters(name);
        let mut alike = names.filter(|it| !wanted.is_empty() && letters(it) == wanted);
        alike.next().filter(|_| alike.next().is_none())
    })
}
