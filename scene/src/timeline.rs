//! The `[[at]]` tables: changes to the world at given steps.

use std::collections::{HashMap, VecDeque};

use carom::{
    AnyWorldMut, AsWorld, BallId, BodyId, Error, Feature, JointId, JointKind, ObstacleId, Quantity,
    Vec2, WorldView,
};

use crate::joint;
use crate::motion::Motion;
use crate::names::{Item, Names};
use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;

const KEYS: &[&str] = &["step", "gravity", "remove", "blast", "target"];
const MOTION_KEYS: &[&str] = &["position", "angle", "velocity", "spin", "impulse"];
const BODY_KEYS: &[&str] = &["point", "angular_impulse"];
const MOTOR_KEYS: &[&str] = &["motor_speed", "motor_strength"];

enum Action {
    SetGravity(Vec2),
    MoveBall(BallId, Motion),
    MoveObstacle(ObstacleId, Motion),
    MoveBody(BodyId, Motion),
    SetMotor {
        id: JointId,
        speed: Option<f32>,
        strength: Option<f32>,
    },
    Blast {
        centre: Vec2,
        radius: f32,
        impulse: f32,
    },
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
    pub fn read(tables: &[Table], names: &Names, world: &mut AnyWorldMut) -> Result<Self, Fault> {
        let mut changes = Vec::new();
        for &table in tables {
            read_changes(table, names, world, &mut changes)?;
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

fn read_changes(
    table: Table,
    names: &Names,
    world: &mut AnyWorldMut,
    changes: &mut Vec<Change>,
) -> Result<(), Fault> {
    table.allow(&[KEYS, MOTION_KEYS, BODY_KEYS, MOTOR_KEYS])?;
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
    let target_keys = [MOTION_KEYS, BODY_KEYS, MOTOR_KEYS].concat();
    if target_keys.iter().any(|key| table.get(key).is_some()) {
        let target = table.require("target")?;
        push(target, read_target(table, names.find(target)?, world)?);
    } else if let Some(target) = table.get("target") {
        return Err(target.fault(format!("target needs one of {}", target_keys.join(", "))));
    }
    for item in table.get("remove").into_iter().flat_map(Value::one_or_many) {
        push(item, Action::Remove(names.find(item)?));
    }
    if let Some(blast) = table.get("blast") {
        crate::float_only(world, table, "blasts")?;
        push(blast, read_blast(blast)?);
    }
    Ok(())
}

fn read_target(table: Table, item: Item, world: &AnyWorldMut) -> Result<Action, Fault> {
    let allow = |title, keys: &[&[&str]]| table.titled(title).allow(&[&[KEYS], keys].concat());
    let target = table.require("target")?;
    Ok(match item {
        Item::Ball(id) => {
            allow("a change to a ball", &[MOTION_KEYS])?;
            Action::MoveBall(id, Motion::read(table, Quantity::Spin)?)
        }
        Item::Body(id) => {
            allow("a change to a body", &[MOTION_KEYS, BODY_KEYS])?;
            Action::MoveBody(id, Motion::read(table, Quantity::ObstacleSpin)?)
        }
        Item::Obstacle(id) => {
            allow("a change to an obstacle", &[MOTION_KEYS])?;
            if let Some(impulse) = table.get("impulse") {
                return Err(impulse.fault("only a ball or a body takes an impulse"));
            }
            Action::MoveObstacle(id, Motion::read(table, Quantity::ObstacleSpin)?)
        }
        Item::Joint(id) if can_have_motor(id, world) => {
            allow("a change to a joint", &[MOTOR_KEYS])?;
            let (speed, strength) = joint::read_motor(table)?;
            Action::SetMotor {
                id,
                speed,
                strength,
            }
        }
        Item::Joint(_) | Item::Link(_) => {
            return Err(
                target.expected("a ball, a body, an obstacle, a hinge, a slider or a wheel")
            );
        }
    })
}

fn can_have_motor(id: JointId, world: &AnyWorldMut) -> bool {
    let joint = world
        .as_world()
        .float()
        .and_then(|world| world.joint(id).ok());
    joint.is_some_and(|joint| {
        matches!(
            joint.kind(),
            JointKind::Hinge | JointKind::Slider | JointKind::Wheel
        )
    })
}

fn read_blast(value: Value) -> Result<Action, Fault> {
    let table = value.as_table();
    let table =
        table.ok_or_else(|| value.expected("{ position = [x, y], radius = r, impulse = i }"))?;
    table.allow(&[&["position", "radius", "impulse"]])?;
    Ok(Action::Blast {
        centre: table.require("position")?.vector(Quantity::Position)?,
        radius: table.require("radius")?.number(Quantity::Length)?,
        impulse: table.require("impulse")?.number(Quantity::Strength)?,
    })
}

fn check_nothing_follows_removal(changes: &[Change]) -> Result<(), Fault> {
    let mut removed_at = HashMap::new();
    for change in changes {
        let item = match change.action {
            Action::SetGravity(_) | Action::Blast { .. } => continue,
            Action::MoveBody(id, _) => Item::Body(id),
            Action::SetMotor { id, .. } => Item::Joint(id),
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
            (_, AnyWorldMut::Float(world)) => self.apply_to_float(world),
        }
    }

    /// Makes a change that only a float world can.
    fn apply_to_float(&self, world: &mut WorldView) -> Result<(), Error> {
        match *self {
            Self::MoveObstacle(id, ref motion) => motion.apply_to_obstacle(id, world),
            Self::MoveBody(id, ref motion) => motion.apply_to_body(id, world),
            Self::Blast {
                centre,
                radius,
                impulse,
            } => world.apply_blast(centre, radius, impulse),
            Self::Remove(Item::Body(id)) => world.remove_body(id).map(drop),
            Self::Remove(Item::Link(id)) if world.link(id).is_ok() => {
                world.remove_link(id).map(drop)
            }
            Self::Remove(Item::Joint(id)) if world.joint(id).is_ok() => {
                world.remove_joint(id).map(drop)
            }
            Self::SetMotor {
                id,
                speed,
                strength,
            } if world.joint(id).is_ok() => {
                let joint = world.joint(id)?;
                let strength = strength.unwrap_or(joint.motor_strength());
                world.set_motor(id, speed.unwrap_or(joint.motor_speed()), strength)
            }
            // A link or a joint may have broken, or gone with one of its ends.
            _ => Ok(()),
        }
    }
}
