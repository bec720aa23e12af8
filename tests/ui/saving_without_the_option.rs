tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/hero.png"));

fn main() {
    let _ = serde_json::to_string(&tiny_atlas::Player::new(hero::Anim::Run));
}
