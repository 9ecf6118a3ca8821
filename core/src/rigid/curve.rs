//! Keeps a contact that rolls or slides round a curve from doing work.
//!
//! Its normal and its arms change as it goes, and a load that lagged behind them would rock a body
//! higher and higher. So it is measured for each sub-step. And as a joint does, it sets out on the
//! chord that brings its two surfaces together again at the next.

use super::Solver;
use super::pair::{Key, Line, Pair};
use super::scene::Scene;
use crate::geometry::slop;
use crate::math::{clamp, max, min};
use crate::model::Motion;
use crate::tuning::ALIKE;
use crate::wall::Solids;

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

    /// Measures a pair, and the curve that it is on.
    #[inline(never)]
    pub(super) fn measure_curve(&self, pair: &mut Pair) -> Option<Curve> {
        let manifold = self.measure(pair)?;
        let motions = [self.body(pair.key).motion, self.partner(pair.key).0];
        let mut curve = pair.curving(manifold.radii, motions);
        if !pair.is_loaded() {
            // Or to run fast along a hollow would be taken for a blow in each sub-step.
            let inverse_mass = pair.inverse_mass(&pair.points[0], self.members);
            pair.points[0].load = max(-curve.opening / inverse_mass, 0.0);
        }
        let left = if manifold.is_in_a_hollow() {
            self.time_to_the_end(pair, curve.turning - motions[1].spin)
        } else {
            None
        };
        curve.lead_time = lead_time(left, self.tempo.substep_dt);
        Some(curve)
    }

    /// In seconds, for a contact that goes round the inside of an arc at `rate` rad/s.
    fn time_to_the_end(&self, pair: &Pair, rate: f32) -> Option<f32> {
        let arc = self.obstacles.arc(pair.key.partner, self.seconds)?;
        let inward = arc.centre - arc.ends?[usize::from(rate > 0.0)];
        let time = pair.normal.cross(inward) / (arc.radius * rate);
        (time >= 0.0 && pair.normal.dot(inward) > 0.0).then_some(time)
    }
}

/// For how many seconds of turning a chord makes up, in sub-steps of `dt`, if the curve ends in `left`.
///
/// The last one sets out along the last tangent. It can turn back no more than it closes, so the one
/// before it may have to turn less.
fn lead_time(left: Option<f32>, dt: f32) -> f32 {
    match left {
        Some(left) if left < dt => left,
        Some(left) if left < 2.0 * dt => min(2.0 * dt - left, 0.5 * dt),
        _ => 0.5 * dt,
    }
}

impl Solver<'_> {
    /// The restitution of a blow that only a round wall's bend has caused. On that wall it sets the
    /// body on its chord, and on what continues that wall there is none.
    #[inline(never)]
    pub(super) fn bounce_in_a_bend(&mut self, place: usize) -> Option<f32> {
        let (scene, pairs) = self.scene_and_pairs();
        let is_round = |pair: &Pair| pair.round_wall(&scene.obstacles).is_some();
        let pair = &mut pairs[place];
        if is_round(pair)
            && let Some(curve) = scene.measure_curve(pair)
            && curve.explains(pair, scene.tempo.substep_dt)
        {
            let rebound = -curve.opening * curve.lead_time;
            return Some(clamp(rebound / pair.points[0].closing_speed, 0.0, 1.0));
        }
        let pair = &pairs[place];
        let is_continued = |bend: &Pair| {
            bend.key.body == pair.key.body
                && is_round(bend)
                && bend.normal.dot(pair.normal) > ALIKE
                && pair.points[0].closing_speed
                    < bend.borne_speed(&bend.points[0], scene.members, &scene.tempo)
        };
        pairs.iter().any(is_continued).then_some(0.0)
    }
}

/// What happens to a contact while its two move evenly.
#[derive(Clone, Copy, Default)]
pub(super) struct Curve {
    /// The accelerations with which they open and slip.
    opening: f32,
    slipping: f32,
    /// How fast the normal turns, in rad/s.
    turning: f32,
    /// For how many seconds of that a chord has to make up.
    lead_time: f32,
}

impl Curve {
    /// Whether a pair closes no faster than it would `seconds` after setting out along a tangent.
    #[inline]
    pub fn explains(&self, pair: &Pair, seconds: f32) -> bool {
        (pair.points.iter()).all(|line| line.closing_speed <= -self.opening * seconds)
    }

    /// Adds to each closing speed what the chord has to make up for.
    #[inline(never)]
    pub fn lead(&self, pair: &mut Pair) {
        let [first, second] = &mut pair.points;
        for (line, acceleration) in [
            (first, self.opening),
            (second, self.opening),
            (&mut pair.grip, self.slipping),
        ] {
            // To turn back no more than it closes gives no energy, however tight the curve.
            let most = line.closing_speed.abs();
            line.closing_speed += clamp(-self.lead_time * acceleration, -most, most);
        }
    }
}

impl Pair {
    /// Whether the two move on a curve; or at a corner from which a body hangs, and so can swing.
    #[inline]
    pub(super) fn is_on_a_curve(&self) -> bool {
        let hangs =
            || self.grip.arms[0] > 0.0 || (self.grip.arms[1] < 0.0 && self.key.partner.is_body());
        let touches = || self.has_points()[0] && self.gap() <= slop(self.grain());
        (self.is_rounded || hangs()) && self.pace > 0.0 && (self.is_loaded() || touches())
    }

    /// With slip s, spins ω and radii r, the normal turns at (s + ω₁r₁ + ω₂r₂)/(r₁ + r₂). That moves
    /// the place of contact over each surface, to where the surface has another velocity.
    fn curving(&self, radii: [f32; 2], motions: [Motion; 2]) -> Curve {
        let slip = -self.grip.closing(self.normal.perpendicular(), motions);
        let [own, other] = motions.map(|motion| motion.spin);
        let total = radii[0] + radii[1];
        if total == 0.0 {
            return Curve::default();
        }
        let turning = other + (slip + radii[0] * (own - other)) / total;
        let rolling = radii[0] / total * (radii[1] * (own - other) - slip);
        // A line's arms are the distances across it, so the grip's lie along the normal.
        let inward = |line: &Line| other * other * line.arms[1] - own * own * line.arms[0];
        Curve {
            opening: inward(&self.grip) - own * rolling + other * (rolling + slip) + turning * slip,
            slipping: -inward(&self.points[usize::from(self.gaps[1] < self.gaps[0])]),
            turning,
            lead_time: 0.0,
        }
    }
}
