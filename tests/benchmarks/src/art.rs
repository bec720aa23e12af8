//! Real art, from the public test files, and scenes of it that every renderer can draw.

use std::path::{Path, PathBuf};

use tiny_atlas::pixels::Rgba8;
use tiny_atlas::{Atlas, Batch, Filter, Sprite};
use tiny_atlas_build::{Builder, Image, Sheet};

/// Kenney's "Space Shooter Redux" (CC0): 294 frames, from 9 to 222 pixels wide.
pub const SPACE: &str = "starling-xml/kenney-space-shooter/sheet.xml";

/// A file of the corpus.
pub fn public(path: &str) -> PathBuf {
    let shared = std::env::var_os("TINY_ATLAS_SHARED");
    Path::new(&shared.expect("set TINY_ATLAS_SHARED to the public test files"))
        .join("corpus")
        .join(path)
}

/// A file of the corpus, packed with the default settings.
pub fn packed(path: &str) -> Sheet {
    Builder::new("").input(public(path)).pack("sheet.png").unwrap().sheet().clone()
}

/// A builder for a file or folder, whose names cannot clash. Of the whole corpus it leaves out the
/// one sheet that has another scale.
pub fn prefixed(input: &Path) -> Builder {
    let builder = Builder::new("").input(input).prefix_frames(true).prefix_animations(true);
    if input == public("") {
        builder.exclude("texturepacker-json/pixi-building/*")
    } else {
        builder
    }
}

/// One page of frames.
pub struct Art {
    pub atlas: Atlas,
    /// With straight alpha.
    page: Image,
}

/// A frame's trimmed pixels by themselves, as a peer likes them best.
#[derive(Clone)]
pub struct Cut {
    pub size: [usize; 2],
    /// From its top left to its sprite's position.
    pub anchor: [f32; 2],
    pub straight: Vec<u32>,
    pub premultiplied: Vec<u32>,
}

/// What is drawn, and on a screen of what size.
pub struct Scene {
    pub batch: Batch<Vec<Sprite>>,
    pub size: [u32; 2],
    pub filter: Filter,
}

impl Cut {
    /// With each pixel as so many each way, as a peer would be given it beforehand.
    pub fn enlarged(&self, zoom: usize) -> Self {
        let size = self.size.map(|it| it * zoom);
        let enlarge = |pixels: &[u32]| {
            (0..size[0] * size[1])
                .map(|at| pixels[at / size[0] / zoom * self.size[0] + at % size[0] / zoom])
                .collect()
        };
        Self {
            size,
            anchor: self.anchor.map(|it| it * zoom as f32),
            straight: enlarge(&self.straight),
            premultiplied: enlarge(&self.premultiplied),
        }
    }
}

impl Art {
    pub fn new(sheet: &Sheet) -> Self {
        Self::from_page(&sheet.pages()[0].png, &sheet.pages()[0].text)
    }

    pub fn from_page(png: &[u8], text: &str) -> Self {
        let page = Image::from_png(png).unwrap();
        Self { atlas: tiny_atlas::parse(text, page.size()).unwrap(), page }
    }

    /// Makes each pixel opaque or clear.
    pub fn hardened(mut self) -> Self {
        for pixel in self.page.pixels_mut() {
            pixel[3] = if pixel[3] < 128 { 0 } else { 255 };
        }
        self
    }

    pub fn pixels(&self) -> Rgba8<Vec<u8>> {
        Rgba8::from_straight(self.page.clone().into_bytes(), self.page.size()).unwrap()
    }

    pub fn cuts(&self) -> Vec<Cut> {
        let premultiplied = self.pixels();
        let stride = usize::from(self.page.size()[0]);
        let cuts = self.atlas.tables().frames().iter().map(|frame| {
            let [x, y, width, height] =
                [frame.x, frame.y, frame.width, frame.height].map(usize::from);
            let cut = |page: &[[u8; 4]]| {
                let rows = page.chunks(stride).skip(y).take(height);
                rows.flat_map(|row| &row[x..][..width]).map(|&it| u32::from_le_bytes(it)).collect()
            };
            let anchor =
                [(frame.canvas_width, frame.local_x), (frame.canvas_height, frame.local_y)];
            Cut {
                size: [width, height],
                anchor: anchor.map(|(side, local)| f32::from(side) / 2.0 - f32::from(local)),
                straight: cut(self.page.pixels()),
                premultiplied: cut(premultiplied.bytes().as_chunks().0),
            }
        });
        cuts.collect()
    }

    /// Frames at random, with their corners on random whole pixels.
    pub fn scatter(&self, count: usize, size: [u32; 2]) -> Scene {
        let mut random = fastrand::Rng::with_seed(1);
        let frames = self.atlas.tables().frames();
        let mut batch = Batch::new(Vec::with_capacity(count));
        for _ in 0..crate::sized(count, 4) {
            let index = random.usize(..frames.len());
            let canvas = [frames[index].canvas_width, frames[index].canvas_height];
            let [x, y] = [0, 1]
                .map(|axis| random.u32(..size[axis]) as f32 + f32::from(canvas[axis] % 2) / 2.0);
            batch.push(Sprite::new(self.atlas.frame_at(index).unwrap()).at(x, y)).unwrap();
        }
        Scene { batch, size, filter: Filter::Nearest }
    }
}

impl Scene {
    /// Rotates and scales each sprite at random.
    pub fn turned(mut self, filter: Filter) -> Self {
        let mut random = fastrand::Rng::with_seed(2);
        for sprite in self.batch.iter_mut() {
            *sprite = sprite
                .rotation(random.f32() * std::f32::consts::TAU)
                .scale(0.75 + random.f32() * 0.75);
        }
        self.batch.set_filter(filter);
        Self { filter, ..self }
    }

    /// Gives each sprite a colour and an alpha at random.
    pub fn tinted(mut self) -> Self {
        let mut random = fastrand::Rng::with_seed(2);
        for sprite in self.batch.iter_mut() {
            *sprite = sprite.color(random.u32(..1 << 24)).alpha(0.3 + random.f32() * 0.6);
        }
        self
    }

    pub fn screen(&self) -> Vec<u32> {
        vec![0xff20_1020; (self.size[0] * self.size[1]) as usize]
    }
}

/// A disc of a random colour, with some grain.
pub fn grainy_disc(side: u16, radius: f32, random: &mut fastrand::Rng) -> Image {
    let color = [(); 3].map(|()| random.u8(..192));
    disc(side, radius, |_, row| {
        let shade = (row / 4) as u8 + random.u8(..9) / 8 * 20;
        color.map(|it| it + shade)
    })
}

/// A disc of a random colour with a darker rim, as plain as most pixel art.
pub fn plain_disc(side: u16, radius: f32, random: &mut fastrand::Rng) -> Image {
    let [r, g, b] = [(); 3].map(|()| random.u8(64..));
    disc(
        side,
        radius,
        |distance, _| if distance < radius - 1.5 { [r, g, b] } else { [r / 2, g / 2, b / 2] },
    )
}

/// `color` gets a pixel's distance from the middle, and its row.
fn disc(side: u16, radius: f32, mut color: impl FnMut(f32, usize) -> [u8; 3]) -> Image {
    let mut image = Image::new([side, side]);
    let middle = f32::from(side - 1) / 2.0;
    let side = usize::from(side);
    for (at, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let distance = ((at % side) as f32 - middle).hypot((at / side) as f32 - middle);
        if distance < radius {
            let [r, g, b] = color(distance, at / side);
            *pixel = [r, g, b, 255];
        }
    }
    image
}
