//! The one command that builds and flashes a board.

use std::process::ExitCode;

use anyhow::Result;
use carom_flash::{Board, Image, Panel};
use clap::Parser;

/// Builds the firmware for a board and flashes it over USB.
#[derive(Parser)]
struct Arguments {
    board: Board,
    /// Another panel than the Pico-LCD-1.3, on the same pins of a Pico or Pico 2
    #[arg(long)]
    panel: Option<Panel>,
    /// Only write the files to firmware/target/images
    #[arg(long)]
    no_flash: bool,
}

fn main() -> ExitCode {
    match flash(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn flash(arguments: Arguments) -> Result<()> {
    let files = Image::new(arguments.board, arguments.panel)?.build()?;
    println!("Built {}", files.flashed.display());
    if !arguments.no_flash {
        files.deploy(arguments.board)?;
        println!("Flashed");
    }
    Ok(())
}
