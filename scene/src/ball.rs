//! The `[[ball]]` table, and the settings that it shares with `[[scatter]]`.

use carom::{Ball, Quantity};
use embedded_graphics_core::pixelcolor::Rgb888;

use crate::source::Fault;
use crate::table::{Number, Table};
use crate::value::Value;

/// The keys that [`with_settings`] reads.
pub const SETTINGS: &[&str] = &[
    "velocity",
    "mass",
    "restitution",
    "friction",
    "spin",
    "angle",
    "gravity_scale",
    "drag",
    "rolling_resistance",
    "speed_limit",
    "locked_angle",
    "layers",
    "mask",
    "tag",
];

const NUMBERS: [Number<Ball>; 9] = [
    ("mass", Quantity::Mass, Ball::with_mass),
    ("restitution", Quantity::Restitution, Ball::with_restitution),
    ("friction", Quantity::Friction, Ball::with_friction),
    ("spin", Quantity::Spin, Ball::with_spin),
    ("angle", Quantity::Angle, Ball::with_angle),
    (
        "gravity_scale",
        Quantity::GravityScale,
        Ball::with_gravity_scale,
    ),
    ("drag", Quantity::Drag, Ball::with_drag),
    (
        "rolling_resistance",
        Quantity::RollingResistance,
        Ball::with_rolling_resistance,
    ),
    ("speed_limit", Quantity::SpeedLimit, Ball::with_speed_limit),
];

/// A ball that is read but not yet in the world.
pub struct Entry<'a> {
    pub table: Table<'a>,
    pub ball: Ball,
    pub colour: Option<Rgb888>,
}

pub fn read(table: Table) -> Result<Entry, Fault> {
    table.allow(&[&["position", "radius"], SETTINGS, &["color", "name"]])?;
    let position = table.require("position")?.vector(Quantity::Position)?;
    let radius = table.require("radius")?.number(Quantity::Radius)?;
    Ok(Entry {
        table,
        ball: with_settings(Ball::new(position, radius), table)?,
        colour: table.optional("color", Value::colour)?,
    })
}

pub fn with_settings(mut ball: Ball, table: Table) -> Result<Ball, Fault> {
    if let Some(velocity) = table.get("velocity") {
        ball = ball.with_velocity(velocity.vector(Quantity::Velocity)?);
    }
    ball = table.set_numbers(ball, &NUMBERS)?;
    if let Some(is_locked) = table.get("locked_angle") {
        ball = ball.with_locked_angle(is_locked.flag()?);
    }
    if let Some(layers) = table.get("layers") {
        ball = ball.with_layers(layers.whole(0..=u8::MAX)?);
    }
    if let Some(mask) = table.get("mask") {
        ball = ball.with_mask(mask.whole(0..=u8::MAX)?);
    }
    if let Some(tag) = table.get("tag") {
        ball = ball.with_tag(tag.whole(0..=u16::MAX)?);
    }
    Ok(ball)
}
