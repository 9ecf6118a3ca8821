//! Files that were saved by a released version, which must open for good. Never write them anew.

use carom::{AnyWorld, AsWorld, Edges, Event, Vec2, WorldView};

use super::{everything, resealed, saved};
use crate::check::at_most;
use crate::scene::{Scene, dead, heap};

const FLOAT: &[u8] = include_bytes!("version-1.world");
const INTEGER: &[u8] = include_bytes!("version-1-integer.world");

/// All that was set on the things of either kind of world, and that no step changes.
fn settings(world: AnyWorld<'_>) -> String {
    let balls = world.balls().map(|(id, ball)| {
        let still = ball.with_position(Vec2::ZERO).with_velocity(Vec2::ZERO);
        let text = format!("{:?}", still.with_angle(0.0).with_spin(0.0));
        (id, text.replace("asleep: true", "asleep: false"))
    });
    let obstacles = world.obstacles().map(|(id, state)| {
        let is_still = state.velocity() == Vec2::ZERO && state.spin() == 0.0;
        let points = world.obstacle_points(id).unwrap().filter(|_| is_still);
        (id, state, points.collect::<Vec<_>>())
    });
    let whole = (
        world.size(),
        world.edges(),
        world.gravity(),
        world.step_rate(),
    );
    format!(
        "{:#?}",
        (whole, Vec::from_iter(balls), Vec::from_iter(obstacles))
    )
}

/// The same for what only a `World` has.
fn more_settings(world: &WorldView) -> String {
    let bodies = world.bodies().map(|(id, body)| {
        let amounts = [
            body.mass(),
            body.inertia(),
            body.restitution(),
            body.friction(),
        ];
        let habits = (
            body.gravity_scale(),
            body.drag(),
            body.angular_drag(),
            body.has_locked_angle(),
        );
        let marks = (
            body.layers(),
            body.mask(),
            body.tag(),
            body.has_touch_events(),
        );
        let parts = world.body_parts(id).unwrap().iter();
        let parts = parts.map(|part| (part.shape(), part.radius(), part.points()));
        (id, amounts, habits, marks, Vec::from_iter(parts))
    });
    let joints = world.joints().map(|(id, joint)| {
        let drive = [
            joint.motor_speed(),
            joint.motor_strength(),
            joint.frequency(),
            joint.damping_ratio(),
        ];
        let bounds = (
            joint.limits(),
            joint.breaking_force(),
            joint.breaking_torque(),
        );
        (
            id,
            joint.kind(),
            joint.ends(),
            joint.length(),
            drive,
            bounds,
            joint.has_collisions(),
        )
    });
    let edges = (world.edge_restitution(), world.edge_friction());
    let whole = (
        edges,
        world.drag(),
        world.may_sleep(),
        world.hit_threshold(),
        world.work_limit(),
        world.grabbed_body(),
    );
    format!(
        "{:#?}",
        (
            whole,
            Vec::from_iter(world.links()),
            Vec::from_iter(bodies),
            Vec::from_iter(joints)
        )
    )
}

/// A hash of how everything lies and moves.
fn motion(world: AnyWorld<'_>) -> u32 {
    let balls = world
        .balls()
        .map(|(_, ball)| (ball.position(), ball.velocity(), ball.angle(), ball.spin()));
    let bodies = world.float().into_iter().flat_map(WorldView::bodies);
    let bodies =
        bodies.map(|(_, body)| (body.position(), body.velocity(), body.angle(), body.spin()));
    let numbers = (balls.chain(bodies))
        .flat_map(|(at, way, angle, spin)| [at.x, at.y, way.x, way.y, angle, spin]);
    numbers.fold(0, |hash: u32, number| {
        hash.wrapping_mul(31).wrapping_add(number.to_bits())
    })
}

/// How many hits, crossings, touches and breaks wait.
fn kinds(events: impl Iterator<Item = Event>) -> [usize; 4] {
    let mut counts = [0; 4];
    for event in events {
        counts[match event {
            Event::Hit(_) | Event::BodyHit(_) => 0,
            Event::Enter(_) | Event::Leave(_) | Event::BodyEnter(_) | Event::BodyLeave(_) => 1,
            Event::JointBreak(_) => 3,
            _ => 2,
        }] += 1;
    }
    counts
}

// The hashes and the counts were pasted from the worlds as they were saved.

#[test]
fn the_first_version_of_a_world_opens_whole() {
    let (mut world, built) = (Scene::open(), everything::float().unwrap());
    world.load(FLOAT).unwrap();
    assert_eq!(settings(world.as_world()), settings(built.as_world()));
    assert_eq!(more_settings(&world), more_settings(&built));
    assert_eq!(
        (motion(world.as_world()), kinds(world.events().into_iter())),
        (431_854_350, [6, 8, 2, 1])
    );
}

#[test]
fn the_first_version_of_an_integer_world_opens_whole() {
    let (mut world, built) = (
        Box::<everything::Integer>::default(),
        everything::integer().unwrap(),
    );
    world.load(INTEGER).unwrap();
    assert_eq!(settings(world.as_world()), settings(built.as_world()));
    assert_eq!((world.drag(), world.may_sleep()), (0.125, false));
    let hash = motion(world.as_world());
    assert_eq!(
        (hash, kinds(std::iter::from_fn(|| world.next_event()))),
        (3_815_763_106, [8, 0, 0, 0])
    );
}

#[test]
fn a_sleeping_pile_from_another_solver_opens_whole_and_stays_put() {
    let mut pile = Scene::falling()
        .with_bounds([80.0, 100.0], Edges::Bounce)
        .with_balls(heap(8, 6, [0.0, 100.0], dead(Vec2::ZERO, 5.0)));
    pile.run(300);
    pile.events();
    assert_eq!(pile.awake_count(), 0);

    // The last ball's tag, its two absent parts, six counts of 0 and no grab. Then comes the
    // version of the solver's section.
    let (last, ball) = pile.balls().last().unwrap();
    pile.set_ball(last, ball.with_tag(123)).unwrap();
    let (mut bytes, end) = (saved(&*pile), [123, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let version = bytes
        .windows(end.len())
        .position(|found| found == end)
        .unwrap()
        + end.len();
    bytes[version..].fill(99);

    let mut world = Scene::open();
    world.load(&resealed(bytes)).unwrap();
    assert_eq!(settings(world.as_world()), settings(pile.as_world()));
    assert_eq!(
        (motion(world.as_world()), world.awake_count()),
        (motion(pile.as_world()), 45)
    );
    world.run(300);
    assert_eq!((world.awake_count(), world.events()), (0, vec![]));
    for (after, before) in world.all().iter().zip(pile.all()) {
        at_most(after.position().distance(before.position()), 0.5);
    }
}
