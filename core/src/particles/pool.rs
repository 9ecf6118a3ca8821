//! A fixed pool of particles.

use core::fmt;
use core::ops::{Deref, DerefMut};

use super::flight::{Flight, Surroundings};
use super::storage::{Arrays, Storage};
use super::{FlowFieldView, Particle};
use crate::check::{Capacity, Error, Quantity};
use crate::math::Vec2;
use crate::motion::{Mover, elapsed};

/// A pool of up to `N` particles, at 30 bytes each. Its methods are those of [`ParticlesView`].
pub struct Particles<const N: usize>(ParticlesView<Arrays<N>>);

/// A pool of any capacity: `&mut Particles<N>` converts to `&mut ParticlesView` by itself.
///
/// Each number is checked against its [`Quantity`]. A call that returns an [`Error`] changes nothing.
pub struct ParticlesView<S: ?Sized = dyn Storage> {
    /// The living are packed at the start of the arrays.
    len: usize,
    surroundings: Surroundings,
    storage: S,
}

impl<const N: usize> Particles<N> {
    /// An empty pool. It is all zero bytes, so in a `static` it takes no flash.
    pub const fn new() -> Self {
        Self(ParticlesView {
            len: 0,
            surroundings: Surroundings::NONE,
            storage: Arrays::ZERO,
        })
    }
}

impl ParticlesView {
    /// How many are alive.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many can be alive at once.
    pub fn capacity(&self) -> usize {
        self.storage.capacity()
    }

    /// The living, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = Particle> + Clone {
        (0..self.len).filter_map(|index| self.storage.get(index))
    }

    /// Adds one particle.
    ///
    /// # Errors
    /// [`Error::Full`], or [`Error::OutOfRange`] for one of its numbers.
    pub fn add(&mut self, particle: Particle) -> Result<(), Error> {
        particle.check()?;
        self.push(particle)
    }

    /// Removes those for which `keep` is false, such as the ones that have hit the ground.
    pub fn retain(&mut self, mut keep: impl FnMut(&Particle) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            if let Some(particle) = self.storage.get(index).filter(&mut keep) {
                self.storage.set(kept, particle);
                kept += 1;
            }
        }
        self.len = kept;
    }

    /// Removes them all, and keeps the settings.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Makes the pool as new, in place.
    pub fn reset(&mut self) {
        self.clear();
        self.surroundings = Surroundings::NONE;
    }

    /// Sets the acceleration of them all, in pixels a second². The default is none.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<(), Error> {
        self.surroundings.gravity = Quantity::Gravity.check_vector(gravity.into())?;
        Ok(())
    }

    /// Sets the drag on them all, in 1/s: speed falls as exp(−drag·t). The default is 0.
    pub fn set_drag(&mut self, drag: f32) -> Result<(), Error> {
        self.surroundings.drag = Quantity::Drag.check(drag)?;
        Ok(())
    }

    /// Sets their speed limit, in pixels a second. The default is `None`.
    pub fn set_speed_limit(&mut self, limit: Option<f32>) -> Result<(), Error> {
        self.surroundings.speed_limit = Quantity::SpeedLimit.check_optional(limit)?.unwrap_or(0.0);
        Ok(())
    }

    /// Makes them wrap round a screen of this size. An axis of size 0, the default, does not wrap.
    pub fn set_wrap(&mut self, size: impl Into<Vec2>) -> Result<(), Error> {
        let size = size.into();
        for length in [size.x, size.y] {
            Quantity::Size.check_optional((length != 0.0).then_some(length))?;
        }
        self.surroundings.wrap = size;
        Ok(())
    }

    /// Moves and ages them by `dt` seconds, and frees the places of those that die. One that flies
    /// out of the range of `f32` dies too.
    pub fn step(&mut self, dt: f32) {
        self.fly(None, dt);
    }

    /// As [`step`](Self::step), with the acceleration of `field` on top of gravity.
    pub fn step_in(&mut self, field: &FlowFieldView, dt: f32) {
        self.fly(Some(field), dt);
    }

    fn fly(&mut self, field: Option<&FlowFieldView>, dt: f32) {
        let dt = elapsed(dt);
        let flight = Flight::new(self.surroundings, field, dt);
        let (movers, lives) = self.storage.moving_parts();
        let mut any_died = false;
        for (mover, life) in movers.iter_mut().zip(lives).take(self.len) {
            flight.carry(mover);
            life.age = if is_finite(mover) {
                life.age + dt
            } else {
                life.lifetime
            };
            any_died |= life.age >= life.lifetime;
        }
        if any_died {
            self.retain(|particle| particle.age < particle.lifetime);
        }
    }

    /// Adds a particle that was born `age` seconds ago, where it has got to, if it is still alive.
    pub(super) fn add_aged(&mut self, particle: Particle, age: f32) -> Result<(), Error> {
        let Particle { lifetime, .. } = particle;
        let is_dead = age >= lifetime || lifetime < *Quantity::Lifetime.range().start();
        if is_dead && lifetime.is_finite() {
            return Ok(());
        }
        particle.check()?;
        let mut mover = Mover::new(particle.position, particle.velocity);
        Flight::new(self.surroundings, None, age).carry(&mut mover);
        let Mover { position, velocity } = mover;
        self.push(Particle {
            position,
            velocity,
            age,
            ..particle
        })
    }

    fn push(&mut self, particle: Particle) -> Result<(), Error> {
        if self.len == self.capacity() {
            return Err(Error::Full(Capacity::Particles));
        }
        self.storage.set(self.len, particle);
        self.len += 1;
        Ok(())
    }

    /// Takes back the newest, so that `len` are left.
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

fn is_finite(mover: &Mover) -> bool {
    mover.position.is_finite() && mover.velocity.is_finite()
}

impl<const N: usize> Default for Particles<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> Deref for Particles<N> {
    type Target = ParticlesView;

    fn deref(&self) -> &ParticlesView {
        &self.0
    }
}

impl<const N: usize> DerefMut for Particles<N> {
    fn deref_mut(&mut self) -> &mut ParticlesView {
        &mut self.0
    }
}

impl fmt::Debug for ParticlesView {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

impl<const N: usize> fmt::Debug for Particles<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
