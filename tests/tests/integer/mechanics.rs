//! Masses, drag, spin, round walls and the ends of the ranges.

use std::f32::consts::PI;

use carom::{Axis, Ball, Edges, Obstacle, Side, Vec2};

use crate::check::{at_least, at_most, each, greatest, near, near_point, seeds};
use crate::draw::Draw;
use crate::scene::{SIZE, dead, elastic, heap};
use crate::tank::{RATES, Tank};

#[test]
fn an_impact_is_right_for_any_two_masses_sizes_and_speeds() {
    seeds(300, |random| {
        let [m, n] = [0; 2].map(|_| random.scale(0.01, 1e4));
        let [r, s] = [0; 2].map(|_| random.scale(1.0, 32.0));
        let (speed, e) = (random.scale(5.0, 345.0), random.uniform(0.0, 1.0));
        let way = random.direction();
        let striker = elastic(-way * (r + s + 0.25 * speed), r).with_velocity(way * speed);
        let balls = [striker.with_mass(m), elastic(Vec2::ZERO, s).with_mass(n)];
        let tank = Tank::open().with_rate(random.pick(&RATES));
        let mut tank = tank.with_balls(balls.map(|ball| ball.with_restitution(e)));
        tank.run_for(0.5);
        let gained = (1.0 + e) * speed / (m + n);
        let [striker, struck] = [0, 1].map(|slot| tank.all()[slot].velocity().dot(way));
        near(striker, speed - gained * n, 0.005 * speed);
        near(struck, gained * m, 0.005 * speed);
    });
}

#[test]
fn the_smallest_balls_meet_head_on_at_the_top_speed() {
    seeds(50, |random| {
        let start = random.uniform(100.0, 110.0);
        let ball = |sign: f32| elastic([sign * start; 2], 1.0).with_velocity([-sign * 700.0; 2]);
        let tank = Tank::open().with_rate(random.pick(&RATES));
        let mut tank = tank.with_balls([ball(-1.0), ball(1.0)]);
        tank.run_for(0.2);
        near_point(tank.all()[1].velocity(), [700.0; 2], 1.0);
    });
}

#[test]
fn a_blow_crosses_a_row_of_touching_balls() {
    each([0.0, 500.0], |gravity| {
        let row = (0..5).map(|place| elastic([100.0 + 10.0 * place as f32, 235.0], 5.0));
        let mut tank = Tank::walled(gravity).with_balls(row);
        tank.launch(elastic([50.0, 235.0], 5.0).with_velocity([200.0, 0.0]), 0.5);
        for (slot, ball) in tank.all().iter().enumerate() {
            near(ball.velocity().x, if slot == 4 { 200.0 } else { 0.0 }, 2.0);
        }
    });
}

#[test]
fn a_pile_holds_its_shape_under_balls_sixteen_times_as_heavy() {
    each(
        [(30.0, 500.0), (60.0, 500.0), (120.0, 1000.0)],
        |(rate, gravity)| {
            let ball = dead(Vec2::ZERO, 5.0).with_friction(0.3);
            let balls: Vec<_> = heap(10, 8, [0.0, 240.0], ball)
                .map(|ball| ball.with_mass(if ball.position().y < 205.0 { 16.0 } else { 1.0 }))
                .collect();
            let tank = Tank::of([100.0, 240.0], Edges::Bounce, [0.0, gravity]);
            let mut tank = tank.with_rate(rate).with_balls(balls.clone());
            tank.run_for(10.0);
            at_most(tank.measured().deepest_overlap(), 0.5);
            for (before, after) in balls.iter().zip(tank.all()) {
                near_point(after.position(), before.position(), 2.0);
            }
            assert_eq!(tank.awake_count(), 0);
        },
    );
}

#[test]
fn a_heap_of_any_masses_under_any_gravity_gains_no_energy() {
    seeds(30, |random| {
        let (radius, gravity) = (random.scale(1.0, 16.0), random.scale(100.0, 4000.0));
        let ball = Ball::new(Vec2::ZERO, radius).with_restitution(random.uniform(0.0, 1.0));
        let balls =
            heap(8, 12, [0.0, 1000.0], ball).map(|ball| ball.with_mass(random.scale(0.01, 1e4)));
        let tank = Tank::of([16.0 * radius, 1024.0], Edges::Bounce, [0.0, gravity]);
        let mut tank = tank.with_balls(balls).with_rate(random.pick(&RATES));
        let weight = gravity * tank.all().iter().map(Ball::mass).sum::<f32>();
        let heights = tank.record(5.0, |tank| tank.measured().energy() / weight);
        at_most(
            greatest(heights.iter().map(|height| height - heights[0])),
            0.5,
        );
    });
}

#[test]
fn drag_slows_speed_and_spin_as_an_exponential_and_in_the_end_stops_them() {
    each(RATES, |rate| {
        let mut tank = Tank::open().with_rate(rate);
        let ball = elastic(Vec2::ZERO, 4.0).with_velocity([300.0, 0.0]);
        let id = tank.add(ball.with_spin(20.0).with_drag(0.5));
        tank.set_drag(1.5).unwrap();
        tank.run_for(1.0);
        let (end, kept) = (tank.ball(id).unwrap(), (-2.0_f32).exp());
        near(end.velocity().x, 300.0 * kept, 0.3);
        near(end.spin(), 20.0 * kept, 0.05);
        near(end.position().x, 150.0 * (1.0 - kept), 0.3);
        tank.run_for(10.0);
        assert_eq!(tank.awake_count(), 0);
    });
}

#[test]
fn a_spinning_ball_turns_by_its_spin_and_never_sleeps() {
    each([1.0, 7.0, 32.0], |radius| {
        let end = Tank::open().launch(elastic(Vec2::ZERO, radius).with_spin(0.5), 5.0);
        near(end.angle(), 2.5, 0.01);
        assert!(!end.is_asleep());
    });
}

#[test]
fn a_slow_ball_with_no_gravity_never_sleeps() {
    let end = Tank::open().launch(elastic(Vec2::ZERO, 4.0).with_velocity([0.1, 0.0]), 20.0);
    near(end.position().x, 2.0, 0.1);
}

#[test]
fn a_ball_is_held_to_the_top_speed_and_stops_at_the_end_of_the_range() {
    each(RATES, |rate| {
        let mut tank = Tank::of(SIZE, Edges::Open, [4000.0, -4000.0]).with_rate(rate);
        near_point(
            tank.launch(elastic(Vec2::ZERO, 1.0), 1.0).velocity(),
            [700.0, -700.0],
            0.1,
        );
        tank.run_for(5.0);
        assert_eq!(tank.centroid(), Vec2::new(4000.0, -4000.0));
    });
}

#[test]
fn a_ball_runs_round_a_hollow_circle_with_no_hit_and_keeps_its_speed() {
    each(
        [(100.0, 400.0), (1000.0, 600.0), (30.0, 100.0)],
        |(radius, speed)| {
            let mut tank = Tank::open().with_obstacle(Obstacle::hollow_circle(Vec2::ZERO, radius));
            let end = tank.launch(
                dead([radius - 5.0, 0.0], 5.0).with_velocity([0.0, speed]),
                5.0,
            );
            near(end.velocity().length(), speed, 0.02 * speed);
            near(end.position().length(), radius - 5.0, 0.25);
            assert_eq!(tank.hits(), []);
        },
    );
}

#[test]
fn a_ball_with_no_friction_swings_in_a_bowl_and_never_rises_above_its_start() {
    let bowl = Obstacle::arc([160.0, 100.0], 100.0, 0.0, PI);
    let start = Vec2::new(160.0, 100.0) + Vec2::from_angle(0.5, 95.0);
    let mut tank = Tank::walled(500.0)
        .with_obstacle(bowl)
        .with_balls([dead(start, 5.0)]);
    let rises = tank.record(10.0, |tank| start.y - tank.centroid().y);
    at_most(greatest(rises.iter().copied()), 0.5);
    // Of the 49 px that it falls, it still climbs nine tenths.
    at_least(greatest(rises.into_iter().skip(480)), -4.9);
}

#[test]
fn a_ball_bounces_off_the_outside_and_the_end_of_an_arc_and_passes_its_gap() {
    let arc = Obstacle::arc(Vec2::ZERO, 50.0, 0.0, PI);
    let shots = [
        ([0.0, 100.0], [0.0, -100.0], [0.0, 100.0]),
        ([50.0, -50.0], [0.0, 100.0], [0.0, -100.0]),
        ([0.0, -100.0], [0.0, 100.0], [0.0, 100.0]),
    ];
    each(shots, |(from, velocity, after)| {
        let ball = elastic(from, 4.0).with_velocity(velocity);
        near_point(
            Tank::open().with_obstacle(arc).launch(ball, 1.0).velocity(),
            after,
            0.5,
        );
    });
}

#[test]
fn a_wall_s_own_material_overrides_the_ball_s() {
    let ball = dead([160.0, 120.0], 5.0).with_velocity([0.0, 200.0]);
    let bumper = Obstacle::capsule([100.0, 200.0], [220.0, 200.0], 6.0).with_restitution(1.5);
    near(
        Tank::open()
            .with_obstacle(bumper)
            .launch(ball, 1.0)
            .velocity()
            .y,
        -300.0,
        0.5,
    );

    let mut tank = Tank::walled(0.0);
    tank.set_edge_restitution(Some(0.5)).unwrap();
    tank.set_edge_friction(Some(1.0)).unwrap();
    let end = tank.launch(ball.with_velocity([30.0, 200.0]), 1.0);
    near_point(end.velocity(), [20.0, -100.0], 0.5);
}

#[test]
fn each_side_bounces_wraps_or_is_open_and_a_wall_is_met_across_the_seam() {
    let edges = Edges::Bounce.with_wrap(Axis::X).with_open(Side::Top);
    let ball = elastic([300.0, 200.0], 5.0).with_velocity([100.0, 350.0]);
    let end = Tank::of(SIZE, edges, Vec2::ZERO).launch(ball, 1.0);
    near_point(end.position(), [80.0, 235.0 - 315.0], 0.5);

    let wall = Obstacle::segment([1.0, 0.0], [1.0, 240.0]);
    let mut tank = Tank::of(SIZE, edges, Vec2::ZERO).with_obstacle(wall);
    let end = tank.launch(ball.with_velocity([160.0, 0.0]), 0.2);
    near(end.position().x, 300.0, 0.5);
}

#[test]
fn a_hit_is_told_once_with_its_place_speed_and_impulse() {
    let mut tank = Tank::walled(0.0);
    let light = tank.add(elastic([100.0, 120.0], 5.0).with_velocity([120.0, 0.0]));
    let heavy = tank.add(elastic([170.0, 120.0], 5.0).with_mass(3.0));
    let peg = tank
        .add_obstacle(Obstacle::circle([215.0, 120.0], 10.0))
        .unwrap();
    tank.run_for(3.2);
    let [first, second, third] = tank.hits()[..] else {
        panic!("not three hits");
    };
    assert!(first.ball() == heavy && first.other() == light);
    near_point(first.point(), [165.0, 120.0], 0.05);
    near_point(first.normal(), [1.0, 0.0], 1e-3);
    near(first.closing_speed(), 120.0, 0.05);
    near(first.impulse(), 2.0 * 0.75 * 120.0, 0.1);
    assert!(second.ball() == heavy && second.other() == peg);
    near(second.impulse(), 2.0 * 3.0 * 60.0, 0.2);
    assert!(third.ball() == light && third.other() == Side::Left);
}

#[test]
fn a_pile_at_rest_tells_no_hit_and_falls_when_its_shelf_is_removed() {
    let ball = dead(Vec2::ZERO, 4.0).with_friction(0.3);
    let tank = Tank::of([48.0, 240.0], Edges::Bounce, [0.0, 500.0]);
    let mut tank = tank.with_balls(heap(6, 4, [0.0, 100.0], ball));
    let [shelf, lower] = [100.0, 200.0].map(|y| Obstacle::segment([0.0, y], [48.0, y]));
    let shelf = tank.add_obstacle(shelf).unwrap();
    let mut tank = tank.with_obstacle(lower);
    tank.run_for(3.0);
    assert_eq!((tank.awake_count(), tank.hits().len()), (0, 0));
    tank.remove_obstacle(shelf).unwrap();
    tank.run_for(3.0);
    near(
        greatest(tank.all().iter().map(|ball| ball.position().y)),
        196.0,
        0.25,
    );
}
