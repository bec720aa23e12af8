tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/data/descriptors/page.png"), metadata = concat!(env!("TESTS"), "/ui/bad.txt"));

fn main() {
    let _ = page::Frame::Coin;
}
