//! Frames and bridges of balls, whose links have to agree with what they bear on.

use carom::{Ball, BallId, Link, Obstacle, Thing, Vec2};

use crate::check::{at_most, each, greatest, near, seeds};
use crate::draw::{Draw, RATES};
use crate::scene::{Scene, dead};

/// Two rows of balls 30 px apart, braced into triangles. The lower one stands on the floor.
fn truss(scene: &mut Scene, feet: usize, left: f32, speed: f32) {
    let mut balls: Vec<BallId> = Vec::new();
    for place in 0..2 * feet - 1 {
        let centre = [left + 15.0 * place as f32, [235.0, 210.0][place % 2]];
        let ball = scene.add(Ball::new(centre, 5.0).with_velocity([-speed, 0.0]));
        for &other in balls.iter().rev().take(2) {
            scene.join(ball, other, Link::rod);
        }
        balls.push(ball);
    }
}

#[test]
fn a_truss_on_several_feet_gains_no_energy_by_sliding_into_a_wall() {
    seeds(60, |random| {
        let mut scene = Scene::falling().with_rate(random.step_rate());
        let (feet, speed) = (3 + random.below(4) as usize, random.scale(5.0, 60.0));
        truss(&mut scene, feet, random.uniform(5.5, 8.0), speed);
        let weight = 500.0 * scene.all().iter().map(Ball::mass).sum::<f32>();
        let first = scene.energy();
        let most = greatest(scene.record(1.5, |scene| scene.energy()));
        // No player sees a lift by half a pixel.
        at_most((most - first) / weight, 0.5);
    });
}

#[test]
fn a_straight_rope_bridge_bears_a_ball_that_is_far_heavier_than_its_own() {
    let cases = RATES.map(|rate| [10.0, 30.0, 100.0].map(|mass| (rate, mass)));
    each(cases.concat(), |(rate, mass)| {
        let mut scene = Scene::falling().with_rate(rate);
        scene.set_drag(1.0).unwrap();
        let dull = |ball: Ball| ball.with_restitution(0.3);
        let planks = [70.0, 100.0, 130.0, 160.0, 190.0, 220.0]
            .map(|x| scene.add(dull(Ball::new([x, 100.0], 13.0)).with_mass(1.0)));
        let mut last = Thing::from(Vec2::new(40.0, 100.0));
        for plank in planks {
            scene.join(plank, last, Link::rope);
            last = plank.into();
        }
        scene.join(planks[5], Vec2::new(250.0, 100.0), Link::rope);
        let load = scene.add(dull(Ball::new([149.0, 40.0], 25.0)).with_mass(mass));
        scene.run_for(10.0);
        at_most(scene.deepest_overlap(), 0.5);
        // It moves as its velocity says, to within a pixel a second.
        let (start, track) = (scene.position(load), scene.track(load, 2.0));
        let said: f32 = track[1..].iter().map(|ball| ball.velocity().y / rate).sum();
        near(scene.position(load).y - start.y, said, 2.0);
    });
}

#[test]
fn a_triangle_swings_no_higher_in_a_round_bowl() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    scene.build(Obstacle::hollow_circle(Vec2::ZERO, 70.0));
    let [a, b, top] = [(65.0, 0.4), (65.0, 0.8), (42.0, 0.6)]
        .map(|(depth, angle)| scene.add(dead(Vec2::new(0.0, depth).rotate(angle), 5.0)));
    for (ball, other) in [(a, b), (b, top), (top, a)] {
        scene.join(ball, other, Link::rod);
    }
    let (first, weight) = (scene.energy(), 1500.0 * scene.get(a).mass());
    let most = greatest(scene.record(60.0, |scene| scene.energy()));
    at_most((most - first) / weight, 0.5);
}
