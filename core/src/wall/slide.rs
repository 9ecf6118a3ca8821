//! Moves a ball a short way between obstacles that stand still for it, as far as they let it.

use crate::broad::Obstacles;
use crate::geometry::{Bounds, Disc, slop};
use crate::math::Vec2;
use crate::tuning::GIVE;

/// Where a ball ends that sets out along `way`, `seconds` into the step. It slides along the first
/// obstacle that it meets, and the second, and stops at the third.
pub(crate) fn along(
    all: &Obstacles<'_>,
    mut ball: Disc,
    mask: u8,
    mut way: Vec2,
    seconds: f32,
) -> Vec2 {
    for _ in 0..3 {
        let Some((share, normal)) = first_in_the_way(all, ball, mask, way, seconds) else {
            return ball.centre + way;
        };
        ball.centre += way * share;
        way = (way - normal * way.dot(normal)) * (1.0 - share);
    }
    ball.centre
}

/// The share of `way` after which a ball meets an obstacle, and the normal there.
fn first_in_the_way(
    all: &Obstacles<'_>,
    ball: Disc,
    mask: u8,
    way: Vec2,
    seconds: f32,
) -> Option<(f32, Vec2)> {
    let mut first: Option<(f32, Vec2)> = None;
    let area = Bounds::swept(ball.centre, ball.centre + way, ball.radius);
    all.search(area, mask, |node, obstacle| {
        if obstacle.state.sensor {
            return;
        }
        let pose = obstacle.pose_after(seconds);
        let (from, path) = (pose.to_local(ball.centre), pose.turn_back(way));
        let touching = ball.radius + obstacle.state.thickness();
        obstacle.for_pieces(all.points, node.pieces(), |piece| {
            let Some(arrival) = piece.sweep(from, path, touching - slop(ball.radius)) else {
                return;
            };
            let (normal, distance) = (pose.turn(arrival.normal), piece.nearest(from).distance);
            // What holds its centre is in no ball's way: that ball is being moved out.
            let least = if obstacle.state.is_one_way {
                touching - 2.0 * GIVE * ball.radius
            } else {
                obstacle.state.thickness()
            };
            if distance > least
                && obstacle.blocks(pose, normal)
                && first.is_none_or(|(share, _)| arrival.time < share)
            {
                first = Some((arrival.time, normal));
            }
        });
    });
    first
}
