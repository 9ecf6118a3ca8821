//! A ball, as a plain value.

mod constant;
pub(crate) mod flag;
mod flight;
mod profile;
mod saved;
mod slot;

pub(crate) use profile::Profile;
pub(crate) use saved::BallMemory;
pub(crate) use slot::{BallSlot, Balls};

use core::f32::consts::PI;

use crate::check::{Error, Quantity};
use crate::math::Vec2;

/// A solid disc: what goes into a world, and what is read back from it.
///
/// It is a copy, so changing it changes no world until it is handed to
/// [`add_ball`](crate::WorldView::add_ball) or [`set_ball`](crate::WorldView::set_ball). Those
/// check each number against its [`Quantity`], and round it as its `with_` method says.
///
/// ```
/// use carom::Ball;
///
/// let ball = Ball::new([120.0, 40.0], 8.0).with_velocity([30.0, 0.0]).with_restitution(0.9);
/// assert_eq!(ball.restitution(), 0.9);
/// assert_eq!(ball.friction(), 0.1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ball {
    pub(crate) position: Vec2,
    pub(crate) previous_position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) radius: f32,
    pub(crate) mass: Option<f32>,
    pub(crate) angle: f32,
    pub(crate) spin: f32,
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
    pub(crate) gravity_scale: f32,
    pub(crate) drag: f32,
    pub(crate) rolling_resistance: f32,
    pub(crate) speed_limit: Option<f32>,
    pub(crate) layers: u8,
    pub(crate) mask: u8,
    pub(crate) tag: u16,
    pub(crate) locked_angle: bool,
    pub(crate) touch_events: bool,
    pub(crate) asleep: bool,
}

impl Ball {
    /// A ball at rest, with its centre at `position`. Both are in pixels.
    pub fn new(position: impl Into<Vec2>, radius: f32) -> Self {
        Self::const_new(position.into(), radius)
    }

    /// With its centre at `position`, in pixels.
    #[must_use]
    pub fn with_position(self, position: impl Into<Vec2>) -> Self {
        self.const_with_position(position.into())
    }

    /// Moving at `velocity`, in px/s. Default: at rest.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec2>) -> Self {
        self.const_with_velocity(velocity.into())
    }

    /// With this radius, in pixels. A ball that was read from a world keeps its mass.
    #[must_use]
    pub const fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// With this mass, in any one unit. Default: its area, π·radius².
    #[must_use]
    pub const fn with_mass(self, mass: f32) -> Self {
        Self {
            mass: Some(mass),
            ..self
        }
    }

    /// Turned by `angle` radians, clockwise on screen. Default: 0.
    #[must_use]
    pub const fn with_angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Spinning at `spin` rad/s, clockwise on screen. Default: 0.
    #[must_use]
    pub const fn with_spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Keeping this share of its closing speed in an impact, from 0 to 1, to four decimals. Two
    /// balls use the mean of theirs. Default: 0.8.
    ///
    /// With 1, and a [friction](Self::with_friction) of 0, it never loses speed to a wall.
    #[must_use]
    pub const fn with_restitution(self, restitution: f32) -> Self {
        Self {
            restitution,
            ..self
        }
    }

    /// With this coefficient of friction, to three decimals. Two balls use the mean of theirs.
    /// Default: 0.1.
    #[must_use]
    pub const fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Feeling gravity times this factor, to three decimals. Below 0 it floats up. Default: 1.
    #[must_use]
    pub const fn with_gravity_scale(self, gravity_scale: f32) -> Self {
        Self {
            gravity_scale,
            ..self
        }
    }

    /// With this drag on top of the world's, in 1/s to three decimals: speed falls as
    /// exp(−drag·t). Default: 0.
    #[must_use]
    pub const fn with_drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Slowing by this many px/s² while it rolls, to one decimal. Default: 0.
    ///
    /// Under gravity a ball rolls on what it rests on, if it has the friction to grip it. A world
    /// with no gravity is a table seen from above, on which every ball rolls.
    #[must_use]
    pub const fn with_rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self {
            rolling_resistance,
            ..self
        }
    }

    /// Never ending a step faster than this, in whole px/s. Default: no limit.
    #[must_use]
    pub const fn with_speed_limit(self, speed_limit: f32) -> Self {
        Self {
            speed_limit: Some(speed_limit),
            ..self
        }
    }

    /// Never turning, so that it slides where it would roll: for a character. Default: false.
    #[must_use]
    pub const fn with_locked_angle(self, locked_angle: bool) -> Self {
        Self {
            locked_angle,
            ..self
        }
    }

    /// On these collision layers, one bit each. Default: 1, the first layer.
    #[must_use]
    pub const fn with_layers(self, layers: u8) -> Self {
        Self { layers, ..self }
    }

    /// Colliding with what is on these layers. Two balls collide if each one's mask has a layer of
    /// the other. With 0, a ball meets only the edges. Default: all layers.
    #[must_use]
    pub const fn with_mask(self, mask: u8) -> Self {
        Self { mask, ..self }
    }

    /// Carrying a number of your own, which the world never reads. Default: 0.
    #[must_use]
    pub const fn with_tag(self, tag: u16) -> Self {
        Self { tag, ..self }
    }

    /// Reporting [`Event::TouchBegin`](crate::Event::TouchBegin) and
    /// [`Event::TouchEnd`](crate::Event::TouchEnd) as it begins and ends touching a ball, a body, an
    /// obstacle or an edge, however gently. It changes no motion. Default: false.
    ///
    /// ```
    /// use carom::{Ball, Event, Thing, World};
    ///
    /// let mut world = World::<8>::new();
    /// let fruit = Ball::new([0.0, 0.0], 5.0).with_touch_events(true);
    /// world.add_ball(fruit.with_velocity([1.0, 0.0]))?;
    /// world.add_ball(fruit.with_position([10.5, 0.0]))?;
    /// for _ in 0..60 {
    ///     world.step();
    ///     while let Some(event) = world.next_event() {
    ///         if let Event::TouchBegin(meeting) = event
    ///             && let Thing::Ball(other) = meeting.other()
    ///             && let (Ok(ball), Ok(_)) = (world.ball(meeting.ball()), world.ball(other))
    ///         {
    ///             world.remove_ball(other)?;
    ///             world.set_ball(meeting.ball(), ball.with_radius(7.0))?;
    ///         }
    ///     }
    /// }
    /// assert_eq!(world.ball_count(), 1);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[must_use]
    pub const fn with_touch_events(self, touch_events: bool) -> Self {
        Self {
            touch_events,
            ..self
        }
    }

    /// Where to draw it, `fraction` of the way from the last step's start (0) to its end (1), as
    /// [`Clock::fraction`](crate::Clock::fraction) gives it. A ball that was placed is already
    /// there, and one that wrapped comes in from outside, so neither streaks across the screen.
    #[inline]
    pub fn position_at(&self, fraction: f32) -> Vec2 {
        self.position.lerp(self.previous_position, 1.0 - fraction)
    }

    /// Its mass. A world keeps the inverse, so the last digit may differ from the one given.
    #[inline]
    pub fn mass(&self) -> f32 {
        self.mass.unwrap_or(PI * self.radius * self.radius)
    }

    /// Its centre, in pixels.
    #[inline]
    pub const fn position(&self) -> Vec2 {
        self.position
    }

    /// Its velocity, in px/s.
    #[inline]
    pub const fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Its radius, in pixels.
    #[inline]
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// How far it has turned clockwise, in radians. A world keeps it between −π and π.
    #[inline]
    pub const fn angle(&self) -> f32 {
        self.angle
    }

    /// Its spin, clockwise, in rad/s. A world keeps its rim's speed, so the last digit may differ
    /// from the one given.
    #[inline]
    pub const fn spin(&self) -> f32 {
        self.spin
    }

    /// The share of its closing speed that it keeps in an impact.
    #[inline]
    pub const fn restitution(&self) -> f32 {
        self.restitution
    }

    /// Its coefficient of friction.
    #[inline]
    pub const fn friction(&self) -> f32 {
        self.friction
    }

    /// Its factor on gravity.
    #[inline]
    pub const fn gravity_scale(&self) -> f32 {
        self.gravity_scale
    }

    /// Its own drag, in 1/s.
    #[inline]
    pub const fn drag(&self) -> f32 {
        self.drag
    }

    /// Its rolling resistance, in px/s².
    #[inline]
    pub const fn rolling_resistance(&self) -> f32 {
        self.rolling_resistance
    }

    /// Its speed limit, in px/s.
    #[inline]
    pub const fn speed_limit(&self) -> Option<f32> {
        self.speed_limit
    }

    /// Whether it never turns.
    #[inline]
    pub const fn has_locked_angle(&self) -> bool {
        self.locked_angle
    }

    /// The collision layers that it is on.
    #[inline]
    pub const fn layers(&self) -> u8 {
        self.layers
    }

    /// The layers that it collides with.
    #[inline]
    pub const fn mask(&self) -> u8 {
        self.mask
    }

    /// Your number.
    #[inline]
    pub const fn tag(&self) -> u16 {
        self.tag
    }

    /// Whether it reports when it begins and ends touching something.
    #[inline]
    pub const fn has_touch_events(&self) -> bool {
        self.touch_events
    }

    /// Whether it has come to rest, and is left alone until something disturbs it.
    #[inline]
    pub const fn is_asleep(&self) -> bool {
        self.asleep
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let numbers = [
            (Quantity::Position, self.position.x),
            (Quantity::Position, self.position.y),
            (Quantity::Velocity, self.velocity.x),
            (Quantity::Velocity, self.velocity.y),
            (Quantity::Radius, self.radius),
            (Quantity::Mass, self.mass()),
            (Quantity::Angle, self.angle),
            (Quantity::Spin, self.spin),
            (Quantity::Restitution, self.restitution),
            (Quantity::Friction, self.friction),
            (Quantity::GravityScale, self.gravity_scale),
            (Quantity::Drag, self.drag),
            (Quantity::RollingResistance, self.rolling_resistance),
            (Quantity::SpeedLimit, self.speed_limit.unwrap_or(1.0)),
        ];
        Quantity::check_all(&numbers)
    }
}
