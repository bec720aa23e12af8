//! What is hardest for a Game Boy Advance: large frames that keep changing, and turns, swaps and fades.

use tiny_atlas::{Anchor, Batch, Color, IntSprite};
use tiny_atlas_gba::Effects;

tiny_atlas::include_atlas!(pub mod art, "$OUT_DIR/show.png", pixels = [gba, indexed8]);

/// How many ticks it lasts.
pub const TICKS: u16 = 240;
/// From this tick on all the giants change at once, which needs more tiles than agb can hold for the
/// two frames that it keeps.
pub const STAMPEDE: u16 = 220;
/// The knight's red, and the green that it is swapped for.
pub const SWAP: &[(Color, Color)] = &[(Color::hex(0xee4b54), Color::hex(0x42e710))];
/// What fades go toward.
pub const FADE: Color = Color::WHITE;

/// A sprite, and what is done to it.
#[derive(Clone, Copy)]
pub struct Act {
    /// What it shows, and where.
    pub sprite: IntSprite<art::Sheet>,
    /// In 65,536ths of a turn.
    pub angle: u16,
    /// In 256ths.
    pub scale: u16,
    /// Out of 255.
    pub fade: u8,
    /// Whether its colours are swapped.
    pub is_swapped: bool,
}

impl Act {
    /// Its sprite, by itself.
    pub fn batch(&self) -> Batch<[IntSprite<art::Sheet>; 1]> {
        let mut batch = Batch::new([IntSprite::EMPTY]);
        let _ = batch.push(self.sprite);
        batch
    }

    /// The rest, for either backend.
    pub fn effects(&self) -> Effects {
        let effects = Effects::NONE.rotate(self.angle).scale(self.scale).fade(FADE, self.fade);
        if self.is_swapped { effects.swap(SWAP) } else { effects }
    }
}

/// The acts of a tick, from back to front.
pub fn acts(tick: u16) -> impl Iterator<Item = Act> {
    let tumbling = 120..STAMPEDE - 2;
    // agb still holds the last frame's tiles, so the two troupes are never both there in full.
    let count = if tick == tumbling.start || tick == tumbling.end - 1 { 2 } else { 12 };
    let act = if tumbling.contains(&tick) { tumbler } else { giant };
    (0..count).map(move |index| act(index, tick))
}

/// One of the twelve changes its frame on each tick.
fn giant(index: u16, tick: u16) -> Act {
    let pose = if tick < STAMPEDE { (tick + 11 - index) / 12 } else { tick } % 3;
    let sprite =
        IntSprite::new(art::Anim::Giants.frame((index * 3 + pose).into())).anchor(Anchor::TopLeft);
    let sprite = sprite.at((index % 4 * 58) as i16, (index / 4 * 50) as i16 - 2);
    Act { sprite, angle: 0, scale: 256, fade: 0, is_swapped: false }
}

fn tumbler(index: u16, tick: u16) -> Act {
    let anim = [art::Anim::Attack, art::Anim::Run, art::Anim::Slime][usize::from(index % 3)];
    let sprite = IntSprite::new(anim.frame((tick / 5 + index).into())).flip_x(index % 2 == 1);
    let quarters = (tick / 4 + index) % 4 * Effects::QUARTER_TURN;
    let (angle, scale) = match index {
        0..4 => (quarters, 256),
        4..6 => (quarters, 512),
        6 => (tick.wrapping_mul(706), 256),
        8 => (tick.wrapping_mul(300), tick * 2 - 100),
        _ => (0, 256),
    };
    let sprite = sprite.at((index % 4 * 60 + 20 + tick % 2) as i16, (index / 4 * 56 + 24) as i16);
    Act {
        sprite,
        angle,
        scale,
        fade: if index >= 10 { (tick * 5) as u8 } else { 0 },
        is_swapped: index.is_multiple_of(3),
    }
}
