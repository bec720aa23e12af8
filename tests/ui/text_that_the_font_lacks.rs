tiny_atlas::include_atlas!(mod art, concat!(env!("TESTS"), "/data/sheets/font.png"));

const _: () = assert!(art::Font::Small.covers("Game over"));

fn main() {
    tiny_atlas::Text::new(art::Font::Small, 42);
}
