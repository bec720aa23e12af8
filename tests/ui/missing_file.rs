tiny_atlas::include_atlas!("assets/hero.png");

fn main() {
    let _ = hero::Anim::Run;
}
