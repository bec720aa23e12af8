tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/data/descriptors/page.png"), grid = (6, 8));

fn main() {
    let _ = page::cell(0, 0);
}
