//! The knight and the slimes.

use tiny_atlas::{Color, Player};

use crate::art::{Anim, Event};
use crate::particles::Particles;
use crate::world::{Input, keep_in_room};
use crate::{STEP, Sprite};

const RUN_SPEED: f32 = 1.3;
const HOP_SPEED: f32 = 0.95;

/// What the knight and a slime have in common.
pub(crate) struct Actor {
    pub(crate) position: [f32; 2],
    pub(crate) health: u32,
    player: Player<Anim>,
    velocity: [f32; 2],
    knockback: [f32; 2],
    faces_left: bool,
    /// From 1 when it is hit down to 0, when it can be hit again.
    flash: f32,
}

impl Actor {
    pub(crate) fn new(anim: Anim, position: [f32; 2], health: u32) -> Self {
        let (velocity, knockback) = ([0.0; 2], [0.0; 2]);
        Self {
            position,
            health,
            player: Player::new(anim),
            velocity,
            knockback,
            faces_left: false,
            flash: 0.0,
        }
    }

    pub(crate) fn with_speed(mut self, speed: f32) -> Self {
        self.player.set_speed(speed);
        self
    }

    pub(crate) fn sprite(&self) -> Sprite {
        let [x, y] = self.position;
        Sprite::new(self.player.frame())
            .at(x, y)
            .flip_x(self.faces_left)
            .flash(Color::WHITE, self.flash)
    }

    /// Takes a blow from `from`, unless it is still reeling from the last.
    pub(crate) fn hurt(&mut self, from: [f32; 2]) -> bool {
        if self.flash > 0.0 || self.health == 0 {
            return false;
        }
        (self.health, self.flash) = (self.health - 1, 1.0);
        self.knockback = toward(from, self.position, 2.4);
        true
    }

    pub(crate) fn step_as_knight(&mut self, input: Input, particles: &mut Particles) {
        let is_attacking = self.player.anim() == Anim::Attack && !self.player.is_finished();
        if !is_attacking {
            self.faces_left = if input.x == 0 { self.faces_left } else { input.x < 0 };
            self.velocity = toward([0.0; 2], [input.x.into(), input.y.into()], RUN_SPEED);
            self.player.play(if self.velocity == [0.0; 2] { Anim::Idle } else { Anim::Run });
            if input.attack {
                self.player.play(Anim::Attack);
                self.velocity = [0.0; 2];
            }
        }
        for event in self.player.advance(STEP).events() {
            match event {
                Event::Footstep => particles.dust(self.position),
                Event::Swing => self.knockback[0] += if self.faces_left { -0.6 } else { 0.6 },
                Event::Leap | Event::Land => {}
            }
        }
        self.slide();
    }

    pub(crate) fn step_as_slime(&mut self, prey: [f32; 2], particles: &mut Particles) {
        for event in self.player.advance(STEP).events() {
            if event == Event::Leap {
                self.velocity = toward(self.position, prey, HOP_SPEED);
                self.faces_left = self.velocity[0] < 0.0;
            } else if event == Event::Land {
                self.velocity = [0.0; 2];
                particles.dust(self.position);
            }
        }
        self.slide();
    }

    fn slide(&mut self) {
        let moved =
            [0, 1].map(|axis| self.position[axis] + self.velocity[axis] + self.knockback[axis]);
        self.position = keep_in_room(moved);
        self.knockback = self.knockback.map(|speed| speed * 0.85);
        self.flash = (self.flash - 0.07).max(0.0);
    }
}

/// A step of `length` from one point toward another.
pub(crate) fn toward(from: [f32; 2], to: [f32; 2], length: f32) -> [f32; 2] {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let distance = (x * x + y * y).sqrt().max(0.001);
    [x * length / distance, y * length / distance]
}
