//! Why a pool or a field refused a call.

use core::fmt;

/// Why a pool, an emitter or a flow field refused a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ParticleError {
    /// The pool has no free place.
    Full,
    /// The grid needs more cells than the field holds.
    TooManyCells,
    /// The named quantity is NaN or infinite.
    NotFinite(&'static str),
    /// The named quantity is below 0.
    Negative(&'static str),
    /// The named quantity is 0 or less.
    NotPositive(&'static str),
}

impl fmt::Display for ParticleError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => formatter.write_str("the particle pool is full"),
            Self::TooManyCells => {
                formatter.write_str("the grid has more cells than the flow field holds")
            }
            Self::NotFinite(name) => write!(formatter, "{name} must be a finite number"),
            Self::Negative(name) => write!(formatter, "{name} must be 0 or more"),
            Self::NotPositive(name) => write!(formatter, "{name} must be more than 0"),
        }
    }
}

impl core::error::Error for ParticleError {}

pub(super) fn finite(name: &'static str, values: &[f32]) -> Result<(), ParticleError> {
    require(values, f32::is_finite, ParticleError::NotFinite(name))
}

pub(super) fn not_negative(name: &'static str, values: &[f32]) -> Result<(), ParticleError> {
    finite(name, values)?;
    require(values, |value| value >= 0.0, ParticleError::Negative(name))
}

pub(super) fn positive(name: &'static str, values: &[f32]) -> Result<(), ParticleError> {
    finite(name, values)?;
    require(
        values,
        |value| value > 0.0,
        ParticleError::NotPositive(name),
    )
}

fn require(
    values: &[f32],
    holds: fn(f32) -> bool,
    error: ParticleError,
) -> Result<(), ParticleError> {
    values.iter().copied().all(holds).then_some(()).ok_or(error)
}
