//! Laws that hold for whole families of scenes: nothing gains energy, links hold, symmetry is kept,
//! only what is in balance sleeps, solids stay solid, and looking changes nothing.

use std::f32::consts::TAU;

use carom::{Ball, Edges, Link, Obstacle, Vec2};

use crate::check::{at_least, at_most, each, greatest, near, near_point, seeds};
use crate::draw::ring;
use crate::scene::{SIZE, Scene, dead, elastic, heap, lattice};

const MIDDLE: Vec2 = Vec2::new(160.0, 120.0);

/// Of the default material, with a mass of its radius squared.
fn marble(position: impl Into<Vec2>, radius: f32) -> Ball {
    Ball::new(position, radius).with_mass(radius * radius)
}

fn room(size: [f32; 2], gravity: f32) -> Scene {
    Scene::open()
        .with_bounds(size, Edges::Bounce)
        .with_gravity([0.0, gravity])
}

/// With heights counted from the level `y`.
fn energy_above(scene: &Scene, y: f32) -> f32 {
    scene.energy() + scene.gravity().y * y * scene.all().iter().map(Ball::mass).sum::<f32>()
}

fn centroid(scene: &Scene) -> Vec2 {
    let sum = (scene.balls()).fold(Vec2::ZERO, |sum, (_, ball)| sum + ball.position());
    sum / scene.ball_count() as f32
}

#[test]
fn a_braced_frame_gains_no_energy() {
    seeds(10, |random| {
        let corners = ring(4 + random.below(5) as usize, random.uniform(20.0, 35.0));
        let (turn, mut scene) = (random.uniform(0.0, 1.0), room(SIZE.into(), 360.0));
        let mut placed = Vec::new();
        for corner in corners {
            let position = Vec2::new(160.0, 90.0) + corner.rotate(turn);
            let ball = scene.add(Ball::new(position, 5.0).with_mass(1.0));
            for &other in &placed {
                scene.join(other, ball, Link::rod);
            }
            placed.push(ball);
        }
        let energies = scene.record(30.0, |scene| energy_above(scene, 240.0));
        at_most(greatest(energies.iter().copied()) / energies[0], 1.02);
    });
}

#[test]
fn a_spoked_wheel_keeps_its_spin() {
    seeds(3, |random| {
        let (spokes, spin) = (6 + random.below(5) as usize, random.uniform(2.0, 5.0));
        let mut scene = Scene::walled();
        let on_rim =
            |arm: Vec2| elastic(MIDDLE + arm, 4.0).with_velocity(Vec2::new(-arm.y, arm.x) * spin);
        let rim: Vec<_> = (ring(spokes, 25.0).into_iter())
            .map(|arm| scene.add(on_rim(arm)))
            .collect();
        let hub = scene.add(elastic(MIDDLE, 4.0));
        for (place, &ball) in rim.iter().enumerate() {
            scene.join(ball, rim[(place + 1) % spokes], Link::rod);
            scene.join(ball, hub, Link::rod);
        }
        let energy = scene.energy();
        scene.run_for(60.0);
        near(scene.energy() / energy, 0.98, 0.03);
    });
}

#[test]
fn a_ball_that_a_spring_draws_to_the_floor_bounces_to_the_same_height() {
    seeds(3, |random| {
        let (height, hertz) = (random.uniform(25.0, 60.0), random.uniform(0.6, 1.2));
        let mut scene = Scene::walled();
        let id = scene.add(elastic([160.0, 235.0 - height], 5.0));
        scene.tie(Link::spring(id, [160.0, 300.0], 0.0, hertz, 0.0));
        scene.run_for(8.5);
        let heights = scene.record(1.5, |scene| 235.0 - scene.position(id).y);
        near(greatest(heights), height, 0.1 * height);
    });
}

#[test]
fn a_dead_heap_does_not_spring_back() {
    seeds(4, |random| {
        let (rows, radius) = (4 + random.below(11), random.uniform(3.0, 5.0));
        let fall = random.uniform(40.0, 120.0);
        let ball = dead(Vec2::ZERO, radius).with_friction(0.3);
        let mut scene = room([20.0 * radius, 500.0], 360.0).with_balls(heap(
            10,
            rows,
            [0.0, 500.0 - fall],
            ball,
        ));
        let at_rest = centroid(&scene).y + fall;
        let rises = scene.record(3.0, |scene| at_rest - centroid(scene).y);
        let landed = (60.0 * (fall / 180.0).sqrt()).ceil() as usize + 2;
        at_most(greatest(rises.into_iter().skip(landed)), 0.05 * fall);
    });
}

#[test]
fn a_double_pendulum_keeps_its_energy() {
    seeds(3, |random| {
        let mut scene = Scene::falling();
        let [upper, lower] = [(210.0, 1.0), (260.0, random.uniform(2.0, 5.0))]
            .map(|(x, mass)| scene.add(elastic([x, 120.0], 4.0).with_mass(mass).with_mask(0)));
        scene.join(upper, MIDDLE, Link::rod);
        scene.join(upper, lower, Link::rod);
        // At rest the upper ball hangs 50 px above the lower.
        let swing = |scene: &Scene| energy_above(scene, 220.0) - 500.0 * 50.0;
        let before = swing(&scene);
        scene.run_for(30.0);
        near(swing(&scene) / before, 0.96, 0.06);
    });
}

#[test]
fn a_rope_holds_a_wrecking_ball() {
    let (mut scene, hook) = (Scene::falling(), Vec2::new(160.0, 20.0));
    let beads: [_; 10] = std::array::from_fn(|place| {
        let bead = dead([168.0 + 8.0 * place as f32, 20.0], 2.0);
        scene.add(bead.with_mass(if place == 9 { 100.0 } else { 1.0 }))
    });
    scene.join(beads[0], hook, Link::rope);
    for pair in beads.windows(2) {
        scene.join(pair[0], pair[1], Link::rope);
    }
    let reaches = scene.record(10.0, |scene| scene.position(beads[9]).distance(hook));
    at_most(greatest(reaches), 80.0 * 1.04);
}

#[test]
fn a_ball_that_a_rod_holds_is_a_wall_along_the_rod() {
    let mut scene = Scene::walled();
    let held = scene.add(elastic([160.0, 100.0], 10.0));
    scene.join(held, [160.0, 200.0], Link::rod);
    let striker = elastic([160.0, 50.0], 10.0).with_velocity([0.0, 120.0]);
    near(scene.launch(striker, 0.5).velocity().y, -120.0, 3.0);
}

#[test]
fn a_tethered_ball_keeps_its_speed_off_a_wall() {
    seeds(4, |random| {
        let mut scene = room([165.0 + random.uniform(5.0, 45.0), 240.0], 0.0);
        let id = scene.add(elastic([100.0, 120.0], 5.0).with_velocity([0.0, -150.0]));
        scene.join(id, MIDDLE, Link::rod);
        scene.run_for(2.0);
        near(scene.velocity(id).length(), 150.0, 4.0);
    });
}

#[test]
fn a_triangle_of_rods_stands_on_light_feet() {
    seeds(3, |random| {
        let mut scene = Scene::falling();
        let [left, right] = [130.0, 190.0].map(|x| scene.add(marble([x, 237.0], 3.0)));
        let top = scene.add(marble([160.0, 197.0], random.uniform(12.0, 20.0)));
        for (a, b) in [(left, right), (left, top), (right, top)] {
            scene.join(a, b, Link::rod);
        }
        scene.run_for(10.0);
        near(scene.position(top).y, 197.0, 0.5);
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn a_ball_that_hits_two_at_once_splits_them_evenly() {
    let mut scene = Scene::walled();
    let cue = scene.add(elastic([101.0, 120.0], 10.0).with_velocity([200.0, 0.0]));
    let pair = [110.0, 130.0].map(|y| scene.add(elastic([200.0, y], 10.0)));
    scene.run(40);
    // Each leaves at 30° with a speed u, where v + √3·u = 200 and v² + 2u² = 200².
    near_point(scene.velocity(cue), [-40.0, 0.0], 2.0);
    for id in pair {
        near(scene.velocity(id).length(), 80.0 * 3.0_f32.sqrt(), 2.0);
    }
}

#[test]
fn a_ball_that_hits_two_pegs_at_once_comes_straight_back() {
    let mut scene = Scene::walled();
    for x in [152.0, 168.0] {
        scene.build(Obstacle::circle([x, 150.0], 4.0));
    }
    let ball = elastic([160.0, 50.0], 8.0)
        .with_velocity([0.0, 200.0])
        .with_restitution(0.8);
    near_point(
        scene.launch(ball, 40.0 / 60.0).velocity(),
        [0.0, -160.0],
        2.0,
    );
}

#[test]
fn balls_meet_across_a_wrapping_edge() {
    let mut scene = Scene::open().with_bounds(SIZE, Edges::Wrap);
    let [a, b] = [(300.0, 30.0), (20.0, -30.0)]
        .map(|(x, speed)| scene.add(elastic([x, 120.0], 10.0).with_velocity([speed, 0.0])));
    scene.run_for(1.0);
    near(scene.position(a).x, 310.0 - 20.0, 0.5);
    near(scene.position(b).x, 10.0 + 20.0, 0.5);
}

#[test]
fn a_slow_pendulum_does_not_sleep_at_the_top_of_its_swing() {
    each(
        [(4.0, 200.0_f32, 10.0), (0.25, 5.0, 0.1)],
        |(radius, length, out)| {
            let mut scene = room(SIZE.into(), 9.8);
            let drop = (length * length - out * out).sqrt();
            let bob = scene.add(elastic([160.0 + out, 20.0 + drop], radius));
            scene.join(bob, [160.0, 20.0], Link::rod);
            scene.run_for(60.0);
            let xs = scene.record(30.0, |scene| scene.position(bob).x);
            let width = greatest(xs.iter().copied()) + greatest(xs.iter().map(|x| -x));
            near(width, 2.0 * out, 0.2 * out);
        },
    );
}

#[test]
fn a_slow_belt_carries_its_ball() {
    let mut scene = Scene::falling();
    scene.build(Obstacle::rect([160.0, 200.0], [200.0, 20.0]).with_surface_speed(1.0));
    let end = scene.launch(dead([160.0, 182.0], 8.0).with_friction(0.5), 20.0);
    // A disc rolls along at a third of the belt's speed.
    near(end.position().x - 160.0, 20.0 / 3.0, 0.4);
}

#[test]
fn a_big_ball_dropped_on_a_small_one_comes_to_rest() {
    seeds(3, |random| {
        let big = marble([160.0, 80.0], random.uniform(25.0, 32.0));
        let mut scene = Scene::falling().with_balls([marble([160.0, 237.0], 3.0), big]);
        scene.run_for(30.0);
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn a_full_hopper_sleeps_uncrushed() {
    let hopper = [
        [90.0, 0.0],
        [90.0, 500.0],
        [160.0, 600.0],
        [230.0, 500.0],
        [230.0, 0.0],
    ];
    seeds(3, |random| {
        let balls = (0..400).map(|index| {
            let x = 100.0 + 8.0 * (index % 16) as f32 + random.uniform(-0.9, 0.9);
            Ball::new([x, 150.0 + 12.0 * (index / 16) as f32], 3.0).with_mass(1.0)
        });
        let mut scene = room([320.0, 700.0], 2000.0).with_balls(balls);
        scene.build(Obstacle::chain(&hopper.map(Vec2::from)));
        scene.run_for(30.0);
        at_most(scene.deepest_overlap(), 0.9);
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn a_spring_holds_a_dead_ball_against_the_wall() {
    seeds(3, |random| {
        let (mut scene, hertz) = (Scene::walled(), random.uniform(1.0, 10.0));
        let id = scene.add(dead([160.0, 235.0], 5.0));
        scene.tie(Link::spring(id, [160.0, 330.0], 10.0, hertz, 0.0));
        scene.run_for(2.0);
        near(scene.position(id).y, 235.0, 0.25);
    });
}

#[test]
fn a_ball_rolls_back_down_a_gentle_slope() {
    seeds(3, |random| {
        let pull = random.uniform(4.0, 9.0);
        let roller = dead([100.0, 232.0], 8.0)
            .with_velocity([-10.0, 0.0])
            .with_spin(-1.25)
            .with_friction(0.5);
        let end = Scene::walled()
            .with_gravity([pull, 500.0])
            .launch(roller, 10.0);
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
        let mut scene = Scene::falling().with_balls(lattice(200, 0.3, 0.3));
        let mut tilt_at = |scene: &mut Scene, pace: f32| {
            for step in 0..600 {
                let noise = Vec2::new(random.uniform(-3.0, 3.0), random.uniform(-3.0, 3.0));
                let gravity = Vec2::new(pace * step as f32, 500.0) + noise;
                scene.set_gravity(gravity).unwrap();
                scene.step();
            }
        };
        tilt_at(&mut scene, 0.0);
        assert_eq!(scene.awake_count(), 0);
        // To 62°. A ball in its pocket holds to 30°, and to 17° more by friction.
        tilt_at(&mut scene, 1.6);
        at_least(centroid(&scene).x, 240.0);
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
        let mut scene = room([2.25 * radius, 500.0], gravity).with_balls(balls);
        scene.run_for(10.0);
        at_most(scene.deepest_overlap() / radius, 0.3);
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn a_lifted_cup_loses_no_ball() {
    let outline = [
        [130.0, -2000.0],
        [130.0, 220.0],
        [190.0, 220.0],
        [190.0, -2000.0],
    ];
    seeds(4, |random| {
        let (rows, lift) = (8 + random.below(13), random.uniform(300.0, 900.0));
        let ball = Ball::new(Vec2::ZERO, 2.0).with_mass(1.0).with_friction(0.3);
        let mut scene = Scene::open()
            .with_bounds(SIZE, Edges::Open)
            .with_gravity([0.0, 360.0])
            .with_balls(heap(15, rows, [130.0, 220.0], ball));
        let cup = scene.build(Obstacle::chain(&outline.map(Vec2::from)));
        scene.run_for(2.0);
        scene.set_obstacle_velocity(cup, [0.0, -lift]).unwrap();
        scene.run(20);
        for ball in scene.all() {
            at_most(ball.position().y, 220.0 - lift / 3.0);
            near(ball.position().x, 160.0, 30.0);
        }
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
        let balls = (places.into_iter()).map(|place| marble(place, random.uniform(2.2, 4.2)));
        let mut scene = room([240.0, 280.0], 0.0).with_balls(balls);
        let (period, mut total) = (random.uniform(280.0, 480.0), 0.0);
        for step in 0..480 {
            let (sine, cosine) = (step as f32 * TAU / period).sin_cos();
            scene.set_gravity([500.0 * sine, 500.0 * cosine]).unwrap();
            scene.step();
            if step % 8 == 7 {
                total += scene.deepest_overlap();
            }
        }
        at_most(total / 60.0, 0.8);
    });
}

#[test]
fn a_ball_in_the_seam_of_two_tiles_comes_out() {
    seeds(4, |random| {
        let mut scene = Scene::falling();
        for x in [140.0, 180.0] {
            scene.build(Obstacle::rect([x, 220.0], [40.0, 40.0]));
        }
        let buried = [random.uniform(159.0, 161.0), random.uniform(200.5, 206.0)];
        let end = scene.launch(dead(buried, 5.0).with_friction(0.3), 3.0);
        near(end.position().y, 195.0, 0.25);
    });
}

#[test]
fn a_rising_ball_passes_the_end_of_a_one_way_platform() {
    let mut scene = Scene::walled();
    scene.build(Obstacle::segment([110.0, 140.0], [210.0, 140.0]).with_one_way([0.0, -1.0]));
    let ball = elastic([80.0, 150.0], 8.0).with_velocity([200.0, -100.0]);
    near(scene.launch(ball, 20.0 / 60.0).velocity().x, 200.0, 1.0);
}

#[test]
fn a_threshold_a_sensor_or_another_layer_moves_no_ball_of_a_pile() {
    let outcome = |layers: u8, prepare: fn(&mut Scene)| {
        let balls = lattice(100, 0.3, 0.3).map(|ball| ball.with_layers(layers));
        let mut scene = room(SIZE.into(), 360.0).with_balls(balls);
        prepare(&mut scene);
        scene.run(200);
        let balls = scene.all().into_iter();
        balls.map(|ball| ball.with_layers(1)).collect::<Vec<_>>()
    };
    let plain = outcome(1, |_| {});
    assert!(plain == outcome(1, |scene| scene.set_hit_threshold(0.0).unwrap()));
    assert!(plain == outcome(1, |scene| scene.set_hit_threshold(1e6).unwrap()));
    assert!(plain == outcome(2, |_| {}));
    let with_beam = |scene: &mut Scene| {
        scene.build(Obstacle::rect([160.0, 200.0], [100.0, 40.0]).into_sensor());
    };
    assert!(plain == outcome(1, with_beam));
}
