tiny_atlas::include_atlas!(mod hero, concat!(env!("TESTS"), "/../tiny-atlas/assets/hero.png"), pixels = [rgba8, gba]);

fn main() {
    let mut batch = tiny_atlas::Batch::new([tiny_atlas::Sprite::EMPTY; 9]);
    let _ = batch.push_nine_slice(tiny_atlas::NineSlice::new(hero::Frame::Hero0).unwrap());
    let _ = batch.push_cropped(tiny_atlas::Sprite::new(hero::Frame::Hero0), tiny_atlas::Crop::NONE);
}
