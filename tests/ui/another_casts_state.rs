tiny_atlas::include_atlas!(mod art, concat!(env!("TESTS"), "/data/descriptors/page.png"), metadata = concat!(env!("TESTS"), "/data/cast.txt"));

fn main() {
    art::fighter::Actor::Orc.anim(art::big_props::State::Open, art::fighter::Facing::Up);
}
