//! Joints that break, and motors in a blow.

use carom::{Ball, Body, Event, Joint, Thing, Vec2};

use super::block;
use crate::check::{at_least, each, greatest, near, near_point};
use crate::draw::RATES;
use crate::scene::{Scene, dead};

#[test]
fn a_joint_breaks_once_it_bears_too_much() {
    each([(990.0, true), (1010.0, false)], |(strength, breaks)| {
        let mut scene = Scene::open().with_gravity([0.0, 500.0]);
        let id = scene.put(block([0.0, 10.0], [10.0, 20.0]).with_mass(2.0));
        let hinge = scene.fit(Joint::hinge(id, None, [0.0, 0.0]).with_breaking_force(strength));
        scene.run_for(1.0);
        assert_eq!(
            scene.events(),
            if breaks {
                vec![Event::JointBreak(hinge)]
            } else {
                vec![]
            }
        );
        assert_eq!(
            (
                scene.joint(hinge).is_err(),
                scene.read(id).position().y > 200.0
            ),
            (breaks, breaks)
        );
    });
}

#[test]
fn a_blow_breaks_a_weld_by_its_torque() {
    let mut scene = Scene::open();
    let post = scene.put(block([0.0, -25.0], [4.0, 50.0]));
    let weld = scene.fit(Joint::weld(post, None, [0.0, 0.0]).with_breaking_torque(1e5));
    scene.run_for(1.0);
    scene.add(dead([-20.0, -40.0], 3.0).with_velocity([100.0, 0.0]));
    scene.run_for(1.0);
    assert!(scene.events().contains(&Event::JointBreak(weld)));
}

/// Throws a smooth disc down the y axis, as a ball or as a body.
fn throw(scene: &mut Scene, is_ball: bool, mass: f32, restitution: f32, speed: f32) -> Thing {
    let (centre, velocity) = ([0.0, -20.0], [0.0, speed]);
    if is_ball {
        let ball = Ball::new(centre, 5.0).with_mass(mass).with_friction(0.0);
        let ball = ball.with_restitution(restitution).with_velocity(velocity);
        scene.add(ball).into()
    } else {
        let body = Body::circle(centre, 5.0).with_mass(mass).with_friction(0.0);
        let body = body.with_restitution(restitution).with_velocity(velocity);
        scene.put(body).into()
    }
}

fn speed_of(scene: &Scene, disc: Thing) -> f32 {
    match disc {
        Thing::Ball(id) => scene.velocity(id).y,
        Thing::Body(id) => scene.read(id).velocity().y,
        _ => unreachable!(),
    }
}

fn breaks(scene: &mut Scene) -> Vec<Event> {
    let mut events = scene.events();
    events.retain(|event| matches!(event, Event::JointBreak(_)));
    events
}

#[test]
fn a_joint_that_breaks_stops_no_more_than_it_bore() {
    let cases = [true, false].map(|is_ball| [0.0, 0.5].map(|bounce| (is_ball, bounce)));
    each(cases.concat(), |(is_ball, bounce)| {
        let mut scene = Scene::open();
        let pane = scene.put(block([0.0, 0.0], [40.0, 4.0]).with_restitution(bounce));
        let weld = scene.fit(Joint::weld(pane, None, [0.0, 0.0]).with_breaking_force(600.0));
        let disc = throw(&mut scene, is_ball, 9.0, bounce, 200.0);
        scene.run_for(0.5);
        // In a step the weld gives 10, and with that much less the two meet as if free.
        let (momentum, closing_speed) = (1800.0 - 10.0, 200.0 - 10.0 / 9.0);
        near(scene.momentum().y, momentum, 0.1);
        let parting_speed = scene.read(pane).velocity().y - speed_of(&scene, disc);
        near(parting_speed, bounce * closing_speed, 0.1);
        let events = scene.events();
        assert!(events.len() == 2 && events.contains(&Event::JointBreak(weld)));
    });
}

#[test]
fn a_thread_that_snaps_hardly_slows_its_load() {
    each(RATES, |rate| {
        let mut scene = Scene::open().with_rate(rate).with_gravity([0.0, 500.0]);
        let load = scene.put(block([0.0, 10.0], [10.0, 10.0]));
        scene.fit(Joint::rope(load, [0.0, 10.0], [0.0, 0.0], 60.0).with_breaking_force(50.0));
        scene.run_for(1.0);
        assert_eq!(breaks(&mut scene).len(), 1);
        near(scene.read(load).velocity().y, 500.0, 1.0);
    });
}

#[test]
fn a_chain_that_is_jerked_breaks_only_at_its_weakest_link() {
    each(0..4, |weakest| {
        let (mut scene, mut last, mut hinges) = (Scene::open(), None, vec![]);
        for place in 0..4 {
            let top = 10.0 * place as f32;
            let mass = if place == 3 { 1.0 } else { 0.1 };
            let link = scene.put(block([0.0, top + 5.0], [2.0, 10.0]).with_mass(mass));
            let strength = if place == weakest { 1000.0 } else { 3000.0 };
            hinges.push(
                scene.fit(Joint::hinge(link, last, [0.0, top]).with_breaking_force(strength)),
            );
            last = Some(link);
        }
        scene.set_velocity(last.unwrap(), [0.0, 90.0]).unwrap();
        scene.run(1);
        assert_eq!(breaks(&mut scene), [Event::JointBreak(hinges[weakest])]);
    });
}

#[test]
fn a_brake_holds_in_a_blow_like_a_weld_as_far_as_its_strength_goes() {
    each([true, false], |is_ball| {
        let play = |brake: Option<f32>| {
            let mut scene = Scene::open();
            let plate = scene.put(block([0.0, 0.0], [40.0, 4.0]).with_restitution(0.8));
            let rail = Joint::slider(plate, None, [0.0, 0.0], [0.0, 1.0]);
            scene.fit(
                brake.map_or(Joint::weld(plate, None, [0.0, 0.0]), |strength| {
                    rail.with_motor(0.0, strength)
                }),
            );
            let disc = throw(&mut scene, is_ball, 1.0, 0.8, 200.0);
            scene.run_for(0.2);
            (speed_of(&scene, disc), scene.read(plate).position())
        };
        let (speed, plate) = play(Some(1e9));
        near(speed, play(None).0, 0.1);
        near_point(plate, Vec2::ZERO, 0.01);
        // Two equal masses that are free leave the first (1 − e)/2 of its speed.
        let (speed, plate) = play(Some(6.0));
        near(speed, 20.0, 0.1);
        at_least(plate.y, 20.0);
    });
}

#[test]
fn a_lift_carries_a_heavy_ball_that_lands_on_it_if_it_is_strong_enough() {
    let cases = [8.0, 20.0].map(|mass| [0.7, 2.0, 1000.0].map(|weights| (mass, weights)));
    each(cases.concat(), |(mass, weights)| {
        let mut scene = Scene::open().with_gravity([0.0, 500.0]);
        let lift = scene.put(block([0.0, 0.0], [40.0, 4.0]));
        let strength = weights * (mass + 1.0) * 500.0;
        scene.fit(Joint::slider(lift, None, [0.0, 0.0], [0.0, -1.0]).with_motor(60.0, strength));
        let ball = throw(&mut scene, true, mass, 0.8, 0.0);
        scene.run_for(3.0);
        let (speed, height) = (speed_of(&scene, ball), scene.read(lift).position().y);
        scene.run_for(1.0);
        if weights > 1.0 {
            near(speed, -60.0, 0.1);
            near(scene.read(lift).position().y - height, -60.0, 0.1);
        } else {
            near(speed_of(&scene, ball) - speed, (1.0 - weights) * 500.0, 1.0);
        }
    });
}

#[test]
fn a_brake_that_slips_in_a_blow_is_no_stronger_for_it() {
    each([true, false], |is_ball| {
        let mut scene = Scene::open();
        let plate = scene.put(block([0.0, 0.0], [40.0, 4.0]));
        scene.fit(Joint::slider(plate, None, [0.0, 0.0], [0.0, 1.0]).with_motor(0.0, 600.0));
        throw(&mut scene, is_ball, 1.0, 0.0, 250.0);
        let momenta = scene.record(0.2, |scene| scene.momentum().y);
        let losses = momenta.windows(2).map(|pair| pair[0] - pair[1]);
        near(greatest(losses), 10.0, 0.01);
    });
}

#[test]
fn a_braked_block_that_is_struck_slides_as_far_whenever_the_blow_lands() {
    let cases = [true, false].map(|is_ball| RATES.map(|rate| (is_ball, rate)));
    each(cases.concat(), |(is_ball, rate)| {
        each(0..=10, |lead| {
            let mut scene = Scene::open().with_rate(rate);
            let start = [0.0, 7.0 + lead as f32];
            let plate = block(start, [40.0, 4.0]).with_mass(2.0);
            let plate = scene.put(plate.with_restitution(1.0));
            scene.fit(Joint::slider(plate, None, start, [0.0, 1.0]).with_motor(0.0, 4000.0));
            let disc = throw(&mut scene, is_ball, 1.0, 1.0, 600.0);
            scene.run_for(0.5);
            // It sets off at 400 px/s and slows by 2,000 px/s², from within half a sub-step of the blow.
            near(
                scene.read(plate).position().y - start[1],
                40.0,
                400.0 / 480.0,
            );
            near(speed_of(&scene, disc), -200.0, 0.1);
        });
    });
}
