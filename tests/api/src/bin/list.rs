//! Usage: `list CRATE.json`. Prints a line for each public item in rustdoc's JSON.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: list CRATE.json")?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    // A trait's own listing has its methods, and the other automatic traits follow from these.
    let is_noise = |line: &str| {
        ["Freeze", "Unpin", "UnwindSafe", "StructuralPartialEq"].iter().any(|it| line.contains(it))
    };
    let mut lines = Vec::new();
    let mut trait_impls = std::collections::HashSet::new();
    for item in api.items() {
        let line = item.to_string();
        if line.starts_with("impl") && line.contains(" for ") {
            trait_impls.insert(item.id());
        }
        let is_trait_method =
            line.contains("fn ") && item.parent_id().is_some_and(|it| trait_impls.contains(&it));
        if !is_noise(&line) && !is_trait_method {
            lines.push(line);
        }
    }
    println!("{}", lines.join("\n"));
    Ok(())
}
