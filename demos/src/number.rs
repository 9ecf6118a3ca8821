//! Figures for the panel. `f32`'s own formatting is large and slow on a small chip, and prints -0.0.

use core::fmt;

use carom::Vec2;

/// The nearest whole number.
pub fn whole(value: f32) -> i32 {
    (value + 0.5f32.copysign(value)) as i32
}

/// The nearest point with whole components.
pub fn rounded(vector: Vec2) -> Vec2 {
    Vec2::new(whole(vector.x) as f32, whole(vector.y) as f32)
}

/// Prints a number, or a vector's components, to one decimal.
pub struct Tenths<T>(pub T);

impl fmt::Display for Tenths<f32> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_decimals(formatter, self.0, 1)
    }
}

impl fmt::Display for Tenths<Vec2> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", Tenths(self.0.x), Tenths(self.0.y))
    }
}

/// Prints a number to two decimals.
pub struct Hundredths(pub f32);

impl fmt::Display for Hundredths {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_decimals(formatter, self.0, 2)
    }
}

fn write_decimals(formatter: &mut fmt::Formatter<'_>, value: f32, places: u8) -> fmt::Result {
    let (parts, width) = (10u32.pow(places.into()), usize::from(places));
    let count = whole(value * parts as f32);
    let (sign, size) = (if count < 0 { "-" } else { "" }, count.unsigned_abs());
    write!(formatter, "{sign}{}.{:0width$}", size / parts, size % parts)
}
