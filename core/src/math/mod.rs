//! Arithmetic that is quick on small chips and gives the same bits on all of them.

mod decay;
#[cfg(feature = "mint")]
mod mint_conversions;
mod vec2;
mod vec3;
pub(crate) mod vector;

pub(crate) use decay::Decay;
pub use vec2::{LineSide, Vec2};
pub use vec3::Vec3;
pub use vector::Vector;

use core::f32::consts::{FRAC_2_PI, PI, TAU};

/// The correctly rounded square root, from the FPU.
#[cfg(all(target_arch = "arm", target_os = "none", target_abi = "eabihf"))]
#[allow(unsafe_code)]
#[inline]
pub(crate) fn sqrt(mut value: f32) -> f32 {
    // SAFETY: a hard-float target has an FPU, and the code touches only the registers it names.
    unsafe {
        core::arch::asm!(
            "vmov s0, {value}",
            "vsqrt.f32 s0, s0",
            "vmov {value}, s0",
            value = inout(reg) value,
            out("s0") _,
            options(pure, nomem, nostack),
        );
    }
    value
}

/// The correctly rounded square root.
#[cfg(not(all(target_arch = "arm", target_os = "none", target_abi = "eabihf")))]
#[inline]
pub(crate) fn sqrt(value: f32) -> f32 {
    libm::sqrtf(value)
}

// `f32::min` and `max` are library calls on Cortex-M, and may return either zero of ±0.

/// The smaller of the two, or `limit` if `value` is NaN.
#[inline]
pub(crate) fn min(value: f32, limit: f32) -> f32 {
    if value < limit { value } else { limit }
}

/// The larger of the two, or `limit` if `value` is NaN.
#[inline]
pub(crate) fn max(value: f32, limit: f32) -> f32 {
    if value > limit { value } else { limit }
}

/// `value` held between `low` and `high`; `low` if it is NaN.
#[inline]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// `point` with each of its components held between `-most` and `most`.
#[inline]
pub(crate) fn held_within(point: Vec2, most: f32) -> Vec2 {
    Vec2::new(clamp(point.x, -most, most), clamp(point.y, -most, most))
}

/// `value` brought into `0.0..period` by whole periods.
#[inline(never)]
pub(crate) fn wrap(value: f32, period: f32) -> f32 {
    let wrapped = value - period * libm::floorf(value / period);
    // Rounding can land on the period itself, or just below zero.
    if (0.0..period).contains(&wrapped) {
        wrapped
    } else {
        0.0
    }
}

/// The same direction as `angle`, from −π to π.
pub(crate) fn wrap_angle(angle: f32) -> f32 {
    if angle.abs() <= PI {
        angle
    } else {
        wrap(angle + PI, TAU) - PI
    }
}

/// The sine and the cosine, within 2e-7 for a few turns. libm's go through soft `f64`.
pub(crate) fn sin_cos(angle: f32) -> (f32, f32) {
    // π/2 in two parts, the first so short that its multiples are exact.
    const QUARTER: [f32; 2] = [1.570_312_5, 4.838_268e-4];
    let angle = if angle.abs() < 1e4 {
        angle
    } else {
        wrap_angle(angle)
    };
    let quarters = (angle * FRAC_2_PI + 0.5f32.copysign(angle)) as i32;
    let x = angle - quarters as f32 * QUARTER[0] - quarters as f32 * QUARTER[1];
    let s = x * x;
    // Taylor's series, on |x| ≤ π/4.
    let sin = x + x * s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s / 362_880.0)));
    let cos = 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s / 40_320.0)));
    match quarters & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}
