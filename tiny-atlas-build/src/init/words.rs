//! What a file's name says of it.

use heck::ToSnakeCase;

const PREVIEWS: [&str; 7] =
    ["preview", "screenshot", "mockup", "thumbnail", "promo", "showcase", "contactsheet"];
/// These are also things in games, so they count only as the whole name of a file.
const PREVIEWS_BY_THEMSELVES: [&str; 3] = ["sample", "example", "overview"];
const ACTIONS: [&str; 24] = [
    "anim",
    "animation",
    "attack",
    "blink",
    "climb",
    "dead",
    "death",
    "die",
    "effect",
    "explosion",
    "fall",
    "fly",
    "frame",
    "fx",
    "hit",
    "hurt",
    "idle",
    "jump",
    "move",
    "run",
    "shoot",
    "spin",
    "swim",
    "walk",
];
const COLLECTIONS: [&str; 10] =
    ["avatar", "background", "card", "face", "icon", "item", "layer", "portrait", "prop", "tile"];

/// Whether a picture shows the art off, and is not part of it.
pub(super) fn is_preview(name: &str) -> bool {
    let file_name = name.rsplit('/').next().unwrap_or(name);
    has_any(name, &PREVIEWS)
        || words(file_name).len() == 1 && has_any(file_name, &PREVIEWS_BY_THEMSELVES)
}

pub(super) fn is_action(name: &str) -> bool {
    has_any(name, &ACTIONS)
}

/// Whether numbered pictures of this name are usually different things.
pub(super) fn is_collection(name: &str) -> bool {
    has_any(name, &COLLECTIONS)
}

/// Each pair of numbers that could be a size, as in `hero_16x24`, `16x16/hero` or `hero_96_80`.
pub(super) fn sizes(name: &str) -> Vec<[u16; 2]> {
    let runs =
        Vec::from_iter(name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()));
    let number = |digits: &[u8]| str::from_utf8(digits).ok()?.parse().ok();
    let pairs = runs.windows(3).filter(|it| matches!(it[1], b"x" | b"X" | b"_" | b" x "));
    pairs.filter_map(|it| Some([number(it[0])?, number(it[2])?])).collect()
}

/// Whether one of the name's words is in the `list`, in the singular or the plural.
fn has_any(name: &str, list: &[&str]) -> bool {
    words(name).iter().any(|word| {
        list.contains(&word.as_str()) || word.strip_suffix('s').is_some_and(|it| list.contains(&it))
    })
}

fn words(name: &str) -> Vec<String> {
    let name = name.to_snake_case();
    name.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
