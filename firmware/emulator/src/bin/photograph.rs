//! Plays a game's image on the model of its board, and saves what the panel then shows.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use carom_emulator::{Program, Run};
use carom_flash::{Board, Files, Image};
use clap::Parser;

/// The options are those of the game's own command `run`.
#[derive(Parser)]
struct Arguments {
    board: Board,
    /// The file that would be flashed, with its `.elf` beside it
    flashed: PathBuf,
    #[arg(long)]
    steps: usize,
    /// Each of its parts needs at least three steps, to get through the debouncing
    #[arg(long, default_value = "")]
    input: String,
    #[arg(long)]
    png: PathBuf,
}

fn main() -> Result<()> {
    let Arguments {
        board,
        flashed,
        steps,
        input,
        png,
    } = Arguments::parse();
    let files = Files {
        elf: flashed.with_extension("elf"),
        flashed,
    };
    let mut run = Run::boot(&Program::read(Image::usual(board), &files)?)?;
    let readings = carom_game::Script::new(&input).map_err(|error| anyhow!("{error}"))?;
    // A step's frame is out by the time that the next step begins.
    let script = readings.endless().take(steps + 1);
    let frames = run.play(&script.collect())?;
    let last = frames.iter().rfind(|frame| frame.steps <= steps);
    last.context("nothing was drawn")?.picture.save(&png)
}
