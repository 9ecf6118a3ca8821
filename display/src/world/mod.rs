//! Listing a whole world in one call.

mod style;

use carom::{Ball, BallId, LinkKind, ObstacleId, ObstacleState, ShapeKind, Thing, Vec2, WorldView};
use embedded_graphics::pixelcolor::PixelColor;

pub use self::style::WorldStyle;
use crate::{Camera, Disc, Error, Line, Polygon, Ring, ShapesView};

/// In pixels.
const DASH: f32 = 3.0;

impl<C: PixelColor> ShapesView<C> {
    /// Lists a world as `camera` sees it: from back to front, its solid obstacles, links, balls and
    /// thin walls. Sensors are stippled or dotted, springs dashed, and rods bolder than ropes.
    ///
    /// | Thing | Slots |
    /// | --- | --- |
    /// | Ball, circle | 1 |
    /// | Link, capsule, each segment of a chain | 2 |
    /// | Polygon | 1, and 1 for each corner |
    /// | A sensor that is a circle, or a capsule | 3, or 11 |
    ///
    /// ```
    /// use carom::{Ball, Obstacle, World};
    /// use carom_display::{Camera, Shapes, WorldStyle};
    /// use embedded_graphics::pixelcolor::Rgb565;
    ///
    /// let mut world = World::<1, 1>::new();
    /// world.add_ball(Ball::new([50.0, 20.0], 8.0))?;
    /// world.add_obstacle(Obstacle::segment([0.0, 80.0], [100.0, 90.0]))?;
    ///
    /// let mut shapes = Shapes::<Rgb565, 3>::new();
    /// shapes.add_world(&world, Camera::new().with_scale(2.0), &WorldStyle::new())?;
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::ListFull`], and the list is as it was.
    pub fn add_world(
        &mut self,
        world: &WorldView,
        camera: Camera,
        style: &WorldStyle<'_, C>,
    ) -> Result<(), Error> {
        let view = View {
            world,
            camera,
            style,
            lag: (1.0 - style.fraction) / world.step_rate(),
        };
        let own = self.smoother().filter(|_| self.is_smooth());
        self.use_smoother(style.smoother.or(own));
        let outcome = self.all_or_nothing(|list| {
            view.obstacles(list, |shape| !is_thin(shape))?;
            view.links(list)?;
            match style.ball_colours {
                Some(colour) => view.balls(list, colour),
                None => view.balls(list, |id, _| {
                    style.palette[id.index() % style.palette.len()]
                }),
            }?;
            // In front, or the outline of a ball that rests on one would cut it.
            view.obstacles(list, is_thin)
        });
        self.use_smoother(own);
        outcome
    }
}

fn is_thin(shape: ShapeKind) -> bool {
    matches!(shape, ShapeKind::Chain | ShapeKind::ClosedChain)
}

struct View<'a, C: 'static> {
    world: &'a WorldView,
    camera: Camera,
    style: &'a WorldStyle<'a, C>,
    /// The seconds from the moment shown to the end of the last step.
    lag: f32,
}

impl<C: PixelColor> View<'_, C> {
    fn balls(
        &self,
        list: &mut ShapesView<C>,
        colour: impl Fn(BallId, Ball) -> C,
    ) -> Result<(), Error> {
        let WorldStyle {
            outline,
            mark,
            fraction,
            ..
        } = *self.style;
        let camera = self.camera;
        let disc = move |id, ball: Ball, centre| {
            let disc = Disc::new(
                camera.to_screen(centre),
                ball.radius() * camera.scale(),
                colour(id, ball),
            );
            if self.style.is_shaded {
                disc.with_shading()
            } else {
                disc
            }
        };
        if outline.is_none() && mark.is_none() && fraction == 1.0 {
            // In a loop of its own, the plainest style pays for no option.
            return self.discs(list, |id, ball| disc(id, ball, ball.position()));
        }
        self.discs(list, |id, ball| {
            let disc = disc(id, ball, ball.position_at(fraction));
            let disc = outline.map_or(disc, |outline| disc.with_outline(outline));
            mark.map_or(disc, |mark| {
                disc.with_mark(ball.angle() - ball.spin() * self.lag, mark)
            })
        })
    }

    #[inline(never)]
    fn discs(
        &self,
        list: &mut ShapesView<C>,
        disc: impl Fn(BallId, Ball) -> Disc<C>,
    ) -> Result<(), Error> {
        if list.is_smooth() {
            for (id, ball) in self.world.balls() {
                disc(id, ball).store_smooth(list)?;
            }
        } else {
            for (id, ball) in self.world.balls() {
                disc(id, ball).store_crisp(list)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn centre(&self, ball: &Ball) -> Vec2 {
        self.camera.to_screen(ball.position_at(self.style.fraction))
    }

    fn links(&self, list: &mut ShapesView<C>) -> Result<(), Error> {
        let place = |end| match end {
            Thing::Ball(id) => self.world.ball(id).ok().map(|ball| self.centre(&ball)),
            Thing::Point(point) => Some(self.camera.to_screen(point)),
            _ => None,
        };
        for (id, link) in self.world.links() {
            if let [Some(from), Some(to)] = link.ends().map(place) {
                let wrap = self.world.link_wrap(id).unwrap_or_default() * self.camera.scale();
                let line = Line::new(from, to + wrap, self.style.link);
                list.add(match link.kind() {
                    LinkKind::Rod => line.with_width((2.0 * self.camera.scale()).min(2.0)),
                    LinkKind::Spring => line.with_dashes(DASH),
                    _ => line,
                })?;
            }
        }
        Ok(())
    }

    fn obstacles(
        &self,
        list: &mut ShapesView<C>,
        is_wanted: fn(ShapeKind) -> bool,
    ) -> Result<(), Error> {
        for (id, state) in self.world.obstacles() {
            if !is_wanted(state.shape()) {
                continue;
            }
            let colour = match self.style.obstacle_colours {
                Some(colour) => colour(id, state),
                None => Some(self.style.obstacle),
            };
            if let Some(colour) = colour {
                self.obstacle(list, id, &state, colour)?;
            }
        }
        Ok(())
    }

    fn obstacle(
        &self,
        list: &mut ShapesView<C>,
        id: ObstacleId,
        state: &ObstacleState,
        colour: C,
    ) -> Result<(), Error> {
        let points = self.world.obstacle_points(id).into_iter().flatten();
        let points = points.map(|point| self.camera.to_screen(self.rewind(point, state)));
        let mut sides = points.clone().zip(points.clone().cycle().skip(1));
        let radius = state.radius() * self.camera.scale();
        match (state.shape(), state.is_sensor()) {
            (ShapeKind::Polygon, false) => list.add(Polygon::new(points, colour)),
            (ShapeKind::Polygon, true) => list.add(Polygon::new(points, colour).with_stipple()),
            (ShapeKind::Circle, false) => {
                sides.try_for_each(|(centre, _)| list.add(Disc::new(centre, radius, colour)))
            }
            (ShapeKind::Capsule, false) => sides.take(1).try_for_each(|(from, to)| {
                list.add(Line::new(from, to, colour).with_width(2.0 * radius))
            }),
            (ShapeKind::Circle | ShapeKind::Capsule, true) => {
                stippled_capsule(list, sides, radius, colour)
            }
            (shape, is_sensor) => {
                let count = points.count() - usize::from(shape == ShapeKind::Chain);
                sides.take(count).try_for_each(|(from, to)| {
                    list.add(Line::new(from, to, colour).with_dashes(is_sensor.into()))
                })
            }
        }
    }

    /// Where a point of an obstacle was at the moment shown.
    fn rewind(&self, point: Vec2, state: &ObstacleState) -> Vec2 {
        let (pivot, fraction) = (state.position(), self.style.fraction);
        let turn = state.angle_at(fraction) - state.angle();
        let turned = if turn == 0.0 {
            point
        } else {
            pivot + (point - pivot).rotate(turn)
        };
        turned + (state.position_at(fraction) - pivot)
    }
}

/// Its parts merge, since every stipple is on the same chessboard. A circle has one side, of no length.
fn stippled_capsule<C: PixelColor>(
    list: &mut ShapesView<C>,
    sides: impl Iterator<Item = (Vec2, Vec2)>,
    radius: f32,
    colour: C,
) -> Result<(), Error> {
    for (number, (from, to)) in sides.enumerate() {
        let end = Ring::new(from, radius, colour).with_width(radius + 1.0);
        list.add(end.with_stipple())?;
        if number == 1 {
            let across = (to - from).normalise().perpendicular() * radius;
            let corners = [from - across, from + across, to + across, to - across];
            list.add(Polygon::new(corners, colour).with_stipple())?;
        }
    }
    Ok(())
}
