//! What a ball or an obstacle may ask for that an integer world lacks.

/// An option of a ball or an obstacle that an [`IntegerWorld`](crate::IntegerWorld) refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Feature {
    /// A ball's own factor on gravity.
    GravityScale,
    /// A ball's rolling resistance.
    RollingResistance,
    /// A ball's own speed limit.
    SpeedLimit,
    /// Layers or a mask other than the defaults.
    Layers,
    /// A ball's locked angle.
    LockedAngle,
    /// A ball's touch events.
    TouchEvents,
    /// A polygon or a rectangle.
    Polygon,
    /// An obstacle with a velocity, a spin or a surface speed.
    MovingObstacle,
    /// A one-way obstacle.
    OneWay,
    /// A sensor.
    Sensor,
}

impl Feature {
    /// Its name in messages, such as `"moving obstacles"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::GravityScale => "gravity scale",
            Self::RollingResistance => "rolling resistance",
            Self::SpeedLimit => "speed limits",
            Self::Layers => "collision layers",
            Self::LockedAngle => "locked angles",
            Self::TouchEvents => "touch events",
            Self::Polygon => "polygons or rectangles, but a closed chain makes their outline",
            Self::MovingObstacle => "moving obstacles",
            Self::OneWay => "one-way obstacles",
            Self::Sensor => "sensors",
        }
    }
}
