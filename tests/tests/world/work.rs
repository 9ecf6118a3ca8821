//! A step that meets its cap on work does less, says so, gains no energy and keeps its walls.

use carom::random::Random;
use carom::{Ball, Body, Edges, Obstacle, Vec2, World, WorldView};

use crate::check::{at_most, each, near, seeds};
use crate::draw::{Draw, ring};
use crate::geometry::depth_in;
use crate::scene::{SIZE, Scene, elastic, heap, lattice};

const LIMITS: [u32; 4] = [0, 10_000, 100_000, 400_000];

/// A thin wall around 60 fast balls that have this restitution.
fn cage(random: &mut Random, restitution: f32) -> (Scene, Vec<Vec2>) {
    let (mut scene, wall) = (Scene::open(), ring(3 + random.below(8) as usize, 150.0));
    scene.build(Obstacle::closed_chain(&wall));
    let speed = random.scale(3_000.0, 100_000.0);
    for index in 0..60 {
        let place = Vec2::new((index % 8) as f32 - 3.5, (index / 8) as f32 - 3.5) * 10.0;
        let ball = elastic(place, 4.0).with_restitution(restitution);
        scene.add(ball.with_velocity(random.direction() * speed));
    }
    (scene, wall)
}

#[test]
fn capped_balls_stay_in_a_thin_wall_and_gain_no_energy() {
    seeds(40, |random| {
        let restitution = random.pick(&[1.0, 1.0, 0.9]);
        let (mut scene, wall) = cage(random, restitution);
        scene.set_work_limit(Some(random.pick(&LIMITS)));
        scene.set_gravity(random.point(500.0)).unwrap();
        let (start, mut overflow) = (scene.energy(), 0);
        for _ in 0..60 {
            scene.step();
            overflow += scene.overflow();
            at_most(scene.energy(), start * 1.001);
            for ball in scene.all() {
                assert!(depth_in(&wall, ball.position()) > 0.0, "{ball:?}");
            }
        }
        assert!(overflow > 0);
    });
}

#[test]
fn a_ball_that_waits_at_a_wall_under_gravity_gains_nothing_by_it() {
    // It crosses the box several times in a step, and falls all the while.
    let mut scene = Scene::falling().with_bounds([20.0, 4000.0], Edges::Bounce);
    let ball = scene.add(elastic([10.0, 10.0], 2.0).with_velocity([3000.0, 0.0]));
    scene.set_work_limit(Some(0));
    let gravity = scene.gravity().y;
    for _ in 0..200 {
        scene.step();
        let (fall, speed) = (scene.position(ball).y - 10.0, scene.velocity(ball));
        // The chord of a step's flight lies below it by at most g·t²/8.
        at_most(speed.y * speed.y / (2.0 * gravity), fall + 0.01);
        near(speed.x.abs(), 3000.0, 0.1);
    }
    assert!(scene.position(ball).y > 100.0);
}

#[test]
fn with_no_work_at_all_a_paddle_still_carries_a_ball() {
    let mut scene = Scene::open();
    let ball = scene.add(elastic([20.0, 0.0], 3.0));
    scene.build(Obstacle::segment([0.0, -20.0], [0.0, 20.0]).with_velocity([3000.0, 0.0]));
    scene.set_work_limit(Some(0));
    scene.step();
    near(scene.velocity(ball).x, 3000.0, 0.1);
    near(scene.position(ball).x, 53.0, 0.1);
}

#[test]
fn a_lift_between_still_walls_and_a_cup_that_is_swung_lose_no_capped_ball() {
    seeds(40, |random| {
        let is_cup = random.chance(0.5);
        let mut scene = Scene::falling().with_bounds([60.0, 9000.0], Edges::Bounce);
        let outline = [[0.0, 0.0], [0.0, 8000.0], [60.0, 8000.0], [60.0, 0.0]].map(Vec2::from);
        let wall = scene.build(Obstacle::chain(&outline[if is_cup { 0..4 } else { 1..3 }]));
        let mut velocity = Vec2::new(0.0, -random.uniform(100.0, 900.0));
        if is_cup {
            velocity.x = random.uniform(-900.0, 900.0);
            scene.set_bounds(SIZE, Edges::Open).unwrap();
        }
        for ball in heap(15, 10, [0.0, 8000.0], Ball::new(Vec2::ZERO, 2.0)) {
            scene.add(ball.with_velocity(random.point(500.0)));
        }
        scene.set_obstacle_velocity(wall, velocity).unwrap();
        scene.set_work_limit(Some(random.pick(&LIMITS)));
        scene.run(30);
        for ball in scene.all() {
            let place = ball.position() - velocity * 0.5;
            at_most(place.y, 8000.0);
            near(place.x, 30.0, 30.0);
        }
    });
}

#[test]
fn capped_bodies_stay_in_a_thin_wall_and_gain_no_energy() {
    seeds(12, |random| {
        let (mut scene, wall) = (Scene::open(), ring(6, 100.0));
        scene.build(Obstacle::closed_chain(&wall));
        scene.set_work_limit(Some(random.pick(&LIMITS[..3])));
        for index in 0..16 {
            let place = Vec2::new((index % 4) as f32 - 1.5, (index / 4) as f32 - 1.5) * 20.0;
            let body = Body::rect(place, [12.0, 8.0]).with_restitution(1.0);
            let body = body.with_velocity(random.direction() * 2000.0);
            scene.add_body(body).unwrap();
        }
        let (start, mut overflow) = (scene.energy(), 0);
        for _ in 0..60 {
            scene.step();
            overflow += scene.overflow();
            at_most(scene.energy(), start * 1.001);
            assert!((scene.bodies()).all(|(_, body)| depth_in(&wall, body.position()) > 0.0));
        }
        assert!(overflow > 0);
    });
}

fn tumble(world: &mut WorldView, limit: Option<u32>) -> (u64, u32) {
    world.set_bounds(SIZE, Edges::Bounce).unwrap();
    world.set_work_limit(limit);
    lattice(200, 0.8, 0.1).for_each(|ball: Ball| _ = world.add_ball(ball).unwrap());
    let mut overflow = 0;
    for step in 0..200 {
        let gravity = Vec2::from_angle(0.02 * step as f32, 500.0);
        world.set_gravity(gravity).unwrap();
        world.step();
        overflow += world.overflow();
    }
    (world.state_hash(), overflow)
}

#[test]
fn a_cap_that_is_not_met_changes_nothing() {
    let free = tumble(&mut World::<200>::new(), Some(u32::MAX));
    assert_eq!(tumble(&mut World::<200>::new(), None), free);
    assert_eq!(free.1, 0);
}

#[test]
fn a_cap_that_is_met_does_not_depend_on_capacity() {
    each([0, 50_000, 200_000], |limit| {
        let tight = tumble(&mut World::<400>::new(), Some(limit));
        assert_eq!(tumble(&mut Scene::open(), Some(limit)), tight);
        assert!(tight.1 > 0);
    });
}
