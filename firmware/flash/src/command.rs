//! The command lines that build and flash.

use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::{Board, Files, Image, Panel, cross_build};

/// Builds the demos for a board and flashes it over USB.
#[derive(Parser)]
struct DemoArguments {
    board: Board,
    /// Another panel than the Pico-LCD-1.3, on the same pins of a Pico or Pico 2
    #[arg(long)]
    panel: Option<Panel>,
    /// Only write the files to firmware/target/images
    #[arg(long)]
    no_flash: bool,
}

/// Builds the game for its board and flashes it over USB.
#[derive(Parser)]
struct ProjectArguments {
    /// Only write the files to target/images
    #[arg(long)]
    no_flash: bool,
    /// Build in this folder, in place of the project's `target`
    #[arg(long, value_name = "FOLDER")]
    target_dir: Option<PathBuf>,
}

/// Builds and flashes the demos, as the process's arguments ask.
pub fn flash_demos() -> ExitCode {
    let arguments = DemoArguments::parse();
    let files = Image::new(arguments.board, arguments.panel).and_then(Image::build);
    conclude(files, arguments.board, arguments.no_flash)
}

/// Builds and flashes the project `name` in `folder`, as the process's arguments ask. Its program
/// for `board` is the package `NAME-board` in the folder `board`, as `carom new` writes it.
pub fn flash_project(board: Board, folder: impl AsRef<Path>, name: &str) -> ExitCode {
    let (arguments, folder) = (ProjectArguments::parse(), folder.as_ref());
    let build = || {
        let output = path::absolute(arguments.target_dir.unwrap_or(folder.join("target")))?;
        let built = cross_build(&folder.join("board"), board.target(), &[], &output)?;
        Files::write(board, &built.join(format!("{name}-board")), &output, name)
    };
    conclude(build(), board, arguments.no_flash)
}

fn conclude(files: Result<Files>, board: Board, no_flash: bool) -> ExitCode {
    let outcome = files.and_then(|files| {
        println!("Built {}", files.flashed.display());
        if !no_flash {
            files.deploy(board)?;
            println!("Flashed");
        }
        Ok(())
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
