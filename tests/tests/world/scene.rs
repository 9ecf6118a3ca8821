//! A roomy world whose calls are expected to succeed, and measurements of it.

use std::ops::{Deref, DerefMut};

use carom::{
    AsWorld, Axis, Ball, BallId, Body, Edges, Event, Hit, Link, LinkId, Obstacle, ObstacleId, Side,
    Thing, Vec2, World, WorldView,
};

use crate::check::greatest;

pub const SIZE: Vec2 = Vec2::new(320.0, 240.0);
pub const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

/// A ball of mass 1 that loses nothing: no friction, and a restitution of 1.
pub fn elastic(position: impl Into<Vec2>, radius: f32) -> Ball {
    Ball::new(position, radius)
        .with_mass(1.0)
        .with_restitution(1.0)
        .with_friction(0.0)
}

/// A ball of mass 1 with no friction that does not bounce.
pub fn dead(position: impl Into<Vec2>, radius: f32) -> Ball {
    elastic(position, radius).with_restitution(0.0)
}

/// Balls like `ball`, packed closely from a bottom left corner, each row in the hollows of the last.
pub fn heap(columns: u32, rows: u32, corner: [f32; 2], ball: Ball) -> impl Iterator<Item = Ball> {
    (0..rows).flat_map(move |row| {
        (0..columns - row % 2).map(move |column| {
            let across = (1 + 2 * column + row % 2) as f32;
            let up = 1.0 + row as f32 * 3.0_f32.sqrt();
            ball.with_position(Vec2::from(corner) + Vec2::new(across, -up) * ball.radius())
        })
    })
}

/// The balls of the benchmark: rows of 40, each heading its own way at 60 px/s.
pub fn lattice(count: usize, restitution: f32, friction: f32) -> impl Iterator<Item = Ball> {
    (0..count).map(move |index| {
        let (column, row) = ((index % 40) as f64, (index / 40) as f64);
        let position = [8.0 + 7.7 * column + 0.5 * (row % 2.0), 8.0 + 7.7 * row];
        let (sine, cosine) = (2.399963 * index as f64).sin_cos();
        elastic(position.map(|part| part as f32), 3.0)
            .with_velocity([cosine, sine].map(|part| (60.0 * part) as f32))
            .with_restitution(restitution)
            .with_friction(friction)
    })
}

pub type Roomy =
    World![balls: 1000, obstacles: 320, links: 64, events: 512, bodies: 128, joints: 48];

pub struct Scene(Box<dyn DerefMut<Target = WorldView>>);

impl Scene {
    /// With no edges.
    pub fn open() -> Self {
        Self::in_world(Box::<Roomy>::default())
    }

    /// With other capacities.
    pub fn in_world(world: Box<dyn DerefMut<Target = WorldView>>) -> Self {
        Self(world)
    }

    /// 320 × 240, with a wall on each side.
    pub fn walled() -> Self {
        Self::open().with_bounds(SIZE, Edges::Bounce)
    }

    /// Between walls, under a gravity of 500.
    pub fn falling() -> Self {
        Self::walled().with_gravity([0.0, 500.0])
    }

    pub fn with_bounds(mut self, size: impl Into<Vec2>, edges: Edges) -> Self {
        self.set_bounds(size, edges).unwrap();
        self
    }

    pub fn with_gravity(mut self, gravity: impl Into<Vec2>) -> Self {
        self.set_gravity(gravity).unwrap();
        self
    }

    pub fn with_rate(mut self, step_rate: f32) -> Self {
        self.set_step_rate(step_rate).unwrap();
        self
    }

    pub fn with_balls(mut self, balls: impl IntoIterator<Item = Ball>) -> Self {
        balls.into_iter().for_each(|ball| _ = self.add(ball));
        self
    }

    #[track_caller]
    pub fn add(&mut self, ball: Ball) -> BallId {
        self.add_ball(ball).unwrap()
    }

    #[track_caller]
    pub fn build(&mut self, obstacle: Obstacle) -> ObstacleId {
        self.add_obstacle(obstacle).unwrap()
    }

    #[track_caller]
    pub fn tie(&mut self, link: Link) -> LinkId {
        self.add_link(link).unwrap()
    }

    /// Ties a ball by a rod or a rope that is as long as its ends are apart.
    pub fn join(
        &mut self,
        ball: BallId,
        to: impl Into<Thing>,
        link: fn(BallId, Thing, f32) -> Link,
    ) -> LinkId {
        let to = to.into();
        self.tie(link(ball, to, span(self, [ball.into(), to])))
    }

    #[track_caller]
    pub fn get(&self, id: BallId) -> Ball {
        self.ball(id).unwrap()
    }

    pub fn position(&self, id: BallId) -> Vec2 {
        self.get(id).position()
    }

    pub fn velocity(&self, id: BallId) -> Vec2 {
        self.get(id).velocity()
    }

    pub fn all(&self) -> Vec<Ball> {
        self.balls().map(|(_, ball)| ball).collect()
    }

    pub fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.step());
    }

    /// How many steps come nearest to `seconds`.
    pub fn steps_in(&self, seconds: f32) -> usize {
        (seconds * self.step_rate()).round() as usize
    }

    pub fn run_for(&mut self, seconds: f32) {
        self.run(self.steps_in(seconds));
    }

    /// What `measure` gives now, and after each step of the next `seconds`.
    pub fn record<T>(&mut self, seconds: f32, mut measure: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut values = vec![measure(self)];
        for _ in 0..self.steps_in(seconds) {
            self.step();
            values.push(measure(self));
        }
        values
    }

    /// A ball now, and after each step of the next `seconds`.
    pub fn track(&mut self, id: BallId, seconds: f32) -> Vec<Ball> {
        self.record(seconds, |scene| scene.get(id))
    }

    /// Adds a ball, and gives it as it is `seconds` later.
    pub fn launch(&mut self, ball: Ball, seconds: f32) -> Ball {
        let id = self.add(ball);
        self.run_for(seconds);
        self.get(id)
    }

    /// Takes the events that wait, of which none may have been lost.
    pub fn events(&mut self) -> Vec<Event> {
        assert_eq!(self.take_lost_events(), 0);
        std::iter::from_fn(|| self.next_event()).collect()
    }

    pub fn hits(&mut self) -> Vec<Hit> {
        let hit = |event| match event {
            Event::Hit(hit) => Some(hit),
            _ => None,
        };
        self.events().into_iter().filter_map(hit).collect()
    }

    pub fn top_speed(&self) -> f32 {
        let balls = self.balls().map(|(_, ball)| ball.velocity());
        greatest(
            balls
                .chain(self.bodies().map(|(_, body)| body.velocity()))
                .map(Vec2::length),
        )
    }

    /// Of motion, of spin, and of height above the origin.
    pub fn energy(&self) -> f32 {
        let energy = |(_, ball): (_, Ball)| {
            let rim_speed = ball.spin() * ball.radius();
            let kinetic = ball.velocity().length_squared() / 2.0 + rim_speed * rim_speed / 4.0;
            let potential = -self.gravity().dot(ball.position()) * ball.gravity_scale();
            f64::from(ball.mass()) * (f64::from(kinetic) + f64::from(potential))
        };
        let of_body = |(_, body): (_, Body)| {
            let potential = -self.gravity().dot(body.position()) * body.gravity_scale();
            f64::from(body.mass())
                * (f64::from(body.velocity().length_squared() / 2.0) + f64::from(potential))
                + f64::from(body.inertia() * body.spin() * body.spin() / 2.0)
        };
        self.balls()
            .map(energy)
            .chain(self.bodies().map(of_body))
            .sum::<f64>() as f32
    }

    /// Between any two balls, or a ball and a wall, in pixels.
    pub fn deepest_overlap(&self) -> f32 {
        let left = |ball: &Ball| ball.position().x - ball.radius();
        let mut balls = self.all();
        balls.sort_by(|a, b| left(a).total_cmp(&left(b)));
        let mut deepest = 0.0;
        for (index, ball) in balls.iter().enumerate() {
            let (centre, radius) = (ball.position(), ball.radius());
            let beside = balls[index + 1..]
                .iter()
                .take_while(|other| left(other) < centre.x + radius);
            let gaps = beside.map(|other| centre.distance(other.position()) - other.radius());
            let depths = gaps
                .chain(wall_distances(self, centre))
                .map(|gap| radius - gap);
            deepest = greatest(depths.chain([deepest]));
        }
        deepest
    }
}

/// How far apart the ends of a link are, the short way round.
pub fn span(world: &WorldView, ends: [Thing; 2]) -> f32 {
    let [a, b] = ends.map(|end| match end {
        Thing::Ball(id) => world.ball(id).unwrap().position(),
        Thing::Point(point) => point,
        _ => panic!("no link ends at {end:?}"),
    });
    short_way(world, a - b).length()
}

/// An offset, across the edges that wrap if that is shorter.
pub fn short_way(world: &WorldView, offset: Vec2) -> Vec2 {
    let along = |axis, offset: f32, size: f32| {
        if world.edges().wraps(axis) {
            offset - size * (offset / size).round()
        } else {
            offset
        }
    };
    Vec2::new(
        along(Axis::X, offset.x, world.size().x),
        along(Axis::Y, offset.y, world.size().y),
    )
}

/// How far inside each bouncing edge a point is.
pub fn wall_distances(world: &(impl AsWorld + ?Sized), point: Vec2) -> impl Iterator<Item = f32> {
    let world = world.as_world();
    let far = world.size() - point;
    let sides = SIDES.into_iter().zip([point.x, far.x, point.y, far.y]);
    sides.filter_map(move |(side, distance)| world.edges().bounces(side).then_some(distance))
}

/// The mean time between the upward zero crossings of values that are taken `rate` times a second.
pub fn period(values: &[f32], rate: f32) -> f32 {
    let rising = values
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f32> = rising
        .map(|(step, pair)| step as f32 + pair[0] / (pair[0] - pair[1]))
        .collect();
    assert!(times.len() >= 2, "it does not swing");
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f32 / rate
}

impl Deref for Scene {
    type Target = WorldView;

    fn deref(&self) -> &WorldView {
        &self.0
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut WorldView {
        &mut self.0
    }
}
