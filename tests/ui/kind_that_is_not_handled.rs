tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/garden.png"));

fn main() {
    for object in garden::levels::Level::Garden.objects() {
        match object.kind {}
    }
}
