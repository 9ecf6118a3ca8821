//! The `[world]` table.

use carom::scene::Settings;
use carom::{Axis, Edges, Quantity, Side};

use crate::draft::Draft;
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

type Setter = fn(&mut Settings, f32);

const NUMBERS: [(&str, Quantity, Setter); 5] = [
    (
        "edge_restitution",
        Quantity::WallRestitution,
        |all, value| all.edge_restitution = Some(value),
    ),
    ("edge_friction", Quantity::Friction, |all, value| {
        all.edge_friction = Some(value)
    }),
    ("drag", Quantity::Drag, |all, value| all.drag = value),
    ("step_rate", Quantity::StepRate, |all, value| {
        all.step_rate = value
    }),
    ("hit_threshold", Quantity::HitThreshold, |all, value| {
        all.hit_threshold = value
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

pub fn apply(table: Table, draft: &mut Draft) -> Result<(), Fault> {
    table.allow(&[KEYS])?;
    // One key at a time, so that the right one is blamed.
    let mut set = |value: Value, change: &dyn Fn(&mut Settings)| {
        draft.set(change).map_err(|error| value.refused(error))
    };
    let value = table.require("size")?;
    let edges = table.optional("edges", edges)?.unwrap_or(Edges::Bounce);
    let size = value.vector(Quantity::Size)?;
    set(value, &|all| (all.size, all.edges) = (size, edges))?;
    if let Some(value) = table.get("gravity") {
        let gravity = value.vector(Quantity::Gravity)?;
        set(value, &|all| all.gravity = gravity)?;
    }
    for (key, quantity, setter) in NUMBERS {
        if let Some(value) = table.get(key) {
            let number = value.number(quantity)?;
            set(value, &|all| setter(all, number))?;
        }
    }
    if let Some(value) = table.get("sleep") {
        let may_sleep = value.flag()?;
        set(value, &|all| all.may_sleep = may_sleep)?;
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
