//! Bodies that go through one-way floors, and those that stand on them.

use carom::{Body, Obstacle, Part, Vec2};

use super::block;
use crate::check::{at_most, each, greatest, near, near_point, seeds};
use crate::draw::{Draw, RATES};
use crate::scene::{Scene, dead};

const UP: [f32; 2] = [0.0, -1.0];

/// A smooth floor of tiles 16 px wide, with its top at `y`. With no thickness it is a chain.
fn lay(scene: &mut Scene, y: f32, thickness: f32) {
    let seams: Vec<_> = (0..=20).map(|at| Vec2::new(16.0 * at as f32, y)).collect();
    let mut add = |tile: Obstacle| _ = scene.build(tile.with_one_way(UP).with_friction(0.0));
    if thickness == 0.0 {
        return add(Obstacle::chain(&seams));
    }
    for seam in seams {
        let size = Vec2::new(16.0, thickness);
        add(Obstacle::rect(seam + size * 0.5, size));
    }
}

/// The parts of each of four characters 20 px tall, whose feet are at the origin.
fn characters() -> [Vec<Part<'static>>; 4] {
    let (head, foot) = ([0.0, -15.0], [0.0, -5.0]);
    [
        vec![Part::rect([0.0, -10.0], [12.0, 20.0])],
        vec![Part::capsule(head, foot, 5.0)],
        vec![Part::circle([0.0, -10.0], 10.0)],
        vec![Part::circle(head, 5.0), Part::rect(foot, [10.0, 10.0])],
    ]
}

#[test]
fn a_box_jumps_up_through_a_one_way_platform_and_lands_on_it() {
    each([(400.0, 162.0), (250.0, 232.0)], |(speed, end)| {
        let mut scene = Scene::falling();
        scene.build(Obstacle::rect([160.0, 172.0], [100.0, 4.0]).with_one_way(UP));
        let jumper = block([160.0, 232.0], [10.0, 16.0]).with_velocity([0.0, -speed]);
        near_point(scene.throw(jumper, 3.0).position(), [160.0, end], 0.1);
    });
}

#[test]
fn a_running_jump_through_tiles_is_a_parabola_and_lands_only_if_the_feet_clear_them() {
    seeds(60, |random| {
        let mut scene = Scene::open()
            .with_gravity([0.0, 500.0])
            .with_rate(random.pick(&RATES));
        lay(&mut scene, -50.0, random.pick(&[0.0, 4.0, 16.0]));
        let clearance = random.sign() * random.uniform(2.0, 18.0);
        let rise = (1000.0 * (50.0 + clearance)).sqrt();
        let velocity = Vec2::new(random.uniform(20.0, 200.0), -rise);
        let parts = &characters()[random.below(4) as usize];
        let body = Body::compound(parts).with_locked_angle(true);
        let id = scene.put(body.with_velocity(velocity));
        let start = scene.read(id).position() + Vec2::new(random.uniform(20.0, 36.0), 0.0);
        scene.set_position(id, start).unwrap();

        for (step, body) in scene.follow(id, 1.0).into_iter().enumerate() {
            let time = step as f32 / scene.step_rate();
            let mut way = velocity * time + Vec2::new(0.0, 250.0 * time * time);
            if clearance > 0.0 && 500.0 * time > rise {
                way.y = way.y.min(-50.0);
            }
            near_point(body.position(), start + way, 0.15);
        }
    });
}

#[test]
fn a_character_stands_on_one_floor_with_its_head_through_the_next() {
    each(0..characters().len(), |at| {
        let mut scene = Scene::open().with_gravity([0.0, 500.0]);
        lay(&mut scene, 0.0, 4.0);
        lay(&mut scene, -12.0, 4.0);
        // It walks behind a ramp too, from its high end.
        scene.build(Obstacle::segment([100.0, -60.0], [160.0, 0.0]).with_one_way(UP));
        let parts = &characters()[at];
        let body = Body::compound(parts).with_locked_angle(true);
        let id = scene.put(body.with_velocity([100.0, 0.0]));
        let start = scene.read(id).position() + Vec2::new(20.0, 0.0);
        scene.set_position(id, start).unwrap();
        let track = scene.follow(id, 2.0);
        let heights = track.iter().map(|body| (body.position() - start).y.abs());
        at_most(greatest(heights), 0.1);
        near(scene.read(id).velocity().x, 100.0, 0.1);
    });
}

#[test]
fn a_hook_stays_on_a_one_way_floor_though_its_leg_slides_into_the_end() {
    each([0.0, 80.0], |speed| {
        let mut scene = Scene::open().with_gravity([0.0, 500.0]);
        lay(&mut scene, 0.0, 4.0);
        let parts = [
            Part::rect([26.0, -2.0], [60.0, 4.0]),
            Part::rect([-2.0, 8.0], [4.0, 16.0]),
        ];
        let id = scene.put(Body::compound(&parts).with_velocity([speed, 0.0]));
        let start = scene.read(id).position();
        scene.run_for(2.0);
        near_point(
            scene.read(id).position(),
            start + Vec2::new(2.0 * speed, 0.0),
            0.1,
        );
    });
}

#[test]
fn nothing_is_grounded_on_its_way_through_a_floor() {
    seeds(30, |random| {
        let mut scene = Scene::open().with_gravity([0.0, 500.0]);
        lay(&mut scene, -50.0, random.pick(&[0.0, 4.0]));
        let velocity = Vec2::new(0.0, -random.uniform(260.0, 360.0));
        let parts = &characters()[random.below(4) as usize];
        let body = scene.put(Body::compound(parts).with_velocity(velocity));
        let start = scene.read(body).position() + Vec2::new(40.0, 0.0);
        scene.set_position(body, start).unwrap();
        let ball = scene.add(dead([100.0, -8.0], 8.0).with_velocity(velocity));
        let grounded = |scene: &mut Scene| {
            [scene.is_grounded(ball), scene.is_grounded(body)].map(Result::unwrap)
        };
        assert!(
            scene
                .record(0.5, grounded)
                .iter()
                .all(|&both| both == [false; 2])
        );
        scene.run_for(2.0);
        assert_eq!(grounded(&mut scene), [true; 2]);
    });
}

#[test]
fn a_t_that_falls_with_its_stem_in_the_end_of_a_floor_lands_on_its_bar() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    lay(&mut scene, 0.0, 4.0);
    let parts = [
        Part::rect([-4.0, -22.0], [60.0, 4.0]),
        Part::rect([-4.0, -5.0], [4.0, 30.0]),
    ];
    let body = Body::compound(&parts).with_locked_angle(true);
    let id = scene.put(body.with_velocity([40.0, 0.0]));
    let start = scene.read(id).position();
    scene.run_for(1.0);
    near_point(
        scene.read(id).position(),
        start + Vec2::new(40.0, 20.0),
        0.1,
    );
}
