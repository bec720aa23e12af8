tiny_atlas::include_atlas!(mod art, concat!(env!("TESTS"), "/data/descriptors/page.png"), metadata = concat!(env!("TESTS"), "/data/cast.txt"));

fn main() {
    art::odd::Actor::A.character(art::odd::State::B, art::odd::Facing::Side).face_toward(1, 0);
}
