//! Listing a world's bodies.

use core::f32::consts::SQRT_2;

use carom::{Body, BodyId, BodyPart, Vec2, overlap::Rect};
use embedded_graphics::pixelcolor::PixelColor;

use super::view::{Pass, View, hull};
use super::{Look, balls::list_sprite};
use crate::{Disc, Error, Line, Polygon, ShapesView};

/// How far the outline of a sharp corner may stick out, in the panel's pixels.
const LONGEST_MITRE: f32 = 2.0;
/// A sprite's middle is within a body's reach, and its corners within √2 reaches of that.
const SPRITE_REACH: f32 = 1.0 + SQRT_2;

/// Where a body's own points show on the panel.
#[derive(Clone, Copy)]
struct Placing {
    centre: Vec2,
    /// Along the body's x axis, and as long as the camera's scale.
    heading: Vec2,
    scale: f32,
}

impl Placing {
    fn place(self, point: Vec2) -> Vec2 {
        self.centre + self.heading * point.x + self.heading.perpendicular() * point.y
    }
}

pub(super) fn list<C: PixelColor>(
    view: &View<C>,
    list: &mut ShapesView<C>,
    pass: Pass,
) -> Result<(), Error> {
    let (style, camera) = (view.style, view.camera);
    let in_reaches = style.body_looks.map_or(1.0, |_| SPRITE_REACH);
    for (id, body) in view.world.bodies() {
        let (position, reach) = (body.position_at(style.fraction), body.reach() * in_reaches);
        let bounds = Rect::from_centre(position, [2.0 * reach; 2]);
        view.for_each_shift(pass, bounds, &mut |shift| {
            let centre = camera.to_screen(position + shift);
            if view.shows(centre, centre, reach * camera.scale().abs() + LONGEST_MITRE) {
                list.all_or_nothing(|list| list_one(view, list, id, body, centre))?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn list_one<C: PixelColor>(
    view: &View<C>,
    list: &mut ShapesView<C>,
    id: BodyId,
    body: Body,
    centre: Vec2,
) -> Result<(), Error> {
    let (style, scale) = (view.style, view.camera.scale());
    let (parts, angle) = (
        view.world.body_parts(id).unwrap_or_default(),
        body.angle_at(style.fraction),
    );
    let heading = Vec2::from_angle(angle, scale);
    let placing = Placing {
        centre,
        heading,
        scale,
    };
    let mut picture = |sprite, angle| {
        let bounds = bounds(parts);
        let radius = 0.5 * bounds.size().x.max(bounds.size().y) * scale;
        list_sprite(list, sprite, placing.place(bounds.centre()), radius, angle)
    };
    match style.body_looks.map_or(Look::Plain, |look| look(id, body)) {
        Look::Plain => {}
        Look::Sprite(sprite) => return picture(sprite, angle),
        Look::UprightSprite(sprite) => return picture(sprite, 0.0),
        Look::Hidden => return Ok(()),
    }
    let colour = match style.body_colours {
        Some(colour) => colour(id, body),
        None => style.palette[id.index() % style.palette.len()],
    };
    // Only a lone circle looks the same at every angle, and so needs a mark.
    if let [part] = parts
        && let &[point] = part.points()
    {
        let mut disc = Disc::new(placing.place(point), part.radius() * scale, colour);
        disc = if style.is_shaded {
            disc.with_shading()
        } else {
            disc
        };
        disc = (style.body_outline).map_or(disc, |outline| disc.with_outline(outline));
        let mark = (style.mark.or(style.body_outline)).filter(|_| !body.has_locked_angle());
        return list.add(mark.map_or(disc, |mark| disc.with_mark(angle, mark)));
    }
    // All outlines lie behind all parts, so that none shows between two of them.
    let outline = style.body_outline.map(|outline| (outline, 1.0));
    for (colour, growth) in outline.into_iter().chain([(colour, 0.0)]) {
        for part in parts {
            list_part(list, part, placing, growth, colour)?;
        }
    }
    Ok(())
}

/// A part, grown all round by `growth` of the panel's pixels.
fn list_part<C: PixelColor>(
    list: &mut ShapesView<C>,
    part: &BodyPart,
    placing: Placing,
    growth: f32,
    colour: C,
) -> Result<(), Error> {
    let radius = part.radius() * placing.scale + growth;
    match *part.points() {
        [centre] => list.add(Disc::new(placing.place(centre), radius, colour)),
        [from, to] => {
            let line = Line::new(placing.place(from), placing.place(to), colour);
            list.add(line.with_width(2.0 * radius))
        }
        ref corners => {
            let grown = corners.iter().enumerate().map(|(number, &corner)| {
                if growth == 0.0 {
                    corner
                } else {
                    corner + mitre(corners, number) * (growth / placing.scale)
                }
            });
            list.add(Polygon::new(
                grown.map(|corner| placing.place(corner)),
                colour,
            ))
        }
    }
}

/// How a corner of a convex polygon moves as the sides on both hands of it move out by 1.
fn mitre(corners: &[Vec2], number: usize) -> Vec2 {
    let count = corners.len();
    let [before, corner, after] = [count - 1, 0, 1].map(|ahead| corners[(number + ahead) % count]);
    let winding = corners
        .windows(2)
        .map(|side| (side[0] - corner).cross(side[1] - corner));
    let outward = -1f32.copysign(winding.sum());
    let [first, second] =
        [corner - before, after - corner].map(|side| side.normalise().perpendicular() * outward);
    // It has a part of 1 along each normal. The divisor is 0 only at a needle's point.
    ((first + second) / (1.0 + first.dot(second)).max(f32::EPSILON)).limit(LONGEST_MITRE)
}

/// The box round a body while its angle is 0, from its centre of mass.
fn bounds(parts: &[BodyPart]) -> Rect {
    let mut extremes = parts.iter().flat_map(|part| {
        let corner = Vec2::new(part.radius(), part.radius());
        (part.points().iter()).flat_map(move |&point| [point - corner, point + corner])
    });
    let first = extremes.next().unwrap_or_default();
    extremes.fold(Rect::from_corner(first, Vec2::ZERO), hull)
}
