//! The picture: floor, fighters sorted by y, lights, sparks and the HUD.

use std::error::Error;

use tiny_atlas::{Anchor, Batch, Blend, Canvas, Crop, Full, NineSlice, NoTags, Rect, Transform};

use crate::Sprite;
use crate::art::{self, Anim, Frame};
use crate::fighter::Fighter;
use crate::world::{BRAZIERS, FULL_HEALTH, PILLARS, ROOM, WALL_HEIGHT, World};

/// The picture's width in pixels.
pub const WIDTH: usize = 320;
/// The picture's height in pixels.
pub const HEIGHT: usize = 180;

const GROUND: u8 = 0;
const SHADOWS: u8 = 1;
const STANDING: u8 = 2;

/// The batches that are filled anew for each frame.
pub struct View {
    scene: Batch<[Sprite; 640]>,
    lights: Batch<[Sprite; 8]>,
    hud: Batch<[Sprite; 40], NoTags, [Crop; 40]>,
}

impl Default for View {
    fn default() -> Self {
        let mut lights = Batch::new([Sprite::EMPTY; 8]);
        lights.set_blend(Blend::Add);
        let hud = Batch::with_crops([Sprite::EMPTY; 40], [Crop::NONE; 40]);
        Self { scene: Batch::new([Sprite::EMPTY; 640]), lights, hud }
    }
}

impl View {
    /// Draws `world` into `0x00RRGGBB` pixels.
    pub fn draw(&mut self, world: &mut World, pixels: &mut [u32]) -> Result<(), Box<dyn Error>> {
        self.fill_scene(world)?;
        self.fill_lights(world)?;
        self.fill_hud(world)?;
        // The knight stands a little below the middle, so that the wall shows.
        let focus = [world.camera[0], world.camera[1] - 30.0];
        let corner = |axis: usize, size: f32| {
            (focus[axis] - size / 2.0).clamp(0.0, ROOM[axis] - size).round()
        };
        let camera = Transform::translation(-corner(0, WIDTH as f32), -corner(1, HEIGHT as f32));
        self.scene.set_transform(camera);
        self.lights.set_transform(camera);
        world.particles.batch.set_transform(camera);

        let canvas = &mut Canvas::xrgb(pixels, WIDTH as u32, HEIGHT as u32)?;
        self.scene.draw(canvas, &art::PIXELS)?;
        self.lights.draw(canvas, &art::PIXELS)?;
        world.particles.batch.draw(canvas, &art::PIXELS)?;
        Ok(self.hud.draw(canvas, &art::PIXELS)?)
    }

    fn fill_scene(&mut self, world: &World) -> Result<(), Full> {
        self.scene.clear();
        let tile = |frame, x: usize, y: usize| {
            Sprite::new(frame).at(x as f32, y as f32).anchor(Anchor::TopLeft)
        };
        let mut random = fastrand::Rng::with_seed(7);
        for x in (0..ROOM[0] as usize).step_by(16) {
            self.scene.push(tile(Frame::Wall.into(), x, 0).color(0xb4acd0))?;
            for y in (WALL_HEIGHT as usize..ROOM[1] as usize).step_by(16) {
                let frame = Anim::Floor.frame(usize::from(random.u8(..6).min(random.u8(..8))));
                self.scene.push(tile(frame, x, y).color(0x9c98c0).layer(GROUND))?;
            }
        }
        let pillars = PILLARS.iter().map(|&[x, y]| Sprite::new(Frame::Pillar).at(x, y));
        let braziers = BRAZIERS.iter().map(|&[x, y]| Sprite::new(Frame::Brazier).at(x, y));
        let fighters = || world.monsters.iter().chain([&world.knight]);
        for sprite in pillars.chain(braziers).chain(fighters().map(Fighter::sprite)) {
            self.scene.push(Sprite::new(Frame::Shadow).at(sprite.x, sprite.y).layer(SHADOWS))?;
            self.scene.push(sprite.layer(STANDING))?;
        }
        for weapon in fighters().filter_map(Fighter::weapon) {
            self.scene.push(weapon.layer(STANDING))?;
        }
        // Sorting is stable, so a weapon stays over whoever holds it.
        self.scene.sort_by_layer_and_y();
        Ok(())
    }

    fn fill_lights(&mut self, world: &World) -> Result<(), Full> {
        self.lights.clear();
        for [x, y] in BRAZIERS {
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
        for place in 0..5 {
            let digit = Anim::UiDigits.frame((world.score / 10_u32.pow(place) % 10) as usize);
            self.hud.push(Sprite::new(digit).at(309.0 - 4.0 * place as f32, 12.0))?;
        }
        Ok(())
    }
}
