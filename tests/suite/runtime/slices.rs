//! Hitboxes, on a frame and in the world.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use sheet::{Frame, Slice};
use tiny_atlas::{Anchor, IntSprite, Rect, Sprite};

// On a 10×8 canvas with its pivot at 4,8, the hitbox is 3×2 at 6,2, with its own pivot at 9,3.
tiny_atlas::include_atlas!(mod sheet, "data/descriptors/page.png", metadata = "data/marks.txt");

#[test]
fn a_frame_has_its_slice_or_none() {
    let area = Frame::Armed.slice(Slice::Hitbox).unwrap();
    assert_eq!((area.bounds, area.point()), (Rect::new(6, 2, 3, 2), [9, 3]));
    assert_eq!(Frame::Unarmed.slice(Slice::Hitbox), None);
    assert_eq!(Sprite::new(Frame::Unarmed).slice(Slice::Hitbox), None);
}

#[test]
fn a_sprites_slice_follows_its_flip_scale_rotation_and_anchor() {
    let sprite = Sprite::new(Frame::Armed).at(100.0, 50.0);
    let place =
        |sprite: Sprite<_>| sprite.slice(Slice::Hitbox).map(|it| (it.bounds(), it.point)).unwrap();
    assert_eq!(place(sprite), ([102.0, 44.0, 105.0, 46.0], [105.0, 45.0]));
    assert_eq!(place(sprite.flip_x(true).scale(2.0)), ([90.0, 38.0, 96.0, 42.0], [90.0, 40.0]));
    assert_eq!(place(sprite.rotation(FRAC_PI_2)), ([104.0, 52.0, 106.0, 55.0], [105.0, 55.0]));
    assert_eq!(
        place(sprite.flip_x(true).anchor(Anchor::TopLeft)),
        ([101.0, 52.0, 104.0, 54.0], [101.0, 53.0])
    );
}

#[test]
fn an_integer_sprites_slice_is_whole_numbers() {
    let area = IntSprite::new(Frame::Armed)
        .at(100, 50)
        .flip_x(true)
        .flip_y(true)
        .slice(Slice::Hitbox)
        .unwrap();
    assert_eq!((area.bounds, area.point()), (Rect::new(95, 54, 3, 2), [95, 55]));
}

#[test]
fn turned_slices_overlap_by_their_shapes_and_not_their_boxes() {
    let at = |x, y, angle| {
        Sprite::new(Frame::Armed).at(x, y).rotation(angle).slice(Slice::Hitbox).unwrap()
    };
    assert!(
        at(0.0, 0.0, 0.0).overlaps(&at(2.9, 0.0, 0.0))
            && !at(0.0, 0.0, 0.0).overlaps(&at(3.0, 0.0, 0.0))
    );
    // They are 2 thick, and these shifts are 1.98 and 2.12 across them.
    assert!(at(0.0, 0.0, FRAC_PI_4).overlaps(&at(-1.4, 1.4, FRAC_PI_4)));
    assert!(!at(0.0, 0.0, FRAC_PI_4).overlaps(&at(-1.5, 1.5, FRAC_PI_4)));
    assert!(at(0.0, 0.0, 0.0).contains([3.0, -5.0]) && !at(0.0, 0.0, 0.0).contains([3.0, -3.0]));
}
