//! Hits, and the queue that holds them.

use carom::{Ball, Edges, Event, Side, Vec2, World};

use crate::check::{at_most, each, near, near_point, seeds};
use crate::draw::{Draw, Frame};
use crate::scene::{SIDES, SIZE, Scene, dead, elastic, lattice};

#[test]
fn a_hit_between_balls_is_reported_once_with_its_place_and_its_force() {
    seeds(40, |random| {
        let (frame, speed) = (Frame::any(random), random.scale(20.0, 5000.0));
        let mut scene = frame.scene(random, 0.0);
        let pair = [
            frame.ball(random, [-4.0 - 0.11 * speed, -3.3], 4.0, [speed, 30.0]),
            frame.ball(random, [9.0, 0.0], 9.0, [0.0; 2]),
        ];
        let [a, b] = pair.map(|ball| scene.add(ball.with_restitution(0.5)));
        scene.run_for(0.5);
        let [hit] = scene.hits()[..] else {
            panic!("not one hit")
        };
        let (other, side) = if hit.ball() == a { (b, -1.0) } else { (a, 1.0) };
        assert_eq!(hit.other(), other);
        near_point(hit.point(), frame.origin, 0.01);
        near_point(hit.normal(), frame.vector([side, 0.0]), 0.002);
        near(hit.closing_speed() / speed, 1.0, 0.002);
        near(
            hit.impulse() * (1.0 / pair[0].mass() + 1.0 / pair[1].mass()) / speed,
            1.5,
            0.003,
        );
    });
}

#[test]
fn a_landing_is_one_hit_at_the_speed_of_the_fall() {
    seeds(60, |random| {
        let (frame, radius, height) = (
            Frame::any(random),
            random.scale(1.0, 20.0),
            random.scale(2.0, 300.0),
        );
        let mut scene = frame.scene(random, 500.0);
        let floor = frame.floor(&mut scene, random, 100.0, |floor| {
            floor.with_restitution(0.0)
        });
        let ball = frame.ball(random, [7.0, -radius - height], radius, [0.0; 2]);
        scene.launch(ball, 3.0);
        let [hit] = scene.hits()[..] else {
            panic!("not one hit")
        };
        assert_eq!(hit.other(), floor);
        near_point(hit.point(), frame.point([7.0, 0.0]), 0.05);
        near_point(hit.normal(), frame.vector([0.0, -1.0]), 0.001);
        near(hit.closing_speed() / (1000.0 * height).sqrt(), 1.0, 0.02);
        near(hit.impulse() / ball.mass() / hit.closing_speed(), 1.0, 0.01);
    });
}

#[test]
fn a_hit_names_the_side_and_must_pass_the_threshold() {
    let ways = [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]].map(Vec2::from);
    each(SIDES.into_iter().zip(ways), |(side, way)| {
        for (threshold, speed, count) in [
            (None, 9.0, 0),
            (None, 11.0, 1),
            (Some(50.0), 49.0, 0),
            (Some(0.0), 0.5, 1),
        ] {
            let mut scene = Scene::open().with_bounds([100.0, 100.0], Edges::Bounce);
            threshold
                .into_iter()
                .for_each(|speed| scene.set_hit_threshold(speed).unwrap());
            let end = scene.launch(
                elastic(Vec2::new(50.0, 50.0) + way * 44.9, 5.0).with_velocity(way * speed),
                1.0,
            );
            near_point(end.velocity(), way * -speed, 1e-3);
            let hits = scene.hits();
            assert_eq!(hits.len(), count);
            assert!(
                hits.iter()
                    .all(|hit| hit.other() == side && hit.normal() == -way)
            );
        }
    });
}

#[test]
fn a_pile_at_rest_is_quiet_even_awake() {
    each(
        [(60.0, 360.0), (30.0, 1000.0), (240.0, 500.0)],
        |(rate, gravity)| {
            let mut scene = Scene::walled()
                .with_rate(rate)
                .with_gravity([0.0, gravity])
                .with_balls(lattice(300, 0.3, 0.3));
            scene.set_sleep(false);
            scene.run_for(10.0);
            scene.take_lost_events();
            scene.events();
            scene.run_for(2.0);
            assert_eq!(scene.events(), []);
        },
    );
}

#[test]
fn hits_within_a_step_come_in_the_order_of_time() {
    let mut scene = Scene::walled();
    scene.add(elastic([160.0, 120.0], 5.0).with_velocity([60_000.0, 0.0]));
    scene.step();
    let sides: Vec<_> = scene.hits().iter().map(|hit| hit.other()).collect();
    assert_eq!(sides, [Side::Right, Side::Left, Side::Right]);
}

#[test]
fn a_full_queue_keeps_the_oldest_events_and_counts_the_rest() {
    let mut world = World::<1, 0, 0, 4>::new();
    world.set_bounds(SIZE, Edges::Bounce).unwrap();
    world
        .add_ball(
            Ball::new([160.0, 120.0], 5.0)
                .with_restitution(1.0)
                .with_velocity([600.0, 0.0]),
        )
        .unwrap();
    (0..600).for_each(|_| world.step());
    assert_eq!(
        [world.take_lost_events(), world.take_lost_events()],
        [19 - 4, 0]
    );
    // Reading one makes room for one: the twentieth, at the left.
    world.next_event();
    (0..30).for_each(|_| world.step());
    for side in [Side::Left, Side::Right, Side::Left, Side::Left] {
        assert!(matches!(world.next_event(), Some(Event::Hit(hit)) if hit.other() == side));
    }
    assert_eq!((world.next_event(), world.take_lost_events()), (None, 0));
}

#[test]
fn the_impulses_of_the_hits_add_up_to_each_change_of_momentum() {
    let mut scene = Scene::walled().with_balls(lattice(200, 1.0, 0.0));
    scene.add(
        dead([160.0, 200.0], 30.0)
            .with_mass(40.0)
            .with_restitution(1.0),
    );
    scene.set_hit_threshold(0.0).unwrap();
    let momentum = |ball: &Ball| ball.velocity() * ball.mass();
    let mut momenta: Vec<_> = scene.all().iter().map(momentum).collect();
    for hit in scene.record(5.0, Scene::hits).concat() {
        momenta[hit.ball().index()] += hit.normal() * hit.impulse();
        if let carom::Thing::Ball(other) = hit.other() {
            momenta[other.index()] -= hit.normal() * hit.impulse();
        }
    }
    scene
        .all()
        .iter()
        .zip(momenta)
        .for_each(|(ball, sum)| at_most(momentum(ball).distance(sum), 0.05));
}
