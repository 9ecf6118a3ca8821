//! The `[world]` table.

use carom::{AnyWorldMut, Axis, Edges, Error, Quantity, Side};

use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;

const KEYS: &[&str] = &[
    "size",
    "gravity",
    "edges",
    "edge_restitution",
    "edge_friction",
    "drag",
    "sleep",
    "step_rate",
    "hit_threshold",
    "background",
    "spin_marks",
];

type Setter = fn(&mut AnyWorldMut, f32) -> Result<(), Error>;

const NUMBERS: [(&str, Quantity, Setter); 5] = [
    (
        "edge_restitution",
        Quantity::WallRestitution,
        |world, value| world.set_edge_restitution(Some(value)),
    ),
    ("edge_friction", Quantity::Friction, |world, value| {
        world.set_edge_friction(Some(value))
    }),
    ("drag", Quantity::Drag, |world, value| world.set_drag(value)),
    ("step_rate", Quantity::StepRate, |world, value| {
        world.set_step_rate(value)
    }),
    ("hit_threshold", Quantity::HitThreshold, |world, value| {
        world.set_hit_threshold(value)
    }),
];

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Bounce,
    Wrap,
    Open,
}

const EDGES: &[(&str, Edge)] = &[
    ("bounce", Edge::Bounce),
    ("wrap", Edge::Wrap),
    ("open", Edge::Open),
];

const AXES: [(Axis, [(&str, Side); 2]); 2] = [
    (Axis::X, [("left", Side::Left), ("right", Side::Right)]),
    (Axis::Y, [("top", Side::Top), ("bottom", Side::Bottom)]),
];

pub fn apply(table: Table, world: &mut AnyWorldMut) -> Result<(), Fault> {
    table.allow(&[KEYS])?;
    let size = table.require("size")?;
    let edges = table.optional("edges", edges)?.unwrap_or(Edges::Bounce);
    let bounded = world.set_bounds(size.vector(Quantity::Size)?, edges);
    bounded.map_err(|error| size.refused(error))?;
    if let Some(gravity) = table.get("gravity") {
        let set = world.set_gravity(gravity.vector(Quantity::Gravity)?);
        set.map_err(|error| gravity.refused(error))?;
    }
    for (key, quantity, set) in NUMBERS {
        if let Some(value) = table.get(key) {
            set(world, value.number(quantity)?).map_err(|error| value.refused(error))?;
        }
    }
    if let Some(sleep) = table.optional("sleep", Value::flag)? {
        world.set_sleep(sleep);
    }
    Ok(())
}

fn edges(value: Value) -> Result<Edges, Fault> {
    if let Some(sides) = value.as_table() {
        return edges_by_side(sides);
    }
    Ok(match value.choice(EDGES)? {
        Edge::Bounce => Edges::Bounce,
        Edge::Wrap => Edges::Wrap,
        Edge::Open => Edges::Open,
    })
}

fn edges_by_side(table: Table) -> Result<Edges, Fault> {
    table.allow(&[&["left", "right", "top", "bottom"]])?;
    let mut edges = Edges::Bounce;
    for (axis, sides) in AXES {
        let mut wrapping = 0;
        for (key, side) in sides {
            match table.optional(key, |value| value.choice(EDGES))? {
                Some(Edge::Open) => edges = edges.with_open(side),
                Some(Edge::Wrap) => wrapping += 1,
                Some(Edge::Bounce) | None => {}
            }
        }
        let [(near, _), (far, _)] = sides;
        match wrapping {
            0 => {}
            1 => return Err(table.fault(format!("{near} and {far} must both wrap, or neither"))),
            _ => edges = edges.with_wrap(axis),
        }
    }
    Ok(edges)
}
