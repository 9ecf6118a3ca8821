//! The `[[at]]` tables: changes to the world at given steps.

use std::collections::{HashMap, VecDeque};

use carom::{AnyWorldMut, AsWorld, BallId, Error, Feature, ObstacleId, Quantity, Vec2, WorldView};

use super::names::{Item, Names};
use super::source::Fault;
use super::table::Table;
use super::value::Value;

const KEYS: &[&str] = &["step", "gravity", "remove", "target"];
const MOTION_KEYS: &[&str] = &["position", "angle", "velocity", "spin", "impulse"];

/// New values for a ball or an obstacle. The rest stay as they are.
struct Motion {
    position: Option<Vec2>,
    angle: Option<f32>,
    velocity: Option<Vec2>,
    spin: Option<f32>,
    impulse: Option<Vec2>,
}

enum Action {
    SetGravity(Vec2),
    MoveBall(BallId, Motion),
    MoveObstacle(ObstacleId, Motion),
    Remove(Item),
}

struct Change {
    step: u64,
    /// Where the file asks for it.
    offset: usize,
    action: Action,
}

/// The changes still to come, in order.
pub struct Timeline {
    changes: VecDeque<Change>,
}

impl Timeline {
    pub fn read(tables: &[Table], names: &Names) -> Result<Self, Fault> {
        let mut changes = Vec::new();
        for &table in tables {
            read_changes(table, names, &mut changes)?;
        }
        // The sort is stable, so changes at one step keep the file's order.
        changes.sort_by_key(|change| change.step);
        check_nothing_follows_removal(&changes)?;
        Ok(Self {
            changes: changes.into(),
        })
    }

    /// Makes the changes that are due once `step` steps have run.
    pub fn apply(&mut self, step: u64, world: &mut AnyWorldMut) -> Result<(), Fault> {
        let due = self.changes.partition_point(|change| change.step <= step);
        self.changes.drain(..due).try_for_each(|change| {
            let applied = change.action.apply(world);
            applied.map_err(|error| Fault::new(change.offset, format!("at step {step}: {error}")))
        })
    }
}

fn read_changes(table: Table, names: &Names, changes: &mut Vec<Change>) -> Result<(), Fault> {
    table.allow(&[KEYS, MOTION_KEYS])?;
    let step = table.require("step")?.count()?;
    let mut push = |value: Value, action| {
        changes.push(Change {
            step,
            offset: value.offset(),
            action,
        });
    };
    if let Some(gravity) = table.get("gravity") {
        push(
            gravity,
            Action::SetGravity(gravity.vector(Quantity::Gravity)?),
        );
    }
    let has_motion = MOTION_KEYS.iter().any(|key| table.get(key).is_some());
    if has_motion {
        let target = table.require("target")?;
        let action = match (names.find(target)?, table.get("impulse")) {
            (Item::Ball(id), _) => Action::MoveBall(id, Motion::read(table, Quantity::Spin)?),
            (Item::Obstacle(id), None) => {
                Action::MoveObstacle(id, Motion::read(table, Quantity::ObstacleSpin)?)
            }
            (Item::Obstacle(_), Some(impulse)) => {
                return Err(impulse.fault("only a ball takes an impulse"));
            }
            (Item::Link(_), _) => return Err(target.expected("a ball or an obstacle")),
        };
        push(target, action);
    } else if let Some(target) = table.get("target") {
        return Err(target.fault(format!("target needs one of {}", MOTION_KEYS.join(", "))));
    }
    for item in table.get("remove").into_iter().flat_map(Value::one_or_many) {
        push(item, Action::Remove(names.find(item)?));
    }
    Ok(())
}

/// The most that any ball could take. Whether this ball can is known only when it is given.
fn impulse(value: Value) -> Result<Vec2, Fault> {
    let most = Quantity::Mass.range().end() * Quantity::Velocity.range().end();
    let [x, y] = value.pair("[x, y]")?;
    Ok(Vec2::new(
        x.number_in(-most..=most)?,
        y.number_in(-most..=most)?,
    ))
}

fn check_nothing_follows_removal(changes: &[Change]) -> Result<(), Fault> {
    let mut removed_at = HashMap::new();
    for change in changes {
        let item = match change.action {
            Action::SetGravity(_) => continue,
            Action::MoveBall(id, _) => Item::Ball(id),
            Action::MoveObstacle(id, _) => Item::Obstacle(id),
            Action::Remove(item) => item,
        };
        if let Some(step) = removed_at.get(&item) {
            return Err(Fault::new(
                change.offset,
                format!("this was already removed at step {step}"),
            ));
        }
        if let Action::Remove(_) = change.action {
            removed_at.insert(item, change.step);
        }
    }
    Ok(())
}

impl Action {
    fn apply(&self, world: &mut AnyWorldMut) -> Result<(), Error> {
        match (self, world) {
            (&Self::SetGravity(gravity), world) => world.set_gravity(gravity),
            (Self::MoveBall(id, motion), world) => motion.apply_to_ball(*id, world),
            (&Self::Remove(Item::Ball(id)), world) => world.remove_ball(id).map(drop),
            (&Self::Remove(Item::Obstacle(id)), world) => world.remove_obstacle(id).map(drop),
            // A scene that names anything else has been refused already.
            (_, AnyWorldMut::Integer(_)) => Err(Error::Unsupported(Feature::MovingObstacle)),
            (Self::MoveObstacle(id, motion), AnyWorldMut::Float(world)) => {
                motion.apply_to_obstacle(*id, world)
            }
            // It has already gone if one of its balls has.
            (&Self::Remove(Item::Link(id)), AnyWorldMut::Float(world)) => match world.link(id) {
                Ok(_) => world.remove_link(id).map(drop),
                Err(_) => Ok(()),
            },
        }
    }
}

impl Motion {
    fn read(table: Table, spin: Quantity) -> Result<Self, Fault> {
        let number = |key, quantity| table.optional(key, |value| value.number(quantity));
        let vector = |key, quantity| table.optional(key, |value| value.vector(quantity));
        Ok(Self {
            position: vector("position", Quantity::Position)?,
            angle: number("angle", Quantity::Angle)?,
            velocity: vector("velocity", Quantity::Velocity)?,
            spin: number("spin", spin)?,
            impulse: table.optional("impulse", impulse)?,
        })
    }

    fn apply_to_ball(&self, id: BallId, world: &mut AnyWorldMut) -> Result<(), Error> {
        let ball = world.as_world().ball(id)?;
        let moved = ball
            .with_position(self.position.unwrap_or(ball.position()))
            .with_angle(self.angle.unwrap_or(ball.angle()))
            .with_velocity(self.velocity.unwrap_or(ball.velocity()))
            .with_spin(self.spin.unwrap_or(ball.spin()));
        world.set_ball(id, moved)?;
        self.impulse
            .map_or(Ok(()), |impulse| world.apply_impulse(id, impulse))
    }

    fn apply_to_obstacle(&self, id: ObstacleId, world: &mut WorldView) -> Result<(), Error> {
        let obstacle = world.obstacle(id)?;
        if self.position.is_some() || self.angle.is_some() {
            let position = self.position.unwrap_or(obstacle.position());
            world.place_obstacle(id, position, self.angle.unwrap_or(obstacle.angle()))?;
        }
        world.set_obstacle_velocity(id, self.velocity.unwrap_or(obstacle.velocity()))?;
        world.set_obstacle_spin(id, self.spin.unwrap_or(obstacle.spin()))
    }
}
