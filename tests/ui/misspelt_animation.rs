tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/hero.png"));

fn main() {
    let _ = hero::Anim::Atack;
}
