//! Steady motion in a circle.

use super::{advance, wrap_angle};
use crate::math::Vec2;

/// A point that circles a centre at a steady rate. It keeps an angle, so the radius never drifts.
///
/// ```
/// use carom::motion::Orbit;
///
/// let mut moon = Orbit::new([160.0, 120.0], 50.0, 3.0);
/// moon.advance(0.25);
/// assert_eq!(moon.velocity().length().round(), 150.0);
/// assert_eq!(moon.acceleration().length().round(), 450.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Orbit {
    centre: Vec2,
    radius: f32,
    angular_speed: f32,
    angle: f32,
}

impl Orbit {
    /// An orbit of `radius` pixels, at `angular_speed` radians a second clockwise on screen.
    pub fn new(centre: impl Into<Vec2>, radius: f32, angular_speed: f32) -> Self {
        Self {
            centre: centre.into(),
            radius,
            angular_speed,
            angle: 0.0,
        }
    }

    /// Sets how far round it is, in radians. The default is 0, to the right of the centre.
    #[must_use]
    pub fn with_angle(mut self, angle: f32) -> Self {
        self.angle = wrap_angle(angle);
        self
    }

    /// Goes round for `dt` seconds.
    pub fn advance(&mut self, dt: f32) {
        self.angle = wrap_angle(advance(self.angle, self.angular_speed, dt));
    }

    /// The point that it circles.
    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// In pixels.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// In radians a second, clockwise on screen.
    pub fn angular_speed(&self) -> f32 {
        self.angular_speed
    }

    /// How far round it is, from −π to π.
    pub fn angle(&self) -> f32 {
        self.angle
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.centre + self.arm()
    }

    /// Its velocity: ω · r, along the tangent.
    pub fn velocity(&self) -> Vec2 {
        self.arm().perpendicular() * self.angular_speed
    }

    /// Its centripetal acceleration: ω² · r, toward the centre.
    pub fn acceleration(&self) -> Vec2 {
        -self.arm() * (self.angular_speed * self.angular_speed)
    }

    fn arm(&self) -> Vec2 {
        Vec2::from_angle(self.angle, self.radius)
    }
}
