//! How much of the plane a shape covers, and how that lies about its centre.

use core::f32::consts::PI;

use super::Hull;
use crate::math::Vec2;

#[derive(Clone, Copy, Default)]
pub(crate) struct Area {
    pub size: f32,
    pub centre: Vec2,
    /// The mean square of the distance from its centre: its inertia for each unit of mass.
    pub spread: f32,
}

impl Area {
    /// Of a circle, a capsule or a sharp polygon.
    pub fn of(Hull { points, radius }: Hull<'_>) -> Self {
        match *points {
            [centre] => Self::capsule(centre, centre, radius),
            [a, b] => Self::capsule(a, b, radius),
            [a, ref rest @ ..] => (rest.iter().zip(rest.iter().skip(1)))
                .map(|(&b, &c)| Self::triangle(a, b, c))
                .fold(Self::default(), Self::with),
            [] => Self::default(),
        }
    }

    /// Of both. Where they overlap, that counts twice.
    pub fn with(self, other: Self) -> Self {
        let size = self.size + other.size;
        let share = if size > 0.0 { other.size / size } else { 1.0 };
        let apart = (other.centre - self.centre).length_squared();
        Self {
            size,
            centre: self.centre * (1.0 - share) + other.centre * share,
            spread: (self.spread + share * apart) * (1.0 - share) + other.spread * share,
        }
    }

    fn triangle(a: Vec2, b: Vec2, c: Vec2) -> Self {
        let sides = [b - a, c - b, a - c];
        Self {
            size: 0.5 * sides[0].cross(sides[1]).abs(),
            centre: (a + b + c) / 3.0,
            spread: sides.iter().map(|side| side.length_squared()).sum::<f32>() / 36.0,
        }
    }

    /// A rectangle, and two half discs whose centroids lie 4·radius/3π beyond its ends.
    fn capsule(a: Vec2, b: Vec2, radius: f32) -> Self {
        let (length, centre) = (a.distance(b), (a + b) * 0.5);
        let middle = Self {
            size: 2.0 * radius * length,
            centre,
            spread: length * length / 12.0 + radius * radius / 3.0,
        };
        middle.with(Self {
            size: PI * radius * radius,
            centre,
            spread: 0.5 * radius * radius + length * (0.25 * length + 4.0 * radius / (3.0 * PI)),
        })
    }
}
