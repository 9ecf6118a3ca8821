//! Where particles come from.

use core::f32::consts::PI;

use super::{Particle, ParticlesView};
use crate::check::{Error, Quantity};
use crate::math::Vec2;
use crate::motion::elapsed;
use crate::overlap::Rect;
use crate::random::{Random, Spread};

/// A recipe for particles, which gives them in bursts or as a steady stream.
///
/// Each setting is a [`Spread`] or a plain number. A particle's velocity is its speed along its
/// direction, plus its velocity on each axis; by default both are zero.
///
/// ```
/// use carom::particles::{Emitter, Particles};
/// use carom::random::{Random, Spread};
///
/// let (mut drops, mut random) = (Particles::<200>::new(), Random::new(1));
/// let mut fountain = Emitter::new([160.0, 240.0])
///     .with_direction(Spread::normal(-90f32.to_radians(), 0.1))
///     .with_speed(300.0)
///     .with_rate(80.0);
/// for _ in 0..16 {
///     drops.step(1.0 / 32.0);
///     fountain.stream(&mut drops, 1.0 / 32.0, &mut random)?;
/// }
/// assert_eq!(drops.len(), 40);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Emitter {
    position: Vec2,
    area: Vec2,
    direction: Spread,
    speed: Spread,
    velocity: [Spread; 2],
    radius: Spread,
    lifetime: Spread,
    tag: Spread,
    rate: f32,
    /// The part of a particle that the stream has earned and not yet given.
    owed: f32,
}

impl Emitter {
    /// An emitter at this place.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self {
            position: position.into(),
            area: Vec2::ZERO,
            direction: Spread::uniform(-PI, PI),
            speed: Spread::fixed(0.0),
            velocity: [Spread::fixed(0.0); 2],
            radius: Spread::fixed(1.0),
            lifetime: Spread::fixed(1.0),
            tag: Spread::fixed(0.0),
            rate: 60.0,
            owed: 0.0,
        }
    }

    /// Moves the emitter.
    #[must_use]
    pub fn with_position(mut self, position: impl Into<Vec2>) -> Self {
        self.position = position.into();
        self
    }

    /// Scatters births over a rectangle of this size about the position. The default is a point.
    #[must_use]
    pub fn with_area(mut self, size: impl Into<Vec2>) -> Self {
        self.area = size.into();
        self
    }

    /// Sets the direction, in radians clockwise from the x axis. The default is all round.
    #[must_use]
    pub fn with_direction(mut self, angle: impl Into<Spread>) -> Self {
        self.direction = angle.into();
        self
    }

    /// Sets the speed along the direction, in pixels a second. The default is 0.
    #[must_use]
    pub fn with_speed(mut self, speed: impl Into<Spread>) -> Self {
        self.speed = speed.into();
        self
    }

    /// Sets the velocity on each axis, in pixels a second. The default is 0.
    #[must_use]
    pub fn with_velocity(mut self, x: impl Into<Spread>, y: impl Into<Spread>) -> Self {
        self.velocity = [x.into(), y.into()];
        self
    }

    /// Sets the radius, in pixels. A draw below 0 gives 0. The default is 1.
    #[must_use]
    pub fn with_radius(mut self, radius: impl Into<Spread>) -> Self {
        self.radius = radius.into();
        self
    }

    /// Sets the lifetime, in seconds. A draw under a microsecond gives no particle. The default is 1.
    #[must_use]
    pub fn with_lifetime(mut self, lifetime: impl Into<Spread>) -> Self {
        self.lifetime = lifetime.into();
        self
    }

    /// Sets the tag, such as a hue. Draws are rounded down into a `u16`. The default is 0.
    #[must_use]
    pub fn with_tag(mut self, tag: impl Into<Spread>) -> Self {
        self.tag = tag.into();
        self
    }

    /// Sets how many particles [`stream`](Self::stream) gives a second. The default is 60.
    #[must_use]
    pub fn with_rate(mut self, per_second: f32) -> Self {
        self.rate = per_second;
        self
    }

    /// Draws one particle, and adds it to no pool.
    pub fn sample(&self, random: &mut Random) -> Particle {
        let position = random.point_in(Rect::from_centre(self.position, self.area));
        let aimed = Vec2::from_angle(self.direction.sample(random), self.speed.sample(random));
        let drift = Vec2::from(self.velocity.map(|axis| axis.sample(random)));
        let radius = self.radius.sample(random);
        Particle::new(position, self.lifetime.sample(random))
            .with_velocity(aimed + drift)
            .with_radius(if radius < 0.0 { 0.0 } else { radius })
            .with_tag(self.tag.sample(random) as u16)
    }

    /// Adds `count` particles at once, or as many as fit, and returns how many that was.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a number that it drew. The pool is then as it was.
    pub fn burst(
        &self,
        pool: &mut ParticlesView,
        count: usize,
        random: &mut Random,
    ) -> Result<usize, Error> {
        self.emit(pool, count, |_| 0.0, random)
    }

    /// Adds the particles that fell due in the last `dt` seconds, or the newest that fit, and
    /// returns how many that was. Call it after the pool's step. Each starts where it would have
    /// got to since its birth, so a slow frame rate makes no clumps.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for the rate, or for a number that it drew. The pool is then as it was.
    pub fn stream(
        &mut self,
        pool: &mut ParticlesView,
        dt: f32,
        random: &mut Random,
    ) -> Result<usize, Error> {
        Quantity::EmissionRate.check(self.rate)?;
        let earned = self.owed + self.rate * elapsed(dt);
        let due = earned as u32;
        let owed = if due == u32::MAX {
            0.0
        } else {
            earned - due as f32
        };
        let age = |newer: usize| (owed + newer as f32) / self.rate;
        let added = self.emit(pool, due as usize, age, random)?;
        self.owed = owed;
        Ok(added)
    }

    /// Adds up to `count`, oldest first. `age` is given how many are still to come.
    fn emit(
        &self,
        pool: &mut ParticlesView,
        count: usize,
        age: impl Fn(usize) -> f32,
        random: &mut Random,
    ) -> Result<usize, Error> {
        let before = pool.len();
        (0..count.min(pool.capacity() - before))
            .rev()
            .try_for_each(|newer| pool.add_aged(self.sample(random), age(newer)))
            .inspect_err(|_| pool.truncate(before))?;
        Ok(pool.len() - before)
    }
}
