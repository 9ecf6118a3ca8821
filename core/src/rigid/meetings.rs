//! Reports what bodies enter, leave, touch and cease to touch.
//!
//! Each meeting that has begun is kept, and each step looks anew for those that hold. So every begin
//! has its end, and one that there is no room for has neither.

use super::Solver;
use super::search::near;
use super::store::{Member, Store};
use crate::geometry::{Bounds, Convex, Hull, Pose, touching_distance};
use crate::math::Vec2;
use crate::model::{
    BallId, Balls, BodyId, BodyPart, Crossing, Event, Handle, Meeting, ObstacleId, ObstacleSlot,
    Partner, PartnerKind, Thing, flag,
};

#[derive(Clone, Copy)]
pub(crate) struct OpenMeeting {
    pub(super) key: Key,
    /// The partner's, which may have been removed.
    serial: u32,
    has_begun: bool,
    /// Whether it holds at the end of this step.
    holds: bool,
}

/// They are kept in the order of this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub body: u16,
    partner: Partner,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Sensor,
    BodyAsks,
    BallAsks,
}

impl OpenMeeting {
    /// One whose begin has been told.
    pub(super) fn begun(body: u16, other: Thing, kind: Kind) -> Option<Self> {
        let (partner, serial) = match other {
            Thing::Ball(id) => (Partner::ball(id.index()), id.0.serial),
            Thing::Body(id) => (Partner::body(id.index()), id.0.serial),
            Thing::Obstacle(id) => (Partner::obstacle(id.0.slot), id.0.serial),
            Thing::Edge(side) => (Partner::edge(side), 0),
            Thing::Point(_) => return None,
        };
        Some(Self {
            key: Key {
                body,
                partner,
                kind,
            },
            serial,
            has_begun: true,
            holds: false,
        })
    }

    /// What its body meets.
    pub(super) fn other(&self) -> Thing {
        let handle = |slot| Handle::new(slot, self.serial);
        match self.key.partner.kind() {
            PartnerKind::Ball(slot) => Thing::Ball(BallId(handle(slot))),
            PartnerKind::Body(slot) => Thing::Body(BodyId(handle(slot))),
            PartnerKind::Obstacle(slot) => Thing::Obstacle(ObstacleId(handle(slot))),
            PartnerKind::Edge(side) => Thing::Edge(side),
        }
    }

    /// The events of its begin and of its end.
    fn events(&self, members: &[Member]) -> [Event; 2] {
        let (slot, other) = (usize::from(self.key.body), self.other());
        let subject = members[slot].body.id(slot);
        match (self.key.kind, other) {
            (Kind::Sensor, Thing::Obstacle(sensor)) => [Event::BodyEnter, Event::BodyLeave]
                .map(|event| event(Crossing { subject, sensor })),
            (Kind::BallAsks, Thing::Ball(ball)) => {
                [Event::TouchBegin, Event::TouchEnd].map(|event| {
                    event(Meeting {
                        subject: ball,
                        other: subject.into(),
                    })
                })
            }
            _ => [Event::BodyTouchBegin, Event::BodyTouchEnd]
                .map(|event| event(Meeting { subject, other })),
        }
    }
}

impl Store<'_> {
    /// Ends the meetings of something that is being removed.
    pub(crate) fn end_meetings_with(&mut self, partner: Partner, tell: &mut dyn FnMut(Event)) {
        self.meetings.retain(|meeting| {
            let is_over =
                meeting.key.partner == partner || Partner::body(meeting.key.body.into()) == partner;
            if is_over {
                tell(meeting.events(self.members)[1]);
            }
            !is_over
        });
    }
}

impl Solver<'_> {
    /// Notes a meeting, which either `holds` now or has been had in passing.
    fn meet(&mut self, slot: usize, partner: Partner, serial: u32, kind: Kind, holds: bool) {
        let (key, meetings) = (
            Key {
                body: slot as u16,
                partner,
                kind,
            },
            &mut self.store.meetings,
        );
        match meetings.binary_search_by_key(&key, |meeting| meeting.key) {
            Ok(place) => meetings[place].holds |= holds,
            Err(place) => {
                let is_lost = meetings
                    .insert(
                        place,
                        OpenMeeting {
                            key,
                            serial,
                            has_begun: false,
                            holds,
                        },
                    )
                    .is_err();
                self.overflow = self.overflow.saturating_add(is_lost.into());
            }
        }
    }

    /// Notes that the two of the pair at this place touch, if either asks.
    fn meet_in_pair(&mut self, place: usize, holds: bool) {
        let pair = &self.store.pairs[place];
        let asks = |slot: usize| {
            self.store
                .members
                .get(slot)
                .is_some_and(|member| member.body.nature.touch_events)
        };
        let (slot, partner) = match pair.slots() {
            [own, _] if asks(own) => (own, pair.key.partner),
            [own, other] if asks(other) => (other, Partner::body(own)),
            _ => return,
        };
        let serial = match self.scene().thing(partner) {
            Some(Thing::Body(BodyId(handle)) | Thing::Obstacle(ObstacleId(handle))) => {
                handle.serial
            }
            _ => 0,
        };
        self.meet(slot, partner, serial, Kind::BodyAsks, holds);
    }

    /// Notes the touches of a blow, which may be over by the step's end.
    pub(super) fn meet_in_blow(&mut self) {
        for place in 0..self.store.pairs.len() {
            let pair = &self.store.pairs[place];
            if pair.solved.is_some() && pair.resultant().is_some() {
                self.meet_in_pair(place, false);
            }
        }
    }

    /// Notes that a ball and a body touch, if either asks.
    pub(super) fn meet_ball(&mut self, slot: usize, ball: usize, balls: &Balls<'_>, holds: bool) {
        let kind = match (
            balls.slots[ball].is(flag::TELLS_TOUCHES),
            self.store.members[slot].body.nature.touch_events,
        ) {
            (true, _) => Kind::BallAsks,
            (false, true) => Kind::BodyAsks,
            (false, false) => return,
        };
        self.meet(
            slot,
            Partner::ball(ball),
            balls.profiles[ball].id(ball).0.serial,
            kind,
            holds,
        );
    }

    /// Reports the meetings that the step has begun and ended.
    pub(super) fn report_meetings(
        &mut self,
        balls: &Balls<'_>,
        has_sensors: bool,
        tell: &mut dyn FnMut(Event),
    ) {
        let some_ask = self
            .store
            .members
            .iter()
            .any(|member| member.is_live() && member.body.nature.touch_events);
        if some_ask {
            self.find_touching_pairs();
        }
        self.find_touching_balls(balls, some_ask);
        if has_sensors {
            (0..self.store.members.len()).for_each(|slot| self.find_sensors(slot));
        }
        self.store.meetings.retain_mut(|meeting| {
            let holds = core::mem::take(&mut meeting.holds);
            if !(holds && meeting.has_begun) {
                let [begin, end] = meeting.events(self.store.members);
                let events = [
                    (!meeting.has_begun).then_some(begin),
                    (!holds).then_some(end),
                ];
                events.into_iter().flatten().for_each(&mut *tell);
            }
            meeting.has_begun = true;
            holds
        });
    }

    fn find_touching_pairs(&mut self) {
        for place in 0..self.store.pairs.len() {
            let pair = &self.store.pairs[place];
            if pair.has_points()[0] && pair.gap() <= touching_distance(pair.grain()) {
                self.meet_in_pair(place, true);
            }
        }
    }

    fn find_touching_balls(&mut self, balls: &Balls<'_>, some_bodies_ask: bool) {
        let askers = if some_bodies_ask {
            flag::LIVE
        } else {
            flag::TELLS_TOUCHES
        };
        for (ball_slot, (ball, profile)) in balls
            .slots
            .iter()
            .zip(balls.profiles)
            .enumerate()
            .filter(|(_, (ball, _))| ball.is(askers))
        {
            let (store, reach, mut count) = (
                &mut self.store,
                ball.radius + touching_distance(ball.radius),
                0,
            );
            let area = Bounds::point(ball.position).grown(reach);
            near(
                store.rank,
                store.upkeep.axis,
                area,
                self.stage.settings,
                |slot, shift| {
                    let body = &store.members[slot].body;
                    if body.meets(profile.layers, profile.mask)
                        && body.nearest(store.parts, ball.position + shift).distance <= reach
                        && let Some(place) = store.indices.get_mut(count)
                    {
                        (*place, count) = (slot as u16, count + 1);
                    }
                },
            );
            (0..count).for_each(|place| {
                self.meet_ball(self.store.indices[place].into(), ball_slot, balls, true)
            });
        }
    }

    fn find_sensors(&mut self, slot: usize) {
        let (obstacles, seconds) = (self.stage.obstacles, self.tempo.step_dt());
        let member = self.store.members[slot];
        if !member.is_live() {
            return;
        }
        let body = &member.body;
        let before = Pose {
            position: body.previous,
            heading: Vec2::from_angle(body.angle() - body.last_turn, 1.0),
        };
        obstacles.search(
            Bounds::swept(body.previous, body.position, body.reach + 1.0),
            body.nature.mask,
            |node, sensor| {
                if !sensor.state.sensor {
                    return;
                }
                let (parts, after) = (&self.store.parts[body.parts()], sensor.pose_after(seconds));
                let poses = [(before, sensor.pose()), (body.pose(), after)]
                    .map(|(own, theirs)| theirs.relative(own));
                let holds = parts.iter().any(|part| {
                    sensor.overlaps_hull(
                        obstacles.points,
                        part.hull().placed(poses[1], &mut Hull::room()),
                    )
                });
                if holds
                    || parts
                        .iter()
                        .any(|part| crosses(part, poses, sensor, obstacles.points))
                {
                    self.meet(
                        slot,
                        Partner::obstacle(node.slot),
                        sensor.serial,
                        Kind::Sensor,
                        holds,
                    );
                }
            },
        );
    }
}

/// Whether a part runs into a sensor between two poses, which are in the sensor's frame.
fn crosses(part: &BodyPart, poses: [Pose; 2], sensor: &ObstacleSlot, pool: &[Vec2]) -> bool {
    if poses[0].position == poses[1].position
        || sensor.overlaps_hull(pool, part.hull().placed(poses[0], &mut Hull::room()))
    {
        return false;
    }
    let (reach, mut crosses) = (part.radius() + sensor.state.thickness(), false);
    sensor.for_pieces(pool, sensor.pieces(), |piece| {
        let [from, to] = poses.map(|pose| pose.to_local(piece.point()));
        crosses |= Convex(part.points())
            .sweep(from, to - from, reach)
            .is_some()
            || part.points().iter().any(|&corner| {
                let [from, to] = poses.map(|pose| pose.to_world(corner));
                piece.sweep(from, to - from, reach).is_some()
            });
    });
    crosses
}
