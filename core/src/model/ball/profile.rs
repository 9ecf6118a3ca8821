//! The cold part of a stored ball.

use crate::model::{Ball, BallId, Fixed, Handle};

/// What the step seldom reads of a ball.
#[derive(Clone, Copy)]
pub(crate) struct Profile {
    serial: u32,
    /// In thousandths.
    gravity_scale: i16,
    drag: Fixed<1000>,
    rolling_resistance: Fixed<10>,
    /// In px/s, or 0 for none.
    speed_limit: u16,
    pub(crate) layers: u8,
    pub(crate) mask: u8,
    pub(super) tag: u16,
}

impl Profile {
    pub(crate) fn new(ball: &Ball, serial: u32) -> Self {
        Self {
            serial,
            gravity_scale: (ball.gravity_scale * 1000.0 + 0.5f32.copysign(ball.gravity_scale))
                as i32 as i16,
            drag: Fixed::new(ball.drag),
            rolling_resistance: Fixed::new(ball.rolling_resistance),
            speed_limit: ball
                .speed_limit
                .map_or(0, |limit| (limit + 0.5) as u32 as u16),
            layers: ball.layers,
            mask: ball.mask,
            tag: ball.tag,
        }
    }

    #[inline]
    pub(crate) fn id(&self, slot: usize) -> BallId {
        BallId(Handle::new(slot, self.serial))
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.mask & other.layers != 0 && other.mask & self.layers != 0
    }

    #[inline]
    pub(crate) fn gravity_scale(&self) -> f32 {
        f32::from(self.gravity_scale) / 1000.0
    }

    #[inline]
    pub(crate) fn drag(&self) -> f32 {
        self.drag.get()
    }

    #[inline]
    pub(crate) fn rolling_resistance(&self) -> f32 {
        self.rolling_resistance.get()
    }

    #[inline]
    pub(crate) fn speed_limit(&self) -> Option<f32> {
        (self.speed_limit != 0).then(|| f32::from(self.speed_limit))
    }
}
