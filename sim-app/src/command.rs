//! The `carom` command: demos and scene files in a window or on record, and new projects.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use carom_demos::App;
use clap::{Parser, Subcommand};

use crate::args::{FILES, KEYS, RunArgs};
use crate::error::{conclude, tell};
use crate::new::{self, NewArgs};
use crate::output::Output;
use crate::window::{self, NoScreen, WindowArgs};
use crate::{run, show};

/// Ball physics for microcontrollers, on your desktop. With no command, opens the menu of demos.
#[derive(Parser)]
#[command(name = "carom", version, after_help = KEYS, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    window: WindowArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game of your own, for the window and for a board
    New(NewArgs),

    /// Print the name of each demo, and what it shows
    List,

    /// Play a scene file or a demo in a window
    #[command(after_help = KEYS)]
    Play {
        #[command(flatten)]
        target: Target,

        #[command(flatten)]
        window: WindowArgs,
    },

    /// Run a scene file or a demo with no screen, and write what happens
    #[command(after_help = FILES)]
    Run {
        #[command(flatten)]
        target: Target,

        #[command(flatten)]
        args: RunArgs,
    },
}

#[derive(clap::Args)]
struct Target {
    /// A scene file, a saved .world, or a name from `carom list`
    #[arg(value_name = "SCENE")]
    scene: PathBuf,

    /// Use the integer world, as a chip with no FPU would
    #[arg(long)]
    integer: bool,
}

/// Runs the command `carom`, with the process's arguments. Call it at most once.
pub fn command() -> ExitCode {
    conclude(execute(Args::parse()))
}

fn execute(args: Args) -> Result<()> {
    match args.command {
        Some(Command::New(args)) => new::write_project(&args),
        Some(Command::List) => list(),
        Some(Command::Play { target, window }) => play(&target, window),
        Some(Command::Run { target, args }) => run::run(
            show::open(&target.scene, args.options, target.integer)?.as_mut(),
            &args,
        ),
        None => open_menu(args.window),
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

fn play(target: &Target, args: WindowArgs) -> Result<()> {
    let target_name = target.scene.display();
    match window::play(
        show::open(&target.scene, args.options, target.integer)?.as_mut(),
        args,
    ) {
        Err(error) if error.is::<NoScreen>() => {
            bail!("{error}; `carom run {target_name} --steps 300 --gif out.gif` needs none")
        }
        other => other,
    }
}

/// Opens the menu, or with no screen records a demo.
fn open_menu(args: WindowArgs) -> Result<()> {
    const DEMO: &str = "tumble";
    const SECONDS: u64 = 5;
    const FILE: &str = "carom-demo.gif";

    let mut demos = show::DemoShow::new(args.options, false);
    match window::play(&mut demos, args) {
        Err(error) if error.is::<NoScreen>() => {
            tell(format_args!(
                "{error}; writing {SECONDS} seconds of `{DEMO}` to {FILE} instead"
            ));
            ensure!(demos.open(DEMO), "there is no demo `{DEMO}`");
            run::run(
                &mut demos,
                &RunArgs {
                    steps: SECONDS * 60,
                    input: None,
                    every: 1,
                    trace: None,
                    body_trace: None,
                    png: None,
                    gif: Some(FILE.into()),
                    save: None,
                    stats: false,
                    options: args.options,
                },
            )
        }
        other => other,
    }
}
