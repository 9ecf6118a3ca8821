//! Settings in 16 bits each.

/// A number kept as a whole count of `1 / PARTS`. Short decimals read back exactly.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Fixed<const PARTS: u16>(u16);

impl<const PARTS: u16> Fixed<PARTS> {
    pub const ZERO: Self = Self(0);

    #[inline]
    pub fn new(value: f32) -> Self {
        Self((value * f32::from(PARTS) + 0.5) as u32 as u16)
    }

    #[inline]
    pub fn get(self) -> f32 {
        f32::from(self.0) / f32::from(PARTS)
    }

    #[inline]
    pub fn mean(self, other: Self) -> f32 {
        (u32::from(self.0) + u32::from(other.0)) as f32 * (0.5 / f32::from(PARTS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mean_of_two_perfect_restitutions_is_exactly_one() {
        let perfect = Fixed::<10_000>::new(1.0);
        assert_eq!(perfect.mean(perfect), 1.0);
    }
}
