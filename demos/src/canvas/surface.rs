//! A list of shapes with its colour type hidden, so that demos need not be generic.

use carom::Vec2;
use carom::overlap::{Circle, Rect};
use carom_display::{self as display, Arrow, Disc, Error, Label, Line, Polygon, Ring, ShapesView};
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::pixelcolor::{PixelColor, Rgb888};

/// A shape in the panel's pixels.
pub enum Figure<'a> {
    Disc {
        circle: Circle,
        outline: Option<Rgb888>,
    },
    Ring {
        circle: Circle,
        width: f32,
        stippled: bool,
    },
    Line {
        ends: [Vec2; 2],
        width: f32,
        dash: u8,
        is_arrow: bool,
    },
    Rect {
        rect: Rect,
        border: Option<f32>,
        stippled: bool,
    },
    Polygon {
        corners: &'a mut dyn Iterator<Item = Vec2>,
        stippled: bool,
    },
    Text {
        top_left: Vec2,
        text: &'a str,
        font: &'static MonoFont<'static>,
    },
}

pub trait Surface {
    fn add(&mut self, figure: Figure<'_>, colour: Rgb888);
}

/// Leaves out what does not fit, and remembers that it did.
pub struct Listing<'a, C: 'static> {
    pub shapes: &'a mut ShapesView<C>,
    pub outcome: Result<(), Error>,
}

impl<C: PixelColor + From<Rgb888>> Surface for Listing<'_, C> {
    fn add(&mut self, figure: Figure<'_>, colour: Rgb888) {
        let (shapes, colour) = (&mut *self.shapes, C::from(colour));
        let outcome = match figure {
            Figure::Disc { circle, outline } => {
                let disc = Disc::new(circle.centre, circle.radius, colour);
                shapes.add(outline.map_or(disc, |outline| disc.with_outline(outline.into())))
            }
            Figure::Ring {
                circle,
                width,
                stippled,
            } => {
                let ring = Ring::new(circle.centre, circle.radius, colour).with_width(width);
                shapes.add(if stippled { ring.with_stipple() } else { ring })
            }
            Figure::Line {
                ends: [from, to],
                width,
                dash,
                is_arrow,
            } => {
                if is_arrow {
                    shapes.add(
                        Arrow::new(from, to, colour)
                            .with_width(width)
                            .with_dashes(dash),
                    )
                } else {
                    shapes.add(
                        Line::new(from, to, colour)
                            .with_width(width)
                            .with_dashes(dash),
                    )
                }
            }
            Figure::Rect {
                rect,
                border,
                stippled,
            } => {
                let rect = display::Rect::new(rect.min, rect.size(), colour);
                let rect = border.map_or(rect, |width| rect.with_border(width));
                shapes.add(if stippled { rect.with_stipple() } else { rect })
            }
            Figure::Polygon { corners, stippled } => {
                let polygon = Polygon::new(corners, colour);
                shapes.add(if stippled {
                    polygon.with_stipple()
                } else {
                    polygon
                })
            }
            Figure::Text {
                top_left,
                text,
                font,
            } => shapes.add(Label::new(top_left, text, font, colour)),
        };
        self.outcome = self.outcome.and(outcome);
    }
}
