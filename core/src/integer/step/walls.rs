//! Edges and obstacles, as a ball meets them.

use crate::integer::fixed::{IVec2, PIXEL, UNIT};
use crate::integer::piece::{Nearest, Piece};
use crate::integer::rules::{Material, Rules, SUBSTEPS};
use crate::integer::tuning::SLOP;
use crate::model::{Partner, Side};

/// The clearance of a ball that has no wall to meet.
pub const CLEAR: i32 = 1024 * PIXEL;

#[derive(Clone, Copy)]
pub struct Walls<'a> {
    pub rules: &'a Rules,
    pub pieces: &'a [Piece],
}

/// An edge or a piece that is near a ball.
#[derive(Clone, Copy)]
pub struct Wall {
    /// An obstacle's is the number of the piece.
    pub partner: Partner,
    /// Toward the ball.
    pub normal: IVec2,
    /// Below 0 if they overlap.
    pub gap: i32,
    /// As [`Nearest::bend`].
    pub bend: i32,
}

impl Wall {
    /// Whether it is the inside of a round wall, met at no more of an angle than a ball turns through
    /// in a stride of running round it: whether closing / speed ≤ speed · stride / bend.
    #[inline(always)]
    pub fn is_grazed(&self, velocity: IVec2) -> bool {
        self.bend > 0 && {
            let closing = velocity.along(self.normal).abs();
            let speed = velocity.along(self.normal.perpendicular()).abs();
            let way = speed * SUBSTEPS;
            // Past a radian in a stride, a chord is no longer near its arc.
            way < self.bend
                && i64::from(closing) * i64::from(self.bend) <= i64::from(speed) * i64::from(way)
        }
    }
}

impl Walls<'_> {
    /// Visits each wall within `reach` of a ball, and gives no more than the least gap to any wall.
    #[inline(always)]
    pub fn visit(
        &self,
        centre: IVec2,
        radius: i32,
        reach: i32,
        visit: &mut dyn FnMut(Wall),
    ) -> i32 {
        self.visit_within(centre, radius, reach + radius, visit) - radius
    }

    #[inline(never)]
    fn visit_within(
        &self,
        centre: IVec2,
        radius: i32,
        reach: i32,
        visit: &mut dyn FnMut(Wall),
    ) -> i32 {
        let mut least = CLEAR;
        let mut meet = |partner, nearest: Nearest| {
            if nearest.distance < reach {
                visit(Wall {
                    partner,
                    normal: nearest.normal,
                    gap: nearest.distance - radius,
                    bend: nearest.bend,
                });
            }
            nearest.distance
        };
        for side in Side::ALL {
            if self.rules.edges.bounces(side) {
                least = least.min(meet(Partner::edge(side), self.edge(side, centre)));
            }
        }
        for (number, piece) in self.pieces.iter().enumerate() {
            let offset = self.rules.short_way(centre - piece.centre);
            let outside = offset.map(i32::abs) - piece.half_size;
            let mut distance = outside.x.max(outside.y);
            if distance < reach {
                distance = meet(Partner::obstacle(number as u16), piece.nearest(offset));
            }
            least = least.min(distance);
        }
        least
    }

    #[inline(always)]
    fn edge(&self, side: Side, point: IVec2) -> Nearest {
        let far = self.rules.size - point;
        match side {
            Side::Left => Nearest::flat(IVec2::new(UNIT, 0), point.x),
            Side::Right => Nearest::flat(IVec2::new(-UNIT, 0), far.x),
            Side::Top => Nearest::flat(IVec2::new(0, UNIT), point.y),
            Side::Bottom => Nearest::flat(IVec2::new(0, -UNIT), far.y),
        }
    }

    /// The piece that a wall is, unless it is an edge.
    #[inline(always)]
    pub fn piece(&self, partner: Partner) -> Option<&Piece> {
        (self.pieces).get(partner.slot().wrapping_sub(Partner::obstacle(0).slot()))
    }

    #[inline(always)]
    pub fn material(&self, partner: Partner) -> Material {
        (self.piece(partner)).map_or(self.rules.edge_material, |piece| piece.material)
    }

    /// The normal of a wall for a ball at another point, near where it was found.
    #[inline(always)]
    pub fn normal_at(&self, wall: &Wall, point: IVec2) -> IVec2 {
        self.piece(wall.partner).map_or(wall.normal, |piece| {
            (piece.nearest(self.rules.short_way(point - piece.centre))).normal
        })
    }

    /// The nearest place to `centre` inside the edges that bounce.
    #[inline(always)]
    pub fn inside_edges(&self, centre: IVec2, radius: i32) -> IVec2 {
        let Rules { edges, size, .. } = *self.rules;
        let along = |mut place: i32, length: i32, [low, high]: [Side; 2]| {
            if place > length - radius && edges.bounces(high) {
                place = length - radius;
            }
            if place < radius && edges.bounces(low) {
                // A ball that is too large for its world lies in the middle.
                place = radius.min(if edges.bounces(high) {
                    length / 2
                } else {
                    radius
                });
            }
            place
        };
        IVec2::new(
            along(centre.x, size.x, [Side::Left, Side::Right]),
            along(centre.y, size.y, [Side::Top, Side::Bottom]),
        )
    }

    /// Moves a ball from `from` to `to` and out of the walls there. It stays at `from` if that would
    /// leave it over half its radius deep, or take it further than its radius. So it never gets
    /// through a wall, whatever squeezes it.
    #[inline(never)]
    pub fn ease(&self, from: IVec2, mut to: IVec2, radius: i32) -> Option<IVec2> {
        if self.pieces.is_empty() {
            return Some(self.inside_edges(to, radius));
        }
        let mut push = IVec2::ZERO;
        let gap = self.visit(to, radius, -SLOP, &mut |wall| {
            // What has been undone along this normal already, as at the seam of two pieces.
            let depth = (-wall.gap - SLOP).min(radius / 2) - push.along(wall.normal);
            push += wall.normal.with_length(depth.max(0));
        });
        to = self.inside_edges(to + push, radius);
        let is_shallow = |point| self.visit(point, radius, -radius / 2, &mut |_| ()) >= -radius / 2;
        let is_safe = ((to - from).extent() < radius || (to - from).exact_polar().1 < radius)
            && (gap - push.extent() >= -radius / 2 || is_shallow(to));
        // One that was put deep in a wall is on neither side yet.
        (is_safe || !is_shallow(from)).then_some(to)
    }
}
