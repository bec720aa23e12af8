tiny_atlas::include_atlas!(mod art, concat!(env!("TESTS"), "/data/descriptors/page.png"), metadata = concat!(env!("TESTS"), "/ui/cast_without_its_animation.txt"));

fn main() {}
