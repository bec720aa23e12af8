//! Sorting by a key, and drawing several sorted batches as one.

use std::convert::Infallible;

use proptest::prelude::*;
use tiny_atlas::{Backend, Batch, DrawList, IntSprite, Kind, Sprite, Texture, draw_interleaved};

tiny_atlas::include_atlas!("../tiny-atlas/assets/hero.png");
tiny_atlas::include_atlas!(mod paged, "../tiny-atlas/conformance/assets/sheet.png");

/// Notes each sprite's x, and counts the calls.
struct Log(Vec<f32>, usize);

impl<K: Kind> Backend<(), K> for Log {
    type Error = Infallible;

    fn draw(&mut self, _: &(), list: DrawList<'_, K>) -> Result<(), Infallible> {
        self.0.extend(list.sprites().iter().map(|&it| it.into().x));
        self.1 += 1;
        Ok(())
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn batches_sorted_by_a_key_draw_as_one_stable_sort(keys in prop::collection::vec(0..9_u8, 0..80), split in 0..80_usize) {
        let split = split.min(keys.len());
        let mut tagged = Batch::with_tags([Sprite::EMPTY; 80], [0.0_f32; 80]);
        let mut plain = Batch::new([IntSprite::EMPTY; 80]);
        let mut log = Log(Vec::with_capacity(80), 0);
        for (at, &key) in keys.iter().enumerate() {
            match at < split {
                true => tagged.push_tagged(Sprite::new(hero::Frame::Hero0).at(at as f32, -f32::from(key)), key.into()),
                false => plain.push(IntSprite::new(paged::Frame::Dot).at(at as i16, key.into())),
            }
            .unwrap();
        }
        let allocations = allocation_counter::measure(|| {
            tagged.sort_by_key(|_, &feet| feet);
            plain.sort_by_key(|sprite, ()| sprite.y);
            let one = Texture::new(());
            let two = Texture::from_array([(), ()]);
            let Ok(()) = draw_interleaved(&mut log, [&tagged.keyed_by(&one, |_, &feet| feet), &plain.keyed_by(&two, |it, ()| f32::from(it.y))]);
        });
        let mut order = Vec::from_iter(0..keys.len());
        order.sort_by_key(|&at| keys[at]);
        prop_assert_eq!(log.1, order.chunk_by(|&a, &b| (a < split) == (b < split)).count());
        prop_assert_eq!((log.0, allocations.count_total), (Vec::from_iter(order.iter().map(|&at| at as f32)), 0));
    }
}

#[test]
fn keys_that_are_no_numbers_and_ranges_past_the_end_lose_no_sprite() {
    let mut batch = Batch::new([Sprite::EMPTY; 40]);
    let texture = Texture::new(());
    let mut log = Log(Vec::new(), 0);
    let y = |at: u8| if at.is_multiple_of(3) { f32::NAN } else { -f32::from(at) };
    (0..40).for_each(|at| batch.push(Sprite::new(hero::Frame::Hero0).at(1.0, y(at))).unwrap());
    batch.sort_by_key(|it, ()| it.y);
    assert!(batch.sprites()[..26].is_sorted_by_key(|it| it.y));
    let Ok(()) = draw_interleaved(
        &mut log,
        [&batch.keyed_by(&texture, |it, ()| it.y), &batch.keyed_by(&texture, |it, ()| -it.y)],
    );
    let Ok(()) = batch.draw_range(38..=usize::MAX, &mut log, &texture);
    let Ok(()) = batch.draw_range(50.., &mut log, &texture);
    assert_eq!(log.0.len(), 82);
}
