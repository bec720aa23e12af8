//! Drawing again only what has changed.

use proptest::prelude::*;
use tiny_atlas::{Anchor, Batch, Canvas, Damage, Full, IntSprite, Rect, Sprite, include_atlas};

include_atlas!("$OUT_DIR/banks.png", pixels = rgba8);

const SCREEN: Rect = Rect::new(0, 0, 300, 70);

/// Changes a few sprites again and again. A screen on which only the damage is drawn has to stay right.
macro_rules! follow {
    ($random:ident, $empty:expr, $any:expr) => {{
        let mut sprites = Vec::new();
        let mut shown = Batch::new([$empty; 40]);
        let mut damage = Damage::new(300, 70);
        let mut screen = vec![1; 300 * 70];
        for _ in 0..12 {
            for _ in 0..$random.u8(..4) {
                let at = $random.usize(..=sprites.len());
                match $random.u8(..6) {
                    0 if at < sprites.len() => drop(sprites.remove(at)),
                    1 if at < sprites.len() => sprites[at] = $any,
                    2 if at < sprites.len() => sprites.swap(0, at),
                    _ => sprites.insert(at, $any),
                }
            }
            let mut batch = Batch::new([$empty; 40]);
            sprites.iter().try_for_each(|&it| batch.push(it))?;
            if $random.u8(..8) == 0 {
                batch.set_clip(Rect::new(20, 9, 100, 40));
            }
            damage.compare(&mut shown, &batch, &banks::PIXELS)?;
            let mut whole = vec![0; 300 * 70];
            batch.draw(&mut Canvas::xrgb(&mut whole, 300, 70)?, &banks::PIXELS)?;
            let mut is_drawn = vec![false; 300 * 70];
            for area in damage.drain() {
                prop_assert_eq!(area.intersection(SCREEN), Some(area));
                for y in area.y..area.bottom() {
                    for at in (area.x..area.right()).map(|x| (y * 300 + x) as usize) {
                        prop_assert!(!std::mem::replace(&mut is_drawn[at], true), "areas overlap");
                        screen[at] = whole[at];
                    }
                }
            }
            prop_assert!(screen == whole);
        }
    }};
}

fn any_sprite(random: &mut fastrand::Rng) -> IntSprite<banks::Sheet> {
    let sprite = IntSprite::new(random.choice(banks::Frame::ALL).unwrap());
    sprite.at(random.i16(-9..309), random.i16(-9..79)).flip_x(random.bool())
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn it_covers_every_pixel_that_changes(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        follow!(random, IntSprite::EMPTY, any_sprite(&mut random));
        follow!(random, Sprite::EMPTY, Sprite::from(any_sprite(&mut random)).rotation(random.f32() * 6.0).scale(0.5 + random.f32() * 3.0));
    }
}

#[test]
fn a_sprite_that_goes_from_the_middle_of_a_batch_damages_only_its_own_cells() {
    // Cells of 16 by 8, and a frame of 9 by 7.
    let mut damage = Damage::new(300, 70);
    let mut shown = Batch::new([IntSprite::EMPTY; 3]);
    let mut drain = |columns: &[i16]| {
        let mut batch = Batch::new([IntSprite::EMPTY; 4]);
        let sprite = IntSprite::new(banks::Frame::A).anchor(Anchor::TopLeft);
        columns.iter().for_each(|&x| batch.push(sprite.at(x, 20)).unwrap());
        damage.compare(&mut shown, &batch, &banks::PIXELS)?;
        Ok(Vec::from_iter(damage.drain()))
    };
    assert_eq!(drain(&[0, 100, 200]), Ok(vec![SCREEN]));
    assert_eq!(drain(&[0, 100, 200]), Ok(vec![]));
    assert_eq!(drain(&[0, 200]), Ok(vec![Rect::new(96, 16, 16, 16)]));
    assert!(matches!(drain(&[0, 1, 2, 3]), Err(Full { .. })));
}
