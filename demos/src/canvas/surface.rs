//! A list of shapes with its colour type hidden, so that demos need not be generic.

use carom::overlap::{Circle, Rect};
use carom::{AnyWorld, Ball, BallId, Body, ObstacleId, ObstacleState, Vec2};
use carom_display::{
    self as display, Arrow, Camera, Disc, Error, Ground, Label, Line, Polygon, Ring, ShapesView,
    WorldStyle,
};
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::pixelcolor::{PixelColor, Rgb888};

/// A shape in the panel's pixels.
pub enum Figure<'a> {
    Disc {
        circle: Circle,
        outline: Option<Rgb888>,
        is_shaded: bool,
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
    Ground {
        points: &'a mut dyn Iterator<Item = Vec2>,
    },
    Text {
        top_left: Vec2,
        text: &'a str,
        font: &'static MonoFont<'static>,
    },
    /// Its colour is that of the links.
    World {
        world: AnyWorld<'a>,
        camera: Camera,
        /// The colour of a ball, a body or an obstacle with this tag, in place of the default style's.
        colours: Option<&'a dyn Fn(u16) -> Rgb888>,
        /// In place of the default style's.
        palette: Option<[Rgb888; 6]>,
        outline: Option<Rgb888>,
        mark: Option<Rgb888>,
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
            Figure::Disc {
                circle,
                outline,
                is_shaded,
            } => {
                let radius = if shapes.is_smooth() {
                    emboldened(circle.radius)
                } else {
                    circle.radius
                };
                let disc = Disc::new(circle.centre, radius, colour);
                let disc = if is_shaded { disc.with_shading() } else { disc };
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
                ends,
                width,
                dash,
                is_arrow,
            } => {
                let [from, to] = if shapes.is_smooth() {
                    sharpened(ends, width)
                } else {
                    ends
                };
                if is_arrow {
                    shapes.add(
                        Arrow::new(from, to, colour)
                            .with_width(width)
                            .with_dashes(dash.into()),
                    )
                } else {
                    shapes.add(
                        Line::new(from, to, colour)
                            .with_width(width)
                            .with_dashes(dash.into()),
                    )
                }
            }
            Figure::Rect {
                rect,
                border,
                stippled,
            } => {
                let rect = display::Rect::from_corner(rect.min, rect.size(), colour);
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
            Figure::Ground { points } => shapes.add(Ground::new(points, colour)),
            Figure::Text {
                top_left,
                text,
                font,
            } => shapes.add(Label::new(top_left, text, font, colour)),
            Figure::World {
                world,
                camera,
                colours,
                palette,
                outline,
                mark,
            } => {
                let of_tag = |tag| colours.map_or(colour, |colours| colours(tag).into());
                let of_ball = |_: BallId, ball: Ball| of_tag(ball.tag());
                let of_body = |_, body: Body| of_tag(body.tag());
                let of_obstacle = |_: ObstacleId, state: ObstacleState| Some(of_tag(state.tag()));
                let mut style = WorldStyle::new().with_shading().with_link_colour(colour);
                if colours.is_some() {
                    style = style
                        .with_ball_colours(&of_ball)
                        .with_body_colours(&of_body)
                        .with_obstacle_colours(&of_obstacle);
                }
                style = palette.map_or(style, |palette| style.with_palette(palette.map(C::from)));
                style = outline.map_or(style, |outline| style.with_outlines(outline.into()));
                style = mark.map_or(style, |mark| style.with_marks(mark.into()));
                shapes.add_world(&world, camera, &style)
            }
        };
        self.outcome = self.outcome.and(outcome);
    }
}

/// A smooth speck covers no pixel wholly, so it would be much dimmer than a crisp one.
fn emboldened(radius: f32) -> f32 {
    radius.max((radius + 0.25).min(1.25))
}

/// Moves a line that is level or upright on to whole pixels, where its smooth edges are sharp.
fn sharpened([mut from, mut to]: [Vec2; 2], width: f32) -> [Vec2; 2] {
    let snap = |middle: f32| libm::floorf(middle - 0.5 * width + 0.5) + 0.5 * width;
    if from.x == to.x {
        [from.x, to.x] = [snap(from.x); 2];
    }
    if from.y == to.y {
        [from.y, to.y] = [snap(from.y); 2];
    }
    [from, to]
}

#[test]
fn only_a_level_or_upright_line_is_moved_to_have_its_edges_between_pixels() {
    let line = |ends: [[f32; 2]; 2]| ends.map(Vec2::from);
    let (level, upright) = (
        line([[1.2, 7.0], [9.2, 7.0]]),
        line([[4.7, 1.2], [4.7, 9.2]]),
    );
    assert_eq!(sharpened(level, 1.0), line([[1.2, 7.5], [9.2, 7.5]]));
    assert_eq!(sharpened(upright, 1.0), line([[4.5, 1.2], [4.5, 9.2]]));
    assert_eq!(sharpened(upright, 2.0), line([[5.0, 1.2], [5.0, 9.2]]));
    let slanted = line([[1.2, 7.0], [9.2, 7.1]]);
    assert_eq!(sharpened(slanted, 1.0), slanted);
}
