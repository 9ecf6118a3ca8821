//! Distances by brute force, to check the world's own against.

use std::f32::consts::TAU;

use carom::{ObstacleId, ShapeKind, Vec2, WorldView};

fn least(numbers: impl Iterator<Item = f32>) -> f32 {
    numbers.fold(f32::INFINITY, f32::min)
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}

/// How far a point is inside a clockwise convex outline. Outside, it is negative.
pub fn depth_in(corners: &[Vec2], point: Vec2) -> f32 {
    least(sides(corners).map(|(from, to)| (to - from).normalise().cross(point - from)))
}

/// How far a point is from an obstacle's surface. Inside, it is negative.
pub fn distance_to(world: &WorldView, id: ObstacleId, point: Vec2) -> f32 {
    let (state, points) = (
        world.obstacle(id).unwrap(),
        world.obstacle_points(id).unwrap().collect::<Vec<_>>(),
    );
    if let (ShapeKind::HollowCircle | ShapeKind::Arc, [centre, ends @ ..]) =
        (state.shape(), &points[..])
    {
        let turn = |to: Vec2| {
            ends.first().map_or(0.0, |&first| {
                (first - *centre).angle_to(to - *centre).rem_euclid(TAU)
            })
        };
        return match ends {
            [_, last] if turn(point) > turn(*last) => {
                least(ends.iter().map(|end| end.distance(point)))
            }
            _ => (centre.distance(point) - state.radius()).abs(),
        };
    }
    let count = points.len() - usize::from(state.shape() == ShapeKind::Chain);
    let distance = least(sides(&points).take(count).map(|(from, to)| {
        let share = (point - from).dot(to - from) / (to - from).length_squared().max(1e-12);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    }));
    let is_inside = state.shape() == ShapeKind::Polygon && depth_in(&points, point) > 0.0;
    if is_inside {
        -distance
    } else {
        distance - state.radius()
    }
}
