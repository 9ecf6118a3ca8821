//! Edges, obstacles and bodies as a ball meets them: as walls.

mod edges;
mod near;
mod obstacles;
mod slide;
mod sweep;
mod traction;

pub(crate) use near::Near;
pub(crate) use slide::along as slide_along;
pub(crate) use traction::Traction;

use crate::geometry::{Arc, Bounds};
use crate::math::Vec2;
use crate::model::{BallSlot, Partner, Profile, Settings, Side, Tempo};
use crate::tuning::{ALIKE, MARGIN};

/// What is left of a ball's line in a stride. Its centre at time t is `origin + path * t`.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub origin: Vec2,
    pub path: Vec2,
    /// The time from which it counts, from 0 to 1.
    pub start: f32,
    pub radius: f32,
    pub layers: u8,
    pub mask: u8,
}

/// The point of a wall that is nearest to a ball, or that the ball reaches first.
#[derive(Clone, Copy)]
pub(crate) struct Wall {
    pub partner: Partner,
    /// From the wall to the ball.
    pub normal: Vec2,
    pub gap: f32,
    pub at_corner: bool,
    /// Whether this is the inside of a round wall.
    pub is_hollow: bool,
}

/// What a wall is like at one point.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub velocity: Vec2,
    pub spin: f32,
    /// Whether the wall itself moves, which a conveyor does not.
    pub is_moving: bool,
    /// Whether it is a body, which feels what the ball does to it.
    pub is_free: bool,
    pub restitution: f32,
    pub friction: f32,
    /// On the inside of a round wall, the acceleration with which the ball is pressed into the bend
    /// as it runs along, in px/s²; or 0.
    pub centrifugal: f32,
}

impl Surface {
    /// The most acceleration with which its turning brings it toward a ball in flight, in px/s².
    #[inline]
    pub fn curving(&self, ball: &BallSlot) -> f32 {
        self.spin.abs() * (self.velocity.length() + 2.0 * (ball.velocity - self.velocity).length())
    }
}

/// How a ball takes the walls on its course.
pub(crate) trait Traveller {
    /// How far it may sink into a wall before that is an impact; or `None` if it goes through.
    fn give(&self, wall: &Wall, is_moving: bool) -> Option<f32>;

    /// Whether it has had an impact in this stride.
    fn is_struck(&self) -> bool;
}

/// What [`Walls`] asks of the obstacles and the bodies, through a trait object so that a world
/// without any links none of their code.
pub(crate) trait Solids {
    fn near(&self, course: &Course, tempo: &Tempo, near: &mut Near);
    fn sweep(
        &self,
        course: &Course,
        tempo: &Tempo,
        traveller: &dyn Traveller,
    ) -> Option<(f32, Wall)>;
    /// Where a round wall lies, `seconds` into the step.
    fn arc(&self, wall: Partner, seconds: f32) -> Option<Arc>;
    /// Where a ball ends that sets out along `way` at the stride's end.
    fn slide(&self, ball: &BallSlot, profile: &Profile, way: Vec2, tempo: &Tempo) -> Vec2;
    fn surface(
        &self,
        wall: Partner,
        ball: &BallSlot,
        normal: Vec2,
        time: f32,
        tempo: &Tempo,
    ) -> Option<Surface>;
}

/// The walls of one stride, with the settings and the tempo that place them.
#[derive(Clone, Copy)]
pub(crate) struct Walls<'a> {
    pub settings: &'a Settings,
    pub tempo: Tempo,
    pub solids: Option<&'a dyn Solids>,
    pub traction: Traction,
}

impl Course {
    #[inline]
    pub fn of(ball: &BallSlot, profile: &Profile, start: f32) -> Self {
        Self {
            origin: ball.position,
            path: ball.path,
            start,
            radius: ball.radius,
            layers: profile.layers,
            mask: profile.mask,
        }
    }

    #[inline]
    fn centre_at(&self, time: f32) -> Vec2 {
        self.origin + self.path * time
    }

    pub fn bounds(&self, margin: f32) -> Bounds {
        Bounds::swept(
            self.centre_at(self.start),
            self.centre_at(1.0),
            self.radius + margin,
        )
    }
}

impl Wall {
    #[inline]
    fn edge(side: Side, gap: f32) -> Self {
        Self {
            partner: Partner::edge(side),
            normal: side.normal(),
            gap,
            at_corner: false,
            is_hollow: false,
        }
    }

    /// Whether a normal that is alike is the same as its own, but for rounding.
    #[inline]
    pub fn is_coplanar(&self, normal: Vec2) -> bool {
        self.normal.cross(normal).abs() < 2e-3
    }
}

impl Walls<'_> {
    /// The walls that a ball is within its margin of where its course starts, or that it heads for.
    #[inline(never)]
    pub fn near(&self, course: &Course, near: &mut Near) {
        near.clear();
        if let Some(solids) = self.solids {
            solids.near(course, &self.tempo, near);
        }
        if self.settings.edges.bounces_at_all() {
            edges::near(course, self.settings, near);
        }
    }

    /// The wall that is right behind a ball which is pushed along `normal` where its course starts, if any is.
    #[inline(never)]
    pub fn behind(&self, course: &Course, normal: Vec2) -> Option<Partner> {
        let near = &mut Near::default();
        self.near(course, near);
        let is_behind =
            |wall: &&Wall| wall.gap <= MARGIN * course.radius && wall.normal.dot(normal) < -ALIKE;
        near.walls.iter().find(is_behind).map(|wall| wall.partner)
    }

    /// The first wall on a course, or the first edge across which it wraps, and when it is reached.
    #[inline(never)]
    pub fn first(
        &self,
        course: &Course,
        traveller: &dyn Traveller,
        may_meet_obstacles: bool,
    ) -> Option<(f32, Wall)> {
        let obstacle = (self.solids.filter(|_| may_meet_obstacles))
            .and_then(|solids| solids.sweep(course, &self.tempo, traveller));
        edges::first(course, self.settings, traveller, obstacle)
    }

    /// The surface that a ball touches along `normal` at `time`, with the materials that the two use.
    #[inline]
    pub fn surface(&self, wall: Partner, ball: &BallSlot, normal: Vec2, time: f32) -> Surface {
        if let Some(solids) = self.solids
            && let Some(surface) = solids.surface(wall, ball, normal, time, &self.tempo)
        {
            return surface;
        }
        Surface {
            velocity: Vec2::ZERO,
            spin: 0.0,
            is_moving: false,
            is_free: false,
            centrifugal: 0.0,
            restitution: (self.settings.edge_restitution).unwrap_or_else(|| ball.restitution()),
            friction: (self.settings.edge_friction).unwrap_or_else(|| ball.friction()),
        }
    }
}
