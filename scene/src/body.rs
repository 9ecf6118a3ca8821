//! The `[[body]]` table.

use carom::{Body, BodyId, Capacity, Error, Quantity, Shape};

use crate::draft::Draft;
use crate::part::Outline;
use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;

const KEYS: &[&str] = &[
    "angle",
    "velocity",
    "spin",
    "mass",
    "inertia",
    "centre_of_mass",
    "restitution",
    "friction",
    "gravity_scale",
    "drag",
    "angular_drag",
    "locked_angle",
    "layers",
    "mask",
    "tag",
    "color",
    "name",
];

type NewBody<'p> = Body<Shape<'p>>;

pub fn add(table: Table, draft: &mut Draft) -> Result<BodyId, Fault> {
    let capacity = draft.float_only(table, "bodies")?.body_capacity();
    let (outlines, angles): (Vec<_>, Vec<_>) = read_parts(table)?.into_iter().unzip();
    let parts = (outlines.iter().zip(angles))
        .map(|(outline, angle)| Ok(outline.part(draft.arena)?.with_angle(angle)));
    let parts = parts.collect::<Result<Vec<_>, Fault>>()?;
    let body = match parts[..] {
        [part] => Body::from(part),
        _ => Body::compound(draft.arena.alloc_slice_copy(&parts)),
    };
    let body = with_options(with_numbers(body, table)?, table)?;
    draft
        .add_body(body)
        .map_err(|error| match (error, table.get("parts")) {
            (Error::Full(Capacity::Bodies), _) => table.fault(format!(
                "too many bodies; a scene may have {capacity}, and each counts once for each of its parts"
            )),
            (Error::NoParts | Error::TooManyParts, Some(parts)) => parts.refused(error),
            _ => (outlines.iter().find_map(|outline| outline.blame(error)))
                .unwrap_or_else(|| table.refused(error)),
        })
}

/// Each with its own angle.
fn read_parts(table: Table<'_>) -> Result<Vec<(Outline<'_>, f32)>, Fault> {
    let Some(parts) = table.get("parts") else {
        table.allow(&[crate::part::KEYS, &["parts"], KEYS])?;
        return Ok(vec![(Outline::read(table, KEYS)?, 0.0)]);
    };
    table
        .titled("a body with parts")
        .allow(&[&["parts"], KEYS])?;
    let tables: Option<Vec<_>> =
        (parts.as_list()).and_then(|items| items.into_iter().map(Value::as_table).collect());
    let tables =
        tables.ok_or_else(|| parts.expected("a list of tables, [{ shape = \"rect\", ... }]"))?;
    let read = |part| {
        let outline = Outline::read(part, &["angle"])?;
        let angle = part.optional("angle", |angle| angle.number(Quantity::Angle))?;
        Ok((outline, angle.unwrap_or(0.0)))
    };
    tables.into_iter().map(read).collect()
}

fn with_numbers<'p>(body: NewBody<'p>, table: Table) -> Result<NewBody<'p>, Fault> {
    table.set_numbers(
        body,
        &[
            ("angle", Quantity::Angle, Body::with_angle),
            ("spin", Quantity::ObstacleSpin, Body::with_spin),
            ("mass", Quantity::Mass, Body::with_mass),
            ("inertia", Quantity::Inertia, Body::with_inertia),
            ("restitution", Quantity::Restitution, Body::with_restitution),
            ("friction", Quantity::Friction, Body::with_friction),
            (
                "gravity_scale",
                Quantity::GravityScale,
                Body::with_gravity_scale,
            ),
            ("drag", Quantity::Drag, Body::with_drag),
            ("angular_drag", Quantity::Drag, Body::with_angular_drag),
        ],
    )
}

fn with_options<'p>(mut body: NewBody<'p>, table: Table) -> Result<NewBody<'p>, Fault> {
    let vector = |key, quantity| table.optional(key, |value| value.vector(quantity));
    let bits = |key| table.optional(key, |value| value.whole(0..=u8::MAX));
    body = vector("velocity", Quantity::Velocity)?
        .map_or(body, |velocity| body.with_velocity(velocity));
    body = vector("centre_of_mass", Quantity::Position)?
        .map_or(body, |point| body.with_centre_of_mass(point));
    body = bits("layers")?.map_or(body, |layers| body.with_layers(layers));
    body = bits("mask")?.map_or(body, |mask| body.with_mask(mask));
    let tag = table.optional("tag", |tag| tag.whole(0..=u16::MAX))?;
    let is_locked = table.optional("locked_angle", Value::flag)? == Some(true);
    Ok(body.with_tag(tag.unwrap_or(0)).with_locked_angle(is_locked))
}
