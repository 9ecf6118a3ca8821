//! The bodies and the heavier balls that bear on a linkage, as rows of its equation.
//!
//! A pass sees a linked ball without what it is linked to. Under something heavy it would find the
//! load too late, and then keep it too long: that would sink in, and be thrown off again.

use super::Linkages;
use super::hold::Substep;
use super::order::Linkage;
use super::row::{Row, Source};
use crate::constraint::Host;
use crate::contact::Contacts;
use crate::math::{Vec2, max, min};
use crate::model::{BallSlot, flag};
use crate::tuning::GIVE;

impl Linkages<'_> {
    /// Lists the rows of the contacts anew.
    pub(super) fn list_contacts(&mut self, balls: &[BallSlot], contacts: &Contacts<'_>) {
        self.linkages.iter_mut().for_each(Linkage::clear_contacts);
        for slot in (0..balls.len()).filter(|&slot| balls[slot].is(flag::HELD)) {
            for place in contacts.places(slot) {
                let contact = &contacts.pool[place];
                let other = contact.partner.slot();
                let lighter = match balls.get(other).filter(|other| other.is(flag::HELD)) {
                    Some(ball) if ball.inverse_mass > balls[slot].inverse_mass => other,
                    Some(ball) if ball.inverse_mass < balls[slot].inverse_mass => slot,
                    None if contact.partner.is_body() => slot,
                    _ => continue,
                };
                if balls[lighter].is(flag::LINKED)
                    && let Some(linkage) = self.linkage_of(lighter)
                {
                    self.linkages[linkage]
                        .add_contact(self.rows, Row::of_contact(place, slot, contact));
                }
            }
        }
    }
}

impl Substep<'_, '_> {
    /// The place of a row's contact, if it has one and its partner is at hand.
    fn contact_of(&self, row: &Row) -> Option<usize> {
        match row.source {
            Source::Contact(place) => Some(place.into()),
            Source::Body(place) if self.hosts.is_some() => Some(place.into()),
            _ => None,
        }
    }

    /// The body that a row bears on, if it does.
    #[inline]
    pub(super) fn host(&self, row: &Row) -> Option<Host> {
        let Source::Body(place) = row.source else {
            return None;
        };
        let contact = &self.contacts.pool[usize::from(place)];
        Some(self.hosts.as_ref()?.under(&self.balls[row.ball()], contact))
    }

    /// Starts each contact's row with the load that it has given already.
    pub(super) fn take_over_loads(&self, rows: &mut [Row]) {
        for row in rows {
            if let Some(place) = self.contact_of(row) {
                let contact = &self.contacts.pool[place];
                (row.direction, row.given) = (-contact.normal, contact.normal * contact.load);
                (row.impulse, row.is_active) = (-contact.load, contact.is_loaded());
                row.bias = -contact.allowance();
            } else if let Source::Body(_) = row.source {
                (row.given, row.impulse) = (Vec2::ZERO, 0.0);
                (row.bias, row.is_active) = (f32::MIN, false);
            }
        }
    }

    /// Leaves each contact the load that its row has found, to be repeated like any other.
    pub(super) fn hand_back_loads(&mut self, rows: &[Row]) {
        let dt = self.walls.tempo.substep_dt;
        for row in rows {
            let Some(place) = self.contact_of(row) else {
                continue;
            };
            let contact = &mut self.contacts.pool[place];
            let load = max(-row.impulse, 0.0);
            // The passes over the balls skip what bears nothing, so its grip has to end here.
            let grips = load > 0.0 || contact.partner.is_body();
            let released = if grips { 0.0 } else { contact.grip };
            let more = contact.normal * (load - contact.load);
            let rubbed = contact.normal.perpendicular() * -released;
            (contact.load, contact.grip) = (load, contact.grip - released);
            for (slot, sign) in row.balls().zip([1.0, -1.0]) {
                let ball = &mut self.balls[slot];
                self.leads[slot].repeat(more * (sign * ball.inverse_mass));
                ball.velocity += rubbed * (sign * ball.inverse_mass);
                ball.rim_speed += 2.0 * released * ball.inverse_mass;
                if load > 0.0 {
                    ball.bear(load / dt);
                }
            }
        }
    }

    /// Ends a sub-step. To repeat a blow would fling the lighter ball too far for its links to be
    /// solved, so what is repeated grows only by a harmless load at a time.
    pub(super) fn forget_blows(&mut self, rows: &mut [Row]) {
        for row in rows {
            let (Source::Contact(place) | Source::Body(place)) = row.source else {
                continue;
            };
            let contact = &mut self.contacts.pool[usize::from(place)];
            let harmless = row.balls().map(|slot| {
                let ball = &self.balls[slot];
                GIVE * ball.radius / (ball.inverse_mass * self.walls.tempo.substep_dt)
            });
            let load = min(row.repeated + harmless.fold(f32::MAX, min), contact.load);
            row.repeated = load;
            let change = contact.normal * (load - core::mem::replace(&mut contact.load, load));
            for (slot, impulse) in row.shares(change) {
                self.leads[slot].repeat(impulse * self.balls[slot].inverse_mass);
            }
        }
    }
}
