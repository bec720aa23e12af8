//! Pictures with a letter for each pixel.

use tiny_atlas::pixels::Rgba8;
use tiny_atlas::storage::AtlasPages;
use tiny_atlas::{Atlas, Batch, Canvas, FrameId, Sprite, Texture, Untyped};
use tiny_atlas_build::{Image, Sheet};

type Page = Rgba8<Vec<u8>>;

/// The colour of a letter. `.` is clear.
pub fn color(letter: char) -> [u8; 4] {
    match letter {
        '.' => [0; 4],
        'r' => [255, 0, 0, 255],
        'g' => [0, 255, 0, 255],
        'b' => [0, 0, 255, 255],
        'y' => [255, 255, 0, 255],
        'w' => [255; 4],
        other => [other as u8, (other as u8).wrapping_mul(7), 90, 255],
    }
}

/// An image from rows of letters.
pub fn picture(rows: &[&str]) -> Image {
    let mut image = Image::new([rows[0].len() as u16, rows.len() as u16]);
    image.pixels_mut().copy_from_slice(&Vec::from_iter(rows.concat().chars().map(color)));
    image
}

/// An opaque image that no other seed gives.
pub fn noise(size: [u16; 2], seed: u32) -> Image {
    let mut image = Image::new(size);
    for (at, pixel) in (0_u32..).zip(image.pixels_mut()) {
        *pixel = (crc32fast::hash(&[at.to_le_bytes(), seed.to_le_bytes()].concat()) | 0xff << 24)
            .to_le_bytes();
    }
    image
}

/// What `draw` puts on a clear canvas.
pub fn render(size: [u16; 2], draw: impl FnOnce(&mut Canvas<'_>)) -> Image {
    let mut image = Image::new(size);
    draw(
        &mut Canvas::rgba8(image.pixels_mut().as_flattened_mut(), size[0].into(), size[1].into())
            .unwrap(),
    );
    image
}

/// Compares as letters, so that a failure shows both pictures.
#[track_caller]
pub fn assert_shows(image: &Image, rows: &[&str]) {
    let letter = |pixel: &[u8; 4]| ('!'..='~').find(|&it| color(it) == *pixel).unwrap_or('¿');
    let actual = image
        .pixels()
        .chunks(image.size()[0].into())
        .map(|row| String::from_iter(row.iter().map(letter)));
    let actual = Vec::from_iter(actual).join("\n");
    let expected = rows.join("\n");
    assert!(actual == expected, "it shows\n{actual}\ninstead of\n{expected}");
}

/// A sheet that is parsed at run time, with its pixels.
#[derive(Debug)]
pub struct Loaded {
    /// Its tables and names.
    pub atlas: Atlas,
    pages: Vec<Page>,
}

impl Loaded {
    /// From one page and its text.
    pub fn new(image: &Image, text: &str) -> Self {
        Self::from_pages([(text, image.clone())])
    }

    /// From a packed sheet.
    pub fn from_sheet(sheet: &Sheet) -> Self {
        Self::from_pages(sheet.pages().iter().map(|page| &*page.text).zip(sheet.images().unwrap()))
    }

    fn from_pages<'a>(pages: impl IntoIterator<Item = (&'a str, Image)>) -> Self {
        let pages = Vec::from_iter(pages);
        let atlas =
            Atlas::parse_pages(pages.iter().map(|(text, image)| (*text, image.size())), None)
                .unwrap();
        let premultiplied =
            |image: &Image| Rgba8::from_straight(image.clone().into_bytes(), image.size()).unwrap();
        Self { atlas, pages: pages.iter().map(|(_, image)| premultiplied(image)).collect() }
    }

    /// Its texture for the canvas.
    pub fn texture(&self) -> Texture<Untyped, Page, AtlasPages<'_, Page>> {
        Texture::with_atlas(&self.atlas, self.pages.clone()).unwrap()
    }

    /// The frame in row `index`.
    pub fn frame(&self, index: usize) -> FrameId {
        self.atlas.frame_at(index).unwrap()
    }

    /// Some sprites on a clear canvas.
    pub fn draw(&self, size: [u16; 2], sprites: &[Sprite]) -> Image {
        self.draw_with(size, sprites, |_| {})
    }

    /// Some sprites on a clear canvas, in a batch that `change` has set up.
    pub fn draw_with(
        &self,
        size: [u16; 2],
        sprites: &[Sprite],
        change: impl FnOnce(&mut Batch<Vec<Sprite>>),
    ) -> Image {
        let mut batch = Batch::new(sprites.to_vec());
        sprites.iter().for_each(|&sprite| batch.push(sprite).unwrap());
        change(&mut batch);
        render(size, |canvas| batch.draw(canvas, &self.texture()).unwrap())
    }
}
