//! Balls that roll, slide, stack and pile up.

use std::f32::consts::PI;

use carom::{Ball, Edges, Obstacle, Vec2};

use crate::check::{at_least, at_most, each, greatest, near, near_point, seeds};
use crate::draw::{Draw, Frame, ring};
use crate::scene::{Scene, dead};

#[test]
fn a_sliding_disc_keeps_its_angular_momentum_about_the_floor() {
    seeds(60, |random| {
        let (frame, radius) = (Frame::any(random), random.scale(1.0, 30.0));
        let (speed, rim_speed) = (random.uniform(-200.0, 200.0), random.uniform(-200.0, 200.0));
        let (gravity, friction) = (random.uniform(300.0, 1500.0), random.uniform(0.3, 1.0));
        let mut scene = frame.scene(random, gravity);
        frame.floor(&mut scene, random, 600.0, |floor| floor);
        let ball = frame
            .ball(random, [0.0, -radius], radius, [speed, 0.0])
            .with_spin(rim_speed / radius);
        let end = scene.launch(
            ball.with_friction(friction)
                .with_restitution(random.pick(&[0.0, 0.8])),
            2.0,
        );
        let rolling = (2.0 * speed + rim_speed) / 3.0;
        near_point(frame.velocity(end), [rolling, 0.0], 1.0);
        near(end.spin() * radius, rolling, 1.0);
        let sliding_time = (speed - rolling).abs() / (friction * gravity);
        near_point(
            frame.position(end),
            [
                2.0 * rolling + (speed - rolling) * sliding_time / 2.0,
                -radius,
            ],
            2.0,
        );
    });
}

#[test]
fn a_disc_rolls_down_a_slope_or_slips_if_it_is_too_steep() {
    seeds(80, |random| {
        let (frame, radius, friction) = (
            Frame::any(random),
            random.scale(1.0, 30.0),
            random.pick(&[0.0, 0.1, 0.5, 1.0]),
        );
        let (along, into) = random.uniform(0.02, 1.2).sin_cos();
        let mut scene = frame
            .scene(random, 0.0)
            .with_gravity(frame.vector([along, into]) * 500.0);
        frame.floor(&mut scene, random, 400.0, |floor| {
            floor.with_friction(friction)
        });
        let ball = frame
            .ball(random, [0.0, -radius], radius, [0.0; 2])
            .with_restitution(random.pick(&[0.0, 0.8]));
        let end = scene.launch(ball, 1.0);
        let grip = (along / 3.0).min(friction * into);
        near_point(
            frame.velocity(end),
            [500.0 * (along - grip), 0.0],
            0.1 + 5.0 * along,
        );
        near(end.spin() * radius, 2.0 * 500.0 * grip, 0.1 + 10.0 * along);
        near(frame.position(end).y, -radius, 0.1);
    });
}

#[test]
fn no_seam_bumps_a_ball() {
    seeds(150, |random| {
        let (frame, radius, tile) = (
            Frame::any(random),
            random.scale(2.0, 20.0),
            random.scale(5.0, 60.0),
        );
        let (speed, gravity) = (
            random.sign() * random.scale(20.0, 500.0),
            random.pick(&[0.0, 200.0, 500.0, 1500.0]),
        );
        let (mut scene, kind) = (frame.scene(random, gravity), random.below(4));
        let count = (520.0 / tile) as i32 + 1;
        for index in -count..count {
            let at = |x: f32, y: f32| frame.point([(index as f32 + x) * tile, y]);
            scene.build(match if kind == 3 { random.below(3) } else { kind } {
                0 => Obstacle::rect(at(0.5, 8.0), [tile, 16.0]).with_angle(frame.angle),
                1 => Obstacle::segment(at(0.0, 0.0), at(1.0, 0.0)),
                _ => Obstacle::capsule(at(0.0, 2.0), at(1.0, 2.0), 2.0),
            });
        }
        let ball = frame
            .ball(random, [0.0, -radius], radius, [speed, 0.0])
            .with_spin(speed / radius);
        let id = scene.add(
            ball.with_restitution(random.pick(&[0.0, 0.5, 0.9]))
                .with_friction(random.pick(&[0.0, 0.5])),
        );
        scene
            .track(id, 1.0)
            .into_iter()
            .for_each(|ball| near(frame.position(ball).y, -radius, 0.25));
        near(frame.position(scene.get(id)).x, speed, 0.5);
        assert_eq!(scene.hits(), []);
    });
}

#[test]
fn a_ball_bounces_off_a_seam_as_off_a_plane() {
    seeds(100, |random| {
        let (frame, radius) = (Frame::any(random), random.scale(2.0, 20.0));
        let (velocity, touch) = (
            [random.uniform(-600.0, 600.0), random.scale(20.0, 600.0)],
            random.uniform(-0.5, 0.5) * radius,
        );
        let mut scene = frame.scene(random, 0.0);
        for x in [-50.0, 50.0] {
            scene.build(
                Obstacle::rect(frame.point([x, 8.0]), [100.0, 16.0]).with_angle(frame.angle),
            );
        }
        let start = [touch - 0.11 * velocity[0], -radius - 0.11 * velocity[1]];
        let end = scene.launch(frame.ball(random, start, radius, velocity), 0.3);
        near_point(frame.velocity(end), [velocity[0], -velocity[1]], 1.0);
    });
}

/// Stacks balls of radius 10 and these masses from the floor up, and expects them to stay.
fn stands(masses: &[f32], rate: f32, is_built_downward: bool) {
    let mut scene = Scene::open()
        .with_bounds([320.0, 480.0], Edges::Bounce)
        .with_rate(rate)
        .with_gravity([0.0, 500.0]);
    let ball = |(level, &mass): (usize, &f32)| {
        dead([160.0, 470.0 - 20.0 * level as f32], 10.0).with_mass(mass)
    };
    let mut stack: Vec<_> = masses.iter().enumerate().map(ball).collect();
    if is_built_downward {
        stack.reverse();
    }
    scene = scene.with_balls(stack.clone());
    scene.run_for(5.0);
    for (before, after) in stack.iter().zip(scene.all()) {
        near_point(after.position(), before.position(), 1.0);
        assert!(after.is_asleep());
    }
}

fn rates_and_orders() -> impl Iterator<Item = (f32, bool)> {
    [30.0, 60.0, 144.0]
        .into_iter()
        .flat_map(|rate| [(rate, false), (rate, true)])
}

#[test]
fn a_tower_stands_in_either_order_of_adding() {
    each(rates_and_orders(), |(rate, order)| {
        [2, 5, 12]
            .into_iter()
            .for_each(|count| stands(&vec![1.0; count], rate, order))
    });
}

#[test]
fn a_heavy_ball_rests_on_light_ones_in_either_order_of_adding() {
    let stacks: [&[f32]; 5] = [
        &[100.0, 1.0],
        &[1.0, 10.0],
        &[1.0, 100.0],
        &[1.0, 1.0, 50.0],
        &[1.0, 1000.0],
    ];
    each(stacks, |masses| {
        each(rates_and_orders(), |(rate, order)| {
            stands(masses, rate, order)
        })
    });
}

#[test]
fn a_ball_settles_in_a_wedge_where_it_touches_both_sides() {
    seeds(60, |random| {
        let (frame, radius, half_angle) = (
            Frame::any(random),
            random.scale(2.0, 15.0),
            random.uniform(0.15, 1.1),
        );
        let mut scene = frame.scene(random, 500.0);
        let rim = Vec2::new(half_angle.sin(), -half_angle.cos()) * 500.0;
        scene.build(Obstacle::chain(
            &[[-rim.x, rim.y], [0.0, 0.0], [rim.x, rim.y]].map(|point| frame.point(point)),
        ));
        let seat = -radius / half_angle.sin();
        let start = [random.uniform(-5.0, 5.0), seat - 60.0];
        let ball = frame.ball(random, start, radius, [0.0; 2]);
        let end = scene.launch(
            ball.with_restitution(random.pick(&[0.0, 0.5]))
                .with_friction(0.3),
            8.0,
        );
        near_point(frame.position(end), [0.0, seat], 0.5);
        assert!(end.is_asleep());
    });
}

#[test]
fn a_pyramid_between_walls_stands() {
    each(rates_and_orders(), |(rate, is_built_downward)| {
        let place = |row: u8, column: u8| {
            [
                10.0 + 10.0 * f32::from(row + 2 * column),
                230.0 - 300_f32.sqrt() * f32::from(row),
            ]
        };
        let mut balls: Vec<_> = (0..6)
            .flat_map(|row| (0..6 - row).map(move |column| Ball::new(place(row, column), 10.0)))
            .collect();
        if is_built_downward {
            balls.reverse();
        }
        let scene = Scene::open().with_bounds([120.0, 240.0], Edges::Bounce);
        let mut scene = scene
            .with_rate(rate)
            .with_gravity([0.0, 500.0])
            .with_balls(balls.clone());
        scene.run_for(4.0);
        assert_eq!(scene.awake_count(), 0);
        balls
            .iter()
            .zip(scene.all())
            .for_each(|(before, after)| near_point(after.position(), before.position(), 0.5));
    });
}

#[test]
fn a_ball_swings_in_a_smooth_bowl_and_never_climbs_higher() {
    seeds(20, |random| {
        let (radius, gravity) = (random.scale(3.0, 15.0), 500.0);
        let mut scene = Scene::open()
            .with_rate(random.step_rate())
            .with_gravity([0.0, gravity]);
        scene.build(Obstacle::closed_chain(&ring(128, 100.0)));
        let start = Vec2::from_angle(PI / 2.0 + random.uniform(0.3, 1.0), 99.9 - radius);
        let id = scene.add(dead(start, radius).with_restitution(random.pick(&[0.0, 0.5, 1.0])));
        let path = scene.track(id, 2.0);
        path.iter()
            .chain(&scene.track(id, 20.0))
            .for_each(|ball| at_least(ball.position().y, start.y - 1.0));
        // Each of at most 41 joints takes (2π/128)² of its energy, which is a tenth in all.
        at_least(
            greatest(path.iter().map(|ball| ball.position().x)),
            -0.9 * start.x,
        );
    });
}

#[test]
fn a_pile_of_any_balls_under_any_gravity_sleeps() {
    seeds(16, |random| {
        let (largest, rate) = (random.uniform(4.0, 10.0), random.step_rate());
        let gravity = Vec2::from_angle(
            random.pick(&[0.0, 0.3, 0.8, 1.0]) + random.below(4) as f32 * PI / 2.0,
            random.uniform(200.0, 800.0),
        );
        let (restitution, friction, variety) = (
            random.pick(&[0.0, 0.3, 0.6, 0.8]),
            random.pick(&[0.1, 0.3, 0.8]),
            random.pick(&[1.0, 0.5]),
        );
        let mut scene = Scene::open()
            .with_bounds([21.0 * largest, 32.0 * largest], Edges::Bounce)
            .with_rate(rate)
            .with_gravity(gravity);
        for place in 0..100 {
            let position =
                Vec2::new((place % 10) as f32 + 0.5, (place / 10) as f32 + 0.5) * (2.1 * largest);
            let ball = Ball::new(position, largest * random.uniform(variety, 1.0))
                .with_velocity(random.point(60.0));
            scene.add(ball.with_restitution(restitution).with_friction(friction));
        }
        scene.run_for(30.0);
        at_most(scene.deepest_overlap(), 0.5);
        assert_eq!((scene.awake_count(), scene.overflow()), (0, 0));
    });
}

#[test]
fn balls_of_the_default_material_come_to_sleep_in_a_box() {
    each(
        [
            (10, 12.0, 360.0),
            (60, 8.0, 500.0),
            (300, 4.0, 360.0),
            (120, 5.0, 2000.0),
        ],
        |(count, radius, gravity)| {
            let columns = (300.0 / (2.2 * radius)) as usize;
            let place = |index: usize| {
                Vec2::new(
                    (index % columns) as f32 + 0.6 + 0.1 * (index / columns % 3) as f32,
                    (index / columns) as f32 + 1.0,
                ) * (2.2 * radius)
            };
            let mut scene = Scene::walled()
                .with_gravity([0.0, gravity])
                .with_balls((0..count).map(|index| Ball::new(place(index), radius)));
            scene.run_for(40.0);
            at_most(scene.deepest_overlap(), 0.5);
            assert_eq!(scene.awake_count(), 0);
        },
    );
}

#[test]
fn a_deep_narrow_pile_settles() {
    each([(30.0, 150), (60.0, 400)], |(width, count)| {
        let columns = (width / 7.0) as usize;
        let place = |index: usize| {
            [
                3.2 + 7.0 * (index % columns) as f32 + 0.7 * (index / columns % 3) as f32,
                396.0 - 7.0 * (index / columns) as f32,
            ]
        };
        let balls = (0..count).map(|index| {
            dead(place(index), 3.0)
                .with_restitution(0.3)
                .with_friction(0.3)
        });
        let mut scene = Scene::open()
            .with_bounds([width, 400.0], Edges::Bounce)
            .with_gravity([0.0, 360.0])
            .with_balls(balls);
        scene.run_for(15.0);
        at_most(scene.deepest_overlap(), 0.5);
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn every_ball_drains_through_a_wide_funnel_and_none_through_its_sides() {
    let mut scene = Scene::walled()
        .with_gravity([0.0, 360.0])
        .with_balls(crate::scene::lattice(300, 0.3, 0.1));
    scene.build(Obstacle::segment([0.0, 70.0], [142.0, 160.0]));
    scene.build(Obstacle::segment([320.0, 70.0], [178.0, 160.0]));
    let mut before = scene.all();
    scene.record(12.0, |scene| {
        for (before, now) in std::mem::replace(&mut before, scene.all())
            .iter()
            .zip(scene.all())
        {
            if before.position().y < 160.0 && now.position().y >= 160.0 {
                near(now.position().x, 160.0, 20.0);
            }
        }
    });
    assert!(scene.all().iter().all(|ball| ball.position().y > 160.0));
}

#[test]
fn a_fast_ball_loops_the_loop() {
    each([30.0, 60.0, 240.0], |rate| {
        let mut scene = Scene::open().with_rate(rate).with_gravity([0.0, 500.0]);
        scene.build(Obstacle::closed_chain(&ring(256, 100.0)));
        // It needs √(5·g·R) = 487 px/s, and the joints take under a tenth of its energy on the way.
        let id = scene.add(dead([0.0, 94.99], 5.0).with_velocity([560.0, 0.0]));
        let path = scene.track(id, 0.9);
        path.iter()
            .for_each(|ball| near(ball.position().length(), 95.0, 1.5));
        at_least(greatest(path.iter().map(|ball| -ball.position().y)), 93.0);
    });
}

#[test]
fn a_ball_slides_off_a_dome_at_two_thirds_of_its_height() {
    each([30.0, 60.0, 240.0], |rate| {
        let mut scene = Scene::open().with_rate(rate).with_gravity([0.0, 500.0]);
        scene.build(Obstacle::circle(Vec2::ZERO, 85.0));
        let end = scene.launch(dead([0.0, -90.0], 5.0).with_velocity([5.0, 0.0]), 3.0);
        // It leaves at √(g·60), at an angle whose cosine is 2/3.
        near(
            end.velocity().x / ((500.0 * 60.0_f32).sqrt() * 2.0 / 3.0),
            1.0,
            0.03,
        );
    });
}

#[test]
fn a_column_of_dead_balls_lands_with_no_rebound() {
    let cases = [
        (3, 20.0),
        (6, 20.0),
        (10, 20.0),
        (16, 20.0),
        (10, 100.0),
        (16, 100.0),
    ];
    each(cases, |(count, drop)| {
        let balls = (0..count).map(|level| dead([50.0, 592.0 - drop - 16.0 * level as f32], 8.0));
        let scene = Scene::open().with_bounds([100.0, 600.0], Edges::Bounce);
        let mut scene = scene.with_gravity([0.0, 500.0]).with_balls(balls);
        let full = scene.energy();
        scene.run_for((drop / 250.0).sqrt() + 0.2);
        let energies = scene.record(3.0, |scene| scene.energy());
        let at_rest = energies[energies.len() - 1];
        // As a height, in pixels.
        at_most(
            drop * (greatest(energies) - at_rest) / (full - at_rest),
            0.5,
        );
    });
}
