//! Rods, ropes and springs.

use std::f32::consts::{PI, TAU};

use carom::{BallId, Edges, Link, LinkKind, Obstacle, Thing, Vec2};

use crate::check::{at_least, at_most, each, greatest, near, near_point, seeds};
use crate::draw::{Draw, Frame};
use crate::scene::{Scene, dead, elastic, period};

/// Balls of these masses, each `span` on from the last and tied to it, and the first to the origin.
fn chain(
    scene: &mut Scene,
    masses: &[f32],
    span: Vec2,
    link: impl Fn(BallId, Thing, f32) -> Link,
) -> Vec<BallId> {
    let (mut above, mut position) = (Thing::from(Vec2::ZERO), Vec2::ZERO);
    let hang = |&mass| {
        position += span;
        let ball = scene.add(dead(position, 0.3 * span.length()).with_mass(mass));
        scene.tie(link(ball, above, span.length()));
        above = ball.into();
        ball
    };
    masses.iter().map(hang).collect()
}

fn rod_or_rope(is_rod: bool) -> fn(BallId, Thing, f32) -> Link {
    if is_rod { Link::rod } else { Link::rope }
}

#[test]
fn a_pendulum_has_the_period_of_its_length_and_its_swing() {
    seeds(40, |random| {
        let (frame, length, gravity) = (
            Frame::any(random),
            random.scale(30.0, 300.0),
            random.scale(200.0, 1000.0),
        );
        let (mut scene, swing) = (frame.scene(random, gravity), random.scale(0.08, 1.0));
        let bob = scene.add(frame.ball(
            random,
            [length * swing.sin(), length * swing.cos()],
            5.0,
            [0.0; 2],
        ));
        scene.tie(rod_or_rope(random.chance(0.5))(
            bob,
            frame.origin.into(),
            length,
        ));
        let expected = TAU
            * (length / gravity).sqrt()
            * (1.0 + swing.powi(2) / 16.0 + 11.0 * swing.powi(4) / 3072.0);
        let xs = scene.record(10.25 * expected, |scene| {
            near(scene.position(bob).distance(frame.origin), length, 0.05);
            frame.position(scene.get(bob)).x
        });
        near(period(&xs, scene.step_rate()), expected, 0.01 * expected);
        near(
            greatest(
                xs[xs.len() - scene.steps_in(expected)..]
                    .iter()
                    .map(|x| x / xs[0]),
            ),
            1.0,
            0.01,
        );
    });
}

#[test]
fn a_thrown_dumbbell_keeps_its_length_its_momentum_and_its_spin() {
    seeds(30, |random| {
        let (frame, length, spin) = (
            Frame::any(random),
            random.scale(15.0, 100.0),
            random.scale(0.5, 12.0),
        );
        let mut scene = frame.scene(random, 0.0);
        let pair = [0.0, length].map(|x| frame.ball(random, [x, 0.0], 4.0, [10.0, spin * x]));
        let [a, b] = pair.map(|ball| scene.add(ball));
        scene.tie(rod_or_rope(random.chance(0.5))(a, b.into(), length));
        scene.run_for(5.0);
        let share = pair[1].mass() / (pair[0].mass() + pair[1].mass());
        near_point(
            scene.velocity(a).lerp(scene.velocity(b), share),
            pair[0].velocity().lerp(pair[1].velocity(), share),
            0.002 * spin * length + 0.01,
        );
        let span = scene.position(b) - scene.position(a);
        near(span.length(), length, 0.05);
        near(
            span.cross(scene.velocity(b) - scene.velocity(a)) / (length * length),
            spin,
            0.05 * spin,
        );
    });
}

#[test]
fn a_slack_rope_does_nothing_until_it_is_taut() {
    seeds(30, |random| {
        let (frame, speed) = (Frame::any(random), random.scale(20.0, 5000.0));
        let mut scene = frame.scene(random, 0.0);
        let ball = scene.add(frame.ball(random, [-10.0, 0.0], 4.0, [speed, 0.0]));
        scene.tie(Link::rope(ball, frame.origin, 100.0));
        for (step, ball) in scene
            .track(ball, 110.0 / speed + 0.05)
            .into_iter()
            .enumerate()
        {
            let free = speed * step as f32 / scene.step_rate() - 10.0;
            near_point(frame.position(ball), [free.min(100.0), 0.0], 0.1);
        }
    });
}

#[test]
fn a_hanging_chain_hardly_stretches_and_sleeps() {
    seeds(24, |random| {
        let (down, count, span) = (
            random.direction(),
            5 + random.below(21) as usize,
            random.uniform(8.0, 20.0),
        );
        let mut scene = Scene::open()
            .with_rate(random.step_rate())
            .with_gravity(down * 500.0);
        let mut masses = vec![1.0; count];
        masses[count - 1] = random.pick(&[1.0, 10.0, 20.0]);
        let end = chain(
            &mut scene,
            &masses,
            down * span,
            rod_or_rope(random.chance(0.5)),
        )[count - 1];
        for ball in scene.track(end, 8.0) {
            near(ball.position().length() / (span * count as f32), 1.0, 0.03);
        }
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn a_swinging_chain_holds_together_and_gains_no_energy() {
    seeds(24, |random| {
        let (count, span) = (2 + random.below(19) as usize, random.uniform(8.0, 20.0));
        let mut scene = Scene::open()
            .with_rate(random.step_rate())
            .with_gravity([0.0, 500.0]);
        let mut masses = vec![1.0; count];
        masses[count - 1] = random.pick(&[1.0, 10.0]);
        let end = chain(
            &mut scene,
            &masses,
            [span, 0.0].into(),
            rod_or_rope(random.chance(0.5)),
        )[count - 1];
        let length = span * count as f32;
        scene.record(8.0, |scene| {
            at_most(scene.position(end).length() / length, 1.05);
            // As a height, which starts at 0.
            at_most(
                scene.energy() / (500.0 * masses.iter().sum::<f32>()) / length,
                0.01,
            );
        });
    });
}

#[test]
fn a_short_double_pendulum_with_a_heavy_end_gains_no_energy() {
    seeds(40, |random| {
        let span = random.uniform(8.0, 12.0);
        let mut scene = Scene::open()
            .with_rate(random.step_rate())
            .with_gravity([0.0, 500.0]);
        chain(&mut scene, &[1.0, 10.0], [span, 0.0].into(), Link::rod);
        // As a height, which starts at 0.
        let heights = scene.record(20.0, |scene| scene.energy() / (500.0 * 11.0));
        at_most(greatest(heights), 0.01 * 2.0 * span);
    });
}

#[test]
fn a_hanging_cradle_of_any_size_passes_its_swing_to_the_far_ball() {
    seeds(40, |random| {
        let (frame, radius, length) = (
            Frame::any(random),
            random.scale(5.0, 20.0),
            random.uniform(60.0, 200.0),
        );
        let (count, swing) = (2 + random.below(6), random.uniform(0.2, 0.9));
        let mut scene = frame.scene(random, 500.0);
        let mut hang = |place: u32, angle: f32| {
            let pivot = Vec2::new(2.0 * radius * place as f32, 0.0);
            let ball = scene.add(elastic(
                frame.point(pivot + Vec2::new(0.0, length).rotate(angle)),
                radius,
            ));
            scene.tie(Link::rod(ball, frame.point(pivot), length));
            (ball, pivot.x)
        };
        let row: Vec<_> = (0..count)
            .map(|place| hang(place, if place == 0 { swing } else { 0.0 }))
            .collect();
        let reaches = scene.record(1.15 * PI * (length / 500.0).sqrt(), |scene| {
            let offsets: Vec<_> = row
                .iter()
                .map(|&(ball, x)| frame.position(scene.get(ball)).x - x)
                .collect();
            offsets[1..offsets.len() - 1]
                .iter()
                .for_each(|&offset| near(offset, 0.0, 2.0));
            offsets[offsets.len() - 1]
        });
        near((greatest(reaches) / length).asin() / swing, 1.0, 0.01);
    });
}

#[test]
fn a_link_of_the_wrong_length_is_met_without_speed() {
    each(
        [(true, 10.0), (true, 100.0), (false, 10.0)],
        |(is_rod, length)| {
            let mut scene = Scene::open();
            let [a, b] = [0.0, 50.0].map(|x| scene.add(elastic([x, 0.0], 2.0)));
            scene.tie(rod_or_rope(is_rod)(a, b.into(), length));
            at_most(greatest(scene.record(1.0, |scene| scene.top_speed())), 0.01);
            near(scene.position(a).distance(scene.position(b)), length, 0.01);
        },
    );
}

#[test]
fn a_winch_lifts_a_sleeping_ball_and_a_cut_rope_drops_it() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    let ball = scene.add(dead([0.0, 100.0], 5.0));
    let rope = scene.tie(Link::rope(ball, Vec2::ZERO, 100.0));
    scene.run(60);
    assert!(scene.get(ball).is_asleep());
    for length in (40..100_u8).rev() {
        let shorter = scene.link(rope).unwrap().with_length(length.into());
        scene.set_link(rope, shorter).unwrap();
        scene.step();
        near(scene.position(ball).y, length.into(), 1.0);
    }
    scene.run(120);
    scene.remove_link(rope).unwrap();
    scene.run(60);
    near(scene.position(ball).y, 40.0 + 250.0, 0.1);
}

#[test]
fn no_link_pulls_a_ball_through_a_wall() {
    seeds(30, |random| {
        let (frame, radius) = (Frame::any(random), random.scale(2.0, 15.0));
        let mut scene = frame.scene(random, 0.0);
        frame.floor(&mut scene, random, 500.0, |floor| floor);
        let (ball, anchor) = (
            scene.add(frame.ball(random, [0.0, -40.0], radius, [0.0; 2])),
            frame.point([0.0, 100.0]),
        );
        scene.tie(random.pick(&[
            Link::rod(ball, anchor, 10.0),
            Link::rope(ball, anchor, 10.0),
            Link::spring(ball, anchor, 0.0, 20.0, 0.1),
        ]));
        scene
            .track(ball, 2.0)
            .into_iter()
            .for_each(|ball| at_most(frame.position(ball).y, -0.7 * radius));
    });
}

#[test]
fn a_pendulum_bounces_off_a_wall() {
    seeds(20, |random| {
        let (swing, restitution) = (random.uniform(0.3, 1.2), random.pick(&[0.5, 1.0]));
        let mut scene = Scene::open()
            .with_rate(random.step_rate())
            .with_gravity([0.0, 500.0]);
        scene.build(Obstacle::segment([8.0, 0.0], [8.0, 200.0]).with_restitution(restitution));
        let bob = scene.add(elastic(Vec2::new(0.0, 100.0).rotate(swing), 8.0));
        scene.tie(Link::rod(bob, Vec2::ZERO, 100.0));
        scene.run_for(0.8);
        let height = greatest(scene.record(1.4, |scene| 100.0 - scene.position(bob).y));
        near(
            height / (100.0 * (1.0 - swing.cos())),
            restitution * restitution,
            0.03,
        );
    });
}

#[test]
fn a_blow_along_a_rod_moves_both_of_its_balls() {
    let mut scene = Scene::open();
    let pair = [50.0, 100.0].map(|x| scene.add(dead([x, 0.0], 5.0)));
    scene.tie(Link::rod(pair[0], pair[1], 50.0));
    scene.launch(dead([0.0, 0.0], 5.0).with_velocity([90.0, 0.0]), 2.0);
    at_least(scene.velocity(pair[1]).x, 29.0);
    near(
        scene.all().iter().map(|ball| ball.velocity().x).sum(),
        90.0,
        0.1,
    );
    near(
        scene.position(pair[1]).x - scene.position(pair[0]).x,
        50.0,
        0.01,
    );
}

#[test]
fn links_read_back_and_go_with_either_ball() {
    let mut scene = Scene::open();
    let [a, b, c] = [0.0, 20.0, 40.0].map(|x| scene.add(elastic([x, 0.0], 2.0)));
    let [_, _, kept] = [
        Link::rod(a, b, 20.0),
        Link::rope(b, c, 25.0),
        Link::spring(a, c, 40.0, 2.0, 0.5),
    ]
    .map(|link| scene.tie(link));
    scene.remove_ball(b).unwrap();
    let [(id, link)] = scene.links().collect::<Vec<_>>()[..] else {
        panic!("not one link")
    };
    assert_eq!(
        (id, link.kind(), link.ends()),
        (kept, LinkKind::Spring, [a.into(), c.into()])
    );
    assert_eq!(
        (link.length(), link.frequency(), link.damping_ratio()),
        (40.0, 2.0, 0.5)
    );
    assert_eq!(scene.remove_link(kept), Ok(link));
}

#[test]
fn linked_balls_drift_across_wrapping_edges_as_they_would_in_the_open() {
    seeds(30, |random| {
        // Some are over half as long as the world is high.
        let (velocity, length) = (random.point(200.0), random.uniform(20.0, 70.0));
        let span = Vec2::from_angle(random.uniform(0.0, TAU), length);
        let (spin, kind) = (
            span.perpendicular() * random.uniform(0.0, 2.0),
            random.below(3),
        );
        let play = |edges| {
            let mut scene = Scene::open().with_bounds([240.0, 100.0], edges);
            let start = Vec2::new(120.0, 50.0) - span * 0.5;
            let a = scene.add(dead(start, 8.0).with_velocity(velocity));
            let b = scene.add(dead(start + span, 8.0).with_velocity(velocity + spin));
            let links = [
                Link::rod(a, b, length),
                Link::rope(a, b, length),
                Link::spring(a, b, length, 2.0, 0.1),
            ];
            let link = scene.tie(links[kind as usize]);
            scene.record(3.0, |scene| {
                scene.position(b) + scene.link_wrap(link).unwrap() - scene.position(a)
            })
        };
        for (wrapped, open) in play(Edges::Wrap).into_iter().zip(play(Edges::Open)) {
            near_point(wrapped, open, 0.1);
        }
    });
}

#[test]
fn a_pendulum_swings_across_a_wrapping_edge_and_a_long_one_never_takes_the_short_way() {
    for (anchor, length) in [(20.0, 80.0), (200.0, 150.0)] {
        let [wrapped, open] = [Edges::Wrap, Edges::Open].map(|edges| {
            let mut scene = Scene::open()
                .with_bounds([240.0, 400.0], edges)
                .with_gravity([0.0, 500.0]);
            let x = if anchor < 120.0 {
                anchor + length
            } else {
                anchor - length
            };
            let bob = scene.add(dead([x, 20.0], 5.0));
            scene.tie(Link::rod(bob, [anchor, 20.0], length));
            scene.run_for(3.0);
            scene.velocity(bob)
        });
        near_point(wrapped, open, 0.5);
    }
}

#[test]
fn a_long_link_whose_ball_is_put_elsewhere_finds_its_way_anew() {
    let mut scene = Scene::open().with_bounds([240.0, 400.0], Edges::Wrap);
    let bob = scene.add(dead([20.0, 20.0], 5.0));
    let link = scene.tie(Link::rod(bob, [170.0, 20.0], 150.0));
    scene.run(2);
    scene.set_position(bob, [170.0, 170.0]).unwrap();
    scene.run(2);
    assert_eq!(scene.link_wrap(link), Ok(Vec2::ZERO));
    near_point(scene.position(bob), Vec2::new(170.0, 170.0), 0.01);
}

#[test]
fn as_many_balls_leave_a_cradle_as_were_lifted() {
    seeds(40, |random| {
        let (lifted, swing) = (2 + random.below(2), random.uniform(0.05, 1.0));
        let mut scene = Scene::open()
            .with_rate(random.step_rate())
            .with_gravity([0.0, 360.0]);
        for place in 0..5 {
            let pivot = Vec2::new(20.0 * place as f32, 0.0);
            let angle = if place < lifted { swing } else { 0.0 };
            let ball = scene.add(elastic(pivot + Vec2::new(0.0, 100.0).rotate(angle), 10.0));
            scene.tie(Link::rod(ball, pivot, 100.0));
        }
        // Half a period brings them to the top of the far side.
        scene.run_for(PI * f32::sqrt(100.0 / 360.0) * (1.0 + swing * swing / 16.0));
        for (place, ball) in (0..).zip(scene.all()) {
            let reach = if place + lifted >= 5 {
                swing.sin()
            } else {
                0.0
            };
            near(ball.position().x - 20.0 * place as f32, 100.0 * reach, 1.0);
        }
    });
}
