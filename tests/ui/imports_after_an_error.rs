tiny_atlas::include_atlas!("assets/hero.png");
tiny_atlas::include_atlas!(pub mod art, "assets/hero.png", pixel = rgba8);

use art::Anim::{self, Run};
use hero::{PIXELS, Sheet};

fn main() {
    let _: (Anim, Sheet, _, _) = (Run, Sheet, &PIXELS, art::Frame::Coin);
}
