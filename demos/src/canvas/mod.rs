//! Drawing in a demo's units and inks, on any panel.

mod surface;
mod text;
mod world;

use carom::Vec2;
use carom::overlap::{Circle, Rect};
use carom_display::Camera;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

pub use self::surface::{Figure, Listing, Surface};
use crate::layout::Layout;
use crate::palette::{BACKGROUND, Ink, Pattern, YELLOW};

/// In pixels.
const DASH: u8 = 3;

/// Takes shapes from back to front. A filled shape hides what is behind it in any pattern.
pub struct Canvas<'a> {
    pub layout: Layout,
    surface: &'a mut dyn Surface,
    /// The point that shows at the panel's top left corner.
    origin: Vec2,
    readouts: u8,
}

impl<'a> Canvas<'a> {
    pub fn new(layout: Layout, surface: &'a mut dyn Surface) -> Self {
        Self {
            layout,
            surface,
            origin: Vec2::ZERO,
            readouts: 0,
        }
    }

    /// The same canvas, with a pixel as the unit.
    pub fn in_pixels(&mut self) -> Canvas<'_> {
        Canvas::new(self.layout.in_pixels(), self.surface)
    }

    /// The same canvas, in the coordinates of what `camera` shows on the stage.
    pub fn through(&mut self, camera: Camera) -> Canvas<'_> {
        let mut canvas = Canvas::new(self.layout, self.surface);
        canvas.layout.scale *= camera.scale();
        canvas.origin = camera.offset();
        canvas
    }

    /// A ball, which is shaded where shapes are smooth. In one bit, a solid one gets a dark rim
    /// that parts it from what it overlaps.
    pub fn disc(&mut self, centre: Vec2, radius: f32, ink: Ink) {
        self.rimmed_disc(centre, radius, true, ink);
    }

    /// As [`disc`](Self::disc), for what is not a ball, and so is never shaded.
    pub fn flat_disc(&mut self, centre: Vec2, radius: f32, ink: Ink) {
        self.rimmed_disc(centre, radius, false, ink);
    }

    fn rimmed_disc(&mut self, centre: Vec2, radius: f32, is_shaded: bool, ink: Ink) {
        let (colour, pattern) = self.resolve(ink);
        let circle = self.circle(centre, radius);
        if matches!(pattern, Pattern::Solid | Pattern::Dark) || circle.radius < 2.0 {
            let outline = self.layout.one_bit.then_some(Rgb888::BLACK);
            return self.surface.add(
                Figure::Disc {
                    circle,
                    outline,
                    is_shaded,
                },
                colour,
            );
        }
        let inside = Figure::Disc {
            circle: Circle::new(circle.centre, circle.radius - 1.0),
            outline: Some(colour),
            is_shaded: false,
        };
        self.surface.add(inside, Rgb888::BLACK);
        if pattern == Pattern::Shaded {
            self.ring(centre, radius, radius, ink);
        }
    }

    /// A flat disc with no rim, and at least a pixel wide.
    pub fn dot(&mut self, centre: Vec2, radius: f32, ink: Ink) {
        let (circle, outline) = (self.circle(centre, radius), None);
        self.surface.add(
            Figure::Disc {
                circle,
                outline,
                is_shaded: false,
            },
            self.resolve(ink).0,
        );
    }

    /// A ring that reaches inward by `width`, and by at least a pixel.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, ink: Ink) {
        let (colour, pattern) = self.resolve(ink);
        let ring = Figure::Ring {
            circle: self.circle(centre, radius),
            width: (width * self.layout.scale).max(1.0),
            stippled: pattern == Pattern::Shaded,
        };
        self.surface.add(ring, colour);
    }

    /// A line a pixel wide.
    pub fn line(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        self.pen([from, to], 1.0, 0, false, ink);
    }

    /// A line a pixel wide that is dashed in colour too.
    pub fn dashes(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        self.pen([from, to], 1.0, DASH, false, ink);
    }

    /// A line with round ends, whose width is in units.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) {
        self.pen([from, to], width * self.layout.scale, 0, false, ink);
    }

    /// An arrow as bold as suits the panel.
    pub fn arrow(&mut self, tail: Vec2, tip: Vec2, ink: Ink) {
        if self.layout.tiny {
            self.barbed_line(tail, tip, ink);
        } else {
            self.pen([tail, tip], 2.0, 0, true, ink);
        }
    }

    /// An arrow a pixel wide.
    pub fn thin_arrow(&mut self, tail: Vec2, tip: Vec2, ink: Ink) {
        if self.layout.tiny {
            self.barbed_line(tail, tip, ink);
        } else {
            self.pen([tail, tip], 1.0, 0, true, ink);
        }
    }

    pub fn rect(&mut self, rect: Rect, ink: Ink) {
        let (colour, pattern) = self.resolve(ink);
        match pattern {
            Pattern::Solid | Pattern::Dark => self.block(rect, None, false, colour),
            Pattern::Open | Pattern::Shaded => {
                self.block(rect, None, false, Rgb888::BLACK);
                let border = (pattern == Pattern::Open).then_some(1.0);
                self.block(rect, border, border.is_none(), colour);
            }
        }
    }

    /// The outermost pixels of a rectangle.
    pub fn border(&mut self, rect: Rect, ink: Ink) {
        let (colour, pattern) = self.resolve(ink);
        self.block(rect, Some(1.0), pattern == Pattern::Shaded, colour);
    }

    /// A filled convex polygon.
    pub fn polygon(&mut self, corners: &[Vec2], ink: Ink) {
        let (colour, pattern) = self.resolve(ink);
        if matches!(pattern, Pattern::Solid | Pattern::Dark) {
            return self.fill(corners, false, colour);
        }
        self.fill(corners, false, Rgb888::BLACK);
        if pattern == Pattern::Shaded {
            return self.fill(corners, true, colour);
        }
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, ink.solid());
        }
    }

    /// All that is under a chain of points.
    pub fn ground(&mut self, points: impl Iterator<Item = Vec2>, ink: Ink) {
        let (camera, colour) = (self.camera(), self.resolve(ink).0);
        let points = &mut points.map(|point| camera.to_screen(point));
        self.surface.add(Figure::Ground { points }, colour);
    }

    /// Calls `draw` at `position`, and again across each edge that is within `reach` of it, so
    /// that a thing which wraps slides off one side as it slides on to the other.
    pub fn wrapped(&mut self, position: Vec2, reach: f32, draw: impl Fn(&mut Self, Vec2)) {
        let places = |at: f32, length: f32| {
            let all = [at, at - length, at + length].into_iter();
            all.filter(move |place| (-reach..length + reach).contains(place))
        };
        for y in places(position.y, self.layout.size.y) {
            for x in places(position.x, self.layout.size.x) {
                draw(self, Vec2::new(x, y));
            }
        }
    }

    /// A cross with a dark edge, which shows on anything.
    pub fn cursor(&mut self, at: Vec2) {
        let at = self.layout.pixel_centre(at);
        let reach = self.layout.pixels(if self.layout.tiny { 2.0 } else { 4.0 });
        for (width, ink) in [(3.0, BACKGROUND), (1.0, YELLOW)] {
            for arm in [Vec2::new(reach, 0.0), Vec2::new(0.0, reach)] {
                self.pen([at - arm, at + arm], width, 0, false, ink);
            }
        }
    }

    /// An arrow for a tiny panel, where a solid head would be a blot. It is three lines.
    fn barbed_line(&mut self, tail: Vec2, tip: Vec2, ink: Ink) {
        let back = ((tail - tip) * 0.4).limit(self.layout.pixels(2.5));
        self.line(tail, tip, ink);
        for side in [-0.8, 0.8] {
            self.line(tip, tip + back + back.perpendicular() * side, ink.solid());
        }
    }

    fn pen(&mut self, ends: [Vec2; 2], width: f32, dash: u8, is_arrow: bool, ink: Ink) {
        let (colour, pattern) = self.resolve(ink);
        let dash = match pattern {
            Pattern::Open => DASH,
            Pattern::Shaded => 1,
            Pattern::Solid | Pattern::Dark => dash,
        };
        let ends = ends.map(|end| self.pixel(end));
        self.surface.add(
            Figure::Line {
                ends,
                width,
                dash,
                is_arrow,
            },
            colour,
        );
    }

    fn block(&mut self, rect: Rect, border: Option<f32>, stippled: bool, colour: Rgb888) {
        let rect = Rect {
            min: self.pixel(rect.min),
            max: self.pixel(rect.max),
        };
        self.surface.add(
            Figure::Rect {
                rect,
                border,
                stippled,
            },
            colour,
        );
    }

    fn fill(&mut self, corners: &[Vec2], stippled: bool, colour: Rgb888) {
        let camera = self.camera();
        let corners = &mut corners.iter().map(|&corner| camera.to_screen(corner));
        self.surface
            .add(Figure::Polygon { corners, stippled }, colour);
    }

    fn circle(&self, centre: Vec2, radius: f32) -> Circle {
        Circle::new(self.pixel(centre), radius * self.layout.scale)
    }

    fn pixel(&self, point: Vec2) -> Vec2 {
        self.camera().to_screen(point)
    }

    fn camera(&self) -> Camera {
        Camera::new()
            .with_offset(self.origin)
            .with_scale(self.layout.scale)
    }

    fn resolve(&self, ink: Ink) -> (Rgb888, Pattern) {
        ink.on(self.layout.one_bit)
    }
}
