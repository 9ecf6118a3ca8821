//! Faults that fixed-point engines are known for, each with its right value.

use carom::{Edges, Obstacle, Vec2};

use crate::check::{at_most, greatest, near, near_point, seeds};
use crate::draw::Draw;
use crate::scene::{dead, elastic, lattice};
use crate::tank::Tank;

#[test]
fn flight_is_a_parabola() {
    let ball = elastic([20.0, 200.0], 4.0).with_velocity([120.0, -300.0]);
    let end = Tank::walled(500.0).launch(ball, 1.0);
    near_point(end.position(), [140.0, 150.0], 0.5);
}

#[test]
fn an_oblique_hit_between_unequal_masses_sends_the_struck_ball_along_the_normal() {
    seeds(40, |random| {
        let (cut, mass) = (random.uniform(0.1, 1.1), random.uniform(0.25, 4.0));
        let striker = elastic([101.0, 120.0], 8.0).with_velocity([150.0, 0.0]);
        let struck = elastic([160.0, 120.0 + 16.0 * cut.sin()], 8.0).with_mass(mass);
        let end = Tank::walled(0.0).with_balls([striker]).launch(struck, 0.5);
        let pace = 300.0 * cut.cos() / (1.0 + mass);
        near_point(end.velocity(), Vec2::from_angle(cut, pace), 1.0);
    });
}

#[test]
fn a_perfect_ball_keeps_its_height_for_ten_minutes() {
    let mut tank = Tank::walled(500.0).with_balls([elastic([160.0, 100.0], 6.0)]);
    tank.run_for(596.0);
    let heights = tank.record(4.0, |tank| -tank.centroid().y);
    near(greatest(heights), -100.0, 2.0);
}

#[test]
fn a_gas_keeps_its_energy_for_ten_minutes() {
    let mut tank = Tank::walled(0.0).with_balls(lattice(100, 1.0, 0.0));
    let before = tank.measured().energy();
    tank.run_for(600.0);
    near(tank.measured().energy() / before, 1.0, 0.01);
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    let disc = dead([20.0, 232.0], 8.0).with_friction(0.4);
    let end = Tank::walled(500.0).launch(disc.with_velocity([120.0, 0.0]), 1.0);
    near(end.velocity().x, 80.0, 2.0);
    near(end.spin(), 10.0, 0.25);
}

#[test]
fn fast_balls_stay_behind_thin_walls() {
    let cage = [[40.0, 40.0], [280.0, 40.0], [280.0, 200.0], [40.0, 200.0]].map(Vec2::from);
    seeds(20, |random| {
        let (radius, speed) = (random.pick(&[1.0, 2.0]), random.pick(&[600.0, 700.0]));
        let balls = (0..8).map(|place| {
            elastic([80.0 + 20.0 * place as f32, 120.0], radius)
                .with_velocity(random.direction() * speed)
                .with_restitution(0.95)
        });
        let mut tank =
            (Tank::walled(0.0).with_balls(balls)).with_obstacle(Obstacle::closed_chain(&cage));
        for ball in tank.record(10.0, |tank| tank.all()).concat() {
            near(ball.position().x, 160.0, 120.0);
            near(ball.position().y, 120.0, 80.0);
        }
    });
}

#[test]
fn bounces_die_away_and_the_ball_sleeps() {
    let ball = elastic([160.0, 40.0], 10.0).with_restitution(0.7);
    let end = Tank::walled(1080.0).launch(ball.with_friction(0.1), 15.0);
    near(end.position().y, 230.0, 0.15);
    assert!(end.is_asleep());
}

#[test]
fn a_pile_sleeps_and_wakes_when_gravity_turns() {
    let mut tank = Tank::walled(360.0).with_balls(lattice(400, 0.3, 0.3));
    tank.run_for(10.0);
    assert_eq!(tank.awake_count(), 0);
    at_most(tank.measured().deepest_overlap(), 0.4);
    tank.set_gravity([0.0, -360.0]).unwrap();
    tank.run_for(5.0);
    at_most(
        greatest(tank.all().iter().map(|ball| ball.position().y)),
        80.0,
    );
}

#[test]
fn tumbling_balls_of_mixed_sizes_stay_apart() {
    seeds(4, |random| {
        let balls = lattice(400, 0.3, 0.3).map(|ball| {
            let radius = random.uniform(2.2, 3.8);
            ball.with_radius(radius).with_mass(radius * radius)
        });
        let mut tank = Tank::of([320.0, 240.0], Edges::Bounce, Vec2::ZERO).with_balls(balls);
        tank.set_sleep(false);
        at_most(tank.tumble(360.0, 480.0), 0.6);
    });
}

#[test]
fn a_heavy_ball_rests_on_a_light_one() {
    let heavy = dead([160.0, 214.0], 16.0).with_mass(16.0);
    let mut tank = Tank::walled(500.0).with_balls([heavy, dead([160.0, 235.0], 5.0)]);
    tank.run_for(5.0);
    near(tank.all()[0].position().y, 214.0, 0.5);
}

#[test]
fn balls_placed_on_one_point_part_gently() {
    let ball = elastic([160.0, 120.0], 6.0).with_restitution(0.9);
    let mut tank = Tank::walled(0.0).with_balls([ball; 10]);
    at_most(
        greatest(tank.record(5.0, |tank| tank.measured().top_speed())),
        30.0,
    );
    at_most(tank.measured().deepest_overlap(), 0.5);
}
