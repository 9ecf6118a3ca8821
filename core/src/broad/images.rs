//! Where else a ball is, in a world that wraps.

use crate::geometry::Bounds;
use crate::math::Vec2;
use crate::model::{Axis, Settings};

pub(super) struct Images {
    /// The world's size, or 0 on an axis that does not wrap.
    period: Vec2,
    /// A box around every ball that has been filed.
    extent: Bounds,
}

impl Images {
    /// `None` if no edge wraps.
    pub fn new(settings: &Settings) -> Option<Self> {
        let period = |axis: Axis, size: f32| {
            if settings.edges.wraps(axis) {
                size
            } else {
                0.0
            }
        };
        settings.edges.wraps_at_all().then(|| Self {
            period: Vec2::new(
                period(Axis::X, settings.size.x),
                period(Axis::Y, settings.size.y),
            ),
            extent: Bounds::EMPTY,
        })
    }

    pub fn include(&mut self, bounds: Bounds) {
        self.extent = self.extent.union(bounds);
    }

    /// Each move by the world's size after which `bounds` may overlap a ball.
    pub fn shifts(&self, bounds: Bounds) -> impl Iterator<Item = Vec2> + use<> {
        // Those on one axis, as a range of periods.
        let along = |axis: fn(Vec2) -> f32| {
            let (period, extent) = (axis(self.period), self.extent);
            let back = period > 0.0 && axis(bounds.high) - period >= axis(extent.low);
            let forth = period > 0.0 && axis(bounds.low) + period <= axis(extent.high);
            -i8::from(back)..i8::from(forth) + 1
        };
        let (columns, rows, period) = (along(|v| v.x), along(|v| v.y), self.period);
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
            .filter(|&periods| periods != [0, 0])
            .map(move |[x, y]| Vec2::new(f32::from(x) * period.x, f32::from(y) * period.y))
    }
}
