//! What an obstacle tells before it is added to a world.

use super::{Given, Obstacle, ShapeKind};
use crate::math::Vec2;

/// The shape of an [`Obstacle`] or a [`Part`](crate::Part) as it was given, before any angle turns
/// it. Each variant holds the arguments of the constructor of its name, in pixels and radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Outline<'a> {
    /// Its two ends.
    Segment(Vec2, Vec2),
    /// Its points.
    Chain(&'a [Vec2]),
    /// Its points.
    ClosedChain(&'a [Vec2]),
    /// Its centre and its radius.
    Circle(Vec2, f32),
    /// The centres of its ends, and its radius.
    Capsule(Vec2, Vec2, f32),
    /// Its centre and its size.
    Rect(Vec2, Vec2),
    /// Its corners.
    Polygon(&'a [Vec2]),
    /// Its centre and its radius.
    HollowCircle(Vec2, f32),
    /// Its centre, its radius, the angle at which it starts, and its sweep.
    Arc(Vec2, f32, f32, f32),
}

/// # Reading
///
/// These tell what it was given. [`ObstacleState`](crate::ObstacleState) tells how it is in a world.
impl<'a> Obstacle<'a> {
    /// Its shape.
    pub const fn outline(&self) -> Outline<'a> {
        let radius = self.state.radius;
        match (self.given, self.state.shape) {
            (Given::Ends([centre, _]), ShapeKind::Circle) => Outline::Circle(centre, radius),
            (Given::Ends([centre, _]), ShapeKind::HollowCircle) => {
                Outline::HollowCircle(centre, radius)
            }
            (Given::Ends([a, b]), ShapeKind::Capsule) => Outline::Capsule(a, b, radius),
            (Given::Ends([a, b]), _) => Outline::Segment(a, b),
            (Given::Points(points), ShapeKind::Polygon) => Outline::Polygon(points),
            (Given::Points(points), ShapeKind::ClosedChain) => Outline::ClosedChain(points),
            (Given::Points(points), _) => Outline::Chain(points),
            (Given::Rect { centre, size }, _) => Outline::Rect(centre, size),
            (
                Given::Arc {
                    centre,
                    start,
                    sweep,
                },
                _,
            ) => Outline::Arc(centre, radius, start, sweep),
        }
    }

    /// The point that it turns about, in pixels, if it was given one.
    pub const fn pivot(&self) -> Option<Vec2> {
        self.pivot
    }

    /// How far it is turned clockwise, in radians.
    pub const fn angle(&self) -> f32 {
        self.state.angle()
    }

    /// Its velocity, in px/s.
    pub const fn velocity(&self) -> Vec2 {
        self.state.velocity()
    }

    /// Its spin, clockwise, in rad/s.
    pub const fn spin(&self) -> f32 {
        self.state.spin()
    }

    /// Its own restitution, if it overrides the ball's.
    pub const fn restitution(&self) -> Option<f32> {
        self.state.restitution()
    }

    /// Its own friction, if it overrides the ball's.
    pub const fn friction(&self) -> Option<f32> {
        self.state.friction()
    }

    /// The direction in which balls pass, if it is one-way.
    pub const fn one_way(&self) -> Option<Vec2> {
        self.state.one_way()
    }

    /// How fast its surface runs clockwise, in px/s.
    pub const fn surface_speed(&self) -> f32 {
        self.state.surface_speed()
    }

    /// The collision layers that it is on.
    pub const fn layers(&self) -> u8 {
        self.state.layers()
    }

    /// Your number.
    pub const fn tag(&self) -> u16 {
        self.state.tag()
    }

    /// Whether it only reports balls, and stops none.
    pub const fn is_sensor(&self) -> bool {
        self.state.is_sensor()
    }
}
