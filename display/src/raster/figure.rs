//! Shapes of one colour, as at most two spans in each row.

use embedded_graphics::pixelcolor::PixelColor;

use super::{Circle, Stroke, convex};
use crate::{
    area::{Area, Span},
    slot::{Kind, Slot, Trim},
};

/// Which pixels of a span are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pattern {
    Solid,
    Stipple,
    Dashes {
        upright: bool,
        start: i32,
        length: i32,
    },
}

impl Pattern {
    #[inline]
    pub fn covers(self, x: i32, y: i32) -> bool {
        match self {
            Self::Solid => true,
            Self::Stipple => (x + y) & 1 == 0,
            Self::Dashes {
                upright,
                start,
                length,
            } => ((if upright { y } else { x } - start).abs() / length) & 1 == 0,
        }
    }
}

enum Outline<'a, C: 'static> {
    Rect { hole: Area },
    Ring { outer: Circle, hole: Circle },
    Polygon(&'a [Slot<C>]),
    Stroke(Stroke),
}

/// A shape of one colour, ready to give its rows.
pub(crate) struct Figure<'a, C: 'static> {
    pub colour: C,
    /// The patterns of a row's first and second spans.
    pub patterns: [Pattern; 2],
    pub bounds: Area,
    outline: Outline<'a, C>,
}

impl<'a, C: PixelColor> Figure<'a, C> {
    /// Reads the slots of one shape. Text, images and trimmed discs are not figures.
    pub fn read(shape: &'a [Slot<C>]) -> Option<Self> {
        let (kind, colour, bounds, detail) = match *shape {
            [
                Slot::Disc {
                    trim: Trim::NONE,
                    colour,
                    left,
                    top,
                    side,
                    ..
                },
            ] => {
                let circle = Circle {
                    left: left.into(),
                    top: top.into(),
                    diameter: side.into(),
                };
                return Some(Self::disc(circle, colour));
            }
            [
                Slot::Head {
                    kind,
                    colour,
                    bounds,
                },
                ref detail @ ..,
            ] => (kind, colour, bounds.unpack(), detail),
            _ => return None,
        };
        let mut patterns = match kind {
            Kind::StippledRect | Kind::StippledRing | Kind::StippledPolygon => {
                [Pattern::Stipple; 2]
            }
            _ => [Pattern::Solid; 2],
        };
        let outline = match (kind, detail) {
            (Kind::Rect | Kind::StippledRect, []) => Outline::Rect { hole: Area::EMPTY },
            (_, [Slot::Hole(hole)]) => Outline::Rect {
                hole: hole.unpack(),
            },
            (
                Kind::Ring | Kind::StippledRing,
                &[Slot::Pair([left, top]), Slot::Pair([diameter, inner])],
            ) => {
                let outer = Circle {
                    left,
                    top,
                    diameter,
                };
                let hole = Circle {
                    diameter: inner,
                    ..outer.grown((inner - diameter) / 2)
                };
                Outline::Ring { outer, hole }
            }
            (Kind::Polygon | Kind::StippledPolygon, corners) => Outline::Polygon(corners),
            (
                _,
                &[
                    Slot::Pen {
                        dash,
                        width,
                        from,
                        to,
                    },
                ],
            ) => {
                let [from, to] = [from, to].map(|corner| corner.map(i32::from));
                if dash > 0 {
                    let upright = (to[1] - from[1]).abs() > (to[0] - from[0]).abs();
                    let start = from[usize::from(upright)] + i32::from(width / 2);
                    patterns[0] = Pattern::Dashes {
                        upright,
                        start,
                        length: dash.into(),
                    };
                }
                let stroke = if kind == Kind::Arrow {
                    Stroke::arrow
                } else {
                    Stroke::line
                };
                Outline::Stroke(stroke(from, to, width.into()))
            }
            _ => return None,
        };
        Some(Self {
            colour,
            patterns,
            bounds,
            outline,
        })
    }

    pub fn disc(outer: Circle, colour: C) -> Self {
        let outline = Outline::Ring {
            outer,
            hole: Circle {
                diameter: 0,
                ..outer
            },
        };
        Self {
            colour,
            patterns: [Pattern::Solid; 2],
            bounds: outer.bounds(),
            outline,
        }
    }

    /// A solid stroke, clipped to `bounds`.
    pub fn stroke(stroke: Stroke, bounds: Area, colour: C) -> Self {
        Self {
            colour,
            patterns: [Pattern::Solid; 2],
            bounds,
            outline: Outline::Stroke(stroke),
        }
    }

    /// The spans of row `y`. They count only where they are within the bounds.
    pub fn row(&self, y: i32) -> [Span; 2] {
        match &self.outline {
            Outline::Rect { hole } => {
                let hole = if hole.rows().contains(&y) {
                    hole.columns()
                } else {
                    Span::EMPTY
                };
                around(hole, self.bounds.columns())
            }
            Outline::Ring { outer, hole } => around(hole.row(y), outer.row(y)),
            Outline::Polygon(corners) => {
                let corners = corners.iter().filter_map(|slot| match slot {
                    Slot::Pair(corner) => Some(*corner),
                    _ => None,
                });
                [convex::row(corners, y), Span::EMPTY]
            }
            Outline::Stroke(stroke) => stroke.row(y),
        }
    }
}

fn around(hole: Span, outer: Span) -> [Span; 2] {
    if hole.is_empty() {
        return [outer, Span::EMPTY];
    }
    [
        Span::new(outer.left, hole.left),
        Span::new(hole.right, outer.right),
    ]
}
