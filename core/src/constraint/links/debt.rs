//! Keeps blows from stretching springs for nothing.
//!
//! A blow pays for the stretch that it gives a spring along its line. It also swings the spring
//! round, and may slide its ball along a wall. The energy of that stretch comes, once the stride's
//! blows are over, from the motion of the spring's ends past each other, which keeps their momentum.

use super::row::{Row, turn};
use crate::math::{clamp, sqrt};
use crate::model::{BallSlot, Link, LinkKind, Settings};

impl Row {
    /// Notes what a blow pays for, of which a spring takes its answer for `seconds`.
    pub(super) fn note_blow(&mut self, link: &Link, seconds: f32) {
        if self.kind == LinkKind::Spring {
            let stretch = self.length - link.length;
            let growth = -self.softness * self.change * seconds;
            *self.paid.get_or_insert(stretch * stretch) += growth * (2.0 * stretch + growth);
        }
    }

    /// With reduced mass μ, stretch x and speed u, a spring and its ends hold μ·(ω²·x² + u²)/2.
    pub(super) fn settle_debt(&mut self, link: &Link, balls: &mut [BallSlot], settings: &Settings) {
        let Some(paid) = self.paid.take() else {
            return;
        };
        let stretch = self.span_at(link, balls, 1.0, settings).length() - link.length;
        let (parting, omega) = (self.across(|slot| balls[slot].velocity), turn(link, 1.0));
        let owed = omega * omega * (stretch * stretch - paid) / parting.length_squared();
        // Motion that has all but stopped has no direction in which to be paid back.
        let change = parting * (sqrt(1.0 - clamp(owed, -1.0, 1.0)) - 1.0);
        for (slot, impulse) in self.shares(change / self.inverse_mass(balls)) {
            balls[slot].velocity += impulse * balls[slot].inverse_mass;
        }
    }
}
