//! How right an engine's physics is, judged on the host from its balls and bodies alone.

mod bodies;

use crate::record::{Motion, Pose};
use crate::scene::{Pair, Scene};

/// Follows a scene's balls and bodies from step to step.
pub struct Judge<'a> {
    scene: &'a Scene,
    arriving: Vec<Motion>,
    poses: Vec<Pose>,
    energies: Vec<f64>,
    overlaps: Vec<f64>,
    /// How far the scene's top body now is from where it started.
    pub top_moved: Option<f64>,
    /// The widest that any hinge has been after any step.
    pub widest_gap: Option<f64>,
    pub is_finite: bool,
}

impl<'a> Judge<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self {
            scene,
            arriving: Vec::new(),
            poses: Vec::new(),
            energies: Vec::new(),
            overlaps: Vec::new(),
            top_moved: None,
            widest_gap: None,
            is_finite: true,
        }
    }

    /// Takes the next few balls. All of them arrive before the first step and after each.
    pub fn see(&mut self, motions: &[Motion]) {
        self.arriving.extend(motions);
        self.judge_if_all_are_there();
    }

    /// The same for bodies.
    pub fn see_poses(&mut self, poses: &[Pose]) {
        self.poses.extend(poses);
        self.judge_if_all_are_there();
    }

    fn judge_if_all_are_there(&mut self) {
        let scene = self.scene;
        if self.arriving.len() == scene.balls.len() && self.poses.len() == scene.bodies.len() {
            let energy = kinetic_energy(scene, &self.arriving);
            let mut coordinates = self.arriving.iter().flat_map(|motion| motion.position);
            self.is_finite &= energy.is_finite() && coordinates.all(f64::is_finite);
            self.energies.push(energy);
            self.judge_bodies();
            let of_bodies = bodies::deepest_overlap(scene, &self.poses, &self.arriving);
            (self.overlaps).push(deepest_overlap(scene, &self.arriving).max(of_bodies));
            self.arriving.clear();
            self.poses.clear();
        }
    }

    fn judge_bodies(&mut self) {
        let is_finite =
            |pose: &Pose| (pose.position[0] + pose.position[1] + pose.angle).is_finite();
        self.is_finite &= self.poses.iter().all(is_finite);
        self.top_moved = self.scene.top.map(|top| {
            let start = Pose::at_start(&self.scene.bodies[top]);
            bodies::distance(start.position, self.poses[top].position)
        });
        let is_after_a_step = !self.overlaps.is_empty();
        let gap = bodies::widest_gap(self.scene, &self.poses).filter(|_| is_after_a_step);
        self.widest_gap = gap.into_iter().chain(self.widest_gap).reduce(f64::max);
    }

    /// After how many steps every ball and body was seen.
    pub fn steps_seen(&self) -> usize {
        self.overlaps.len().saturating_sub(1)
    }

    /// The percentage of its kinetic energy that the scene has kept, where it should keep all.
    pub fn energy_kept(&self) -> Option<f64> {
        let percent = 100.0 * self.energies.last()? / self.energies.first()?;
        self.scene.conserves_energy().then_some(percent)
    }

    /// The mean over the steps of the deepest overlap.
    pub fn mean_overlap(&self) -> Option<f64> {
        Some(self.overlaps.get(1..)?.iter().sum::<f64>() / self.steps_seen() as f64)
    }

    /// The deepest overlap after any step.
    pub fn peak_overlap(&self) -> Option<f64> {
        self.overlaps.iter().skip(1).copied().reduce(f64::max)
    }

    pub fn final_overlap(&self) -> Option<f64> {
        self.overlaps.last().copied()
    }
}

/// Each ball is a solid disc.
fn kinetic_energy(scene: &Scene, motions: &[Motion]) -> f64 {
    let energies = scene.balls.iter().zip(motions).map(|(ball, motion)| {
        let speed = motion.velocity[0].hypot(motion.velocity[1]);
        let rim_speed = motion.spin * f64::from(ball.radius);
        f64::from(ball.mass) * (speed * speed / 2.0 + rim_speed * rim_speed / 4.0)
    });
    energies.sum()
}

struct Circle {
    centre: [f64; 2],
    radius: f64,
}

/// The furthest that any ball reaches into a ball, a peg, a bouncing edge, the chain or the rim, in pixels.
pub fn deepest_overlap(scene: &Scene, motions: &[Motion]) -> f64 {
    let balls = scene
        .balls
        .iter()
        .zip(motions)
        .map(|(ball, motion)| Circle {
            centre: motion.position,
            radius: ball.radius.into(),
        });
    let mut circles: Vec<Circle> = balls.collect();
    let mut deepest = 0.0_f64;
    if !scene.chain.is_empty() {
        for circle in &circles {
            deepest = deepest.max(circle.radius - distance_inside(&scene.chain, circle.centre));
        }
    } else if scene.rim > 0.0 {
        let middle = scene.size.map(|length| f64::from(length) / 2.0);
        for Circle { centre, radius } in &circles {
            deepest =
                deepest.max(bodies::distance(*centre, middle) + radius - f64::from(scene.rim));
        }
    } else if !scene.wraps {
        for Circle { centre, radius } in &circles {
            for (place, size) in centre.iter().zip(scene.size) {
                deepest = deepest.max(radius - place.min(f64::from(size) - place));
            }
        }
    }
    circles.extend(scene.pegs.iter().map(|peg| Circle {
        centre: peg.centre.map(f64::from),
        radius: peg.radius.into(),
    }));
    let left = |circle: &Circle| circle.centre[0] - circle.radius;
    circles.sort_unstable_by(|a, b| left(a).total_cmp(&left(b)));
    for (index, a) in circles.iter().enumerate() {
        let right = a.centre[0] + a.radius;
        for b in circles[index + 1..].iter().take_while(|b| left(b) < right) {
            let (dx, dy) = (a.centre[0] - b.centre[0], a.centre[1] - b.centre[1]);
            deepest = deepest.max(a.radius + b.radius - (dx * dx + dy * dy).sqrt());
        }
    }
    deepest
}

/// From `point` to the nearest side of a convex chain. It is negative outside, so that a ball that
/// has escaped counts as deep in.
fn distance_inside(chain: &[Pair], point: [f64; 2]) -> f64 {
    let sides = chain.iter().zip(chain.iter().cycle().skip(1));
    let distances = sides.map(|(from, to)| {
        let (from, to) = (from.map(f64::from), to.map(f64::from));
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        (dx * (point[1] - from[1]) - dy * (point[0] - from[0])) / (dx * dx + dy * dy).sqrt()
    });
    distances.fold(f64::INFINITY, f64::min)
}

#[cfg(test)]
pub fn starting_motions(scene: &Scene) -> Vec<Motion> {
    let motions = scene.balls.iter().map(|ball| Motion {
        position: ball.position.map(f64::from),
        velocity: ball.velocity.map(f64::from),
        spin: 0.0,
    });
    motions.collect()
}

#[cfg(test)]
pub fn starting_poses(scene: &Scene) -> Vec<Pose> {
    scene.bodies.iter().map(Pose::at_start).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::tidy::{galton, gas, pile};

    fn at(x: f64, y: f64) -> Motion {
        Motion {
            position: [x, y],
            velocity: [0.0; 2],
            spin: 0.0,
        }
    }

    #[test]
    fn overlap_counts_balls_bouncing_edges_and_pegs() {
        let far_between = [at(50.0, 50.0), at(51.0, 99.0), at(53.0, 54.0)];
        assert_eq!(deepest_overlap(&gas(3), &far_between), 1.0);
        assert_eq!(deepest_overlap(&gas(1), &[at(50.0, 239.0)]), 2.0);
        assert_eq!(deepest_overlap(&galton(1), &[at(50.0, 239.0)]), 0.0);
        assert_eq!(deepest_overlap(&galton(1), &[at(16.0, 57.0)]), 0.5);
    }

    #[test]
    fn overlap_counts_each_side_of_a_chain_and_a_ball_that_has_left_it() {
        let scene = Scene {
            chain: vec![[10.0, 10.0], [50.0, 10.0], [10.0, 40.0]],
            ..gas(1)
        };
        let overlap = |x, y| deepest_overlap(&scene, &[at(x, y)]);
        assert_eq!(overlap(20.0, 20.0), 0.0);
        // The long side is 3x + 4y = 190, so this centre is (190 − 180) / 5 from it.
        assert_eq!(overlap(28.0, 24.0), 1.0);
        // The side that closes the chain is x = 10.
        assert_eq!(overlap(11.0, 20.0), 2.0);
        assert_eq!(overlap(4.0, 20.0), 9.0);
    }

    #[test]
    fn energy_is_judged_only_where_it_should_be_kept_and_counts_spin() {
        let kept = |scene: &Scene| {
            let mut judge = Judge::new(scene);
            judge.see(&starting_motions(scene));
            // A rim speed of 60 px/s holds half the energy of moving at that speed.
            judge.see(&[Motion {
                spin: 20.0,
                ..at(9.0, 9.0)
            }]);
            judge.energy_kept()
        };
        assert_eq!(kept(&gas(1)), Some(50.0));
        assert_eq!(kept(&pile(1)), None);
    }

    #[test]
    fn a_gap_and_an_overlap_count_at_their_worst_and_the_top_at_the_end() {
        let scene = Scene {
            top: Some(0),
            ..crate::scene::bodies::bridge(30)
        };
        let mut judge = Judge::new(&scene);
        for [x, y] in [[0.0, 0.0], [0.0, -200.0], [3.0, 4.0]] {
            let mut poses = starting_poses(&scene);
            for Pose { position, .. } in &mut poses {
                *position = [position[0] + x, position[1] + y];
            }
            judge.see_poses(&poses);
        }
        let figures = [judge.widest_gap, judge.peak_overlap(), judge.top_moved];
        // The boxes' tops start at y = 74.
        assert_eq!(figures.map(|px| px.unwrap().round()), [200.0, 126.0, 5.0]);
    }

    #[test]
    fn a_position_that_is_not_a_number_is_noticed() {
        let scene = gas(1);
        let mut judge = Judge::new(&scene);
        judge.see(&[at(f64::NAN, 9.0)]);
        assert!(!judge.is_finite);
    }
}
