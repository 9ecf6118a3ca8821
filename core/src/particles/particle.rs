//! One particle, as a value.

use crate::check::{Error, Quantity};
use crate::math::Vec2;

/// One particle, on its way into a pool or copied out of it.
///
/// ```
/// use carom::particles::{Particle, Particles};
///
/// let mut pool = Particles::<8>::new();
/// pool.add(Particle::new([0.0, 0.0], 2.0).with_velocity([60.0, 0.0]))?;
/// pool.step(0.5);
/// let particle = pool.iter().next().unwrap();
/// assert_eq!((particle.position().x, particle.life_left()), (30.0, 0.75));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Particle {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) age: f32,
    pub(super) lifetime: f32,
    pub(super) radius: f32,
    pub(super) tag: u16,
}

impl Particle {
    /// A particle that lives for `lifetime` seconds.
    pub fn new(position: impl Into<Vec2>, lifetime: f32) -> Self {
        Self {
            position: position.into(),
            velocity: Vec2::ZERO,
            age: 0.0,
            lifetime,
            radius: 1.0,
            tag: 0,
        }
    }

    /// Sets the velocity, in pixels a second. The default is at rest.
    #[must_use]
    pub fn with_velocity(mut self, velocity: impl Into<Vec2>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// Sets the radius to draw it at, in pixels. The default is 1.
    #[must_use]
    pub fn with_radius(mut self, radius: f32) -> Self {
        self.radius = radius;
        self
    }

    /// Sets a number of your own, such as a hue or a colour. The default is 0.
    #[must_use]
    pub fn with_tag(mut self, tag: u16) -> Self {
        self.tag = tag;
        self
    }

    /// In pixels.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// In pixels a second.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// In pixels.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Your own number.
    pub fn tag(&self) -> u16 {
        self.tag
    }

    /// The seconds since its birth.
    pub fn age(&self) -> f32 {
        self.age
    }

    /// The age at which it dies.
    pub fn lifetime(&self) -> f32 {
        self.lifetime
    }

    /// 1 at birth and 0 at death, for fading.
    pub fn life_left(&self) -> f32 {
        1.0 - self.age / self.lifetime
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        Quantity::Position.check_vector(self.position)?;
        Quantity::Velocity.check_vector(self.velocity)?;
        Quantity::ParticleRadius.check(self.radius)?;
        Quantity::Lifetime.check(self.lifetime).map(drop)
    }
}
