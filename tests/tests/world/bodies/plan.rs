//! Scenes that mix bodies, joints, balls and obstacles, as data that can be mirrored and cut down.

use std::f32::consts::{PI, TAU};
use std::panic::{AssertUnwindSafe, catch_unwind};

use carom::random::Random;
use carom::{Axis, Ball, Body, Edges, Joint, JointKind, Obstacle, Part, Thing, Vec2};

use super::regular;
use crate::draw::{Draw, RATES};
use crate::scene::Scene;

/// Each thing starts in a square of its own, of this side.
const CELL: f32 = 40.0;

/// Nothing in it is a source of energy.
#[derive(Clone, Debug)]
pub struct Plan {
    pub rate: f32,
    pub side: f32,
    pub edges: Edges,
    pub gravity: Vec2,
    pub drag: f32,
    pub things: Vec<Planned>,
    pub joints: Vec<PlannedJoint>,
}

/// Each is symmetric about the line of its angle, so that it is its own mirror image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Ball,
    Circle,
    Capsule,
    Plank,
    Polygon(usize),
    Hammer,
    Peg,
    Ledge,
    Bowl,
}

#[derive(Clone, Copy, Debug)]
pub struct Planned {
    cell: u32,
    pub kind: Kind,
    centre: Vec2,
    reach: f32,
    angle: f32,
    velocity: Vec2,
    spin: f32,
    mass: f32,
    material: (f32, f32),
}

#[derive(Clone, Copy, Debug)]
pub struct PlannedJoint {
    kind: JointKind,
    /// The cells of its ends. With no second, it holds on to the world.
    from: u32,
    pub to: Option<u32>,
    anchors: [Vec2; 2],
    axis: Vec2,
    /// How far it may go either way, and how hard it is braked.
    limit: Option<f32>,
    brake: f32,
}

impl Kind {
    pub fn is_obstacle(self) -> bool {
        matches!(self, Self::Peg | Self::Ledge | Self::Bowl)
    }
}

impl Plan {
    /// A square of `cells` a side, over half of which hold something.
    pub fn any(random: &mut Random, cells: u32) -> Self {
        let (pull, tilt) = (random.scale(100.0, 1000.0), random.direction());
        let (edges, gravity) = random.pick(&[
            (Edges::Bounce, Vec2::new(0.0, pull)),
            (Edges::Bounce, tilt * pull),
            (Edges::Bounce, Vec2::ZERO),
            (Edges::Bounce.with_wrap(Axis::X), Vec2::new(0.0, pull)),
            (Edges::Wrap, Vec2::ZERO),
        ]);
        let (rate, drag) = (random.pick(&RATES), random.pick(&[0.0, 0.0, 0.3, 2.0]));
        let mut plan = Self {
            rate,
            side: CELL * cells as f32,
            edges,
            gravity,
            drag,
            things: Vec::new(),
            joints: Vec::new(),
        };
        plan.fill(random, cells);
        let share = random.pick(&[0.0, 0.3, 0.8]);
        for index in 0..plan.things.len() {
            if random.chance(share) {
                plan.join(random, index);
            }
        }
        plan
    }

    fn fill(&mut self, random: &mut Random, cells: u32) {
        use Kind::*;
        let (speed, heaviest) = (random.scale(10.0, 400.0), random.pick(&[1.0, 10.0, 100.0]));
        let materials = [
            (0.0, 0.6),
            (0.0, 0.6),
            (1.0, 0.0),
            (0.0, 0.0),
            (0.8, 0.1),
            (0.4, 0.3),
        ];
        let (usual, mixture) = (random.pick(&materials), random.pick(&[0.0, 0.5]));
        for cell in 0..cells * cells {
            let place = [cell % cells, cell / cells];
            // An obstacle does not reach round a wrapping edge, so none is near one.
            let kind =
                if place.iter().all(|place| (1..cells - 1).contains(place)) && random.chance(0.3) {
                    random.pick(&[Peg, Ledge, Bowl])
                } else if random.chance(0.55) {
                    let corners = 3 + random.below(6) as usize;
                    random.pick(&[
                        Ball,
                        Ball,
                        Circle,
                        Capsule,
                        Plank,
                        Plank,
                        Polygon(corners),
                        Hammer,
                    ])
                } else {
                    continue;
                };
            let reach = random.uniform(5.0, 16.0);
            self.things.push(Planned {
                cell,
                kind,
                centre: Vec2::from(place.map(|place| (place as f32 + 0.5) * CELL))
                    + random.point(17.0 - reach),
                reach,
                angle: random.pick(&[0.0, 1.0, 1.0]) * random.uniform(0.0, TAU),
                velocity: random.point(speed),
                spin: random.uniform(-speed, speed) / reach,
                mass: random.scale(1.0, heaviest),
                material: if random.chance(mixture) {
                    random.pick(&materials)
                } else {
                    usual
                },
            });
        }
    }

    /// Joins a body to the nearest thing before it that moves, or to the world.
    fn join(&mut self, random: &mut Random, index: usize) {
        use JointKind::*;
        let body = self.things[index];
        let near = self.things[..index].iter().filter(|other| {
            !other.kind.is_obstacle() && other.centre.distance(body.centre) < 0.3 * self.side
        });
        let other = near
            .min_by(|a, b| {
                a.centre
                    .distance(body.centre)
                    .total_cmp(&b.centre.distance(body.centre))
            })
            .filter(|_| random.chance(0.8));
        let kind = match other {
            Some(Planned {
                kind: Kind::Ball, ..
            }) => random.pick(&[Rod, Rope]),
            _ => random.pick(&[Hinge, Hinge, Slider, Weld, Wheel, Rod, Rope]),
        };
        let far = other.map_or(body.centre + random.direction() * 30.0, |other| {
            other.centre
        });
        let anchors = match kind {
            Rod | Rope => [body.centre + random.point(0.5 * body.reach), far],
            _ => [body.centre.lerp(far, random.pick(&[0.0, 0.5])); 2],
        };
        let (limit, brake) = match kind {
            Hinge => (
                random.pick(&[None, Some(1.0)]),
                random.pick(&[0.0, 0.0, 1000.0]),
            ),
            Slider | Wheel => (Some(20.0), random.pick(&[0.0, 0.0, 100.0])),
            _ => (None, 0.0),
        };
        if body.kind != Kind::Ball && !body.kind.is_obstacle() {
            self.joints.push(PlannedJoint {
                kind,
                from: body.cell,
                to: other.map(|other| other.cell),
                anchors,
                axis: random.direction(),
                limit,
                brake,
            });
        }
    }

    pub fn build(&self) -> Scene {
        let world = Box::<
            carom::World![balls: 25, obstacles: 9, events: 2048, bodies: 50, joints: 25],
        >::default();
        let mut scene = Scene::in_world(world)
            .with_rate(self.rate)
            .with_bounds([self.side; 2], self.edges)
            .with_gravity(self.gravity);
        scene.set_drag(self.drag).unwrap();
        let things: Vec<_> = self
            .things
            .iter()
            .map(|thing| (thing.cell, thing.build(&mut scene)))
            .collect();
        let at = |cell: u32| things.iter().find(|thing| thing.0 == cell).unwrap().1;
        for joint in &self.joints {
            scene.fit(joint.build(at(joint.from), joint.to.map(at)));
        }
        scene
    }

    pub fn mirror(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.side - point.x, point.y)
    }

    pub fn mirrored(&self) -> Self {
        let (mut plan, flip) = (self.clone(), |way: Vec2| Vec2::new(-way.x, way.y));
        plan.gravity = flip(self.gravity);
        for thing in &mut plan.things {
            (thing.centre, thing.angle, thing.velocity, thing.spin) = (
                self.mirror(thing.centre),
                PI - thing.angle,
                flip(thing.velocity),
                -thing.spin,
            );
        }
        for joint in &mut plan.joints {
            (joint.anchors, joint.axis) = (
                joint.anchors.map(|anchor| self.mirror(anchor)),
                flip(joint.axis),
            );
        }
        plan
    }

    /// Leaves out the things that `is_gone`, and their joints.
    pub fn without(mut self, is_gone: impl Fn(&Planned) -> bool) -> Self {
        self.things.retain(|thing| !is_gone(thing));
        let is_there = |cell: u32| self.things.iter().any(|thing| thing.cell == cell);
        self.joints
            .retain(|joint| is_there(joint.from) && joint.to.is_none_or(is_there));
        self
    }

    /// Tries a law. If that fails, leaves things out while it still does, and tells the rest.
    pub fn obeys(mut self, law: impl Fn(&Self)) {
        let fails = |plan: &Self| catch_unwind(AssertUnwindSafe(|| law(plan))).is_err();
        let smaller = |plan: &Self| {
            let things = plan
                .things
                .iter()
                .filter(|_| plan.things.len() > 1)
                .map(|gone| plan.clone().without(|thing| thing.cell == gone.cell));
            let joints = (0..plan.joints.len()).map(|gone| Self {
                joints: [&plan.joints[..gone], &plan.joints[gone + 1..]].concat(),
                ..plan.clone()
            });
            things.chain(joints).find(fails)
        };
        if self.things.iter().any(|thing| !thing.kind.is_obstacle()) && fails(&self) {
            while let Some(plan) = smaller(&self) {
                self = plan;
            }
            println!("this fails: {self:?}");
            law(&self);
        }
    }
}

impl Planned {
    fn build(&self, scene: &mut Scene) -> Thing {
        let &Self {
            centre,
            reach,
            angle,
            material: (restitution, friction),
            ..
        } = self;
        let along = |share: f32| centre + Vec2::new(share * reach, 0.0);
        let corners = regular(
            centre,
            reach,
            if let Kind::Polygon(corners) = self.kind {
                corners
            } else {
                0
            },
        );
        let hammer = [
            Part::rect(along(-0.3), [reach, 0.2 * reach]),
            Part::circle(along(0.45), 0.3 * reach),
        ];
        let body = match self.kind {
            Kind::Peg => return scene.build(Obstacle::circle(centre, 0.5 * reach)).into(),
            Kind::Ledge => {
                return scene
                    .build(Obstacle::segment(along(-1.0), along(1.0)).with_angle(angle))
                    .into();
            }
            Kind::Bowl => {
                return scene
                    .build(Obstacle::arc(centre, reach, angle - 1.3, 2.6))
                    .into();
            }
            Kind::Ball => {
                let ball = Ball::new(centre, 0.6 * reach)
                    .with_velocity(self.velocity)
                    .with_spin(self.spin)
                    .with_mass(self.mass);
                return scene
                    .add(ball.with_restitution(restitution).with_friction(friction))
                    .into();
            }
            Kind::Circle => Body::circle(centre, reach),
            Kind::Capsule => Body::capsule(along(-0.7), along(0.7), 0.3 * reach),
            Kind::Plank => Body::rect(centre, [1.9 * reach, 0.4 * reach]),
            Kind::Polygon(_) => Body::polygon(&corners),
            Kind::Hammer => Body::compound(&hammer).with_position(centre),
        };
        let body = body
            .with_angle(angle)
            .with_velocity(self.velocity)
            .with_spin(self.spin)
            .with_mass(self.mass);
        scene
            .put(body.with_restitution(restitution).with_friction(friction))
            .into()
    }
}

impl PlannedJoint {
    fn build(&self, from: Thing, to: Option<Thing>) -> Joint {
        let body = |thing| {
            if let Thing::Body(id) = thing {
                Some(id)
            } else {
                None
            }
        };
        let (from, other, [anchor, far]) = (body(from).unwrap(), to.and_then(body), self.anchors);
        let joint = match self.kind {
            JointKind::Hinge => Joint::hinge(from, other, anchor),
            JointKind::Slider => Joint::slider(from, other, anchor, self.axis),
            JointKind::Weld => Joint::weld(from, other, anchor),
            JointKind::Wheel => Joint::wheel(from, other, anchor, self.axis).with_spring(0.0, 0.0),
            JointKind::Rod => {
                Joint::rod(from, anchor, to.unwrap_or(far.into()), anchor.distance(far))
            }
            _ => Joint::rope(
                from,
                anchor,
                to.unwrap_or(far.into()),
                anchor.distance(far) + 3.0,
            ),
        };
        self.limit
            .map_or(joint, |limit| joint.with_limits(-limit, limit))
            .with_motor(0.0, self.brake)
    }
}
