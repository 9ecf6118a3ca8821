//! Scenes that mix every feature, as data that can be mirrored, reordered and cut down.

use std::f32::consts::{PI, TAU};
use std::panic::{AssertUnwindSafe, catch_unwind};

use carom::random::Random;
use carom::{Axis, Ball, Edges, Link, LinkKind, Obstacle, ShapeKind, Thing, Vec2, World};

use crate::draw::{Draw, RATES, ring};
use crate::scene::{Scene, span};

/// Each ball and each obstacle starts in a square of its own, of this side.
const CELL: f32 = 40.0;

/// Nothing in it is a source of energy.
#[derive(Clone, Debug)]
pub struct Plan {
    pub rate: f32,
    pub side: f32,
    pub edges: Edges,
    pub gravity: Vec2,
    pub drag: f32,
    pub balls: Vec<Ball>,
    pub obstacles: Vec<PlannedObstacle>,
    pub links: Vec<PlannedLink>,
}

#[derive(Clone, Copy, Debug)]
pub struct PlannedObstacle {
    shape: ShapeKind,
    centre: Vec2,
    reach: f32,
    angle: f32,
    restitution: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct PlannedLink {
    kind: LinkKind,
    ball: usize,
    pub to: End,
    length: f32,
    hertz: f32,
    damping_ratio: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Ball(usize),
    Point(Vec2),
}

impl Plan {
    /// A square of `cells` a side, about half of which hold a ball.
    pub fn any(random: &mut Random, cells: u32) -> Self {
        let (pull, tilt) = (random.scale(100.0, 1000.0), random.direction());
        let (edges, gravity) = random.pick(&[
            (Edges::Bounce, Vec2::new(0.0, pull)),
            (Edges::Bounce, tilt * pull),
            (Edges::Bounce, Vec2::ZERO),
            (Edges::Bounce.with_wrap(Axis::X), Vec2::new(0.0, pull)),
            (Edges::Wrap, Vec2::ZERO),
        ]);
        let mut plan = Self {
            rate: random.pick(&RATES),
            side: CELL * cells as f32,
            edges,
            gravity,
            drag: random.pick(&[0.0, 0.0, 0.3, 2.0]),
            balls: Vec::new(),
            obstacles: Vec::new(),
            links: Vec::new(),
        };
        plan.fill(random, cells);
        let share = random.pick(&[0.0, 0.3, 0.8]);
        for ball in 0..plan.balls.len() {
            if random.chance(share) {
                plan.link(random, ball);
            }
        }
        plan
    }

    fn fill(&mut self, random: &mut Random, cells: u32) {
        let (speed, heaviest) = (random.scale(10.0, 400.0), random.pick(&[1.0, 10.0, 100.0]));
        let materials = [
            (0.8, 0.1),
            (0.8, 0.1),
            (1.0, 0.0),
            (0.0, 0.0),
            (0.0, 0.6),
            (0.4, 0.3),
        ];
        let (usual, mixture) = (random.pick(&materials), random.pick(&[0.0, 0.5]));
        for cell in 0..cells * cells {
            let place = [cell % cells, cell / cells];
            let centre = Vec2::from(place.map(|place| (place as f32 + 0.5) * CELL));
            // An obstacle does not reach round a wrapping edge, so none is near one.
            let is_inner = place.iter().all(|place| (1..cells - 1).contains(place));
            if is_inner && random.chance(0.3) {
                self.obstacles.push(PlannedObstacle::any(random, centre));
            } else if random.chance(0.55) {
                let radius = random.uniform(4.0, 16.0);
                let is_odd = random.chance(mixture);
                let (restitution, friction) = if is_odd {
                    random.pick(&materials)
                } else {
                    usual
                };
                let ball = Ball::new(centre + random.point(19.0 - radius), radius)
                    .with_velocity(random.point(speed))
                    .with_spin(random.uniform(-speed, speed) / radius)
                    .with_mass(random.scale(1.0, heaviest))
                    .with_restitution(restitution)
                    .with_friction(friction);
                self.balls.push(ball);
            }
        }
    }

    /// Ties a ball to the nearest of those before it, or to a point.
    fn link(&mut self, random: &mut Random, ball: usize) {
        let position = self.balls[ball].position();
        let distance = |other: &usize| self.balls[*other].position().distance(position);
        let nearest = (0..ball).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let (to, apart) = match nearest.filter(|_| random.chance(0.8)) {
            Some(other) => (End::Ball(other), distance(&other)),
            None => (End::Point(position + random.direction() * 30.0), 30.0),
        };
        let kind = random.pick(&[
            LinkKind::Rod,
            LinkKind::Rod,
            LinkKind::Rope,
            LinkKind::Spring,
        ]);
        let length = match kind {
            LinkKind::Rod => apart,
            LinkKind::Rope => apart * random.uniform(1.0, 1.2),
            _ => apart * random.uniform(0.7, 1.2),
        };
        // A longer one would not take the short way round.
        if length < 0.45 * self.side {
            self.links.push(PlannedLink {
                kind,
                ball,
                to,
                length,
                hertz: random.scale(0.5, 4.0),
                damping_ratio: random.pick(&[0.0, 0.3]),
            });
        }
    }

    pub fn build(&self) -> Scene {
        let mut scene = Scene::in_world(Box::<World<40, 24, 40, 2048>>::default())
            .with_rate(self.rate)
            .with_bounds([self.side; 2], self.edges)
            .with_gravity(self.gravity);
        scene.set_drag(self.drag).unwrap();
        self.obstacles
            .iter()
            .for_each(|obstacle| obstacle.build(&mut scene));
        let ids: Vec<_> = self.balls.iter().map(|&ball| scene.add(ball)).collect();
        for link in &self.links {
            let (ball, length) = (ids[link.ball], link.length);
            let to = match link.to {
                End::Ball(other) => Thing::from(ids[other]),
                End::Point(point) => point.into(),
            };
            scene.tie(match link.kind {
                LinkKind::Rod => Link::rod(ball, to, length),
                LinkKind::Rope => Link::rope(ball, to, length),
                _ => Link::spring(ball, to, length, link.hertz, link.damping_ratio),
            });
        }
        scene
    }

    /// With no ball that bounces less than a default one, and masses within 10 to 1.
    pub fn bouncy(mut self) -> Self {
        for ball in &mut self.balls {
            *ball = ball
                .with_restitution(ball.restitution().max(0.8))
                .with_mass(ball.mass().min(10.0));
        }
        self
    }

    /// Where a point is in the mirrored plan.
    pub fn mirror(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.side - point.x, point.y)
    }

    pub fn mirrored(&self) -> Self {
        let (mut plan, flip) = (self.clone(), |way: Vec2| Vec2::new(-way.x, way.y));
        plan.gravity = flip(self.gravity);
        for ball in &mut plan.balls {
            *ball = (ball.with_position(self.mirror(ball.position())))
                .with_velocity(flip(ball.velocity()))
                .with_spin(-ball.spin());
        }
        for obstacle in &mut plan.obstacles {
            (obstacle.centre, obstacle.angle) = (self.mirror(obstacle.centre), PI - obstacle.angle);
        }
        for link in &mut plan.links {
            if let End::Point(point) = &mut link.to {
                *point = self.mirror(*point);
            }
        }
        plan
    }

    /// With its balls, obstacles and links added last to first.
    pub fn reversed(&self) -> Self {
        let mut plan = self.clone();
        plan.balls.reverse();
        plan.obstacles.reverse();
        plan.links.reverse();
        plan.renumber(|ball| self.balls.len() - 1 - ball);
        plan
    }

    fn renumber(&mut self, number: impl Fn(usize) -> usize) {
        for link in &mut self.links {
            link.ball = number(link.ball);
            if let End::Ball(other) = &mut link.to {
                *other = number(*other);
            }
        }
    }

    /// Every plan that has one thing less.
    fn smaller(&self) -> Vec<Self> {
        let with = |change: &dyn Fn(&mut Self)| {
            let mut plan = self.clone();
            change(&mut plan);
            plan
        };
        let balls = (0..self.balls.len())
            .filter(|_| self.balls.len() > 1)
            .map(|gone| {
                with(&|plan| {
                    plan.balls.remove(gone);
                    plan.links
                        .retain(|link| link.ball != gone && link.to != End::Ball(gone));
                    plan.renumber(|ball| ball - usize::from(ball > gone));
                })
            });
        let links = (0..self.links.len()).map(|gone| with(&|plan| _ = plan.links.remove(gone)));
        let obstacles =
            (0..self.obstacles.len()).map(|gone| with(&|plan| _ = plan.obstacles.remove(gone)));
        balls.chain(links).chain(obstacles).collect()
    }

    /// Tries a law. If that fails, leaves things out while it still does, and tells the rest.
    pub fn obeys(mut self, law: impl Fn(&Self)) {
        let fails = |plan: &Self| catch_unwind(AssertUnwindSafe(|| law(plan))).is_err();
        if fails(&self) {
            while let Some(smaller) = self.smaller().into_iter().find(fails) {
                self = smaller;
            }
            println!("this fails: {self:?}");
            law(&self);
        }
    }
}

impl PlannedObstacle {
    fn any(random: &mut Random, centre: Vec2) -> Self {
        use ShapeKind::{Capsule, Chain, Circle, ClosedChain, Polygon};
        let restitution = random.uniform(0.0, 1.0);
        Self {
            shape: random.pick(&[ClosedChain, Chain, Circle, Capsule, Polygon]),
            centre,
            reach: random.uniform(5.0, 19.0),
            angle: random.pick(&[0.0, 1.0]) * random.uniform(0.0, TAU),
            restitution: random.pick(&[None, None, Some(restitution)]),
        }
    }

    /// Each shape is symmetric about the line of its angle, so that it is its own mirror image.
    fn build(&self, scene: &mut Scene) {
        let at = |offset: Vec2| self.centre + offset.rotate(self.angle);
        let corners: Vec<_> = ring(3, self.reach).into_iter().map(at).collect();
        let end = |share: f32| at(Vec2::new(share * self.reach, 0.0));
        let bend = [corners[1], corners[0], corners[2]];
        let shape = match self.shape {
            ShapeKind::ClosedChain => Obstacle::closed_chain(&corners),
            ShapeKind::Chain => Obstacle::chain(&bend),
            ShapeKind::Circle => Obstacle::circle(self.centre, self.reach),
            ShapeKind::Capsule => Obstacle::capsule(end(-0.7), end(0.7), 0.3 * self.reach),
            _ => Obstacle::polygon(&corners),
        };
        scene.build((self.restitution).map_or(shape, |bounce| shape.with_restitution(bounce)));
    }
}

/// What the springs hold: ½μω²x², where μ is the reduced mass of a spring's ends.
pub fn spring_energy(scene: &Scene) -> f32 {
    let inverse_mass = |end| match end {
        Thing::Ball(id) => 1.0 / scene.get(id).mass(),
        _ => 0.0,
    };
    let springs = scene
        .links()
        .filter(|(_, link)| link.kind() == LinkKind::Spring);
    let energies = springs.map(|(_, spring)| {
        let stretch = span(scene, spring.ends()) - spring.length();
        let mass = 1.0 / spring.ends().map(inverse_mass).iter().sum::<f32>();
        0.5 * mass * (TAU * spring.frequency() * stretch).powi(2)
    });
    energies.sum()
}
