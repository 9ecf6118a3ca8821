//! One row of the joints' equation, and the things at its ends.

use crate::constraint::{Envelope, Equation, Substep};
use crate::geometry::Pose;
use crate::math::Vec2;
use crate::model::{JointKind, JointSlot, Motion, Partner, Thing};
use crate::rigid::passes::Pass;
use crate::rigid::store::{JointMember, Member};

/// What a row measures of its joint.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gauge {
    /// The way between its anchors: on an axis of the world, along or across its own, or its length.
    X,
    Y,
    Along,
    Across,
    Length,
    Angle,
}

/// What a row does about that, or else about a contact.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Duty {
    Hold,
    Limit,
    Motor,
    Spring,
    /// It is a line of a pair.
    Pair,
    /// It is a line of a ball's contact.
    Guest,
}

#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// The place in their list of the joint or the contact that its duty is about.
    source: u16,
    /// Among those that its source may have.
    place: u8,
    pub(super) gauge: Gauge,
    pub(super) duty: Duty,
    pub(super) ends: [Partner; 2],
    pub(super) envelope: Envelope,

    /// An impulse of 1 pushes the first end along this, and the other back, with these torques.
    pub(super) direction: Vec2,
    pub(super) arms: [f32; 2],
    /// How fast its ends' velocities lessen what it measures.
    pub(super) closing_speed: f32,
    /// As much of that as is to be turned back.
    pub(super) rebound: f32,
    /// Their changes, plus `softness` times its impulse, should add `wanted` to that measure.
    pub(super) wanted: f32,
    pub(super) softness: f32,
    /// The least and the most impulse that it may give.
    pub(super) bounds: [f32; 2],
    /// Whether its impulse is an unknown, and not fixed at one of those.
    pub(super) is_active: bool,

    pub(super) impulse: f32,
    pub(super) change: f32,
    pub(super) inverse_pivot: f32,
}

impl Row {
    /// The most that a joint has.
    pub const PER_JOINT: usize = 5;
    /// Each joint brings room for those, and for those of a contact.
    pub const ROOM_PER_JOINT: usize = Self::PER_JOINT + 3;

    pub const ZERO: Self = Self {
        source: 0,
        place: 0,
        gauge: Gauge::X,
        duty: Duty::Hold,
        ends: [Partner(0); 2],
        envelope: Envelope::ZERO,
        direction: Vec2::ZERO,
        arms: [0.0; 2],
        closing_speed: 0.0,
        rebound: 0.0,
        wanted: 0.0,
        softness: 0.0,
        bounds: [0.0; 2],
        is_active: false,
        impulse: 0.0,
        change: 0.0,
        inverse_pivot: 0.0,
    };

    /// Those of the joint in this slot.
    pub(super) fn of(slot: usize, joint: &JointSlot) -> impl Iterator<Item = Self> + Clone + use<> {
        use {Duty::*, Gauge::*};
        let (tuning, ends) = (joint.tuning, joint.partners());
        let is_sprung = tuning.frequency > 0.0;
        let table: &[_] = match joint.kind {
            JointKind::Hinge => &[
                (X, Hold),
                (Y, Hold),
                (Angle, Spring),
                (Angle, Limit),
                (Angle, Motor),
            ],
            JointKind::Slider => &[
                (Across, Hold),
                (Angle, Hold),
                (Along, Spring),
                (Along, Limit),
                (Along, Motor),
            ],
            JointKind::Wheel => &[
                (Across, Hold),
                (Along, Spring),
                (Along, Limit),
                (Angle, Motor),
            ],
            JointKind::Weld if is_sprung => &[(X, Hold), (Y, Hold), (Angle, Spring)],
            JointKind::Weld => &[(X, Hold), (Y, Hold), (Angle, Hold)],
            JointKind::Rod => &[(Length, Hold)],
            JointKind::Rope => &[(Length, Limit)],
            JointKind::Spring => &[(Length, Spring)],
        };
        (0..).zip(table).filter_map(move |(place, &(gauge, duty))| {
            let is_wanted = match duty {
                Hold => true,
                Limit => tuning.limits.is_some() || gauge == Length,
                Motor => tuning.motor_strength > 0.0,
                _ => is_sprung || gauge == Length,
            };
            is_wanted.then_some(Self {
                source: slot as u16,
                place,
                gauge,
                duty,
                ends,
                ..Self::ZERO
            })
        })
    }

    pub(super) fn of_contact(duty: Duty, source: usize, place: u8, ends: [Partner; 2]) -> Self {
        Self {
            source: source as u16,
            place,
            gauge: Gauge::Along,
            duty,
            ends,
            ..Self::ZERO
        }
    }

    /// One that does nothing, and has nothing left of its last aim: no copy or save keeps that.
    pub(super) fn idle(&self) -> Self {
        Self {
            source: self.source,
            place: self.place,
            gauge: self.gauge,
            duty: self.duty,
            ends: self.ends,
            envelope: self.envelope,
            ..Self::ZERO
        }
    }

    /// The rows of each joint among a block's own.
    pub(super) fn by_joint(rows: &[Self]) -> impl Iterator<Item = &[Self]> {
        rows.chunk_by(|a, b| a.source == b.source)
    }

    pub(super) fn source(&self) -> usize {
        self.source.into()
    }

    pub(super) fn place(&self) -> usize {
        self.place.into()
    }

    pub(super) fn is_angular(&self) -> bool {
        self.gauge == Gauge::Angle
    }

    /// How fast these motions of its ends add to what it measures.
    #[inline]
    pub(super) fn opening(&self, [own, other]: [Motion; 2]) -> f32 {
        (own.velocity - other.velocity).dot(self.direction) + own.spin * self.arms[0]
            - other.spin * self.arms[1]
    }

    /// What an impulse does to each end, given their inverse masses and inertias.
    #[inline]
    pub(super) fn responses(&self, impulse: f32, inverses: [[f32; 2]; 2]) -> [Motion; 2] {
        [(0, impulse), (1, -impulse)].map(|(end, impulse)| Motion {
            velocity: self.direction * (impulse * inverses[end][0]),
            spin: self.arms[end] * impulse * inverses[end][1],
        })
    }
}

impl Equation for Row {
    #[inline]
    fn envelope(&self) -> Envelope {
        self.envelope
    }

    #[inline]
    fn is_active(&self) -> bool {
        self.is_active
    }

    #[inline]
    fn inverse_pivot(&self) -> f32 {
        self.inverse_pivot
    }

    #[inline]
    fn change(&mut self) -> &mut f32 {
        &mut self.change
    }
}

/// What the rows act on. Without the balls, a row that ends on one does nothing. A ball counts as
/// having a radius of 1, so that its spin is the speed of its rim.
pub(super) struct Ends<'r, 's, 'a> {
    pub members: &'r mut [Member],
    pub balls: Option<&'r mut Substep<'s, 'a>>,
    /// How far into the step the bodies have come.
    pub seconds: f32,
}

impl Ends<'_, '_, '_> {
    pub fn is_awake(&self, row: &Row) -> bool {
        self.members[row.ends[0].body_slot()].body.is_awake()
    }

    #[inline]
    pub fn is_stirred(&self, row: &Row, pass: &Pass) -> bool {
        (row.ends.iter()).any(|end| {
            self.members
                .get(end.body_slot())
                .is_some_and(|member| member.stirred_for >= pass.number)
        })
    }

    /// The pose, the angle and the motion of one end of a joint, if it is at hand.
    pub fn state(&self, member: &JointMember, end: Partner) -> Option<(Pose, f32, Motion)> {
        if let Some(Member { body, .. }) = self.members.get(end.body_slot()) {
            return Some((body.pose(), body.angle(), body.motion));
        }
        if let Thing::Point(point) = member.joint.to {
            return Some((Pose::at(point), 0.0, Motion::ZERO));
        }
        let all = self.balls.as_ref().filter(|_| member.has_guest)?;
        let position = all.balls.get(end.slot())?.position_at(1.0);
        Some((
            Pose::at(position),
            0.0,
            Motion::straight(member.ball_velocity),
        ))
    }

    /// The inverse mass and inertia of each end.
    #[inline]
    pub fn inverses(&self, row: &Row) -> [[f32; 2]; 2] {
        row.ends.map(|end| match self.members.get(end.body_slot()) {
            Some(member) => [member.body.inverse_mass, member.inverse_inertia],
            None => (self.balls.as_ref())
                .and_then(|all| all.balls.get(end.slot()))
                .map_or([0.0; 2], |ball| [ball.inverse_mass, ball.rim_response()]),
        })
    }

    /// A ball has no change apart from its velocity, so that stands for it.
    #[inline]
    pub fn changes(&self, row: &Row) -> [Motion; 2] {
        row.ends.map(
            |end| match (self.members.get(end.body_slot()), &self.balls) {
                (Some(member), _) => member.change,
                (None, Some(all)) if !end.is_wall() => Motion {
                    velocity: all.balls[end.slot()].velocity,
                    spin: all.balls[end.slot()].rim_speed,
                },
                _ => Motion::ZERO,
            },
        )
    }

    /// Gives a row's ends an impulse.
    #[inline]
    pub fn push(&mut self, row: &Row, impulse: f32, pass: &Pass) {
        for (end, response) in row
            .ends
            .into_iter()
            .zip(row.responses(impulse, self.inverses(row)))
        {
            if let Some(member) = self.members.get_mut(end.body_slot()) {
                member.nudge(response, pass);
            } else if let Some(ball) = self
                .balls
                .as_mut()
                .and_then(|all| all.balls.get_mut(end.slot()))
            {
                ball.velocity += response.velocity;
                ball.rim_speed += response.spin;
                // What else holds the ball has to answer that.
                self.members[row.ends[0].body_slot()].stir(response.velocity.extent(), pass);
            }
        }
    }
}
