tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/hero.png"), pixels = mono);

fn main() {
    let _ = &hero::PIXELS;
}
