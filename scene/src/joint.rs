//! The `[[joint]]` table.

use carom::{Error, Joint, JointId, JointKind, Quantity};

use crate::draft::Draft;
use crate::names::Names;
use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;

const KEYS: &[&str] = &[
    "kind",
    "from",
    "to",
    "anchor",
    "frequency",
    "damping_ratio",
    "breaking_torque",
    "name",
];
/// The keys that a link on a body has too.
pub const SHARED_KEYS: &[&str] = &["collide", "breaking_force", "color"];
const DRIVE_KEYS: &[&str] = &["limits", "motor_speed", "motor_strength"];
const AXIS_KEYS: &[&str] = &["axis"];

const KINDS: &[(&str, JointKind)] = &[
    ("hinge", JointKind::Hinge),
    ("slider", JointKind::Slider),
    ("weld", JointKind::Weld),
    ("wheel", JointKind::Wheel),
];

pub fn add(table: Table, names: &Names, draft: &mut Draft) -> Result<JointId, Fault> {
    draft.float_only(table, "joints")?;
    table.allow(&[KEYS, AXIS_KEYS, DRIVE_KEYS, SHARED_KEYS])?;
    let kind = table.require("kind")?.choice(KINDS)?;
    let from = names.find_body(table.require("from")?)?;
    let to = table.optional("to", |to| names.find_body(to))?;
    let anchor = table.require("anchor")?.vector(Quantity::Position)?;
    let axis = || table.require("axis")?.vector(Quantity::Position);
    let joint = match kind {
        JointKind::Slider => Joint::slider(from, to, anchor, axis()?),
        JointKind::Wheel => Joint::wheel(from, to, anchor, axis()?),
        JointKind::Weld => {
            table.titled("a weld").allow(&[KEYS, SHARED_KEYS])?;
            Joint::weld(from, to, anchor)
        }
        _ => {
            table
                .titled("a hinge")
                .allow(&[KEYS, DRIVE_KEYS, SHARED_KEYS])?;
            Joint::hinge(from, to, anchor)
        }
    };
    finish(table, with_spring(with_drive(joint, table)?, table)?, draft)
}

fn with_drive(mut joint: Joint, table: Table) -> Result<Joint, Fault> {
    if let Some(limits) = table.get("limits") {
        let [low, high] = limits.pair("[low, high]")?;
        joint = joint.with_limits(low.number(Quantity::Limit)?, high.number(Quantity::Limit)?);
    }
    let (speed, strength) = read_motor(table)?;
    if speed.is_some() {
        // Without it, the motor would do nothing.
        table.require("motor_strength")?;
    }
    Ok(joint.with_motor(speed.unwrap_or(0.0), strength.unwrap_or(0.0)))
}

/// A motor's speed and strength, where they are given.
pub fn read_motor(table: Table) -> Result<(Option<f32>, Option<f32>), Fault> {
    Ok((
        table.optional("motor_speed", |speed| speed.number(Quantity::MotorSpeed))?,
        table.optional("motor_strength", |strength| {
            strength.number(Quantity::Strength)
        })?,
    ))
}

fn with_spring(joint: Joint, table: Table) -> Result<Joint, Fault> {
    if table.get("damping_ratio").is_some() && joint.frequency() == 0.0 {
        table.require("frequency")?;
    }
    table.set_numbers(
        joint,
        &[
            ("frequency", Quantity::Frequency, |joint, hertz| {
                joint.with_spring(hertz, joint.damping_ratio())
            }),
            ("damping_ratio", Quantity::DampingRatio, |joint, ratio| {
                joint.with_spring(joint.frequency(), ratio)
            }),
        ],
    )
}

/// Adds a joint, with what its table says of collisions and of breaking.
pub fn finish(table: Table, joint: Joint, draft: &mut Draft) -> Result<JointId, Fault> {
    let collides = table.optional("collide", Value::flag)?;
    let joint = table.set_numbers(
        joint.with_collisions(collides.unwrap_or(joint.has_collisions())),
        &[
            (
                "breaking_force",
                Quantity::Strength,
                Joint::with_breaking_force,
            ),
            (
                "breaking_torque",
                Quantity::Strength,
                Joint::with_breaking_torque,
            ),
        ],
    )?;
    table.check_room(
        "joints and links on bodies",
        draft.joints().len() + 1,
        draft.float_only(table, "joints")?.joint_capacity(),
    )?;
    draft.add_joint(joint).map_err(|error| {
        let culprit = match error {
            Error::SelfJoint => table.get("to"),
            Error::LimitsOutOfOrder => table.get("limits"),
            Error::NoDirection => table.get("axis"),
            _ => None,
        };
        culprit.map_or_else(|| table.refused(error), |value| value.refused(error))
    })
}
