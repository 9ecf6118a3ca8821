//! Things that are wedged or squeezed by what a program drives: a belt, a paddle or a character.

use carom::random::Random;
use carom::{Ball, Body, Joint, Obstacle, Vec2};

use crate::check::{at_most, each, greatest, near, near_point, seeds};
use crate::draw::{Draw, RATES};
use crate::scene::{Scene, dead};

/// Adds a ball or a body that is a disc of radius 5.
fn add_disc(scene: &mut Scene, position: Vec2, friction: f32, is_body: bool) {
    if is_body {
        scene.put(Body::circle(position, 5.0).with_friction(friction));
    } else {
        let ball = Ball::new(position, 5.0).with_restitution(0.3);
        scene.add(ball.with_friction(friction));
    }
}

/// The top speed in ten seconds of a few rough discs, which start in a row about `place`.
fn top_speed_among(mut scene: Scene, place: [f32; 2], random: &mut Random) -> f32 {
    let (friction, is_body) = (random.uniform(1.0, 2.0), random.chance(0.5));
    for index in 0..3 + random.below(3) {
        let position = Vec2::from(place) + Vec2::new(13.0 * index as f32, 0.0);
        add_disc(&mut scene, position + random.point(1.0), friction, is_body);
    }
    scene = scene.with_rate(random.pick(&RATES));
    greatest(scene.record(10.0, |scene| scene.top_speed()))
}

#[test]
fn a_belt_shoots_no_rough_disc_out_of_a_corner() {
    seeds(16, |random| {
        let mut scene = Scene::falling();
        scene.build(Obstacle::rect([160.0, 205.0], [340.0, 10.0]).with_surface_speed(80.0));
        // What pops out from between two others goes a few times as fast as they close.
        at_most(top_speed_among(scene, [240.0, 193.0], random), 4.0 * 80.0);
    });
}

#[test]
fn a_paddle_in_a_drum_shoots_no_rough_disc_across_it() {
    seeds(16, |random| {
        let mut scene = Scene::falling();
        scene.build(Obstacle::hollow_circle([160.0, 120.0], 80.0));
        scene.build(Obstacle::capsule([84.0, 120.0], [236.0, 120.0], 3.0).with_spin(1.0));
        // A fall across the drum, and a perfect bounce off the paddle's tip.
        let most = (2.0_f32 * 500.0 * 160.0).sqrt() + 2.0 * 80.0;
        at_most(top_speed_among(scene, [135.0, 180.0], random), most);
    });
}

#[test]
fn a_rough_disc_that_a_belt_holds_against_a_wall_reports_no_speed() {
    each([10.0, 80.0, 300.0], |speed| {
        each([false, true], |is_body| {
            let mut scene = Scene::falling();
            scene.build(Obstacle::rect([160.0, 205.0], [340.0, 10.0]).with_surface_speed(speed));
            add_disc(&mut scene, Vec2::new(315.0, 195.0), 1.5, is_body);
            scene.run_for(2.0);
            at_most(greatest(scene.record(2.0, |scene| scene.top_speed())), 0.1);
        });
    });
}

#[test]
fn a_slow_belt_carries_a_heavy_crate_on_a_light_tray_up_a_slope() {
    let mut scene = Scene::open().with_gravity(Vec2::new(-0.5, 1.0) * 500.0);
    scene.build(Obstacle::rect([0.0, 5.0], [400.0, 10.0]).with_surface_speed(2.0));
    let parts = [(-2.0, 4.0, 1.0), (-9.0, 10.0, 20.0)].map(|(y, height, mass)| {
        let part = Body::rect([0.0, y], [40.0, height]).with_friction(0.8);
        scene.put(part.with_mass(mass))
    });
    scene.run_for(2.0);
    for part in parts {
        near_point(scene.read(part).velocity(), [2.0, 0.0], 0.05);
    }
}

#[test]
fn a_paddle_pushes_a_row_faster_than_its_speed_limit_and_crushes_none() {
    each([220.0, 300.0, 600.0], |speed| {
        each(RATES, |rate| {
            let row = (0..6).map(|place| Ball::new([30.0 + 12.0 * place as f32, 0.0], 5.0));
            let mut scene = Scene::open()
                .with_rate(rate)
                .with_balls(row.map(|ball| ball.with_speed_limit(200.0)));
            scene.build(Obstacle::rect([-5.0, 0.0], [10.0, 80.0]).with_velocity([speed, 0.0]));
            scene.run_for(2.0);
            for (place, ball) in scene.all().into_iter().enumerate() {
                // Each contact may overlap by 0.1 px.
                let want = 2.0 * speed + 5.0 + 10.0 * place as f32;
                near(ball.position().x, want, 0.1 * (place + 1) as f32);
                at_most(ball.velocity().length(), 200.001);
            }
        });
    });
}

#[test]
fn a_speed_limit_bears_the_weight_of_a_heavier_ball() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    scene.build(Obstacle::circle([100.0, 0.0], 5.0));
    let limited = scene.add(dead([0.0, 0.0], 5.0).with_speed_limit(50.0));
    scene.add(dead([0.0, -10.0], 5.0).with_mass(10.0));
    scene.run_for(1.0);
    let track = scene.track(limited, 1.0);
    near(track[60].position().y - track[0].position().y, 50.0, 0.5);
}

#[test]
fn a_slow_belt_drags_a_pad_that_a_motor_presses_on_it_with_all_their_friction() {
    let mut scene = Scene::open();
    scene.build(Obstacle::rect([0.0, 5.0], [400.0, 10.0]).with_surface_speed(5.0));
    let pad = Body::rect([0.0, -5.0], [40.0, 10.0]).with_friction(0.5);
    let pad = scene.put(pad.with_mass(1.0));
    let press = Joint::slider(pad, None, [0.0, -5.0], [0.0, 1.0]).with_motor(50.0, 50_000.0);
    let press = scene.fit(press);
    scene.run_for(2.0);
    near(scene.joint(press).unwrap().force().x, -25_000.0, 250.0);
}

#[test]
fn a_character_that_walks_into_a_bouncy_ball_at_a_wall_stops_there() {
    each(
        [(8.0, 20.0), (6.0, 30.0), (4.0, 60.0), (3.0, 120.0)],
        |(radius, speed)| {
            let mut scene = Scene::falling();
            scene.add(Ball::new([320.0 - radius, 240.0 - radius], radius));
            let walker =
                scene.put(Body::rect([290.0, 232.0], [16.0, 16.0]).with_locked_angle(true));
            let fronts = scene.record(4.0, |scene| {
                let body = scene.read(walker);
                scene
                    .set_velocity(walker, [speed, body.velocity().y])
                    .unwrap();
                body.position().x + 8.0
            });
            near(greatest(fronts), 320.0 - 2.0 * radius, 1.0);
        },
    );
}

#[test]
fn a_ball_that_is_steered_into_a_smooth_wall_falls_freely_along_it() {
    seeds(40, |random| {
        let mut scene = Scene::falling();
        let id = scene.add(dead([random.uniform(300.0, 311.0), 20.0], 8.0));
        let speed = random.uniform(50.0, 300.0);
        for _ in 0..50 {
            let fall = scene.velocity(id).y;
            scene.set_velocity(id, [speed, fall]).unwrap();
            scene.step();
        }
        near(scene.velocity(id).y, 500.0 * 50.0 / 60.0, 0.01);
    });
}

#[test]
fn a_crate_that_lands_on_a_light_pallet_on_a_belt_has_all_the_friction_of_its_landing() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    scene.build(Obstacle::rect([0.0, 5.0], [400.0, 10.0]).with_surface_speed(100.0));
    let pallet = Body::rect([0.0, -2.0], [80.0, 4.0]).with_velocity([100.0, 0.0]);
    scene.put(pallet.with_mass(1.0));
    // Friction can take 0.6 · 400 px/s off its slip.
    let landing = Body::rect([0.0, -12.0], [40.0, 10.0]).with_velocity([0.0, 400.0]);
    let end = scene.throw(landing.with_mass(10.0), 0.05);
    near_point(end.velocity(), [100.0, 0.0], 1.0);
}
