//! The whole desktop program for a game.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use carom_game::{Game, Setup};
use clap::{Parser, Subcommand};
use embedded_graphics::geometry::Size;

use crate::args::{FILES, KEYS, Options, RunArgs};
use crate::error::conclude;
use crate::run;
use crate::show::GameShow;
use crate::window::{self, NoScreen, Tilt, WindowArgs};

/// A game made with carom. With no command, plays it in a window.
#[derive(Parser)]
#[command(after_help = KEYS, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    window: WindowArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Run the game with no screen, and write what happens
    #[command(after_help = FILES)]
    Run(RunArgs),
}

/// The whole desktop program for a game: a window with pause, single steps and outlines of what is
/// sent, and the command `run`, which records with no screen. The crate's front page has an
/// example, and the program's `--help` lists its options and keys.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Simulator {
    usual: Setup,
    tilt: Tilt,
}

impl Simulator {
    /// For a colour panel of this width and height in pixels, each from 1 to 4,096. The option
    /// `--display` overrides it.
    pub fn new(panel: impl Into<Size>) -> Self {
        Self {
            usual: Setup::new(panel).with_smooth(true),
            tilt: Tilt::Off,
        }
    }

    /// Sets whether the panel has one bit, unless `--mono` or `--colour` is given. Default: `false`.
    pub fn with_one_bit(mut self, is_one_bit: bool) -> Self {
        self.usual = self.usual.with_one_bit(is_one_bit);
        self
    }

    /// Sets whether shapes get blended edges in colour, unless `--crisp` or `--smooth` is given.
    /// Default: `true`. On a board it is `Easel::set_smooth` that says so.
    pub fn with_smooth(mut self, is_smooth: bool) -> Self {
        self.usual = self.usual.with_smooth(is_smooth);
        self
    }

    /// Sets whether the panel is round, as `--round` does. Default: `false`.
    pub fn with_round(mut self, is_round: bool) -> Self {
        self.usual = self.usual.with_round(is_round);
        self
    }

    /// Sets what stands in for tilt, unless `--tilt` is given. Default: [`Tilt::Off`].
    pub fn with_tilt(self, tilt: Tilt) -> Self {
        Self { tilt, ..self }
    }

    /// Does what the process's arguments ask with the game that `start` makes, and makes it afresh
    /// at each restart. Call this once, from `main`, and return the result.
    pub fn play<G: Game>(
        self,
        start: impl FnMut(Setup) -> Result<G, carom_game::Error>,
    ) -> ExitCode {
        let program = PathBuf::from(env::args_os().next().unwrap_or_default());
        let name = program
            .file_stem()
            .unwrap_or_default()
            .display()
            .to_string();
        let open = |options: Options| GameShow::new(name, options.setup(self.usual), start);
        conclude(self.execute(Args::parse(), open))
    }

    fn execute<'a, G: Game>(
        self,
        mut args: Args,
        open: impl FnOnce(Options) -> Result<GameShow<'a, G>>,
    ) -> Result<()> {
        if let Some(Command::Run(args)) = args.command {
            return run::run(&mut open(args.options)?, &args);
        }
        args.window.tilt.get_or_insert(self.tilt);
        match window::play(&mut open(args.window.options)?, args.window) {
            Err(error) if error.is::<NoScreen>() => {
                bail!("{error}; the arguments `run --steps 300 --gif out.gif` need none")
            }
            other => other,
        }
    }
}
