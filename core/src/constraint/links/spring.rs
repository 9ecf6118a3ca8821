//! Springs: what one gives in a sub-step, and what it owes after a blow.
//!
//! A blow pays for the stretch that it gives a spring along its line. It also swings the spring
//! round, and may slide its ball along a wall. The energy of that stretch comes, once the stride's
//! blows are over, from the motion of the spring's ends past each other, which keeps their momentum.
//! What that cannot pay for is undone, as a rod's stretch is.

use core::f32::consts::TAU;

use super::hold::{Moment, Substep};
use super::row::Row;
use crate::constraint::MOST_FREQUENCY;
use crate::constraint::lead::carry;
use crate::contact::Contacts;
use crate::math::{clamp, max, min, sqrt};
use crate::model::{BallSlot, Link, LinkSlot, Settings, flag};

/// The angle of its swing that a spring goes through in `seconds`.
pub(super) fn turn(spring: &Link, seconds: f32) -> f32 {
    TAU * min(spring.frequency, MOST_FREQUENCY) * seconds
}

impl Substep<'_, '_> {
    /// A spring's force in a sub-step is that of its mean stretch, which keeps its energy, so that no
    /// web of springs blows up. With stiffness k, damping c, stretch x, and speeds u and v before and
    /// after an impulse for the time t: λ = −k·t·x − k·h²·v/4 + k·h²·u/4 − c·t·(v + u)/2.
    /// The second term is of the sub-step that begins, and the third of the one that ends.
    pub(super) fn tune_spring(&self, row: &mut Row, link: &Link) {
        let is_in_flight = row.balls().all(|slot| !self.balls[slot].is(flag::BORNE));
        let last = row.across(|slot| self.leads[slot].last_velocity());
        // As for gravity, a spring in flight has half a sub-step at each end of the stride.
        let (share, before) = match (self.moment, is_in_flight) {
            (Moment::Start, true) => (0.5, (last + self.parting_velocity(row)) * 0.5),
            (Moment::End, true) => (0.5, last),
            (Moment::End, false) => (0.0, self.parting_velocity(row)),
            _ => (1.0, last),
        };
        let (h, count) = (self.walls.tempo.substep_dt, row.balls().count() as f32);
        let keep = row.balls().map(|slot| self.leads[slot].keep()).sum::<f32>() / count;
        let turn = turn(link, h);
        let (inertia, damping) = (0.25 * turn * turn, share * link.damping_ratio * turn);
        let (beginning, ending) = match self.moment {
            Moment::Start => (inertia, 0.0),
            Moment::Within(_) => (inertia, inertia),
            Moment::End => (0.0, inertia),
            Moment::After => return,
        };
        let pull = share * turn * turn / h * (row.length - link.length);
        // The equation divides by it. So small a resistance changes nothing but for rounding.
        let resistance = max(beginning + damping, f32::EPSILON);
        row.resist(resistance * carry(keep), self.balls);
        row.bias = (pull + (damping - ending) * before.dot(row.direction)) / resistance;
    }
}

impl Row {
    /// Has a spring resist its ends' motion as `resistance` times their mass would.
    pub(super) fn resist(&mut self, resistance: f32, balls: &[BallSlot]) {
        self.is_active = resistance > 1e-12;
        if self.is_active {
            self.softness = self.inverse_mass(balls) / resistance;
        }
    }

    /// Notes what a blow pays for, of which a spring takes its answer for `seconds`.
    pub(super) fn note_blow(&mut self, link: &Link, seconds: f32) {
        if self.is_spring() && self.is_active {
            let stretch = self.length - link.length;
            let growth = -self.softness * self.change * seconds;
            *self.paid.get_or_insert(stretch * stretch) += growth * (2.0 * stretch + growth);
        }
    }

    /// With reduced mass μ, stretch x and speed u, a spring and its ends hold μ·(ω²·x² + u²)/2.
    pub(super) fn settle_debt(
        &mut self,
        slot: &LinkSlot,
        balls: &mut [BallSlot],
        contacts: &Contacts<'_>,
        settings: &Settings,
    ) {
        let Some(paid) = self.paid else {
            return;
        };
        let (link, length) = (
            &slot.link,
            self.span_at(slot, balls, 0.0, settings).length(),
        );
        let (parting, omega) = (self.across(|slot| balls[slot].velocity), turn(link, 1.0));
        let (stretch, funds) = (
            length - link.length,
            parting.length_squared() / (omega * omega),
        );
        let owed = (stretch * stretch - paid) / funds;
        // Motion that has all but stopped has no direction in which to be paid back.
        let change = parting * (sqrt(1.0 - clamp(owed, -1.0, 1.0)) - 1.0);
        // A body would not stop the move, which could pull the ball through it.
        let is_on_a_body = |slot| contacts.of(slot).any(|contact| contact.partner.is_body());
        self.paid = (!self.balls().any(is_on_a_body)).then_some(clamp(
            paid + funds,
            0.0,
            stretch * stretch,
        ));
        let mass = 1.0 / self.inverse_mass(balls);
        for (slot, impulse) in self.shares(change * mass) {
            balls[slot].velocity += impulse * balls[slot].inverse_mass;
        }
    }
}
