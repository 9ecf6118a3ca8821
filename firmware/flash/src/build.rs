//! From source to the file that a board's boot loader takes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::convert::{rp2040_uf2, rp2350_uf2, stm32_flash_contents};
use crate::tool::run;
use crate::{Board, Image};

/// A built image.
#[derive(Clone, Debug)]
pub struct Files {
    /// The program with its symbols, for a debug probe.
    pub elf: PathBuf,
    /// What is flashed: a UF2 for the Picos and the round board, plain bytes for the Black Pill, or the ELF again.
    pub flashed: PathBuf,
}

/// The `firmware` folder of this checkout.
pub fn firmware_folder() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.parent().expect("the package is inside the folder")
}

impl Files {
    /// Writes the forms of the ELF file `program` into `images` under `output`, named `stem`.
    pub(crate) fn write(board: Board, program: &Path, output: &Path, stem: &str) -> Result<Self> {
        let program =
            fs::read(program).with_context(|| format!("cannot read {}", program.display()))?;
        let folder = output.join("images");
        let save = |extension: &str, bytes: &[u8]| {
            let path = folder.join(format!("{stem}.{extension}"));
            let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, bytes));
            written
                .with_context(|| format!("cannot write {}", path.display()))
                .map(|()| path)
        };
        let elf = save("elf", &program)?;
        let flashed = match board {
            Board::Pico | Board::Round => save("uf2", &rp2040_uf2(&program)?)?,
            Board::Pico2 | Board::Minimal => save("uf2", &rp2350_uf2(&program)?)?,
            Board::BlackPill => save("bin", &stm32_flash_contents(&program)?)?,
            Board::Esp32c6 => elf.clone(),
        };
        Ok(Self { elf, flashed })
    }
}

impl Image {
    /// Builds the image into `firmware/target/images`.
    pub fn build(self) -> Result<Files> {
        let (board, output) = (self.board(), firmware_folder().join("target"));
        let (program, choice) = match board {
            Board::Minimal => ("carom-minimal", "--bins"),
            _ => ("examples/demos", "--example=demos"),
        };
        let mut options = vec![choice.to_owned()];
        options.extend(self.feature().map(|name| format!("--features={name}")));
        let package = firmware_folder().join(board.folder());
        let built = cross_build(&package, board.target(), &options, &output)?;
        Files::write(board, &built.join(program), &output, &self.to_string())
    }
}

/// Builds the `package` in that folder for `target`, with these further `options` of Cargo's, under
/// `output`. Returns the folder of its programs.
pub fn cross_build(
    package: &Path,
    target: &str,
    options: &[String],
    output: &Path,
) -> Result<PathBuf> {
    add_target(target)?;
    run(Command::new(env!("CARGO"))
        .current_dir(package)
        .args(["build", "--release", "--target", target])
        .args(options)
        .arg("--target-dir")
        .arg(output))?;
    Ok(output.join(target).join("release"))
}

fn add_target(target: &str) -> Result<()> {
    let answer = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", target])
        .output()
        .context("cannot run rustc")?;
    if Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir() {
        return Ok(());
    }
    run(Command::new("rustup").args(["target", "add", target]))
        .with_context(|| format!("Rust's target {target} is not installed"))
}
