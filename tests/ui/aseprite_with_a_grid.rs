tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/hero.aseprite"), grid = (8, 8));

fn main() {}
