//! The pool's packed arrays, behind a trait that hides their length.

use super::Particle;
use crate::math::Vec2;
use crate::motion::Mover;

/// How far through its life a particle is.
#[derive(Clone, Copy)]
pub struct Life {
    pub(super) age: f32,
    pub(super) lifetime: f32,
}

/// Public only to be a default of `ParticlesView`: users cannot name it.
pub trait Storage: Send + Sync {
    fn capacity(&self) -> usize;
    fn get(&self, index: usize) -> Option<Particle>;
    /// Does nothing past the capacity.
    fn set(&mut self, index: usize, particle: Particle);
    /// The arrays that change in a step.
    fn moving_parts(&mut self) -> (&mut [Mover], &mut [Life]);
}

/// 30 bytes a particle.
pub(super) struct Arrays<const N: usize> {
    movers: [Mover; N],
    lives: [Life; N],
    radii: [f32; N],
    tags: [u16; N],
}

impl<const N: usize> Arrays<N> {
    pub(super) const ZERO: Self = Self {
        movers: [Mover {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
        }; N],
        lives: [Life {
            age: 0.0,
            lifetime: 0.0,
        }; N],
        radii: [0.0; N],
        tags: [0; N],
    };
}

impl<const N: usize> Storage for Arrays<N> {
    fn capacity(&self) -> usize {
        N
    }

    fn get(&self, index: usize) -> Option<Particle> {
        (index < N).then(|| Particle {
            position: self.movers[index].position,
            velocity: self.movers[index].velocity,
            age: self.lives[index].age,
            lifetime: self.lives[index].lifetime,
            radius: self.radii[index],
            tag: self.tags[index],
        })
    }

    fn set(&mut self, index: usize, particle: Particle) {
        if index < N {
            self.movers[index] = Mover::new(particle.position, particle.velocity);
            self.lives[index] = Life {
                age: particle.age,
                lifetime: particle.lifetime,
            };
            self.radii[index] = particle.radius;
            self.tags[index] = particle.tag;
        }
    }

    fn moving_parts(&mut self) -> (&mut [Mover], &mut [Life]) {
        (&mut self.movers, &mut self.lives)
    }
}
