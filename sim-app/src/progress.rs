//! The progress bar of a long run.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A run that ends sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// A bar on standard error, if that is a terminal and the run is long.
pub struct Progress {
    bar: ProgressBar,
    is_waiting: bool,
}

impl Progress {
    pub fn new(steps: u64, may_show: bool) -> Result<Self> {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} steps, {eta} left")?;
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self {
            bar,
            is_waiting: may_show,
        })
    }

    pub fn reach(&mut self, step: u64) {
        if self.is_waiting && self.bar.elapsed() > PATIENCE {
            self.is_waiting = false;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(step);
    }
}
