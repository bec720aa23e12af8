//! Colour, flash, blending and filtering, against sums done by hand.

use tiny_atlas::{Anchor, Batch, Blend, Canvas, Filter, Sprite};
use tiny_atlas_build::Image;
use tiny_atlas_tests::{Loaded, picture};

/// One texel of straight RGBA, drawn onto one pixel.
fn paint(texel: [u8; 4], under: [u8; 4], blend: Blend, change: fn(Sprite) -> Sprite) -> [u8; 4] {
    let mut image = Image::new([1, 1]);
    image.pixels_mut()[0] = texel;
    let sheet = Loaded::new(&image, "f 0 0 1 1 0 0 0 v 1");
    let mut batch = Batch::new([Sprite::EMPTY]);
    let mut pixel = under;
    batch.push(change(Sprite::new(sheet.frame(0)).anchor(Anchor::TopLeft))).unwrap();
    batch.set_blend(blend);
    batch.draw(&mut Canvas::rgba8(&mut pixel, 1, 1).unwrap(), &sheet.texture()).unwrap();
    pixel
}

#[test]
fn each_blend_mode_follows_its_formula() {
    // Premultiplied, the texel is 102, 40, 0, 102; and 1 − its alpha is 0.6.
    let blend = |blend| paint([255, 100, 0, 102], [200, 50, 100, 255], blend, |it| it);
    assert_eq!(blend(Blend::Normal), [222, 70, 60, 255]);
    assert_eq!(blend(Blend::Add), [255, 90, 100, 255]);
    assert_eq!(blend(Blend::Multiply), [200, 38, 60, 255]);
    assert_eq!(blend(Blend::Screen), [222, 82, 100, 255]);
    assert_eq!(blend(Blend::Replace), [102, 40, 0, 102]);
}

#[test]
fn colour_multiplies_and_flash_replaces() {
    let shade = |change| paint([200, 100, 0, 255], [0; 4], Blend::Normal, change);
    assert_eq!(shade(|it| it.color([51, 255, 255])), [40, 100, 0, 255]);
    assert_eq!(shade(|it| it.alpha(0.2).color([51, 255, 255])), [8, 20, 0, 51]);
    assert_eq!(shade(|it| it.flash([0, 0, 255], 1.0)), [0, 0, 255, 255]);
    assert_eq!(shade(|it| it.flash([0, 0, 255], 0.2)), [160, 80, 51, 255]);
    assert_eq!(paint([9, 9, 9, 51], [0; 4], Blend::Normal, |it| it.flash(0xffffff, 1.0)), [51; 4]);
}

#[test]
fn linear_filtering_mixes_a_frames_own_pixels_and_no_others() {
    let sheet = Loaded::new(&picture(&["brgb"]), "f 1 0 2 1 0 0 0 v 1");
    let sprite = Sprite::new(sheet.frame(0)).anchor(Anchor::TopLeft).scale(2.0);
    let image = sheet.draw_with([4, 1], &[sprite], |batch| batch.set_filter(Filter::Linear));
    assert_eq!(
        image.pixels(),
        [[255, 0, 0, 255], [191, 64, 0, 255], [64, 191, 0, 255], [0, 255, 0, 255]]
    );
}

#[test]
fn words_are_zero_red_green_blue() {
    let sheet = Loaded::new(&picture(&["ry."]), "f 0 0 3 1 0 0 0 v 1");
    let mut batch = Batch::new([Sprite::EMPTY]);
    let mut words = [0x12_34_56; 3];
    batch.push(Sprite::new(sheet.frame(0)).anchor(Anchor::TopLeft)).unwrap();
    batch.draw(&mut Canvas::xrgb(&mut words, 3, 1).unwrap(), &sheet.texture()).unwrap();
    assert_eq!(words, [0xff_00_00, 0xff_ff_00, 0x12_34_56]);
}

#[test]
fn a_buffer_of_the_wrong_length_is_an_error() {
    let error = Canvas::rgba8(&mut [0; 15], 2, 2).unwrap_err();
    assert_eq!(error.to_string(), "the buffer's length is 15, but its width and height need 16");
    assert!(Canvas::rgba8(&mut [], u32::MAX, u32::MAX).is_err());
}

#[test]
fn bands_on_threads_get_the_pixels_of_the_whole_canvas() {
    let atlas = tiny_atlas::parse("f 0 0 9 9 0 0 0 v 1", [9, 9]).unwrap();
    let page = tiny_atlas::pixels::Rgba8::from_straight(
        tiny_atlas_tests::noise([9, 9], 1).into_bytes(),
        [9, 9],
    );
    let texture = tiny_atlas::Texture::with_atlas(&atlas, [page.unwrap()]).unwrap();
    let mut batch = Batch::new([Sprite::EMPTY; 2]);
    let sprite = Sprite::new(atlas.frame_at(0).unwrap());
    batch
        .push(sprite.at(5.0, 3.0))
        .and_then(|_| batch.push(sprite.at(9.0, 4.0).rotation(1.0)))
        .unwrap();
    let mut whole = [0; 16 * 11];
    batch.draw(&mut Canvas::xrgb(&mut whole, 16, 11).unwrap().at(1, -2), &texture).unwrap();
    assert_ne!(whole, [0; 16 * 11]);
    for (count, expected) in [(0, 1), (2, 2), (4, 4), (99, 11)] {
        let mut split = [0; 16 * 11];
        let (mut canvas, draw) =
            (Canvas::xrgb(&mut split, 16, 11).unwrap().at(1, -2), |mut band: Canvas<'_, _>| {
                batch.draw(&mut band, &texture).unwrap()
            });
        let bands = canvas.bands(count);
        assert_eq!(bands.len(), expected);
        std::thread::scope(|scope| bands.for_each(|band| drop(scope.spawn(move || draw(band)))));
        assert_eq!(split, whole);
    }
    assert_eq!(Canvas::xrgb(&mut [], 0, 5).unwrap().bands(2).len(), 0);
}

#[test]
fn a_table_of_frames_keeps_its_key_and_passes_it_to_no_other() {
    struct Keys(Vec<tiny_atlas::FramesKey>);
    impl tiny_atlas::Backend<()> for Keys {
        type Error = ();
        fn draw(&mut self, (): &(), list: tiny_atlas::DrawList<'_>) -> Result<(), ()> {
            self.0.push(list.frames_key().ok_or(())?);
            Ok(())
        }
    }
    let mut keys = Keys(Vec::new());
    // The second is likely to get the first one's address.
    for text in ["f 0 0 1 1 0 0 0 v 1", "f 1 1 1 1 0 0 0 v 1"] {
        let atlas = tiny_atlas::parse(text, [2, 2]).unwrap();
        let mut batch = Batch::new([Sprite::EMPTY]);
        batch.push(Sprite::new(atlas.frame_at(0).unwrap())).unwrap();
        (0..2).for_each(|_| {
            batch.draw(&mut keys, &tiny_atlas::Texture::with_atlas(&atlas, [()]).unwrap()).unwrap()
        });
    }
    let [a, b, c, d] = keys.0[..] else { panic!() };
    assert!(a == b && c == d && a != c);
}
