//! Hollow circles and arcs.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use carom::{Ball, Error, Filter, Obstacle, ShapeKind, Vec2};

use crate::check::{at_least, at_most, each, greatest, near, near_point, seeds};
use crate::draw::Draw;
use crate::scene::{Scene, dead, elastic, period};

fn drum(radius: f32) -> Scene {
    let mut scene = Scene::open();
    scene.build(Obstacle::hollow_circle([0.0, 0.0], radius));
    scene
}

#[test]
fn a_marble_circles_a_hollow_circle_with_no_hit_and_keeps_its_speed() {
    let cases = [30.0, 60.0, 120.0]
        .into_iter()
        .flat_map(|rate| [(100.0, 400.0), (100.0, 20.0), (30.0, 1000.0)].map(|case| (rate, case)));
    each(cases, |(rate, (radius, speed))| {
        let mut scene = drum(radius).with_rate(rate);
        let end = scene.launch(
            Ball::new([radius - 4.0, 0.0], 4.0)
                .with_friction(0.0)
                .with_velocity([0.0, speed]),
            5.0,
        );
        near(end.velocity().length() / speed, 1.0, 1e-3);
        near_point(
            end.position(),
            Vec2::from_angle(5.0 * speed / (radius - 4.0), radius - 4.0),
            speed / 100.0,
        );
        assert_eq!(scene.hits(), []);
    });
}

#[test]
fn friction_in_a_bend_sets_a_marble_rolling_at_two_thirds_of_its_speed() {
    let end = drum(100.0).launch(
        dead([96.0, 0.0], 4.0)
            .with_friction(0.2)
            .with_velocity([0.0, 300.0]),
        3.0,
    );
    near(end.velocity().length(), 200.0, 1.0);
    near(end.spin() * 4.0, -200.0, 1.0);
}

#[test]
fn a_marble_loops_the_loop_only_if_it_is_fast_enough() {
    each([(1.05, true), (0.9, false)], |(share, stays_on)| {
        let mut scene = drum(104.0).with_gravity([0.0, 500.0]);
        let id = scene.add(
            dead([0.0, 100.0], 4.0).with_velocity([share * f32::sqrt(5.0 * 500.0 * 100.0), 0.0]),
        );
        let before = scene.energy();
        let farthest = greatest(
            scene
                .track(id, 10.0)
                .iter()
                .map(|ball| 100.0 - ball.position().length()),
        );
        assert_eq!(farthest < 0.5, stays_on);
        if stays_on {
            near(scene.energy(), before, 0.02 * 125_000.0);
        }
    });
}

#[test]
fn a_marble_swings_in_a_bowl_as_a_pendulum_does() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    scene.build(Obstacle::arc([0.0, 0.0], 104.0, 0.0, PI));
    let id = scene.add(dead(Vec2::from_angle(FRAC_PI_2 - 0.2, 100.0), 4.0));
    let xs: Vec<_> = scene
        .track(id, 20.0)
        .iter()
        .map(|ball| ball.position().x)
        .collect();
    near(period(&xs, 60.0), TAU * f32::sqrt(0.2) * 1.0025, 0.01);
    near(greatest(xs[1000..].iter().copied()) / xs[0], 1.0, 0.02);
}

#[test]
fn a_marble_leaves_an_arc_along_its_end() {
    each([100.0, 700.0], |speed| {
        let mut scene = Scene::open();
        scene.build(Obstacle::arc([0.0, 0.0], 54.0, FRAC_PI_2, -FRAC_PI_2));
        let end = scene.launch(dead([0.0, 50.0], 4.0).with_velocity([speed, 0.0]), 2.0);
        near_point(end.velocity(), [0.0, -speed], speed / 200.0);
    });
}

#[test]
fn fast_balls_stay_on_their_side_of_a_hollow_circle() {
    each([200.0, 20_000.0], |speed| {
        let mut scene = Scene::walled();
        scene.build(Obstacle::hollow_circle([160.0, 120.0], 60.0));
        let ids = [[150.0, 80.0], [20.0, 100.0]]
            .map(|centre| scene.add(elastic(centre, 3.0).with_velocity([speed, 0.1 * speed])));
        for [inner, outer] in scene.record(5.0, |scene| {
            ids.map(|id| scene.position(id).distance([160.0, 120.0].into()))
        }) {
            at_most(inner, 57.1);
            at_least(outer, 62.9);
        }
        ids.into_iter()
            .for_each(|id| near(scene.velocity(id).length() / speed, 1.01_f32.sqrt(), 0.01));
    });
}

#[test]
fn a_pile_in_a_bowl_comes_to_rest() {
    let mut scene = drum(60.0).with_gravity([0.0, 500.0]);
    for index in 0..80 {
        scene.add(
            Ball::new(
                [
                    -40.0 + 9.0 * (index % 10) as f32 + 0.1 * (index / 10) as f32,
                    -35.0 + 9.0 * (index / 10) as f32,
                ],
                4.0,
            )
            .with_restitution(0.3)
            .with_rolling_resistance(20.0),
        );
    }
    scene.run_for(15.0);
    at_most(
        greatest(scene.balls().map(|(_, ball)| ball.position().length())),
        56.2,
    );
    assert_eq!(scene.awake_count(), 0);
}

#[test]
fn queries_find_only_the_wall_of_an_arc() {
    let mut scene = Scene::open();
    let bowl = scene.build(Obstacle::arc([0.0, 0.0], 50.0, 0.0, PI));
    let cast = |from: [f32; 2], way: [f32; 2]| {
        scene
            .cast_ray(from, way, 500.0, Filter::new())
            .unwrap()
            .map(|hit| (hit.distance().round(), hit.normal().y.round()))
    };
    assert_eq!(cast([0.0, -100.0], [0.0, 1.0]), Some((150.0, -1.0)));
    assert_eq!(cast([0.0, 100.0], [0.0, -1.0]), Some((50.0, 1.0)));
    assert_eq!(cast([0.0, 0.0], [0.0, -1.0]), None);
    let in_rect = |centre: [f32; 2], side: f32| {
        scene
            .in_rect(centre, [side; 2], Filter::new())
            .unwrap()
            .eq([bowl])
    };
    assert!(in_rect([0.0, 50.0], 4.0) && in_rect([0.0, 0.0], 400.0));
    assert!(!in_rect([0.0, 0.0], 60.0) && !in_rect([0.0, -50.0], 4.0));
}

#[test]
fn an_arc_needs_a_length_and_a_whole_turn_closes_it() {
    let mut scene = Scene::open();
    assert_eq!(
        scene.add_obstacle(Obstacle::arc([0.0, 0.0], 5.0, 1.0, 0.0)),
        Err(Error::NoLength)
    );
    assert!(
        scene
            .add_obstacle(Obstacle::arc([0.0, 0.0], 5.0, f32::NAN, 1.0))
            .is_err()
    );
    let whole = scene.build(Obstacle::arc([0.0, 0.0], 5.0, 1.0, TAU));
    assert_eq!(
        scene.obstacle(whole).unwrap().shape(),
        ShapeKind::HollowCircle
    );
}

#[test]
fn a_ball_at_the_centre_of_a_hollow_circle_that_is_too_small_for_it_stays_there() {
    each([2.0, 4.0, 4.001], |radius| {
        let mut scene = drum(radius).with_gravity([300.0, 400.0]);
        let end = scene.launch(dead([0.0, 0.0], 4.0), 1.0 / 60.0);
        at_most(end.position().length(), 4.0);
    });
}

#[test]
fn a_marble_goes_round_a_lane_of_two_bends_and_leaves_it_straight_at_the_same_speed() {
    seeds(100, |random| {
        let mut scene = Scene::open().with_rate(random.step_rate());
        let (radius, speed) = (random.uniform(3.0, 8.0), random.uniform(100.0, 1400.0));
        let [first, second] = [(); 2].map(|()| random.uniform(25.0, 80.0));
        for inset in [0.0, 2.0 * radius + random.uniform(0.3, 2.0)] {
            let (right, left, shift) = (first - inset, inset - second, second - first);
            scene.build(Obstacle::segment([right, 100.0], [right, 0.0]));
            scene.build(Obstacle::arc([0.0, 0.0], right, 0.0, -FRAC_PI_2));
            scene.build(Obstacle::arc([0.0, shift], -left, -FRAC_PI_2, -FRAC_PI_2));
            scene.build(Obstacle::segment([left, shift], [left, 500.0]));
        }
        let marble = elastic([first - radius, random.uniform(20.0, 60.0)], radius)
            .with_restitution(random.pick(&[0.0, 0.8, 1.0]));
        let end = scene.launch(marble.with_velocity([0.0, -speed]), 400.0 / speed);
        near_point(end.velocity() / speed, [0.0, 1.0], 0.01);
        assert_eq!(scene.hits(), []);
    });
}

#[test]
fn a_fast_marble_leaves_a_quarter_pipe_straight_up_with_its_energy() {
    seeds(100, |random| {
        let mut scene = Scene::open()
            .with_gravity([0.0, 360.0])
            .with_rate(random.step_rate());
        let (bend, speed) = (random.uniform(20.0, 60.0), random.uniform(400.0, 1400.0));
        scene.build(Obstacle::segment([-100.0, bend], [0.0, bend]));
        scene.build(Obstacle::arc([0.0, 0.0], bend, 0.0, FRAC_PI_2));
        let start = [random.uniform(-60.0, -20.0), bend - 4.0];
        let marble = Ball::new(start, 4.0).with_friction(0.0);
        let end = scene.launch(marble.with_velocity([speed, 0.0]), 0.6);
        let left = f32::sqrt(speed * speed - 720.0 * (start[1] - end.position().y));
        near_point(end.velocity(), [0.0, -left], 0.01 * speed);
    });
}

#[test]
fn a_fast_marble_loops_the_loop_and_keeps_its_energy() {
    seeds(20, |random| {
        let mut scene = drum(30.0)
            .with_gravity([0.0, 360.0])
            .with_rate(random.step_rate());
        let speed = random.uniform(300.0, 1400.0);
        let marble = Ball::new([0.0, 26.0], 4.0).with_friction(0.0);
        let end = scene.launch(marble.with_velocity([speed, 0.0]), 3.0);
        let squared = end.velocity().length_squared() + 720.0 * (26.0 - end.position().y);
        near(squared / (speed * speed), 1.0, 0.01);
    });
}

#[test]
fn drag_slows_a_marble_in_a_bend_as_it_does_in_the_open() {
    let cases =
        [30.0, 60.0, 120.0, 240.0].map(|rate| [100.0, 250.0, 900.0].map(|speed| (rate, speed)));
    each(cases.concat(), |(rate, speed)| {
        let marble = elastic([96.0, 0.0], 4.0).with_drag(0.5);
        let end = (drum(100.0).with_rate(rate)).launch(marble.with_velocity([0.0, speed]), 2.0);
        near(end.velocity().length() / speed, f32::exp(-1.0), 0.005);
    });
}
