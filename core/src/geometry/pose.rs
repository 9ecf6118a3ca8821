//! A position and a rotation.

use crate::math::Vec2;

/// The frame in which a shape stands still.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub position: Vec2,
    /// The cosine and the sine of its angle.
    pub heading: Vec2,
}

impl Pose {
    /// Not turned.
    pub fn at(position: Vec2) -> Self {
        Self {
            position,
            heading: Vec2::new(1.0, 0.0),
        }
    }

    /// Another pose, as it is in this frame.
    pub fn relative(self, other: Self) -> Self {
        Self {
            position: self.to_local(other.position),
            heading: self.turn_back(other.heading),
        }
    }

    #[inline]
    pub fn turn(&self, local: Vec2) -> Vec2 {
        self.heading * local.x + self.heading.perpendicular() * local.y
    }

    #[inline]
    pub fn to_world(self, local: Vec2) -> Vec2 {
        self.position + self.turn(local)
    }

    #[inline]
    pub fn to_local(self, point: Vec2) -> Vec2 {
        self.turn_back(point - self.position)
    }

    #[inline]
    pub fn turn_back(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.heading.dot(vector), self.heading.cross(vector))
    }
}
