//! Every blow above the threshold is told once, whatever stops it. What cannot be done is counted.

use carom::{Ball, BallId, Edges, Hit, Link, Obstacle, Side, Thing, Vec2};

use crate::check::{at_least, each, near, seeds};
use crate::draw::{Draw, RATES, ring};
use crate::scene::{SIZE, Scene, dead, elastic};

/// The one hit that waits between these two.
#[track_caller]
fn only_hit(scene: &mut Scene, ball: BallId, other: impl Into<Thing>) -> Hit {
    let (other, mut hits) = (other.into(), scene.hits());
    hits.retain(|hit| {
        let pair = [hit.ball().into(), hit.other()];
        pair.contains(&ball.into()) && pair.contains(&other)
    });
    assert_eq!(hits.len(), 1, "{hits:?}");
    hits[0]
}

#[test]
fn a_ball_that_falls_on_a_stack_from_any_height_is_one_hit() {
    each(10..=170, |y| {
        let mut scene = Scene::walled().with_gravity([0.0, 400.0]);
        scene.set_hit_threshold(100.0).unwrap();
        let [falling, top, _] = [y as f32, 210.0, 230.0]
            .map(|y| scene.add(Ball::new([160.0, y], 10.0).with_restitution(0.1)));
        scene.run_for(3.0);
        let speed = (800.0 * (190 - y) as f32).sqrt();
        near(
            only_hit(&mut scene, falling, top).closing_speed(),
            speed,
            0.02 * speed,
        );
    });
}

#[test]
fn a_landing_just_as_a_step_ends_is_one_hit() {
    // In ten steps it falls by 6.94 px, and the stack has settled by a little.
    each(670..=700, |hundredths| {
        let mut scene = Scene::falling();
        scene.set_hit_threshold(65.0).unwrap();
        let ball = |y| Ball::new([160.0, y], 10.0).with_restitution(0.3);
        let [.., top] = [230.0, 210.0, 190.0, 170.0].map(|y| scene.add(ball(y)));
        scene.run_for(0.2);
        let falling = scene.add(ball(150.0 - hundredths as f32 / 100.0));
        scene.run_for(1.0);
        only_hit(&mut scene, falling, top);
    });
}

#[test]
fn a_landing_on_any_stack_is_one_hit_at_the_speed_of_the_fall() {
    seeds(150, |random| {
        let (radius, fall) = (random.scale(2.0, 12.0), random.scale(3.0, 100.0));
        let (count, restitution) = (1 + random.below(5), random.pick(&[0.0, 0.1, 0.3, 0.5]));
        let mut scene = Scene::falling().with_rate(random.pick(&RATES));
        let speed = (1000.0 * fall).sqrt();
        scene.set_hit_threshold(0.8 * speed).unwrap();
        let ball = |level: u32, lift: f32| {
            let y = 240.0 - radius * (1 + 2 * level) as f32 - lift;
            Ball::new([160.0, y], radius).with_restitution(restitution)
        };
        let stack: Vec<_> = (0..count)
            .map(|level| scene.add(ball(level, 0.0)))
            .collect();
        scene.run_for(random.pick(&[0.0, 0.2, 2.0]));
        let falling = scene.add(ball(count, fall));
        scene.run_for(2.0);
        let hit = only_hit(&mut scene, falling, stack[stack.len() - 1]);
        // The stack may have settled by half a pixel.
        near(
            hit.closing_speed().powi(2) / 1000.0,
            fall,
            0.5 + 0.04 * fall,
        );
    });
}

#[test]
fn a_resting_ball_that_is_knocked_into_its_support_is_one_hit() {
    seeds(60, |random| {
        // Under 17 px/s, the weight that the support bears takes the knock up within a stride.
        let (speed, restitution) = (random.scale(17.0, 2000.0), random.pick(&[0.0, 0.3, 0.5]));
        let mut scene = Scene::falling().with_rate(random.pick(&RATES));
        scene.set_hit_threshold(0.8 * speed).unwrap();
        let ball = |y| dead([160.0, y], 10.0).with_restitution(restitution);
        let (mut id, mut support) = (scene.add(ball(230.0)), Thing::from(Side::Bottom));
        if random.chance(0.5) {
            (id, support) = (scene.add(ball(210.0)), id.into());
        }
        scene.run_for(random.pick(&[0.2, 2.0]));
        scene.set_velocity(id, [0.0, speed]).unwrap();
        scene.run_for(0.1);
        near(
            only_hit(&mut scene, id, support).closing_speed(),
            speed,
            0.1 * speed,
        );
    });
}

#[test]
fn a_ball_that_slides_swings_or_is_towed_into_a_wall_is_one_hit() {
    seeds(90, |random| {
        let (speed, restitution) = (random.scale(15.0, 1000.0), random.pick(&[0.0, 0.3, 0.5]));
        let mut scene = Scene::walled().with_rate(random.pick(&RATES));
        scene.set_hit_threshold(0.8 * speed).unwrap();
        let ball = dead([315.0 - random.uniform(0.2, 10.0), 235.0], 5.0)
            .with_velocity([speed, 0.0])
            .with_restitution(restitution);
        let id = scene.add(ball);
        match random.pick(&["slides", "swings", "is towed"]) {
            "slides" => scene.set_gravity([0.0, 500.0]).unwrap(),
            "swings" => _ = scene.join(id, [ball.position().x, 35.0], Link::rod),
            _ => {
                let tail = scene.add(ball.with_position(ball.position() - Vec2::new(30.0, 0.0)));
                scene.join(id, tail, Link::rod);
            }
        }
        scene.run_for(10.0 / speed + 0.1);
        near(
            only_hit(&mut scene, id, Side::Right).closing_speed(),
            speed,
            0.02 * speed,
        );
    });
}

#[test]
fn a_paddle_that_meets_a_resting_ball_is_one_hit() {
    seeds(60, |random| {
        let (speed, restitution) = (random.scale(15.0, 1000.0), random.pick(&[0.0, 0.3, 0.8]));
        let mut scene = Scene::open()
            .with_bounds([2000.0, 240.0], Edges::Bounce)
            .with_gravity([0.0, 500.0])
            .with_rate(random.pick(&RATES));
        let id = scene.add(dead([100.0, 230.0], 10.0).with_restitution(restitution));
        scene.run_for(random.pick(&[0.2, 2.0]));
        let paddle = Obstacle::rect([85.0 - random.uniform(0.2, 10.0), 220.0], [10.0, 60.0]);
        let paddle = scene.build(paddle.with_velocity([speed, 0.0]));
        scene.run_for(0.8);
        near(
            only_hit(&mut scene, id, paddle).closing_speed(),
            speed,
            0.02 * speed,
        );
    });
}

#[test]
fn a_blow_on_two_pegs_at_once_is_a_hit_on_each() {
    seeds(30, |random| {
        let mut scene = Scene::open().with_rate(random.pick(&RATES));
        let pegs = [-8.0, 8.0].map(|x| scene.build(Obstacle::circle([x, 0.0], 4.0)));
        let (speed, restitution) = (random.scale(30.0, 1000.0), random.pick(&[0.0, 0.5, 1.0]));
        let ball = elastic([0.0, -20.0], 8.0).with_velocity([0.0, speed]);
        scene.launch(ball.with_restitution(restitution), 1.0);
        let hits = scene.hits();
        assert_eq!(hits.len(), 2, "{hits:?}");
        for peg in pegs {
            let hit = hits.iter().find(|hit| hit.other() == peg).unwrap();
            near(
                hit.closing_speed(),
                speed * 5.0_f32.sqrt() / 3.0,
                0.01 * speed,
            );
            near(
                hit.impulse() * -hit.normal().y,
                speed * (1.0 + restitution) / 2.0,
                0.01 * speed,
            );
        }
    });
}

#[test]
fn a_blow_across_a_wrapping_edge_is_one_hit() {
    seeds(40, |random| {
        let scene = Scene::open().with_bounds(SIZE, Edges::Wrap);
        let mut scene = scene.with_rate(random.pick(&[10.0, 30.0, 60.0, 120.0]));
        let (way, restitution) = (random.direction(), random.pick(&[0.0, 0.8]));
        let corner = random.point(5.0);
        let [a, b] = [way, -way].map(|way| {
            let place = corner - way * 30.0;
            let place = [place.x.rem_euclid(SIZE.x), place.y.rem_euclid(SIZE.y)];
            scene.add(
                elastic(place, 10.0)
                    .with_velocity(way * 70.0)
                    .with_restitution(restitution),
            )
        });
        scene.run_for(1.0);
        near(only_hit(&mut scene, a, b).closing_speed(), 140.0, 0.5);
    });
}

#[test]
fn a_perfect_ball_keeps_a_bounce_of_one_pixel_at_any_step_rate() {
    each([10.0, 20.0, 30.0, 60.0, 120.0, 240.0], |rate| {
        let mut scene = Scene::walled().with_gravity([0.0, 1000.0]).with_rate(rate);
        let ball = elastic([160.0, 230.0], 10.0).with_velocity([0.0, 45.0]);
        let end = scene.launch(ball, 10.0);
        let height = 230.0 - end.position().y + end.velocity().y.powi(2) / 2000.0;
        near(height, 45.0 * 45.0 / 2000.0, 0.1);
        // Each flight takes 2v/g.
        near(scene.hits().len() as f32, 10.0 / 0.09, 6.0);
    });
}

#[test]
fn overflow_counts_the_walls_past_six_that_a_ball_touches() {
    each(
        [(5, false), (6, false), (7, true), (10, true)],
        |(pegs, overflows)| {
            let mut scene = Scene::open().with_gravity([0.0, 500.0]);
            for centre in ring(pegs, 21.99) {
                scene.build(Obstacle::circle(centre, 2.0));
            }
            scene.add(dead(Vec2::ZERO, 20.0));
            scene.step();
            assert_eq!(scene.overflow() > 0, overflows);
        },
    );
}

#[test]
fn overflow_counts_a_ball_that_runs_out_of_impacts() {
    each([5.0, 20.0, 40.0, 100.0, 1000.0], |bounces| {
        let mut scene = Scene::open().with_bounds([20.0, 100.0], Edges::Bounce);
        scene.add(elastic([10.0, 50.0], 5.0).with_velocity([600.0 * bounces, 0.0]));
        scene.step();
        let told = scene.hits().len() as f32;
        assert_eq!(scene.overflow() > 0, told < bounces, "{told} were told");
        at_least(told, bounces.min(20.0));
    });
}
