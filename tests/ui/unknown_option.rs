tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/hero.png"), pixel = rgba8);

fn main() {
    let _ = hero::Anim::Run;
}
