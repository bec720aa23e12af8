//! Thousands of sparks in one additive batch, each with its motion in its tag.

use fastrand::Rng;
use tiny_atlas::{Batch, Blend};

use crate::Sprite;
use crate::art::Frame;

const CAPACITY: usize = 12_000;

#[derive(Clone, Copy)]
pub(crate) struct Motion {
    velocity: [f32; 2],
    /// What is added to the downward speed at each step.
    gravity: f32,
    life: f32,
    decay: f32,
}

pub(crate) struct Particles {
    pub(crate) batch: Batch<Vec<Sprite>, Vec<Motion>>,
    random: Rng,
}

/// How a handful of sparks start out.
struct Spray {
    count: usize,
    colors: [u32; 2],
    speed: f32,
    gravity: f32,
    steps: f32,
}

impl Particles {
    pub(crate) fn new() -> Self {
        let mut batch =
            Batch::with_tags(Vec::with_capacity(CAPACITY), Vec::with_capacity(CAPACITY));
        batch.set_blend(Blend::Add);
        Self { batch, random: Rng::with_seed(1) }
    }

    pub(crate) fn dust(&mut self, at: [f32; 2]) {
        self.spray(
            at,
            &Spray {
                count: 10,
                colors: [0x2a2a3c, 0x34303a],
                speed: 0.6,
                gravity: -0.004,
                steps: 26.0,
            },
        );
    }

    pub(crate) fn fire(&mut self, at: [f32; 2]) {
        self.spray(
            at,
            &Spray {
                count: 7,
                colors: [0x581c06, 0x40240a],
                speed: 0.42,
                gravity: -0.034,
                steps: 52.0,
            },
        );
    }

    pub(crate) fn sparks(&mut self, at: [f32; 2]) {
        self.spray(
            at,
            &Spray {
                count: 140,
                colors: [0xffc860, 0xff7030],
                speed: 2.6,
                gravity: 0.02,
                steps: 26.0,
            },
        );
    }

    pub(crate) fn burst(&mut self, at: [f32; 2]) {
        self.spray(
            at,
            &Spray {
                count: 900,
                colors: [0x249a38, 0x14708a],
                speed: 4.2,
                gravity: -0.008,
                steps: 80.0,
            },
        );
    }

    pub(crate) fn step(&mut self) {
        self.batch.swap_retain_tagged(|sprite, motion| {
            let [x, y] = motion.velocity;
            motion.velocity = [x * 0.93, y * 0.93 + motion.gravity];
            motion.life -= motion.decay;
            *sprite = sprite.at(sprite.x + x, sprite.y + y).alpha(motion.life);
            motion.life > 0.0
        });
    }

    fn spray(&mut self, [x, y]: [f32; 2], spray: &Spray) {
        for index in 0..spray.count {
            let (sine, cosine) = (self.random.f32() * std::f32::consts::TAU).sin_cos();
            let speed = spray.speed * self.random.f32();
            let decay = 1.0 / (spray.steps * (0.3 + 0.7 * self.random.f32()));
            let motion = Motion {
                velocity: [cosine * speed, sine * speed * 0.7],
                gravity: spray.gravity,
                life: 1.0,
                decay,
            };
            // Nobody misses the sparks that a full pool has no room for.
            let _ = self.batch.push_tagged(
                Sprite::new(Frame::Spark).at(x, y).color(spray.colors[index % 2]),
                motion,
            );
        }
    }
}
