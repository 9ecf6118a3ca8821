//! A body as a world stores it.

use core::ops::Range;

use super::{Body, BodyPart, Motion, Nature};
use crate::check::Quantity;
use crate::geometry::{Bounds, Convex, Nearest, Pose};
use crate::math::{Vec2, max, min, wrap_angle};
use crate::model::{BodyId, Handle, ObstacleSlot, ObstacleState};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    Vacant,
    Awake,
    Asleep,
}

#[derive(Clone, Copy)]
pub(crate) struct BodySlot {
    pub position: Vec2,
    pub(super) angle: f32,
    /// The cosine and the sine of its angle.
    heading: Vec2,
    pub motion: Motion,
    pub inverse_mass: f32,
    /// 0 while its angle is locked.
    pub inverse_inertia: f32,
    /// Its inertia for each unit of mass.
    pub spread: f32,
    /// Its position at the start of the latest step, and how far it has turned since.
    pub previous: Vec2,
    pub last_turn: f32,
    /// The acceleration that forces give it in the next step.
    pub forced: Motion,
    /// How far from its centre its surface lies at most.
    pub reach: f32,
    /// How far the points of its parts do. A wheel's is 0, since turning leaves it where it is.
    pub arm: f32,
    pub nature: Nature,
    serial: u32,
    /// Where its parts are in the world's pool.
    pub first_part: u16,
    part_count: u8,
    pub status: Status,
}

impl BodySlot {
    /// Of a checked body, whose parts are at this place in the pool.
    pub fn new(body: &Body, serial: u32, first_part: usize, parts: &[BodyPart]) -> Self {
        let points = parts.iter().flat_map(|part| {
            part.points()
                .iter()
                .map(|point| (point.length(), part.radius()))
        });
        let (arm, reach) = points.fold((0.0, 0.0), |(arm, reach), (length, radius)| {
            (max(length, arm), max(length + radius, reach))
        });
        let mut slot = Self {
            position: body.position(),
            angle: 0.0,
            heading: Vec2::new(1.0, 0.0),
            motion: Motion::ZERO,
            inverse_mass: 0.0,
            inverse_inertia: 0.0,
            spread: body.spread,
            previous: body.position(),
            last_turn: 0.0,
            forced: Motion::ZERO,
            reach,
            arm,
            nature: body.nature,
            serial,
            first_part: first_part as u16,
            part_count: parts.len() as u8,
            status: Status::Awake,
        };
        slot.write(body);
        slot
    }

    pub fn id(&self, slot: usize) -> BodyId {
        BodyId(Handle::new(slot, self.serial))
    }

    #[inline]
    pub fn is_awake(&self) -> bool {
        self.status == Status::Awake
    }

    #[inline]
    pub fn parts(&self) -> Range<usize> {
        let first = usize::from(self.first_part);
        first..first + usize::from(self.part_count)
    }

    #[inline]
    pub fn angle(&self) -> f32 {
        self.angle
    }

    #[inline]
    pub fn pose(&self) -> Pose {
        Pose {
            position: self.position,
            heading: self.heading,
        }
    }

    /// The length that its tolerances are shares of, as a ball's are of its radius.
    #[inline]
    pub fn grain(&self) -> f32 {
        min(self.reach, 3.0)
    }

    /// How fast its outline moves at the end of `arm`. A disc's does not turn.
    #[inline]
    pub fn outline_velocity(&self, arm: Vec2) -> Vec2 {
        if self.arm > 0.0 {
            self.motion.at(arm)
        } else {
            self.motion.velocity
        }
    }

    /// What gravity and forces do to its centre, in px/s².
    #[inline]
    pub fn acceleration(&self, gravity: Vec2) -> Vec2 {
        gravity * self.nature.gravity_scale + self.forced.velocity
    }

    /// What an impulse at the end of `arm` does to it.
    #[inline]
    pub fn response(&self, impulse: Vec2, arm: Vec2) -> Motion {
        Motion {
            velocity: impulse * self.inverse_mass,
            spin: arm.cross(impulse) * self.inverse_inertia,
        }
    }

    /// Whether it collides with something that has these layers and this mask.
    #[inline]
    pub fn meets(&self, layers: u8, mask: u8) -> bool {
        self.nature.mask & layers != 0 && mask & self.nature.layers != 0
    }

    /// Moves and turns it by this much.
    #[inline]
    pub fn shift(
        &mut self,
        Motion {
            velocity: way,
            spin: turn,
        }: Motion,
    ) {
        self.position += way;
        if turn != 0.0 {
            self.last_turn += turn;
            self.angle = wrap_angle(self.angle + turn);
            let square = turn * turn;
            self.heading = if square < 1e-3 {
                self.heading * (1.0 - 0.5 * square)
                    + self.heading.perpendicular() * (turn - turn * square / 6.0)
            } else {
                Vec2::from_angle(self.angle, 1.0)
            };
        }
    }

    /// Sheds what rounding has added to its heading in many small turns.
    pub fn straighten(&mut self) {
        self.heading = Vec2::from_angle(self.angle, 1.0);
    }

    /// Holds its speed and spin inside their ranges, whatever drove them.
    #[inline]
    pub fn restrain(&mut self) {
        let [top_speed, top_spin] =
            [Quantity::Velocity, Quantity::ObstacleSpin].map(|quantity| *quantity.range().end());
        let Motion { velocity, spin } = self.motion;
        if !(velocity.extent() <= top_speed && spin.abs() <= top_spin) {
            let held = |value: f32, top: f32| {
                if value.is_nan() {
                    0.0
                } else {
                    value.clamp(-top, top)
                }
            };
            self.motion.velocity =
                Vec2::new(held(velocity.x, top_speed), held(velocity.y, top_speed));
            self.motion.spin = held(spin, top_spin);
        }
    }

    /// The box around it.
    pub fn bounds(&self, pool: &[BodyPart]) -> Bounds {
        let pose = self.pose();
        pool[self.parts()]
            .iter()
            .fold(Bounds::EMPTY, |bounds, part| {
                let points = part.points().iter().map(|&point| pose.to_world(point));
                bounds.union(Bounds::of(points).grown(part.radius()))
            })
    }

    /// The least of its surface along a unit vector, from its centre.
    pub fn lowest(&self, pool: &[BodyPart], direction: Vec2) -> f32 {
        let direction = self.pose().turn_back(direction);
        pool[self.parts()].iter().fold(f32::MAX, |lowest, part| {
            min(part.hull().lowest(direction) - part.radius(), lowest)
        })
    }

    /// How wide it is along a unit vector.
    pub fn width(&self, pool: &[BodyPart], direction: Vec2) -> f32 {
        -self.lowest(pool, direction) - self.lowest(pool, -direction)
    }

    /// How `point` stands to its surface.
    pub fn nearest(&self, pool: &[BodyPart], point: Vec2) -> Nearest {
        let (pose, mut best) = (
            self.pose(),
            Nearest {
                normal: Vec2::ZERO,
                distance: f32::MAX,
                at_corner: false,
            },
        );
        for part in &pool[self.parts()] {
            let Nearest {
                normal,
                distance,
                at_corner,
            } = Convex(part.points()).nearest(pose.to_local(point));
            if distance - part.radius() < best.distance {
                best = Nearest {
                    normal: pose.turn(normal),
                    distance: distance - part.radius(),
                    at_corner,
                };
            }
        }
        best
    }

    /// One of its parts as an obstacle, which got here by `way` in the last `seconds`.
    pub fn as_obstacle(&self, part: &BodyPart, way: Motion, seconds: f32) -> ObstacleSlot {
        let mut state = ObstacleState::new(part.shape(), part.radius());
        (state.position, state.angle) = (self.position - way.velocity, self.angle - way.spin);
        state.velocity = way.velocity / seconds;
        state.spin = if self.arm > 0.0 {
            way.spin / seconds
        } else {
            0.0
        };
        ObstacleSlot::new(state, self.serial, 0..part.points().len())
    }

    pub fn read(&self) -> Body {
        Body {
            shape: (),
            position: Some(self.position),
            mass: Some(1.0 / self.inverse_mass),
            inertia: None,
            spread: self.spread,
            previous_position: self.previous,
            angle: self.angle,
            last_turn: self.last_turn,
            motion: self.motion,
            nature: self.nature,
            reach: self.reach,
            asleep: self.status == Status::Asleep,
        }
    }

    /// Takes on a checked body. What reads back the same is left alone, so that reading a body and
    /// writing it back never rounds it.
    pub fn write(&mut self, body: &Body) {
        if (body.position(), body.angle) != (self.position, self.angle) {
            (self.position, self.previous) = (body.position(), body.position());
            (self.angle, self.last_turn) = (wrap_angle(body.angle), 0.0);
            self.heading = Vec2::from_angle(self.angle, 1.0);
        }
        if body.mass() != 1.0 / self.inverse_mass {
            self.inverse_mass = 1.0 / body.mass();
        }
        self.spread = body
            .inertia
            .map_or(body.spread, |inertia| inertia / body.mass());
        (self.motion, self.nature) = (body.motion, body.nature);
        self.inverse_inertia = self.inverse_mass / self.spread;
        if self.nature.locked_angle {
            (self.inverse_inertia, self.motion.spin, self.forced.spin) = (0.0, 0.0, 0.0);
        }
    }
}
