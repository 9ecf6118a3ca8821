//! The walls near one ball, with the pieces of one surface counted once.

use heapless::Vec;

use super::Wall;
use crate::geometry::slop;
use crate::math::Vec2;
use crate::model::Partner;
use crate::tuning::ALIKE;

/// A ball rests on at most this many walls at once.
const MOST_WALLS: usize = 6;

#[derive(Default)]
pub(crate) struct Near {
    pub walls: Vec<Wall, MOST_WALLS>,
    /// Whether a solid obstacle may be on the course, or within a radius of the ball where that starts.
    pub has_obstacles: bool,
    /// How many walls that the ball touches there was no room for.
    pub left_out: u32,
}

impl Near {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.walls.clear();
        (self.has_obstacles, self.left_out) = (false, 0);
    }

    /// Adds a piece of an obstacle, unless it only continues a nearer one or lies behind it.
    pub(super) fn merge(&mut self, wall: Wall, radius: f32) {
        let hides = |nearer: &Wall, wall: &Wall| {
            let agreement = wall.normal.dot(nearer.normal);
            if wall.at_corner {
                // A face hides the corner at its own end, which rounding may put a hair nearer.
                let lead = if nearer.at_corner { 0.0 } else { slop(radius) };
                let is_behind =
                    (wall.gap + radius) * agreement > nearer.gap + radius - slop(radius);
                nearer.gap <= wall.gap + lead && (agreement > ALIKE || is_behind)
            } else {
                nearer.gap <= wall.gap
                    && agreement > ALIKE
                    && wall.partner == nearer.partner
                    && wall.is_coplanar(nearer.normal)
            }
        };
        if !self.walls.iter().any(|nearer| hides(nearer, &wall)) {
            self.walls.retain(|farther| !hides(&wall, farther));
            self.push(wall);
        }
    }

    /// Takes out the wall whose normal is most like that of a contact, if any is alike. A body has
    /// to feel its own load, so that is never carried to or from one.
    #[inline(never)]
    pub fn take_alike(&mut self, partner: Partner, normal: Vec2) -> Option<Wall> {
        let likeness = |wall: &Wall| {
            let is_other_body = wall.partner != partner && wall.partner.max(partner).is_body();
            if is_other_body {
                0.0
            } else {
                wall.normal.dot(normal)
            }
        };
        let likenesses = self.walls.iter().map(likeness).enumerate();
        let (place, likeness) = likenesses.reduce(|a, b| if b.1 > a.1 { b } else { a })?;
        let last = self.walls.len() - 1;
        self.walls.swap(place, last);
        if likeness > ALIKE {
            self.walls.pop()
        } else {
            None
        }
    }

    /// Keeps the nearest walls, if there are more than fit.
    #[inline(never)]
    pub(super) fn push(&mut self, wall: Wall) {
        if let Err(mut farthest) = self.walls.push(wall) {
            for kept in &mut self.walls {
                if kept.gap > farthest.gap {
                    core::mem::swap(kept, &mut farthest);
                }
            }
            self.left_out += u32::from(farthest.gap <= 0.0);
        }
    }
}
