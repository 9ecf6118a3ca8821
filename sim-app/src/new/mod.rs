//! `carom new`: a project whose one game runs in the window and on a board.

mod board;
mod name;
mod source;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::output::Output;
use board::Board;
use source::Source;

#[derive(clap::Args)]
pub struct NewArgs {
    /// The project's name, and the folder to make; a path may lead to it
    #[arg(value_name = "NAME")]
    folder: PathBuf,

    /// The board to flash it to
    #[arg(long)]
    board: Board,

    /// Where carom's crates are [default: where this program was built from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    carom: Option<PathBuf>,
}

/// The files that are alike for every board, each with its template.
const FILES: [(&str, &str); 8] = [
    (".gitignore", "/target\n"),
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("README.md", include_str!("../../template/README.md.in")),
    ("src/game.rs", include_str!("../../template/game.rs")),
    ("src/main.rs", include_str!("../../template/main.rs.in")),
    (
        "src/bin/flash.rs",
        include_str!("../../template/flash.rs.in"),
    ),
    (
        "board/Cargo.toml",
        include_str!("../../template/board.toml.in"),
    ),
    ("board/build.rs", include_str!("../../template/build.rs.in")),
];

/// Writes nothing until all that was asked for has been checked.
pub fn write_project(args: &NewArgs) -> Result<()> {
    let folder = &args.folder;
    let name = name::of(folder)?;
    check_empty(folder)?;
    let source = match &args.carom {
        Some(place) => Source::at(place)?,
        None => Source::of_this_program()?,
    };
    let facts = args.board.facts();
    let mut values = facts.values();
    values.push(("name", name.clone()));
    let crates = ["core", "display", "game", "sim-app", "firmware/flash"];
    values.extend(crates.map(|folder| (folder, source.dependency(folder))));
    values.push(("board crate", source.dependency(facts.folder)));

    for (path, template) in FILES.into_iter().chain([("board/src/main.rs", facts.main)]) {
        let path = folder.join(path);
        let written = write(&path, &fill(template, &values)?);
        written.with_context(|| format!("{}: cannot write", path.display()))?;
    }
    let mut stdout = Output::stdout();
    writeln!(
        stdout,
        "Made `{name}` in {}. Your game is src/game.rs. In that folder:\n\n  \
         cargo run               plays it in a window\n  \
         cargo test              tests it\n  \
         cargo run --bin flash   puts it on the {}",
        folder.display(),
        facts.title
    )?;
    Ok(stdout.flush()?)
}

fn check_empty(folder: &Path) -> Result<()> {
    let shown = folder.display();
    match fs::read_dir(folder) {
        Ok(mut entries) => ensure!(entries.next().is_none(), "{shown}: the folder is not empty"),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => bail!("{shown}: cannot be the project's folder: {error}"),
    }
    Ok(())
}

/// Puts each value in place of its `{{key}}`. A value is never searched for keys itself.
fn fill(template: &str, values: &[(&str, String)]) -> Result<String> {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (key, rest) = piece.split_once("}}").unwrap_or((piece, ""));
        let value = values.iter().find(|(name, _)| *name == key);
        text += &value.with_context(|| format!("no value for `{key}`"))?.1;
        text += rest;
    }
    Ok(text)
}

fn write(path: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create_new(path)?.write_all(text.as_bytes())
}
