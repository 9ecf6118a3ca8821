//! A point with a velocity, and its free motion.

use super::{FIELD_RATE, elapsed, slices, wrap, wrap_point};
use crate::math::Vec2;
use crate::overlap::{Circle, Rect};

/// A point with a velocity. Call one of the rules that take `dt` on it in each frame.
///
/// It is `Copy`, so to predict a path, move a copy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mover {
    /// In pixels.
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
}

impl Mover {
    /// A mover at this place, with this velocity.
    pub fn new(position: impl Into<Vec2>, velocity: impl Into<Vec2>) -> Self {
        Self {
            position: position.into(),
            velocity: velocity.into(),
        }
    }

    /// Moves at constant velocity.
    pub fn coast(&mut self, dt: f32) {
        self.position += self.velocity * elapsed(dt);
    }

    /// Moves along the exact parabola of a constant `acceleration`, in pixels a second².
    pub fn accelerate(&mut self, acceleration: impl Into<Vec2>, dt: f32) {
        let dt = elapsed(dt);
        self.ramp_to(self.velocity + acceleration.into() * dt, dt);
    }

    /// Moves through a `field`, which gives the acceleration at each place, in pixels a second².
    /// It is asked about the middle of each slice of at most 1/60 s, so an orbit keeps its size.
    ///
    /// ```
    /// use carom::motion::Mover;
    ///
    /// let mut moon = Mover::new([80.0, 0.0], [0.0, 100.0]);
    /// for _ in 0..3600 {
    ///     moon.follow(|place| place * (-800_000.0 / place.length().powi(3)), 1.0 / 60.0);
    ///     assert!((moon.position.length() - 80.0).abs() < 0.1);
    /// }
    /// ```
    pub fn follow(&mut self, mut field: impl FnMut(Vec2) -> Vec2, dt: f32) {
        let (slices, dt) = slices(dt, FIELD_RATE);
        for _ in 0..slices {
            self.accelerate(field(self.midway(dt)), dt);
        }
    }

    /// Where to ask a field about the next `dt`: the middle of the path stands for all of it.
    #[inline]
    pub(crate) fn midway(&self, dt: f32) -> Vec2 {
        self.position + self.velocity * (0.5 * dt)
    }

    /// Comes back through the opposite edge of a screen of this size.
    pub fn wrap(&mut self, size: impl Into<Vec2>) {
        self.position = wrap_point(self.position, size);
    }

    /// Reverses at the sides of `area`. What it went past a side by is folded back, so at constant
    /// velocity no distance is lost, however long the frame.
    ///
    /// ```
    /// use carom::{motion::Mover, overlap::Rect};
    ///
    /// let (screen, radius) = (Rect::from_corner([0.0, 0.0], [320.0, 240.0]), 10.0);
    /// let mut ball = Mover::new([300.0, 100.0], [60.0, 0.0]);
    /// ball.coast(0.5);
    /// ball.reverse_within(screen.inset(radius));
    /// assert_eq!(ball, Mover::new([290.0, 100.0], [-60.0, 0.0]));
    /// ```
    pub fn reverse_within(&mut self, area: Rect) {
        let Self { position, velocity } = self;
        fold(&mut position.x, &mut velocity.x, area.min.x, area.max.x);
        fold(&mut position.y, &mut velocity.y, area.min.y, area.max.y);
    }

    /// How sharply `acceleration` bends the path, in radians a pixel: 1 / radius, positive
    /// clockwise on screen. It is 0 at rest.
    pub fn curvature(&self, acceleration: impl Into<Vec2>) -> f32 {
        let acceleration = acceleration.into();
        // κ = (v × a) / |v|³
        let curvature =
            self.velocity.normalise().cross(acceleration) / self.velocity.length_squared();
        if curvature.is_finite() {
            curvature
        } else {
            0.0
        }
    }

    /// The circle that fits the path here under `acceleration`. A straight path has none.
    ///
    /// ```
    /// use carom::motion::Mover;
    ///
    /// let shot = Mover::new([0.0, 0.0], [300.0, 0.0]);
    /// let circle = shot.circle_of_curvature([0.0, 720.0]).unwrap();
    /// assert_eq!(circle.radius.round(), 300.0 * 300.0 / 720.0);
    /// ```
    pub fn circle_of_curvature(&self, acceleration: impl Into<Vec2>) -> Option<Circle> {
        let radius = 1.0 / self.curvature(acceleration);
        let centre = self.position + self.velocity.normalise().perpendicular() * radius;
        centre
            .is_finite()
            .then(|| Circle::new(centre, radius.abs()))
    }

    /// Moves for `dt` while the velocity changes evenly to `velocity`.
    #[inline]
    pub(crate) fn ramp_to(&mut self, velocity: Vec2, dt: f32) {
        self.position += (self.velocity + velocity) * (0.5 * dt);
        self.velocity = velocity;
    }
}

/// Folds one coordinate back between `low` and `high`.
fn fold(position: &mut f32, velocity: &mut f32, low: f32, high: f32) {
    let span = high - low;
    if span <= 0.0 {
        *position = 0.5 * (low + high);
        return;
    }
    if (low..=high).contains(position) {
        return;
    }
    // One that was put outside and is on its way in has not crossed a side.
    let leaving = (*position > high) == (*velocity > 0.0) && *velocity != 0.0;
    if !leaving {
        *position = if *position > high { high } else { low };
        return;
    }
    // There and back is one period of a triangle wave.
    let phase = wrap(*position - low, 2.0 * span);
    if phase > span {
        *position = high - (phase - span);
        *velocity = -*velocity;
    } else {
        *position = low + phase;
    }
}
