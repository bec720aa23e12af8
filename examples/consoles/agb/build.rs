//! Links with agb's script.

fn main() {
    println!("cargo::rustc-link-arg=-Tgba.ld");
    println!("cargo::rerun-if-changed=build.rs");
}
