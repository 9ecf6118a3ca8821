//! A body, as a plain value.

mod constant;
mod motion;
mod part;
mod read;
mod saved;
mod shape;
mod slot;

pub(crate) use motion::Motion;
pub use part::{BodyPart, Part};
pub use shape::Shape;
pub(crate) use slot::{BodySlot, Status};

use crate::math::Vec2;

/// A rigid thing of any shape, which moves and turns freely.
///
/// A new one, which carries its [`Shape`], goes to [`add_body`](crate::WorldView::add_body). The
/// plain `Body` that is read back is a copy without its shape, to change and hand to
/// [`set_body`](crate::WorldView::set_body). A body's *position* is its centre of mass.
///
/// ```
/// use carom::{Body, Edges};
///
/// let mut world = <carom::World![bodies: 8]>::new();
/// world.set_bounds([240.0, 240.0], Edges::Bounce)?;
/// world.set_gravity([0.0, 500.0])?;
/// let plank = world.add_body(Body::rect([120.0, 100.0], [60.0, 8.0]).with_angle(0.4))?;
/// for _ in 0..180 {
///     world.step();
/// }
/// let plank = world.body(plank)?;
/// assert!(plank.is_asleep() && (plank.position().y - 236.0).abs() < 0.1);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Body<S = ()> {
    shape: S,
    /// These two follow from the shape unless they are given. A body from a world has both.
    position: Option<Vec2>,
    mass: Option<f32>,
    /// Unless it is given, it is its mass times its spread.
    inertia: Option<f32>,
    spread: f32,
    previous_position: Vec2,
    angle: f32,
    /// In the last step, in radians. It is not wrapped.
    last_turn: f32,
    motion: Motion,
    nature: Nature,
    reach: f32,
    asleep: bool,
}

/// The settings that a world keeps as they are given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Nature {
    pub restitution: f32,
    pub friction: f32,
    pub gravity_scale: f32,
    pub drag: f32,
    pub angular_drag: f32,
    pub layers: u8,
    pub mask: u8,
    pub tag: u16,
    pub locked_angle: bool,
    pub touch_events: bool,
}

/// # Settings
impl<S> Body<S> {
    const fn with_shape(shape: S) -> Self {
        Self {
            shape,
            position: None,
            mass: None,
            inertia: None,
            spread: 0.0,
            previous_position: Vec2::ZERO,
            angle: 0.0,
            last_turn: 0.0,
            motion: Motion::ZERO,
            nature: Nature {
                restitution: 0.0,
                friction: 0.6,
                gravity_scale: 1.0,
                drag: 0.0,
                angular_drag: 0.0,
                layers: 1,
                mask: u8::MAX,
                tag: 0,
                locked_angle: false,
                touch_events: false,
            },
            reach: 0.0,
            asleep: false,
        }
    }

    /// Moved so that its centre of mass is at `position`, in pixels. Default: where its shape is.
    #[must_use]
    pub fn with_position(self, position: impl Into<Vec2>) -> Self {
        self.const_with_position(position.into())
    }

    /// Turned clockwise about its centre of mass by `angle` radians. Default: 0.
    #[must_use]
    pub const fn with_angle(mut self, angle: f32) -> Self {
        (self.angle, self.last_turn) = (angle, 0.0);
        self
    }

    /// Moving at `velocity`, in px/s. Default: at rest.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec2>) -> Self {
        self.const_with_velocity(velocity.into())
    }

    /// Spinning clockwise at `spin` rad/s. Default: 0.
    #[must_use]
    pub const fn with_spin(mut self, spin: f32) -> Self {
        self.motion.spin = spin;
        self
    }

    /// With this mass, in any one unit. Its inertia changes in step. Default: its area.
    #[must_use]
    pub const fn with_mass(mut self, mass: f32) -> Self {
        self.mass = Some(mass);
        self
    }

    /// With this inertia about its centre of mass, in mass · px². Default: that of its mass,
    /// spread evenly over its shape.
    #[must_use]
    pub const fn with_inertia(mut self, inertia: f32) -> Self {
        self.inertia = Some(inertia);
        self
    }

    /// Keeping this share of its closing speed in an impact, from 0 to 1. With a ball or another
    /// body it uses the mean of both. Default: 0.
    #[must_use]
    pub const fn with_restitution(mut self, restitution: f32) -> Self {
        self.nature.restitution = restitution;
        self
    }

    /// With this coefficient of friction. With a ball or another body it uses the mean of both.
    /// Default: 0.6.
    #[must_use]
    pub const fn with_friction(mut self, friction: f32) -> Self {
        self.nature.friction = friction;
        self
    }

    /// Feeling gravity times this factor. Below 0 it floats up. Default: 1.
    #[must_use]
    pub const fn with_gravity_scale(mut self, gravity_scale: f32) -> Self {
        self.nature.gravity_scale = gravity_scale;
        self
    }

    /// With this drag on top of the world's, in 1/s: speed falls as exp(−drag·t). Default: 0.
    #[must_use]
    pub const fn with_drag(mut self, drag: f32) -> Self {
        self.nature.drag = drag;
        self
    }

    /// With this drag on its spin, on top of the world's drag, in 1/s. Default: 0.
    #[must_use]
    pub const fn with_angular_drag(mut self, angular_drag: f32) -> Self {
        self.nature.angular_drag = angular_drag;
        self
    }

    /// Never turning, whatever acts on it: for a character. Default: false.
    #[must_use]
    pub const fn with_locked_angle(mut self, locked_angle: bool) -> Self {
        self.nature.locked_angle = locked_angle;
        self
    }

    /// On these collision layers, one bit each. Default: 1, the first layer.
    #[must_use]
    pub const fn with_layers(mut self, layers: u8) -> Self {
        self.nature.layers = layers;
        self
    }

    /// Colliding with what is on these layers, by the [rule for balls](crate::Ball::with_mask).
    /// Default: all layers.
    #[must_use]
    pub const fn with_mask(mut self, mask: u8) -> Self {
        self.nature.mask = mask;
        self
    }

    /// Carrying a number of your own, which the world never reads. Default: 0.
    #[must_use]
    pub const fn with_tag(mut self, tag: u16) -> Self {
        self.nature.tag = tag;
        self
    }

    /// Reporting [`Event::BodyTouchBegin`](crate::Event::BodyTouchBegin) and its end, as it begins
    /// and ends touching anything, however gently. It changes no motion. Default: false.
    #[must_use]
    pub const fn with_touch_events(mut self, touch_events: bool) -> Self {
        self.nature.touch_events = touch_events;
        self
    }
}
