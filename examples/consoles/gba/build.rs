//! Links with our script.

fn main() {
    println!("cargo::rustc-link-arg=-T{}/rom.ld", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=rom.ld");
}
