//! Obstacles: shapes that stand still or move as told, and that nothing slows.

mod constant;
mod joints;
mod outline;
mod read;
mod saved;
mod slot;
mod state;

pub use read::Outline;
pub(crate) use saved::{load_obstacles, load_outline, save_obstacles, save_outline};
pub(crate) use slot::{ObstacleSlot, POINTS_PER_UNIT};
pub use state::{ObstacleState, ShapeKind};

use crate::geometry::Hull;
use crate::math::Vec2;
use outline::Given;

/// A shape that balls and bodies bounce off, to hand to [`add_obstacle`](crate::WorldView::add_obstacle).
///
/// Points and lengths are in pixels, in the world's coordinates. An obstacle's *position* is its
/// pivot: the point that it turns about, by default the middle of the box around it.
///
/// ```
/// use carom::{Obstacle, World};
///
/// let mut world = World::<8, 2>::new();
/// world.add_obstacle(Obstacle::circle([60.0, 80.0], 10.0).with_restitution(1.5))?;
/// let flipper = Obstacle::capsule([40.0, 200.0], [90.0, 200.0], 4.0).with_pivot([40.0, 200.0]);
/// let flipper = world.add_obstacle(flipper)?;
/// world.set_obstacle_spin(flipper, -20.0)?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Obstacle<'a> {
    given: Given<'a>,
    pivot: Option<Vec2>,
    state: ObstacleState,
}

impl<'a> Obstacle<'a> {
    /// The most corners that a polygon may have: 8.
    pub const MAX_CORNERS: usize = Hull::MOST_POINTS;

    /// A thin, two-sided wall from `a` to `b`.
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self::const_segment(a.into(), b.into())
    }

    /// Thin, two-sided walls from each point to the next. Repeated points are skipped.
    ///
    /// ```
    /// # use carom::{Obstacle, Vec2, World};
    /// let valley = [[0.0, 40.0], [60.0, 90.0], [120.0, 40.0]].map(Vec2::from);
    /// World::<8, 1>::new().add_obstacle(Obstacle::chain(&valley))?;
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub const fn chain(points: &'a [Vec2]) -> Self {
        Self::new(ShapeKind::Chain, Given::Points(points), 0.0)
    }

    /// A chain whose last point is joined to its first. It is hollow, so it can hold balls.
    pub const fn closed_chain(points: &'a [Vec2]) -> Self {
        Self::new(ShapeKind::ClosedChain, Given::Points(points), 0.0)
    }

    /// A solid disc.
    pub fn circle(centre: impl Into<Vec2>, radius: f32) -> Self {
        Self::const_circle(centre.into(), radius)
    }

    /// Everything within `radius` of the line from `a` to `b`.
    pub fn capsule(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Self {
        Self::const_capsule(a.into(), b.into(), radius)
    }

    /// A solid rectangle, upright until [`with_angle`](Self::with_angle) turns it.
    pub fn rect(centre: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self::const_rect(centre.into(), size.into())
    }

    /// A solid convex polygon, with up to [`MAX_CORNERS`](Self::MAX_CORNERS) corners in either
    /// winding.
    pub const fn polygon(corners: &'a [Vec2]) -> Self {
        Self::new(ShapeKind::Polygon, Given::Points(corners), 0.0)
    }

    /// A thin, two-sided wall that is exactly round. A ball runs round its inside with no hit, and
    /// loses speed only to friction.
    ///
    /// ```
    /// # use carom::{Ball, Obstacle, World};
    /// let mut world = World::<1, 1>::new();
    /// world.add_obstacle(Obstacle::hollow_circle([0.0, 0.0], 100.0))?;
    /// let marble = Ball::new([95.0, 0.0], 5.0).with_velocity([0.0, 400.0]).with_friction(0.0);
    /// let marble = world.add_ball(marble)?;
    /// for _ in 0..300 {
    ///     world.step();
    /// }
    /// assert!((world.ball(marble)?.velocity().length() - 400.0).abs() < 1.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn hollow_circle(centre: impl Into<Vec2>, radius: f32) -> Self {
        Self::const_hollow_circle(centre.into(), radius)
    }

    /// The part of a [hollow circle](Self::hollow_circle) that starts at the angle `start` and goes
    /// on clockwise for `sweep`, both in radians. From 0 through π it is a bowl. A negative sweep
    /// goes the other way, and a whole turn closes it. By default it turns about its centre.
    pub fn arc(centre: impl Into<Vec2>, radius: f32, start: f32, sweep: f32) -> Self {
        Self::const_arc(centre.into(), radius, start, sweep)
    }

    const fn new(shape: ShapeKind, given: Given<'a>, radius: f32) -> Self {
        Self {
            given,
            pivot: None,
            state: ObstacleState::new(shape, radius),
        }
    }

    /// Turning about `pivot`, which becomes its position. Default: the middle of its box.
    #[must_use]
    pub fn with_pivot(self, pivot: impl Into<Vec2>) -> Self {
        self.const_with_pivot(pivot.into())
    }

    /// Turned clockwise about its pivot by `angle` radians. Default: 0.
    #[must_use]
    pub const fn with_angle(mut self, angle: f32) -> Self {
        self.state.angle = angle;
        self
    }

    /// Moving at `velocity`, in px/s. Default: still.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec2>) -> Self {
        self.const_with_velocity(velocity.into())
    }

    /// Turning clockwise about its pivot at `spin` rad/s. Default: 0.
    #[must_use]
    pub const fn with_spin(mut self, spin: f32) -> Self {
        self.state.spin = spin;
        self
    }

    /// With a restitution that overrides the ball's. Over 1 makes a bumper. Default: the ball's.
    #[must_use]
    pub const fn with_restitution(mut self, restitution: f32) -> Self {
        (self.state.restitution, self.state.has_restitution) = (restitution, true);
        self
    }

    /// With a coefficient of friction that overrides the ball's. Default: the ball's.
    #[must_use]
    pub const fn with_friction(mut self, friction: f32) -> Self {
        (self.state.friction, self.state.has_friction) = (friction, true);
        self
    }

    /// Letting balls through in `direction`, and stopping them on the way back: `[0.0, -1.0]`
    /// makes a platform to jump up through. The direction turns with it. Default: solid all round.
    #[must_use]
    pub fn with_one_way(self, direction: impl Into<Vec2>) -> Self {
        self.const_with_one_way(direction.into())
    }

    /// With a surface that runs clockwise round it at `speed` px/s, as a conveyor belt does: its
    /// top moves to the right. It drags balls by friction. Default: 0.
    #[must_use]
    pub const fn with_surface_speed(mut self, speed: f32) -> Self {
        self.state.surface_speed = speed;
        self
    }

    /// On these collision layers, one bit each. It meets the balls whose mask has one of them.
    /// Default: 1, the first layer.
    #[must_use]
    pub const fn with_layers(mut self, layers: u8) -> Self {
        self.state.layers = layers;
        self
    }

    /// Carrying a number of your own, which the world never reads. Default: 0.
    #[must_use]
    pub const fn with_tag(mut self, tag: u16) -> Self {
        self.state.tag = tag;
        self
    }

    /// Stopping nothing, and reporting [`Event::Enter`](crate::Event::Enter) and
    /// [`Event::Leave`](crate::Event::Leave) as any part of a ball begins and ceases to overlap it.
    #[must_use]
    pub const fn into_sensor(mut self) -> Self {
        self.state.sensor = true;
        self
    }
}
