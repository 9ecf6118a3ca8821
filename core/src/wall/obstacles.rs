//! Where obstacles touch a ball, and what their surfaces are like there.

use super::sweep::Sweep;
use super::{Course, Near, Solids, Surface, Traveller, Wall, slide};
use crate::broad::Obstacles;
use crate::geometry::{Arc, Bounds, Convex, Nearest, Pose, direction_and_length, slop};
use crate::math::{Vec2, max, min};
use crate::model::{BallSlot, ObstacleSlot, Partner, Profile, ShapeKind, Tempo};
use crate::tuning::{ALIKE, GIVE, MARGIN};

impl Solids for Obstacles<'_> {
    fn near(&self, course: &Course, tempo: &Tempo, near: &mut Near) {
        let (centre, radius) = (course.centre_at(course.start), course.radius);
        let (seconds, margin) = (tempo.seconds(course.start), MARGIN * radius);
        let reach = radius + margin + course.path.extent();
        self.search(course.bounds(radius), course.mask, |node, obstacle| {
            if obstacle.state.sensor {
                return;
            }
            let pose = obstacle.pose_after(seconds);
            for piece in node.pieces() {
                let clearance = obstacle.clearance(self.points, piece, pose.to_local(centre));
                near.has_obstacles |= clearance <= max(reach, 2.0 * radius);
                if clearance > reach {
                    continue;
                }
                let mut place = obstacle.nearest(self.points, piece..piece + 1, pose, centre);
                // A contact stands for a whole plane, which a corner does only from close by.
                if place.at_corner
                    && (place.distance - radius > margin
                        || !obstacle.is_nearer_than_neighbours(
                            self.points,
                            piece,
                            &place,
                            pose,
                            centre,
                        ))
                {
                    continue;
                }
                if place.distance < (1.0 - GIVE) * radius {
                    let Some(exit) = way_out(self, obstacle, place, course, seconds) else {
                        continue;
                    };
                    place = exit;
                }
                let (normal, gap) = (place.normal, place.distance - radius);
                let path =
                    course.path - obstacle.surface_velocity(centre, normal, seconds) * tempo.dt;
                let passes = || {
                    !obstacle.blocks(pose, normal)
                        || gap < -2.0 * GIVE * radius
                        || path.dot(normal) * (1.0 - course.start) > 0.0
                        || (place.at_corner
                            && slips_past(self, obstacle, normal * place.distance, course, tempo))
                };
                let end_gap = gap + min(path.dot(normal), 0.0) * (1.0 - course.start);
                if end_gap <= margin && !(obstacle.state.is_one_way && passes()) {
                    let wall = Wall {
                        partner: self.partner(node),
                        normal,
                        gap,
                        at_corner: place.at_corner,
                        is_hollow: obstacle.state.is_round() && !place.at_corner,
                    };
                    near.merge(wall, radius);
                }
            }
        });
    }

    fn sweep(
        &self,
        course: &Course,
        tempo: &Tempo,
        traveller: &dyn Traveller,
    ) -> Option<(f32, Wall)> {
        let mut first = None;
        self.search(course.bounds(0.0), course.mask, |node, obstacle| {
            if !obstacle.state.sensor {
                let sweep = Sweep {
                    all: self,
                    obstacle,
                    partner: self.partner(node),
                    course,
                    tempo,
                    traveller,
                };
                sweep.through(node.pieces(), &mut first);
            }
        });
        first
    }

    fn arc(&self, wall: Partner, seconds: f32) -> Option<Arc> {
        let obstacle = self.of(wall)?;
        (obstacle.state.is_round()).then(|| {
            obstacle
                .arc(self.points)
                .placed(obstacle.pose_after(seconds))
        })
    }

    fn slide(&self, ball: &BallSlot, profile: &Profile, way: Vec2, tempo: &Tempo) -> Vec2 {
        slide::along(self, ball.disc(), profile.mask, way, tempo.seconds(1.0))
    }

    fn surface(
        &self,
        wall: Partner,
        ball: &BallSlot,
        normal: Vec2,
        time: f32,
        tempo: &Tempo,
    ) -> Option<Surface> {
        let obstacle = self.of(wall)?;
        let point = ball.position_at(time) - normal * ball.radius;
        Some(Surface {
            velocity: obstacle.surface_velocity(point, normal, tempo.seconds(time)),
            spin: obstacle.state.spin,
            is_moving: obstacle.is_moving(),
            is_free: false,
            restitution: obstacle
                .state
                .restitution()
                .unwrap_or_else(|| ball.restitution()),
            friction: obstacle.state.friction().unwrap_or_else(|| ball.friction()),
            centrifugal: if obstacle.state.is_round() {
                let seconds = tempo.seconds(time);
                let arc = obstacle
                    .arc(self.points)
                    .placed(obstacle.pose_after(seconds));
                let drift = obstacle.surface_velocity(arc.centre, Vec2::ZERO, seconds);
                let speed = normal.cross(ball.velocity - drift);
                curvature(&arc, ball.position_at(time), ball.radius) * speed * speed
            } else {
                0.0
            },
        })
    }
}

/// Of the way of a ball along a round wall, if it is on the inside.
#[inline(never)]
fn curvature(arc: &Arc, centre: Vec2, radius: f32) -> f32 {
    if arc.nearest(centre).at_corner {
        0.0
    } else {
        1.0 / max(arc.radius - radius, MARGIN * radius)
    }
}

/// Whether a ball goes past a one-way corner, from which `offset` leads to its centre. It does if it
/// moves the way that is open; or if the corner is only a seam, in a floor that it is on its way
/// through.
pub(super) fn slips_past(
    all: &Obstacles<'_>,
    corner: &ObstacleSlot,
    offset: Vec2,
    course: &Course,
    tempo: &Tempo,
) -> bool {
    let seconds = tempo.seconds(course.start);
    let facing = |obstacle: &ObstacleSlot| {
        Some(obstacle.pose_after(seconds).turn(obstacle.state.one_way()?))
    };
    let is_beside = |up: &Vec2| up.dot(offset) < ALIKE * course.radius;
    let Some(up) = facing(corner).filter(is_beside) else {
        return false;
    };
    let path = course.path - corner.state.velocity * tempo.dt;
    let (centre, mut is_passing) = (course.centre_at(course.start), path.dot(up) > 0.0);
    all.search(
        Bounds::point(centre).grown(course.radius),
        course.mask,
        |node, tile| {
            if facing(tile).is_some_and(|way| way.dot(up) > ALIKE) && !tile.state.sensor {
                let nearest =
                    tile.nearest(all.points, node.pieces(), tile.pose_after(seconds), centre);
                is_passing |= nearest.distance < (1.0 - 2.0 * GIVE) * course.radius;
            }
        },
    );
    is_passing
}

/// The nearest way out of an obstacle for a ball that is deep in it, by a place that no other
/// obstacle covers. A place inside a seam leads nowhere, and gives `None`.
fn way_out(
    all: &Obstacles<'_>,
    obstacle: &ObstacleSlot,
    place: Nearest,
    course: &Course,
    seconds: f32,
) -> Option<Nearest> {
    let centre = course.centre_at(course.start);
    let is_open = |place: &Nearest| {
        let outside = centre + place.normal * (slop(course.radius) - place.distance);
        let mut is_covered = false;
        all.search(Bounds::point(outside), course.mask, |node, other| {
            let is_firm = !(other.state.sensor || other.state.is_one_way || other.is_moving());
            is_covered |= is_firm
                && other
                    .nearest(all.points, node.pieces(), other.pose(), outside)
                    .distance
                    < 0.0;
        });
        !is_covered
    };
    if obstacle.state.is_one_way || is_open(&place) {
        return Some(place);
    }
    if place.distance > 0.0 {
        return None;
    }
    let exits = faces(all, obstacle, obstacle.pose_after(seconds), centre).filter(is_open);
    Some(
        exits
            .max_by(|a, b| a.distance.total_cmp(&b.distance))
            .unwrap_or(place),
    )
}

/// How a point inside a polygon stands to each of its faces.
fn faces<'a>(
    all: &Obstacles<'a>,
    obstacle: &ObstacleSlot,
    pose: Pose,
    point: Vec2,
) -> impl Iterator<Item = Nearest> + use<'a> {
    let is_polygon = obstacle.state.shape == ShapeKind::Polygon;
    let corners = if is_polygon {
        &all.points[obstacle.points()]
    } else {
        &[]
    };
    Convex(corners).faces().map(move |(start, run)| {
        let normal = -direction_and_length(run).0.perpendicular();
        Nearest {
            normal: pose.turn(normal),
            distance: (pose.to_local(point) - start).dot(normal),
            at_corner: false,
        }
    })
}
