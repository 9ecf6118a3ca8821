//! `carom run`: steps with no screen, recorded in files.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use carom_demos::Input;

use crate::args::RunArgs;
use crate::output::{self, Animation, Destination, Output, Trace};
use crate::panel::Panel;
use crate::progress::Progress;
use crate::show::Show;
use crate::stats::Stats;

pub fn run(show: &mut dyn Show, args: &RunArgs) -> Result<()> {
    let mut recorder = Recorder::new(args, show)?;
    let mut progress = Progress::new(args.steps, !recorder.uses_terminal)?;
    for step in 0..=args.steps {
        if step > 0 {
            show.step(&Input::default())?;
        }
        recorder.record(step, show)?;
        if recorder.has_no_reader() {
            break;
        }
        progress.reach(step);
    }
    drop(progress);
    recorder.finish(show)
}

/// All that a run writes.
struct Recorder {
    every: u64,
    panel: Panel,
    trace: Option<Trace>,
    animation: Option<Animation>,
    png: Option<Output>,
    stats: Option<(Stats, Output)>,
    uses_terminal: bool,
}

impl Recorder {
    /// Opens every output, so that a bad one is refused before any time is spent.
    fn new(args: &RunArgs, show: &dyn Show) -> Result<Self> {
        let panel = Panel::new(show.size(), args.setup.mono, args.setup.scale.unwrap_or(1))?;
        let place = |option, path: &Option<PathBuf>| {
            path.as_ref()
                .map(|path| Destination::new(option, path))
                .transpose()
        };
        let places = [
            place("--trace", &args.trace)?,
            place("--gif", &args.gif)?,
            place("--png", &args.png)?,
        ];
        let chosen: Vec<_> = places.iter().flatten().collect();
        output::check_apart(&chosen, show.file())?;
        let takes_stdout = chosen.iter().any(|place| place.is_stdout());
        let stats = (args.stats || chosen.is_empty()).then(|| {
            let output = if takes_stdout {
                Output::stderr()
            } else {
                Output::stdout()
            };
            (Stats::default(), output)
        });

        let [trace, gif, png] = places.map(|place| place.map(Destination::open).transpose());
        let animate = |gif| Animation::new(gif, panel.picture_size(), show.step_rate());
        Ok(Self {
            every: args.every,
            trace: trace?.map(Trace::new).transpose()?,
            animation: gif?.map(animate).transpose()?,
            png: png?,
            stats,
            panel,
            uses_terminal: takes_stdout && io::stdout().is_terminal(),
        })
    }

    fn record(&mut self, step: u64, show: &dyn Show) -> Result<()> {
        if let Some((stats, _)) = &mut self.stats {
            self.panel.present(show, 1.0)?;
            // The first frame paints the whole panel, as any renderer must.
            if step > 0 {
                stats.add_step(show, self.panel.wire_bytes());
            }
        }
        if !step.is_multiple_of(self.every) {
            return Ok(());
        }
        if let Some(trace) = &mut self.trace
            && !trace.is_closed()
        {
            for (number, ball) in show.balls() {
                trace.add_row(step, number, &ball)?;
            }
        }
        if let Some(animation) = &mut self.animation
            && animation.wants(step)
        {
            self.panel.present(show, 1.0)?;
            animation.add_frame(step, self.panel.picture())?;
        }
        Ok(())
    }

    /// Whether every output is a pipe that has been closed.
    fn has_no_reader(&self) -> bool {
        self.stats.is_none()
            && self.png.is_none()
            && self.trace.as_ref().is_none_or(Trace::is_closed)
            && self.animation.as_ref().is_none_or(Animation::is_closed)
    }

    /// Replaces files only once all outputs are whole.
    fn finish(mut self, show: &dyn Show) -> Result<()> {
        if let Some(png) = &mut self.png {
            self.panel.present(show, 1.0)?;
            self.panel.picture().write_png(png)?;
        }
        let outputs = [
            self.trace.map(Trace::into_output).transpose()?,
            self.animation.map(Animation::into_output).transpose()?,
            self.png,
        ];
        let finished = outputs.into_iter().flatten().map(Output::finish);
        let finished = finished.collect::<Result<Vec<_>>>()?;
        if let Some((stats, mut output)) = self.stats {
            stats.write(show, &mut output)?;
            output.flush()?;
        }
        finished.into_iter().try_for_each(|output| output.commit())
    }
}
