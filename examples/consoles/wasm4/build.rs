//! Links for WASM-4's one page of memory, with the stack above its registers and frame buffer.

fn main() {
    for argument in
        ["--import-memory", "--initial-memory=65536", "--max-memory=65536", "-zstack-size=14752"]
    {
        println!("cargo::rustc-link-arg={argument}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
