//! A crowd of knights and slimes, in whole numbers and without an allocator.

use tiny_atlas::{Batch, IntSprite, Player};

tiny_atlas::include_atlas!(pub mod art, "$OUT_DIR/art.png", pixels = [rgb565, indexed8, gba, rgba8]);

/// How many steps each machine plays.
pub const STEPS: usize = 100;
const STEP_MICROS: u32 = 16_743;

/// `N` sprites, each with its player in its tag.
pub type Crowd<const N: usize> = Batch<[IntSprite<art::Sheet>; N], [Player<art::Anim>; N]>;

/// Rows of 16 that overlap a little, each at its own point of its animation.
pub fn new<const N: usize>(spacing: [i16; 2]) -> Crowd<N> {
    use art::Anim::{Idle, Run, Slime};
    let mut crowd = Batch::with_tags([IntSprite::EMPTY; N], [Player::new(Idle); N]);
    for index in 0..N as i16 {
        let mut player = Player::new([Run, Slime, Idle, Run][(index ^ index >> 4) as usize & 3]);
        player.advance_micros(index as u32 * 7001);
        let sprite = IntSprite::new(player.frame())
            .at((index & 15) * spacing[0], (index >> 4) * spacing[1] + 10);
        let _ = crowd.push_tagged(sprite.flip_x(index & 16 != 0).flip_y(index & 31 == 21), player);
    }
    crowd
}

/// Lets a sixtieth of a second pass. Each row walks the way it faces, and comes round again.
#[inline(always)]
pub fn step<const N: usize>(crowd: &mut Crowd<N>, width: i16) {
    for (sprite, player) in crowd.iter_tagged_mut() {
        if player.advance_micros(STEP_MICROS).reached_frame() {
            sprite.frame = player.frame();
        }
        sprite.x = match sprite.flips()[0] {
            true if sprite.x == 0 => width - 1,
            true => sprite.x - 1,
            false if sprite.x + 1 == width => 0,
            false => sprite.x + 1,
        };
    }
}
