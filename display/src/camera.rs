//! From a world's coordinates to the panel's, and back.

use carom::Vec2;

/// An offset and a scale: `screen = (world - offset) * scale`.
///
/// ```
/// use carom::Vec2;
/// use carom_display::Camera;
///
/// let camera = Camera::new().with_offset([100.0, 0.0]).with_scale(2.0);
/// assert_eq!(camera.to_screen([110.0, 5.0]), Vec2::new(20.0, 10.0));
/// assert_eq!(camera.to_world([20.0, 10.0]), Vec2::new(110.0, 5.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Camera {
    offset: Vec2,
    scale: f32,
}

impl Camera {
    /// The camera that changes nothing.
    pub const fn new() -> Self {
        Self {
            offset: Vec2::ZERO,
            scale: 1.0,
        }
    }

    /// The camera that shows all of a world of size `world`, as large as fits in the middle of a
    /// panel of size `panel`.
    pub fn fit(world: impl Into<Vec2>, panel: impl Into<Vec2>) -> Self {
        let (world, panel) = (world.into(), panel.into());
        let (across, down) = (panel.x / world.x, panel.y / world.y);
        let scale = if across < down { across } else { down };
        Self {
            offset: (world - panel / scale) * 0.5,
            scale,
        }
    }

    /// Sets the point of the world that shows at the panel's origin. The default is zero.
    #[must_use]
    pub fn with_offset(self, offset: impl Into<Vec2>) -> Self {
        Self {
            offset: offset.into(),
            ..self
        }
    }

    /// Sets the panel's pixels for each pixel of the world, above 0. The default is 1.
    #[must_use]
    pub const fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// The point of the world that shows at the panel's origin.
    pub const fn offset(self) -> Vec2 {
        self.offset
    }

    /// The panel's pixels for each pixel of the world.
    pub const fn scale(self) -> f32 {
        self.scale
    }

    /// Where a point of the world shows on the panel.
    #[inline]
    pub fn to_screen(self, point: impl Into<Vec2>) -> Vec2 {
        (point.into() - self.offset) * self.scale
    }

    /// The point of the world that shows at a point of the panel, such as a touch.
    #[inline]
    pub fn to_world(self, point: impl Into<Vec2>) -> Vec2 {
        point.into() / self.scale + self.offset
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new()
    }
}
