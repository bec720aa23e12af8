//! The pool.

use std::time::Duration;

use proptest::prelude::*;
use tiny_atlas::{Batch, Canvas, Filter, IntSprite, Player, Sprite};

tiny_atlas::include_atlas!("../tiny-atlas/assets/hero.png", pixels = rgba8);

fn at(x: u16) -> Sprite<hero::Sheet> {
    Sprite::new(hero::Frame::Hero0).at(x.into(), 0.0)
}

fn numbered(count: u16) -> Batch<Vec<Sprite<hero::Sheet>>, Vec<u16>> {
    let mut batch = Batch::with_tags(Vec::with_capacity(count.into()), vec![0; count.into()]);
    (0..count).for_each(|x| batch.push_tagged(at(x), x).unwrap());
    batch
}

#[test]
fn a_ninth_sprite_is_refused_and_the_eight_stay() {
    let mut slots = [Sprite::EMPTY; 8];
    let mut batch = Batch::new(&mut slots[..]);
    (0..8).for_each(|x| batch.push(at(x)).unwrap());
    assert_eq!(batch.push(at(8)).unwrap_err().capacity, 8);
    assert_eq!(batch.sprites(), Vec::from_iter((0..8).map(at)));
    assert_eq!((batch.swap_remove(2), batch.swap_remove(7)), (Some(at(2)), None));
    assert_eq!(batch.push(at(8)), Ok(()), "its slot is used again");
}

#[test]
fn an_empty_batch_leaves_the_target_alone() {
    let mut bytes = [7; 16];
    Batch::new([Sprite::EMPTY; 4])
        .draw(&mut Canvas::rgba8(&mut bytes, 2, 2).unwrap(), &hero::PIXELS)
        .unwrap();
    assert_eq!(bytes, [7; 16]);
}

#[test]
fn removing_while_iterating_visits_each_sprite_once_and_keeps_its_tag() {
    let mut kept = numbered(7);
    let mut swapped = numbered(7);
    let mut visits = Vec::new();
    kept.retain(|sprite| sprite.x % 3.0 != 0.0);
    swapped.swap_retain_tagged(|_, &mut tag| (visits.push(tag), tag % 3 != 0).1);
    assert_eq!((kept.tags(), swapped.tags()), (&[1, 2, 4, 5][..], &[5, 1, 2, 4][..]));
    assert_eq!(visits, [0, 6, 5, 1, 2, 3, 4]);
    assert!(
        kept.iter_tagged().chain(swapped.iter_tagged()).all(|(sprite, &tag)| *sprite == at(tag))
    );
}

#[test]
fn sprites_are_the_bytes_that_their_docs_say() {
    assert_eq!(bytemuck::bytes_of(&Sprite::<hero::Sheet>::EMPTY), [0; 32]);
    assert_eq!(bytemuck::bytes_of(&IntSprite::<hero::Sheet>::EMPTY), [0; 8]);
    let sprite = Sprite::new(hero::Frame::Hero3)
        .at(1.0, 2.0)
        .scale_xy(3.0, 4.0)
        .rotation(5.0)
        .color([6, 7, 8, 9]);
    let sprite =
        sprite.flash([10, 11, 12], 1.0).flip_y(true).anchor(tiny_atlas::Anchor::TopRight).layer(13);
    let floats = [1_f32, 2.0, 3.0, 4.0, 5.0].map(f32::to_ne_bytes).concat();
    let rest =
        [&[6, 7, 8, 9, 10, 11, 12, 255][..], &3_u16.to_ne_bytes(), &[0b01_11_10, 13]].concat();
    assert_eq!(bytemuck::bytes_of(&sprite), [floats, rest].concat());
}

#[test]
fn a_whole_frame_allocates_nothing() {
    let mut batch = numbered(500);
    let mut bytes = vec![0; 64 * 64 * 4];
    let mut player = Player::new(hero::Anim::Run);
    let allocations = allocation_counter::measure(|| {
        player.advance(Duration::from_secs(9));
        batch.clear();
        (0..500).for_each(|y| {
            batch
                .push(Sprite::new(player.frame()).at(9.0, (y * 7 % 64) as f32).rotation(y as f32))
                .unwrap()
        });
        batch.sort_by_y();
        batch.set_filter(Filter::Linear);
        batch.draw(&mut Canvas::rgba8(&mut bytes, 64, 64).unwrap(), &hero::PIXELS).unwrap();
    });
    assert_eq!(allocations.count_total, 0);
    assert!(bytes.iter().any(|&byte| byte != 0));
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn sorting_is_the_standard_stable_sort(keys in prop::collection::vec((0..4_u8, -9..9_i8), 0..300), order in 0..3) {
        let mut batch = numbered(keys.len() as u16);
        batch.iter_mut().zip(&keys).for_each(|(sprite, &(layer, y))| (sprite.layer, sprite.y) = (layer, y.into()));
        let mut expected = batch.tags().to_vec();
        expected.sort_by_key(|&tag| { let (layer, y) = keys[usize::from(tag)]; [(layer, 0), (0, y), (layer, y)][order as usize] });
        match order { 0 => batch.sort_by_layer(), 1 => batch.sort_by_y(), _ => batch.sort_by_layer_and_y() }
        prop_assert_eq!(batch.tags(), expected);
        prop_assert!(batch.iter_tagged().all(|(sprite, &tag)| sprite.x == f32::from(tag)));
    }
}
