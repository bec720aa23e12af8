//! From any name to a Rust identifier.

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::support::error::{Error, Result};
use crate::support::paths::composed;

/// Keywords of every edition, which a module cannot be named.
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// The enum variant for a name: `"ui/coin"` is `UiCoin`.
///
/// 1. Anything that cannot be in an identifier, and `_`, ends a word. Each word is capitalised.
/// 2. Digits on both sides of a break keep an underscore: `tile_1_2` is `Tile1_2`.
/// 3. What cannot start an identifier gets an underscore before it: `2nd-hit` is `_2ndHit`.
/// 4. `Self` and `ALL` get one after.
/// 5. A name with no letter or digit is spelt by code point: `+` is `U2B`.
pub fn variant_name(name: &str) -> String {
    plain_variant(name.as_bytes()).unwrap_or_else(|| any_variant(name))
}

fn any_variant(name: &str) -> String {
    let mut variant = String::with_capacity(name.len());
    words(name).for_each(|word| push_word(&mut variant, word));
    legal_variant(if variant.is_empty() { code_points(name) } else { variant })
}

/// The same for the usual name, which starts with a letter and is in lower-case ASCII. A macro is not
/// optimised, and iterators over characters are slow there.
fn plain_variant(name: &[u8]) -> Option<String> {
    let mut variant = Vec::with_capacity(name.len());
    let mut last = 0_u8;
    let mut is_start = true;
    let mut at = 0;
    while at < name.len() {
        match name[at] {
            letter @ b'a'..=b'z' => {
                variant.push(if is_start { letter - (b'a' - b'A') } else { letter });
                last = letter;
                is_start = false;
            }
            digit @ b'0'..=b'9' if at > 0 => {
                if is_start && last.is_ascii_digit() {
                    variant.push(b'_');
                }
                variant.push(digit);
                last = digit;
                is_start = false;
            }
            b'_' | b'-' | b'/' | b' ' | b'.' if at > 0 => is_start = true,
            _ => return None,
        }
        at += 1;
    }
    String::from_utf8(variant).ok().filter(|it| !matches!(it.as_str(), "" | "Self" | "ALL"))
}

/// The variants for the names of one enum. Where several would be the same, but differ in a symbol or in
/// a break before a number, all of those show the difference, and none keeps the shared variant.
pub(crate) fn variant_names(names: &[&str]) -> Vec<String> {
    let mut variants = Vec::from_iter(names.iter().map(|name| variant_name(name)));
    let mut order = Vec::from_iter(0..names.len());
    order.sort_by(|&a, &b| variants[a].cmp(&variants[b]));
    let groups = order.chunk_by(|&a, &b| variants[a] == variants[b]);
    for group in Vec::from_iter(groups.filter(|group| group.len() > 1)) {
        let first = names[group[0]];
        let respell = if group.iter().any(|&at| symbols(names[at]) != symbols(first)) {
            spelt_out
        } else if group.iter().any(|&at| with_breaks(names[at]) != with_breaks(first)) {
            with_breaks
        } else {
            continue;
        };
        for &at in group {
            variants[at] = respell(names[at]);
        }
    }
    variants
}

/// The variant for a name in which each break before a number is an underscore, so `card_1` is `Card_1`.
/// If that changes nothing, an underscore follows it: `card1` is `Card1_`.
fn with_breaks(name: &str) -> String {
    let mut variant = String::new();
    for word in words(name) {
        if !variant.is_empty() && word.starts_with(char::is_numeric) {
            variant.push('_');
        }
        push_word(&mut variant, word);
    }
    let variant = legal_variant(variant);
    if variant == variant_name(name) { variant + "_" } else { variant }
}

/// The variant for a name in which each symbol is a word: `a+` is `AU2B`.
fn spelt_out(name: &str) -> String {
    let mut variant = String::new();
    for piece in name.split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        push_word(&mut variant, word);
        variant += &code_points(&piece[word.len()..]);
    }
    legal_variant(variant)
}

/// A name's symbols and how many letters come before each, less the plain breaks between words.
fn symbols(name: &str) -> Vec<(usize, char)> {
    let letters = name.chars().filter(|&c| is_in_word(c)).count();
    let mut before = 0;
    let places = name.chars().filter_map(|c| {
        before += usize::from(is_in_word(c));
        let is_break = " -_/.".contains(c) && (1..letters).contains(&before);
        (!is_in_word(c) && !is_break).then_some((before, c))
    });
    places.collect()
}

/// The module for a file's name without its extension: `"Hero Sheet"` is `hero_sheet`.
pub fn module_name(stem: &str) -> String {
    let name = snake_case(&composed(stem));
    legal(if name.is_empty() { "sheet".into() } else { name }, is_keyword)
}

/// The field for a name: `maxSpeed` is `max_speed`. It may be a keyword, if that can be written raw.
pub(super) fn field_name(name: &str) -> String {
    let field = snake_case(name);
    let field = if field.is_empty() { code_points(name).to_lowercase() } else { field };
    legal(field, |field| matches!(field, "self" | "super" | "crate"))
}

fn snake_case(name: &str) -> String {
    let lower =
        |word: &str| if word.is_ascii() { word.to_snake_case() } else { word.to_lowercase() };
    words(name).map(lower).collect::<Vec<_>>().join("_")
}

/// The module for a cast, inside its sheet's, where `runtime` is taken.
pub(super) fn cast_module_name(name: &str) -> String {
    legal(module_name(name), |module| module == "runtime")
}

/// Refuses a name that cannot be used as it stands.
pub(super) fn check_identifier(name: &str) -> Result<()> {
    let is_identifier = name.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c))
        && name.chars().all(|c| c == '_' || is_in_word(c))
        && !matches!(name, "_" | "Self" | "ALL")
        && !is_keyword(name);
    if is_identifier {
        return Ok(());
    }
    let help = "use letters, digits and underscores, and no keyword";
    Err(Error::setting(format!("{name:?} cannot be a name in Rust"), help))
}

fn push_word(variant: &mut String, word: &str) {
    if variant.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
        variant.push('_');
    }
    let mut chars = word.chars();
    if word.is_ascii() && word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase()) {
        *variant += &word.to_upper_camel_case();
    } else {
        variant.extend(chars.next().into_iter().flat_map(char::to_uppercase));
        *variant += chars.as_str();
    }
}

fn code_points(symbols: &str) -> String {
    symbols.chars().map(|c| format!("U{:X}", u32::from(c))).collect()
}

fn legal_variant(variant: String) -> String {
    legal(variant, |variant| matches!(variant, "Self" | "ALL"))
}

pub(super) fn is_keyword(name: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == name)
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c| !is_in_word(c)).filter(|word| !word.is_empty())
}

fn is_in_word(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric();
    }
    // The standard library escapes what is invisible, and what is newer than the compiler.
    unicode_ident::is_xid_continue(c) && String::from_iter(['a', c]).escape_debug().count() == 2
}

fn legal(mut name: String, is_reserved: fn(&str) -> bool) -> String {
    if !name.starts_with(unicode_ident::is_xid_start) {
        name.insert(0, '_');
    }
    if name == "_" || is_reserved(&name) {
        name.push('_');
    }
    name
}

#[test]
fn a_plain_name_gets_the_variant_that_any_name_would() {
    let alphabet = b"az09_-/ .A";
    let mut plain = 0;
    for number in 0..200_000 {
        let name =
            Vec::from_iter(number.to_string().bytes().map(|it| alphabet[usize::from(it - b'0')]));
        if let Some(variant) = plain_variant(&name) {
            assert_eq!(variant, any_variant(str::from_utf8(&name).unwrap()));
            plain += 1;
        }
    }
    assert!(plain > 10_000);
    assert_eq!(["self", "a_l_l"].map(variant_name), ["Self_", "ALL_"]);
}
