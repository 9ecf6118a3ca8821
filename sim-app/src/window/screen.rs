//! The desktop's window.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use carom::Vec2;
use embedded_graphics::geometry::Size;
use softbuffer::{Context, Surface};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::badges::{self, Badge};
use super::canvas::{Canvas, Placement};
use super::system::NoScreen;
use crate::panel::{self, Panel};

/// The default scale is the largest that keeps the window within this many logical pixels, which
/// fits a laptop.
const ROOM: Size = Size::new(1280, 760);

pub struct Screen {
    surface: Surface<Rc<Window>, Rc<Window>>,
    title: String,
    /// The size of the panel that the window was made to fit.
    panel: Size,
    /// As `--scale` gives it.
    scale: Option<u32>,
}

impl Screen {
    pub fn open(
        events: &ActiveEventLoop,
        title: String,
        panel: Size,
        scale: Option<u32>,
    ) -> Result<Self, NoScreen> {
        let Size { width, height } = panel * logical_scale(panel, scale);
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(LogicalSize::new(width, height));
        let window = Rc::new(events.create_window(attributes).map_err(NoScreen::new)?);
        let context = Context::new(Rc::clone(&window)).map_err(NoScreen::new)?;
        let screen = Self {
            surface: Surface::new(&context, window).map_err(NoScreen::new)?,
            title,
            panel,
            scale,
        };
        if screen.window().scale_factor().fract() != 0.0 {
            screen.request_size();
        }
        Ok(screen)
    }

    /// Resizes the window, if the panel's size has changed.
    pub fn fit(&mut self, panel: Size) {
        if panel != self.panel {
            self.panel = panel;
            self.request_size();
        }
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window().set_title(&title);
            self.title = title;
        }
    }

    pub fn request_redraw(&self) {
        self.window().request_redraw();
    }

    pub fn contains(&self, position: PhysicalPosition<f64>) -> bool {
        let Size { width, height } = self.size();
        (0.0..width.into()).contains(&position.x) && (0.0..height.into()).contains(&position.y)
    }

    pub fn to_panel(&self, position: PhysicalPosition<f64>) -> Vec2 {
        let window = self.size().component_max(Size::new(1, 1));
        Placement::new(self.panel, window).to_panel(Vec2::new(position.x as f32, position.y as f32))
    }

    pub fn show(&mut self, panel: &Panel, outlines_sent: bool, badges: &[Badge]) -> Result<()> {
        let window = self.size();
        let [Some(width), Some(height)] = [window.width, window.height].map(NonZeroU32::new) else {
            // It is minimised.
            return Ok(());
        };
        let placement = Placement::new(panel.size(), window);
        let mut picture = panel.picture(placement.scale);
        if outlines_sent {
            panel.outline_sent(&mut picture, placement.scale);
        }
        let density = (self.window().scale_factor().round() as u32).max(1);
        let failed = |error| anyhow!("cannot draw in the window: {error}");
        self.surface.resize(width, height).map_err(failed)?;
        let mut words = self.surface.buffer_mut().map_err(failed)?;
        let mut canvas = Canvas {
            words: &mut words,
            window,
            density,
        };
        canvas.paste(&picture, placement);
        badges::draw(badges, &mut canvas);
        words.present().map_err(failed)
    }

    /// Asks for a whole number of the screen's own pixels for each of the panel's.
    fn request_size(&self) {
        let scale = f64::from(logical_scale(self.panel, self.scale)) * self.window().scale_factor();
        let Size { width, height } = self.panel * (scale as u32).max(1);
        // Whatever size it gets is read when it is next drawn.
        let _ = self
            .window()
            .request_inner_size(PhysicalSize::new(width, height));
    }

    fn size(&self) -> Size {
        let PhysicalSize { width, height } = self.window().inner_size();
        Size::new(width, height)
    }

    fn window(&self) -> &Window {
        self.surface.window()
    }
}

fn logical_scale(panel: Size, chosen: Option<u32>) -> u32 {
    let fits = ROOM.component_div(panel);
    let scale = chosen.unwrap_or(fits.width.min(fits.height).max(1));
    scale.min(panel::largest_scale(panel))
}
