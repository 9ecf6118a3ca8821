//! Sleep. All of a world's balls sleep together, and wake together.

use crate::integer::ball::{BallSlot, Profile};
use crate::integer::fixed::IVec2;
use crate::integer::rules::{Rules, SUBSTEPS};
use crate::integer::tuning::TILT_SHIFT;
use crate::tuning::JOLT;

/// The mean of gravity is over about 2⁵ strides, and has that many more bits.
const MEAN_BITS: u32 = 5;
/// An anchor is in 2⁻⁸ px.
const ANCHOR_SHIFT: u32 = 8;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub struct Sleep {
    pub is_asleep: bool,
    /// For how many strides every ball has been slow.
    calm: u8,
    mean_gravity: IVec2,
    /// The mean under which the balls came to rest.
    settled_gravity: IVec2,
}

impl Sleep {
    pub const AWAKE: Self = Self {
        is_asleep: false,
        calm: 0,
        mean_gravity: IVec2::ZERO,
        settled_gravity: IVec2::ZERO,
    };

    /// Whether it can have come about under a gravity of at most `most` on each axis.
    pub fn is_possible(&self, most: i32) -> bool {
        let parts = [self.mean_gravity, self.settled_gravity].map(|mean| [mean.x, mean.y]);
        let most = most << MEAN_BITS;
        self.calm < u8::MAX
            && (parts.as_flattened().iter()).all(|part| (-most..=most).contains(part))
    }

    pub fn wake(&mut self) {
        (self.is_asleep, self.calm) = (false, 0);
    }

    /// Takes a stride's gravity. It wakes at once for a jolt, and for a small change when the mean
    /// has moved.
    pub fn watch(&mut self, gravity: IVec2) {
        const JOLTS: i32 = (1.0 / JOLT) as i32;
        let (fine, strength) = (gravity * (1 << MEAN_BITS), self.mean_gravity.extent());
        let stray = fine - self.mean_gravity;
        self.mean_gravity += stray.round(MEAN_BITS);
        if stray.extent() * JOLTS > strength {
            self.mean_gravity = fine;
        }
        if (self.mean_gravity - self.settled_gravity).extent() > strength >> TILT_SHIFT {
            self.settled_gravity = self.mean_gravity;
            self.wake();
        }
    }

    /// Puts the balls to sleep if all have been slow for long enough, and have gone nowhere.
    #[inline(never)]
    pub fn consider(&mut self, balls: &mut [BallSlot], profiles: &mut [Profile], rules: &Rules) {
        let is_slow = |ball: &BallSlot| {
            ball.velocity.extent() + ball.rim_speed.abs() <= rules.resting_speed
                && (ball.loads > 0 || rules.resting_speed == 0 || !ball.is_live())
        };
        if !balls.iter().all(is_slow) {
            self.calm = 0;
            return;
        }
        if self.calm >= rules.patience {
            let mut all = balls.iter().zip(&*profiles);
            self.is_asleep = all.all(|(ball, profile)| {
                // The top of a swing goes nowhere either, but it ends with some speed.
                let to_come = ball.velocity.extent() * SUBSTEPS * i32::from(rules.patience) / 2;
                drift(ball, profile).max(to_come) <= rules.drift
            });
            self.calm = 0;
        }
        if self.calm == 0 {
            for (ball, profile) in balls.iter_mut().zip(profiles) {
                profile.anchor = anchor(ball, profile);
                if self.is_asleep {
                    (ball.velocity, ball.rim_speed) = (IVec2::ZERO, 0);
                    profile.previous = ball.position;
                }
            }
        }
        self.calm += 1;
    }
}

fn anchor(ball: &BallSlot, profile: &Profile) -> [i16; 3] {
    let IVec2 { x, y } = ball.position >> ANCHOR_SHIFT;
    [x as i16, y as i16, (profile.angle >> 16) as i16]
}

/// How far a ball's centre or its rim has moved from its anchor.
fn drift(ball: &BallSlot, profile: &Profile) -> i32 {
    let now = anchor(ball, profile);
    let [x, y, turn] =
        [0, 1, 2].map(|part| i32::from(now[part].wrapping_sub(profile.anchor[part])).abs());
    // 2π is about 25/4, and the turn is in 2⁻¹⁶.
    let arc = (turn * (ball.radius >> 12)) / 64 * 25;
    (x.max(y) << ANCHOR_SHIFT).max(arc)
}
