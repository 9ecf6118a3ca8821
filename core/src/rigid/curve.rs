//! Keeps a contact that rolls or slides round a curve from doing work.
//!
//! Its normal and its arms change as it goes, and a load that lagged behind them would rock a body
//! higher and higher. So it is measured for each sub-step. And as a joint does, it sets out on the
//! chord that brings its two surfaces together again at the next.

use super::pair::{Key, Line, Pair};
use super::scene::Scene;
use crate::math::{clamp, max};
use crate::model::Motion;

impl Scene<'_> {
    /// Whether either of the two has a rounded surface.
    pub(super) fn is_rounded(&self, key: Key) -> bool {
        let is_rounded = |slot: usize, part: usize| {
            let parts = &self.parts[self.members.get(slot)?.body.parts()];
            Some(parts.get(part)?.radius() > 0.0)
        };
        let wall = self.obstacles.of(key.partner);
        is_rounded(key.body.into(), key.part.into()) == Some(true)
            || is_rounded(key.partner.body_slot(), key.piece.into()) == Some(true)
            || wall.is_some_and(|wall| wall.state.radius > 0.0 || wall.state.is_round())
    }

    /// Measures a pair, and adds to each closing speed what a sub-step's chord has to make up for.
    #[inline(never)]
    pub(super) fn follow_curve(&self, pair: &mut Pair) {
        if let Some(manifold) = self.measure(pair) {
            let motions = [self.body(pair.key).motion, self.partner(pair.key).0];
            let (opening, slipping) = pair.curving(manifold.radii, motions);
            if !pair.is_loaded() {
                // Or to run fast along a hollow would be taken for a blow in each sub-step.
                let inverse_mass = pair.inverse_mass(&pair.points[0], self.members);
                pair.points[0].load = max(-opening / inverse_mass, 0.0);
            }
            let ([first, second], dt) = (&mut pair.points, self.tempo.substep_dt);
            first.lead(opening, dt);
            second.lead(opening, dt);
            pair.grip.lead(slipping, dt);
        }
    }
}

impl Line {
    /// To turn back no more than it closes gives no energy, however tight the curve.
    fn lead(&mut self, acceleration: f32, dt: f32) {
        let most = self.closing_speed.abs();
        self.closing_speed += clamp(-0.5 * dt * acceleration, -most, most);
    }
}

impl Pair {
    /// Whether the two move on a curve; or at a corner from which a body hangs, and so can swing.
    #[inline]
    pub(super) fn is_on_a_curve(&self) -> bool {
        let hangs =
            || self.grip.arms[0] > 0.0 || (self.grip.arms[1] < 0.0 && self.key.partner.is_body());
        let touches = || self.has_points()[0] && self.gap() <= 0.0;
        (self.is_rounded || hangs()) && self.pace > 0.0 && (self.is_loaded() || touches())
    }

    /// The accelerations with which the two open and slip while they move evenly.
    ///
    /// With slip s, spins ω and radii r, the normal turns at (s + ω₁r₁ + ω₂r₂)/(r₁ + r₂). That moves
    /// the place of contact over each surface, to where the surface has another velocity.
    fn curving(&self, radii: [f32; 2], motions: [Motion; 2]) -> (f32, f32) {
        let slip = -self.grip.closing(self.normal.perpendicular(), motions);
        let [own, other] = motions.map(|motion| motion.spin);
        let total = radii[0] + radii[1];
        if total == 0.0 {
            return (0.0, 0.0);
        }
        let turning = other + (slip + radii[0] * (own - other)) / total;
        let rolling = radii[0] / total * (radii[1] * (own - other) - slip);
        // A line's arms are the distances across it, so the grip's lie along the normal.
        let inward = |line: &Line| other * other * line.arms[1] - own * own * line.arms[0];
        (
            inward(&self.grip) - own * rolling + other * (rolling + slip) + turning * slip,
            -inward(&self.points[usize::from(self.gaps[1] < self.gaps[0])]),
        )
    }
}
