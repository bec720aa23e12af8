//! Links with agb's script, and writes the valley's cells as a game on agb alone would.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const MAP: &str = "../scene/valley/valley.tmx";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-link-arg-bins=-Tgba.ld");
    println!("cargo::rerun-if-changed={MAP}");
    let map = fs::read_to_string(MAP)?;
    let layers =
        map.split("<data encoding=\"csv\">").skip(1).filter_map(|it| it.split_once("</data>"));
    let layers = String::from_iter(layers.map(|(cells, _)| format!("[{cells}],")));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("cells.rs"), format!("[{layers}]"))?)
}
