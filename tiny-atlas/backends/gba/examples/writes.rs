//! Prints what reaches video memory as the knight runs. `examples/consoles` has a whole ROM.

use tiny_atlas::{Batch, IntSprite, Player};
use tiny_atlas_gba::{Objects, Ranges, VideoMemory};

tiny_atlas::include_atlas!("../../assets/hero.png", pixels = gba);

struct Log;

impl VideoMemory for Log {
    fn write_tiles(&mut self, first: usize, tiles: &[u8]) {
        println!("  tiles {first} to {}", first + tiles.len() / 32 - 1);
    }

    fn write_palette(&mut self, index: usize, _: &[u16; 16]) {
        println!("  palette {index}");
    }

    fn write_matrix(&mut self, index: usize, matrix: [i16; 4]) {
        println!("matrix {index}: {matrix:?}");
    }

    fn write_object(&mut self, index: usize, attributes: [u16; 3]) {
        println!("object {index}: {attributes:04x?}");
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut objects = Objects::new(Ranges::ALL.objects(5..6));
    let mut player = Player::new(hero::Anim::Run);
    for x in 100..108 {
        let mut batch = Batch::new([IntSprite::EMPTY]);
        batch.push(IntSprite::new(player.frame()).at(x, 80))?;
        batch.draw(&mut objects, &hero::PIXELS)?;
        objects.commit(&mut Log);
        player.advance_micros(80_000);
    }
    Ok(())
}
