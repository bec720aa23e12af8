//! Usage: `kept RELEASED.txt < LISTING`. Fails if the listing lacks an item that a release had.

use std::collections::{HashMap, HashSet};
use std::process::ExitCode;

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: kept RELEASED.txt < LISTING")?;
    let released = std::fs::read_to_string(&path)?;
    let released = respelt(&released, include_str!("../../respelt.txt"));
    let lost = lost_items(&released, &std::io::read_to_string(std::io::stdin())?);
    lost.iter().for_each(|item| eprintln!("{path} has, and this version lacks: {item}"));
    Ok(if lost.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The listing with each line after a `-` in `changes` replaced by the one after the next `+`.
fn respelt(released: &str, changes: &str) -> String {
    let marked = |mark| changes.lines().filter_map(move |it| it.strip_prefix(mark));
    let changes = HashMap::<_, _>::from_iter(marked('-').zip(marked('+')));
    Vec::from_iter(released.lines().map(|it| *changes.get(it).unwrap_or(&it))).join("\n")
}

fn lost_items<'a>(released: &'a str, current: &str) -> Vec<&'a str> {
    let public = HashSet::from_iter(released.lines().filter_map(|it| it.strip_prefix("pub mod ")));
    let current: HashSet<_> =
        current.lines().map(|it| without_private_modules(it, &public)).collect();
    released.lines().filter(|it| !current.contains(&without_private_modules(it, &public))).collect()
}

/// Rustdoc names another crate's type by where it is defined, which users never see.
fn without_private_modules(line: &str, public: &HashSet<&str>) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let pieces = line.split_inclusive(|c| !is_in_path(c)).map(|piece| {
        let segments = Vec::from_iter(piece.split("::"));
        let Some(item) = segments.iter().position(|it| it.starts_with(char::is_uppercase)) else {
            return piece.to_owned();
        };
        let is_kept =
            |at: usize| at == 0 || at >= item || public.contains(&*segments[..=at].join("::"));
        Vec::from_iter((0..segments.len()).filter(|&at| is_kept(at)).map(|at| segments[at]))
            .join("::")
    });
    pieces.collect()
}

#[test]
fn a_move_between_private_modules_loses_nothing() {
    let released = "pub mod a\npub fn a::draw(b::list::List<b::Kind>) -> a::sealed::Sealed";
    let current =
        "pub mod a\npub fn a::new()\npub fn a::draw(b::draw::list::List<b::x::Kind>) -> a::Sealed";
    assert_eq!(lost_items(released, current), [""; 0]);
}

#[test]
fn a_move_out_of_a_public_module_or_a_new_signature_is_a_loss() {
    let released = "pub mod a::pixels\npub struct a::pixels::Rgba8\npub fn a::parse(&str)";
    let current = "pub mod a::pixels\npub struct a::Rgba8\npub fn a::parse(&str, u8)";
    assert_eq!(
        lost_items(released, current),
        ["pub struct a::pixels::Rgba8", "pub fn a::parse(&str)"]
    );
}

#[test]
fn a_respelt_item_is_needed_in_its_new_spelling() {
    let released = respelt("pub fn a()\npub fn b()", "Why.\n-pub fn a()\n+pub fn a() where T: U");
    assert_eq!(lost_items(&released, "pub fn b()"), ["pub fn a() where T: U"]);
}
