//! Measures the frame rate, and the time for physics and for drawing.

use core::fmt;

/// The figures are means over this many microseconds.
const PERIOD: u32 = 1_000_000;

#[derive(Clone, Copy, Default)]
struct Tally {
    count: u32,
    micros: u32,
}

impl Tally {
    fn add(&mut self, micros: u32) {
        self.count += 1;
        self.micros = self.micros.saturating_add(micros);
    }
}

/// The mean, in milliseconds to one decimal.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.micros / self.count.max(1)).saturating_add(50) / 100;
        write!(f, "{}.{}", tenths / 10, tenths % 10)
    }
}

#[derive(Clone, Copy, Default)]
struct Reading {
    frames_a_second: u32,
    steps: Tally,
    frames: Tally,
}

/// The text to lay over the demo, which is empty while the meter is hidden.
pub(crate) struct Line(Option<Reading>);

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(Reading {
                frames_a_second,
                steps,
                frames,
            }) => {
                write!(f, "{frames_a_second}fps step {steps} draw {frames}ms")
            }
            None => Ok(()),
        }
    }
}

#[derive(Default)]
pub(crate) struct Meter {
    since: u32,
    steps: Tally,
    frames: Tally,
    latest: Reading,
    is_shown: bool,
    was_held: bool,
    has_news: bool,
}

impl Meter {
    pub(crate) fn new(now: u32) -> Self {
        Self {
            since: now,
            ..Self::default()
        }
    }

    pub(crate) fn count_step(&mut self, micros: u32) {
        self.steps.add(micros);
    }

    pub(crate) fn count_frame(&mut self, micros: u32) {
        self.frames.add(micros);
    }

    /// Each press shows or hides the figures.
    pub(crate) fn follow_button(&mut self, is_held: bool) {
        if is_held && !self.was_held {
            self.is_shown = !self.is_shown;
            self.has_news = true;
        }
        self.was_held = is_held;
    }

    /// The line to show from now on, if it may have changed.
    pub(crate) fn news(&mut self, now: u32) -> Option<Line> {
        let elapsed = now.wrapping_sub(self.since);
        if elapsed >= PERIOD {
            self.latest = Reading {
                frames_a_second: (self.frames.count * 1_000_000 + elapsed / 2) / elapsed,
                steps: core::mem::take(&mut self.steps),
                frames: core::mem::take(&mut self.frames),
            };
            self.since = now;
            self.has_news |= self.is_shown;
        }
        core::mem::take(&mut self.has_news).then_some(Line(self.is_shown.then_some(self.latest)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn news(meter: &mut Meter, now: u32) -> Option<String> {
        meter.news(now).map(|line| line.to_string())
    }

    #[test]
    fn a_second_is_averaged_across_the_timers_wrap() {
        let start = u32::MAX - 500;
        let mut meter = Meter::new(start);
        meter.follow_button(true);
        for step in 0..60 {
            meter.count_step(if step < 30 { 10_000 } else { 12_500 });
        }
        (0..45).for_each(|_| meter.count_frame(940));
        let line = news(&mut meter, start.wrapping_add(1_008_000));
        assert_eq!(line.as_deref(), Some("45fps step 11.3 draw 0.9ms"));
    }

    #[test]
    fn each_press_shows_or_hides_the_line_however_long_it_is_held() {
        let mut meter = Meter::new(0);
        assert_eq!(news(&mut meter, PERIOD), None);
        let lengths = [true, true, false, true].map(|is_held| {
            meter.follow_button(is_held);
            news(&mut meter, PERIOD).map(|line| line.len())
        });
        assert!(matches!(lengths, [Some(1..), None, None, Some(0)]));
    }
}
