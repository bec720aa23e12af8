//! The rules.

use crate::Sprite;
use crate::art::Slice;
use crate::art::fighter::Actor;
use crate::art::levels::{Kind, Level};
use crate::fighter::Fighter;
use crate::particles::Particles;
use crate::room::Room;

pub(crate) const FULL_HEALTH: u32 = 6;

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
    pub(crate) room: Room,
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
        let room = Room::new(Level::Hall);
        Self {
            hits: 0,
            score: 0,
            knight: Fighter::new(Actor::KnightBody, room.start(), FULL_HEALTH),
            monsters: Vec::with_capacity(MAX_MONSTERS),
            particles: Particles::new(),
            camera: room.start(),
            room,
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
        self.knight.step_as_knight(input, &self.room, &mut self.particles);
        for monster in &mut self.monsters {
            monster.step_as_monster(self.knight.position, &self.room, &mut self.particles);
        }
        self.fight();
        if let Some(level) = self.room.exit_at(self.knight.position) {
            self.enter(level);
        }
        self.room.places_of(Kind::Brazier).for_each(|[x, y]| self.particles.fire([x, y - 10.0]));
        self.particles.step();
        self.camera =
            [0, 1].map(|axis| self.camera[axis] * 0.92 + self.knight.position[axis] * 0.08);
    }

    /// How many sparks are alight.
    pub fn particle_count(&self) -> usize {
        self.particles.batch.len()
    }

    /// The level that the knight is in, and where he stands.
    pub fn whereabouts(&self) -> (Level, [f32; 2]) {
        (self.room.level, self.knight.position)
    }

    fn enter(&mut self, level: Level) {
        let from = std::mem::replace(&mut self.room, Room::new(level)).level;
        self.knight.position = self.room.entrance(from);
        self.camera = self.knight.position;
        self.monsters.clear();
        self.wave = 0;
        self.calm_steps = STEPS_BETWEEN_WAVES;
    }

    fn send_wave(&mut self) {
        self.calm_steps = if self.monsters.is_empty() { self.calm_steps + 1 } else { 0 };
        if self.calm_steps > STEPS_BETWEEN_WAVES {
            self.wave += 1;
            let count = (self.room.monsters().count() * self.wave).min(MAX_MONSTERS);
            let monster = |(index, (actor, place))| {
                Fighter::new(actor, place, 2).with_speed(0.85 + (index % 7) as f32 * 0.06)
            };
            self.monsters.extend(self.room.monsters().cycle().take(count).enumerate().map(monster));
        } else if self.monsters.is_empty() && self.wave > 0 {
            self.room.raise_gates();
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
            self.knight = Fighter::new(Actor::KnightBody, self.room.start(), FULL_HEALTH);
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
