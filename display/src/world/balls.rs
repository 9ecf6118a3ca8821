//! Listing a world's balls.

use core::f32::consts::SQRT_2;

use carom::{AsWorld, Ball, BallId, Vec2, overlap::Rect};
use embedded_graphics::pixelcolor::PixelColor;

use super::{Look, view::View};
use crate::{Disc, Error, Image, ShapesView, Sprite};

pub(super) fn list<C: PixelColor>(view: &View<C>, list: &mut ShapesView<C>) -> Result<(), Error> {
    if view.style.has_plain_balls() && view.camera.panel().is_none() {
        // In loops of their own, the plainest styles pay for no option.
        return if list.is_smooth() {
            let is_shaded = view.style.is_shaded;
            list_plain(
                view,
                #[inline(always)]
                move |disc| shaded_if(disc, is_shaded).store_smooth(list),
            )
        } else {
            list_plain(
                view,
                #[inline(always)]
                move |disc| disc.store_crisp(list),
            )
        };
    }
    list_any(view, list)
}

#[inline(never)]
fn list_plain<C: PixelColor>(
    view: &View<C>,
    mut store: impl FnMut(Disc<C>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (camera, palette) = (view.camera, view.style.palette);
    view.world.balls().try_for_each(|(id, ball)| {
        let (centre, radius) = (
            camera.to_screen(ball.position()),
            ball.radius() * camera.scale(),
        );
        store(Disc::new(
            centre,
            radius,
            palette[id.index() % palette.len()],
        ))
    })
}

#[inline(never)]
pub(super) fn list_any<C: PixelColor>(
    view: &View<C, impl AsWorld>,
    list: &mut ShapesView<C>,
) -> Result<(), Error> {
    let moment = Moment::of(view);
    for (id, ball) in view.world.as_world().balls() {
        list_one(view, list, id, ball, moment.position(&ball), moment)?;
    }
    Ok(())
}

/// Lists the balls that lie across a wrapping edge again, on the other side.
#[inline(never)]
pub(super) fn list_copies<C: PixelColor>(
    view: &View<C, impl AsWorld>,
    list: &mut ShapesView<C>,
) -> Result<(), Error> {
    let (moment, size) = (Moment::of(view), view.world.as_world().size());
    let reach = reach_in_radii(view);
    for (id, ball) in view.world.as_world().balls() {
        let (centre, reach) = (moment.position(&ball), ball.radius() * reach);
        let corner = Vec2::new(reach, reach);
        let (min, max) = (centre - corner, centre + corner);
        if min.x < 0.0 || min.y < 0.0 || max.x > size.x || max.y > size.y {
            view.for_each_wrap(Rect { min, max }, &mut |shift| {
                list_one(view, list, id, ball, centre + shift, moment)
            })?;
        }
    }
    Ok(())
}

/// The moment that is shown.
#[derive(Clone, Copy)]
struct Moment {
    /// How far through the last step it is, unless it is at the end.
    fraction: Option<f32>,
    /// The seconds from it to the end of the last step.
    lag: f32,
}

impl Moment {
    fn of<C>(view: &View<C, impl AsWorld>) -> Self {
        let fraction = view.style.fraction;
        Self {
            fraction: (fraction != 1.0).then_some(fraction),
            lag: (1.0 - fraction) / view.world.as_world().step_rate(),
        }
    }

    #[inline(always)]
    fn position(self, ball: &Ball) -> Vec2 {
        (self.fraction).map_or(ball.position(), |fraction| ball.position_at(fraction))
    }

    #[inline(always)]
    fn angle(self, ball: &Ball) -> f32 {
        ball.angle() - ball.spin() * self.lag
    }
}

/// How far a ball's picture may reach: a sprite's corners stick out.
#[inline(always)]
fn reach_in_radii<C>(view: &View<C, impl AsWorld>) -> f32 {
    if view.style.ball_looks.is_some() {
        SQRT_2
    } else {
        1.0
    }
}

#[inline(always)]
fn list_one<C: PixelColor>(
    view: &View<C, impl AsWorld>,
    list: &mut ShapesView<C>,
    id: BallId,
    ball: Ball,
    position: Vec2,
    moment: Moment,
) -> Result<(), Error> {
    let (style, camera) = (view.style, view.camera);
    let (centre, radius) = (camera.to_screen(position), ball.radius() * camera.scale());
    if camera.panel().is_some() && !view.shows(centre, centre, radius * reach_in_radii(view)) {
        return Ok(());
    }
    match style.ball_looks.map_or(Look::Plain, |look| look(id, ball)) {
        Look::Plain => {}
        Look::Sprite(sprite) => {
            return list_sprite(list, sprite, centre, radius, moment.angle(&ball));
        }
        Look::UprightSprite(sprite) => return list_sprite(list, sprite, centre, radius, 0.0),
        Look::Hidden => return Ok(()),
    }
    let colour = match style.ball_colours {
        Some(colour) => colour(id, ball),
        None => style.palette[id.index() % style.palette.len()],
    };
    let disc = shaded_if(Disc::new(centre, radius, colour), style.is_shaded);
    let disc = (style.outline).map_or(disc, |outline| disc.with_outline(outline));
    list.add((style.mark).map_or(disc, |mark| disc.with_mark(moment.angle(&ball), mark)))
}

#[inline(always)]
fn shaded_if<C: PixelColor>(disc: Disc<C>, is_shaded: bool) -> Disc<C> {
    if is_shaded { disc.with_shading() } else { disc }
}

#[inline(never)]
pub(super) fn list_sprite<C: PixelColor>(
    list: &mut ShapesView<C>,
    sprite: &'static Sprite<C>,
    centre: Vec2,
    radius: f32,
    angle: f32,
) -> Result<(), Error> {
    let size = sprite.size();
    let scale = 2.0 * radius / size.width.max(size.height) as f32;
    list.add(
        Image::from_centre(centre, sprite)
            .with_scale(scale)
            .with_angle(angle),
    )
}
