//! The events of a ball that asks to be told when it begins and ends touching.

use carom::{
    Ball, BallId, Edges, Event, Meeting, Obstacle, ObstacleId, Side, Thing, Vec2, WorldView,
};

use crate::check::{each, seeds};
use crate::draw::{Draw, Frame};
use crate::scene::{SIZE, Scene, dead, elastic};

const RATES: [f32; 4] = [10.0, 30.0, 60.0, 120.0];

/// What the events say touches what.
#[derive(Default)]
pub struct OpenTouches(Vec<Meeting>);

impl OpenTouches {
    /// A begin must be new, and an end must have had its begin.
    pub fn note(&mut self, event: Event) {
        match event {
            Event::TouchBegin(meeting) => {
                let is_open = self.count(meeting.ball(), meeting.other()) > 0;
                assert!(!is_open, "{meeting:?} began twice");
                self.0.push(meeting);
            }
            Event::TouchEnd(meeting) => {
                let place = self.0.iter().position(|&open| open == meeting);
                self.0
                    .swap_remove(place.unwrap_or_else(|| panic!("{meeting:?} never began")));
            }
            _ => {}
        }
    }

    /// They are just what `touching` gives for the balls that ask.
    pub fn check(&self, world: &WorldView) {
        for meeting in &self.0 {
            let (id, other) = (meeting.ball(), meeting.other());
            let is_true = world.ball(id).is_ok_and(|ball| ball.has_touch_events())
                && world
                    .touching(id)
                    .unwrap()
                    .any(|touch| touch.other() == other);
            assert!(is_true, "{meeting:?} has no end");
        }
        for (id, _) in world.balls().filter(|(_, ball)| ball.has_touch_events()) {
            // The bodies keep their own account, which a step brings up to date.
            for touch in world
                .touching(id)
                .unwrap()
                .filter(|touch| !matches!(touch.other(), Thing::Body(_)))
            {
                assert_eq!(
                    self.count(id, touch.other()),
                    1,
                    "{id:?} has no begin: {touch:?}"
                );
            }
        }
    }

    fn count(&self, ball: BallId, other: Thing) -> usize {
        let is_theirs = |open: &&Meeting| {
            (open.ball(), open.other()) == (ball, other)
                || other == open.ball() && open.other() == ball
        };
        self.0.iter().filter(is_theirs).count()
    }

    /// Takes the events that wait, checks them, and counts the begins and the ends.
    fn read(&mut self, scene: &mut Scene) -> (usize, usize) {
        let events = scene.events();
        events.iter().for_each(|&event| self.note(event));
        self.check(scene);
        let count = |kind: fn(&&Event) -> bool| events.iter().filter(kind).count();
        (
            count(|event| matches!(event, Event::TouchBegin(_))),
            count(|event| matches!(event, Event::TouchEnd(_))),
        )
    }
}

fn begins_and_ends(scene: &mut Scene) -> (usize, usize) {
    OpenTouches::default().read(scene)
}

#[test]
fn two_balls_that_meet_however_gently_begin_one_touch_if_either_asks() {
    seeds(80, |random| {
        let (frame, speed) = (Frame::any(random), random.scale(0.2, 500.0));
        let mut scene = Scene::open().with_rate(random.pick(&RATES));
        let asks = [random.chance(0.6), random.chance(0.6)];
        let pair = [
            frame.ball(random, [-10.3 - speed, 0.0], 4.0, [speed, 0.0]),
            frame.ball(random, [0.0; 2], 6.0, [0.0; 2]),
        ];
        for (ball, asks) in pair.into_iter().zip(asks) {
            scene.add(ball.with_restitution(0.0).with_touch_events(asks));
        }
        scene.run_for(3.0);
        assert_eq!(
            begins_and_ends(&mut scene),
            (asks.contains(&true).into(), 0)
        );
    });
}

#[test]
fn a_dead_ball_that_lands_slides_over_joints_or_falls_asleep_begins_one_touch_and_ends_none() {
    seeds(80, |random| {
        let (frame, radius) = (Frame::any(random), random.scale(1.0, 20.0));
        let mut scene = frame.scene(random, 500.0).with_rate(random.pick(&RATES));
        frame.floor(&mut scene, random, 100.0, |floor| floor);
        let (fall, speed) = (random.scale(0.01, 100.0), random.pick(&[0.0, 40.0]));
        let ball = frame.ball(random, [-70.0, -radius - fall], radius, [speed, 0.0]);
        let end = scene.launch(ball.with_restitution(0.0).with_touch_events(true), 3.0);
        assert_eq!(begins_and_ends(&mut scene), (1, 0));
        assert_eq!(end.is_asleep(), speed == 0.0);
    });
}

#[test]
fn each_bounce_is_a_touch_that_begins_and_ends() {
    seeds(40, |random| {
        let mut scene = Scene::walled().with_rate(random.pick(&RATES));
        // From the middle back to the middle, off each wall in turn, and at most once in a step.
        let bounces = 1 + random.below(18) as usize;
        let ball = elastic([160.0, 120.0], 10.0).with_velocity([150.0 * bounces as f32, 0.0]);
        scene.launch(ball.with_touch_events(true), 2.0);
        assert_eq!(begins_and_ends(&mut scene), (bounces, bounces));
    });
}

#[test]
fn balls_touch_across_a_wrapping_edge_and_go_on_touching_as_they_drift_over_it() {
    seeds(60, |random| {
        let scene = Scene::open().with_bounds(SIZE, Edges::Wrap);
        let mut scene = scene.with_rate(random.pick(&RATES));
        let (way, restitution) = (random.direction(), random.pick(&[0.0, 1.0]));
        let drift = random.point(100.0);
        for way in [way, -way] {
            let place = way * -25.0 - drift * 0.5;
            let place = [place.x.rem_euclid(SIZE.x), place.y.rem_euclid(SIZE.y)];
            let ball = elastic(place, 10.0).with_velocity(drift + way * 30.0);
            scene.add(ball.with_restitution(restitution).with_touch_events(true));
        }
        scene.run_for(3.0);
        assert_eq!(begins_and_ends(&mut scene), (1, restitution as usize));
    });
}

#[test]
fn a_stack_ends_no_touch_as_it_settles_sleeps_and_wakes() {
    seeds(24, |random| {
        let (count, radius) = (2 + random.below(8) as usize, random.scale(2.0, 12.0));
        let stack = (0..count).map(|level| {
            let y = 240.0 - radius * (1 + 2 * level) as f32;
            Ball::new([160.0, y], radius).with_touch_events(true)
        });
        let mut scene = Scene::falling()
            .with_rate(random.pick(&RATES))
            .with_balls(stack);
        scene.run_for(4.0);
        assert_eq!(scene.awake_count(), 0);
        scene.set_sleep(false);
        scene.run_for(1.0);
        assert_eq!(begins_and_ends(&mut scene), (count, 0));
    });
}

/// A ball that asks, with the left edge beside it, a shelf under it and a plain ball on it.
struct Nook {
    scene: Scene,
    asking: BallId,
    plain: BallId,
    shelf: ObstacleId,
}

impl Nook {
    fn change(&mut self, id: BallId, change: fn(Ball) -> Ball) {
        let ball = change(self.scene.get(id));
        self.scene.set_ball(id, ball).unwrap();
    }
}

#[test]
fn a_call_that_parts_two_things_ends_their_touch_at_once_and_no_other() {
    type Call = fn(&mut Nook);
    const AWAY: Vec2 = Vec2::new(200.0, 50.0);
    let calls: [(&str, usize, Call); 14] = [
        ("remove it", 3, |nook| {
            _ = nook.scene.remove_ball(nook.asking).unwrap()
        }),
        ("remove the other", 1, |nook| {
            _ = nook.scene.remove_ball(nook.plain).unwrap()
        }),
        ("move it", 3, |nook| {
            nook.scene.set_position(nook.asking, AWAY).unwrap()
        }),
        ("move the other", 1, |nook| {
            nook.scene.set_position(nook.plain, AWAY).unwrap()
        }),
        ("shrink it", 3, |nook| {
            nook.change(nook.asking, |ball| ball.with_radius(5.0))
        }),
        ("mask it", 2, |nook| {
            nook.change(nook.asking, |ball| ball.with_mask(0))
        }),
        ("mask the other", 1, |nook| {
            nook.change(nook.plain, |ball| ball.with_mask(0))
        }),
        ("stop asking", 3, |nook| {
            nook.change(nook.asking, |ball| ball.with_touch_events(false))
        }),
        ("tag it", 0, |nook| {
            nook.change(nook.asking, |ball| ball.with_tag(7))
        }),
        ("remove the shelf", 1, |nook| {
            _ = nook.scene.remove_obstacle(nook.shelf).unwrap()
        }),
        ("place the shelf", 1, |nook| {
            nook.scene.place_obstacle(nook.shelf, AWAY, 0.0).unwrap()
        }),
        ("open the edges", 1, |nook| {
            nook.scene.set_bounds(SIZE, Edges::Open).unwrap()
        }),
        ("wrap the edges", 1, |nook| {
            nook.scene.set_bounds(SIZE, Edges::Wrap).unwrap()
        }),
        ("widen the world", 0, |nook| {
            nook.scene.set_bounds(SIZE * 2.0, Edges::Bounce).unwrap()
        }),
    ];
    each(calls, |(_, ends, call)| {
        for (rate, seconds) in [(60.0, 0.0), (60.0, 0.2), (60.0, 2.0), (10.0, 2.0)] {
            let (mut scene, mut open) = (Scene::falling().with_rate(rate), OpenTouches::default());
            let mut nook = Nook {
                asking: scene.add(dead([10.0, 190.0], 10.0).with_touch_events(true)),
                plain: scene.add(dead([10.0, 170.0], 10.0)),
                shelf: scene.build(Obstacle::rect([20.0, 205.0], [40.0, 10.0])),
                scene,
            };
            nook.scene.run_for(seconds);
            assert_eq!(open.read(&mut nook.scene), (3, 0));
            call(&mut nook);
            assert_eq!(open.read(&mut nook.scene), (0, ends));
            nook.scene.record(2.0, |scene| open.read(scene));
        }
    });
}

#[test]
fn new_bounds_begin_and_end_the_touches_of_edges_and_of_balls_across_them() {
    let (mut scene, mut open) = (Scene::walled(), OpenTouches::default());
    let [left, right] =
        [10.0, 310.0].map(|x| scene.add(dead([x, 50.0], 10.0).with_touch_events(true)));
    assert_eq!(open.read(&mut scene), (2, 0));
    assert_eq!(open.count(right, Side::Right.into()), 1);
    scene.set_bounds(SIZE, Edges::Wrap).unwrap();
    assert_eq!(open.read(&mut scene), (1, 2));
    assert_eq!(open.count(left, right.into()), 1);
    scene.set_bounds([400.0, 60.0], Edges::Bounce).unwrap();
    assert_eq!(open.read(&mut scene), (3, 1));
}

#[test]
fn an_obstacle_that_slides_from_under_a_sleeper_or_brushes_past_it_is_one_touch() {
    seeds(60, |random| {
        let mut scene = Scene::open().with_rate(random.pick(&RATES));
        let (speed, start) = (random.scale(20.0, 200.0), random.pick(&[0.0, -40.0]));
        scene.add(dead([0.0, -10.01], 10.0).with_touch_events(true));
        let plank = scene.build(Obstacle::rect([start, 5.0], [40.0, 10.0]));
        scene.run_for(1.0);
        assert_eq!(scene.awake_count(), 0);
        scene.set_obstacle_velocity(plank, [speed, 0.0]).unwrap();
        scene.run_for(5.0);
        assert_eq!(begins_and_ends(&mut scene), (1, 1));
    });
}
