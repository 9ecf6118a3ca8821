//! `carom run`: steps with no screen, recorded in files.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use carom_game::{Input, Script};

use crate::args::RunArgs;
use crate::output::{self, Animation, Destination, Output, Subject, Trace};
use crate::panel::{self, Panel};
use crate::progress::Progress;
use crate::show::Show;
use crate::stats::Stats;

pub fn run(show: &mut dyn Show, args: &RunArgs) -> Result<()> {
    let mut recorder = Recorder::new(args, show)?;
    let mut progress = Progress::new(args.steps, !recorder.uses_terminal)?;
    let script = Script::new(args.input.as_deref().unwrap_or_default());
    let mut readings = script.map_err(|error| anyhow!("{error}"))?.endless();
    let mut input = Input::default();
    for step in 0..=args.steps {
        if step > 0 {
            input.update(readings.next().unwrap_or_default());
            show.step(&input)?;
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
    scale: u32,
    traces: Vec<Trace>,
    animation: Option<Animation>,
    png: Option<Output>,
    save: Option<Output>,
    stats: Option<(Stats, Output)>,
    uses_terminal: bool,
}

impl Recorder {
    /// Opens every output, so that a bad one is refused before any time is spent.
    fn new(args: &RunArgs, show: &dyn Show) -> Result<Self> {
        let scale = args.options.scale.unwrap_or(1);
        let picture_size = panel::picture_size(show.setup().panel(), scale)?;
        for (option, path) in [
            ("--trace", &args.trace),
            ("--body-trace", &args.body_trace),
            ("--save", &args.save),
        ] {
            ensure!(
                path.is_none() || show.world().is_some(),
                "{option} needs the game's world: implement `Game::world`"
            );
        }
        let place = |option, path: &Option<PathBuf>| {
            path.as_ref()
                .map(|path| Destination::new(option, path))
                .transpose()
        };
        let places = [
            place("--trace", &args.trace)?,
            place("--body-trace", &args.body_trace)?,
            place("--gif", &args.gif)?,
            place("--png", &args.png)?,
            place("--save", &args.save)?,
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

        let [trace, body_trace, gif, png, save] =
            places.map(|place| place.map(Destination::open).transpose());
        let traces = [(trace?, Subject::Balls), (body_trace?, Subject::Bodies)].into_iter();
        let traces = traces.filter_map(|(output, subject)| Some(Trace::new(output?, subject)));
        let animate = |gif| Animation::new(gif, picture_size, show.step_rate());
        Ok(Self {
            every: args.every,
            traces: traces.collect::<Result<_>>()?,
            animation: gif?.map(animate).transpose()?,
            png: png?,
            save: save?,
            stats,
            panel: Panel::new(show.setup())?,
            scale,
            uses_terminal: takes_stdout && io::stdout().is_terminal(),
        })
    }

    fn record(&mut self, step: u64, show: &dyn Show) -> Result<()> {
        if let Some((stats, _)) = &mut self.stats {
            self.panel.present(show, 1.0)?;
            // The first frame paints the whole panel, as any renderer must.
            if step > 0 {
                stats.add_step(show, &self.panel);
            }
        }
        if !step.is_multiple_of(self.every) {
            return Ok(());
        }
        for trace in &mut self.traces {
            trace.add_step(step, show)?;
        }
        if let Some(animation) = &mut self.animation
            && animation.wants(step)
        {
            self.panel.present(show, 1.0)?;
            animation.add_frame(step, self.panel.picture(self.scale))?;
        }
        Ok(())
    }

    /// Whether every output is a pipe that has been closed.
    fn has_no_reader(&self) -> bool {
        self.stats.is_none()
            && self.png.is_none()
            && self.save.is_none()
            && self.traces.iter().all(Trace::is_closed)
            && self.animation.as_ref().is_none_or(Animation::is_closed)
    }

    /// Replaces files only once all outputs are whole.
    fn finish(mut self, show: &dyn Show) -> Result<()> {
        if let Some(png) = &mut self.png {
            self.panel.present(show, 1.0)?;
            self.panel.picture(self.scale).write_png(png)?;
        }
        if let Some((save, world)) = self.save.as_mut().zip(show.world()) {
            world.save_pages(|_, page| save.write_all(page))?;
        }
        let outputs = (self.traces.into_iter().map(Trace::into_output))
            .chain(self.animation.map(Animation::into_output))
            .chain(self.png.into_iter().chain(self.save).map(Ok));
        let finished = outputs.map(|output| output?.finish());
        let finished = finished.collect::<Result<Vec<_>>>()?;
        if let Some((stats, mut output)) = self.stats {
            stats.write(show, &mut output)?;
            output.flush()?;
        }
        finished.into_iter().try_for_each(|output| output.commit())
    }
}
