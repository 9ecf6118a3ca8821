//! Rods and ropes that tie a body to a point or to a ball.

use carom::{Ball, Body, BodyId, Joint, Link, Vec2};

use super::{block, in_the_air};
use crate::check::{at_most, each, greatest, near, near_point};
use crate::scene::{Scene, dead};

#[test]
fn a_box_on_a_rod_or_a_rope_swings_and_keeps_its_energy() {
    each(
        [
            Joint::rod as fn(BodyId, Vec2, Vec2, f32) -> Joint,
            Joint::rope,
        ],
        |tie| {
            let mut scene = in_the_air();
            let id = scene.put(block(Vec2::from_angle(0.5, 105.0), [10.0, 10.0]).with_angle(0.5));
            scene.fit(tie(id, Vec2::from_angle(0.5, 100.0), Vec2::ZERO, 100.0));
            let before = scene.energy();
            at_most(
                greatest(scene.record(20.0, |scene| scene.widest_joint())),
                0.1,
            );
            near(scene.energy(), before, 0.02 * 500.0 * 55.0);
        },
    );
}

#[test]
fn a_slack_rope_lets_a_box_fall_and_stops_it_dead() {
    let mut scene = in_the_air();
    let id = scene.put(block([0.0, 20.0], [10.0, 10.0]));
    scene.fit(Joint::rope(id, [0.0, 15.0], [0.0, 0.0], 95.0));
    let track = scene.follow(id, 2.0);
    near(track[30].position().y, 20.0 + 62.5, 0.01);
    at_most(
        greatest(
            track[40..]
                .iter()
                .map(|body| (body.position().y - 100.0).abs()),
        ),
        0.05,
    );
}

#[test]
fn a_ball_on_a_rod_and_its_body_circle_each_other() {
    let mut scene = Scene::open();
    let ball = scene.add(dead([60.0, 0.0], 4.0).with_velocity([0.0, 120.0]));
    let id = scene.put(
        block([-20.0, 0.0], [10.0, 10.0])
            .with_mass(3.0)
            .with_velocity([0.0, -40.0]),
    );
    scene.fit(Joint::rod(id, [-20.0, 0.0], ball, 80.0));
    let before = scene.energy();
    at_most(
        greatest(scene.record(10.0, |scene| scene.widest_joint())),
        0.1,
    );
    near_point(scene.momentum(), [0.0, 0.0], 0.1);
    near(scene.energy() / before, 1.0, 0.02);
}

#[test]
fn a_heavy_box_hangs_from_a_chain_of_balls() {
    each([1.0, 30.0], |mass| {
        let mut scene = in_the_air();
        let mut end = Vec2::ZERO.into();
        for index in 1..=5 {
            let ball = scene.add(dead([0.0, 10.0 * index as f32], 2.0));
            scene.tie(Link::rod(
                ball,
                std::mem::replace::<carom::Thing>(&mut end, ball.into()),
                10.0,
            ));
        }
        let id = scene.put(block([0.0, 70.0], [20.0, 20.0]).with_mass(mass));
        let rope = scene.fit(Joint::rope(id, [0.0, 60.0], end, 10.0));
        at_most(
            greatest(
                scene
                    .follow(id, 5.0)
                    .iter()
                    .map(|body| body.position().distance([0.0, 70.0].into())),
            ),
            1.0,
        );
        near(
            scene.joint(rope).unwrap().force().y,
            -500.0 * mass,
            5.0 * mass,
        );
        assert_eq!((scene.awake_count(), scene.awake_body_count()), (0, 0));
    });
}

#[test]
fn a_body_that_is_woken_within_a_step_takes_its_sleeping_ball_along() {
    let mut scene = Scene::open();
    let [first, _, last] = [[0.0, 0.0], [15.0, 7.07], [40.0, 32.0]].map(|place| {
        let body = Body::circle(place, 5.0)
            .with_mass(100.0)
            .with_restitution(1.0);
        scene.add_body(body).unwrap()
    });
    let ball = scene.add(Ball::new([0.0, 32.0], 4.0).with_mass(50.0));
    let rod = Joint::rod(last, [40.0, 32.0], ball, 40.0);
    scene.add_joint(rod).unwrap();
    scene.run(60);
    assert!(scene.get(ball).is_asleep());

    // It sends the second aside to the last, which nothing was heading for as the step began.
    scene.set_velocity(first, [6000.0, 0.0]).unwrap();
    scene.run(30);
    let of_bodies = scene
        .bodies()
        .map(|(_, body)| body.velocity() * body.mass());
    let momentum = of_bodies.sum::<Vec2>() + scene.velocity(ball) * 50.0;
    near_point(momentum / 100.0, [6000.0, 0.0], 6.0);
    let length = scene
        .position(ball)
        .distance(scene.body(last).unwrap().position());
    near(length, 40.0, 0.5);
}
