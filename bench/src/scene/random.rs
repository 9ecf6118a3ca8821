//! Random numbers that are the same on every machine.

/// A linear congruential generator, with Knuth's constants for 64 bits.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Evenly spread from `low` up to, but never at, `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005))
            .wrapping_add(1_442_695_040_888_963_407);
        // The low bits of such a generator repeat too soon.
        let share = (self.0 >> 32) as f64 / (1_u64 << 32) as f64;
        low + (high - low) * share
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.between(0.0, (last + 1) as f64) as usize);
        }
    }
}
