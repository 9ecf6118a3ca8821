//! Bodies on each other, and on balls.

use carom::{Ball, Body, Filter, Part, Vec2};

use super::{block, regular};
use crate::check::{at_least, at_most, each, greatest, near, near_point};
use crate::scene::{Scene, dead, lattice};

#[test]
fn a_tower_of_twelve_stands_for_a_minute() {
    each([30.0, 60.0, 120.0], |rate| {
        let mut scene = Scene::falling().sleepless().with_rate(rate);
        let tower = (0..12).map(|level| {
            scene.put(block(
                [
                    161.0 - 2.0 * (level % 2) as f32,
                    232.0 - 16.0 * level as f32,
                ],
                [16.0, 16.0],
            ))
        });
        let top = tower.last().unwrap();
        scene.run_for(60.0);
        near(scene.read(top).position().x, 159.0, 0.5);
        near(scene.read(top).position().y, 56.0, 1.0);
    });
}

#[test]
fn a_pyramid_stands_and_sleeps() {
    let mut scene = Scene::falling();
    let places = (0..10).flat_map(|row| {
        (0..10 - row).map(move |index| {
            Vec2::new(
                90.0 + 7.5 * row as f32 + 15.0 * index as f32,
                233.0 - 14.0 * row as f32,
            )
        })
    });
    let boxes: Vec<_> = places
        .map(|place| (scene.put(block(place, [14.0, 14.0])), place))
        .collect();
    scene.run_for(3.0);
    at_most(
        greatest(
            boxes
                .iter()
                .map(|&(id, place)| scene.read(id).position().distance(place)),
        ),
        1.0,
    );
    assert_eq!(scene.awake_body_count(), 0);
}

#[test]
fn a_heavy_box_rests_on_a_light_one() {
    let cases = [10.0, 100.0, 1000.0]
        .into_iter()
        .flat_map(|mass| [0.0, 5.0, 100.0].map(|drop| (mass, drop)));
    each(cases, |(mass, drop)| {
        let mut scene = Scene::falling();
        let heavy = scene.put(block([160.0, 210.0 - drop], [20.0, 20.0]).with_mass(mass));
        let light = scene.put(block([160.0, 230.0], [20.0, 20.0]));
        scene.run_for(5.0);
        near_point(scene.read(heavy).position(), [160.0, 210.0], 0.5);
        near_point(scene.read(light).position(), [160.0, 230.0], 0.5);
        assert_eq!(scene.awake_body_count(), 0);
    });
}

#[test]
fn dominoes_all_fall() {
    let mut scene = Scene::falling();
    scene.put(
        block([32.6, 222.0], [5.0, 32.0])
            .with_friction(0.4)
            .with_angle(0.3),
    );
    (1..12).for_each(|index| {
        _ = scene.put(block([30.0 + 20.0 * index as f32, 224.0], [5.0, 32.0]).with_friction(0.4))
    });
    scene.run_for(8.0);
    scene
        .bodies()
        .for_each(|(_, body)| at_least(body.angle(), 1.0));
}

#[test]
fn a_heap_of_polygons_settles_and_sleeps() {
    each([0.0, 0.5], |restitution| {
        let mut scene = Scene::falling();
        for index in 0..60 {
            let centre = Vec2::new(
                60.0 + 22.0 * (index % 10) as f32 + (index / 10) as f32,
                20.0 + 22.0 * (index / 10) as f32,
            );
            scene.put(
                Body::polygon(&regular(centre, 5.0 + (index % 6) as f32, 3 + index % 5))
                    .with_angle(index as f32)
                    .with_restitution(restitution),
            );
        }
        assert_eq!(
            greatest(scene.record(8.0, |scene| scene.overflow() as f32)),
            0.0
        );
        assert_eq!(scene.awake_body_count(), 0);
    });
}

#[test]
fn a_plank_comes_to_rest_on_a_heap_of_balls() {
    each([5.0, 40.0, 100.0, 300.0, 960.0], |mass| {
        let balls = lattice(200, 0.2, 0.4)
            .map(|ball| ball.with_position(ball.position() + Vec2::new(0.0, 190.0)));
        let mut scene = Scene::falling().with_balls(balls);
        let id = scene.put(block([160.0, 150.0], [120.0, 8.0]).with_mass(mass));
        scene.run_for(15.0);
        let plank = scene.read(id);
        near(plank.position().y, 218.0, 13.0);
        let gap = |(_, ball): (_, carom::Ball)| {
            let offset = plank.to_local(ball.position());
            Vec2::new(
                f32::max(offset.x.abs() - 60.0, 0.0),
                f32::max(offset.y.abs() - 4.0, 0.0),
            )
            .length()
                - 3.0
        };
        near(-greatest(scene.balls().map(|ball| -gap(ball))), 0.0, 0.5);
        assert_eq!((scene.awake_count(), scene.awake_body_count()), (0, 0));
    });
}

#[test]
fn a_heavy_plank_rolls_on_two_light_balls_at_twice_their_speed() {
    each([1.0, 100.0], |mass| {
        let mut scene = Scene::falling();
        let rollers = [100.0, 140.0].map(|x| scene.add(dead([x, 235.0], 5.0).with_friction(1.0)));
        let plank = scene.put(
            block([110.0, 227.0], [120.0, 6.0])
                .with_mass(mass)
                .with_friction(1.0),
        );
        scene.run_for(2.0);
        assert_eq!((scene.awake_count(), scene.awake_body_count()), (0, 0));
        // Each roller adds 3/8 of its mass to the plank's.
        scene.record(1.0, |scene| {
            scene
                .apply_force(plank, [20.0 * (mass + 0.75), 0.0])
                .unwrap()
        });
        near_point(scene.read(plank).velocity(), [20.0, 0.0], 0.5);
        near(scene.read(plank).position().y, 227.0, 0.3);
        rollers
            .into_iter()
            .for_each(|roller| near(scene.velocity(roller).x, 10.0, 0.3));
    });
}

#[test]
fn a_bucket_of_three_parts_keeps_its_balls() {
    let mut scene = Scene::falling();
    let parts = [
        Part::rect([160.0, 160.0], [60.0, 2.0]),
        Part::rect([131.0, 135.0], [2.0, 48.0]),
        Part::rect([189.0, 135.0], [2.0, 48.0]),
    ];
    let bucket = scene.put(Body::compound(&parts));
    for index in 0..30 {
        scene.add(
            carom::Ball::new(
                [
                    138.0 + 8.5 * (index % 6) as f32 + 0.1 * index as f32,
                    154.0 - 8.5 * (index / 6) as f32,
                ],
                4.0,
            )
            .with_restitution(0.1),
        );
    }
    scene.run_for(10.0);
    near(scene.read(bucket).angle(), 0.0, 0.01);
    let inside = scene.in_rect(
        [scene.read(bucket).position().x, 215.0],
        [50.0, 40.0],
        Filter::new().without_bodies(),
    );
    assert_eq!(inside.unwrap().count(), 30);
    at_most(scene.top_speed(), 0.5);
}

#[test]
fn what_rested_on_a_body_falls_when_that_is_taken_away() {
    let mut scene = Scene::falling();
    let [low, high] = [230.0, 210.0].map(|y| scene.put(block([100.0, y], [20.0, 20.0])));
    let ball = scene.add(dead([100.0, 195.0], 5.0));
    scene.run_for(2.0);
    assert_eq!((scene.awake_count(), scene.awake_body_count()), (0, 0));
    scene.remove_body(low).unwrap();
    scene.run_for(2.0);
    near(scene.read(high).position().y, 230.0, 0.1);
    near(scene.position(ball).y, 215.0, 0.2);
}

#[test]
fn a_plank_that_falls_flat_on_two_balls_stays_level_between_them() {
    each([100.0, 137.0, 170.0, 200.0], |height| {
        let balls = [140.0, 180.0].map(|x| Ball::new([x, 230.0], 10.0));
        let mut scene = Scene::falling().with_balls(balls);
        let end = scene.throw(Body::rect([160.0, height], [120.0, 6.0]), 5.0);
        near_point(end.position(), [160.0, 217.0], 0.2);
        near(end.angle(), 0.0, 1e-3);
    });
}

#[test]
fn a_stack_whose_friction_changes_in_every_step_stands_until_that_is_too_little() {
    let mut scene = Scene::walled().with_gravity([50.0, 600.0]);
    let stack = [0, 1, 2, 3, 4, 5]
        .map(|row| scene.put(block([100.0, 230.0 - 20.0 * row as f32], [20.0, 20.0])));
    let mut drift_with = |friction: f32| {
        for step in 0..120 {
            for id in stack {
                let body = scene.read(id).with_friction(friction + 1e-4 * step as f32);
                scene.set_body(id, body).unwrap();
            }
            scene.step();
        }
        scene.read(stack[5]).position().x - 100.0
    };
    near(drift_with(0.6), 0.0, 0.2);
    assert!(drift_with(0.0) > 50.0);
}
