//! Bodies that roll, rock or slide on a curve.

use std::f32::consts::{FRAC_PI_2, PI};

use carom::{Body, Joint, Obstacle, Part, Vec2};

use crate::check::{at_least, at_most, each, greatest, near, near_point, seeds};
use crate::draw::{Draw, RATES};
use crate::scene::Scene;

/// Checks that a body swings as far after half a minute as at first, by some measure.
#[track_caller]
fn keeps_its_swing(scene: Scene, body: Body<carom::Shape>, measure: fn(&Body) -> f32) {
    let mut scene = scene.sleepless();
    let id = scene.put(body);
    let swings = [(); 6].map(|()| greatest(scene.follow(id, 5.0).iter().map(measure)));
    near(swings[5] / swings[0], 1.0, 0.02);
}

#[test]
fn a_roly_poly_rocks_no_higher_and_no_lower() {
    each(RATES, |rate| {
        let disc = Body::circle([160.0, 230.0], 10.0).with_centre_of_mass([160.0, 234.0]);
        let rolling = disc.with_spin(3.0).with_velocity([18.0, 0.0]);
        keeps_its_swing(Scene::falling().with_rate(rate), rolling, Body::angle);
    });
}

#[test]
fn a_disc_swings_in_a_bowl_no_higher_and_no_lower() {
    each([0.0, 0.6], |friction| {
        each(RATES, |rate| {
            let mut scene = Scene::open().with_gravity([0.0, 500.0]).with_rate(rate);
            scene.build(Obstacle::hollow_circle(Vec2::ZERO, 40.0));
            let disc = Body::circle(Vec2::new(0.0, 35.0).rotate(0.3), 5.0);
            keeps_its_swing(scene, disc.with_friction(friction), |disc| {
                disc.position().x
            });
        });
    });
}

#[test]
fn a_plank_rocks_on_a_log_no_higher_and_no_lower() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    scene.build(Obstacle::circle([0.0, 32.0], 30.0));
    let plank = Body::rect(Vec2::ZERO, [80.0, 4.0]).with_friction(1.0);
    let rocking = plank.with_spin(0.5).with_velocity([1.0, 0.0]);
    keeps_its_swing(scene, rocking, Body::angle);
}

#[test]
fn a_hanger_swings_on_a_sharp_peg_no_higher_and_no_lower() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    let peg = [[0.0, 0.0], [2.0, 8.0], [-2.0, 8.0]].map(Vec2::from);
    scene.build(Obstacle::polygon(&peg));
    let parts = [
        Part::rect([0.0, -2.0], [40.0, 4.0]),
        Part::rect([0.0, 40.0], [40.0, 8.0]),
    ];
    let hanger = Body::compound(&parts).with_friction(1.0);
    let swinging = hanger.with_spin(0.5).with_velocity([-13.0, 0.0]);
    keeps_its_swing(scene, swinging, Body::angle);
}

#[test]
fn a_slippery_disc_circles_a_rim_at_its_speed() {
    each([100.0, 500.0, 1000.0, 2000.0], |speed| {
        let mut scene = Scene::open();
        scene.build(Obstacle::hollow_circle(Vec2::ZERO, 100.0));
        let disc = Body::circle([0.0, 92.0], 8.0).with_friction(0.0);
        let end = scene.throw(disc.with_velocity([speed, 0.0]), 5.0);
        near(end.velocity().length() / speed, 1.0, 0.01);
    });
}

#[test]
fn no_disc_or_box_is_too_fast_for_a_rim_or_gains_speed_in_it() {
    seeds(100, |random| {
        let (rim, size) = (random.uniform(30.0, 120.0), random.uniform(1.0, 12.0));
        let mut scene = Scene::open().with_rate(random.step_rate());
        scene.build(Obstacle::hollow_circle(Vec2::ZERO, rim));
        let body = if random.chance(0.5) {
            Body::circle([0.0, rim - size], size)
        } else {
            let floor = (rim * rim - size * size).sqrt();
            Body::rect([0.0, floor - 0.5 * size], [2.0 * size, size])
        };
        let body = body.with_friction(random.pick(&[0.0, 0.6]));
        let body = body.with_restitution(random.pick(&[0.0, 0.5, 1.0]));
        let id = scene.put(body.with_velocity([random.scale(1e3, 1e5), 0.0]));
        let start = scene.energy();
        for now in scene.follow(id, 1.0) {
            at_most(now.position().length(), rim);
        }
        at_most(scene.energy(), 1.001 * start);
    });
}

#[test]
fn a_disc_leaves_a_quarter_pipe_along_its_last_tangent_at_its_speed() {
    seeds(60, |random| {
        let (bend, radius) = (random.uniform(40.0, 120.0), random.uniform(4.0, 12.0));
        let (speed, side) = (random.uniform(200.0, 800.0), random.sign());
        let mut scene = Scene::open().with_rate(random.step_rate());
        scene.build(Obstacle::segment([-side * 100.0, bend], [0.0, bend]));
        scene.build(Obstacle::arc(
            Vec2::ZERO,
            bend,
            FRAC_PI_2,
            -side * FRAC_PI_2,
        ));
        let start = [-side * random.uniform(20.0, 70.0), bend - radius];
        let disc = Body::circle(start, radius).with_friction(0.0);
        let disc = disc.with_restitution(random.pick(&[0.0, 0.5]));
        let end = scene.throw(disc.with_velocity([side * speed, 0.0]), 2.0);
        // To come in and to go out may each cost half the square of a sub-step's turn.
        let turn = speed / 240.0 / (bend - radius);
        near_point(end.velocity() / speed, [0.0, -1.0], 0.001 + turn * turn);
    });
}

#[test]
fn a_disc_gains_no_speed_in_a_lane_that_it_all_but_fills() {
    seeds(60, |random| {
        let (bend, radius) = (random.uniform(40.0, 120.0), random.uniform(4.0, 12.0));
        let (speed, room) = (random.uniform(200.0, 2000.0), random.pick(&[0.05, 0.2]));
        let mut scene = Scene::open();
        for wall in [bend - radius - room, bend + radius + room] {
            scene.build(Obstacle::segment([-100.0, wall], [0.0, wall]));
            scene.build(Obstacle::arc(Vec2::ZERO, wall, FRAC_PI_2, -FRAC_PI_2));
        }
        let disc = Body::circle([-random.uniform(20.0, 70.0), bend], radius).with_friction(0.0);
        let disc = scene.put(disc.with_velocity([speed, 0.0]));
        for now in scene.follow(disc, 2.0) {
            at_most(now.velocity().length(), 1.001 * speed);
        }
        at_most(scene.read(disc).position().y, -radius);
    });
}

#[test]
fn a_slippery_disc_rises_from_a_half_pipe_along_its_wall_as_high_as_it_fell() {
    seeds(60, |random| {
        let (bend, radius) = (random.uniform(40.0, 120.0), random.uniform(4.0, 12.0));
        let mut scene = Scene::open().with_gravity([0.0, 400.0]);
        scene.build(Obstacle::arc(Vec2::ZERO, bend, 0.0, PI));
        for x in [-bend, bend] {
            scene.build(Obstacle::segment([x, -400.0], [x, 0.0]));
        }
        let (room, height) = (bend - radius, random.uniform(30.0, 290.0));
        let disc = Body::circle([-room, -height], radius).with_friction(0.0);
        let disc = scene.put(disc.with_restitution(random.pick(&[0.0, 0.5, 1.0])));
        let mut way = scene.follow(disc, 4.0);
        way.retain(|now| now.position().x > 0.0 && now.position().y < 0.0);
        for now in &way {
            at_least(now.position().x, room - 0.5);
        }
        let top = greatest(way.iter().map(|now| -now.position().y));
        near(top, height, 0.01 * (height + room));
    });
}

#[test]
fn a_wheel_does_not_hop_at_the_seams_of_other_bodies() {
    seeds(40, |random| {
        let mut scene = Scene::open().with_gravity([0.0, 360.0]);
        for place in 0..15 {
            let centre = [20.0 * place as f32, 5.0];
            let tile = scene.put(Body::rect(centre, [20.0, 10.0]));
            scene.fit(Joint::weld(tile, None, centre));
        }
        let (radius, speed) = (random.uniform(4.0, 15.0), random.uniform(50.0, 250.0));
        let wheel = Body::circle([0.0, -radius], radius).with_velocity([speed, 0.0]);
        let wheel = scene.put(wheel.with_spin(speed / radius));
        for now in scene.follow(wheel, 1.0) {
            near(now.velocity().x, speed, 1.0);
            at_most(-now.velocity().y, 1.0);
        }
    });
}

#[test]
fn a_disc_whirls_on_a_rope_and_keeps_its_speed() {
    each([30.0, 60.0, 90.0, 120.0, 240.0], |rate| {
        let mut scene = Scene::open().with_rate(rate);
        let disc = scene.put(Body::circle([0.0, 70.0], 5.0).with_velocity([470.0, 0.0]));
        scene.fit(Joint::rope(disc, [0.0, 70.0], [0.0, 0.0], 70.0));
        scene.run_for(3.0);
        near(scene.read(disc).velocity().length() / 470.0, 1.0, 0.01);
    });
}
