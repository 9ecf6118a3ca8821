//! Reading bodies, finding them and pushing them.

use std::f32::consts::{FRAC_PI_2, PI};

use carom::{Ball, Body, Edges, Filter, Obstacle, Part, Side, Thing, Vec2};

use super::{block, regular, tilted};
use crate::check::{at_most, each, near, near_point};
use crate::scene::{Scene, dead, elastic};

#[test]
fn mass_centre_and_inertia_follow_from_the_shape() {
    let (triangle, hexagon) = (
        [[0.0, 0.0], [30.0, 0.0], [0.0, 30.0]].map(Vec2::from),
        regular(Vec2::new(5000.0, 0.0), 10.0, 6),
    );
    let halves = [
        Part::rect([-5.0, 0.0], [10.0, 6.0]),
        Part::rect([5.0, 0.0], [6.0, 10.0]).with_angle(FRAC_PI_2),
    ];
    // The capsule's two half discs have their centroids 4·3/3π beyond its ends.
    let capsule = 120.0 * 436.0 / 12.0 + 9.0 * PI * (4.5 + 100.0 + 80.0 / PI);
    let cases = [
        (Body::circle([1.0, 2.0], 3.0), 9.0 * PI, [1.0, 2.0], 4.5),
        (
            Body::rect([0.0, 0.0], [20.0, 6.0]),
            120.0,
            [0.0, 0.0],
            436.0 / 12.0,
        ),
        (Body::compound(&halves), 120.0, [0.0, 0.0], 436.0 / 12.0),
        (Body::polygon(&triangle), 450.0, [10.0, 10.0], 100.0),
        (
            Body::polygon(&hexagon),
            150.0 * 3_f32.sqrt(),
            [5000.0, 0.0],
            500.0 / 12.0,
        ),
        (
            Body::capsule([-10.0, 0.0], [10.0, 0.0], 3.0),
            120.0 + 9.0 * PI,
            [0.0, 0.0],
            capsule / (120.0 + 9.0 * PI),
        ),
    ];
    for (body, mass, centre, spread) in cases {
        let body = Scene::open().throw(body, 0.0);
        near(body.mass(), mass, 0.02);
        near_point(body.position(), centre, 1e-3);
        near(body.inertia() / body.mass(), spread, 0.01);
        near(body.with_mass(2.0).inertia(), 2.0 * spread, 0.02);
    }
    near(
        Scene::open()
            .throw(block([0.0, 0.0], [4.0, 4.0]).with_inertia(7.0), 0.0)
            .inertia(),
        7.0,
        1e-5,
    );
}

#[test]
fn a_body_has_the_documented_defaults_and_is_drawn_between_steps() {
    let body = Scene::open().throw(
        Body::rect([0.0, 0.0], [6.0, 8.0])
            .with_velocity([60.0, 0.0])
            .with_spin(6.0),
        1.0 / 60.0,
    );
    assert_eq!(
        (
            body.restitution(),
            body.friction(),
            body.gravity_scale(),
            body.drag(),
            body.angular_drag()
        ),
        (0.0, 0.6, 1.0, 0.0, 0.0)
    );
    assert_eq!(
        (
            body.layers(),
            body.mask(),
            body.tag(),
            body.has_locked_angle(),
            body.has_touch_events()
        ),
        (1, 255, 0, false, false)
    );
    near(body.reach(), 5.0, 1e-5);
    near_point(body.position_at(0.25), [0.25, 0.0], 1e-5);
    near(body.angle_at(0.25), 0.025, 1e-5);
}

#[test]
fn writing_back_what_was_read_changes_no_result() {
    let [plain, rewritten] = [false, true].map(|rewrites| {
        let mut scene = Scene::falling().sleepless();
        (0..8).for_each(|level| {
            _ = scene.put(
                Body::rect(
                    [100.0 + 3.0 * level as f32, 220.0 - 15.0 * level as f32],
                    [13.0, 7.0],
                )
                .with_angle(0.2),
            )
        });
        scene.record(3.0, |scene| {
            for (id, body) in scene.bodies().filter(|_| rewrites).collect::<Vec<_>>() {
                scene.set_body(id, body.with_tag(7)).unwrap();
            }
            scene.state_hash()
        })
    });
    assert!(plain == rewritten);
}

#[test]
fn impulses_forces_and_torques_act_as_mass_and_inertia_say() {
    let mut scene = Scene::open();
    let [struck, pushed, turned] = [0.0, 100.0, 200.0].map(|x| {
        scene.put(
            block([x, 0.0], [10.0, 10.0])
                .with_mass(2.0)
                .with_inertia(40.0),
        )
    });
    let ball = scene.add(elastic([300.0, 0.0], 4.0).with_mass(5.0));
    scene
        .apply_impulse_at(struck, [0.0, 20.0], [4.0, 0.0])
        .unwrap();
    scene
        .apply_force_at(pushed, [0.0, 1200.0], [104.0, 0.0])
        .unwrap();
    scene.apply_force(turned, [0.0, 1200.0]).unwrap();
    scene.apply_torque(turned, 4800.0).unwrap();
    scene.apply_torque(ball, 4800.0).unwrap();
    scene.run(2);
    for (_, body) in scene.bodies() {
        near_point(body.velocity(), [0.0, 10.0], 1e-4);
        near(body.spin(), 2.0, 1e-5);
    }
    near(scene.get(ball).spin(), 2.0, 1e-5);
}

#[test]
fn a_ball_with_a_locked_angle_holds_or_slides_where_it_would_roll() {
    each(
        [(0.5, 0.0), (0.1, 100.0 / 1.09_f32.sqrt())],
        |(friction, speed)| {
            let end = tilted(0.3).launch(
                dead([20.0, 235.0], 5.0)
                    .with_friction(friction)
                    .with_locked_angle(true)
                    .with_spin(9.0),
                1.0,
            );
            near(end.velocity().x, speed, 0.5);
            assert_eq!((end.spin(), end.angle()), (0.0, 0.0));
        },
    );
    let thrown = dead([100.0, 230.0], 5.0)
        .with_friction(1.0)
        .with_locked_angle(true)
        .with_velocity([50.0, 200.0]);
    near(
        Scene::walled().launch(thrown, 0.5).velocity().length(),
        0.0,
        1e-3,
    );
}

#[test]
fn a_body_keeps_its_orbit_in_a_field() {
    let mut scene = Scene::open();
    let id = scene.put(block([80.0, 0.0], [4.0, 4.0]).with_velocity([0.0, 100.0]));
    scene.record(60.0, |scene| {
        scene.apply_field(|place| place * (-800_000.0 / place.length().powi(3)));
        near(scene.read(id).position().length(), 80.0, 1.0);
    });
}

#[test]
fn a_blast_throws_what_is_near_by_its_width() {
    let mut scene = Scene::open();
    let [broadside, edgewise, far] = [
        ([30.0, 0.0], [10.0, 40.0]),
        ([-45.0, 0.0], [40.0, 10.0]),
        ([0.0, 200.0], [10.0, 10.0]),
    ]
    .map(|(centre, size)| scene.put(block(centre, size)));
    let ball = scene.add(elastic([0.0, -55.0], 5.0));
    scene.apply_blast([0.0, 0.0], 100.0, 2.0).unwrap();
    near_point(scene.read(broadside).velocity(), [60.0, 0.0], 1e-3);
    near_point(scene.read(edgewise).velocity(), [-15.0, 0.0], 1e-3);
    near_point(scene.velocity(ball), [0.0, -10.0], 1e-3);
    assert_eq!(scene.read(far).velocity(), Vec2::ZERO);
}

#[test]
fn a_grabbed_plank_dangles_from_the_pointer_and_is_stopped_by_a_wall() {
    let mut scene = Scene::falling();
    let id = scene.put(block([100.0, 237.0], [60.0, 6.0]));
    assert_eq!(scene.body_at([125.0, 237.0]), Some(id));
    scene.grab(id, [125.0, 237.0]).unwrap();
    assert_eq!((scene.grabbed(), scene.grabbed_body()), (None, Some(id)));
    scene.pull_to([150.0, 80.0]).unwrap();
    scene.run_for(5.0);
    near_point(scene.read(id).position(), [150.0, 105.0], 1.0);

    scene.build(Obstacle::segment([200.0, 0.0], [200.0, 240.0]));
    scene.pull_to([300.0, 80.0]).unwrap();
    scene
        .follow(id, 3.0)
        .iter()
        .for_each(|plank| at_most(plank.position().x, 200.0));
}

#[test]
fn queries_and_rays_find_a_body_by_its_parts() {
    let mut scene = Scene::open();
    let parts = [
        Part::rect([-20.0, 0.0], [10.0, 10.0]),
        Part::rect([20.0, 0.0], [10.0, 10.0]),
    ];
    let id = scene.put(Body::compound(&parts).with_angle(FRAC_PI_2).with_layers(2));
    let all = Filter::new();
    assert_eq!(
        [[0.0, 24.0], [0.0, 0.0]].map(|point| scene.body_at(point)),
        [Some(id), None]
    );
    assert!(
        scene.in_circle([0.0, 0.0], 16.0, all).unwrap().eq([id])
            && scene.in_circle([0.0, 0.0], 14.0, all).unwrap().count() == 0
    );
    assert!(
        scene
            .in_rect([0.0, 0.0], [2.0, 32.0], all)
            .unwrap()
            .eq([id])
            && scene
                .in_rect([0.0, 0.0], [90.0, 28.0], all)
                .unwrap()
                .count()
                == 0
    );
    let hit = scene
        .cast_ray([0.0, 0.0], [0.0, 1.0], 100.0, all)
        .unwrap()
        .unwrap();
    assert_eq!(hit.thing(), id);
    near_point(hit.point(), [0.0, 15.0], 1e-3);
    near(
        scene
            .cast_circle([-50.0, 20.0], 3.0, [1.0, 0.0], 100.0, all)
            .unwrap()
            .unwrap()
            .distance(),
        42.0,
        1e-3,
    );
    for filter in [all.without_bodies(), all.without(id), all.with_mask(1)] {
        assert_eq!(
            scene.cast_ray([0.0, 0.0], [0.0, 1.0], 100.0, filter),
            Ok(None)
        );
    }
}

#[test]
fn a_body_and_a_ball_know_what_they_touch() {
    let mut scene = Scene::falling();
    let [low, high] = [235.0, 225.0].map(|y| scene.put(block([100.0, y], [20.0, 10.0])));
    let ball = scene.add(dead([100.0, 216.0], 4.0));
    let others = |touches: &mut dyn Iterator<Item = carom::Touch>| {
        touches.map(|touch| touch.other()).collect::<Vec<_>>()
    };
    for _ in 0..2 {
        assert_eq!(
            others(&mut scene.touching(low).unwrap()),
            [
                high.into(),
                high.into(),
                Thing::Edge(Side::Bottom),
                Side::Bottom.into()
            ]
        );
        assert_eq!(
            others(&mut scene.touching(high).unwrap()),
            [Thing::Ball(ball), low.into(), low.into()]
        );
        assert_eq!(others(&mut scene.touching(ball).unwrap()), [high]);
        assert!(scene.is_grounded(high).unwrap() && scene.is_grounded(ball).unwrap());
        scene.run_for(1.0);
    }
    scene.set_position(high, [200.0, 100.0]).unwrap();
    assert!(!scene.is_grounded(high).unwrap());
}

#[test]
fn layers_and_masks_let_things_through_a_body() {
    each(
        [(1, 255, true), (2, 255, false), (1, 1, false)],
        |(layers, mask, collides)| {
            let mut scene = Scene::open();
            scene.put(
                block([0.0, 0.0], [10.0, 100.0])
                    .with_mass(1e6)
                    .with_layers(layers)
                    .with_mask(mask),
            );
            let ball = scene.add(
                dead([-20.0, 20.0], 3.0)
                    .with_velocity([60.0, 0.0])
                    .with_layers(2)
                    .with_mask(1),
            );
            let body = scene.put(
                block([-20.0, -20.0], [6.0, 6.0])
                    .with_velocity([60.0, 0.0])
                    .with_layers(2)
                    .with_mask(1),
            );
            scene.run_for(1.0);
            assert_eq!(
                [
                    scene.position(ball).x < 0.0,
                    scene.read(body).position().x < 0.0
                ],
                [collides; 2]
            );
        },
    );
}

#[test]
fn a_body_sleeps_on_a_noisy_desk_and_wakes_when_that_is_tilted() {
    let (mut scene, mut random) = (Scene::falling(), carom::random::Random::new(1));
    let id = scene.put(block([100.0, 235.0], [10.0, 10.0]));
    scene.record(3.0, |scene| {
        scene
            .set_gravity([random.uniform(-3.0, 3.0), 500.0 + random.uniform(-3.0, 3.0)])
            .unwrap()
    });
    assert!(scene.read(id).is_asleep());
    scene.set_gravity([400.0, 300.0]).unwrap();
    scene.run_for(3.0);
    near_point(scene.read(id).position(), [315.0, 235.0], 0.1);
}

#[test]
fn a_ray_passes_out_of_all_the_parts_of_a_body_that_holds_its_origin() {
    let mut scene = Scene::open();
    let parts = [0.0, 30.0].map(|x| Part::rect([x, 0.0], [40.0, 10.0]));
    scene.put(Body::compound(&parts));
    let beyond = scene.put(Body::circle([100.0, 0.0], 5.0));
    let hit = scene.cast_ray([-10.0, 0.0], [1.0, 0.0], 200.0, Filter::new());
    assert_eq!(hit.unwrap().unwrap().thing(), beyond);
}

#[test]
fn queries_find_what_reaches_across_an_edge_that_wraps() {
    let mut scene = Scene::open().with_bounds([300.0, 200.0], Edges::Wrap);
    let ball = scene.add(Ball::new([297.0, 50.0], 8.0));
    let body = scene.put(Body::rect([297.0, 70.0], [16.0, 16.0]));
    for (x, is_there) in [(4.0, true), (6.0, false)] {
        assert_eq!(scene.ball_at([x, 50.0]), is_there.then_some(ball));
        assert_eq!(scene.body_at([x, 70.0]), is_there.then_some(body));
        let both = &[Thing::from(ball), body.into()][..2 * usize::from(is_there)];
        let in_rect = scene.in_rect([x + 5.0, 60.0], [10.0, 40.0], Filter::new());
        assert_eq!(Vec::from_iter(in_rect.unwrap()), both);
        for (y, thing) in [(50.0, Thing::from(ball)), (70.0, body.into())] {
            let mut in_circle = scene.in_circle([x + 5.0, y], 5.0, Filter::new()).unwrap();
            assert_eq!(in_circle.next(), is_there.then_some(thing));
        }
    }
}
