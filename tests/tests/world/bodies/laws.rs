//! The laws of mechanics, on scenes that mix bodies, joints, balls and obstacles.

use carom::{Body, Edges, JointKind, Thing, Vec2};

use super::events::Ledger;
use super::plan::Plan;
use crate::check::{at_most, greatest, near, near_point, seeds};
use crate::draw::Draw;
use crate::scene::{Scene, short_way};

/// The mass, the centre, the velocity and the spin's angular momentum of each ball and body.
fn movers(scene: &Scene) -> Vec<(f32, Vec2, Vec2, f32)> {
    let balls = scene.balls().map(|(_, ball)| {
        (
            ball.mass(),
            ball.position(),
            ball.velocity(),
            ball.mass() * ball.radius().powi(2) / 2.0 * ball.spin(),
        )
    });
    let bodies = scene.bodies().map(|(_, body)| {
        (
            body.mass(),
            body.position(),
            body.velocity(),
            body.inertia() * body.spin(),
        )
    });
    balls.chain(bodies).collect()
}

fn mass(scene: &Scene) -> f32 {
    movers(scene).iter().map(|mover| mover.0).sum()
}

/// With nothing that holds on to the world.
fn unbounded(plan: Plan, edges: Edges) -> Plan {
    let mut plan = Plan { edges, ..plan }.without(|thing| thing.kind.is_obstacle());
    plan.joints.retain(|joint| joint.to.is_some());
    plan
}

#[test]
fn energy_never_rises_without_a_source() {
    seeds(100, |random| {
        Plan::any(random, 5).obeys(|plan| {
            let (mut lowest, mut liveliest) = (f32::MAX, 0.0_f32);
            plan.build().record(4.0, |scene| {
                let of_height: f32 = movers(scene)
                    .iter()
                    .map(|mover| -mover.0 * plan.gravity.dot(mover.1))
                    .sum();
                liveliest = liveliest.max(scene.energy() - of_height);
                lowest = lowest.min(scene.energy());
                // No player sees a lift by half a pixel, or half a percent more speed.
                at_most(
                    scene.energy() - lowest,
                    0.5 * mass(scene) * plan.gravity.length() + 0.01 * liveliest,
                );
            });
        });
    });
}

#[test]
fn only_gravity_changes_the_momentum_of_what_meets_no_wall() {
    seeds(100, |random| {
        let plan = Plan {
            drag: 0.0,
            ..Plan::any(random, 5)
        };
        unbounded(plan, random.pick(&[Edges::Open, Edges::Wrap])).obeys(|plan| {
            let mut scene = plan.build().sleepless();
            let states = scene.record(2.0, |scene| {
                (scene.momentum() / mass(scene), scene.top_speed())
            });
            let fastest = greatest(states.iter().map(|state| state.1));
            for (step, state) in states.iter().enumerate() {
                near_point(
                    state.0,
                    states[0].0 + plan.gravity * (step as f32 / plan.rate),
                    1e-3 * fastest,
                );
            }
        });
    });
}

#[test]
fn what_meets_no_wall_keeps_its_angular_momentum() {
    seeds(100, |random| {
        let plan = Plan {
            drag: 0.0,
            gravity: Vec2::ZERO,
            ..Plan::any(random, 5)
        };
        unbounded(plan, Edges::Open).obeys(|plan| {
            let terms = |scene: &Scene| {
                let about_the_middle = |&(mass, centre, velocity, own): &(f32, Vec2, Vec2, f32)| {
                    [
                        mass * (centre - Vec2::new(100.0, 100.0)).cross(velocity),
                        own,
                    ]
                };
                movers(scene)
                    .iter()
                    .flat_map(about_the_middle)
                    .collect::<Vec<_>>()
            };
            let mut scene = plan.build();
            let before = terms(&scene);
            scene.run_for(2.0);
            near(
                terms(&scene).iter().sum(),
                before.iter().sum(),
                0.01 * before.iter().map(|term| term.abs()).sum::<f32>(),
            );
        });
    });
}

#[test]
fn a_body_moves_as_its_velocity_says() {
    seeds(100, |random| {
        Plan::any(random, 5).obeys(|plan| {
            let mut scene = plan.build().sleepless();
            scene.run_for(3.0);
            scene.set_hit_threshold(1.0).unwrap();
            scene.events();
            let mut strays = [Vec2::ZERO; 25];
            for _ in 0..scene.steps_in(0.5) {
                let before: Vec<_> = scene.bodies().map(|(_, body)| body).collect();
                scene.step();
                if !scene.events().is_empty() {
                    continue;
                }
                for ((id, after), before) in scene.bodies().zip(before) {
                    let [from, to] = [before, after].map(|body| body.velocity() / plan.rate);
                    let error = short_way(
                        &scene,
                        after.position() - before.position() - (from + to) / 2.0,
                    );
                    strays[id.index()] += error - error.limit(from.distance(to) / 2.0);
                }
            }
            at_most(greatest(strays.map(Vec2::length)), 1.0);
        });
    });
}

#[test]
fn joints_hold() {
    seeds(100, |random| {
        Plan::any(random, 5).obeys(|plan| {
            plan.build().record(4.0, |scene| {
                for (_, joint) in scene.joints() {
                    let (span, [low, high]) = (
                        joint.anchors()[0] - joint.anchors()[1],
                        joint.limits().unwrap_or([f32::MIN, f32::MAX]),
                    );
                    let beyond = |value: f32| (value - value.clamp(low, high)).abs();
                    // An angle counts as what it does 10 px away.
                    let errors = match joint.kind() {
                        JointKind::Hinge => [span.length(), 10.0 * beyond(joint.angle()), 0.0],
                        JointKind::Weld => [span.length(), 10.0 * joint.angle(), 0.0],
                        JointKind::Slider => [
                            span.cross(joint.axis()),
                            10.0 * joint.angle(),
                            beyond(joint.travel()),
                        ],
                        JointKind::Wheel => [span.cross(joint.axis()), beyond(joint.travel()), 0.0],
                        JointKind::Rod => [span.length() - joint.length(); 3],
                        _ => [f32::max(span.length() - joint.length(), 0.0); 3],
                    };
                    // A ball's blow reaches its body only in the next stride.
                    let lag = if let Thing::Ball(_) = joint.ends()[1] {
                        2.0 * scene.top_speed() / 60.0
                    } else {
                        0.0
                    };
                    at_most(greatest(errors.map(f32::abs)), 1.0 + lag);
                }
            });
        });
    });
}

#[test]
fn nothing_stays_deep_in_anything_else() {
    seeds(100, |random| {
        Plan::any(random, 5).obeys(|plan| {
            let mut scene = plan.build();
            let depths = scene.record(4.0, |scene| {
                let depths = scene
                    .bodies()
                    .flat_map(|(id, _)| scene.touching(id).unwrap().map(move |touch| (id, touch)));
                greatest(
                    depths
                        .map(|(id, touch)| depth_in(scene, id, touch.point()))
                        .chain([0.0]),
                )
            });
            // For a quarter of a second.
            let lasting = depths
                .windows(scene.steps_in(0.25))
                .map(|window| -greatest(window.iter().map(|depth| -depth)));
            at_most(greatest(lasting), 0.75);
        });
    });
}

/// How deep a point is in a body, to a quarter of a pixel.
fn depth_in(scene: &Scene, id: carom::BodyId, point: Vec2) -> f32 {
    let covers = |point: Vec2| {
        scene
            .in_circle(point, 0.0, carom::Filter::new())
            .unwrap()
            .any(|thing| thing == id)
    };
    let is_within = |depth: &f32| {
        (0..8).all(|way| covers(point + Vec2::from_angle(0.785 * way as f32, *depth)))
    };
    (1..=8)
        .map(|quarters| 0.25 * quarters as f32)
        .take_while(is_within)
        .last()
        .unwrap_or(0.0)
}

#[test]
fn what_sleeps_is_in_balance() {
    seeds(60, |random| {
        Plan::any(random, 4).obeys(|plan| {
            let mut scene = plan.build();
            scene.run_for(10.0);
            if scene.awake_count() + scene.awake_body_count() == 0 {
                let before = movers(&scene);
                let mut scene = scene.sleepless();
                scene.run_for(1.0);
                for (after, before) in movers(&scene).iter().zip(before) {
                    near_point(short_way(&scene, after.1 - before.1), Vec2::ZERO, 1.0);
                }
            }
        });
    });
}

#[test]
fn a_mirrored_scene_gives_the_mirrored_result() {
    seeds(100, |random| {
        Plan::any(random, 2).obeys(|plan| {
            let end = |plan: Plan| {
                plan.build()
                    .record(0.5, |scene| movers(scene))
                    .pop()
                    .unwrap()
            };
            let (scene, mirrored) = (plan.build(), end(plan.mirrored()));
            // Mirroring rounds the positions, which decides between two blows that all but coincide.
            let errors = [1.0, 1.0 - 1e-5, 1.0 + 1e-5].map(|rounding| {
                let plain = end(Plan {
                    gravity: plan.gravity * rounding,
                    ..plan.clone()
                });
                let pairs = plain.iter().zip(&mirrored);
                pairs
                    .map(|(plain, mirrored)| {
                        short_way(&scene, plan.mirror(mirrored.1) - plain.1).length()
                    })
                    .fold(0.0, f32::max)
            });
            at_most(errors.into_iter().fold(f32::MAX, f32::min), 0.5);
        });
    });
}

#[test]
fn reports_change_no_bit_and_every_begin_has_its_end() {
    seeds(40, |random| {
        Plan::any(random, 5).obeys(|plan| {
            let (mut plain, mut telling, mut ledger) =
                (plan.build(), plan.build(), Ledger::default());
            telling.set_hit_threshold(0.0).unwrap();
            let bodies: Vec<(_, Body)> = telling.bodies().collect();
            bodies.iter().for_each(|&(id, body)| {
                telling.set_body(id, body.with_touch_events(true)).unwrap()
            });
            for _ in 0..plain.steps_in(3.0) {
                plain.step();
                telling.step();
                assert_eq!(plain.state_hash(), telling.state_hash());
                telling
                    .events()
                    .into_iter()
                    .for_each(|event| ledger.note(event));
            }
            bodies
                .iter()
                .for_each(|&(id, _)| _ = telling.remove_body(id).unwrap());
            telling
                .events()
                .into_iter()
                .for_each(|event| ledger.note(event));
            assert_eq!(ledger.open, []);
        });
    });
}

#[test]
fn a_copy_goes_on_bit_for_bit_at_another_capacity() {
    seeds(20, |random| {
        let (mut scene, mut copy) = (Plan::any(random, 5).build(), Scene::open());
        scene.run_for(random.uniform(0.0, 3.0));
        scene.events();
        copy.copy_from(&scene).unwrap();
        assert!(
            scene.record(1.0, |scene| scene.state_hash())
                == copy.record(1.0, |copy| copy.state_hash())
        );
    });
}
