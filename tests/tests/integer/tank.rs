//! A roomy integer world whose calls are expected to succeed.

use std::f32::consts::TAU;
use std::ops::{Deref, DerefMut};

use carom::{Ball, BallId, Edges, Event, Hit, IntegerWorld, IntegerWorldView, Obstacle, Vec2};

use crate::scene::{SIZE, Scene};

/// Step rates from one end of the range to the other, on both sides of where strides begin.
pub const RATES: [f32; 6] = [30.0, 50.0, 60.0, 60.0, 100.0, 120.0];

pub struct Tank {
    world: Box<IntegerWorld<800, 32, 512>>,
    /// Where the balls are copied to be measured.
    copy: Scene,
}

impl Tank {
    pub fn open() -> Self {
        Self {
            world: Box::default(),
            copy: Scene::open(),
        }
    }

    /// 320 × 240, with a wall on each side, under this gravity downward.
    pub fn walled(gravity: f32) -> Self {
        Self::of(SIZE, Edges::Bounce, [0.0, gravity])
    }

    pub fn of(size: impl Into<Vec2>, edges: Edges, gravity: impl Into<Vec2>) -> Self {
        let mut tank = Self::open();
        tank.set_bounds(size, edges).unwrap();
        tank.set_gravity(gravity).unwrap();
        tank
    }

    pub fn with_rate(mut self, step_rate: f32) -> Self {
        self.set_step_rate(step_rate).unwrap();
        self
    }

    pub fn with_balls(mut self, balls: impl IntoIterator<Item = Ball>) -> Self {
        balls.into_iter().for_each(|ball| _ = self.add(ball));
        self
    }

    pub fn with_obstacle(mut self, obstacle: Obstacle) -> Self {
        self.add_obstacle(obstacle).unwrap();
        self
    }

    #[track_caller]
    pub fn add(&mut self, ball: Ball) -> BallId {
        self.add_ball(ball).unwrap()
    }

    pub fn all(&self) -> Vec<Ball> {
        self.balls().map(|(_, ball)| ball).collect()
    }

    pub fn run_for(&mut self, seconds: f32) {
        self.record(seconds, |_| ());
    }

    /// What `measure` gives now, and after each step of the next `seconds`.
    pub fn record<T>(&mut self, seconds: f32, mut measure: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut values = vec![measure(self)];
        for _ in 0..(seconds * self.step_rate()).round() as usize {
            self.step();
            values.push(measure(self));
        }
        values
    }

    /// Adds a ball, and gives it as it is `seconds` later.
    pub fn launch(&mut self, ball: Ball, seconds: f32) -> Ball {
        let id = self.add(ball);
        self.run_for(seconds);
        self.ball(id).unwrap()
    }

    /// The mean of the deepest overlap over 480 steps, while gravity turns once in `period` of them.
    pub fn tumble(&mut self, gravity: f32, period: f32) -> f32 {
        let mut total = 0.0;
        for step in 0..480 {
            let (sine, cosine) = (step as f32 * TAU / period).sin_cos();
            self.set_gravity([gravity * sine, gravity * cosine])
                .unwrap();
            self.step();
            if step % 8 == 7 {
                total += self.measured().deepest_overlap();
            }
        }
        total / 60.0
    }

    /// Takes the hits that wait, of which none may have been lost.
    pub fn hits(&mut self) -> Vec<Hit> {
        assert_eq!(self.take_lost_events(), 0);
        let hit = |event| match event {
            Event::Hit(hit) => hit,
            other => panic!("{other:?}"),
        };
        std::iter::from_fn(|| self.next_event()).map(hit).collect()
    }

    /// The same balls, edges and gravity in a scene that measures them.
    pub fn measured(&mut self) -> &Scene {
        let Self { world, copy } = self;
        copy.reset();
        if world.size() != Vec2::ZERO {
            copy.set_bounds(world.size(), world.edges()).unwrap();
        }
        copy.set_gravity(world.gravity()).unwrap();
        world.balls().for_each(|(_, ball)| _ = copy.add(ball));
        copy
    }

    pub fn centroid(&self) -> Vec2 {
        let sum = (self.balls()).fold(Vec2::ZERO, |sum, (_, ball)| sum + ball.position());
        sum / self.ball_count() as f32
    }
}

impl Deref for Tank {
    type Target = IntegerWorldView;

    fn deref(&self) -> &IntegerWorldView {
        &self.world
    }
}

impl DerefMut for Tank {
    fn deref_mut(&mut self) -> &mut IntegerWorldView {
        &mut self.world
    }
}
