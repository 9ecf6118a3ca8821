//! The keys that give the shape of a `[[body]]`, or of one of its `parts`.

use bumpalo::Bump;
use carom::{Body, Error, Part, Quantity, Vec2, World};

use crate::source::Fault;
use crate::table::Table;

/// The keys of every shape.
pub const KEYS: &[&str] = &["shape", "position", "radius", "size", "points"];

#[derive(Clone, Copy)]
enum Shape {
    Circle,
    Capsule,
    Rect,
    Polygon,
}

const SHAPES: &[(&str, Shape)] = &[
    ("circle", Shape::Circle),
    ("capsule", Shape::Capsule),
    ("rect", Shape::Rect),
    ("polygon", Shape::Polygon),
];

/// A part that is read but not yet in the world.
pub struct Outline<'a> {
    table: Table<'a>,
    shape: Shape,
    points: Vec<Vec2>,
}

impl<'a> Outline<'a> {
    /// Reads a table that may have `other_keys` too.
    pub fn read(table: Table<'a>, other_keys: &[&str]) -> Result<Self, Fault> {
        table.allow(&[KEYS, other_keys])?;
        let shape = table.require("shape")?.choice(SHAPES)?;
        let (title, keys): (_, &[_]) = match shape {
            Shape::Circle => ("a circle", &["position", "radius"]),
            Shape::Capsule => ("a capsule", &["points", "radius"]),
            Shape::Rect => ("a rect", &["position", "size"]),
            Shape::Polygon => ("a polygon", &["points"]),
        };
        let table = table.titled(title);
        table.allow(&[&["shape"], keys, other_keys])?;
        let points = match shape {
            Shape::Circle | Shape::Rect => {
                vec![table.require("position")?.vector(Quantity::Position)?]
            }
            Shape::Capsule | Shape::Polygon => table.require("points")?.points()?,
        };
        Ok(Self {
            table,
            shape,
            points,
        })
    }

    pub fn part<'p>(&self, arena: &'p Bump) -> Result<Part<'p>, Fault> {
        let table = self.table;
        let radius = || table.require("radius")?.number(Quantity::Radius);
        Ok(match (self.shape, self.points.as_slice()) {
            (Shape::Circle, &[centre]) => Part::circle(centre, radius()?),
            (Shape::Capsule, &[start, end]) => Part::capsule(start, end, radius()?),
            (Shape::Rect, &[centre]) => {
                Part::rect(centre, table.require("size")?.vector(Quantity::Size)?)
            }
            (Shape::Polygon, corners) => Part::polygon(arena.alloc_slice_copy(corners)),
            _ => return Err(table.require("points")?.expected("two points")),
        })
    }

    /// Blames its points, if a world refuses this part alone with the error that it gave its body.
    pub fn blame(&self, error: Error) -> Option<Fault> {
        let alone = <World![bodies: 1]>::new().add_body(Body::from(self.part(&Bump::new()).ok()?));
        let points = self.table.get("points").filter(|_| alone == Err(error))?;
        Some(points.refused(error))
    }
}
