//! The picture: the level, fighters sorted by y, lights, sparks and the HUD.

use std::error::Error;

use tiny_atlas::{
    Align, Anchor, Batch, Blend, Canvas, Crop, Full, NineSlice, NoTags, Rect, Text, Transform,
};

use crate::art::levels::{Kind, Layer};
use crate::art::{self, Font, Frame};
use crate::fighter::Fighter;
use crate::world::{FULL_HEALTH, World};
use crate::{Language, STEP, Sprite};

/// The picture's width in pixels.
pub const WIDTH: usize = 320;
/// The picture's height in pixels.
pub const HEIGHT: usize = 180;

const STEPS_OF_GREETING: u32 = 200;

/// The batches that are filled anew for each frame.
pub struct View {
    /// What the HUD is in.
    pub language: Language,
    scene: Batch<[Sprite; 640]>,
    lights: Batch<[Sprite; 16]>,
    hud: Batch<[Sprite; 128], NoTags, [Crop; 128]>,
}

impl Default for View {
    fn default() -> Self {
        let mut lights = Batch::new([Sprite::EMPTY; 16]);
        lights.set_blend(Blend::Add);
        let hud = Batch::with_crops([Sprite::EMPTY; 128], [Crop::NONE; 128]);
        Self { language: Language::default(), scene: Batch::new([Sprite::EMPTY; 640]), lights, hud }
    }
}

impl View {
    /// Draws `world` into `0x00RRGGBB` pixels.
    ///
    /// # Errors
    /// If `pixels` is too short, or a batch is full.
    pub fn draw(&mut self, world: &mut World, pixels: &mut [u32]) -> Result<(), Box<dyn Error>> {
        // The knight stands a little below the middle, so that the wall shows.
        let focus = [world.camera[0], world.camera[1] - 30.0];
        let room = world.room.level.size().map(|side| side as f32);
        let corner =
            |axis: usize, size: f32| (focus[axis] - size / 2.0).min(room[axis] - size).max(0.0);
        let camera = Transform::translation(
            -corner(0, WIDTH as f32).round(),
            -corner(1, HEIGHT as f32).round(),
        );
        self.scene.set_transform(camera);
        self.lights.set_transform(camera);
        world.particles.batch.set_transform(camera);
        self.fill_scene(world)?;
        self.fill_lights(world)?;
        self.fill_hud(world)?;
        let canvas = &mut Canvas::xrgb(pixels, WIDTH as u32, HEIGHT as u32)?;
        self.scene.draw(canvas, &art::PIXELS)?;
        self.lights.draw(canvas, &art::PIXELS)?;
        world.particles.batch.draw(canvas, &art::PIXELS)?;
        Ok(self.hud.draw(canvas, &art::PIXELS)?)
    }

    fn fill_scene(&mut self, world: &World) -> Result<(), Full> {
        self.scene.clear();
        let [width, height] = [WIDTH as u32, HEIGHT as u32];
        let level = world.room.view().time(STEP * world.steps);
        self.scene.push_level(level.below(Layer::Actors), width, height)?;

        let fighters = || world.monsters.iter().chain([&world.knight]);
        let braziers = || world.room.places_of(Kind::Brazier);
        for [x, y] in world
            .room
            .places_of(Kind::Pillar)
            .chain(braziers())
            .chain(fighters().map(|it| it.position))
        {
            self.scene.push(Sprite::new(Frame::Shadow).at(x, y))?;
        }

        // The pillars are tile objects, which the level draws. Sorting is stable, so a weapon stays over whoever holds it.
        let standing = self.scene.len();
        self.scene.push_level(level.only(Layer::Actors), width, height)?;
        let braziers = braziers().map(|[x, y]| Sprite::new(Frame::Brazier).at(x, y));
        for sprite in braziers
            .chain(fighters().map(Fighter::sprite))
            .chain(fighters().filter_map(Fighter::weapon))
        {
            self.scene.push(sprite)?;
        }
        self.scene.sort_by_y_from(standing);
        self.scene.push_level(level.above(Layer::Actors), width, height)
    }

    fn fill_lights(&mut self, world: &World) -> Result<(), Full> {
        self.lights.clear();
        for [x, y] in world.room.places_of(Kind::Brazier) {
            let flicker = 0.85 + 0.08 * ((world.steps / 6) as f32 * 1.7 + x).sin();
            self.lights.push(
                Sprite::new(Frame::Glow).at(x, y - 8.0).scale(2.0).color(0x9c5018).alpha(flicker),
            )?;
        }
        let [x, y] = world.knight.position;
        self.lights.push(Sprite::new(Frame::Glow).at(x, y - 6.0).scale(2.0).color(0x182838))
    }

    fn fill_hud(&mut self, world: &World) -> Result<(), Full> {
        self.hud.clear();
        if let Some(panel) = NineSlice::new(Frame::UiPanel) {
            self.hud.push_nine_slice(panel.at(4.0, 4.0).size(70.0, 16.0))?;
            self.hud.push_nine_slice(panel.at(274.0, 4.0).size(42.0, 16.0))?;
        }
        self.hud.push(Sprite::new(Frame::UiHeart).at(12.0, 12.0))?;
        let bar = Sprite::new(Frame::UiBar).at(20.0, 12.0).anchor(Anchor::Left);
        self.hud.push(bar.color(0x403858))?;
        self.hud.push_cropped(bar, Rect::new(0, 0, 48 * world.knight.health / FULL_HEALTH, 4))?;
        self.hud.push(Sprite::new(Frame::UiGem).at(282.0, 12.0))?;
        let score = world.score;
        self.hud.push_text(
            Text::new(Font::Small, format_args!("{score:05}")).at(311.0, 10.0).align(Align::Right),
        )?;
        if world.steps < STEPS_OF_GREETING {
            let [title, words] = self.language.words();
            let greeting =
                Text::new(Font::Small, words).wrap(130.0).align(Align::Center).line_height(7);
            if let Some(panel) = NineSlice::new(Frame::UiPanel) {
                self.hud.push_nine_slice(
                    panel.at(90.0, 148.0).size(140.0, greeting.measure()[1] + 8.0),
                )?;
            }
            let start = words.find(title).unwrap_or(words.len());
            let greeting = greeting.at(95.0, 153.0).color(0xffcd6b).first(world.steps as usize);
            self.hud.push_text_with(greeting, |letter, glyph| {
                if (start..start + title.len()).contains(&letter.offset) {
                    *glyph = glyph.color(0x7de06b);
                    glyph.y += (world.steps as f32 / 5.0 + letter.index as f32).sin().round();
                }
            })?;
        }
        Ok(())
    }
}
