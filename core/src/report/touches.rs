//! Reports when balls that ask for it begin and end touching.
//!
//! As for sensors, nothing is stored: each step and each change is put to one test before and after.

use core::ops::ControlFlow;

use super::Reporter;
use crate::broad::{Neighbours, Track};
use crate::geometry::{Bounds, Disc, touching_distance};
use crate::math::{Vec2, min};
use crate::model::{
    BallId, BallSlot, Balls, Event, Meeting, ObstacleSlot, Partner, PartnerKind, Profile, Settings,
    Side, Tempo, Thing, flag,
};

/// A ball as sensors and touches see it.
#[derive(Clone, Copy)]
pub(crate) struct Presence {
    pub id: BallId,
    pub disc: Disc,
    pub layers: u8,
    pub mask: u8,
    pub tells_touches: bool,
}

impl Presence {
    /// `None` for a vacant slot.
    pub fn of(slot: usize, ball: &BallSlot, profile: &Profile) -> Option<Self> {
        ball.is(flag::LIVE).then(|| Self {
            id: profile.id(slot),
            disc: ball.disc(),
            layers: profile.layers,
            mask: profile.mask,
            tells_touches: ball.is(flag::TELLS_TOUCHES),
        })
    }

    /// The farthest from its centre that it touches a wall.
    pub fn reach(&self) -> f32 {
        self.disc.radius + touching_distance(self.disc.radius)
    }

    pub fn touches_ball(&self, other: &Self, settings: &Settings) -> bool {
        let (a, b) = (self.disc, other.disc);
        let reach = a.radius + b.radius + touching_distance(min(a.radius, b.radius));
        settings.short_way(a.centre - b.centre).length_squared() <= reach * reach
            && self.mask & other.layers != 0
            && other.mask & self.layers != 0
    }

    pub fn touches_edge(&self, side: Side, settings: &Settings) -> bool {
        settings.edges.bounces(side)
            && side.distance(self.disc.centre, settings.size) <= self.reach()
    }

    /// As the obstacle is `seconds` from now.
    pub fn touches_obstacle(&self, obstacle: &ObstacleSlot, pool: &[Vec2], seconds: f32) -> bool {
        let pose = obstacle.pose_after(seconds);
        obstacle
            .touches(pool, pose, self.disc, self.mask)
            .next()
            .is_some()
    }

    /// How a touch with a wall is reported, if it is.
    pub fn meeting(&self, wall: Thing) -> Option<Meeting> {
        self.tells_touches.then_some(Meeting {
            subject: self.id,
            other: wall,
        })
    }

    /// How a touch with a ball is reported: by the one that asks, or of two by the lower slot.
    pub fn meeting_with(&self, other: &Self) -> Option<Meeting> {
        let [lower, higher] = if self.id < other.id {
            [self, other]
        } else {
            [other, self]
        };
        (lower.meeting(higher.id.into())).or_else(|| higher.meeting(lower.id.into()))
    }
}

/// An end of the step.
#[derive(Clone, Copy)]
enum When {
    Before,
    After { seconds: f32 },
}

impl Reporter<'_> {
    /// Begins a touch at an impact, which may be over by the step's end.
    #[inline(never)]
    pub fn struck(&mut self, balls: &Balls<'_>, slot: usize, partner: Partner) {
        if let Some((meeting, false)) = self.touch(balls, slot, partner, When::Before) {
            self.tell_once(Event::TouchBegin(meeting));
        }
    }

    /// Reports the touches that the step has begun and ended. `neighbours` is empty.
    #[inline(never)]
    pub fn touches(&mut self, balls: &Balls<'_>, neighbours: &mut Neighbours<'_>, tempo: &Tempo) {
        let after = When::After {
            seconds: tempo.step_dt(),
        };
        self.end_bounces(balls, after);
        for (slot, ball) in balls
            .slots
            .iter()
            .enumerate()
            .filter(|(_, ball)| ball.is(flag::LIVE))
        {
            let track = Track {
                start: ball.previous,
                path: ball.position - ball.previous,
                radius: ball.radius + touching_distance(ball.radius),
            };
            neighbours.insert(slot, track);
            let _ = neighbours.look(slot, track, &mut |other, _| {
                if (ball.flags | balls.slots[other].flags) & flag::TELLS_TOUCHES != 0 {
                    self.compare(balls, slot, Partner::ball(other), after);
                }
                ControlFlow::Continue(())
            });
            if ball.is(flag::TELLS_TOUCHES) {
                self.compare_walls(balls, slot, after);
            }
        }
    }

    fn compare_walls(&mut self, balls: &Balls<'_>, slot: usize, after: When) {
        for side in self.settings.edges.walls() {
            self.compare(balls, slot, Partner::edge(side), after);
        }
        let (ball, mut first) = (&balls.slots[slot], 0);
        let area = Bounds::swept(ball.previous, ball.position, ball.radius + 1.0);
        while let Some(obstacle) = self
            .obstacles
            .and_then(|obstacles| obstacles.next_in(area, first))
        {
            self.compare(balls, slot, Partner::obstacle(obstacle as u16), after);
            first = obstacle + 1;
        }
    }

    /// Ends the touches that impacts began, and that have not lasted.
    fn end_bounces(&mut self, balls: &Balls<'_>, after: When) {
        for place in self.earlier_events..self.events.len() {
            let Some(&mut Event::TouchBegin(meeting)) = self.events.get_mut(place) else {
                continue;
            };
            let partner = match meeting.other {
                Thing::Ball(other) => Partner::ball(other.index()),
                Thing::Obstacle(obstacle) => Partner::obstacle(obstacle.index() as u16),
                Thing::Edge(side) => Partner::edge(side),
                Thing::Point(_) | Thing::Body(_) => continue,
            };
            if let Some((_, false)) = self.touch(balls, meeting.subject.index(), partner, after) {
                self.events.push(Event::TouchEnd(meeting));
            }
        }
    }

    fn compare(&mut self, balls: &Balls<'_>, slot: usize, partner: Partner, after: When) {
        match [When::Before, after].map(|when| self.touch(balls, slot, partner, when)) {
            [Some((meeting, false)), Some((_, true))] => self.tell_once(Event::TouchBegin(meeting)),
            [Some((meeting, true)), Some((_, false))] => self.tell_once(Event::TouchEnd(meeting)),
            _ => {}
        }
    }

    /// Reports an event, unless this step has done so.
    fn tell_once(&mut self, event: Event) {
        let mut places = self.earlier_events..self.events.len();
        if !places.any(|place| {
            self.events
                .get_mut(place)
                .is_some_and(|told| *told == event)
        }) {
            self.events.push(event);
        }
    }

    /// If a touch of these two is reported: how, and whether they touch.
    #[inline(never)]
    fn touch(
        &self,
        balls: &Balls<'_>,
        slot: usize,
        partner: Partner,
        when: When,
    ) -> Option<(Meeting, bool)> {
        let presence = |slot: usize| {
            let ball = balls.slots.get(slot)?;
            let mut presence = Presence::of(slot, ball, balls.profiles.get(slot)?)?;
            if let When::Before = when {
                presence.disc.centre = ball.previous;
            }
            Some(presence)
        };
        let ball = presence(slot)?;
        let with_wall = || ball.meeting(self.thing(balls.profiles, partner)?);
        Some(match partner.kind() {
            PartnerKind::Ball(other) => {
                let other = presence(other)?;
                (
                    ball.meeting_with(&other)?,
                    ball.touches_ball(&other, self.settings),
                )
            }
            // The bodies keep their own account.
            PartnerKind::Body(_) => return None,
            PartnerKind::Edge(side) => (with_wall()?, ball.touches_edge(side, self.settings)),
            PartnerKind::Obstacle(obstacle) => {
                let seconds = match when {
                    When::Before => 0.0,
                    When::After { seconds } => seconds,
                };
                (
                    with_wall()?,
                    self.obstacles?.touches(obstacle, &ball, seconds),
                )
            }
        })
    }
}
