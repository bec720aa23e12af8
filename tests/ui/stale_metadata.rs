tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/data/descriptors/page.png"), metadata = concat!(env!("TESTS"), "/data/sheets/size.txt"));

fn main() {
    let _ = page::Frame::One;
}
