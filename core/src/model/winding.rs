//! Which way round a world that wraps a link or a joint reaches.

use super::Settings;
use crate::math::Vec2;

/// The span that it was last seen with. One that is too long to go the short way keeps to that as its
/// ends cross the edges.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Winding(Option<Vec2>);

impl Winding {
    /// Of one that is new, or one of whose ends has been put elsewhere.
    pub const UNSEEN: Self = Self(None);

    /// Of one that has this span.
    #[inline]
    pub fn of(span: Vec2, settings: &Settings) -> Self {
        Self(settings.edges.wraps_at_all().then_some(span))
    }

    /// The span of one whose ends are `offset` apart.
    #[inline]
    pub fn span(&self, offset: Vec2, length: f32, settings: &Settings) -> Vec2 {
        if settings.edges.wraps_at_all() {
            offset + self.shift(offset, length, settings)
        } else {
            offset
        }
    }

    /// What the edges add to that. On an axis that is over twice its length, it goes the short way.
    #[inline(never)]
    pub fn shift(&self, offset: Vec2, length: f32, settings: &Settings) -> Vec2 {
        let last = self.0.filter(|last| last.length_squared().is_finite());
        let [short, kept] =
            [offset, offset - last.unwrap_or(offset)].map(|way| settings.wrap_of(way));
        let along =
            |short: f32, kept: f32, size: f32| if length < 0.5 * size { short } else { kept };
        Vec2::new(
            along(short.x, kept.x, settings.size.x),
            along(short.y, kept.y, settings.size.y),
        )
    }
}
