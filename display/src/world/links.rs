//! Listing a world's links.

use carom::{Link, LinkId, LinkKind, Thing, Vec2, overlap::Rect};
use embedded_graphics::pixelcolor::PixelColor;

use super::view::{View, hull};
use crate::{Error, Line, ShapesView};

/// In pixels.
const DASH: f32 = 3.0;

pub(super) fn list<C: PixelColor>(view: &View<C>, list: &mut ShapesView<C>) -> Result<(), Error> {
    for (id, link) in view.world.links() {
        if let Some(ends) = ends(view, id, &link) {
            list_one(view, list, id, link, ends)?;
        }
    }
    Ok(())
}

/// Lists the links that lie across a wrapping edge again, on the other side.
pub(super) fn list_copies<C: PixelColor>(
    view: &View<C>,
    list: &mut ShapesView<C>,
) -> Result<(), Error> {
    for (id, link) in view.world.links() {
        if let Some([from, to]) = ends(view, id, &link) {
            let bounds = hull(
                Rect {
                    min: from,
                    max: from,
                },
                to,
            );
            view.for_each_wrap(bounds, &mut |shift| {
                list_one(view, list, id, link, [from + shift, to + shift])
            })?;
        }
    }
    Ok(())
}

/// In the world. If the link reaches across an edge that wraps, the second is beyond that edge.
#[inline(never)]
fn ends<C>(view: &View<C>, id: LinkId, link: &Link) -> Option<[Vec2; 2]> {
    let place = |end| match end {
        Thing::Ball(id) => Some(view.world.ball(id).ok()?.position_at(view.style.fraction)),
        Thing::Point(point) => Some(point),
        _ => None,
    };
    let [from, to] = link.ends().map(place);
    Some([from?, to? + view.world.link_wrap(id).unwrap_or_default()])
}

#[inline(never)]
fn list_one<C: PixelColor>(
    view: &View<C>,
    list: &mut ShapesView<C>,
    id: LinkId,
    link: Link,
    ends: [Vec2; 2],
) -> Result<(), Error> {
    let [from, to] = ends.map(|end| view.camera.to_screen(end));
    let colour = match view.style.link_colours {
        _ if !view.shows(from, to, 0.0) => None,
        Some(colour) => colour(id, link),
        None => Some(view.style.link),
    };
    let Some(colour) = colour else {
        return Ok(());
    };
    list.add(line_of(
        link.kind(),
        [from, to],
        view.camera.scale(),
        colour,
    ))
}

/// The line that stands for a link between two points of the panel.
#[inline]
pub(super) fn line_of<C: PixelColor>(
    kind: LinkKind,
    [from, to]: [Vec2; 2],
    scale: f32,
    colour: C,
) -> Line<C> {
    let line = Line::new(from, to, colour);
    match kind {
        LinkKind::Rod => line.with_width((2.0 * scale).min(2.0)),
        LinkKind::Spring => line.with_dashes(DASH),
        _ => line,
    }
}
