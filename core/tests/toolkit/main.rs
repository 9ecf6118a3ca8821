//! The motion toolkit, against values that are worked out here.

mod bad_numbers;
mod flow_field;
mod motion;
mod overlap;
mod particles;
mod random;
mod vectors;

use carom::Vec2;

/// Frame rates at which a rule must give one result.
const RATES: [u32; 6] = [1, 10, 33, 60, 144, 1000];

/// Calls `frame` with each `dt` of that many seconds at that rate.
fn run(seconds: u32, rate: u32, mut frame: impl FnMut(f32)) {
    (0..seconds * rate).for_each(|_| frame(1.0 / rate as f32));
}

/// How far apart two numbers or two vectors are.
trait Gap<T>: Copy + std::fmt::Debug {
    fn gap(self, other: T) -> f32;
}

impl Gap<f32> for f32 {
    fn gap(self, other: f32) -> f32 {
        (self - other).abs()
    }
}

impl<T: Into<Vec2>> Gap<T> for Vec2 {
    fn gap(self, other: T) -> f32 {
        self.distance(other.into())
    }
}

impl<T: Into<carom::Vec3>> Gap<T> for carom::Vec3 {
    fn gap(self, other: T) -> f32 {
        self.distance(other.into())
    }
}

#[track_caller]
fn assert_close<T: Copy + std::fmt::Debug>(actual: impl Gap<T>, expected: T, tolerance: f32) {
    let gap = actual.gap(expected);
    assert!(gap <= tolerance, "{actual:?} is {gap} from {expected:?}");
}
