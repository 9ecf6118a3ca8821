//! What queries take, and what they give back.

use crate::math::Vec2;
use crate::model::Thing;

/// Which things a query may find. By default: every ball, body, solid obstacle and bouncing edge.
///
/// ```
/// use carom::{Ball, Filter, World};
///
/// let mut world = World::<2>::new();
/// let player = world.add_ball(Ball::new([0.0, 0.0], 5.0))?;
/// let enemy = world.add_ball(Ball::new([50.0, 0.0], 5.0))?;
/// let others = Filter::new().without(player);
/// assert!(world.in_circle([0.0, 0.0], 60.0, others)?.eq([enemy]));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Filter {
    mask: Option<u8>,
    skipped: Option<Thing>,
    balls: bool,
    bodies: bool,
    obstacles: bool,
    edges: bool,
    sensors: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self::new()
    }
}

impl Filter {
    /// Finds every ball, body, solid obstacle and bouncing edge.
    pub const fn new() -> Self {
        Self {
            mask: None,
            skipped: None,
            balls: true,
            bodies: true,
            obstacles: true,
            edges: true,
            sensors: false,
        }
    }

    /// Only the balls, bodies and obstacles that are on one of these layers. Edges have no layers.
    #[must_use]
    pub const fn with_mask(self, mask: u8) -> Self {
        Self {
            mask: Some(mask),
            ..self
        }
    }

    /// Not this one thing, such as the ball that is looking. It replaces one given before.
    #[must_use]
    pub fn without(self, thing: impl Into<Thing>) -> Self {
        self.const_without(thing.into())
    }

    /// No balls.
    #[must_use]
    pub const fn without_balls(self) -> Self {
        Self {
            balls: false,
            ..self
        }
    }

    /// No bodies.
    #[must_use]
    pub const fn without_bodies(self) -> Self {
        Self {
            bodies: false,
            ..self
        }
    }

    /// No solid obstacles.
    #[must_use]
    pub const fn without_obstacles(self) -> Self {
        Self {
            obstacles: false,
            ..self
        }
    }

    /// No edges.
    #[must_use]
    pub const fn without_edges(self) -> Self {
        Self {
            edges: false,
            ..self
        }
    }

    /// Sensors too.
    #[must_use]
    pub const fn with_sensors(self) -> Self {
        Self {
            sensors: true,
            ..self
        }
    }

    /// [`without`](Self::without), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_without(self, thing: Thing) -> Self {
        Self {
            skipped: Some(thing),
            ..self
        }
    }

    /// The layers that it looks on, unless it looks on all.
    pub const fn mask(&self) -> Option<u8> {
        self.mask
    }

    /// The one thing that it leaves out.
    pub const fn skipped(&self) -> Option<Thing> {
        self.skipped
    }

    /// Whether it finds balls.
    pub const fn finds_balls(&self) -> bool {
        self.balls
    }

    /// Whether it finds bodies.
    pub const fn finds_bodies(&self) -> bool {
        self.bodies
    }

    /// Whether it finds solid obstacles.
    pub const fn finds_obstacles(&self) -> bool {
        self.obstacles
    }

    /// Whether it finds bouncing edges.
    pub const fn finds_edges(&self) -> bool {
        self.edges
    }

    /// Whether it finds sensors.
    pub const fn finds_sensors(&self) -> bool {
        self.sensors
    }

    pub(crate) fn admits(&self, thing: Thing, layers: u8, is_sensor: bool) -> bool {
        let is_on_a_layer = self.mask.is_none_or(|mask| mask & layers != 0);
        let is_wanted = match thing {
            Thing::Ball(_) => self.balls && is_on_a_layer,
            Thing::Body(_) => self.bodies && is_on_a_layer,
            Thing::Obstacle(_) if is_sensor => self.sensors && is_on_a_layer,
            Thing::Obstacle(_) => self.obstacles && is_on_a_layer,
            Thing::Edge(_) | Thing::Point(_) => self.edges,
        };
        is_wanted && self.skipped != Some(thing)
    }
}

/// A place where a ball or a body touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Touch {
    pub(crate) other: Thing,
    pub(crate) point: Vec2,
    pub(crate) normal: Vec2,
}

impl Touch {
    /// What it touches.
    pub const fn other(&self) -> Thing {
        self.other
    }

    /// Where, on the surface of that thing, in pixels.
    pub const fn point(&self) -> Vec2 {
        self.point
    }

    /// The unit vector out of that surface. It points at a ball's centre.
    pub const fn normal(&self) -> Vec2 {
        self.normal
    }
}

/// The first thing in the way of a ray or of a swept circle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct RayHit {
    pub(crate) thing: Thing,
    pub(crate) point: Vec2,
    pub(crate) normal: Vec2,
    pub(crate) distance: f32,
}

impl RayHit {
    /// What was hit.
    pub const fn thing(&self) -> Thing {
        self.thing
    }

    /// Where, on its surface, in pixels. A reflected ray can start here.
    pub const fn point(&self) -> Vec2 {
        self.point
    }

    /// The unit vector out of its surface there.
    pub const fn normal(&self) -> Vec2 {
        self.normal
    }

    /// How far the ray, or the circle's centre, went to get there, in pixels.
    pub const fn distance(&self) -> f32 {
        self.distance
    }
}
