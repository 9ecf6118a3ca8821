//! Works out which wall a ball hits next, and when.

use super::leg::Loss;
use super::{Sweep, work};
use crate::contact::{Approach, Contact};
use crate::geometry::seam;
use crate::model::{BallSlot, Partner, PartnerKind, flag};
use crate::tuning::{ALIKE, GIVE, SLOP};
use crate::wall::{Course, Traveller, Wall};

/// One ball of a sweep, on its present leg.
pub(super) struct Underway<'s, 'r, 'a> {
    pub sweep: &'s Sweep<'r, 'a>,
    pub slot: usize,
}

impl Sweep<'_, '_> {
    /// A ball that has kept to the flight for which it was looked at, or that moves less than its
    /// radius, is as clear as it was then.
    #[inline(always)]
    pub(super) fn may_meet_obstacles(&self, slot: usize) -> bool {
        let has_strayed = |ball: &BallSlot| {
            (ball.is(flag::HELD | flag::CUSTOM) || self.walls.settings.drag > 0.0)
                && ball.path.length_squared() >= ball.radius * ball.radius
        };
        self.walls.solids.is_some()
            && (self.balls.slots[slot].is(flag::NEAR_OBSTACLE)
                || has_strayed(&self.balls.slots[slot])
                || self.targets.is_some()
                || self.legs[slot].start > 0.0
                || self.legs[slot].is_struck())
    }

    #[inline]
    pub(super) fn course(&self, slot: usize, start: f32) -> Course {
        Course::of(&self.balls.slots[slot], &self.balls.profiles[slot], start)
    }

    /// The first wall on a ball's leg, or the first edge across which it wraps.
    #[inline(never)]
    pub(super) fn first_wall(&mut self, slot: usize) -> Option<(f32, Wall)> {
        self.work.spend(work::walls(&self.balls.slots[slot]));
        let traveller = Underway { sweep: self, slot };
        self.walls.first(
            &self.course(slot, self.legs[slot].start),
            &traveller,
            self.may_meet_obstacles(slot),
        )
    }

    pub(super) fn forecast_walls(&mut self, slot: usize) {
        if !self.legs[slot].has_lost(Loss::Motion)
            && let Some((time, wall)) = self.first_wall(slot)
        {
            self.schedule(slot, wall.partner, time);
        }
    }

    /// Whether a partner is an edge that wraps.
    pub(super) fn wraps(&self, partner: Partner) -> bool {
        matches!(partner.kind(), PartnerKind::Edge(side) if self.walls.settings.edges.wraps(side.axis()))
    }
}

impl Underway<'_, '_, '_> {
    fn is_round(&self, wall: Partner) -> bool {
        let solids = self.sweep.walls.solids;
        solids.is_some_and(|solids| solids.arc(wall, 0.0).is_some())
    }

    /// Whether the ball was struck hard enough to bounce off the wall that it rested on.
    fn bounces_off(&self, contact: &Contact) -> bool {
        let Sweep { balls, walls, .. } = self.sweep;
        let (ball, leg) = (&balls.slots[self.slot], &self.sweep.legs[self.slot]);
        if !leg.is_struck() || leg.is_worn() || contact.is(Contact::HANDED_OVER) {
            return false;
        }
        let surface = walls.surface(contact.partner, ball, contact.normal, leg.start);
        let closing_speed = (surface.velocity - ball.path * walls.tempo.rate).dot(contact.normal);
        closing_speed > 0.0
            && !Approach::is_borne(closing_speed, contact.load, ball.inverse_mass, &walls.tempo)
            && !Approach::to_wall(
                balls,
                self.slot,
                &surface,
                contact.normal,
                0.0,
                closing_speed,
                walls,
            )
            .is_gentle(&walls.tempo)
    }
}

impl Traveller for Underway<'_, '_, '_> {
    fn give(&self, wall: &Wall, is_moving: bool) -> Option<f32> {
        let (ball, leg) = (
            &self.sweep.balls.slots[self.slot],
            &self.sweep.legs[self.slot],
        );
        if self.sweep.wraps(wall.partner) {
            // The stride's end brings in a ball that has lapped the world too often to follow.
            return (!leg.has_lost(Loss::Bounce)).then_some(0.0);
        } else if is_moving && leg.has_lost(Loss::MovingObstacles) {
            return None;
        }
        let is_borne_by = |contact: &Contact| is_moving || wall.is_coplanar(contact.normal);
        let bears = |contact: &&Contact| {
            if wall.is_hollow {
                return contact.partner == wall.partner;
            }
            let likeness = contact.normal.dot(wall.normal);
            contact.partner.is_wall()
                && if wall.at_corner {
                    // A round wall has turned since its contact was made.
                    likeness > ALIKE || (likeness > 0.0 && self.is_round(contact.partner))
                } else {
                    likeness > ALIKE && is_borne_by(contact)
                }
        };
        Some(match self.sweep.contacts.of(self.slot).find(bears) {
            Some(contact) if self.bounces_off(contact) => 0.0,
            Some(contact) if is_borne_by(contact) && !self.is_round(wall.partner) => {
                GIVE * ball.radius
            }
            Some(_) => seam(ball.radius),
            None => {
                // A free ball skims a corner that it meets at a shallow enough angle, as at a seam.
                let (sinking, shallow) = (ball.path.dot(wall.normal), 0.25 * SLOP);
                let skims = wall.at_corner
                    && !is_moving
                    && sinking * sinking < shallow * ball.path.length_squared();
                if skims { shallow * ball.radius } else { 0.0 }
            }
        })
    }

    fn is_struck(&self) -> bool {
        self.sweep.legs[self.slot].is_struck()
    }
}
