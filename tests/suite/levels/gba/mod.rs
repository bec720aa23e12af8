//! Levels as the Game Boy Advance's backgrounds, on a model of its hardware.

mod fitting;
mod model;
mod overlay;
mod showing;

use fastrand::Rng;
use model::Model;
use tiny_atlas::pixels::GbaTiles;
use tiny_atlas::{LevelView, Texture, Untyped};
use tiny_atlas_build::__private::{Type, gba_backgrounds};
use tiny_atlas_build::{Error, Image};
use tiny_atlas_gba::Backgrounds;
use tiny_atlas_tests::{AnyLevel, Folder, Levels};

use super::{layer, pack};

/// A sheet's levels, and a console that shows them.
struct Console {
    levels: Levels,
    pixels: Texture<Untyped, GbaTiles>,
    backgrounds: Backgrounds,
    model: Model,
}

impl Console {
    fn new(levels: Levels) -> Result<Self, Error> {
        let words: &[u32] = gba_backgrounds(&levels.sheet)?.words.leak();
        let pixels = Texture::from_storage([GbaTiles::compiled(
            &[],
            &[],
            &[],
            &[],
            bytemuck::cast_slice(words),
        )]);
        Ok(Self { levels, pixels, backgrounds: Backgrounds::new(), model: Model::new() })
    }

    /// With the maps of a folder, and these lines of `[gba]`.
    fn of(folder: &Folder, settings: &str) -> Result<Self, Error> {
        folder.write("maps/tiny-atlas.toml", format!("[gba]\n{settings}"));
        Self::new(Levels::written(&pack(folder)?))
    }

    fn show(
        &mut self,
        view: LevelView<'_, AnyLevel>,
        camera: [i32; 2],
    ) -> Result<(), tiny_atlas_gba::Error> {
        self.backgrounds.show(view, camera, &self.pixels, &mut self.model)
    }

    /// Shows a view, and counts the pixels that are not the canvas's, of those where no layer is partly clear.
    fn wrong_pixels(&mut self, view: LevelView<'_, AnyLevel>, camera: [i32; 2]) -> usize {
        self.show(view, camera).unwrap();
        let screen = |view| self.levels.screen(view, camera.map(|it| it as i16), [240, 160]);
        let (expected, found) = (screen(view), self.model.screen());
        let has_image = view.level().data().backdrop().is_some();
        let mut wrong = Vec::from_iter((0..found.len()).filter(|&at| {
            let [r, g, b, alpha] = expected.pixels()[at];
            // The canvas leaves a background image to the game.
            (alpha != 0 || !has_image)
                && found[at] != (alpha != 0).then_some([r >> 3, g >> 3, b >> 3])
        }));
        for layer in 0..self.levels.sheet.schema().variants_of(&Type::Layer).len() as u32 {
            if !wrong.is_empty() {
                let alone = screen(view.only(layer));
                wrong.retain(|&at| matches!(alone.pixels()[at][3], 0 | 255));
            }
        }
        wrong.len()
    }
}

/// Tiles of 8×8 that all differ. Each has the colours of one of some `palettes` of seven, and holes.
fn tiles([columns, rows]: [u16; 2], palettes: u16, seed: u64) -> Image {
    let mut random = Rng::with_seed(seed);
    let places = (0..8 * rows).flat_map(|y| (0..8 * columns).map(move |x| y / 8 * columns + x / 8));
    let pixels = places.map(|tile| match random.u8(..8) {
        0 => [0; 4],
        shade => [
            shade * 32 + 5,
            (tile % palettes % 32) as u8 * 8 + 6,
            (tile % palettes / 32) as u8 * 8 + 7,
            255,
        ],
    });
    let mut image = Image::new([8 * columns, 8 * rows]);
    image.pixels_mut().iter_mut().zip(pixels).for_each(|(it, pixel)| *it = pixel);
    image
}

/// A map on cells of a `side`, whose tileset has some `extras`.
fn with_map(
    image: &Image,
    side: u32,
    [columns, rows]: [u32; 2],
    extras: &str,
    layers: &str,
) -> Folder {
    let folder = Folder::default();
    let text = format!(
        r#"<map orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="{side}" tileheight="{side}">
<tileset firstgid="1" name="tiles" tilewidth="{side}" tileheight="{side}"><image source="tiles.png"/>{extras}</tileset>{layers}</map>"#
    );
    folder.png("maps/tiles.png", image).write("maps/cave.tmx", text);
    folder
}

/// A layer whose cells are given by their column and row.
fn cells(
    name: &str,
    attributes: &str,
    [columns, rows]: [u32; 2],
    mut cell: impl FnMut(u32, u32) -> u32,
) -> String {
    let rows = (0..rows).map(|row| {
        Vec::from_iter((0..columns).map(|column| cell(column, row).to_string())).join(",")
    });
    layer(name, attributes, &Vec::from_iter(rows).join(" "))
}
