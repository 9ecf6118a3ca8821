//! What an `[[at]]` table does to the ball, body or obstacle that is its target.

use carom::scene::Motion;
use carom::{Quantity, Vec2};

use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;

pub fn read(table: Table, spin: Quantity) -> Result<Motion, Fault> {
    let number = |key, quantity| table.optional(key, |value| value.number(quantity));
    let vector = |key, quantity| table.optional(key, |value| value.vector(quantity));
    if table.get("point").is_some() {
        table.require("impulse")?;
    }
    let most_turn = Quantity::Inertia.range().end() * Quantity::ObstacleSpin.range().end();
    Ok(Motion {
        position: vector("position", Quantity::Position)?,
        angle: number("angle", Quantity::Angle)?,
        velocity: vector("velocity", Quantity::Velocity)?,
        spin: number("spin", spin)?,
        impulse: table.optional("impulse", impulse)?,
        point: vector("point", Quantity::Position)?,
        angular_impulse: table.optional("angular_impulse", |value| {
            value.number_in(-most_turn..=most_turn)
        })?,
    })
}

/// The most that anything could take. Whether this target can is known only when it is given.
fn impulse(value: Value) -> Result<Vec2, Fault> {
    let most = Quantity::Mass.range().end() * Quantity::Velocity.range().end();
    let [x, y] = value.pair("[x, y]")?;
    Ok(Vec2::new(
        x.number_in(-most..=most)?,
        y.number_in(-most..=most)?,
    ))
}
