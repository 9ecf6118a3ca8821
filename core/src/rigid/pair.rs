//! A part of a body, and a piece of something that it touches or soon may.

use super::store::END;
use crate::geometry::{Manifold, Tolerance, slop};
use crate::math::{Vec2, max, min};
use crate::model::{Fixed, Motion, Partner};
use crate::tuning::{ALIKE, GIVE};

/// Names the two.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Key {
    /// The slot of the body that owns the pair: of two, the lower.
    pub body: u16,
    pub part: u8,
    pub partner: Partner,
    /// A body's part, a chain's segment, or a way to meet a round wall.
    pub piece: u16,
}

/// A line along which the two push on each other.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(super) struct Line {
    /// The torque of a push of 1 on the owner, and of its opposite on the partner.
    pub arms: [f32; 2],
    /// How fast they move against its direction, in px/s.
    pub closing_speed: f32,
    /// The force that it bore in the last sub-step.
    pub load: f32,
    /// What the passes have given so far.
    pub impulse: f32,
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Pair {
    pub(super) key: Key,
    /// The owner's next pair, during a search.
    #[serde(skip)]
    pub(super) next: u16,
    /// From the partner to the owner.
    pub(super) normal: Vec2,
    /// Along the normal at each point, and the gaps there. With under two points, they are alike.
    pub(super) points: [Line; 2],
    pub(super) gaps: [f32; 2],
    /// Along the surface. The two points lie on it, so one line does for both.
    pub(super) grip: Line,
    /// The fastest that the two move past each other, and how far they have since they were measured.
    pub(super) pace: f32,
    pub(super) wear: f32,
    pub(super) friction: Fixed<1000>,
    pub(super) restitution: Fixed<5000>,
    grain: Fixed<10_000>,
    pub(super) reach: Reach,
    /// Which points the passes solve, once they have come to it.
    pub(super) solved: Option<[bool; 2]>,
    /// How many blows it has had in this stride.
    pub(super) blows: u8,
    /// Whether the blow with which the two are closing has been reported.
    pub(super) is_told: bool,
    /// Whether either has a rounded surface.
    pub(super) is_rounded: bool,
}

/// How near the two have come.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(super) enum Reach {
    /// The first point's gap is one that they have at least, and closes no faster than it says.
    Far,
    /// They slide past or through each other.
    Passing,
    OnePoint,
    TwoPoints,
}

/// One of the two, as the pair sees it.
#[derive(Clone, Copy)]
pub(super) struct Party {
    pub motion: Motion,
    /// How far from its centre turning moves its surface.
    pub arm: f32,
    /// How fast its surface runs round it, as a conveyor's does.
    pub surface_speed: f32,
    pub is_round: bool,
}

/// What counts as touching for something of this grain.
pub(crate) fn tolerance(grain: f32) -> Tolerance {
    Tolerance {
        near: GIVE * grain,
        graze: 2.0 * slop(grain),
    }
}

impl Party {
    pub const STILL: Self = Self {
        motion: Motion::ZERO,
        arm: 0.0,
        surface_speed: 0.0,
        is_round: false,
    };
}

impl Line {
    /// How fast these motions close it, if it has this direction.
    #[inline]
    pub fn closing(&self, direction: Vec2, [own, other]: [Motion; 2]) -> f32 {
        (other.velocity - own.velocity).dot(direction) + other.spin * self.arms[1]
            - own.spin * self.arms[0]
    }
}

impl Pair {
    /// One that has yet to be measured.
    pub(super) fn new(key: Key, friction: f32, restitution: f32, grain: f32) -> Self {
        Self {
            key,
            next: END,
            normal: Vec2::ZERO,
            points: [Line::default(); 2],
            gaps: [0.0; 2],
            grip: Line::default(),
            pace: 0.0,
            wear: 0.0,
            friction: Fixed::new(friction),
            restitution: Fixed::new(restitution),
            grain: Fixed::new(grain),
            reach: Reach::Far,
            solved: None,
            blows: 0,
            is_told: false,
            is_rounded: false,
        }
    }

    /// The slots of the two among the bodies. A wall's is past them all.
    #[inline]
    pub(super) fn slots(&self) -> [usize; 2] {
        [self.key.body.into(), self.key.partner.body_slot()]
    }

    /// The length that its tolerances are shares of.
    #[inline]
    pub(super) fn grain(&self) -> f32 {
        self.grain.get()
    }

    /// How far apart the two may be and have points, in pixels.
    #[inline]
    pub(super) fn near(&self) -> f32 {
        GIVE * self.grain()
    }

    /// Which of its points there are.
    #[inline]
    pub(super) fn has_points(&self) -> [bool; 2] {
        [
            matches!(self.reach, Reach::OnePoint | Reach::TwoPoints),
            self.reach == Reach::TwoPoints,
        ]
    }

    #[inline]
    pub(super) fn gap(&self) -> f32 {
        min(self.gaps[0], self.gaps[1])
    }

    #[inline]
    pub(super) fn is_loaded(&self) -> bool {
        self.points[0].load + self.points[1].load > 0.0
    }

    /// Whether the two can come near within `seconds`, even if they stray as far as goes unnoticed.
    pub(super) fn is_in_reach(&self, seconds: f32) -> bool {
        self.gap() <= 2.0 * self.near() + self.pace * seconds
    }

    /// How far the two may move past each other before their points are found anew.
    #[inline]
    pub(super) fn most_wear(&self) -> f32 {
        2.0 * self.near()
    }

    /// Whether it must be measured anew before it can be trusted for another `seconds`.
    #[inline]
    pub(super) fn is_worn(&self, seconds: f32) -> bool {
        match self.reach {
            Reach::Far => {
                self.gaps[0] < max(self.points[0].closing_speed, 0.0) * seconds + 0.25 * self.near()
            }
            Reach::Passing => self.wear > 0.5 * self.near(),
            _ => self.wear > self.most_wear(),
        }
    }

    /// Takes a fresh manifold, whose points are measured from the owner's centre, and keeps the
    /// loads that still apply. `offset` leads to the partner's centre.
    pub(super) fn measure(&mut self, manifold: &Manifold, offset: Vec2) {
        let reach = match manifold.count {
            0 if manifold.is_passing => Reach::Passing,
            0 => Reach::Far,
            1 => Reach::OnePoint,
            _ => Reach::TwoPoints,
        };
        let [first, second] = &mut self.points;
        let deeper = usize::from(manifold.gaps[1] < manifold.gaps[0]);
        if manifold.count == 0 || self.normal.dot(manifold.normal) < ALIKE {
            (first.load, second.load, self.grip.load) = (0.0, 0.0, 0.0);
        } else if reach != self.reach {
            let total = core::mem::take(&mut first.load) + core::mem::take(&mut second.load);
            self.points[deeper].load = total;
        }
        let arms = |point: Vec2, direction: Vec2| {
            [point.cross(direction), (point - offset).cross(direction)]
        };
        for (line, point) in self.points.iter_mut().zip(manifold.points) {
            line.arms = arms(point, manifold.normal);
        }
        self.grip.arms = arms(manifold.points[deeper], manifold.normal.perpendicular());
        (self.normal, self.gaps, self.reach, self.wear) =
            (manifold.normal, manifold.gaps, reach, 0.0);
    }

    /// How fast two parties close each point, and move past each other.
    #[inline(always)]
    pub(super) fn closing(&self, own: &Party, other: &Party) -> ([f32; 2], f32) {
        let relative = other.motion.velocity - own.motion.velocity;
        let swing = own.motion.spin.abs() * own.arm + other.motion.spin.abs() * other.arm;
        let (pace, head_on) = (relative.extent() + swing, relative.dot(self.normal));
        if self.reach == Reach::Far {
            // A round wall bends into the way of what moves along it.
            return (
                [if other.is_round {
                    pace
                } else {
                    head_on + swing
                }; 2],
                pace,
            );
        }
        let at = |line: &Line| {
            head_on + other.motion.spin * line.arms[1] - own.motion.spin * line.arms[0]
        };
        ([at(&self.points[0]), at(&self.points[1])], pace)
    }

    /// Notes how fast the two close and slip.
    #[inline(always)]
    pub(super) fn survey(&mut self, own: &Party, other: &Party) {
        (
            [self.points[0].closing_speed, self.points[1].closing_speed],
            self.pace,
        ) = self.closing(own, other);
        self.grip.closing_speed = self
            .grip
            .closing(self.normal.perpendicular(), [own.motion, other.motion])
            + other.surface_speed;
    }

    /// Lets the two go on as they were surveyed.
    #[inline]
    pub(super) fn advance(&mut self, seconds: f32) {
        self.advance_by(
            [self.points[0].closing_speed, self.points[1].closing_speed],
            self.pace,
            seconds,
        );
    }

    #[inline]
    pub(super) fn advance_by(&mut self, closing_speeds: [f32; 2], pace: f32, seconds: f32) {
        self.gaps[0] -= closing_speeds[0] * seconds;
        self.gaps[1] -= closing_speeds[1] * seconds;
        self.wear += pace * seconds;
    }

    /// The one line that its points' impulses add up to, if there are any.
    pub(super) fn resultant(&self) -> Option<Line> {
        let [first, second] = self.points;
        let impulse = first.impulse + second.impulse;
        let mean = |a: f32, b: f32| a + (b - a) * (second.impulse / impulse);
        (impulse > 0.0).then(|| Line {
            arms: [0, 1].map(|end| mean(first.arms[end], second.arms[end])),
            closing_speed: mean(first.closing_speed, second.closing_speed),
            load: first.load + second.load,
            impulse,
        })
    }

    /// From the owner's centre to where a line meets the surface.
    pub(super) fn arm_of(&self, line: &Line) -> Vec2 {
        self.normal * self.grip.arms[0] - self.normal.perpendicular() * line.arms[0]
    }
}
