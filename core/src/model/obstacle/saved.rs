//! Stored obstacles as records of a save, and back.

use heapless::{Vec, VecView};

use super::outline::are_apart;
use super::{Obstacle, ObstacleSlot, ObstacleState, POINTS_PER_UNIT, ShapeKind};
use crate::check::{Capacity, Error, Quantity, check_far_point};
use crate::format::{Fault, Pass, Reader, Writer, ensure, ensure_finite, record};
use crate::geometry::Bounds;
use crate::math::Vec2;
use crate::model::Slots;

pub(crate) fn save_outline(
    writer: &mut Writer<'_>,
    shape: ShapeKind,
    radius: f32,
    points: &[Vec2],
) {
    let shape = match shape {
        ShapeKind::Circle => record::Shape::Circle,
        ShapeKind::Capsule => record::Shape::Capsule,
        ShapeKind::Chain => record::Shape::Chain,
        ShapeKind::ClosedChain => record::Shape::ClosedChain,
        ShapeKind::Polygon => record::Shape::Polygon,
        ShapeKind::HollowCircle => record::Shape::HollowCircle,
        ShapeKind::Arc => record::Shape::Arc,
    };
    writer.write(&record::Outline {
        shape,
        radius,
        points: points.len() as u16,
    });
    points.iter().for_each(|point| writer.write(point));
}

/// Reads an outline, and hands each point to `take`. Gives its shape and its radius.
pub(crate) fn load_outline(
    reader: &mut Reader<'_>,
    take: &mut dyn FnMut(Vec2) -> Result<(), Fault>,
) -> Result<(ShapeKind, f32), Fault> {
    let outline: record::Outline = reader.read()?;
    let (shape, counts, is_rounded) = match outline.shape {
        record::Shape::Circle => (ShapeKind::Circle, 1..=1, true),
        record::Shape::Capsule => (ShapeKind::Capsule, 2..=2, true),
        record::Shape::Chain => (ShapeKind::Chain, 2..=u16::MAX, false),
        record::Shape::ClosedChain => (ShapeKind::ClosedChain, 3..=u16::MAX, false),
        record::Shape::Polygon => (ShapeKind::Polygon, 3..=Obstacle::MAX_CORNERS as u16, false),
        record::Shape::HollowCircle => (ShapeKind::HollowCircle, 1..=1, true),
        record::Shape::Arc => (ShapeKind::Arc, 3..=3, true),
    };
    let has_radius = Quantity::Radius.check(outline.radius).is_ok();
    ensure(
        counts.contains(&outline.points)
            && if is_rounded {
                has_radius
            } else {
                outline.radius == 0.0
            },
    )?;
    let (mut first, mut last) = (Vec::<Vec2, { Obstacle::MAX_CORNERS }>::new(), None);
    for _ in 0..outline.points {
        let point = check_far_point(reader.read()?)?;
        let is_chain = matches!(shape, ShapeKind::Chain | ShapeKind::ClosedChain);
        ensure(
            !is_chain
                || last
                    .replace(point)
                    .is_none_or(|last| are_apart(last, point)),
        )?;
        let _ = first.push(point);
        take(point)?;
    }
    ensure(match shape {
        ShapeKind::ClosedChain => last.is_some_and(|last| are_apart(last, first[0])),
        ShapeKind::Polygon => is_clockwise(&first),
        ShapeKind::Arc => is_on_circle(&first, outline.radius),
        _ => true,
    })?;
    Ok((shape, outline.radius))
}

/// How far rounding may have moved one of these points, in pixels.
fn rounding(points: &[Vec2]) -> f32 {
    let Bounds { low, high } = Bounds::of(points.iter().copied());
    1e-3 * (high - low).extent() + 1e-6 * (low.extent() + high.extent())
}

/// Whether no corner is outside any edge.
fn is_clockwise(corners: &[Vec2]) -> bool {
    let (slack, next) = (rounding(corners), corners.iter().cycle().skip(1));
    corners.iter().zip(next).all(|(&from, &to)| {
        corners.iter().all(|&corner| {
            let (edge, toward) = (to - from, corner - from);
            edge.cross(toward) >= -slack * (edge.length() + toward.length())
        })
    })
}

/// Whether the others are at `radius` from the first.
fn is_on_circle(points: &[Vec2], radius: f32) -> bool {
    let stray = |end: &Vec2| (end.distance(points[0]) - radius).abs();
    points[1..].iter().all(|end| stray(end) <= rounding(points))
}

pub(crate) fn save_obstacles(
    writer: &mut Writer<'_>,
    slots: &[Option<ObstacleSlot>],
    pool: &[Vec2],
) {
    writer.write_count(slots.iter().flatten().count());
    for (slot, stored) in slots.iter().enumerate() {
        let Some(stored) = stored else { continue };
        let state = &stored.state;
        writer.write(&record::Obstacle {
            handle: stored.id(slot).0.into(),
            position: state.position,
            previous_position: state.previous_position,
            angle: state.angle,
            last_turn: state.last_turn,
            velocity: state.velocity,
            spin: state.spin,
            is_arriving: stored.arriving,
            restitution: state.restitution(),
            friction: state.friction(),
            one_way: state.one_way(),
            surface_speed: state.surface_speed,
            layers: state.layers,
            tag: state.tag,
            is_sensor: state.sensor,
        });
        save_outline(writer, state.shape, state.radius, &pool[stored.points()]);
    }
}

/// Reads all of a world's obstacles, and tells how many there are. `check` sees each, with a box
/// around its points.
pub(crate) fn load_obstacles(
    (reader, pass): (&mut Reader<'_>, Pass),
    stored: &mut VecView<Option<ObstacleSlot>>,
    pool: &mut [Vec2],
    check: fn(&ObstacleState, Bounds) -> Result<(), Error>,
) -> Result<usize, Fault> {
    let mut slots = Slots::new(Capacity::Obstacles, stored.capacity());
    let (count, mut units, mut used) = (reader.read_count()?, 0, 0_usize);
    for _ in 0..count {
        let record: record::Obstacle = reader.read()?;
        let (slot, first) = (slots.take(record.handle)?, used);
        let mut obstacle = ObstacleSlot::new(restore(&record)?, record.handle.serial, 0..0);
        let (pose, mut bounds) = (obstacle.pose(), Bounds::EMPTY);
        (obstacle.state.shape, obstacle.state.radius) = load_outline(reader, &mut |point| {
            slots.fits(units + (used + 1 - first).div_ceil(POINTS_PER_UNIT))?;
            if pass == Pass::Fill {
                pool[used] = point;
            }
            (used, bounds) = (used + 1, bounds.union(Bounds::point(pose.to_world(point))));
            Ok(())
        })?;
        check(&obstacle.state, bounds)?;
        (obstacle.first_point, obstacle.point_count) = (first as u16, (used - first) as u16);
        obstacle.arriving = record.is_arriving;
        units += obstacle.units();
        if pass == Pass::Fill {
            let _ = stored.resize(slot + 1, None);
            stored[slot] = Some(obstacle);
        }
    }
    Ok(count)
}

/// All but its shape and its radius.
fn restore(record: &record::Obstacle) -> Result<ObstacleState, Fault> {
    let state = ObstacleState {
        position: record.position,
        previous_position: Quantity::Position.check_vector(record.previous_position)?,
        angle: record.angle,
        last_turn: record.last_turn,
        velocity: record.velocity,
        spin: record.spin,
        restitution: record.restitution.unwrap_or_default(),
        has_restitution: record.restitution.is_some(),
        friction: record.friction.unwrap_or_default(),
        has_friction: record.friction.is_some(),
        one_way: record.one_way.unwrap_or_default(),
        is_one_way: record.one_way.is_some(),
        surface_speed: record.surface_speed,
        layers: record.layers,
        tag: record.tag,
        sensor: record.is_sensor,
        ..ObstacleState::new(ShapeKind::Chain, 0.0)
    };
    let checked = state.placed(state.position, state.angle)?;
    ensure_finite(&[state.last_turn])?;
    ensure(checked.angle == state.angle && checked.one_way.distance(state.one_way) < 1e-3)?;
    Ok(state)
}
