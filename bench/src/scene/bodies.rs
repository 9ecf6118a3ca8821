//! The scenes of bodies that every engine plays. Each takes its number of bodies and balls.

use super::ordinary::ball_at_rest;
use super::random::Random;
use super::{Body, Hinge, Scene, Shape, narrow, turning_gravity};
use std::f64::consts::TAU;

/// Chosen before anything was measured. Another would mean running the peers again.
const SEED: u64 = 1;
const GRAVITY: f64 = 500.0;
const STEPS: u32 = 480;
const PLANKS: usize = 20;
const PLANK_LENGTH: f64 = 14.0;
const SPAN: f64 = 270.0;

fn holding(bodies: Vec<Body>) -> Scene {
    Scene {
        size: [320.0, 240.0],
        friction: 0.6,
        bodies,
        gravity: vec![narrow([0.0, GRAVITY]); STEPS as usize],
        ..Scene::default()
    }
}

/// Boxes stand in up to ten rows, with a pixel between neighbours.
pub fn pyramid(count: usize) -> Scene {
    let row = |row: u32| {
        (0..10 - row).map(move |column| {
            let (row, column) = (f64::from(row), f64::from(column));
            let position = [92.5 + 7.5 * row + 15.0 * column, 233.0 - 14.0 * row];
            Body::at_rest(Shape::Rect([14.0; 2]), position)
        })
    };
    Scene {
        top: Some(count - 1),
        ..holding((0..10).flat_map(row).take(count).collect())
    }
}

/// Regular polygons tumble as gravity turns once round.
pub fn drum(count: usize) -> Scene {
    let mut random = Random::new(SEED);
    let body = |index: usize| {
        let position = [index % 14, index / 14].map(|place| 17.0 + 22.0 * place as f64);
        let shape = regular_polygon(3 + index % 6, random.between(5.0, 10.0));
        Body::at_rest(shape, position)
    };
    Scene {
        gravity: turning_gravity(GRAVITY, STEPS, STEPS),
        ..holding((0..count).map(body).collect())
    }
}

/// Ten boxes, and balls to make up the count, fall on hinged planks.
pub fn bridge(count: usize) -> Scene {
    const BOXES: usize = 10;
    let pins = sagging_pins();
    let planks = pins.windows(2).map(|ends| {
        let ([x0, y0], [x1, y1]) = (ends[0], ends[1]);
        let shape = Shape::Rect(narrow([PLANK_LENGTH, 4.0]));
        Body {
            angle: (y1 - y0).atan2(x1 - x0) as f32,
            ..Body::at_rest(shape, [(x0 + x1) / 2.0, (y0 + y1) / 2.0])
        }
    });
    let boxes = (0..BOXES)
        .map(|index| Body::at_rest(Shape::Rect([12.0; 2]), [50.0 + 24.0 * index as f64, 80.0]));
    let hinge = |(index, &pin): (usize, &[f64; 2])| Hinge {
        body: index.min(PLANKS - 1),
        to: (1..PLANKS).contains(&index).then(|| index - 1),
        anchors: [narrow(pin); 2],
    };
    let ball = |index: usize| {
        let (row, column) = ((index / 15) as f64, (index % 15) as f64);
        ball_at_rest([45.0 + 16.0 * column + 5.0 * row, 60.0 - 16.0 * row], 4.0)
    };
    Scene {
        hinges: pins.iter().enumerate().map(hinge).collect(),
        balls: (0..count - PLANKS - BOXES).map(ball).collect(),
        ..holding(planks.chain(boxes).collect())
    }
}

fn regular_polygon(corners: usize, radius: f64) -> Shape {
    let corner = |index: usize| {
        let (sin, cos) = (TAU * index as f64 / corners as f64).sin_cos();
        // Rounding clears what is left of π's error at each quarter turn.
        narrow([cos, sin].map(|part| (radius * part * 1e9).round() / 1e9))
    };
    Shape::Polygon((0..corners).map(corner).collect())
}

/// The ends of the planks, on the arc of a circle that hangs between the two banks.
fn sagging_pins() -> Vec<[f64; 2]> {
    // If each plank turns by `bend` from the last, the radius is length / (2 sin(bend / 2)).
    let radius = |bend: f64| PLANK_LENGTH / (2.0 * (bend / 2.0).sin());
    let half = PLANKS as f64 / 2.0;
    let (mut low, mut high) = (0.0, TAU / PLANKS as f64);
    for _ in 0..60 {
        let bend = (low + high) / 2.0;
        if 2.0 * radius(bend) * (half * bend).sin() > SPAN {
            low = bend;
        } else {
            high = bend;
        }
    }
    let pin = |index: usize| {
        let (sin, cos) = ((index as f64 - half) * low).sin_cos();
        let sag = radius(low) * (cos - (half * low).cos());
        [160.0 + radius(low) * sin, 120.0 + sag]
    };
    (0..=PLANKS).map(pin).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quality::{Judge, starting_motions, starting_poses};

    #[test]
    fn everything_starts_inside_its_world_and_apart() {
        for scene in [pyramid(55), drum(100), bridge(60)] {
            let mut judge = Judge::new(&scene);
            judge.see(&starting_motions(&scene));
            judge.see_poses(&starting_poses(&scene));
            assert_eq!(judge.final_overlap(), Some(0.0));
        }
    }

    #[test]
    fn the_top_of_the_pyramid_is_in_the_middle_of_the_tenth_row() {
        let scene = pyramid(55);
        assert_eq!(scene.bodies[scene.top.unwrap()].position, [160.0, 107.0]);
    }

    #[test]
    fn the_bridge_hangs_from_both_banks_and_is_hinged_at_the_ends_of_its_planks() {
        let scene = bridge(60);
        let banks = scene.hinges.iter().filter(|hinge| hinge.to.is_none());
        let banks = Vec::from_iter(banks.map(|hinge| hinge.anchors[1]));
        assert_eq!(banks, [[25.0, 120.0], [295.0, 120.0]]);
        for hinge in &scene.hinges {
            for plank in [Some(hinge.body), hinge.to].into_iter().flatten() {
                let (
                    Body {
                        position, angle, ..
                    },
                    [x, y],
                ) = (&scene.bodies[plank], hinge.anchors[0]);
                let along = (x - position[0]) * angle.cos() + (y - position[1]) * angle.sin();
                assert!((along.abs() - 7.0).abs() < 1e-3 && position[1] > 120.0);
            }
        }
    }
}
