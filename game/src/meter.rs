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
        self.count = self.count.saturating_add(1);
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

/// What was measured over the last whole period.
#[derive(Clone, Copy, Default)]
pub struct Figures {
    frames_a_second: u64,
    steps: Tally,
    frames: Tally,
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rate, steps, frames) = (self.frames_a_second, self.steps, self.frames);
        write!(f, "{rate}fps step {steps} draw {frames}ms")
    }
}

#[derive(Default)]
pub struct Meter {
    /// When this period began.
    since: Option<u32>,
    steps: Tally,
    frames: Tally,
    pub figures: Figures,
}

impl Meter {
    pub fn count_step(&mut self, micros: u32) {
        self.steps.add(micros);
    }

    pub fn count_frame(&mut self, micros: u32) {
        self.frames.add(micros);
    }

    /// Works the figures out afresh, if a period has ended.
    pub fn tick(&mut self, now: u32) {
        let elapsed = now.wrapping_sub(*self.since.get_or_insert(now));
        if elapsed >= PERIOD {
            let (count, elapsed) = (u64::from(self.frames.count), u64::from(elapsed));
            self.figures = Figures {
                frames_a_second: (count * 1_000_000 + elapsed / 2) / elapsed,
                steps: core::mem::take(&mut self.steps),
                frames: core::mem::take(&mut self.frames),
            };
            self.since = Some(now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_is_averaged_across_the_timers_wrap() {
        let (start, mut meter) = (u32::MAX - 500, Meter::default());
        meter.tick(start);
        for step in 0..60 {
            meter.count_step(if step < 30 { 10_000 } else { 12_500 });
        }
        (0..45).for_each(|_| meter.count_frame(940));
        meter.tick(start.wrapping_add(1_008_000));
        assert_eq!(meter.figures.to_string(), "45fps step 11.3 draw 0.9ms");
    }
}
