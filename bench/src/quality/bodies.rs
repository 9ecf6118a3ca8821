//! How far bodies are inside other things, and how far their hinges have come apart.

use crate::record::{Motion, Pose};
use crate::scene::{Body, Hinge, Pair, Scene};

type Point = [f64; 2];

impl Pose {
    pub(super) fn at_start(body: &Body) -> Self {
        Self {
            position: body.position.map(f64::from),
            angle: body.angle.into(),
        }
    }

    fn place(&self, offset: Point) -> Point {
        let [x, y] = turned(offset, self.angle);
        [self.position[0] + x, self.position[1] + y]
    }
}

fn turned([x, y]: Point, angle: f64) -> Point {
    let (sin, cos) = angle.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The furthest that any body is inside an edge, a ball or a body that it is not hinged to.
pub fn deepest_overlap(scene: &Scene, poses: &[Pose], motions: &[Motion]) -> f64 {
    let outline = |(body, pose): (&Body, &Pose)| {
        let corners = body.shape.corners().into_iter();
        Vec::from_iter(corners.map(|corner| pose.place(corner.map(f64::from))))
    };
    let outlines = Vec::from_iter(scene.bodies.iter().zip(poses).map(outline));
    let are_hinged = |a, b| {
        let joins = |hinge: &Hinge| [(a, Some(b)), (b, Some(a))].contains(&(hinge.body, hinge.to));
        scene.hinges.iter().any(joins)
    };
    let mut deepest = 0.0_f64;
    for (index, outline) in outlines.iter().enumerate() {
        for (place, size) in outline
            .iter()
            .flat_map(|corner| corner.iter().zip(scene.size))
        {
            deepest = deepest.max(-place).max(place - f64::from(size));
        }
        for (ball, motion) in scene.balls.iter().zip(motions) {
            let clearance = distance_outside(outline, motion.position);
            deepest = deepest.max(f64::from(ball.radius) - clearance);
        }
        for (other, other_outline) in outlines[..index].iter().enumerate() {
            // Two convex outlines part soonest along the normal of one of their sides.
            let depth = depth_behind(outline, other_outline);
            if depth > deepest && !are_hinged(index, other) {
                deepest = deepest.max(depth.min(depth_behind(other_outline, outline)));
            }
        }
    }
    deepest
}

/// The furthest that the two anchors of any hinge are apart, if there are hinges.
pub fn widest_gap(scene: &Scene, poses: &[Pose]) -> Option<f64> {
    let now = |end: Option<usize>, anchor: Pair| {
        let anchor = anchor.map(f64::from);
        end.map_or(anchor, |index| {
            let Pose { position, angle } = Pose::at_start(&scene.bodies[index]);
            let arm = [anchor[0] - position[0], anchor[1] - position[1]];
            poses[index].place(turned(arm, -angle))
        })
    };
    let gap = |&Hinge { body, to, anchors }: &Hinge| {
        distance(now(Some(body), anchors[0]), now(to, anchors[1]))
    };
    scene.hinges.iter().map(gap).reduce(f64::max)
}

/// One side of an outline that goes clockwise on screen.
struct Side {
    from: Point,
    direction: Point,
    length: f64,
}

impl Side {
    /// How far `point` is along it, and how far behind it.
    fn locate(&self, point: Point) -> Point {
        let ([x, y], [dx, dy]) = (
            [point[0] - self.from[0], point[1] - self.from[1]],
            self.direction,
        );
        [dx * x + dy * y, dx * y - dy * x]
    }
}

fn sides(outline: &[Point]) -> impl Iterator<Item = Side> {
    (outline.iter().zip(outline.iter().cycle().skip(1))).map(|(&from, &to)| {
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let length = (dx * dx + dy * dy).sqrt();
        Side {
            from,
            direction: [dx / length, dy / length],
            length,
        }
    })
}

/// The least that `points` must move to be all in front of one side of `outline`.
fn depth_behind(outline: &[Point], points: &[Point]) -> f64 {
    let depth = |side: Side| {
        let depths = points.iter().map(|&point| side.locate(point)[1]);
        depths.fold(f64::NEG_INFINITY, f64::max)
    };
    sides(outline).map(depth).fold(f64::INFINITY, f64::min)
}

/// It is negative inside.
fn distance_outside(outline: &[Point], point: Point) -> f64 {
    let depth = depth_behind(outline, &[point]);
    if depth > 0.0 {
        return -depth;
    }
    let to_side = |side: Side| {
        let [along, behind] = side.locate(point);
        (along - along.clamp(0.0, side.length)).hypot(behind)
    };
    sides(outline).map(to_side).fold(f64::INFINITY, f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quality::starting_motions;
    use crate::scene::bodies::pyramid;
    use crate::scene::ordinary::ball_at_rest;
    use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

    /// Of one of the pyramid's boxes, which reach 7 px each way.
    fn at(x: f64, y: f64, angle: f64) -> Pose {
        let position = [x, y];
        Pose { position, angle }
    }

    fn assert_near(actual: f64, expected: f64) {
        assert!((actual - expected).abs() < 1e-9, "{actual} for {expected}");
    }

    /// The first two boxes, hinged halfway between them.
    fn hinged() -> Scene {
        let hinge = Hinge {
            body: 0,
            to: Some(1),
            anchors: [[100.0, 233.0]; 2],
        };
        Scene {
            hinges: vec![hinge],
            ..pyramid(2)
        }
    }

    #[test]
    fn a_corner_in_a_side_counts_whichever_body_it_is_of() {
        let (upright, tilted) = (at(50.0, 50.0, 0.0), at(66.0, 50.0, FRAC_PI_4));
        for poses in [[upright, tilted], [tilted, upright]] {
            let overlap = deepest_overlap(&pyramid(2), &poses, &[]);
            assert_near(overlap, 7.0 + 7.0 * SQRT_2 - 16.0);
        }
    }

    #[test]
    fn each_edge_counts() {
        for (x, y) in [(5.0, 50.0), (315.0, 50.0), (50.0, 5.0), (50.0, 235.0)] {
            assert_near(deepest_overlap(&pyramid(1), &[at(x, y, 0.0)], &[]), 2.0);
        }
    }

    #[test]
    fn a_ball_counts_at_a_side_at_a_corner_and_inside() {
        for (centre, depth) in [
            ([61.0, 52.0], 2.0),
            ([60.0, 61.0], 1.0),
            ([55.0, 50.0], 8.0),
        ] {
            let scene = Scene {
                balls: vec![ball_at_rest(centre, 6.0)],
                ..pyramid(1)
            };
            let (poses, motions) = ([at(50.0, 50.0, 0.0)], starting_motions(&scene));
            assert_near(deepest_overlap(&scene, &poses, &motions), depth);
        }
    }

    #[test]
    fn hinged_bodies_may_overlap() {
        let poses = [at(50.0, 50.0, 0.0), at(60.0, 50.0, 0.0)];
        assert_near(deepest_overlap(&pyramid(2), &poses, &[]), 4.0);
        assert_near(deepest_overlap(&hinged(), &poses, &[]), 0.0);
    }

    #[test]
    fn an_anchor_moves_and_turns_with_its_body() {
        // The anchors are now at (50, 57.5) and (53, 61.5).
        let poses = [at(50.0, 50.0, FRAC_PI_2), at(60.5, 61.5, 0.0)];
        assert_near(widest_gap(&hinged(), &poses).unwrap(), 5.0);
        assert_eq!(widest_gap(&pyramid(2), &poses), None);
    }
}
