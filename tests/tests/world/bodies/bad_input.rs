//! What is refused, what is removed with what, and what there is room for.

use carom::{Body, Capacity, Error, Joint, Link, Part, Quantity, Side, Vec2, World};

use super::block;
use crate::check::{at_most, each, greatest, seeds};
use crate::saves::saved;
use crate::scene::{Scene, dead, elastic, wall_distances};

#[test]
fn a_bad_body_is_refused_and_changes_nothing() {
    let [concave, flat] = [
        [[0.0, 0.0], [10.0, 0.0], [2.0, 2.0], [0.0, 10.0]],
        [[0.0, 0.0], [1.0, 1.0], [2.0, 2.0], [5.0, 5.0]],
    ]
    .map(|corners| corners.map(Vec2::from));
    let (good, many) = (
        block([0.0, 0.0], [5.0, 5.0]),
        [Part::circle([0.0, 0.0], 1.0); 33],
    );
    let half_bad = [many[0], Part::polygon(&concave)];
    let cases = [
        (Body::polygon(&concave), Error::ConcavePolygon),
        (Body::compound(&half_bad), Error::ConcavePolygon),
        (Body::polygon(&flat), Error::NoArea),
        (Body::compound(&[]), Error::NoParts),
        (Body::compound(&many), Error::TooManyParts),
        (
            Body::circle([0.0, 0.0], 0.0),
            Error::OutOfRange(Quantity::Radius),
        ),
        (
            Body::rect([f32::NAN, 0.0], [5.0, 5.0]),
            Error::OutOfRange(Quantity::Position),
        ),
        (
            good.with_centre_of_mass([f32::NAN, 0.0]),
            Error::OutOfRange(Quantity::Position),
        ),
        (good.with_mass(0.0), Error::OutOfRange(Quantity::Mass)),
        (
            good.with_inertia(-1.0),
            Error::OutOfRange(Quantity::Inertia),
        ),
        (
            good.with_angle(f32::INFINITY),
            Error::OutOfRange(Quantity::Angle),
        ),
        (
            good.with_spin(f32::NAN),
            Error::OutOfRange(Quantity::ObstacleSpin),
        ),
        (
            good.with_angular_drag(-1.0),
            Error::OutOfRange(Quantity::Drag),
        ),
    ];
    let mut world = <World![bodies: 2]>::new();
    for (body, error) in cases {
        assert_eq!(world.add_body(body), Err(error));
    }
    assert_eq!(
        world.add_body(Body::compound(&many[..3])),
        Err(Error::Full(Capacity::Bodies))
    );
    assert!(world.add_body(Body::compound(&many[..2])).is_ok());
    assert_eq!(
        World::<1>::new().add_body(good),
        Err(Error::Full(Capacity::Bodies))
    );
}

#[test]
fn a_bad_joint_is_refused_and_changes_nothing() {
    let mut world = <World![bodies: 2, joints: 1, balls: 1, links: 1]>::new();
    let [id, gone] = [0.0, 20.0].map(|x| world.add_body(block([x, 0.0], [5.0, 5.0])).unwrap());
    world.remove_body(gone).unwrap();
    let (origin, hash) = (Vec2::ZERO, world.state_hash());
    let hinge = Joint::hinge(id, None, origin);
    let cases = [
        (Joint::hinge(id, id, origin), Error::SelfJoint),
        (Joint::hinge(id, gone, origin), Error::StaleHandle),
        (Joint::weld(gone, None, origin), Error::StaleHandle),
        (hinge.with_limits(1.0, -1.0), Error::LimitsOutOfOrder),
        (
            hinge.with_limits(f32::NAN, 1.0),
            Error::OutOfRange(Quantity::Limit),
        ),
        (
            hinge.with_motor(1.0, -1.0),
            Error::OutOfRange(Quantity::Strength),
        ),
        (
            Joint::hinge(id, None, [f32::NAN, 0.0]),
            Error::OutOfRange(Quantity::Position),
        ),
        (Joint::slider(id, None, origin, origin), Error::NoDirection),
        (
            Joint::weld(id, None, origin).with_motor(1.0, 1.0),
            Error::NoSuchSetting,
        ),
        (Joint::rod(id, origin, Side::Top, 5.0), Error::BadJointEnd),
    ];
    for (joint, error) in cases {
        assert_eq!(world.add_joint(joint), Err(error));
    }
    assert_eq!(world.state_hash(), hash);
    let added = world.add_joint(hinge).unwrap();
    assert_eq!(world.add_joint(hinge), Err(Error::Full(Capacity::Joints)));
    assert_eq!(
        world.set_motor(added, f32::NAN, 1.0),
        Err(Error::OutOfRange(Quantity::MotorSpeed))
    );
    let ball = world.add_ball(elastic([50.0, 0.0], 1.0)).unwrap();
    assert_eq!(
        world.add_link(Link::rod(ball, id, 5.0)),
        Err(Error::BadLinkEnd)
    );
}

#[test]
fn a_joint_goes_with_either_of_its_ends() {
    let mut scene = Scene::open();
    let [a, b, c] = [0.0, 20.0, 40.0].map(|x| scene.put(block([x, 0.0], [5.0, 5.0])));
    let ball = scene.add(elastic([60.0, 0.0], 2.0));
    let joints = [
        Joint::hinge(a, b, [10.0, 0.0]),
        Joint::weld(b, c, [30.0, 0.0]),
        Joint::rope(c, [40.0, 0.0], ball, 20.0),
    ]
    .map(|joint| scene.fit(joint));
    scene.step();
    scene.remove_body(b).unwrap();
    assert_eq!(
        joints.map(|id| scene.joint(id).is_ok()),
        [false, false, true]
    );
    scene.remove_ball(ball).unwrap();
    let tenant = scene.put(Body::circle([20.0, 0.0], 3.0));
    scene.step();
    assert_eq!(
        (scene.joint_count(), tenant.index(), scene.body(b)),
        (0, b.index(), Err(Error::StaleHandle))
    );
    assert_eq!(
        [a, c, tenant].map(|id| scene.body_parts(id).unwrap()[0].points().len()),
        [4, 4, 1]
    );
}

#[test]
fn bodies_that_are_heaped_on_one_point_part_without_speed_and_stay_inside() {
    let mut scene = Scene::walled();
    (0..100)
        .for_each(|index| _ = scene.put(block([20.0, 20.0], [12.0, 8.0]).with_angle(index as f32)));
    scene.step();
    assert!(scene.overflow() > 0);
    at_most(greatest(scene.record(5.0, |scene| scene.top_speed())), 1e-3);
    assert!(scene.bodies().all(|(_, body)| wall_distances(&scene, body.position()).all(|distance| distance > 3.0)));
}

#[test]
fn a_copy_needs_room_for_the_bodies_and_the_joints() {
    let mut source = <World![bodies: 2, joints: 1]>::new();
    let [a, b] = [0.0, 20.0].map(|x| source.add_body(block([x, 0.0], [5.0, 5.0])).unwrap());
    source.add_joint(Joint::weld(a, b, [10.0, 0.0])).unwrap();
    assert_eq!(
        World::<1>::new().copy_from(&source),
        Err(Error::Full(Capacity::Bodies))
    );
    assert_eq!(
        <World![bodies: 1, joints: 1]>::new().copy_from(&source),
        Err(Error::Full(Capacity::Bodies))
    );
    assert_eq!(
        <World![bodies: 2]>::new().copy_from(&source),
        Err(Error::Full(Capacity::Joints))
    );
    source.copy_from(&World::<1>::new()).unwrap();
    assert_eq!((source.body_count(), source.joint_count()), (0, 0));
}

#[test]
fn each_capacity_costs_the_bytes_that_the_docs_say() {
    let docs = include_str!("../../../../core/src/world/capacities.rs");
    let sizes = [
        (
            "| `bodies` |",
            size_of::<World![bodies: 1008, joints: 8, body_contacts: 8]>(),
        ),
        (
            "| `joints` |",
            size_of::<World![bodies: 8, joints: 1008, body_contacts: 8]>(),
        ),
        (
            "| `body_contacts` |",
            size_of::<World![bodies: 8, joints: 8, body_contacts: 1008]>(),
        ),
    ];
    each(sizes, |(name, size)| {
        let bytes = (size - size_of::<World![bodies: 8, joints: 8, body_contacts: 8]>()) / 1000;
        let row = docs.lines().find(|line| line.contains(name)).unwrap();
        assert!(
            row.ends_with(&format!("| {bytes} |")),
            "{bytes} bytes: {row}"
        );
    });
    at_most(size_of::<World![bodies: 100]>() as f32, 64_000.0);
}

#[test]
fn a_body_that_turns_for_nothing_never_throws_a_heavy_ball_that_it_lies_in() {
    seeds(200, |random| {
        let mut scene = Scene::open();
        let centre = random.direction() * random.uniform(10.0, 90.0);
        let ball = scene.add(dead(centre, 100.0).with_mass(1e9));
        let wheel = Body::circle([0.0, 0.0], 20.0).with_inertia(1e-12);
        scene.add_body(wheel).unwrap();
        scene.run(3);
        at_most(scene.position(ball).distance(centre), 120.0);
    });
}

#[test]
fn a_body_that_is_held_at_the_end_of_the_range_is_drawn_there_and_saves() {
    let mut scene = Scene::open().with_gravity([0.0, 1e6]).with_rate(1.0);
    let body = scene.add_body(block([0.0, 0.0], [5.0, 5.0])).unwrap();
    scene.run(4);
    assert_eq!(scene.body(body).unwrap().position_at(0.0).y, 1e6);
    Scene::open().load(&saved(&*scene)).unwrap();
}
