//! The laws of `world/families.rs` that need only balls and still walls, with its tolerances.

use carom::{Ball, Edges, Obstacle, Vec2};

use crate::check::{at_least, at_most, greatest, near, seeds};
use crate::scene::{SIZE, dead, elastic, heap, lattice};
use crate::tank::Tank;

fn room(size: [f32; 2], gravity: f32) -> Tank {
    Tank::of(size, Edges::Bounce, [0.0, gravity])
}

#[test]
fn a_dead_heap_does_not_spring_back() {
    seeds(4, |random| {
        let (rows, radius) = (4 + random.below(11), random.uniform(3.0, 5.0));
        let fall = random.uniform(40.0, 120.0);
        let ball = dead(Vec2::ZERO, radius).with_friction(0.3);
        let balls = heap(10, rows, [0.0, 500.0 - fall], ball);
        let mut tank = room([20.0 * radius, 500.0], 360.0).with_balls(balls);
        let at_rest = tank.centroid().y + fall;
        let rises = tank.record(3.0, |tank| at_rest - tank.centroid().y);
        let landed = (60.0 * (fall / 180.0).sqrt()).ceil() as usize + 2;
        at_most(greatest(rises.into_iter().skip(landed)), 0.05 * fall);
    });
}

#[test]
fn balls_meet_across_a_wrapping_edge() {
    let balls = [(300.0, 30.0), (20.0, -30.0)]
        .map(|(x, speed)| elastic([x, 120.0], 10.0).with_velocity([speed, 0.0]));
    let mut tank = Tank::of(SIZE, Edges::Wrap, Vec2::ZERO).with_balls(balls);
    tank.run_for(1.0);
    near(tank.all()[0].position().x, 310.0 - 20.0, 0.5);
    near(tank.all()[1].position().x, 10.0 + 20.0, 0.5);
}

#[test]
fn a_big_ball_dropped_on_a_small_one_comes_to_rest() {
    seeds(3, |random| {
        let big = Ball::new([160.0, 80.0], random.uniform(25.0, 32.0));
        let mut tank = Tank::walled(500.0).with_balls([Ball::new([160.0, 237.0], 3.0), big]);
        tank.run_for(30.0);
        assert_eq!(tank.awake_count(), 0);
    });
}

#[test]
fn a_full_hopper_sleeps_uncrushed() {
    let hopper = [[90, 0], [90, 500], [160, 600], [230, 500], [230, 0]];
    let hopper = hopper.map(|point| Vec2::from(point.map(|part| part as f32)));
    seeds(3, |random| {
        let balls = (0..400).map(|index| {
            let x = 100.0 + 8.0 * (index % 16) as f32 + random.uniform(-0.9, 0.9);
            Ball::new([x, 150.0 + 12.0 * (index / 16) as f32], 3.0).with_mass(1.0)
        });
        let tank = room([320.0, 700.0], 2000.0).with_balls(balls);
        let mut tank = tank.with_obstacle(Obstacle::chain(&hopper));
        tank.run_for(30.0);
        at_most(tank.measured().deepest_overlap(), 0.9);
        assert_eq!(tank.awake_count(), 0);
    });
}

#[test]
fn a_ball_rolls_back_down_a_gentle_slope() {
    seeds(3, |random| {
        // In whole units of this world's gravity, from 4 to 9 px/s².
        let pull = (8 + random.below(11)) as f32 * 180.0 * 180.0 / 65_536.0;
        let roller = dead([100.0, 232.0], 8.0)
            .with_velocity([-10.0, 0.0])
            .with_spin(-1.25)
            .with_friction(0.5);
        let end = Tank::of(SIZE, Edges::Bounce, [pull, 500.0]).launch(roller, 10.0);
        // A disc that rolls gains two thirds of the pull.
        near(
            end.position().x,
            100.0 - 10.0 * 10.0 + pull / 3.0 * 100.0,
            3.0,
        );
    });
}

#[test]
fn a_pile_sleeps_under_a_noisy_accelerometer_and_follows_a_slow_tilt() {
    seeds(2, |random| {
        let mut tank = Tank::walled(500.0).with_balls(lattice(200, 0.3, 0.3));
        let mut tilt_at = |tank: &mut Tank, pace: f32| {
            for step in 0..600 {
                let noise = Vec2::new(random.uniform(-3.0, 3.0), random.uniform(-3.0, 3.0));
                let gravity = Vec2::new(pace * step as f32, 500.0) + noise;
                tank.set_gravity(gravity).unwrap();
                tank.step();
            }
        };
        tilt_at(&mut tank, 0.0);
        assert_eq!(tank.awake_count(), 0);
        tilt_at(&mut tank, 0.8);
        at_least(tank.centroid().x, 200.0);
    });
}

#[test]
fn a_zigzag_column_bears_its_weight() {
    seeds(4, |random| {
        let (count, radius) = (25 + random.below(16), random.uniform(2.0, 4.0));
        let balls = (0..count).map(|level| {
            let x = radius * (1.075 + 0.1 * (level % 2) as f32);
            elastic([x, 500.0 - radius * (1 + 2 * level) as f32], radius)
                .with_restitution(0.3)
                .with_friction(0.1)
        });
        let gravity = random.uniform(500.0, 1000.0);
        let mut tank = room([2.25 * radius, 500.0], gravity).with_balls(balls);
        tank.run_for(10.0);
        at_most(tank.measured().deepest_overlap() / radius, 0.3);
        assert_eq!(tank.awake_count(), 0);
    });
}

#[test]
fn lively_marbles_of_mixed_sizes_stay_apart() {
    seeds(2, |random| {
        let mut places = Vec::new();
        for index in 0..300 + random.below(401) {
            let place = [index % 26, index / 26].map(|cell| 10.0 + 8.8 * cell as f32);
            places.insert(random.below(index + 1) as usize, place);
        }
        let balls = (places.into_iter()).map(|place| Ball::new(place, random.uniform(2.2, 4.2)));
        let mut tank = room([240.0, 280.0], 0.0).with_balls(balls);
        at_most(tank.tumble(500.0, random.uniform(280.0, 480.0)), 0.8);
    });
}

#[test]
fn a_threshold_moves_no_ball_of_a_pile() {
    let outcome = |threshold| {
        let mut tank = Tank::walled(360.0).with_balls(lattice(100, 0.3, 0.3));
        tank.set_hit_threshold(threshold).unwrap();
        tank.run_for(3.0);
        tank.state_hash()
    };
    assert_eq!(outcome(0.0), outcome(1e6));
}
