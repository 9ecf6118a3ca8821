//! What a frame draws, in a form that a test can read.

use carom::Vec2;
use carom::overlap::{Circle, Rect};
use embedded_graphics::pixelcolor::Rgb888;

use crate::canvas::{Figure, Surface};
use crate::palette::Ink;

/// In the panel's pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Disc(Circle),
    Ring(Circle),
    Line([Vec2; 2]),
    Arrow([Vec2; 2]),
    Rect(Rect),
    Border(Rect),
    Polygon(Vec<Vec2>),
    Ground(Vec<Vec2>),
    /// The points of a part of a body.
    Part(Vec<Vec2>),
    Text(String, Rect),
}

/// From back to front.
#[derive(Debug, Default, PartialEq)]
pub struct Picture(pub Vec<(Shape, Rgb888)>);

impl Picture {
    /// The shapes of this colour.
    pub fn inked(&self, ink: Ink) -> impl Iterator<Item = &Shape> {
        self.0
            .iter()
            .filter(move |(_, colour)| *colour == ink.colour)
            .map(|(shape, _)| shape)
    }

    /// The tail and the tip of each arrow of this colour.
    pub fn arrows(&self, ink: Ink) -> Vec<[Vec2; 2]> {
        let ends = |shape: &Shape| match shape {
            Shape::Arrow(ends) => Some(*ends),
            _ => None,
        };
        self.inked(ink).filter_map(ends).collect()
    }

    pub fn discs(&self) -> impl Iterator<Item = (Circle, Rgb888)> {
        self.0.iter().filter_map(|(shape, colour)| match shape {
            Shape::Disc(circle) => Some((*circle, *colour)),
            _ => None,
        })
    }

    pub fn polygons(&self) -> impl Iterator<Item = (&[Vec2], Rgb888)> {
        self.0.iter().filter_map(|(shape, colour)| match shape {
            Shape::Polygon(corners) => Some((corners.as_slice(), *colour)),
            _ => None,
        })
    }

    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.0.iter().filter_map(|(shape, _)| match shape {
            Shape::Text(text, bounds) => Some((text.as_str(), *bounds)),
            _ => None,
        })
    }
}

impl Surface for Picture {
    fn add(&mut self, figure: Figure<'_>, colour: Rgb888) {
        let shape = match figure {
            Figure::Disc { circle, .. } => Shape::Disc(circle),
            Figure::Ring { circle, .. } => Shape::Ring(circle),
            Figure::Line {
                ends,
                is_arrow: true,
                ..
            } => Shape::Arrow(ends),
            Figure::Line { ends, .. } => Shape::Line(ends),
            Figure::Rect {
                rect, border: None, ..
            } => Shape::Rect(rect),
            Figure::Rect { rect, .. } => Shape::Border(rect),
            Figure::Polygon { corners, .. } => Shape::Polygon(corners.collect()),
            Figure::Ground { points } => Shape::Ground(points.collect()),
            Figure::Text {
                top_left,
                text,
                font,
            } => {
                let letter = font.character_size;
                let size = [letter.width * text.chars().count() as u32, letter.height];
                Shape::Text(
                    text.into(),
                    Rect::from_corner(top_left, size.map(|side| side as f32)),
                )
            }
            Figure::World {
                world,
                camera,
                colours,
                ..
            } => {
                let float = world.float();
                for (id, body) in float.into_iter().flat_map(carom::WorldView::bodies) {
                    for part in float.unwrap().body_parts(id).unwrap() {
                        let points = part
                            .points()
                            .iter()
                            .map(|&point| camera.to_screen(body.to_world(point)));
                        let colour = colours.map_or(colour, |colours| colours(body.tag()));
                        self.0.push((Shape::Part(points.collect()), colour));
                    }
                }
                return self.0.extend(world.balls().map(|(_, ball)| {
                    let circle = Circle::new(
                        camera.to_screen(ball.position()),
                        ball.radius() * camera.scale(),
                    );
                    (
                        Shape::Disc(circle),
                        colours.map_or(colour, |colours| colours(ball.tag())),
                    )
                }));
            }
        };
        self.0.push((shape, colour));
    }
}
