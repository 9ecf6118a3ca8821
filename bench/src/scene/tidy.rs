//! Scenes of equal balls, added row by row. Each takes its number of balls.

use super::{Ball, Pair, Peg, Scene, narrow, turning_gravity};

pub const GRAVITY: Pair = [0.0, 360.0];
const SIZE: Pair = [320.0, 240.0];
/// Each ball sets off this far round from the last, which spreads the directions evenly.
const GOLDEN_ANGLE: f64 = 2.399963;

/// Rows of balls of radius 3 and mass 1 from the top left corner, moving at 60 px/s.
pub fn lattice(count: usize, columns: usize, pitch: f64) -> Vec<Ball> {
    let place = |index: usize| {
        let (row, column) = ((index / columns) as f64, (index % columns) as f64);
        let (sin, cos) = (GOLDEN_ANGLE * index as f64).sin_cos();
        Ball {
            position: narrow([8.0 + pitch * column + 0.5 * (row % 2.0), 8.0 + pitch * row]),
            velocity: narrow([60.0 * cos, 60.0 * sin]),
            radius: 3.0,
            mass: 1.0,
        }
    };
    (0..count).map(place).collect()
}

pub fn gas(count: usize) -> Scene {
    Scene {
        size: SIZE,
        sleeps: true,
        restitution: 1.0,
        balls: lattice(count, 40, 7.7),
        gravity: vec![[0.0; 2]; 480],
        ..Scene::default()
    }
}

pub fn pile(count: usize) -> Scene {
    Scene {
        restitution: 0.3,
        friction: 0.3,
        gravity: vec![GRAVITY; 900],
        ..gas(count)
    }
}

/// Gravity turns once round.
pub fn tumble(count: usize) -> Scene {
    Scene {
        sleeps: false,
        gravity: turning_gravity(360.0, 480, 480),
        ..pile(count)
    }
}

/// One second of a pile that has had its whole run to settle.
pub fn asleep(count: usize) -> Scene {
    let mut scene = pile(count);
    scene.settling_steps = scene.gravity.len();
    scene.gravity.extend([GRAVITY; 60]);
    scene
}

pub fn wide_gas(count: usize) -> Scene {
    side_by_side(gas(1000), count / 1000)
}

pub fn wide_pile(count: usize) -> Scene {
    side_by_side(pile(1000), count / 1000)
}

fn side_by_side(mut scene: Scene, copies: usize) -> Scene {
    let width = scene.size[0];
    let shifted = |copy: usize| {
        scene.balls.iter().map(move |&ball| Ball {
            position: [ball.position[0] + width * copy as f32, ball.position[1]],
            ..ball
        })
    };
    scene.balls = (0..copies).flat_map(shifted).collect();
    scene.size[0] *= copies as f32;
    scene
}

pub fn square_gas(count: usize) -> Scene {
    on_square_panel(gas(count))
}

pub fn square_tumble(count: usize) -> Scene {
    on_square_panel(tumble(count))
}

/// The 240 × 240 of the Picos' panel, where 1,000 balls must start closer together.
fn on_square_panel(scene: Scene) -> Scene {
    Scene {
        size: [240.0; 2],
        balls: lattice(scene.balls.len(), 32, 7.2),
        ..scene
    }
}

/// Balls fall through 300 pegs, and come back in at the top.
pub fn galton(count: usize) -> Scene {
    let peg = |index: usize| {
        let (row, column) = ((index / 25) as f64, (index % 25) as f64);
        Peg {
            centre: narrow([3.2 + 12.8 * column + 6.4 * (row % 2.0), 60.0 + 14.0 * row]),
            radius: 1.5,
        }
    };
    let ball = |index: usize| Ball {
        position: narrow([index % 60, index / 60].map(|place| 4.0 + 5.2 * place as f64)),
        velocity: [0.0; 2],
        radius: 2.0,
        mass: 1.0,
    };
    Scene {
        size: SIZE,
        wraps: true,
        restitution: 0.5,
        friction: 0.1,
        balls: (0..count).map(ball).collect(),
        pegs: (0..300).map(peg).collect(),
        gravity: vec![GRAVITY; 900],
        ..Scene::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quality::{deepest_overlap, starting_motions};

    #[test]
    fn balls_start_inside_their_world_and_apart() {
        for scene in [
            gas(1000),
            wide_pile(10_000),
            square_tumble(1000),
            galton(300),
        ] {
            assert_eq!(deepest_overlap(&scene, &starting_motions(&scene)), 0.0);
        }
    }

    #[test]
    fn odd_rows_are_shifted_half_a_pixel() {
        assert_eq!(gas(100).balls[41].position, [16.2, 15.7]);
    }

    #[test]
    fn gravity_points_right_after_a_quarter_of_the_tumble() {
        assert_eq!(tumble(1).gravity[0], GRAVITY);
        assert_eq!(tumble(1).gravity[120], [360.0, 0.0]);
    }
}
