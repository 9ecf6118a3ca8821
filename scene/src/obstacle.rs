//! The `[[obstacle]]` table.

use carom::{AnyWorld, Capacity, Error, Obstacle, ObstacleId, Quantity, Vec2};

use crate::draft::Draft;
use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;

const KEYS: &[&str] = &[
    "shape",
    "angle",
    "pivot",
    "velocity",
    "spin",
    "restitution",
    "friction",
    "one_way",
    "surface_speed",
    "layers",
    "tag",
    "sensor",
    "repeat",
    "spacing",
    "color",
    "name",
];

#[derive(Clone, Copy)]
enum Shape {
    Segment,
    Chain,
    Circle,
    Capsule,
    Rect,
    Polygon,
    HollowCircle,
    Arc,
}

const SHAPES: &[(&str, Shape)] = &[
    ("segment", Shape::Segment),
    ("chain", Shape::Chain),
    ("circle", Shape::Circle),
    ("capsule", Shape::Capsule),
    ("rect", Shape::Rect),
    ("polygon", Shape::Polygon),
    ("hollow_circle", Shape::HollowCircle),
    ("arc", Shape::Arc),
];

impl Shape {
    /// What messages call it, and the keys that give its outline.
    fn title_and_keys(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Segment => ("a segment", &["points"]),
            Self::Chain => ("a chain", &["points", "closed"]),
            Self::Circle => ("a circle", &["position", "radius"]),
            Self::Capsule => ("a capsule", &["points", "radius"]),
            Self::Rect => ("a rect", &["position", "size"]),
            Self::Polygon => ("a polygon", &["points"]),
            Self::HollowCircle => ("a hollow circle", &["position", "radius"]),
            Self::Arc => ("an arc", &["position", "radius", "start", "sweep"]),
        }
    }
}

/// Adds the table's obstacle, or each of its repeats.
pub fn add(table: Table, draft: &mut Draft) -> Result<Vec<ObstacleId>, Fault> {
    if table.get("shape").is_none() {
        let outline_keys = SHAPES.iter().map(|(_, shape)| shape.title_and_keys().1);
        let mut keys: Vec<_> = outline_keys.flatten().copied().collect();
        keys.sort_unstable();
        keys.dedup();
        table.allow(&[KEYS, &keys])?;
    }
    let shape = table.require("shape")?.choice(SHAPES)?;
    let (title, outline_keys) = shape.title_and_keys();
    let table = table.titled(title);
    table.allow(&[outline_keys, KEYS])?;

    let points = if outline_keys.contains(&"points") {
        table.require("points")?.points()?
    } else {
        vec![table.require("position")?.vector(Quantity::Position)?]
    };
    let mut added = Vec::new();
    for shift in shifts(table, draft.world().obstacle_capacity())? {
        let points = draft
            .arena
            .alloc_slice_fill_iter(points.iter().map(|&point| point + shift));
        let obstacle = with_motion(outline(shape, table, points)?, table, shift)?;
        let id = draft.add_obstacle(with_surface(obstacle, table)?);
        added.push(id.map_err(|error| refused(table, error, draft.world()))?);
    }
    Ok(added)
}

fn refused(table: Table, error: Error, world: AnyWorld) -> Fault {
    if let (Error::NoLength, Some(sweep)) = (error, table.get("sweep")) {
        return sweep.refused(error);
    }
    match (error, table.get("points"), table.get("one_way")) {
        (Error::Full(Capacity::Obstacles), ..) => table.fault(format!(
            "too many obstacles; a scene may have {}, and each counts once for every 4 of its points",
            world.obstacle_capacity()
        )),
        (Error::NoDirection, _, Some(one_way)) => one_way.refused(error),
        (Error::OutOfRange(_), ..) | (_, None, _) => table.refused(error),
        (_, Some(points), _) => points.refused(error),
    }
}

/// How far each repeat lies from the first, row by row.
fn shifts(table: Table, capacity: usize) -> Result<impl Iterator<Item = Vec2>, Fault> {
    let (mut columns, mut rows, mut spacing) = (1, 1, Vec2::ZERO);
    if table.get("repeat").or(table.get("spacing")).is_some() {
        let [across, down] = table.require("repeat")?.pair("[columns, rows]")?;
        columns = across.whole(1..=capacity as u32)?;
        rows = down.whole(1..=capacity as u32)?;
        spacing = table.require("spacing")?.vector(Quantity::Position)?;
        if let Some(name) = table.get("name") {
            return Err(name.fault("a name is for one obstacle, so it cannot go with repeat"));
        }
    }
    Ok((0..columns * rows).map(move |index| {
        let (column, row) = (index % columns, index / columns);
        Vec2::new(column as f32 * spacing.x, row as f32 * spacing.y)
    }))
}

fn outline<'p>(shape: Shape, table: Table, points: &'p [Vec2]) -> Result<Obstacle<'p>, Fault> {
    let radius = || table.require("radius")?.number(Quantity::Radius);
    let angle = |key| table.require(key)?.number(Quantity::Angle);
    let is_closed = table.optional("closed", Value::flag)? == Some(true);
    Ok(match (shape, points) {
        (Shape::Segment, &[start, end]) => Obstacle::segment(start, end),
        (Shape::Capsule, &[start, end]) => Obstacle::capsule(start, end, radius()?),
        (Shape::Circle, &[centre]) => Obstacle::circle(centre, radius()?),
        (Shape::HollowCircle, &[centre]) => Obstacle::hollow_circle(centre, radius()?),
        (Shape::Arc, &[centre]) => {
            Obstacle::arc(centre, radius()?, angle("start")?, angle("sweep")?)
        }
        (Shape::Rect, &[centre]) => {
            Obstacle::rect(centre, table.require("size")?.vector(Quantity::Size)?)
        }
        (Shape::Chain, _) if is_closed => Obstacle::closed_chain(points),
        (Shape::Chain, _) => Obstacle::chain(points),
        (Shape::Polygon, _) => Obstacle::polygon(points),
        _ => return Err(table.require("points")?.expected("two points")),
    })
}

fn with_motion<'p>(
    mut obstacle: Obstacle<'p>,
    table: Table,
    shift: Vec2,
) -> Result<Obstacle<'p>, Fault> {
    if let Some(pivot) = table.get("pivot") {
        obstacle = obstacle.with_pivot(pivot.vector(Quantity::Position)? + shift);
    }
    if let Some(angle) = table.get("angle") {
        obstacle = obstacle.with_angle(angle.number(Quantity::Angle)?);
    }
    if let Some(velocity) = table.get("velocity") {
        obstacle = obstacle.with_velocity(velocity.vector(Quantity::Velocity)?);
    }
    if let Some(spin) = table.get("spin") {
        obstacle = obstacle.with_spin(spin.number(Quantity::ObstacleSpin)?);
    }
    Ok(obstacle)
}

fn with_surface<'p>(mut obstacle: Obstacle<'p>, table: Table) -> Result<Obstacle<'p>, Fault> {
    if let Some(restitution) = table.get("restitution") {
        obstacle = obstacle.with_restitution(restitution.number(Quantity::WallRestitution)?);
    }
    if let Some(friction) = table.get("friction") {
        obstacle = obstacle.with_friction(friction.number(Quantity::Friction)?);
    }
    if let Some(direction) = table.get("one_way") {
        obstacle = obstacle.with_one_way(direction.vector(Quantity::Position)?);
    }
    if let Some(speed) = table.get("surface_speed") {
        obstacle = obstacle.with_surface_speed(speed.number(Quantity::SurfaceSpeed)?);
    }
    if let Some(layers) = table.get("layers") {
        obstacle = obstacle.with_layers(layers.whole(0..=u8::MAX)?);
    }
    if let Some(tag) = table.get("tag") {
        obstacle = obstacle.with_tag(tag.whole(0..=u16::MAX)?);
    }
    if table.optional("sensor", Value::flag)? == Some(true) {
        obstacle = obstacle.into_sensor();
    }
    Ok(obstacle)
}
