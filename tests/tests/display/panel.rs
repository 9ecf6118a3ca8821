//! A display that records what it is sent.

use std::fmt::Debug;

use carom_display::{Background, Blend, Renderer, Shape, Shapes, ShapesView};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};

/// Any of embedded-graphics' colour types.
pub trait Colour: Blend + Debug + Sync {}

impl<C: Blend + Debug + Sync> Colour for C {}

pub const SLOTS: usize = 1024;

#[derive(Debug, PartialEq)]
pub struct BusFault;

pub struct Panel<C> {
    pub bounds: Rectangle,
    /// `None` until a pixel is first written.
    pub pixels: Vec<Option<C>>,
    /// What was sent since [`Panel::forget`].
    pub windows: Vec<Rectangle>,
    pub writes: Vec<(usize, C)>,
    /// How many more windows get through before one fails.
    pub fails_after: Option<usize>,
}

impl<C: Colour> Panel<C> {
    pub fn new(bounds: Rectangle) -> Self {
        let pixels = vec![None; (bounds.size.width * bounds.size.height) as usize];
        Self {
            bounds,
            pixels,
            windows: Vec::new(),
            writes: Vec::new(),
            fails_after: None,
        }
    }

    pub fn sized(width: u32, height: u32) -> Self {
        Self::new(Rectangle::new(Point::zero(), Size::new(width, height)))
    }

    /// What a new renderer draws.
    pub fn fresh(
        shapes: &ShapesView<C>,
        background: impl Background<C>,
        bounds: Rectangle,
    ) -> Self {
        let mut panel = Self::new(bounds);
        let mut buffer = vec![Rgb888::RED.into(); panel.pixels.len()];
        Renderer::<C, SLOTS>::new()
            .present(shapes, background, &mut buffer, &mut panel)
            .unwrap();
        panel
    }

    pub fn at(&self, point: Point) -> C {
        self.pixels[self.index(point)].unwrap()
    }

    /// What the windows cost on a MIPI panel.
    pub fn bytes(&self) -> usize {
        11 * self.windows.len() + 2 * self.writes.len()
    }

    pub fn forget(&mut self) {
        self.windows.clear();
        self.writes.clear();
    }

    fn index(&self, point: Point) -> usize {
        assert!(self.bounds.contains(point), "{point} is off the panel");
        let Point { x, y } = point - self.bounds.top_left;
        (y * self.bounds.size.width as i32 + x) as usize
    }
}

impl<C> Dimensions for Panel<C> {
    fn bounding_box(&self) -> Rectangle {
        self.bounds
    }
}

impl<C: Colour> DrawTarget for Panel<C> {
    type Color = C;
    type Error = BusFault;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), BusFault> {
        for Pixel(point, colour) in pixels {
            let index = self.index(point);
            self.pixels[index] = Some(colour);
            self.writes.push((index, colour));
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: C) -> Result<(), BusFault> {
        self.draw_iter(area.points().map(|point| Pixel(point, colour)))
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), BusFault>
    where
        I: IntoIterator<Item = C>,
    {
        match self.fails_after.take() {
            Some(0) => {
                // A broken transfer may leave anything anywhere.
                self.pixels.fill(None);
                return Err(BusFault);
            }
            left => self.fails_after = left.map(|left| left - 1),
        }
        let colours: Vec<C> = colours.into_iter().collect();
        assert_eq!(colours.len() as u32, area.size.width * area.size.height);
        self.windows.push(*area);
        self.draw_iter(
            area.points()
                .zip(colours)
                .map(|(point, colour)| Pixel(point, colour)),
        )
    }
}

/// A list, a renderer and a panel, on black.
pub struct Screen<C: 'static> {
    pub shapes: Shapes<C, SLOTS>,
    pub renderer: Renderer<C, SLOTS>,
    pub panel: Panel<C>,
}

impl<C: Colour> Screen<C> {
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            shapes: Shapes::new(),
            renderer: Renderer::new(),
            panel: Panel::sized(width, height),
        }
    }

    pub fn smooth(width: u32, height: u32) -> Self {
        let mut screen = Self::new(width, height);
        screen.shapes.set_smooth(true);
        screen
    }

    pub fn add(&mut self, shape: impl Shape<C>) -> &mut Self {
        self.shapes.add(shape).unwrap();
        self
    }

    /// Presents the list through a buffer of two rows, empties it, and returns the bytes sent.
    pub fn show(&mut self) -> usize {
        let black = C::from(Rgb888::BLACK);
        let mut buffer = vec![black; 2 * self.panel.bounds.size.width as usize];
        self.panel.forget();
        self.renderer
            .present(&self.shapes, black, &mut buffer, &mut self.panel)
            .unwrap();
        self.shapes.clear();
        self.panel.bytes()
    }

    /// Shows the list, and returns the pixels that are not black, row by row.
    pub fn lit(&mut self) -> Vec<Point> {
        self.show();
        let black = C::from(Rgb888::BLACK);
        self.panel
            .bounds
            .points()
            .filter(|&point| self.panel.at(point) != black)
            .collect()
    }

    /// Shows the list, and checks it against rows of `.` for black and `#` for anything else.
    #[track_caller]
    pub fn assert_picture(&mut self, expected: &[&str]) {
        self.show();
        let black = Some(C::from(Rgb888::BLACK));
        let rows = self
            .panel
            .pixels
            .chunks(self.panel.bounds.size.width as usize);
        let rows: Vec<String> = rows
            .map(|row| {
                row.iter()
                    .map(|&pixel| if pixel == black { '.' } else { '#' })
                    .collect()
            })
            .collect();
        assert!(rows == expected, "the panel shows\n{}", rows.join("\n"));
    }
}
