//! What a misspelt name was probably meant to be.

/// The name that is fewest typing mistakes from `wanted`. One that only adds a prefix comes first.
pub(crate) fn nearest<'a>(
    wanted: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let wanted = wanted.to_lowercase();
    names.into_iter().min_by_key(|name| {
        let name = name.to_lowercase();
        let adds_prefix = name.strip_suffix(&wanted).is_some_and(|rest| rest.ends_with('/'));
        (name != wanted && !adds_prefix, strsim::osa_distance(&wanted, &name))
    })
}

/// The cure for a `what` that does not exist.
pub(crate) fn suggest<'a>(
    what: &str,
    wanted: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> String {
    match nearest(wanted, names) {
        Some(name) => format!("the nearest is {name:?}"),
        None => format!("the art has no {what} with a name"),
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
