tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/data/descriptors/page.png"), metadata = concat!(env!("TESTS"), "/data/names.txt"));

fn main() {
    let _ = page::Frame::UiCoin;
}
