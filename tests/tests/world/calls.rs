//! Every call of a world, with ordinary, extreme and non-finite arguments.

use std::fmt::Debug;

use carom::random::Random;
use carom::{
    Axis, Ball, BallId, BodyId, Edges, Error, Filter, JointId, Link, LinkId, Obstacle, ObstacleId,
    Quantity, Side, Thing, Vec2, WorldView,
};

use crate::draw::{Draw, ring};

/// The handles that a world has given out, the oldest first. Some are stale.
#[derive(Clone)]
pub struct Handles {
    pub balls: Vec<BallId>,
    pub obstacles: Vec<ObstacleId>,
    pub links: Vec<LinkId>,
    pub bodies: Vec<BodyId>,
    pub joints: Vec<JointId>,
}

/// Draws the arguments of one call, and notes them.
pub struct Arguments<'a> {
    pub random: Random,
    /// The share of numbers that are extreme or bad.
    pub wildness: f32,
    pub handles: &'a mut Handles,
    pub notes: Vec<String>,
}

pub type Call = fn(&mut WorldView, &mut Arguments) -> Result<(), Error>;

/// Each call's name, and how often it is made beside the others.
pub const CALLS: [(&str, usize, Call); 34] = [
    ("add_ball", 16, |world, draw| {
        world
            .add_ball(draw.ball())
            .map(|id| draw.handles.balls.push(id))
    }),
    ("remove_ball", 3, |world, draw| {
        world.remove_ball(draw.ball_id()).map(drop)
    }),
    ("set_ball", 2, |world, draw| {
        world.set_ball(draw.ball_id(), draw.ball())
    }),
    ("toggle touch events", 1, |world, draw| {
        let id = draw.ball_id();
        let ball = world.ball(id)?;
        world.set_ball(id, ball.with_touch_events(!ball.has_touch_events()))
    }),
    ("set_position", 2, |world, draw| {
        world.set_position(draw.ball_id(), draw.place())
    }),
    ("set_velocity", 2, |world, draw| {
        world.set_velocity(draw.ball_id(), draw.vector(Quantity::Velocity, 900.0))
    }),
    ("set_spin", 1, |world, draw| {
        world.set_spin(draw.ball_id(), draw.number(Quantity::Spin, -50.0, 50.0))
    }),
    ("wake", 1, |world, draw| world.wake(draw.ball_id())),
    ("apply_impulse", 1, |world, draw| {
        world.apply_impulse(draw.ball_id(), draw.vector(Quantity::Velocity, 900.0))
    }),
    ("apply_force", 1, |world, draw| {
        world.apply_force(draw.ball_id(), draw.vector(Quantity::Acceleration, 9000.0))
    }),
    ("apply_field", 1, |world, draw| {
        world.apply_field(|_| draw.vector(Quantity::Acceleration, 900.0));
        Ok(())
    }),
    ("grab", 1, |world, draw| {
        world.grab(draw.ball_id(), draw.place())
    }),
    ("pull_to", 1, |world, draw| world.pull_to(draw.place())),
    ("release", 1, |world, _| {
        world.release();
        Ok(())
    }),
    ("add_obstacle", 8, |world, draw| {
        let points = draw.outline();
        world
            .add_obstacle(draw.obstacle(&points))
            .map(|id| draw.handles.obstacles.push(id))
    }),
    ("remove_obstacle", 2, |world, draw| {
        world.remove_obstacle(draw.obstacle_id()).map(drop)
    }),
    ("place_obstacle", 1, |world, draw| {
        world.place_obstacle(draw.obstacle_id(), draw.place(), draw.angle())
    }),
    ("move_obstacle", 2, |world, draw| {
        world.move_obstacle(draw.obstacle_id(), draw.place(), draw.angle())
    }),
    ("set_obstacle_velocity", 1, |world, draw| {
        world.set_obstacle_velocity(draw.obstacle_id(), draw.vector(Quantity::Velocity, 200.0))
    }),
    ("set_obstacle_spin", 1, |world, draw| {
        world.set_obstacle_spin(
            draw.obstacle_id(),
            draw.number(Quantity::ObstacleSpin, -20.0, 20.0),
        )
    }),
    ("set_obstacle_surface_speed", 1, |world, draw| {
        world.set_obstacle_surface_speed(
            draw.obstacle_id(),
            draw.number(Quantity::SurfaceSpeed, -200.0, 200.0),
        )
    }),
    ("add_link", 4, |world, draw| {
        world
            .add_link(draw.link())
            .map(|id| draw.handles.links.push(id))
    }),
    ("set_link", 1, |world, draw| {
        world.set_link(draw.link_id(), draw.link())
    }),
    ("remove_link", 1, |world, draw| {
        world.remove_link(draw.link_id()).map(drop)
    }),
    ("set_bounds", 2, |world, draw| {
        let size = [0; 2].map(|_| draw.number(Quantity::Size, 60.0, 300.0));
        let mixed = [
            Edges::Bounce.with_wrap(Axis::X),
            Edges::Bounce.with_open(Side::Top),
        ];
        world.set_bounds(
            size,
            draw.pick(&[
                Edges::Bounce,
                Edges::Bounce,
                Edges::Wrap,
                Edges::Open,
                mixed[0],
                mixed[1],
            ]),
        )
    }),
    ("set_gravity", 2, |world, draw| {
        world.set_gravity(draw.vector(Quantity::Gravity, 900.0))
    }),
    ("set_drag", 1, |world, draw| {
        world.set_drag(draw.number(Quantity::Drag, 0.0, 5.0))
    }),
    ("set_step_rate", 1, |world, draw| {
        world.set_step_rate(draw.number(Quantity::StepRate, 10.0, 240.0))
    }),
    ("set_edge_restitution", 1, |world, draw| {
        world.set_edge_restitution(draw.maybe(Quantity::WallRestitution, 1.2))
    }),
    ("set_edge_friction", 1, |world, draw| {
        world.set_edge_friction(draw.maybe(Quantity::Friction, 1.0))
    }),
    ("set_hit_threshold", 1, |world, draw| {
        world.set_hit_threshold(draw.number(Quantity::HitThreshold, 0.0, 50.0))
    }),
    ("set_sleep", 1, |world, draw| {
        world.set_sleep(draw.pick(&[true, true, false]));
        Ok(())
    }),
    ("cast_circle", 2, |world, draw| {
        let (origin, way, reach) = (
            draw.place(),
            draw.vector(Quantity::Position, 1.0),
            draw.length(),
        );
        let radius = draw.maybe(Quantity::Radius, 20.0).unwrap_or(0.0);
        let hits = [
            world.cast_ray(origin, way, reach, EVERYTHING)?,
            world.cast_circle(origin, radius, way, reach, EVERYTHING)?,
        ];
        for hit in hits.into_iter().flatten() {
            assert!(
                hit.point().is_finite()
                    && hit.normal().is_finite()
                    && (0.0..=reach).contains(&hit.distance()),
                "{hit:?}"
            );
        }
        Ok(())
    }),
    ("queries", 2, |world, draw| {
        let (place, reach, ball) = (draw.place(), draw.length(), draw.ball_id());
        let most = world.ball_count() + world.body_count() + world.obstacle_count();
        assert!(world.ball_at(place).is_none_or(|id| world.ball(id).is_ok()));
        assert!(world.in_circle(place, reach, EVERYTHING)?.count() <= most);
        assert!(
            world
                .in_rect(place, [reach, draw.length()], EVERYTHING)?
                .count()
                <= most
        );
        assert!(
            world
                .touching(ball)?
                .all(|touch| touch.point().is_finite() && touch.normal().is_finite())
        );
        world.is_grounded(ball).map(drop)
    }),
];

const EVERYTHING: Filter = Filter::new().with_sensors();

impl Arguments<'_> {
    fn note<T: Debug>(&mut self, value: T) -> T {
        self.notes.push(format!("{value:?}"));
        value
    }

    pub fn pick<T: Copy + Debug>(&mut self, choices: &[T]) -> T {
        let choice = self.random.pick(choices);
        self.note(choice)
    }

    pub fn number(&mut self, quantity: Quantity, low: f32, high: f32) -> f32 {
        let (random, (least, most)) = (&mut self.random, quantity.range().into_inner());
        let any = (random.sign() * random.scale(1e-9, most)).max(least);
        let value = if !random.chance(self.wildness) {
            // Round numbers make things meet exactly.
            let ordinary = random.uniform(low, high);
            random.pick(&[
                ordinary,
                ordinary,
                ((ordinary / 10.0).round() * 10.0).clamp(low, high),
            ])
        } else if random.chance(0.8) {
            random.pick(&[least, most, any, any])
        } else {
            random.pick(&[
                f32::NAN,
                f32::INFINITY,
                f32::NEG_INFINITY,
                f32::MAX,
                f32::MIN,
                1e-42,
                -0.0,
                -1.0,
            ])
        };
        self.note((quantity, value)).1
    }

    pub fn maybe(&mut self, quantity: Quantity, high: f32) -> Option<f32> {
        self.random
            .chance(0.3)
            .then(|| self.number(quantity, high / 20.0, high))
    }

    pub fn vector(&mut self, quantity: Quantity, reach: f32) -> Vec2 {
        let reach = self.random.pick(&[0.0, 0.1, 1.0, 1.0]) * reach;
        [0; 2].map(|_| self.number(quantity, -reach, reach)).into()
    }

    pub fn place(&mut self) -> Vec2 {
        [0; 2]
            .map(|_| self.number(Quantity::Position, 0.0, 120.0))
            .into()
    }

    pub fn angle(&mut self) -> f32 {
        self.number(Quantity::Angle, -4.0, 4.0)
    }

    pub fn length(&mut self) -> f32 {
        self.number(Quantity::Length, 0.0, 100.0)
    }

    pub fn radius(&mut self) -> f32 {
        self.number(Quantity::Radius, 1.0, 20.0)
    }

    /// One of the newest, which are likely to be alive.
    pub fn recent<T: Copy + Debug>(&mut self, handles: Vec<T>) -> T {
        self.pick(&handles[handles.len().saturating_sub(10)..])
    }

    pub fn ball_id(&mut self) -> BallId {
        self.recent(self.handles.balls.clone())
    }

    fn obstacle_id(&mut self) -> ObstacleId {
        self.recent(self.handles.obstacles.clone())
    }

    fn link_id(&mut self) -> LinkId {
        self.recent(self.handles.links.clone())
    }

    fn ball(&mut self) -> Ball {
        type Setter = fn(Ball, f32) -> Ball;
        let options: [(Quantity, f32, Setter); 9] = [
            (Quantity::Mass, 100.0, Ball::with_mass),
            (Quantity::Angle, 9.0, Ball::with_angle),
            (Quantity::Spin, 50.0, Ball::with_spin),
            (Quantity::Restitution, 1.0, Ball::with_restitution),
            (Quantity::Friction, 1.0, Ball::with_friction),
            (Quantity::GravityScale, 2.0, Ball::with_gravity_scale),
            (Quantity::Drag, 5.0, Ball::with_drag),
            (
                Quantity::RollingResistance,
                200.0,
                Ball::with_rolling_resistance,
            ),
            (Quantity::SpeedLimit, 500.0, Ball::with_speed_limit),
        ];
        let mut ball = Ball::new(self.place(), self.radius())
            .with_velocity(self.vector(Quantity::Velocity, 900.0));
        for (quantity, high, set) in options {
            ball = self
                .maybe(quantity, high)
                .map_or(ball, |value| set(ball, value));
        }
        ball.with_layers(self.pick(&[1, 1, 1, 2]))
            .with_mask(self.pick(&[255, 255, 255, 1, 2]))
            .with_touch_events(self.pick(&[true, false]))
            .with_locked_angle(self.pick(&[false, false, false, true]))
    }

    pub fn outline(&mut self) -> Vec<Vec2> {
        let count = self.random.below(10) as usize;
        if self.random.chance(0.3) {
            return (0..count).map(|_| self.place()).collect();
        }
        let (centre, radius) = (self.place(), 3.0 * self.radius());
        self.note(
            ring(count, radius)
                .into_iter()
                .map(|corner| centre + corner)
                .collect(),
        )
    }

    fn obstacle<'a>(&mut self, points: &'a [Vec2]) -> Obstacle<'a> {
        let mut shape = match self.pick(&[
            "segment",
            "chain",
            "closed chain",
            "circle",
            "capsule",
            "rect",
            "polygon",
            "hollow circle",
            "arc",
        ]) {
            "segment" => Obstacle::segment(self.place(), self.place()),
            "chain" => Obstacle::chain(points),
            "closed chain" => Obstacle::closed_chain(points),
            "circle" => Obstacle::circle(self.place(), self.radius()),
            "hollow circle" => Obstacle::hollow_circle(self.place(), 3.0 * self.radius()),
            "arc" => Obstacle::arc(
                self.place(),
                3.0 * self.radius(),
                self.angle(),
                self.angle(),
            ),
            "capsule" => Obstacle::capsule(self.place(), self.place(), self.radius()),
            "rect" => Obstacle::rect(
                self.place(),
                [0; 2].map(|_| self.number(Quantity::Size, 1.0, 80.0)),
            ),
            _ => Obstacle::polygon(points),
        };
        for _ in 0..self.random.below(5) {
            shape = match self.random.below(11) {
                0 => shape.with_pivot(self.place()),
                1 => shape.with_angle(self.angle()),
                2 => shape.with_velocity(self.vector(Quantity::Velocity, 200.0)),
                3 => shape.with_spin(self.number(Quantity::ObstacleSpin, -20.0, 20.0)),
                4 => shape.with_restitution(self.number(Quantity::WallRestitution, 0.0, 1.5)),
                5 => shape.with_friction(self.number(Quantity::Friction, 0.0, 1.0)),
                6 => shape.with_one_way(self.vector(Quantity::Position, 1.0)),
                7 => shape.with_surface_speed(self.number(Quantity::SurfaceSpeed, -200.0, 200.0)),
                8 => shape.with_layers(self.pick(&[0, 2, 3])),
                _ => shape.into_sensor(),
            };
        }
        self.notes.clear();
        self.note(shape)
    }

    fn link(&mut self) -> Link {
        let (ball, length) = (self.ball_id(), self.length());
        let end = if self.random.chance(0.7) {
            Thing::from(self.ball_id())
        } else {
            self.place().into()
        };
        match self.pick(&["rod", "rope", "spring"]) {
            "rod" => Link::rod(ball, end, length),
            "rope" => Link::rope(ball, end, length),
            _ => Link::spring(
                ball,
                end,
                length,
                self.number(Quantity::Frequency, 0.0, 10.0),
                self.number(Quantity::DampingRatio, 0.0, 1.0),
            ),
        }
    }
}
