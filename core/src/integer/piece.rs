//! The pieces that obstacles are made of, and how a point stands to each.

use super::fixed::{IVec2, PIXEL_BITS, UNIT_BITS, from_float};
use super::rules::Material;
use crate::geometry::{self, Convex, Pose};
use crate::math::Vec2;

#[derive(Clone, Copy)]
pub struct Piece {
    pub centre: IVec2,
    /// Half the size of a box around it.
    pub half_size: IVec2,
    form: Form,
    pub material: Material,
    /// The slot of its obstacle.
    pub obstacle: u16,
}

// With a tag of its own, the first form is all zero bytes.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Form {
    /// Everything within `thickness` of a line through the centre. A circle's line has no length.
    Bar {
        direction: IVec2,
        half_length: i32,
        thickness: i32,
    },
    /// A thin, round wall.
    Arc {
        radius: i32,
        /// The directions of its ends, clockwise. A whole circle has none.
        ends: Option<[IVec2; 2]>,
    },
}

/// How a point stands to a surface.
#[derive(Clone, Copy)]
pub struct Nearest {
    /// From the surface toward the point.
    pub normal: IVec2,
    pub distance: i32,
    /// The radius of the circle that the point would run on, inside a round wall; or 0.
    pub bend: i32,
}

impl Piece {
    pub const ZERO: Self = Self {
        centre: IVec2::ZERO,
        half_size: IVec2::ZERO,
        form: Form::Bar {
            direction: IVec2::ZERO,
            half_length: 0,
            thickness: 0,
        },
        material: Material::NONE,
        obstacle: 0,
    };

    /// From a piece in the frame of an obstacle that has this pose and this thickness.
    pub fn new(
        piece: geometry::Piece<'_>,
        (pose, thickness): (Pose, f32),
        material: Material,
        obstacle: u16,
    ) -> Self {
        let length = |pixels| from_float(pixels, PIXEL_BITS);
        let direction = |way: Vec2| IVec2::from_float(way.normalise(), UNIT_BITS);
        let (centre, half_size, form) = match piece {
            geometry::Piece::Convex(Convex(points)) => {
                let [first, last] = [points.first(), points.last()]
                    .map(|point| pose.to_world(point.copied().unwrap_or_default()));
                let half = (last - first) * 0.5;
                let form = Form::Bar {
                    direction: direction(half),
                    half_length: length(half.length()),
                    thickness: length(thickness),
                };
                let half_size = Vec2::new(half.x.abs() + thickness, half.y.abs() + thickness);
                (first + half, half_size, form)
            }
            geometry::Piece::Arc(arc) => {
                let arc = arc.placed(pose);
                let form = Form::Arc {
                    radius: length(arc.radius),
                    ends: (arc.ends).map(|ends| ends.map(|end| direction(end - arc.centre))),
                };
                (arc.centre, Vec2::new(arc.radius, arc.radius), form)
            }
        };
        Self {
            centre: IVec2::from_float(centre, PIXEL_BITS),
            half_size: IVec2::from_float(half_size, PIXEL_BITS),
            form,
            material,
            obstacle,
        }
    }

    /// For the point at `offset` from its centre.
    #[inline(never)]
    pub fn nearest(&self, offset: IVec2) -> Nearest {
        match self.form {
            Form::Bar {
                direction,
                half_length,
                thickness,
            } => {
                let along = offset.along(direction);
                let (normal, distance) = if along.abs() < half_length {
                    let side = direction.perpendicular();
                    let across = offset.along(side);
                    (if across < 0 { -side } else { side }, across.abs())
                } else {
                    (offset - direction.with_length(half_length * along.signum())).exact_polar()
                };
                Nearest::flat(normal, distance - thickness)
            }
            Form::Arc { radius, ends } => {
                let (outward, distance) = offset.exact_polar();
                match ends {
                    Some([first, last]) if !spans([first, last], outward) => {
                        let is_first = first.dot(outward) >= last.dot(outward);
                        let end = if is_first { first } else { last };
                        let (normal, distance) = (offset - end.with_length(radius)).exact_polar();
                        Nearest::flat(normal, distance)
                    }
                    _ if distance >= radius => Nearest::flat(outward, distance - radius),
                    _ => Nearest {
                        normal: -outward,
                        distance: radius - distance,
                        bend: distance,
                    },
                }
            }
        }
    }
}

impl Nearest {
    /// At a surface that does not bend toward the point.
    #[inline(always)]
    pub fn flat(normal: IVec2, distance: i32) -> Self {
        Self {
            normal,
            distance,
            bend: 0,
        }
    }
}

/// Whether an arc between these directions lies in another.
fn spans([first, last]: [IVec2; 2], direction: IVec2) -> bool {
    let turn = |from: IVec2, to: IVec2| from.perpendicular().dot(to);
    let (is_after, is_before) = (turn(first, direction) >= 0, turn(direction, last) >= 0);
    if turn(first, last) > 0 {
        is_after && is_before
    } else {
        is_after || is_before
    }
}
