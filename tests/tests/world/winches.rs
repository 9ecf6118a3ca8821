//! Rods and ropes whose length a program changes, on balls and on bodies.

use carom::{Body, Joint, Link, Obstacle, Thing, Vec2};

use crate::check::{at_least, at_most, each, greatest, near, near_point};
use crate::draw::RATES;
use crate::scene::{Scene, dead};

#[derive(Clone, Copy, Debug)]
struct Case {
    is_body: bool,
    is_rope: bool,
    rate: f32,
}

/// A load that starts 200 px below the origin, to which it is tied.
struct Winch {
    scene: Scene,
    load: Thing,
}

fn cases() -> impl Iterator<Item = Case> {
    (0..4).flat_map(|kind| {
        RATES.map(|rate| Case {
            is_body: kind & 1 != 0,
            is_rope: kind & 2 != 0,
            rate,
        })
    })
}

fn ropes() -> impl Iterator<Item = Case> {
    cases().filter(|case| case.is_rope)
}

impl Winch {
    fn new(case: Case, gravity: f32, velocity: [f32; 2]) -> Self {
        let mut scene = Scene::open()
            .with_gravity([0.0, gravity])
            .with_rate(case.rate);
        let (top, start) = (Vec2::ZERO, Vec2::new(0.0, 200.0));
        let load = if case.is_body {
            let id = scene.put(Body::circle(start, 5.0).with_velocity(velocity));
            let joint = if case.is_rope {
                Joint::rope
            } else {
                Joint::rod
            };
            scene.fit(joint(id, start, top, 200.0));
            id.into()
        } else {
            let id = scene.add(dead(start, 5.0).with_velocity(velocity));
            scene.tie(if case.is_rope { Link::rope } else { Link::rod }(
                id, top, 200.0,
            ));
            id.into()
        };
        Self { scene, load }
    }

    /// Takes a step with this length, and gives the load's position and velocity.
    fn step(&mut self, length: f32) -> [Vec2; 2] {
        let scene = &mut self.scene;
        for (id, link) in scene.links().collect::<Vec<_>>() {
            scene.set_link(id, link.with_length(length)).unwrap();
        }
        for (id, joint) in scene.joints().collect::<Vec<_>>() {
            scene.set_joint(id, joint.with_length(length)).unwrap();
        }
        scene.step();
        match self.load {
            Thing::Body(id) => [scene.read(id).position(), scene.read(id).velocity()],
            Thing::Ball(id) => [scene.position(id), scene.velocity(id)],
            _ => unreachable!(),
        }
    }

    /// Changes the length evenly for a second, and gives each step's position and velocity.
    fn wind(&mut self, speed: f32) -> Vec<[Vec2; 2]> {
        let rate = self.scene.step_rate();
        (1..=rate as u32)
            .map(|step| self.step(200.0 + speed * step as f32 / rate))
            .collect()
    }
}

#[test]
fn a_load_on_a_winch_has_its_speed() {
    each(ropes(), |case| {
        each([-150.0, -20.0, 20.0, 150.0], |speed| {
            let track = Winch::new(case, 500.0, [0.0; 2]).wind(speed);
            // One that is hauled flies from tug to tug, and has that speed as a step's mean.
            let fall = if speed < 0.0 { 250.0 / case.rate } else { 0.0 };
            for (step, &[position, velocity]) in track.iter().enumerate() {
                let time = (step + 1) as f32 / case.rate;
                // By then a load that falls has caught up with its rope.
                if time > 0.7 {
                    near_point(position, [0.0, 200.0 + speed * time], 0.1);
                    near_point(velocity, [0.0, speed + fall], 0.1);
                }
            }
        });
    });
}

#[test]
fn a_winch_that_stalls_neither_flings_its_load_nor_drags_it_through_a_ceiling() {
    each(cases(), |case| {
        let mut winch = Winch::new(case, 500.0, [30.0, 0.0]);
        (winch.scene).build(Obstacle::rect([0.0, 165.0], [400.0, 10.0]));
        for [position, velocity] in winch.wind(-60.0) {
            at_least(position.y, 175.0 - 0.5);
            at_most(velocity.length(), 2.0 * 60.0);
        }
    });
}

#[test]
fn a_load_that_is_reeled_in_as_it_circles_keeps_its_angular_momentum() {
    each(ropes(), |case| {
        let track = Winch::new(case, 0.0, [100.0, 0.0]).wind(-100.0);
        let [position, velocity] = *track.last().unwrap();
        near(position.length(), 100.0, 0.1);
        // The first step cannot be told from a single change.
        let lost = 100.0 / case.rate / 200.0;
        near(velocity.cross(position) / 20_000.0, 1.0 - lost, 0.01);
    });
}

#[test]
fn a_single_change_of_length_gives_no_speed() {
    each(cases(), |case| {
        let mut winch = Winch::new(case, 0.0, [0.0; 2]);
        let track: Vec<_> = (0..60).map(|_| winch.step(170.0)).collect();
        near(track[59][0].y, 170.0, 0.1);
        at_most(
            greatest(track.iter().map(|[_, velocity]| velocity.length())),
            0.01,
        );
    });
}

#[test]
fn to_take_up_a_rope_s_slack_does_not_pull() {
    each(ropes(), |case| {
        let (mut winch, mut length) = (Winch::new(case, 500.0, [0.0, -200.0]), 200.0);
        for _ in 0..2 * case.rate as u32 {
            length = winch.step(length)[0].length().min(length);
        }
        // It is caught at the top of its throw.
        near(length, 200.0 - 200.0 * 200.0 / 1000.0, 0.2);
    });
}
