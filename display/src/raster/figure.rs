//! Crisp shapes of one colour, read from their slots.

use embedded_graphics::pixelcolor::PixelColor;

use super::{Circle, Corners, EIGHTHS, Ground, Stroke, Wedge, minus, plus};
use crate::{
    area::Area,
    slot::{Kind, Slot},
};

/// Which of a shape's pixels are drawn.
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
    /// That of a line that starts in a pixel and goes `along`. A `length` of 0 is solid.
    #[inline]
    pub fn of_line(start: [i32; 2], along: [i32; 2], length: u8) -> Self {
        if length == 0 {
            return Self::Solid;
        }
        let upright = along[1].abs() > along[0].abs();
        Self::Dashes {
            upright,
            start: start[usize::from(upright)],
            length: length.into(),
        }
    }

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

/// What lies between two circles, and within the wedge if there is one.
pub(super) struct Ring {
    pub outer: Circle,
    pub hole: Circle,
    pub wedge: Option<Wedge>,
}

pub(super) enum Form<'a, C: 'static> {
    /// It fills its bounds, but for the hole.
    Rect {
        hole: Area,
    },
    Ring(Ring),
    Ground(Ground<'a, C>),
    Polygon(Corners<'a, C>),
    /// The pattern is the shaft's alone.
    Stroke(Stroke),
}

/// A crisp shape of one colour.
pub(super) struct Figure<'a, C: 'static> {
    pub colour: C,
    pub pattern: Pattern,
    pub bounds: Area,
    pub form: Form<'a, C>,
}

impl<'a, C: PixelColor> Figure<'a, C> {
    /// Reads the slots of one shape. Text, images and discs are not figures.
    #[inline(always)]
    pub fn read(shape: &'a [Slot<C>]) -> Option<Self> {
        let [
            Slot::Head {
                kind,
                colour,
                bounds,
            },
            ref detail @ ..,
        ] = *shape
        else {
            return None;
        };
        let mut pattern = match kind {
            Kind::StippledRect | Kind::StippledRing | Kind::StippledPolygon => Pattern::Stipple,
            _ => Pattern::Solid,
        };
        let form = match kind {
            Kind::Rect | Kind::StippledRect => Form::Rect {
                hole: match detail {
                    [Slot::Hole(hole)] => hole.unpack(),
                    _ => Area::EMPTY,
                },
            },
            Kind::Ring | Kind::StippledRing => read_ring(detail)?,
            Kind::Polygon | Kind::StippledPolygon => Form::Polygon(Corners(detail)),
            Kind::Ground => Form::Ground(Ground(Corners(detail))),
            Kind::Line | Kind::Arrow => {
                let stroke;
                (stroke, pattern) = read_stroke(detail, kind == Kind::Arrow)?;
                Form::Stroke(stroke)
            }
            _ => return None,
        };
        Some(Self {
            colour,
            pattern,
            bounds: bounds.unpack(),
            form,
        })
    }
}

#[inline(always)]
fn read_ring<C>(detail: &[Slot<C>]) -> Option<Form<'_, C>> {
    let [
        Slot::Pair([left, top]),
        Slot::Pair([diameter, inner]),
        ref rest @ ..,
    ] = *detail
    else {
        return None;
    };
    let outer = Circle {
        left,
        top,
        diameter,
    };
    let hole = Circle {
        diameter: inner,
        ..outer.grown((inner - diameter) / 2)
    };
    let centre = |edge: i32| edge * EIGHTHS + diameter * (EIGHTHS / 2);
    let wedge = read_wedge(rest, [centre(left), centre(top)]);
    Some(Form::Ring(Ring { outer, hole, wedge }))
}

/// Reads what follows a ring, whose centre is given in eighths of a pixel.
#[inline(always)]
pub(crate) fn read_wedge<C>(rest: &[Slot<C>], centre: [i32; 2]) -> Option<Wedge> {
    match *rest {
        [Slot::Ends(ends)] => Some(Wedge { centre, ends }),
        _ => None,
    }
}

#[inline(always)]
fn read_stroke<C>(detail: &[Slot<C>], has_head: bool) -> Option<(Stroke, Pattern)> {
    let [
        Slot::Pen {
            dash,
            width,
            from: [x0, y0],
            to: [x1, y1],
        },
    ] = *detail
    else {
        return None;
    };
    let stroke = Stroke {
        from: [x0.into(), y0.into()],
        to: [x1.into(), y1.into()],
        width: width.into(),
        has_head,
    };
    let start = plus(stroke.from, [stroke.width / 2; 2]);
    let along = minus(stroke.to, stroke.from);
    Some((stroke, Pattern::of_line(start, along, dash)))
}
