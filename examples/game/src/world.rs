//! The rules.

use crate::Sprite;
use crate::art::Slice;
use crate::art::fighter::Actor;
use crate::fighter::{Fighter, toward};
use crate::particles::Particles;

pub(crate) const ROOM: [f32; 2] = [448.0, 240.0];
pub(crate) const WALL_HEIGHT: f32 = 32.0;
pub(crate) const PILLARS: [[f32; 2]; 4] =
    [[128.0, 92.0], [320.0, 92.0], [128.0, 188.0], [320.0, 188.0]];
pub(crate) const BRAZIERS: [[f32; 2]; 6] =
    [[64.0, 72.0], [184.0, 72.0], [264.0, 72.0], [384.0, 72.0], [88.0, 164.0], [360.0, 164.0]];
pub(crate) const FULL_HEALTH: u32 = 6;

const START: [f32; 2] = [190.0, 124.0];
const DOORS: [[f32; 2]; 6] =
    [[310.0, 120.0], [335.0, 140.0], [350.0, 104.0], [70.0, 112.0], [52.0, 140.0], [30.0, 84.0]];
const MAX_MONSTERS: usize = 60;
const STEPS_BETWEEN_WAVES: u32 = 150;

/// What the player holds down during one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// -1 for left and 1 for right.
    pub x: i8,
    /// -1 for up and 1 for down.
    pub y: i8,
    /// Whether to swing the sword.
    pub attack: bool,
}

/// Everything that is going on.
pub struct World {
    /// The blows that the knight has landed. A monster takes two.
    pub hits: u32,
    /// 10 for a blow, and 100 more for a monster.
    pub score: u32,
    pub(crate) knight: Fighter,
    pub(crate) monsters: Vec<Fighter>,
    pub(crate) particles: Particles,
    pub(crate) camera: [f32; 2],
    pub(crate) steps: u32,
    wave: usize,
    calm_steps: u32,
}

impl Default for World {
    fn default() -> Self {
        Self {
            hits: 0,
            score: 0,
            knight: Fighter::new(Actor::KnightBody, START, FULL_HEALTH),
            monsters: Vec::with_capacity(MAX_MONSTERS),
            particles: Particles::new(),
            camera: START,
            steps: 0,
            wave: 0,
            calm_steps: STEPS_BETWEEN_WAVES,
        }
    }
}

impl World {
    /// Plays one [`STEP`](crate::STEP).
    pub fn step(&mut self, input: Input) {
        self.steps += 1;
        self.send_wave();
        self.knight.step_as_knight(input, &mut self.particles);
        for monster in &mut self.monsters {
            monster.step_as_monster(self.knight.position, &mut self.particles);
        }
        self.fight();
        BRAZIERS.iter().for_each(|&[x, y]| self.particles.fire([x, y - 10.0]));
        self.particles.step();
        self.camera =
            [0, 1].map(|axis| self.camera[axis] * 0.92 + self.knight.position[axis] * 0.08);
    }

    /// How many sparks are alight.
    pub fn particle_count(&self) -> usize {
        self.particles.batch.len()
    }

    fn send_wave(&mut self) {
        self.calm_steps = if self.monsters.is_empty() { self.calm_steps + 1 } else { 0 };
        if self.calm_steps > STEPS_BETWEEN_WAVES {
            self.wave += 1;
            let doors = DOORS.iter().cycle().take((DOORS.len() * self.wave).min(MAX_MONSTERS));
            let monster = |(index, &door)| {
                let actor = [Actor::Slime, Actor::Goblin, Actor::Lava][index % 3];
                Fighter::new(actor, door, 2).with_speed(0.85 + (index % 7) as f32 * 0.06)
            };
            self.monsters.extend(doors.enumerate().map(monster));
        }
    }

    fn fight(&mut self) {
        let knight = self.knight.sprite();
        for monster in &mut self.monsters {
            let sprite = monster.sprite();
            let Some(body) = sprite.slice(Slice::Body) else { continue };
            if strikes(knight, sprite) && monster.hurt(self.knight.position) {
                self.hits += 1;
                self.score += 10;
                self.particles.sparks(body.point);
            } else if strikes(sprite, knight) {
                self.knight.hurt(monster.position);
            }
            if monster.health == 0 {
                self.score += 100;
                self.particles.burst(body.point);
            }
        }
        self.monsters.retain(|monster| monster.health > 0);
        if self.knight.health == 0 {
            self.particles.burst(self.knight.position);
            self.monsters.clear();
            self.knight = Fighter::new(Actor::KnightBody, START, FULL_HEALTH);
            self.wave = 0;
            self.hits = 0;
            self.score = 0;
        }
    }
}

fn strikes(attacker: Sprite, target: Sprite) -> bool {
    let hitbox = attacker.slice(Slice::Hitbox);
    let body = target.slice(Slice::Body);
    hitbox.zip(body).is_some_and(|(hitbox, body)| hitbox.overlaps(&body))
}

/// The nearest place to `position` that is on the floor and clear of the furniture.
pub(crate) fn keep_in_room(mut position: [f32; 2]) -> [f32; 2] {
    const RADIUS: f32 = 9.0;
    for &[x, y] in PILLARS.iter().chain(&BRAZIERS) {
        if (position[0] - x).powi(2) + (position[1] - y).powi(2) < RADIUS * RADIUS {
            let out = toward([x, y], position, RADIUS);
            position = [x + out[0], y + out[1]];
        }
    }
    [
        position[0].clamp(RADIUS, ROOM[0] - RADIUS),
        position[1].clamp(WALL_HEIGHT + 4.0, ROOM[1] - 2.0),
    ]
}
