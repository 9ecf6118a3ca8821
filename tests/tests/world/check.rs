//! Assertions, and ways to try one on many cases.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use carom::Vec2;
use carom::random::Random;

#[track_caller]
pub fn near(got: f32, want: f32, within: f32) {
    assert!(
        (got - want).abs() <= within,
        "{got} should be {want} ± {within}"
    );
}

#[track_caller]
pub fn near_point(got: Vec2, want: impl Into<Vec2>, within: f32) {
    let want = want.into();
    assert!(
        got.distance(want) <= within,
        "{got:?} should be {want:?} ± {within}"
    );
}

#[track_caller]
pub fn at_most(got: f32, limit: f32) {
    assert!(got <= limit, "{got} should be at most {limit}");
}

#[track_caller]
pub fn at_least(got: f32, limit: f32) {
    assert!(got >= limit, "{got} should be at least {limit}");
}

/// The greatest of some numbers, or NaN if one is NaN or there are none, so that a check fails.
pub fn greatest(numbers: impl IntoIterator<Item = f32>) -> f32 {
    let greater = |a: f32, b: f32| if a > b || a.is_nan() { a } else { b };
    numbers.into_iter().reduce(greater).unwrap_or(f32::NAN)
}

/// Tries every case, and names all that fail.
#[track_caller]
pub fn each<T: Debug + Clone>(cases: impl IntoIterator<Item = T>, test: impl Fn(T)) {
    let fails = |case: &T| catch_unwind(AssertUnwindSafe(|| test(case.clone()))).is_err();
    let failed: Vec<T> = cases.into_iter().filter(fails).collect();
    assert!(failed.is_empty(), "{} failed: {failed:?}", failed.len());
}

/// Tries `count` seeds. `CAROM_EFFORT=10` asks for ten times as many, and `CAROM_SEED` for one.
#[track_caller]
pub fn seeds(count: u64, test: impl Fn(&mut Random)) {
    let all = 0..count * setting("CAROM_EFFORT").unwrap_or(1);
    let chosen = setting("CAROM_SEED").map_or(all, |seed| seed..seed + 1);
    each(chosen, |seed| test(&mut Random::new(seed)));
}

/// A whole number from the environment.
pub fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(
        text.parse()
            .unwrap_or_else(|_| panic!("{name} must be a whole number")),
    )
}
