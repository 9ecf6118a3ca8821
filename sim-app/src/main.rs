//! The `carom` command: demos and scene files in a window, as traces and as pictures.

mod args;
mod output;
mod panel;
mod picture;
mod progress;
mod run;
mod scene;
mod show;
mod spelling;
mod stats;
mod window;
mod wire;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use carom_demos::App;
use clap::Parser;

use args::{Args, Command, RunArgs, Setup};
use output::Output;
use window::NoScreen;

fn main() -> ExitCode {
    match execute(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn execute(args: Args) -> Result<()> {
    match args.command {
        Some(Command::List) => list(),
        Some(Command::Play { target, setup }) => play(&target, &setup),
        Some(Command::Run(args)) => {
            run::run(show::open(&args.target, &args.setup)?.as_mut(), &args)
        }
        None => open_menu(args.setup),
    }
}

fn list() -> Result<()> {
    let mut stdout = Output::stdout();
    let width = App::demos().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, summary) in App::demos() {
        writeln!(stdout, "{name:width$}  {summary}")?;
    }
    Ok(stdout.flush()?)
}

fn play(target: &Path, setup: &Setup) -> Result<()> {
    let target_name = target.display();
    match window::play(show::open(target, setup)?.as_mut(), setup) {
        Err(error) if error.is::<NoScreen>() => {
            bail!("{error}; `carom run {target_name} --steps 300 --gif out.gif` needs none")
        }
        other => other,
    }
}

/// Opens the menu, or with no screen records a demo.
fn open_menu(setup: Setup) -> Result<()> {
    const DEMO: &str = "tumble";
    const SECONDS: u64 = 5;
    const FILE: &str = "carom-demo.gif";

    let mut demos = show::DemoShow::new(&setup);
    match window::play(&mut demos, &setup) {
        Err(error) if error.is::<NoScreen>() => {
            tell(format_args!(
                "{error}; writing {SECONDS} seconds of `{DEMO}` to {FILE} instead"
            ));
            ensure!(demos.open(DEMO), "there is no demo `{DEMO}`");
            run::run(
                &mut demos,
                &RunArgs {
                    target: DEMO.into(),
                    steps: SECONDS * 60,
                    every: 1,
                    trace: None,
                    png: None,
                    gif: Some(FILE.into()),
                    stats: false,
                    setup,
                },
            )
        }
        other => other,
    }
}

/// Says something on standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "carom: {message}");
}
