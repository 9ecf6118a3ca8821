//! Listing a whole world in one call.

mod balls;
mod bodies;
mod integer;
mod joints;
mod links;
mod obstacles;
mod scene;
mod style;
mod view;

use carom::{AnyWorld, AsWorld, IntegerWorldView, WorldView};
use embedded_graphics::pixelcolor::PixelColor;

pub use self::scene::SceneLooks;
pub use self::style::{Look, WorldStyle};
use self::view::{Pass, View};
use crate::{Camera, Error, ShapesView};

impl<C: PixelColor> ShapesView<C> {
    /// Lists a world as `camera` sees it: from back to front, its ground, solid obstacles, links,
    /// bodies, balls and thin walls. Sensors are stippled or dotted, springs dashed, and rods bolder than
    /// ropes. A camera that [knows its panel](Camera::with_panel) leaves out what is not in view.
    ///
    /// | Thing | Slots |
    /// | --- | --- |
    /// | Ball, circle | 1 |
    /// | A ball with a sprite | up to 3 |
    /// | Link, capsule, each segment of a chain | 2 |
    /// | Hollow circle, arc | 3, 4 |
    /// | Polygon, the ground under a chain | 1, and 1 for each corner |
    /// | A body that is one circle | 1, or 2 if its mark and its outline differ in colour |
    /// | Each part of another body | as for such an obstacle, and twice that with an outline |
    /// | A body with a sprite | up to 3 |
    /// | Hinge, weld: a pin | 1 |
    /// | Rod, rope or spring on a body | 2 |
    /// | Slider, wheel: a pin, and a line to where it began | 3 |
    /// | A sensor that is a circle, or a capsule | 3, or 11 |
    ///
    /// A ball, body, link or joint that lies across an edge that wraps shows on the other side too,
    /// if there are slots to spare. Those copies give way to whatever is added later, so they never
    /// make a list or a renderer too small. The copies of all of a list's worlds are drawn together,
    /// behind the balls of the first that has any.
    ///
    /// It takes an [`IntegerWorld`](carom::IntegerWorld) too, and then uses no float for each ball,
    /// unless the style has marks or asks a function about balls, or the scale is over 7.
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
    #[inline(always)]
    pub fn add_world(
        &mut self,
        world: &(impl AsWorld + ?Sized),
        camera: Camera,
        style: &WorldStyle<'_, C>,
    ) -> Result<(), Error> {
        match world.as_world() {
            AnyWorld::Float(world) => {
                self.add_float_world(View::new(world, camera, style), body_lister(world))
            }
            AnyWorld::Integer(world) => self.add_integer_world(View::new(world, camera, style)),
        }
    }

    fn add_float_world(
        &mut self,
        view: View<C, &WorldView>,
        bodies: BodyLister<C>,
    ) -> Result<(), Error> {
        self.add_between_obstacles(
            &view,
            |list| {
                links::list(&view, list)?;
                bodies(&view, list, Pass::Originals)
            },
            |list| balls::list(&view, list),
            |list| {
                links::list_copies(&view, list)?;
                bodies(&view, list, Pass::Copies)?;
                balls::list_copies(&view, list)
            },
        )
    }

    fn add_integer_world(&mut self, view: View<C, &IntegerWorldView>) -> Result<(), Error> {
        self.add_between_obstacles(
            &view,
            |_| Ok(()),
            |list| integer::list(&view, list),
            |list| integer::list_copies(&view, list),
        )
    }

    /// Lists a world's obstacles, and has the three functions list the rest in their places.
    #[inline(always)]
    fn add_between_obstacles(
        &mut self,
        view: &View<C, impl AsWorld>,
        behind_balls: impl FnOnce(&mut Self) -> Result<(), Error>,
        balls: impl FnOnce(&mut Self) -> Result<(), Error>,
        copies: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let view = View::new(view.world.as_world(), view.camera, view.style);
        let own = self.smoother().filter(|_| self.is_smooth());
        self.use_smoother(view.style.smoother.or(own));
        let outcome = self.all_or_nothing(|list| {
            obstacles::list_ground(&view, list)?;
            obstacles::list_solid(&view, list)?;
            behind_balls(list)?;
            let place_of_copies = list.mark();
            balls(list)?;
            // In front, or the outline of a ball that rests on one would cut it.
            obstacles::list_thin(&view, list)?;
            if view.wraps() {
                list.add_spare(place_of_copies, copies);
            }
            Ok(())
        });
        self.use_smoother(own);
        outcome
    }
}

type BodyLister<C> = fn(&View<C>, &mut ShapesView<C>, Pass) -> Result<(), Error>;

/// What lists a world's bodies and joints. The choice is inlined to where the world's type is
/// known, so that a program with no room for bodies need not link their drawing.
#[inline(always)]
fn body_lister<C: PixelColor>(world: &WorldView) -> BodyLister<C> {
    if world.body_capacity() == 0 {
        return |_, _, _| Ok(());
    }
    |view, list, pass| {
        joints::list_lines(view, list, pass)?;
        bodies::list(view, list, pass)?;
        joints::list_pins(view, list, pass)
    }
}
