//! The one formula for drag.

/// The exact solution of v′ = a − drag·v over a time t, as factors of x = drag·t:
/// v = v₀·`keep` + a·t·`carry`, and the distance is v₀·t·`carry` + a·t²·`push`.
#[derive(Clone, Copy)]
pub(crate) struct Decay {
    pub keep: f32,
    pub carry: f32,
    pub push: f32,
}

impl Decay {
    /// For an `x` that is not negative.
    #[inline(never)]
    pub fn new(x: f32) -> Self {
        if x > 0.25 {
            // Past 100, e⁻ˣ is under the least `f32`.
            let half = if x < 100.0 {
                Self::new(0.5 * x).keep
            } else {
                0.0
            };
            let keep = half * half;
            let carry = (1.0 - keep) / x;
            return Self {
                keep,
                carry,
                push: (1.0 - carry) / x,
            };
        }
        // Taylor's series of (e⁻ˣ − 1 + x) / x².
        let push = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0))));
        let carry = 1.0 - x * push;
        Self {
            keep: 1.0 - x * carry,
            carry,
            push,
        }
    }
}
