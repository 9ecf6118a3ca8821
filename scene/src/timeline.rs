//! The `[[at]]` tables: changes to the world at given steps.

use std::collections::HashMap;

use carom::scene::{Action, Change, Item};
use carom::{JointId, JointKind, Quantity};

use crate::draft::Draft;
use crate::names::Names;
use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;
use crate::{joint, motion};

const KEYS: &[&str] = &["step", "gravity", "remove", "blast", "target"];
const MOTION_KEYS: &[&str] = &["position", "angle", "velocity", "spin", "impulse"];
const BODY_KEYS: &[&str] = &["point", "angular_impulse"];
const MOTOR_KEYS: &[&str] = &["motor_speed", "motor_strength"];

/// The changes in the order of their steps, and where the file asks for each.
pub fn read(
    tables: &[Table],
    names: &Names,
    draft: &Draft,
) -> Result<(Vec<Change>, Vec<usize>), Fault> {
    let mut changes = Vec::new();
    for &table in tables {
        read_changes(table, names, draft, &mut changes)?;
    }
    // The sort is stable, so changes at one step keep the file's order.
    changes.sort_by_key(|(change, _)| change.step);
    check_nothing_follows_removal(&changes)?;
    Ok(changes.into_iter().unzip())
}

fn read_changes(
    table: Table,
    names: &Names,
    draft: &Draft,
    changes: &mut Vec<(Change, usize)>,
) -> Result<(), Fault> {
    table.allow(&[KEYS, MOTION_KEYS, BODY_KEYS, MOTOR_KEYS])?;
    let step = table.require("step")?.count()?;
    let mut push = |value: Value, action| changes.push((Change { step, action }, value.offset()));
    if let Some(gravity) = table.get("gravity") {
        push(
            gravity,
            Action::SetGravity(gravity.vector(Quantity::Gravity)?),
        );
    }
    let target_keys = [MOTION_KEYS, BODY_KEYS, MOTOR_KEYS].concat();
    if target_keys.iter().any(|key| table.get(key).is_some()) {
        let target = table.require("target")?;
        push(target, read_target(table, names.find(target)?, draft)?);
    } else if let Some(target) = table.get("target") {
        return Err(target.fault(format!("target needs one of {}", target_keys.join(", "))));
    }
    for item in table.get("remove").into_iter().flat_map(Value::one_or_many) {
        push(item, Action::Remove(names.find(item)?));
    }
    if let Some(blast) = table.get("blast") {
        draft.float_only(table, "blasts")?;
        push(blast, read_blast(blast)?);
    }
    Ok(())
}

fn read_target(table: Table, item: Item, draft: &Draft) -> Result<Action, Fault> {
    let allow = |title, keys: &[&[&str]]| table.titled(title).allow(&[&[KEYS], keys].concat());
    let target = table.require("target")?;
    Ok(match item {
        Item::Ball(id) => {
            allow("a change to a ball", &[MOTION_KEYS])?;
            Action::MoveBall(id, motion::read(table, Quantity::Spin)?)
        }
        Item::Body(id) => {
            allow("a change to a body", &[MOTION_KEYS, BODY_KEYS])?;
            Action::MoveBody(id, motion::read(table, Quantity::ObstacleSpin)?)
        }
        Item::Obstacle(id) => {
            allow("a change to an obstacle", &[MOTION_KEYS])?;
            if let Some(impulse) = table.get("impulse") {
                return Err(impulse.fault("only a ball or a body takes an impulse"));
            }
            Action::MoveObstacle(id, motion::read(table, Quantity::ObstacleSpin)?)
        }
        Item::Joint(id) if can_have_motor(id, draft) => {
            allow("a change to a joint", &[MOTOR_KEYS])?;
            let (speed, strength) = joint::read_motor(table)?;
            Action::SetMotor {
                joint: id,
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

fn can_have_motor(id: JointId, draft: &Draft) -> bool {
    let kind = draft.joints()[id.index()].kind();
    matches!(
        kind,
        JointKind::Hinge | JointKind::Slider | JointKind::Wheel
    )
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

fn check_nothing_follows_removal(changes: &[(Change, usize)]) -> Result<(), Fault> {
    let mut removed_at = HashMap::new();
    for &(change, offset) in changes {
        let item = match change.action {
            Action::MoveBody(id, _) => Item::Body(id),
            Action::SetMotor { joint, .. } => Item::Joint(joint),
            Action::MoveBall(id, _) => Item::Ball(id),
            Action::MoveObstacle(id, _) => Item::Obstacle(id),
            Action::Remove(item) => item,
            _ => continue,
        };
        if let Some(step) = removed_at.get(&item) {
            return Err(Fault::new(
                offset,
                format!("this was already removed at step {step}"),
            ));
        }
        if let Action::Remove(_) = change.action {
            removed_at.insert(item, change.step);
        }
    }
    Ok(())
}
