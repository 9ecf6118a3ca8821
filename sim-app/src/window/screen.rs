//! The desktop's window: pictures out, the pointer in.

use std::fmt;

use anyhow::Result;
use carom::Vec2;
use carom_display::Camera;
use embedded_graphics::geometry::Size;
use minifb::{MouseButton, MouseMode, ScaleMode, Window, WindowOptions};

use super::keyboard::Keyboard;
use crate::panel::to_vector;
use crate::picture::Picture;

const FRAMES_PER_SECOND: usize = 60;

/// No window could be opened.
#[derive(Debug)]
pub struct NoScreen(minifb::Error);

impl fmt::Display for NoScreen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            minifb::Error::WindowCreate(cause) => {
                write!(f, "no screen to open a window on ({cause})")
            }
            other => write!(f, "no screen to open a window on ({other})"),
        }
    }
}

impl std::error::Error for NoScreen {}

pub struct Screen {
    pub window: Window,
    pub keyboard: Keyboard,
    title: String,
}

impl Screen {
    pub fn open(size: Size) -> Result<Self, NoScreen> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::AspectRatioStretch,
            ..WindowOptions::default()
        };
        let mut window = Window::new("carom", size.width as usize, size.height as usize, options)
            .map_err(NoScreen)?;
        window.set_target_fps(FRAMES_PER_SECOND);
        let keyboard = Keyboard::listen_to(&mut window);
        Ok(Self {
            window,
            keyboard,
            title: String::new(),
        })
    }

    /// Shows a picture, waits for the frame to end, and takes in what the user did.
    pub fn show(&mut self, picture: &Picture, title: String) -> Result<()> {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let Size { width, height } = picture.size();
        Ok(self
            .window
            .update_with_buffer(&picture.to_words(), width as usize, height as usize)?)
    }

    pub fn is_clicked(&self) -> bool {
        self.window.get_mouse_down(MouseButton::Left)
    }

    /// Where the pointer is on a panel that fills the window. A drag may go on outside it.
    pub fn pointer(&self, panel: Size) -> Option<Vec2> {
        let mode = if self.is_clicked() {
            MouseMode::Pass
        } else {
            MouseMode::Discard
        };
        let (x, y) = self.window.get_unscaled_mouse_pos(mode)?;
        let (width, height) = self.window.get_size();
        let camera = Camera::fit(to_vector(panel), [width as f32, height as f32]);
        Some(camera.to_world([x, y])).filter(|point| point.is_finite())
    }
}
