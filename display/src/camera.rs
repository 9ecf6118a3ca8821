//! From a world's coordinates to the panel's, and back.

use carom::{Vec2, overlap::Rect};

/// An offset and a scale: `screen = (world - offset) * scale`. It may know the size of its
/// panel too.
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
    panel: Option<Vec2>,
}

impl Camera {
    /// The camera that changes nothing.
    pub const fn new() -> Self {
        Self {
            offset: Vec2::ZERO,
            scale: 1.0,
            panel: None,
        }
    }

    /// The camera that shows all of a world of size `world`, as large as fits in the middle of a
    /// panel of size `panel`. It [knows that panel](Self::with_panel).
    pub fn fit(world: impl Into<Vec2>, panel: impl Into<Vec2>) -> Self {
        let (world, panel) = (world.into(), panel.into());
        let (across, down) = (panel.x / world.x, panel.y / world.y);
        let scale = if across < down { across } else { down };
        Self {
            offset: (world - panel / scale) * 0.5,
            scale,
            panel: Some(panel),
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

    /// Tells it the size of its panel, in pixels from the origin. Then
    /// [`add_world`](crate::ShapesView::add_world) lists only what is in view. The default is no
    /// size: all is listed, and the view counts as the one point at the origin.
    #[must_use]
    pub fn with_panel(self, size: impl Into<Vec2>) -> Self {
        Self {
            panel: Some(size.into()),
            ..self
        }
    }

    /// Moves it as little as brings a point of the world within `slack` of the middle of its
    /// [panel](Self::with_panel). The slack is in the panel's pixels, along each axis. While the
    /// point stays within it the camera is still, and the scenery is not sent again.
    ///
    /// ```
    /// use carom::{Vec2, overlap::Rect};
    /// use carom_display::Camera;
    ///
    /// let level = Rect::from_corner([0.0, 0.0], [2000.0, 240.0]);
    /// let mut camera = Camera::new().with_panel([320.0, 240.0]);
    /// camera = camera.following([500.0, 200.0], [40.0, 30.0]).within(level);
    /// assert_eq!(camera.to_screen([500.0, 200.0]), Vec2::new(160.0 + 40.0, 200.0));
    /// ```
    #[must_use]
    pub fn following(self, point: impl Into<Vec2>, slack: impl Into<Vec2>) -> Self {
        let centred = point.into() - self.view_size() * 0.5;
        let slack = slack.into() / self.scale;
        self.with_offset_between(centred - slack, centred + slack)
    }

    /// Moves it as little as keeps its [view](Self::view) inside a rectangle of the world. Along
    /// an axis on which that is too small, it shows in the middle.
    #[must_use]
    pub fn within(self, limits: Rect) -> Self {
        self.with_offset_between(limits.min, limits.max - self.view_size())
    }

    /// A NaN sets no limit.
    fn with_offset_between(self, least: Vec2, most: Vec2) -> Self {
        let limit = |value: f32, least: f32, most: f32| {
            if least > most {
                0.5 * (least + most)
            } else if value < least {
                least
            } else if value > most {
                most
            } else {
                value
            }
        };
        let Vec2 { x, y } = self.offset;
        self.with_offset([limit(x, least.x, most.x), limit(y, least.y, most.y)])
    }

    /// The size of its panel in pixels, if it knows it.
    #[inline]
    pub const fn panel(self) -> Option<Vec2> {
        self.panel
    }

    /// The part of the world that its [panel](Self::with_panel) shows.
    pub fn view(self) -> Rect {
        Rect::from_corner(self.offset, self.view_size())
    }

    fn view_size(self) -> Vec2 {
        self.panel.unwrap_or_default() / self.scale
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
