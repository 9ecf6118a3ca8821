//! A day of simulated time: `cargo test --release --test world soak -- --ignored`.

use std::f64::consts::TAU;

use carom::{Edges, Obstacle, Vec2, World};

use crate::check::{at_most, near, near_point};
use crate::scene::{SIZE, Scene, elastic, lattice};

const HOUR: usize = 60 * 60 * 60;

#[test]
#[ignore = "simulates 24 hours"]
fn a_gas_keeps_its_energy_for_a_day() {
    let mut scene = Scene::open()
        .with_bounds([170.0, 60.0], Edges::Bounce)
        .with_balls(lattice(20, 1.0, 0.0));
    let energy = scene.energy();
    for _ in 0..24 {
        scene.run(HOUR);
        at_most(scene.deepest_overlap(), 0.05);
    }
    near(scene.energy() / energy, 1.0, 0.001);
}

#[test]
#[ignore = "simulates 24 hours"]
fn a_pile_does_not_creep_in_a_day_asleep_or_awake() {
    for (may_sleep, count, width) in [(true, 1000, 320.0), (false, 15, 33.0)] {
        let scene = Scene::open()
            .with_bounds([width, 240.0], Edges::Bounce)
            .with_gravity([0.0, 360.0]);
        let mut scene = scene.with_balls(lattice(count, 0.3, 0.3));
        scene.set_sleep(may_sleep);
        scene.run_for(60.0);
        let settled = scene.all();
        for _ in 0..24 {
            scene.run(HOUR);
            for (before, now) in settled.iter().zip(scene.all()) {
                near_point(
                    now.position(),
                    before.position(),
                    if may_sleep { 0.0 } else { 0.25 },
                );
            }
        }
    }
}

#[test]
#[ignore = "simulates 24 hours"]
fn balls_and_obstacles_turn_as_finely_after_a_day() {
    let mut world = World::<1, 1>::new();
    world.set_bounds(SIZE, Edges::Wrap).unwrap();
    let ball = world
        .add_ball(
            elastic([0.0, 20.0], 5.0)
                .with_velocity([70.0, 0.0])
                .with_spin(3.0),
        )
        .unwrap();
    let mill = world
        .add_obstacle(Obstacle::rect([160.0, 150.0], [60.0, 4.0]).with_spin(3.0))
        .unwrap();
    for (steps, within) in [(24 * HOUR, 1e-5 * 3.0 * 86_400.0), (1, 1e-5)] {
        let angles = |world: &World<1, 1>| {
            [
                world.ball(ball).unwrap().angle(),
                world.obstacle(mill).unwrap().angle(),
            ]
        };
        let before = angles(&world);
        (0..steps).for_each(|_| world.step());
        for (before, after) in before.into_iter().zip(angles(&world)) {
            let expected = before + (steps as f64 / 20.0 % TAU) as f32;
            near(
                Vec2::from_angle(expected, 1.0).angle_to(Vec2::from_angle(after, 1.0)),
                0.0,
                within,
            );
        }
    }
    assert_eq!(world.ball(ball).unwrap().velocity(), Vec2::new(70.0, 0.0));
}
