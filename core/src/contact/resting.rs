//! Tells a rest, which the contact solver holds, from an impact, which bounces.

use crate::geometry::slop;
use crate::math::{Vec2, max, min, sqrt};
use crate::model::{BallSlot, Balls, Tempo, flag};
use crate::tuning::LEAST_BOUNCE;
use crate::wall::{Surface, Walls};

/// How two things come up to each other.
pub(crate) struct Approach {
    pub gap: f32,
    /// In px/s. It is negative while they part.
    pub closing_speed: f32,
    pub restitution: f32,
    /// The acceleration that would press them together if they touched, in px/s².
    pressing: f32,
    /// The part of that which brings them together now, since nothing else bears it.
    falling: f32,
    /// The square of the speed that the things around them soak up.
    soaked: f32,
}

impl Approach {
    /// Whether the approach of two balls [is gentle](Self::is_gentle).
    #[inline(never)]
    pub fn is_gentle_between(
        balls: &Balls<'_>,
        pair: [usize; 2],
        normal: Vec2,
        gap: f32,
        closing_speed: f32,
        walls: &Walls<'_>,
    ) -> bool {
        Self::to_ball(balls, pair, normal, gap, closing_speed, walls).is_gentle(&walls.tempo)
    }

    /// Of a ball to another, from which `normal` leads to it.
    #[inline(always)]
    pub fn to_ball(
        balls: &Balls<'_>,
        [slot, other]: [usize; 2],
        normal: Vec2,
        gap: f32,
        closing_speed: f32,
        walls: &Walls<'_>,
    ) -> Self {
        let (a, b) = (&balls.slots[slot], &balls.slots[other]);
        let a_pull = balls.pull(slot, walls.settings);
        let b_pull = balls.pull(other, walls.settings);
        let (a_weight, b_weight) = (-a_pull.dot(normal), b_pull.dot(normal));
        let are_borne = (a.is(flag::BORNE), b.is(flag::BORNE));
        let pressing = match are_borne {
            (true, true) => max(a_weight, b_weight),
            (false, true) => a_weight,
            (true, false) => b_weight,
            // Two that fall together do not press on each other.
            (false, false) => a_weight + b_weight,
        };
        let pressing = max(pressing, 0.0);
        let pull_squared = max(a_pull.length_squared(), b_pull.length_squared());
        Self {
            gap,
            closing_speed,
            restitution: a.restitution_with(b),
            pressing,
            falling: if are_borne == (true, true) {
                0.0
            } else {
                pressing
            },
            soaked: soaked(
                a.burden_with(b),
                pull_squared,
                min(a.radius, b.radius),
                &walls.tempo,
            ),
        }
    }

    /// Of a ball to a wall, from which `normal` leads to it.
    pub fn to_wall(
        balls: &Balls<'_>,
        slot: usize,
        surface: &Surface,
        normal: Vec2,
        gap: f32,
        closing_speed: f32,
        walls: &Walls<'_>,
    ) -> Self {
        let (ball, pull) = (&balls.slots[slot], balls.pull(slot, walls.settings));
        let (weight, centrifugal) = (-pull.dot(normal), surface.centrifugal);
        let mut pressing = max(weight, 0.0);
        if centrifugal > 0.0 {
            // A fast ball bounces along a bend several times in a stride, high enough to be seen.
            let unseen = sqrt(2.0 * centrifugal * slop(ball.radius)) * walls.tempo.rate;
            pressing = max(min(centrifugal, unseen), pressing);
        }
        // A body may as well lie on the ball.
        let leaning = if surface.is_free && ball.is(flag::BORNE) {
            -weight
        } else {
            0.0
        };
        Self {
            gap,
            closing_speed,
            restitution: surface.restitution,
            pressing: max(leaning, pressing),
            falling: if ball.is(flag::BORNE) {
                0.0
            } else {
                max(weight + centrifugal, 0.0)
            },
            soaked: soaked(
                ball.burden_with(ball),
                pull.length_squared(),
                ball.radius,
                &walls.tempo,
            ),
        }
    }

    /// Whether a contact takes this closing speed away within a stride, by the load that it bears
    /// already. `inverse_mass` is that of both.
    #[inline]
    pub fn is_borne(closing_speed: f32, load: f32, inverse_mass: f32, tempo: &Tempo) -> bool {
        closing_speed.abs() < load * inverse_mass * tempo.substeps as f32
    }

    /// Whether two balls that are both borne lose this closing speed in their crowd. That is so only
    /// where [`is_gentle`](Self::is_gentle) holds too, and is quicker to tell.
    #[inline]
    pub fn is_soaked(closing_speed: f32, a: &BallSlot, b: &BallSlot) -> bool {
        let kept = kept(a.restitution_with(b));
        a.flags & b.flags & flag::BORNE != 0
            && kept * (closing_speed * closing_speed)
                <= (1.0 - kept) * crowd(a.burden_with(b), min(a.radius, b.radius))
    }

    /// Whether the bounce would be over before it is seen: turned back within a stride by what
    /// presses them together, or lost in the crowd. Perfect balls lose nothing in a crowd.
    #[inline]
    pub fn is_gentle(&self, tempo: &Tempo) -> bool {
        let (kept, turned_back) = (kept(self.restitution), self.pressing * tempo.dt);
        kept * self.landing_speed_squared()
            <= turned_back * turned_back + max(1.0 - kept, 0.0) * self.soaked
    }

    /// The square of the speed at which they touch, or last touched.
    #[inline]
    pub fn landing_speed_squared(&self) -> f32 {
        self.closing_speed * self.closing_speed + 2.0 * self.falling * max(self.gap, 0.0)
    }
}

/// The share of the energy of their approach that a bounce keeps.
#[inline]
fn kept(restitution: f32) -> f32 {
    let bounce = max(restitution, LEAST_BOUNCE);
    bounce * bounce
}

/// A bounce that would not lift a ball by its radius, against its burden, dies in a flurry of
/// smaller ones. This is the square of that speed.
#[inline]
fn crowd(burden: f32, radius: f32) -> f32 {
    2.0 * radius * burden
}

/// Outside a crowd, the solver tells no speeds apart that are finer than a sub-step's gain.
#[inline]
fn soaked(burden: f32, pull_squared: f32, radius: f32, tempo: &Tempo) -> f32 {
    max(
        crowd(burden, radius),
        pull_squared * tempo.substep_dt * tempo.substep_dt,
    )
}
