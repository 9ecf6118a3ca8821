//! Ways to show a world on the panel: the renderer, crisp or smooth, and the usual one.

use crate::panel::{self, Panel};
use crate::{Carom, accept};
use carom::{World, WorldView};
use carom_display::{Camera, Renderer, Shapes, ShapesView, WorldStyle};
use core::convert::Infallible;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use probe::{Probe, scene};

/// All the memory of a way to draw.
pub trait Painter {
    fn paint(&mut self, world: &WorldView);
}

/// Measures the drawing of each step of the scene that the benchmark sends, and ends the program.
pub fn watch<const BALLS: usize>(world: &mut World<BALLS>, painter: &mut impl Painter) -> ! {
    let mut probe = Probe::start();
    scene::watch(&mut Carom(world), &mut probe, |carom| {
        painter.paint(carom.0)
    });
    probe.count("drawing bytes", size_of_val(painter) as u32);
    probe.finish()
}

/// Lists shapes, and has the renderer send what changed.
pub struct Rendered<const SLOTS: usize> {
    shapes: Shapes<Rgb565, SLOTS>,
    renderer: Renderer<Rgb565, SLOTS>,
    buffer: [Rgb565; 2 * panel::WIDTH],
}

impl<const SLOTS: usize> Rendered<SLOTS> {
    #[expect(clippy::new_without_default, reason = "it must never be on the stack")]
    pub const fn new() -> Self {
        Self {
            shapes: Shapes::new(),
            renderer: Renderer::new(),
            buffer: [Rgb565::BLACK; 2 * panel::WIDTH],
        }
    }

    pub fn show(&mut self, background: Rgb565, list: impl FnOnce(&mut ShapesView<Rgb565>)) {
        self.shapes.clear();
        list(&mut self.shapes);
        accept((self.renderer).present(&self.shapes, background, &mut self.buffer, &mut Panel));
    }
}

impl<const SLOTS: usize> Painter for Rendered<SLOTS> {
    fn paint(&mut self, world: &WorldView) {
        self.show(Rgb565::BLACK, |shapes| {
            accept(shapes.add_world(world, Camera::new(), &WorldStyle::new()));
        });
    }
}

/// The same, with blended edges and shaded balls.
pub struct Smooth<const SLOTS: usize>(Rendered<SLOTS>);

impl<const SLOTS: usize> Smooth<SLOTS> {
    #[expect(clippy::new_without_default, reason = "it must never be on the stack")]
    pub const fn new() -> Self {
        Self(Rendered::new())
    }
}

impl<const SLOTS: usize> Painter for Smooth<SLOTS> {
    fn paint(&mut self, world: &WorldView) {
        let style = WorldStyle::new().with_smooth_edges().with_shading();
        self.0.show(Rgb565::BLACK, |shapes| {
            accept(shapes.add_world(world, Camera::new(), &style));
        });
    }
}

/// Clears a frame buffer, draws embedded-graphics circles in it, and sends it all.
pub struct Buffered([[Rgb565; panel::WIDTH]; panel::HEIGHT]);

impl Buffered {
    #[expect(clippy::new_without_default, reason = "it must never be on the stack")]
    pub const fn new() -> Self {
        Self([[Rgb565::BLACK; panel::WIDTH]; panel::HEIGHT])
    }
}

impl Painter for Buffered {
    fn paint(&mut self, world: &WorldView) {
        const COLOURS: [Rgb565; 4] = [Rgb565::RED, Rgb565::YELLOW, Rgb565::GREEN, Rgb565::CYAN];
        self.0.as_flattened_mut().fill(Rgb565::BLACK);
        for (id, ball) in world.balls() {
            let centre = Point::new(ball.position().x as i32, ball.position().y as i32);
            let circle = Circle::with_center(centre, (2.0 * ball.radius()) as u32);
            let style = PrimitiveStyle::with_fill(COLOURS[id.index() % COLOURS.len()]);
            accept(circle.into_styled(style).draw(self));
        }
        let pixels = self.0.as_flattened().iter().copied();
        accept(Panel.fill_contiguous(&Panel.bounding_box(), pixels));
    }
}

impl OriginDimensions for Buffered {
    fn size(&self) -> Size {
        panel::SIZE
    }
}

impl DrawTarget for Buffered {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb565>>,
    {
        (pixels.into_iter()).try_for_each(|Pixel(point, colour)| {
            self.fill_solid(&Rectangle::new(point, Size::new_equal(1)), colour)
        })
    }

    // A filled circle comes as one call for each row, so this is the fast path.
    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb565) -> Result<(), Infallible> {
        let clip = |range: core::ops::Range<i32>, length: usize| {
            let [start, end] = [range.start, range.end].map(|at| at.clamp(0, length as i32));
            start as usize..end as usize
        };
        for row in &mut self.0[clip(area.rows(), panel::HEIGHT)] {
            row[clip(area.columns(), panel::WIDTH)].fill(colour);
        }
        Ok(())
    }
}
