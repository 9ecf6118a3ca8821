//! Balls that enter and leave sensors.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use carom::{Ball, Edges, Event, Obstacle, Vec2};

use crate::check::{each, near_point, seeds};
use crate::draw::{Draw, Frame, ring};
use crate::scene::{SIZE, Scene, dead, elastic, lattice};

/// The crossings that wait: `+` for each enter and `-` for each leave.
fn crossings(scene: &mut Scene) -> String {
    let sign = |event| match event {
        Event::Enter(_) => Some('+'),
        Event::Leave(_) => Some('-'),
        _ => None,
    };
    scene.events().into_iter().filter_map(sign).collect()
}

#[test]
fn a_ball_crosses_any_sensor_at_any_speed_with_one_enter_and_one_leave() {
    seeds(100, |random| {
        let (frame, radius, speed) = (
            Frame::any(random),
            random.scale(0.5, 10.0),
            random.scale(50.0, 100_000.0),
        );
        let (mut scene, sensor_moves) = (frame.scene(random, 0.0), random.chance(0.3));
        let [own, other] = if sensor_moves {
            [0.0, -speed]
        } else {
            [speed, 0.0]
        };
        frame.floor(&mut scene, random, 50.0, |floor| {
            floor
                .into_sensor()
                .with_velocity(frame.vector([0.0, other]))
        });
        let ball = frame.ball(random, [3.0, -20.0], radius, [0.0, own]);
        let end = scene.launch(ball, 100.0 / speed + 0.04);
        assert_eq!(crossings(&mut scene), "+-");
        assert_eq!(end.velocity(), ball.velocity());
    });
}

#[test]
fn a_ball_enters_as_its_rim_arrives_and_leaves_as_its_rim_goes() {
    let mut scene = Scene::open();
    scene.build(Obstacle::rect([30.0, 0.0], [10.0, 10.0]).into_sensor());
    scene.add(elastic([0.5, 0.0], 5.0).with_velocity([60.0, 0.0]));
    for (step, crossed) in scene.record(1.0, crossings).into_iter().enumerate() {
        assert_eq!(
            crossed,
            match step {
                20 => "+",
                40 => "-",
                _ => "",
            }
        );
    }
}

#[test]
fn a_ball_that_dips_into_a_sensor_and_bounces_out_within_a_step_is_seen() {
    let mut scene = Scene::walled();
    scene.build(Obstacle::rect([318.0, 120.0], [4.0, 240.0]).into_sensor());
    let end = scene.launch(
        elastic([270.0, 120.0], 5.0).with_velocity([5400.0, 0.0]),
        1.0 / 60.0,
    );
    near_point(end.position(), [270.0, 120.0], 0.01);
    assert_eq!(crossings(&mut scene), "+-");
}

#[test]
fn a_ball_that_wraps_crosses_nothing_between_the_sides() {
    let mut scene = Scene::open().with_bounds(SIZE, Edges::Wrap);
    scene.build(Obstacle::circle([160.0, 120.0], 20.0).into_sensor());
    scene.launch(elastic([300.0, 120.0], 5.0).with_velocity([60.0, 0.0]), 1.0);
    assert_eq!(crossings(&mut scene), "");
}

#[test]
fn every_change_between_steps_is_reported() {
    let (mut scene, sensor) = (
        Scene::open(),
        Obstacle::circle(Vec2::ZERO, 20.0).into_sensor(),
    );
    let (inside, outside) = (dead(Vec2::ZERO, 5.0), dead([100.0, 0.0], 5.0));
    let (ball, zone) = (scene.add(inside), scene.build(sensor));
    let mut expect = |signs, change: &dyn Fn(&mut Scene)| {
        change(&mut scene);
        scene.run(60);
        assert_eq!(crossings(&mut scene), signs);
    };
    expect("+", &|_| ());
    expect("-", &|scene| {
        scene.set_position(ball, [-100.0, 0.0]).unwrap()
    });
    expect("", &|scene| scene.set_ball(ball, outside).unwrap());
    expect("+", &|scene| {
        scene.set_ball(ball, outside.with_radius(90.0)).unwrap()
    });
    expect("-", &|scene| {
        scene.set_ball(ball, inside.with_mask(2)).unwrap()
    });
    expect("+", &|scene| scene.set_ball(ball, inside).unwrap());
    expect("-", &|scene| {
        scene.place_obstacle(zone, [0.0, 50.0], 0.0).unwrap()
    });
    expect("+", &|scene| {
        scene.move_obstacle(zone, Vec2::ZERO, 0.0).unwrap()
    });
    expect("-", &|scene| _ = scene.remove_obstacle(zone).unwrap());
}

#[test]
fn a_turning_sensor_sweeps_over_a_sleeper_once_a_turn() {
    each([1.0_f32, 4.0, 15.0], |turns| {
        let mut scene = Scene::open();
        let beam = scene.build(
            Obstacle::segment(Vec2::ZERO, [100.0, 0.0])
                .with_pivot(Vec2::ZERO)
                .into_sensor(),
        );
        assert!(
            scene
                .launch(dead(Vec2::from_angle(2.4, 90.0), 3.0), 1.0)
                .is_asleep()
        );
        scene.set_obstacle_spin(beam, TAU * turns).unwrap();
        scene.run(60);
        assert_eq!(crossings(&mut scene), "+-".repeat(turns as usize));
    });
}

#[test]
fn a_closed_chain_is_hollow_at_any_speed() {
    each([100.0, 3000.0, 20_000.0], |speed| {
        let mut scene = Scene::open();
        scene.build(Obstacle::closed_chain(&ring(12, 40.0)).into_sensor());
        scene.launch(elastic([-50.0, 3.0], 4.0).with_velocity([speed, 0.0]), 1.5);
        // Within one step, both crossings may be told as one.
        let crossed = crossings(&mut scene);
        assert!(
            crossed == "+-+-" || (speed / 60.0 > 60.0 && crossed == "+-"),
            "{crossed}"
        );
    });
}

#[test]
fn a_ball_that_is_a_rounding_error_inside_an_edge_and_its_sensor_leaves_only_once() {
    let mut scene = Scene::walled();
    scene.build(Obstacle::segment([0.0, 0.0], [100.0, 0.0]).into_sensor());
    let ball = elastic([50.0, 10f32.next_down()], 10.0).with_velocity([60.0, 0.0]);
    scene.launch(ball, 2.0);
    assert_eq!(crossings(&mut scene), "+-");
}

#[test]
fn a_pile_among_sensors_alone_leaves_each_before_it_enters_it_again() {
    let mut scene = Scene::falling().with_balls(lattice(200, 0.3, 0.3));
    for row in 0..6 {
        let y = SIZE.y - 3.0 - 5.0 * row as f32;
        scene.build(Obstacle::segment([0.0, y], [SIZE.x, y]).into_sensor());
    }
    let mut inside = BTreeSet::new();
    for _ in 0..180 {
        scene.step();
        for event in scene.events() {
            match event {
                Event::Enter(crossing) => {
                    assert!(inside.insert((crossing.ball(), crossing.sensor())))
                }
                Event::Leave(crossing) => {
                    assert!(inside.remove(&(crossing.ball(), crossing.sensor())))
                }
                _ => {}
            }
        }
    }
    assert!(inside.len() >= 200 && scene.take_lost_events() == 0);
}

#[test]
fn a_still_sensor_changes_no_bit_of_a_heap_among_many_walls() {
    let heap = |sensor: Option<f32>| {
        let mut scene = Scene::falling();
        for tooth in 0..12 {
            let (x, rise) = (40.0 + 20.0 * tooth as f32, 20.0 * (tooth % 2) as f32);
            scene.build(Obstacle::segment(
                [x, 180.0 + rise],
                [x + 20.0, 200.0 - rise],
            ));
            scene.add(Ball::new([x + 19.0, 150.0], 9.0).with_restitution(0.2));
        }
        if let Some(x) = sensor {
            scene.build(Obstacle::circle([x, 190.0], 10.0).into_sensor());
        }
        scene.run_for(2.0);
        scene.all().iter().map(Ball::position).collect::<Vec<_>>()
    };
    each([10.0, 150.0, 310.0], |x| {
        assert_eq!(heap(Some(x)), heap(None))
    });
}
