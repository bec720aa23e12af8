tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/data/descriptors/page.png"));

fn main() {
    let _ = page::Anim::Run;
}
