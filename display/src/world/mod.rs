//! Listing a whole world in one call.

mod balls;
mod links;
mod obstacles;
mod style;
mod view;

use carom::WorldView;
use embedded_graphics::pixelcolor::PixelColor;

pub use self::style::{Look, WorldStyle};
use self::view::View;
use crate::{Camera, Error, ShapesView};

impl<C: PixelColor> ShapesView<C> {
    /// Lists a world as `camera` sees it: from back to front, its ground, solid obstacles, links,
    /// balls and thin walls. Sensors are stippled or dotted, springs dashed, and rods bolder than
    /// ropes. A camera that [knows its panel](Camera::with_panel) leaves out what is not in view.
    ///
    /// | Thing | Slots |
    /// | --- | --- |
    /// | Ball, circle | 1 |
    /// | A ball with a sprite | up to 3 |
    /// | Link, capsule, each segment of a chain | 2 |
    /// | Hollow circle, arc | 3, 4 |
    /// | Polygon, the ground under a chain | 1, and 1 for each corner |
    /// | A sensor that is a circle, or a capsule | 3, or 11 |
    ///
    /// A ball or a link that lies across an edge that wraps shows on the other side too, if there
    /// are slots to spare. Those copies give way to whatever is added later, so they never make a
    /// list or a renderer too small. The copies of all of a list's worlds are drawn together,
    /// behind the balls of the first that has any.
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
    /// [`Error::ListFull`], and the list is as it was, but for such copies.
    pub fn add_world(
        &mut self,
        world: &WorldView,
        camera: Camera,
        style: &WorldStyle<'_, C>,
    ) -> Result<(), Error> {
        let view = View::new(world, camera, style);
        let own = self.smoother().filter(|_| self.is_smooth());
        self.use_smoother(style.smoother.or(own));
        let outcome = self.all_or_nothing(|list| {
            obstacles::list_ground(&view, list)?;
            obstacles::list_solid(&view, list)?;
            links::list(&view, list)?;
            let behind_balls = list.mark();
            balls::list(&view, list)?;
            // In front, or the outline of a ball that rests on one would cut it.
            obstacles::list_thin(&view, list)?;
            if view.wraps() {
                list.add_spare(behind_balls, |list| {
                    links::list_copies(&view, list)?;
                    balls::list_copies(&view, list)
                });
            }
            Ok(())
        });
        self.use_smoother(own);
        outcome
    }
}
