tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/data/flat.png"), grid = (7168, 7168), pixels = mono);

fn main() {}
