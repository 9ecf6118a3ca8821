//! The room that a ball takes up, and how near counts as touching it.

use crate::math::{Vec2, min};
use crate::tuning::SLOP;

/// Things this near are touching, in pixels, as the docs promise.
pub(crate) const TOUCHING: f32 = 0.1;

#[derive(Clone, Copy)]
pub(crate) struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

/// The widest gap across which a disc touches something, in pixels.
#[inline]
pub(crate) fn touching_distance(radius: f32) -> f32 {
    min(radius / 16.0, TOUCHING)
}

/// How much overlap is left alone, in pixels. Past a radius of 3 it would show in a stack.
#[inline]
pub(crate) fn slop(radius: f32) -> f32 {
    SLOP * min(radius, 3.0)
}

/// How far a ball that rests may sink into what only continues its floor, in pixels: the corner of a
/// seam, or more of a bend. That clears what it has sunk into the floor itself.
#[inline]
pub(crate) fn seam(radius: f32) -> f32 {
    2.0 * slop(radius)
}

/// Whether a ball whose tangent leads this deep into a bend is sure to get past [`seam`].
#[inline]
pub(crate) fn outruns_a_bend(depth: f32, radius: f32) -> bool {
    depth > 1.25 * seam(radius)
}
