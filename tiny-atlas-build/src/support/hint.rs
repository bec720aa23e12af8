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
