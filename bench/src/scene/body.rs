//! Bodies and hinges as data.

use super::Pair;

/// About its centre of mass, at an angle of 0.
#[derive(Clone, Debug)]
pub enum Shape {
    /// Its width and height. It is no polygon, since an engine may have a faster way with it.
    Rect(Pair),
    /// Up to 8 corners, clockwise on screen.
    Polygon(Vec<Pair>),
}

/// Its mass is its area.
#[derive(Clone, Debug)]
pub struct Body {
    pub shape: Shape,
    pub position: Pair,
    pub angle: f32,
    pub velocity: Pair,
}

/// Its two bodies do not collide with each other.
#[derive(Clone, Copy, Debug)]
pub struct Hinge {
    pub body: usize,
    /// Another body, or `None` for the world.
    pub to: Option<usize>,
    /// The points of `body` and of `to` that it holds together, as they lie at the start.
    pub anchors: [Pair; 2],
}

impl Shape {
    /// Clockwise on screen.
    pub fn corners(&self) -> Vec<Pair> {
        match self {
            Self::Rect(size) => {
                let [x, y] = size.map(|length| length / 2.0);
                vec![[-x, -y], [x, -y], [x, y], [-x, y]]
            }
            Self::Polygon(corners) => corners.clone(),
        }
    }
}

impl Body {
    pub fn at_rest(shape: Shape, position: [f64; 2]) -> Self {
        Self {
            shape,
            position: super::narrow(position),
            angle: 0.0,
            velocity: [0.0; 2],
        }
    }

    /// A count of 0 corners stands for a rectangle, whose size follows.
    pub(super) fn numbers(&self) -> Vec<f32> {
        let (count, points) = match &self.shape {
            Shape::Rect(size) => (0, size.to_vec()),
            Shape::Polygon(corners) => (corners.len(), corners.concat()),
        };
        let head = [self.position, self.velocity, [self.angle, count as f32]];
        [head.concat(), points].concat()
    }
}

impl Hinge {
    /// An index of −1 stands for the world.
    pub(super) fn numbers(&self) -> Vec<f32> {
        let ends = [self.body as f32, self.to.map_or(-1.0, |to| to as f32)];
        [ends, self.anchors[0], self.anchors[1]].concat()
    }
}
