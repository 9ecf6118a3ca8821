//! The command line. `docs/command-line.md` describes it.

use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};
use embedded_graphics::geometry::Size;

use crate::panel::MAX_SIDE;

const KEYS: &str = "\
Keys in the window:
  Space   pause                 Arrows, WASD   steer a demo
  .       step once             Z or Enter     its first button
  R       reload or restart     X              its second button
  O       outline what is sent  Esc            the menu, then quit
  The pointer grabs and throws balls.";

/// Ball physics for microcontrollers, on your desktop. With no command, opens the menu of demos.
#[derive(Parser)]
#[command(name = "carom", version, after_help = KEYS, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub setup: Setup,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the name of each demo, and what it shows
    List,

    /// Play a scene file or a demo in a window
    #[command(after_help = KEYS)]
    Play {
        /// A scene file, or a name from `carom list`
        #[arg(value_name = "SCENE")]
        target: PathBuf,

        #[command(flatten)]
        setup: Setup,
    },

    /// Run a scene file or a demo with no screen, and write what happens
    #[command(after_help = "Any FILE may be - for standard output.")]
    Run(RunArgs),
}

#[derive(clap::Args)]
pub struct RunArgs {
    /// A scene file, or a name from `carom list`
    #[arg(value_name = "SCENE")]
    pub target: PathBuf,

    /// How many steps to run
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = at_least::<0>)]
    pub steps: u64,

    /// Record only every K-th step in the trace and the GIF
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true, value_parser = at_least::<1>)]
    pub every: u64,

    /// Write the state of each ball as CSV
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,

    /// Write a picture of the last step
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,

    /// Write a moving picture that plays in real time
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,

    /// Print figures as `name: value` lines (the default, if nothing is to be written)
    #[arg(long)]
    pub stats: bool,

    #[command(flatten)]
    pub setup: Setup,
}

#[derive(clap::Args)]
pub struct Setup {
    /// Seed for a demo's chance, or to add to the seed of each [[scatter]]
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    pub seed: u64,

    /// Size of the panel in pixels [default: the world's, or 320x240 for a demo]
    #[arg(long, value_name = "WxH", value_parser = panel_size)]
    pub display: Option<Size>,

    /// Use a one-bit panel, with the look of an OLED
    #[arg(long)]
    pub mono: bool,

    /// Show each pixel of the panel as N by N [default: 1 in a file, more in a window]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIDE)))]
    pub scale: Option<u32>,
}

fn at_least<const LEAST: u64>(text: &str) -> Result<u64, String> {
    let count = text.parse().ok().filter(|&count| count >= LEAST);
    count.ok_or_else(|| format!("it must be a whole number in digits, {LEAST} or more"))
}

fn panel_size(text: &str) -> Result<Size, String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
    };
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)))
        .ok_or_else(|| format!("give a width and a height from 1 to {MAX_SIDE}, such as 320x240"))
}
