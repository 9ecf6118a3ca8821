//! A show in real time: its clock, and the commands that pause, step and restart it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use carom::Clock;
use carom_game::{Input, STEP_RATE};

use super::badges::Badge;
use super::controls::Controls;
use super::keys::Command;
use super::tilt::Tilt;
use crate::error::tell;
use crate::panel::Panel;
use crate::show::Show;

/// After a stall, at most this many seconds are made up.
const LONGEST_CATCH_UP: f32 = 0.1;

pub struct Playback<'a> {
    pub controls: Controls,
    show: &'a mut dyn Show,
    panel: Panel,
    input: Input,
    clock: Clock,
    start: Instant,
    /// `None` while it is paused.
    next_frame: Option<Instant>,
    steps: u64,
    outlines_sent: bool,
    /// Whether the panel is behind the show.
    is_stale: bool,
    /// Whether a command has changed what the window should show.
    has_news: bool,
    /// What last went wrong.
    fault: Option<String>,
}

impl<'a> Playback<'a> {
    pub fn new(show: &'a mut dyn Show, tilt: Tilt) -> Result<Self> {
        let mut playback = Self {
            controls: Controls::new(tilt),
            panel: Panel::new(show.setup())?,
            input: Input::default(),
            clock: clock(show)?,
            start: Instant::now(),
            next_frame: Some(Instant::now()),
            steps: 0,
            outlines_sent: false,
            is_stale: false,
            has_news: false,
            fault: None,
            show,
        };
        playback.present();
        Ok(playback)
    }

    /// Breaks when the user leaves.
    pub fn obey(&mut self, command: Command) -> ControlFlow<()> {
        self.has_news = true;
        match command {
            Command::Pause if self.is_paused() => self.resume(),
            Command::Pause => self.pause(),
            Command::Step => {
                self.next_frame = None;
                self.step();
            }
            Command::Restart => self.restart(),
            Command::Outline => self.outlines_sent = !self.outlines_sent,
            Command::Tilt => self.controls.tray.switch(),
            Command::Leave if self.show.open_menu() => {
                self.steps = 0;
                self.resume();
            }
            Command::Leave => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    pub fn restart(&mut self) {
        match self.show.restart().and_then(|()| clock(self.show)) {
            Ok(clock) => {
                (self.clock, self.steps) = (clock, 0);
                (self.is_stale, self.fault) = (true, None);
            }
            Err(error) => self.report(format!("{error:#}\nThe old one goes on.")),
        }
    }

    /// Takes the steps that are due, and returns whether there is anything new to see.
    pub fn advance(&mut self) -> bool {
        let now = Instant::now();
        if self.next_frame.is_some_and(|time| time <= now) {
            let due = self.clock.tick(self.micros(now));
            self.next_frame = Some(now + self.frame_time());
            self.is_stale = true;
            for _ in 0..due {
                if !self.is_paused() {
                    self.step();
                }
            }
        }
        let was_stale = std::mem::take(&mut self.is_stale);
        if was_stale {
            self.present();
        }
        std::mem::take(&mut self.has_news) || was_stale
    }

    pub fn next_frame(&self) -> Option<Instant> {
        self.next_frame
    }

    pub fn panel(&self) -> &Panel {
        &self.panel
    }

    pub fn outlines_sent(&self) -> bool {
        self.outlines_sent
    }

    pub fn title(&self) -> String {
        let states = [self.pause_badge(), self.bytes_badge()]
            .into_iter()
            .flatten();
        let name = format!("carom: {}", self.show.name());
        states.fold(name, |title, badge| format!("{title}, {badge}"))
    }

    /// From the bottom of the window up.
    pub fn badges(&self) -> Vec<Badge> {
        let tray = &self.controls.tray;
        let tilt = tray.tilt().map(|tilt| Badge::Tilt(tray.moved_by(), tilt));
        let fault = self.fault.clone().map(Badge::Fault);
        let badges = [self.pause_badge(), self.bytes_badge(), tilt, fault];
        badges.into_iter().flatten().collect()
    }

    fn pause_badge(&self) -> Option<Badge> {
        self.is_paused().then_some(Badge::Paused(self.steps))
    }

    fn bytes_badge(&self) -> Option<Badge> {
        (self.outlines_sent).then(|| Badge::Bytes(self.panel.wire_bytes()))
    }

    fn is_paused(&self) -> bool {
        self.next_frame.is_none()
    }

    fn pause(&mut self) {
        self.next_frame = None;
        // The last frame may have been between two steps.
        self.is_stale |= self.show.file().is_some();
        self.controls.forget_taps();
    }

    fn resume(&mut self) {
        let now = Instant::now();
        // The steps that fell due in the pause are dropped.
        self.clock.tick(self.micros(now));
        (self.next_frame, self.fault) = (Some(now), None);
        self.controls.forget_taps();
    }

    fn step(&mut self) {
        let reading = self.controls.take_reading(self.show.setup().size());
        self.input.update(reading);
        self.is_stale = true;
        match self.show.step(&self.input) {
            Ok(()) => self.steps += 1,
            Err(error) => self.stop(&error),
        }
    }

    fn present(&mut self) {
        let fraction = self.next_frame.map_or(1.0, |_| self.clock.fraction());
        if let Err(error) = self.panel.present(self.show, fraction) {
            self.stop(&error);
        }
    }

    fn stop(&mut self, error: &anyhow::Error) {
        self.next_frame = None;
        self.report(format!("{error:#}"));
    }

    fn report(&mut self, fault: String) {
        tell(format_args!("{fault}"));
        (self.fault, self.has_news) = (Some(fault), true);
    }

    /// At a game's rate, frames keep in step with the clock, or some would get no step and some two.
    fn frame_time(&self) -> Duration {
        let is_in_step = self.show.step_rate() == STEP_RATE;
        let passed = if is_in_step {
            self.clock.fraction()
        } else {
            0.0
        };
        Duration::from_secs_f32((1.0 - passed) / STEP_RATE) + Duration::from_micros(2)
    }

    /// The clock takes a timer that wraps.
    fn micros(&self, now: Instant) -> u32 {
        (now - self.start).as_micros() as u32
    }
}

fn clock(show: &dyn Show) -> Result<Clock> {
    let most_steps = (show.step_rate() * LONGEST_CATCH_UP).ceil() as u32;
    Ok(Clock::new(show.step_rate())?.with_max_steps(most_steps))
}
