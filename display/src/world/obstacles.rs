//! Listing a world's obstacles, and the ground under its chains.

use carom::{ObstacleId, ObstacleState, ShapeKind, Vec2, overlap::Rect};
use embedded_graphics::pixelcolor::PixelColor;

use super::view::{AnyView, hull};
use crate::{Disc, Error, Ground, Line, Polygon, Ring, ShapesView};

pub(super) fn list_ground<C: PixelColor>(
    view: &AnyView<C>,
    list: &mut ShapesView<C>,
) -> Result<(), Error> {
    let Some(colour_of) = view.style.ground_colours else {
        return Ok(());
    };
    let chains = (view.world.obstacles()).filter(|(_, state)| state.shape() == ShapeKind::Chain);
    for (id, state) in chains {
        let Some(colour) = colour_of(id, state) else {
            continue;
        };
        let mut in_view = None;
        for (number, [from, to]) in segments(points(view, id, &state)).enumerate() {
            if view.shows_under(from, to) {
                in_view.get_or_insert(number..number).end = number + 2;
            }
        }
        if let Some(range) = in_view {
            let points = points(view, id, &state).take(range.end).skip(range.start);
            list.add(Ground::new(points, colour))?;
        }
    }
    Ok(())
}

pub(super) fn list_solid<C: PixelColor>(
    view: &AnyView<C>,
    list: &mut ShapesView<C>,
) -> Result<(), Error> {
    list_some(view, list, false)
}

pub(super) fn list_thin<C: PixelColor>(
    view: &AnyView<C>,
    list: &mut ShapesView<C>,
) -> Result<(), Error> {
    list_some(view, list, true)
}

#[inline(never)]
fn list_some<C: PixelColor>(
    view: &AnyView<C>,
    list: &mut ShapesView<C>,
    thin: bool,
) -> Result<(), Error> {
    for (id, state) in view.world.obstacles() {
        let is_chain = matches!(state.shape(), ShapeKind::Chain | ShapeKind::ClosedChain);
        let is_round = matches!(state.shape(), ShapeKind::HollowCircle | ShapeKind::Arc);
        if (is_chain || is_round) != thin {
            continue;
        }
        let colour = match view.style.obstacle_colours {
            Some(colour) => colour(id, state),
            None => Some(view.style.obstacle),
        };
        match colour {
            Some(colour) if is_chain => list_chain(view, list, id, &state, colour)?,
            Some(colour) if is_round => list_round(view, list, id, &state, colour)?,
            Some(colour) => list_filled(view, list, id, &state, colour)?,
            None => {}
        }
    }
    Ok(())
}

fn list_chain<C: PixelColor>(
    view: &AnyView<C>,
    list: &mut ShapesView<C>,
    id: ObstacleId,
    state: &ObstacleState,
    colour: C,
) -> Result<(), Error> {
    let points = points(view, id, state);
    let closing = (points.clone()).take((state.shape() == ShapeKind::ClosedChain).into());
    segments(points.chain(closing))
        .filter(|&[from, to]| view.shows(from, to, 0.0))
        .try_for_each(|[from, to]| {
            list.add(Line::new(from, to, colour).with_dashes(state.is_sensor().into()))
        })
}

/// A hollow circle, or an arc.
fn list_round<C: PixelColor>(
    view: &AnyView<C>,
    list: &mut ShapesView<C>,
    id: ObstacleId,
    state: &ObstacleState,
    colour: C,
) -> Result<(), Error> {
    let (mut points, radius) = (
        points(view, id, state),
        state.radius() * view.camera.scale(),
    );
    let Some(centre) = points.next().filter(|&at| view.shows(at, at, radius)) else {
        return Ok(());
    };
    // As a chain's line does, it lies half on each side of the wall.
    let mut ring = Ring::new(centre, radius + 0.5, colour);
    if let Some((first, last)) = points.next().zip(points.next()) {
        ring = ring.with_ends(first - centre, last - centre);
    }
    list.add(if state.is_sensor() {
        ring.with_stipple()
    } else {
        ring
    })
}

fn list_filled<C: PixelColor>(
    view: &AnyView<C>,
    list: &mut ShapesView<C>,
    id: ObstacleId,
    state: &ObstacleState,
    colour: C,
) -> Result<(), Error> {
    let (mut points, radius) = (
        points(view, id, state),
        state.radius() * view.camera.scale(),
    );
    let Some(first) = points.next() else {
        return Ok(());
    };
    if view.camera.panel().is_some() {
        let bounds = (points.clone()).fold(
            Rect {
                min: first,
                max: first,
            },
            hull,
        );
        if !view.shows(bounds.min, bounds.max, radius) {
            return Ok(());
        }
    }
    if state.shape() == ShapeKind::Polygon {
        let polygon = Polygon::new([first].into_iter().chain(points), colour);
        return list.add(if state.is_sensor() {
            polygon.with_stipple()
        } else {
            polygon
        });
    }
    // A circle has one point, and a capsule two.
    match (points.next(), state.is_sensor()) {
        (None, false) => list.add(Disc::new(first, radius, colour)),
        (Some(last), false) => list.add(Line::new(first, last, colour).with_width(2.0 * radius)),
        (last, true) => list_stippled(list, first, last, radius, colour),
    }
}

/// Where an obstacle's points show at the moment shown.
fn points<'a, C>(
    view: &'a AnyView<C>,
    id: ObstacleId,
    state: &'a ObstacleState,
) -> impl Iterator<Item = Vec2> + Clone + 'a {
    let points = view.world.obstacle_points(id).into_iter().flatten();
    points.map(|point| place(view, point, state))
}

#[inline(never)]
fn place<C>(view: &AnyView<C>, point: Vec2, state: &ObstacleState) -> Vec2 {
    let (pivot, fraction) = (state.position(), view.style.fraction);
    if fraction == 1.0 {
        return view.camera.to_screen(point);
    }
    let turn = state.angle_at(fraction) - state.angle();
    let turned = if turn == 0.0 {
        point
    } else {
        pivot + (point - pivot).rotate(turn)
    };
    (view.camera).to_screen(turned + (state.position_at(fraction) - pivot))
}

/// Each point with the next.
fn segments(mut points: impl Iterator<Item = Vec2>) -> impl Iterator<Item = [Vec2; 2]> {
    let mut from = points.next().unwrap_or_default();
    points.map(move |to| [core::mem::replace(&mut from, to), to])
}

/// A circle, or a capsule if it has a last point. Its parts merge, since every stipple is on the
/// same chessboard.
fn list_stippled<C: PixelColor>(
    list: &mut ShapesView<C>,
    first: Vec2,
    last: Option<Vec2>,
    radius: f32,
    colour: C,
) -> Result<(), Error> {
    let end = |centre| {
        Ring::new(centre, radius, colour)
            .with_width(radius + 1.0)
            .with_stipple()
    };
    list.add(end(first))?;
    let Some(last) = last else {
        return Ok(());
    };
    list.add(end(last))?;
    let across = (first - last).normalise().perpendicular() * radius;
    let corners = [last - across, last + across, first + across, first - across];
    list.add(Polygon::new(corners, colour).with_stipple())
}
