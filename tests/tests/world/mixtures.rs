//! The laws of mechanics, on scenes that mix obstacles, links, wrapping edges, drag and materials.

use std::cell::Cell;
use std::convert::identity;

use carom::random::Random;
use carom::{Ball, Edges, Event, LinkKind, Obstacle, Thing, Vec2};

use crate::check::{at_most, greatest, near, near_point, seeds, setting};
use crate::draw::Draw;
use crate::plan::{End, Plan, spring_energy};
use crate::scene::{Scene, short_way, span};
use crate::touches::OpenTouches;

fn mass(plan: &Plan) -> f32 {
    plan.balls.iter().map(Ball::mass).sum()
}

#[test]
fn energy_never_rises_without_a_source() {
    seeds(100, |random| {
        Plan::any(random, 5).obeys(|plan| {
            let (mut lowest, mut liveliest) = (f32::MAX, 0.0_f32);
            let mut step = 0;
            plan.build().record(4.0, |scene| {
                let energy = scene.energy() + spring_energy(scene);
                let of_height = |ball: &Ball| -ball.mass() * plan.gravity.dot(ball.position());
                liveliest = liveliest.max(energy - scene.all().iter().map(of_height).sum::<f32>());
                lowest = lowest.min(energy);
                // No player sees a lift by half a pixel, or half a percent more speed.
                let unseen = 0.5 * mass(plan) * plan.gravity.length() + 0.01 * liveliest;
                let rise = (energy - lowest) / unseen;
                assert!(
                    rise <= 1.0,
                    "by step {step} it has risen by {rise} of what is unseen"
                );
                step += 1;
            });
        });
    });
}

#[test]
fn only_gravity_and_drag_change_the_momentum_of_balls_that_meet_no_wall() {
    seeds(100, |random| {
        let mut plan = Plan::any(random, 5);
        plan.edges = random.pick(&[Edges::Open, Edges::Wrap, Edges::Wrap]);
        plan.obstacles.clear();
        plan.links.retain(|link| matches!(link.to, End::Ball(_)));
        plan.obeys(|plan| {
            let mut scene = plan.build();
            let states = scene.record(2.0, |scene| {
                let add = |sum, ball: &Ball| sum + ball.velocity() * ball.mass();
                (
                    scene.all().iter().fold(Vec2::ZERO, add) / mass(plan),
                    scene.top_speed(),
                )
            });
            let fastest = greatest(states.iter().map(|state| state.1));
            for (step, &(drift, _)) in states.iter().enumerate() {
                let time = step as f32 / plan.rate;
                let kept = (-plan.drag * time).exp();
                let falling = if plan.drag > 0.0 {
                    (1.0 - kept) / plan.drag
                } else {
                    time
                };
                let expected = states[0].0 * kept + plan.gravity * falling;
                // Sleep may take the last half a pixel a second.
                let within = if scene.awake_count() < plan.balls.len() {
                    0.5
                } else {
                    0.0
                };
                near_point(drift, expected, within + 1e-3 * fastest);
            }
        });
    });
}

#[test]
fn a_bouncy_ball_moves_as_its_velocity_says() {
    moves_as_its_velocity_says(Plan::bouncy);
}

#[test]
#[ignore = "a few scenes in a hundred fail: see \"Accuracy\" in docs/limits.md"]
fn any_ball_moves_as_its_velocity_says() {
    moves_as_its_velocity_says(identity);
}

fn moves_as_its_velocity_says(choose: fn(Plan) -> Plan) {
    seeds(100, |random| {
        choose(Plan::any(random, 5)).obeys(|plan| {
            let mut scene = plan.build();
            scene.set_hit_threshold(1.0).unwrap();
            let linked: Vec<_> = scene.links().flat_map(|(_, link)| link.ends()).collect();
            for half_second in 0..10 {
                let mut strays = vec![Vec2::ZERO; plan.balls.len()];
                for _ in 0..scene.steps_in(0.5) {
                    let before = scene.all();
                    scene.step();
                    let hits = scene.hits().into_iter();
                    let mut struck: Vec<Thing> = hits
                        .flat_map(|hit| [hit.ball().into(), hit.other()])
                        .collect();
                    if struck.iter().any(|thing| linked.contains(thing)) {
                        struck.extend(&linked);
                    }
                    for (id, ball) in scene
                        .balls()
                        .filter(|ball| !struck.contains(&ball.0.into()))
                    {
                        strays[id.index()] += stray(&scene, before[id.index()], ball);
                    }
                }
                let worst = greatest(strays.into_iter().map(Vec2::length));
                assert!(
                    worst <= 1.0,
                    "one strays {worst} px in half second {half_second}"
                );
            }
        });
    });
}

/// How far a step took a ball beyond where any blend of its two velocities would.
fn stray(scene: &Scene, before: Ball, after: Ball) -> Vec2 {
    let [from, to] = [before, after].map(|ball| ball.velocity() / scene.step_rate());
    let error = short_way(
        scene,
        after.position() - before.position() - (from + to) / 2.0,
    );
    error - error.limit(from.distance(to) / 2.0)
}

#[test]
fn rods_keep_their_length_and_ropes_never_pass_theirs() {
    seeds(100, |random| {
        Plan::any(random, 5).obeys(|plan| {
            plan.build().record(4.0, |scene| {
                for (_, link) in scene.links() {
                    let stretch = span(scene, link.ends()) - link.length();
                    match link.kind() {
                        LinkKind::Rod => near(stretch, 0.0, 0.5),
                        LinkKind::Rope => at_most(stretch, 0.5),
                        _ => {}
                    }
                }
            });
        });
    });
}

/// The farthest that any ball gets from where it is, in the next `seconds`.
fn farthest_move(scene: &mut Scene, seconds: f32) -> f32 {
    let before = scene.all();
    greatest(scene.record(seconds, |scene| {
        let pairs = before.iter().zip(scene.all());
        greatest(pairs.map(|(a, b)| short_way(scene, a.position() - b.position()).length()))
    }))
}

#[test]
fn what_sleeps_stays_where_it_is_when_woken() {
    let sleepers = Cell::new(0);
    seeds(60, |random| {
        let mut plan = Plan::any(random, 4);
        plan.drag = random.pick(&[0.0, 0.5, 2.0]);
        plan.obeys(|plan| {
            let mut scene = plan.build();
            scene.run_for(20.0);
            if scene.awake_count() == 0 {
                sleepers.set(sleepers.get() + 1);
                scene.set_sleep(false);
                at_most(farthest_move(&mut scene, 1.0), 0.5);
            }
        });
    });
    assert!(
        sleepers.get() >= 10 || setting("CAROM_SEED").is_some(),
        "too few slept to tell"
    );
}

#[test]
fn what_drag_has_stopped_sleeps() {
    seeds(60, |random| {
        let mut plan = Plan::any(random, 4);
        plan.drag = 2.0;
        plan.obeys(|plan| {
            // Drag leaves e⁻²⁰ of any swing, but a ball may still be on its way down a slight slope.
            let mut scene = plan.build();
            scene.run_for(20.0);
            let is_on_its_way = farthest_move(&mut scene, 3.0) > 0.25;
            assert!(
                is_on_its_way || scene.awake_count() == 0,
                "{} px/s",
                scene.top_speed()
            );
        });
    });
}

/// Checks that `twin` gives the plan's own positions, at each step of a second.
fn agrees(plan: &Plan, twin: impl Fn(&Plan) -> Vec<Vec<Vec2>>) {
    let (scene, own) = (plan.build(), positions(plan));
    let apart = |other: Vec<Vec<Vec2>>| {
        let pairs = own.concat().into_iter().zip(other.concat());
        greatest(pairs.map(|(a, b)| short_way(&scene, a - b).length()))
    };
    // Where a thousandth of a pixel grows to a half, so may rounding.
    let mut nudged = plan.clone();
    for (index, ball) in nudged.balls.iter_mut().enumerate() {
        *ball = ball.with_position(ball.position() + Vec2::from_angle(2.4 * index as f32, 1e-3));
    }
    if apart(positions(&nudged)) <= 0.5 {
        at_most(apart(twin(plan)), 0.5);
    }
}

fn positions(plan: &Plan) -> Vec<Vec<Vec2>> {
    (plan.build()).record(1.0, |scene| {
        scene.all().iter().map(Ball::position).collect()
    })
}

/// Two to six balls.
fn few(random: &mut Random) -> Plan {
    let mut plans = std::iter::repeat_with(|| Plan::any(random, 3));
    plans
        .find(|plan| (2..=6).contains(&plan.balls.len()))
        .unwrap()
}

#[test]
fn a_mirrored_scene_plays_mirrored() {
    let twin = |plan: &Plan| {
        let mut steps = positions(&plan.mirrored());
        steps
            .iter_mut()
            .flatten()
            .for_each(|point| *point = plan.mirror(*point));
        steps
    };
    seeds(200, |random| few(random).obeys(|plan| agrees(plan, twin)));
}

#[test]
fn the_order_of_adding_bouncy_balls_does_not_show() {
    order_does_not_show(Plan::bouncy);
}

#[test]
#[ignore = "a few scenes in a hundred fail: see \"Accuracy\" in docs/limits.md"]
fn the_order_of_adding_any_balls_does_not_show() {
    order_does_not_show(identity);
}

fn order_does_not_show(choose: fn(Plan) -> Plan) {
    let twin = |plan: &Plan| {
        let mut steps = positions(&plan.reversed());
        steps.iter_mut().for_each(|balls| balls.reverse());
        steps
    };
    seeds(200, |random| {
        choose(few(random)).obeys(|plan| agrees(plan, twin))
    });
}

#[test]
fn thresholds_still_sensors_touch_events_and_tags_change_no_bit() {
    let motion = |scene: &mut Scene| {
        let bits = |ball: &Ball| {
            let (at, going) = (ball.position(), ball.velocity());
            let numbers = [at.x, at.y, going.x, going.y, ball.angle(), ball.spin()];
            (numbers.map(f32::to_bits), ball.is_asleep())
        };
        scene.all().iter().map(bits).collect::<Vec<_>>()
    };
    seeds(60, |random| {
        let (threshold, place) = (random.pick(&[0.0, 100.0, 1e6]), random.point(100.0));
        let sensor = Obstacle::rect(Vec2::new(100.0, 100.0) + place, [150.0, 30.0]).into_sensor();
        Plan::any(random, 5).obeys(|plan| {
            let mut watched = plan.clone();
            for (index, ball) in watched.balls.iter_mut().enumerate() {
                *ball = ball
                    .with_tag(index as u16)
                    .with_touch_events(index % 3 != 1);
            }
            let mut watched = watched.build();
            watched.set_hit_threshold(threshold).unwrap();
            watched.build(sensor);
            assert!(plan.build().record(4.0, motion) == watched.record(4.0, motion));
        });
    });
}

#[test]
fn the_touch_events_tell_just_what_touches() {
    seeds(60, |random| {
        let mut plan = Plan::any(random, 5);
        plan.rate = random.pick(&[10.0, plan.rate, plan.rate]);
        for ball in &mut plan.balls {
            *ball = ball.with_touch_events(random.chance(0.6));
        }
        plan.obeys(|plan| {
            let mut open = OpenTouches::default();
            plan.build().record(4.0, |scene| {
                scene
                    .events()
                    .into_iter()
                    .for_each(|event| open.note(event));
                open.check(scene);
            });
        });
    });
}

/// Whether a thing is the ball at `index`, or one that is near enough to rest on it.
fn is_beside(scene: &Scene, balls: &[Ball], index: usize, thing: Thing) -> bool {
    let Thing::Ball(other) = thing else {
        return false;
    };
    let (own, other) = (balls[index], balls[other.index()]);
    let distance = short_way(scene, own.position() - other.position()).length();
    distance <= 1.1 * (own.radius() + other.radius())
}

#[test]
fn no_ball_is_turned_sharply_without_a_hit() {
    seeds(100, |random| {
        let mut plan = Plan::any(random, 5);
        plan.links.clear();
        plan.obeys(|plan| {
            let mut scene = plan.build();
            // A blow is told as it begins, and a stack takes up to two more strides to stop it.
            let mut latest: [Vec<Event>; 3] = Default::default();
            for step in 0..scene.steps_in(3.0) {
                let before = scene.all();
                scene.step();
                latest[step % 3] = scene.events();
                for (id, ball) in scene.balls() {
                    // Two that already rest on each other take a blow as one.
                    let is_at_hand = |thing| is_beside(&scene, &before, id.index(), thing);
                    let is_told = |event: &Event| match event {
                        Event::Hit(hit) => is_at_hand(hit.ball().into()) || is_at_hand(hit.other()),
                        _ => false,
                    };
                    // A blow under the threshold of 10 px/s changes it by at most 20, and a step
                    // of gravity by at most 33. The rest is room for a wedge's leverage.
                    let change = ball.velocity().distance(before[id.index()].velocity());
                    assert!(
                        change <= 150.0 || latest.iter().flatten().any(is_told),
                        "{id:?} changes by {change} px/s in step {step}"
                    );
                }
            }
        });
    });
}
