//! The options that `carom` and a game's own program share. `docs/command-line.md` describes them.

use std::path::PathBuf;

use carom_game::{Script, Setup};
use clap::value_parser;
use embedded_graphics::geometry::Size;

use crate::panel::MAX_SIDE;

pub const KEYS: &str = "\
Keys in the window:
  Space   pause                     Arrows, WASD   the stick
  .       step once                 Z or Enter     button A
  R       restart or reload         X              button B
  O       outline what is sent      C              a board's one key
  T       tilt by keys, or mouse    Tab            the menu button
  Esc     leave";

pub const FILES: &str = "Any FILE may be - for standard output.";

#[derive(clap::Args)]
pub struct RunArgs {
    /// How many steps to run
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = at_least::<0>)]
    pub steps: u64,

    /// What to do with the controls, such as "30; 20 left a; 1 click pointer=120,80; 60 tilt=1,0"
    #[arg(long, value_name = "SCRIPT", value_parser = script)]
    pub input: Option<String>,

    /// Record only every K-th step in the traces and the GIF
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true, value_parser = at_least::<1>)]
    pub every: u64,

    /// Write the state of each ball as CSV
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,

    /// Write the state of each body as CSV
    #[arg(long, value_name = "FILE")]
    pub body_trace: Option<PathBuf>,

    /// Write a picture of the last step
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,

    /// Write a moving picture that plays in real time
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,

    /// Save the world after the last step, for `play` and `run` to open
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,

    /// Print figures as `name: value` lines (the default, if nothing is to be written)
    #[arg(long)]
    pub stats: bool,

    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args, Clone, Copy)]
pub struct Options {
    /// Seed for chance; a scene file adds it to its own seeds
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    pub seed: u64,

    /// Size of the panel in pixels [default: the game's or the scene's own]
    #[arg(long, value_name = "WxH", value_parser = panel_size)]
    pub display: Option<Size>,

    /// Use a one-bit panel, with the look of an OLED
    #[arg(long)]
    pub mono: bool,

    /// Use a colour panel, for a game that has a one-bit one
    #[arg(long, alias = "color", conflicts_with = "mono")]
    pub colour: bool,

    /// Draw shapes on whole pixels, with no blended edges or shading
    #[arg(long)]
    pub crisp: bool,

    /// Blend the edges of shapes, for a game that is crisp
    #[arg(long, conflicts_with_all = ["crisp", "mono"])]
    pub smooth: bool,

    /// Use a round panel, which shows only the largest circle in its middle
    #[arg(long)]
    pub round: bool,

    /// Show each pixel of the panel as N by N [default: 1 in a file, more in a window]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIDE)))]
    pub scale: Option<u32>,
}

impl Options {
    /// What they make of the `usual` panel.
    pub fn setup(&self, usual: Setup) -> Setup {
        Setup::new(self.display.unwrap_or(usual.panel()))
            .with_one_bit(self.mono || (usual.is_one_bit() && !self.colour))
            .with_smooth(self.smooth || (usual.is_smooth() && !self.crisp))
            .with_round(self.round || usual.is_round())
            .with_seed(self.seed)
    }
}

fn script(text: &str) -> Result<String, String> {
    Script::new(text).map_err(|error| error.to_string())?;
    Ok(text.to_owned())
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
