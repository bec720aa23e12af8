//! The knight and the monsters.

use tiny_atlas::Color;

use crate::art::Event;
use crate::art::fighter::{Actor, Character, Facing, State};
use crate::particles::Particles;
use crate::room::Room;
use crate::world::Input;
use crate::{STEP, Sprite};

const RUN_SPEED: f32 = 1.3;
const WALK_SPEED: f32 = 0.5;
const HOP_SPEED: f32 = 0.95;
/// How near a monster comes before it strikes.
const REACH: f32 = 15.0;

/// One of the cast, and where it is in the fight.
pub(crate) struct Fighter {
    pub(crate) position: [f32; 2],
    pub(crate) health: u32,
    character: Character,
    velocity: [f32; 2],
    knockback: [f32; 2],
    /// From 1 when it is hit down to 0, when it can be hit again.
    flash: f32,
}

impl Fighter {
    pub(crate) fn new(actor: Actor, position: [f32; 2], health: u32) -> Self {
        let character = actor.character(State::Idle, Facing::Down);
        Self { position, health, character, velocity: [0.0; 2], knockback: [0.0; 2], flash: 0.0 }
    }

    pub(crate) fn with_speed(mut self, speed: f32) -> Self {
        self.character.set_speed(speed);
        self
    }

    pub(crate) fn sprite(&self) -> Sprite {
        self.placed(self.character.sprite())
    }

    /// The knight's sword is a layer of his own file, and follows his clock.
    pub(crate) fn weapon(&self) -> Option<Sprite> {
        let is_knight = self.character.actor() == Actor::KnightBody;
        is_knight.then(|| self.placed(self.character.sprite_of(Actor::KnightSword)))
    }

    /// Takes a blow from `from`, unless it is still reeling from the last.
    pub(crate) fn hurt(&mut self, from: [f32; 2]) -> bool {
        if self.flash > 0.0 || self.health == 0 {
            return false;
        }
        self.health -= 1;
        self.flash = 1.0;
        self.knockback = toward(from, self.position, 2.4);
        true
    }

    pub(crate) fn step_as_knight(&mut self, input: Input, room: &Room, particles: &mut Particles) {
        if self.character.state() != State::Attack {
            self.character.face_toward(input.x, input.y);
            self.velocity = toward([0.0; 2], [input.x.into(), input.y.into()], RUN_SPEED);
            self.character.play(if self.velocity == [0.0; 2] { State::Idle } else { State::Walk });
            if input.attack {
                self.attack();
            }
        }
        self.advance(self.position, room, particles);
    }

    pub(crate) fn step_as_monster(
        &mut self,
        prey: [f32; 2],
        room: &Room,
        particles: &mut Particles,
    ) {
        let [x, y] = [prey[0] - self.position[0], prey[1] - self.position[1]];
        if self.character.state() != State::Attack {
            self.character.face_toward(x, y);
            self.character.play(State::Walk);
            // A slime moves only from its leap to its landing.
            if self.character.actor() == Actor::Goblin {
                self.velocity = toward(self.position, prey, WALK_SPEED);
            }
            if x * x + y * y < REACH * REACH {
                self.attack();
            }
        }
        self.advance(prey, room, particles);
    }

    fn attack(&mut self) {
        self.character.play(State::Attack);
        self.character.then(State::Idle);
        self.velocity = [0.0; 2];
    }

    fn advance(&mut self, prey: [f32; 2], room: &Room, particles: &mut Particles) {
        for event in self.character.advance(STEP).events() {
            match event {
                Event::Footstep => particles.dust(self.position),
                Event::Swing => self.knockback = toward(self.position, prey, 0.6),
                Event::Leap => self.velocity = toward(self.position, prey, HOP_SPEED),
                Event::Land => {
                    self.velocity = [0.0; 2];
                    particles.dust(self.position);
                }
            }
        }
        let moved =
            [0, 1].map(|axis| self.position[axis] + self.velocity[axis] + self.knockback[axis]);
        self.position = room.walk(self.position, moved);
        self.knockback = self.knockback.map(|speed| speed * 0.85);
        self.flash = (self.flash - 0.07).max(0.0);
    }

    fn placed(&self, sprite: Sprite) -> Sprite {
        sprite.at(self.position[0], self.position[1]).flash(Color::WHITE, self.flash)
    }
}

/// A step of `length` from one point toward another.
pub(crate) fn toward(from: [f32; 2], to: [f32; 2], length: f32) -> [f32; 2] {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let distance = (x * x + y * y).sqrt().max(0.001);
    [x * length / distance, y * length / distance]
}
