//! Random sequences of every call, and what must hold after each.
//!
//! `CAROM_SECONDS=600 cargo test --test world fuzz -- --ignored` tries new ones for ten minutes.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Instant, SystemTime};

use carom::random::Random;
use carom::{
    Ball, BallId, Body, Edges, Event, Joint, Link, Obstacle, ObstacleId, Thing, Vec2, World,
    WorldView,
};

use crate::bodies::{self, events::Ledger};
use crate::calls::{Arguments, CALLS, Handles};
use crate::check::{at_least, seeds, setting};
use crate::draw::{Draw, ring};
use crate::geometry::{depth_in, distance_to};
use crate::saves::saved;
use crate::scene::wall_distances;
use crate::touches::OpenTouches;

const EVENTS: usize = 8192;

/// Small enough to fill.
type Small = World![balls: 20, obstacles: 16, links: 6, events: EVENTS, bodies: 16, joints: 6];

struct Trial {
    world: Box<Small>,
    /// It is spared the calls that are refused, and is now and then made a copy, or loaded.
    twin: Box<Small>,
    handles: Handles,
    wildness: f32,
    /// What the events say is inside what.
    inside: BTreeSet<(BallId, ObstacleId)>,
    touches: OpenTouches,
    of_bodies: Ledger,
    /// Whether the calls for bodies are made too.
    has_bodies: bool,
    /// A closed chain that no call touches.
    cage: Vec<Vec2>,
}

impl Trial {
    fn new(wildness: f32, has_bodies: bool) -> Self {
        let (mut world, point) = (Box::<Small>::default(), Vec2::ZERO);
        let ball = world.add_ball(Ball::new(point, 1.0)).unwrap();
        let body = world.add_body(Body::circle(point, 1.0)).unwrap();
        let handles = Handles {
            bodies: vec![body],
            joints: vec![world.add_joint(Joint::weld(body, None, point)).unwrap()],
            balls: vec![ball],
            obstacles: vec![world.add_obstacle(Obstacle::circle(point, 1.0)).unwrap()],
            links: vec![world.add_link(Link::rod(ball, point, 1.0)).unwrap()],
        };
        let (twin, inside) = (Box::default(), BTreeSet::new());
        let cage = ring(5, 120.0)
            .into_iter()
            .map(|corner| corner + Vec2::new(60.0, 60.0))
            .collect();
        let mut trial = Self {
            world,
            twin,
            handles,
            wildness,
            inside,
            touches: OpenTouches::default(),
            of_bodies: Ledger::default(),
            has_bodies,
            cage,
        };
        trial.reset();
        trial.twin.copy_from(&trial.world).unwrap();
        trial
    }

    fn reset(&mut self) {
        for world in [&mut self.world, &mut self.twin] {
            world.reset();
            world
                .add_obstacle(Obstacle::closed_chain(&self.cage).with_layers(u8::MAX))
                .unwrap();
        }
        self.inside.clear();
        (self.touches, self.of_bodies) = Default::default();
    }

    /// Makes the call that `seed` stands for, and writes it to `log`.
    fn play(&mut self, seed: u64, log: &mut Vec<String>) {
        let mut random = Random::new(seed);
        match random.below(400) {
            0 => {
                log.push("reset".into());
                self.reset();
            }
            1..10 => {
                log.push("copy".into());
                self.twin.copy_from(&self.world).unwrap();
            }
            10..30 => {
                log.push("save and load".into());
                let bytes = saved(&*self.world);
                assert!(bytes.len() <= Small::MOST_SAVED_SIZE);
                self.twin.load(&bytes).unwrap();
                assert!(saved(&*self.twin) == bytes);
            }
            30..120 => {
                let steps = random.pick(&[1, 1, 1, 3, 10, 50]);
                log.push(format!("{steps} steps"));
                (0..steps).for_each(|_| self.step());
            }
            _ => self.call(random, log),
        }
        self.check();
    }

    fn call(&mut self, mut random: Random, log: &mut Vec<String>) {
        let weighted: Vec<_> = CALLS
            .iter()
            .chain(bodies::calls::CALLS.iter().filter(|_| self.has_bodies))
            .flat_map(|call| std::iter::repeat_n(call, call.1))
            .collect();
        let (&(name, _, call), wildness) = (random.pick(&weighted), self.wildness);
        let mut make = |world: &mut WorldView, handles: &mut Handles| {
            let mut arguments = Arguments {
                random: random.clone(),
                wildness,
                handles,
                notes: Vec::new(),
            };
            let result = call(world, &mut arguments);
            log.push(format!("{name} {} → {result:?}", arguments.notes.join(" ")));
            result
        };
        let mut handles = self.handles.clone();
        if make(&mut self.world, &mut self.handles).is_ok() {
            make(&mut self.twin, &mut handles).unwrap();
            log.pop();
        }
    }

    fn step(&mut self) {
        let before: Vec<_> = self.world.balls().collect();
        self.world.step();
        self.twin.step();
        // A step of 50 strides can tell more than fits. Then the open touches are no longer known.
        if self.world.take_lost_events() > 0 {
            assert_eq!(
                std::iter::from_fn(|| self.world.next_event()).count(),
                EVENTS
            );
            return self.reset();
        }
        self.check();
        for (id, before) in before {
            let (world, radius) = (&self.world, before.radius());
            let position = world.ball(id).unwrap().position();
            let room = radius.min(world.size().x / 2.0).min(world.size().y / 2.0);
            wall_distances(world, position).for_each(|distance| at_least(distance, room - 0.07));
            // Edges overrule a cage, and a ball that is placed across it may leave on either side.
            if world.edges() == Edges::Open
                && depth_in(&self.cage, before.position()) > radius / 2.0
                && self.wildness == 0.0
            {
                assert!(
                    depth_in(&self.cage, position) > 0.0,
                    "{id:?} left the cage: {before:?}"
                );
            }
        }
    }

    fn check(&mut self) {
        assert_eq!(
            self.world.state_hash(),
            self.twin.state_hash(),
            "the twins differ"
        );
        self.check_events();
        let world = &self.world;
        let mut spare = World::<1>::new();
        for (_, ball) in world.balls() {
            spare.reset();
            assert!(
                spare.add_ball(ball).is_ok() && ball.position_at(0.5).is_finite(),
                "out of range: {ball:?}"
            );
        }
        assert_eq!(world.ball_count(), world.balls().count());
        assert_eq!(
            world.awake_count(),
            world.balls().filter(|(_, ball)| !ball.is_asleep()).count()
        );
        assert!(
            world
                .obstacles()
                .all(|(id, _)| world.obstacle_points(id).unwrap().all(Vec2::is_finite))
        );
        assert!(
            world
                .links()
                .all(|(id, _)| world.link_wrap(id).unwrap().is_finite())
        );
        self.check_bodies();
        self.check_sensors();
        self.touches.check(&self.world);
    }

    fn check_bodies(&self) {
        let mut spare = <World![bodies: 1]>::new();
        let id = spare.add_body(Body::circle(Vec2::ZERO, 1.0)).unwrap();
        for (_, body) in self.world.bodies() {
            let is_drawn = body.position_at(0.5).is_finite() && body.angle_at(0.5).is_finite();
            assert!(
                spare.set_body(id, body).is_ok() && is_drawn,
                "out of range: {body:?}"
            );
        }
        for (_, joint) in self.world.joints() {
            let is_finite = joint
                .anchors()
                .iter()
                .chain([&joint.force()])
                .all(|each| each.is_finite());
            assert!(
                is_finite && joint.torque().is_finite() && joint.angle().is_finite(),
                "{joint:?}"
            );
        }
        self.of_bodies.check(&self.world);
    }

    fn check_events(&mut self) {
        assert_eq!(self.world.take_lost_events(), 0);
        while let Some(event) = self.world.next_event() {
            let is_sound = match event {
                Event::Enter(crossing) => self.inside.insert((crossing.ball(), crossing.sensor())),
                Event::Leave(crossing) => self.inside.remove(&(crossing.ball(), crossing.sensor())),
                Event::Hit(hit) => {
                    hit.point().is_finite()
                        && hit.normal().is_finite()
                        && hit.impulse().is_finite()
                        && hit.closing_speed() > 0.0
                }
                Event::TouchBegin(meeting) | Event::TouchEnd(meeting)
                    if !matches!(meeting.other(), Thing::Body(_)) =>
                {
                    self.touches.note(event);
                    true
                }
                _ => {
                    self.of_bodies.note(event);
                    self.has_bodies
                }
            };
            assert!(is_sound, "{event:?}");
        }
    }

    /// The events have told of just the balls that are in a sensor now.
    fn check_sensors(&self) {
        let world = &self.world;
        assert!(
            self.inside
                .iter()
                .all(|&(ball, sensor)| world.ball(ball).is_ok() && world.obstacle(sensor).is_ok()),
            "an enter has no leave"
        );
        for (sensor, state) in world
            .obstacles()
            .filter(|(_, state)| state.is_sensor() && self.wildness == 0.0)
        {
            for (id, ball) in world.balls() {
                let gap = distance_to(world, sensor, ball.position()) - ball.radius();
                let is_inside = gap < 0.0 && ball.mask() & state.layers() != 0;
                assert!(
                    self.inside.contains(&(id, sensor)) == is_inside || gap.abs() < 0.1,
                    "{id:?} is {gap} from {sensor:?}"
                );
            }
        }
    }
}

/// Plays one sequence. If it fails, leaves out calls while it still does, and tells the rest.
fn try_sequence(random: &mut Random, wildness: f32) {
    let has_bodies = random.chance(0.6);
    let failure = |calls: &[u64]| {
        let (mut trial, mut log) = (Trial::new(wildness, has_bodies), Vec::new());
        let play = || calls.iter().for_each(|&call| trial.play(call, &mut log));
        catch_unwind(AssertUnwindSafe(play)).is_err().then_some(log)
    };
    let mut calls: Vec<u64> = (0..200).map(|_| random.bits().into()).collect();
    let Some(mut log) = failure(&calls) else {
        return;
    };
    for run in [50, 10, 3, 1] {
        for start in (0..calls.len()).step_by(run).rev() {
            let fewer = [
                &calls[..start],
                calls.get(start + run..).unwrap_or_default(),
            ]
            .concat();
            if let Some(shorter) = failure(&fewer) {
                (calls, log) = (fewer, shorter);
            }
        }
    }
    panic!("these calls fail:\n{}", log.join("\n"));
}

#[test]
fn ordinary_calls_keep_a_world_sound() {
    seeds(12, |random| try_sequence(random, 0.0));
}

#[test]
fn links_that_spinning_walls_crush_keep_a_world_sound() {
    try_sequence(&mut Random::new(1_798_724_450_395_224), 0.0);
}

#[test]
fn a_few_extreme_and_bad_numbers_keep_a_world_sound() {
    seeds(12, |random| try_sequence(random, 0.05));
}

#[test]
fn many_extreme_and_bad_numbers_keep_a_world_sound() {
    seeds(12, |random| try_sequence(random, 0.4));
}

#[test]
#[ignore = "runs for CAROM_SECONDS, by default 60"]
fn new_sequences_for_a_while() {
    let (start, mut seed) = (
        Instant::now(),
        SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros() as u64,
    );
    while start.elapsed().as_secs() < setting("CAROM_SECONDS").unwrap_or(60) {
        seed += 1;
        println!("CAROM_SEED={seed}");
        for wildness in [0.0, 0.05, 0.4] {
            try_sequence(&mut Random::new(seed), wildness);
        }
    }
}
