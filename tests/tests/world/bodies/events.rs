//! What bodies report.

use carom::{Ball, BodyId, Event, Hit, Obstacle, Part, Side, Thing, Vec2, WorldView};

use super::{block, springy};
use crate::check::{each, near, near_point};
use crate::scene::{Scene, dead, elastic};

/// The touches and the sensors of bodies that the events say are open.
#[derive(Default)]
pub struct Ledger {
    pub open: Vec<(Thing, Thing, &'static str)>,
}

impl Ledger {
    #[track_caller]
    pub fn note(&mut self, event: Event) {
        let entry = match event {
            Event::BodyEnter(crossing) | Event::BodyLeave(crossing) => {
                (crossing.body().into(), crossing.sensor().into(), "sensor")
            }
            Event::BodyTouchBegin(meeting) | Event::BodyTouchEnd(meeting) => {
                (meeting.body().into(), meeting.other(), "touch")
            }
            Event::TouchBegin(meeting) | Event::TouchEnd(meeting) => {
                (meeting.ball().into(), meeting.other(), "touch")
            }
            Event::BodyHit(hit) => {
                return assert!(
                    hit.point().is_finite()
                        && hit.normal().is_finite()
                        && hit.impulse() >= 0.0
                        && hit.closing_speed() > 0.0,
                    "{hit:?}"
                );
            }
            _ => return,
        };
        let begins = matches!(
            event,
            Event::BodyEnter(_) | Event::BodyTouchBegin(_) | Event::TouchBegin(_)
        );
        match self.open.iter().position(|open| *open == entry) {
            Some(place) if !begins => _ = self.open.remove(place),
            None if begins => self.open.push(entry),
            _ => panic!("{event:?} is out of turn"),
        }
    }

    /// All that is open is between things that are still there.
    pub fn check(&self, world: &WorldView) {
        let is_there = |thing| match thing {
            Thing::Ball(id) => world.ball(id).is_ok(),
            Thing::Body(id) => world.body(id).is_ok(),
            Thing::Obstacle(id) => world.obstacle(id).is_ok(),
            _ => true,
        };
        assert!(
            self.open
                .iter()
                .all(|&(a, b, _)| is_there(a) && is_there(b)),
            "a begin has no end"
        );
    }
}

fn body_hits(scene: &mut Scene) -> Vec<Hit<BodyId>> {
    let hit = |event| {
        if let Event::BodyHit(hit) = event {
            Some(hit)
        } else {
            None
        }
    };
    scene.events().into_iter().filter_map(hit).collect()
}

/// The names of the events that wait, but for the hits.
fn meetings(scene: &mut Scene) -> Vec<String> {
    let names = scene
        .events()
        .into_iter()
        .map(|event| format!("{event:?}").split('(').next().unwrap().to_owned());
    names.filter(|name| !name.ends_with("Hit")).collect()
}

#[test]
fn a_landing_is_one_hit_however_hard_and_on_however_many_pieces() {
    let cases = [1.0, 10.0, 150.0]
        .into_iter()
        .flat_map(|height| [false, true].map(|is_chain| (height, is_chain)));
    each(cases, |(height, is_chain)| {
        let mut scene = Scene::falling();
        let line = [140.0, 155.0, 165.0, 180.0].map(|x| Vec2::new(x, 200.0));
        let (floor, level) = if is_chain {
            (scene.build(Obstacle::chain(&line)).into(), 200.0)
        } else {
            (Thing::from(Side::Bottom), 240.0)
        };
        let id = scene.put(block([160.0, level - 5.0 - height], [30.0, 10.0]).with_mass(2.0));
        scene.run_for(2.0);
        let [hit] = body_hits(&mut scene)[..] else {
            panic!("not one hit")
        };
        let speed = f32::sqrt(1000.0 * height);
        assert_eq!((hit.body(), hit.other()), (id, floor));
        near(hit.closing_speed(), speed, 2.5);
        near_point(hit.normal(), [0.0, -1.0], 1e-3);
        near(hit.point().y, level, 1.0);
        if !is_chain {
            near(hit.impulse(), 2.0 * speed, 7.0);
        }
    });
}

#[test]
fn what_rests_or_slides_is_quiet() {
    let mut scene = Scene::falling().sleepless();
    (0..5)
        .for_each(|level| _ = scene.put(block([50.0, 235.0 - 10.0 * level as f32], [10.0, 10.0])));
    scene.put(block([100.0, 235.0], [30.0, 10.0]).with_velocity([200.0, 0.0]));
    scene.add(dead([50.0, 186.0], 4.0));
    scene.run_for(3.0);
    assert_eq!(scene.events(), []);
}

#[test]
fn two_bodies_or_a_ball_and_a_body_are_one_hit() {
    let mut scene = Scene::open();
    let [a, b] = [(0.0, 100.0), (50.0, 0.0)]
        .map(|(x, speed)| scene.put(springy([x, 0.0], [10.0, 10.0]).with_velocity([speed, 0.0])));
    scene.run_for(0.5);
    let [hit] = body_hits(&mut scene)[..] else {
        panic!("not one hit")
    };
    assert_eq!((hit.body(), hit.other()), (a, b.into()));
    near_point(hit.point(), [45.0, 0.0], 0.05);
    near_point(hit.normal() * hit.impulse(), [-100.0, 0.0], 0.1);

    let ball = scene.add(elastic([100.0, 0.0], 5.0));
    scene.run_for(1.0);
    let [hit] = scene.hits()[..] else {
        panic!("not one hit")
    };
    assert_eq!((hit.ball(), hit.other()), (ball, b.into()));
    near(hit.closing_speed(), 100.0, 0.1);
}

#[test]
fn a_touch_lasts_through_sleep_and_ends_on_removal() {
    let mut scene = Scene::falling();
    let feet = [
        Part::circle([90.0, 230.0], 5.0),
        Part::circle([110.0, 230.0], 5.0),
    ];
    let id = scene.put(carom::Body::compound(&feet).with_touch_events(true));
    scene.run_for(2.0);
    assert!(scene.read(id).is_asleep());
    assert_eq!(meetings(&mut scene), ["BodyTouchBegin"]);
    scene.remove_body(id).unwrap();
    assert_eq!(meetings(&mut scene), ["BodyTouchEnd"]);
}

#[test]
fn a_bounce_and_the_gentlest_touch_are_told() {
    each(
        [
            (0.5, 0.0, &["BodyTouchBegin"][..]),
            (300.0, 1.0, &["BodyTouchBegin", "BodyTouchEnd"]),
        ],
        |(speed, restitution, names)| {
            let mut scene = Scene::open();
            scene.put(
                block([0.0, 0.0], [10.0, 10.0])
                    .with_velocity([speed, 0.0])
                    .with_restitution(restitution),
            );
            scene.put(
                block([10.5, 0.0], [10.0, 10.0])
                    .with_touch_events(true)
                    .with_restitution(restitution),
            );
            scene.run_for(2.0);
            assert_eq!(meetings(&mut scene), names);
        },
    );
}

#[test]
fn a_touch_of_a_ball_and_a_body_is_told_once_by_the_ball_if_that_asks() {
    each(
        [
            (true, true, "Touch"),
            (true, false, "Touch"),
            (false, true, "BodyTouch"),
        ],
        |(ball_asks, body_asks, name)| {
            let mut scene = Scene::open();
            scene.put(block([0.0, 0.0], [10.0, 10.0]).with_touch_events(body_asks));
            let ball = scene.add(
                dead([-20.0, 0.0], 4.0)
                    .with_velocity([30.0, 0.0])
                    .with_touch_events(ball_asks),
            );
            scene.run_for(1.0);
            assert_eq!(meetings(&mut scene), [format!("{name}Begin")]);
            scene.remove_ball(ball).unwrap();
            assert_eq!(meetings(&mut scene), [format!("{name}End")]);
        },
    );
}

#[test]
fn a_body_enters_a_sensor_by_its_first_corner_and_leaves_it_by_its_last() {
    let mut scene = Scene::open();
    scene.build(Obstacle::rect([100.0, 0.0], [20.0, 200.0]).into_sensor());
    scene.put(block([0.5, 0.0], [40.0, 4.0]).with_velocity([60.0, 0.0]));
    let told = scene.record(3.0, meetings);
    let steps: Vec<_> = told
        .iter()
        .enumerate()
        .flat_map(|(step, names)| names.iter().map(move |name| (step, name.as_str())))
        .collect();
    assert_eq!(steps, [(70, "BodyEnter"), (130, "BodyLeave")]);
}

#[test]
fn a_fast_body_is_seen_by_a_thin_or_a_small_sensor() {
    each(
        [
            Obstacle::segment([100.0, -50.0], [100.0, 50.0]),
            Obstacle::circle([100.0, 0.0], 1.0),
            Obstacle::hollow_circle([100.0, 0.0], 30.0),
        ],
        |sensor| {
            let mut scene = Scene::open();
            scene.build(sensor.into_sensor());
            scene.put(block([0.0, 0.0], [2.0, 30.0]).with_velocity([12_000.0, 0.0]));
            scene.run(3);
            assert_eq!(meetings(&mut scene), ["BodyEnter", "BodyLeave"]);
        },
    );
}

#[test]
fn a_sensor_that_comes_or_goes_finds_a_body_that_sleeps() {
    let mut scene = Scene::falling();
    scene.put(block([100.0, 235.0], [10.0, 10.0]));
    scene.add(Ball::new([20.0, 236.0], 4.0));
    scene.run_for(1.0);
    let sensor = scene.build(Obstacle::circle([100.0, 230.0], 8.0).into_sensor());
    scene.run_for(1.0);
    assert_eq!(meetings(&mut scene), ["BodyEnter"]);
    scene.remove_obstacle(sensor).unwrap();
    assert_eq!(meetings(&mut scene), ["BodyLeave"]);
}
