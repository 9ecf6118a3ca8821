//! A show in a window, in real time. This file takes the system's events to those who act on them.

mod badges;
mod canvas;
mod controls;
mod keys;
mod playback;
mod screen;
mod system;
mod tilt;
mod watch;

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use carom_game::Button;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseButton, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use crate::args::Options;
use crate::error::tell;
use crate::panel;
use crate::show::Show;
use controls::Source;
use keys::Meaning;
use playback::Playback;
use screen::Screen;
pub use system::NoScreen;
pub use tilt::Tilt;
use watch::Saved;

/// An editor may save in several writes, so a file is read once it has been left alone this long.
const SAVE_SETTLES: Duration = Duration::from_millis(100);

#[derive(clap::Args, Clone, Copy)]
pub struct WindowArgs {
    #[command(flatten)]
    pub options: Options,

    /// What stands in for an accelerometer; T changes it
    #[arg(long, value_name = "BY")]
    pub tilt: Option<Tilt>,
}

/// Plays until the user leaves. A process can do so once.
pub fn play(show: &mut dyn Show, args: WindowArgs) -> Result<()> {
    let scale = args.options.scale;
    panel::picture_size(show.setup().panel(), scale.unwrap_or(1))?;
    let events = system::connect()?;
    let watched = show
        .file()
        .map(|file| watch::watch(file, events.create_proxy()));
    if let Some(Err(error)) = &watched {
        tell(format_args!(
            "saves will go unnoticed, so reload with R: {error:#}"
        ));
    }
    let mut handler = Handler {
        playback: Playback::new(show, args.tilt.unwrap_or_default())?,
        scale,
        screen: None,
        is_shifted: false,
        reload_at: None,
        outcome: Ok(()),
    };
    let outcome = events.run_app(&mut handler);
    outcome.context("the window was lost")?;
    handler.outcome
}

struct Handler<'a> {
    playback: Playback<'a>,
    /// As `--scale` gives it.
    scale: Option<u32>,
    screen: Option<Screen>,
    is_shifted: bool,
    reload_at: Option<Instant>,
    outcome: Result<()>,
}

impl ApplicationHandler<Saved> for Handler<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            let (title, panel) = (self.playback.title(), self.playback.panel().size());
            match Screen::open(events, title, panel, self.scale) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => self.fail(events, error.into()),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, _: Saved) {
        self.reload_at = Some(Instant::now() + SAVE_SETTLES);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        let controls = &mut self.playback.controls;
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(_) => screen.request_redraw(),
            WindowEvent::RedrawRequested => {
                let (panel, badges) = (self.playback.panel(), self.playback.badges());
                if let Err(error) = screen.show(panel, self.playback.outlines_sent(), &badges) {
                    self.fail(events, error);
                }
            }
            // The releases will go to another window.
            WindowEvent::Focused(false) => controls.release_all(),
            WindowEvent::ModifiersChanged(keys) => self.is_shifted = keys.state().shift_key(),
            // Synthetic presses are of keys that went down in another window.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.key(events, &event),
            WindowEvent::CursorMoved { position, .. } => {
                controls.point_at(screen.to_panel(position));
                // X11 reports the pointer with a change of focus, wherever it is.
                if !screen.contains(position) {
                    controls.pointer_left();
                }
            }
            WindowEvent::CursorLeft { .. } => controls.pointer_left(),
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => {
                if state.is_pressed() {
                    controls.press(Source::Pointer, Button::Click);
                } else {
                    controls.release(Source::Pointer);
                }
            }
            WindowEvent::Touch(touch) => {
                controls.point_at(screen.to_panel(touch.location));
                match touch.phase {
                    TouchPhase::Started => controls.press(Source::Pointer, Button::Click),
                    TouchPhase::Moved => {}
                    TouchPhase::Ended | TouchPhase::Cancelled => controls.release(Source::Pointer),
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self
            .reload_at
            .take_if(|time| *time <= Instant::now())
            .is_some()
        {
            self.playback.restart();
        }
        let has_changed = self.playback.advance();
        if let Some(screen) = self.screen.as_mut().filter(|_| has_changed) {
            screen.set_title(self.playback.title());
            screen.fit(self.playback.panel().size());
            screen.request_redraw();
        }
        let wake_at = self
            .playback
            .next_frame()
            .into_iter()
            .chain(self.reload_at)
            .min();
        events.set_control_flow(wake_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The window must go before the connection that it was made on.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}

impl Handler<'_> {
    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let source = Source::Key(event.physical_key);
        if !event.state.is_pressed() {
            return self.playback.controls.release(source);
        }
        match keys::meaning(event.physical_key, &event.logical_key, self.is_shifted) {
            // The system repeats a key that is held, which suits only stepping.
            Some(meaning) if event.repeat && meaning != Meaning::Command(keys::Command::Step) => {}
            Some(Meaning::Button(button)) => self.playback.controls.press(source, button),
            Some(Meaning::Arrow(button)) => self.playback.controls.press_arrow(source, button),
            Some(Meaning::Command(command)) => match self.playback.obey(command) {
                Break(()) => events.exit(),
                Continue(()) => {}
            },
            None => {}
        }
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        events.exit();
    }
}
