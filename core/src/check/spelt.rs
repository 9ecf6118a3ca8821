//! Writes a range in words. `f32`'s own `Display` would take 18 kB of a chip's flash.

use core::fmt;
use core::ops::RangeInclusive;

/// Each end is a whole number of up to four digits, times a power of ten; or one digit, if it is under 1.
pub(super) struct Spelt(pub RangeInclusive<f32>);

impl fmt::Display for Spelt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("from ")?;
        write_end(*self.0.start(), f)?;
        f.write_str(" to ")?;
        write_end(*self.0.end(), f)
    }
}

fn write_end(end: f32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (mut digits, mut zeros, mut places) = (end.abs(), 0, 0);
    while digits >= 1e4 {
        (digits, zeros) = (digits / 10.0, zeros + 1);
    }
    while digits > 0.0 && digits < 0.95 {
        (digits, places) = (digits * 10.0, places + 1);
    }
    let sign = if end < 0.0 { "-" } else { "" };
    let point = if places > 0 { "0." } else { "" };
    let digits = (digits + 0.5) as u32;
    write!(f, "{sign}{point}{digits:0places$}{:0<zeros$}", "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Quantity::*;

    #[test]
    fn each_range_reads_as_its_floats_do() {
        let quantities = [
            Position,
            Size,
            Velocity,
            Radius,
            ObstacleRadius,
            Mass,
            Restitution,
            WallRestitution,
            Friction,
            Angle,
            Spin,
            ObstacleSpin,
            Gravity,
            Acceleration,
            GravityScale,
            Drag,
            RollingResistance,
            SpeedLimit,
            SurfaceSpeed,
            StepRate,
            Length,
            Frequency,
            DampingRatio,
            HitThreshold,
            ParticleRadius,
            Lifetime,
            EmissionRate,
            Inertia,
            Limit,
            MotorSpeed,
            Strength,
        ];
        for range in quantities
            .into_iter()
            .flat_map(|each| [each.range(), each.integer_range()])
        {
            let right: heapless::String<80> =
                heapless::format!("from {} to {}", range.start(), range.end()).unwrap();
            assert_eq!(heapless::format!(80; "{}", Spelt(range)), Ok(right));
        }
    }
}
