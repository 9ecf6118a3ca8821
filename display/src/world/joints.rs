//! Listing a world's joints: as lines behind its bodies, and as pins in front of them.

use carom::{Joint, JointKind, LinkKind, Thing, Vec2, overlap::Rect};
use embedded_graphics::pixelcolor::PixelColor;

use super::links::line_of;
use super::view::{Pass, View, hull};
use crate::{Disc, Error, ShapesView};

/// In the world's pixels. A pin is never magnified.
const PIN_RADIUS: f32 = 1.5;

pub(super) fn list_lines<C: PixelColor>(
    view: &View<C>,
    list: &mut ShapesView<C>,
    pass: Pass,
) -> Result<(), Error> {
    for_each(view, pass, &mut |kind, [from, to], colour| {
        let drawn_as = match kind {
            JointKind::Rod | JointKind::Slider | JointKind::Wheel => LinkKind::Rod,
            JointKind::Rope => LinkKind::Rope,
            JointKind::Spring => LinkKind::Spring,
            _ => return Ok(()),
        };
        list.add(line_of(drawn_as, [from, to], view.camera.scale(), colour))
    })
}

pub(super) fn list_pins<C: PixelColor>(
    view: &View<C>,
    list: &mut ShapesView<C>,
    pass: Pass,
) -> Result<(), Error> {
    let radius = PIN_RADIUS * view.camera.scale().min(1.0);
    for_each(view, pass, &mut |kind, [anchor, _], colour| {
        if matches!(kind, JointKind::Rod | JointKind::Rope | JointKind::Spring) {
            return Ok(());
        }
        let pin = Disc::new(anchor, radius, colour);
        list.add((view.style.body_outline).map_or(pin, |outline| pin.with_outline(outline)))
    })
}

/// Takes a joint's kind, its anchors on the panel, and its colour.
type Visit<'a, C> = &'a mut dyn FnMut(JointKind, [Vec2; 2], C) -> Result<(), Error>;

/// Visits each joint that may show.
fn for_each<C: PixelColor>(view: &View<C>, pass: Pass, visit: Visit<C>) -> Result<(), Error> {
    for (id, joint) in view.world.joints() {
        let colour = match view.style.joint_colours {
            Some(colour) => colour(id, joint),
            None => Some(view.style.link),
        };
        let Some(colour) = colour else {
            continue;
        };
        let ends = anchors(view, &joint);
        let bounds = hull(Rect::from_corner(ends[0], Vec2::ZERO), ends[1]);
        view.for_each_shift(pass, bounds.inset(-PIN_RADIUS), &mut |shift| {
            let [from, to] = ends.map(|end| view.camera.to_screen(end + shift));
            if view.shows(from, to, PIN_RADIUS) {
                visit(joint.kind(), [from, to], colour)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Where its anchors are in the world, at the moment shown.
fn anchors<C>(view: &View<C>, joint: &Joint) -> [Vec2; 2] {
    let (anchors, ends) = (joint.anchors(), joint.ends());
    if view.style.fraction == 1.0 {
        return anchors;
    }
    [0, 1].map(|end| anchors[end] + way_back(view, ends[end], anchors[end]).unwrap_or_default())
}

/// From where a point of a thing is now to where it was at the moment shown.
fn way_back<C>(view: &View<C>, thing: Thing, point: Vec2) -> Option<Vec2> {
    let fraction = view.style.fraction;
    match thing {
        Thing::Ball(id) => {
            let ball = view.world.ball(id).ok()?;
            Some(ball.position_at(fraction) - ball.position())
        }
        Thing::Body(id) => {
            let body = view.world.body(id).ok()?;
            let arm = view.short_way(point - body.position());
            let turned = arm.rotate(body.angle_at(fraction) - body.angle());
            Some(body.position_at(fraction) - body.position() + turned - arm)
        }
        _ => None,
    }
}
