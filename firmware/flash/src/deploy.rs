//! From a built file to the board, through the boot loader in its ROM.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use sysinfo::Disks;

use crate::convert::STM32_FLASH;
use crate::tool::run;
use crate::{Board, Files};

impl Files {
    /// Puts the image on a `board` that is plugged in by USB.
    pub fn deploy(&self, board: Board) -> Result<()> {
        let disks = Disks::new_with_refreshed_list();
        let drives = disks.iter().map(|disk| disk.mount_point());
        match board {
            Board::Pico | Board::Round => copy_to_drive(&self.flashed, "RPI-RP2", drives),
            Board::Pico2 | Board::Minimal => copy_to_drive(&self.flashed, "RP2350", drives),
            Board::BlackPill => flash_with(
                Command::new("dfu-util")
                    .args(["--device", "0483:df11", "--alt", "0", "--dfuse-address"])
                    .arg(format!("{STM32_FLASH:#010x}:leave"))
                    .arg("--download")
                    .arg(&self.flashed),
                "Install dfu-util",
                "Plug the board in, hold BOOT0 and tap NRST",
            ),
            Board::Esp32c6 => flash_with(
                Command::new("espflash")
                    .args(["flash", "--chip", "esp32c6"])
                    .arg(&self.flashed),
                "Run `cargo install espflash --locked`",
                "Plug the board in, and check that you may open its serial port",
            ),
        }
    }
}

/// Runs a flashing tool. The error's advice depends on whether the tool could be started.
fn flash_with(tool: &mut Command, to_install: &str, to_connect: &str) -> Result<()> {
    run(tool).map_err(|error| {
        let advice = if error.is::<io::Error>() {
            to_install
        } else {
            to_connect
        };
        anyhow!("not flashed: {error:#}. {advice}, then run this again")
    })
}

/// Copies to the drive whose boot ROM calls itself `board_id`.
fn copy_to_drive<'a>(
    uf2: &Path,
    board_id: &str,
    mut drives: impl Iterator<Item = &'a Path>,
) -> Result<()> {
    let id_line = format!("Board-ID: {board_id}");
    let is_the_board = |drive: &&Path| {
        fs::read_to_string(drive.join("INFO_UF2.TXT")).is_ok_and(|info| info.contains(&id_line))
    };
    let drive = drives.find(is_the_board).with_context(|| {
        format!(
            "not flashed: there is no drive named {board_id}. Hold BOOTSEL while you plug the \
             board in, then run this again or drag {} onto the drive",
            uf2.display()
        )
    })?;
    let blocks = fs::read(uf2)?;
    let copy = File::create(drive.join("carom.uf2"))
        .and_then(|mut copy| copy.write_all(&blocks).map(|()| copy))
        .with_context(|| format!("cannot write to {}", drive.display()))?;
    // The board restarts on the last block and takes its drive away, so this may well fail.
    copy.sync_all().ok();
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::process::Stdio;

    use super::*;

    #[test]
    fn a_missing_tool_and_one_that_fails_get_their_own_advice() {
        let refusal = |tool: &mut Command| flash_with(tool, "Install", "Connect").unwrap_err();
        let missing = refusal(&mut Command::new("no-such-flasher")).to_string();
        assert!(missing.contains("no-such-flasher") && missing.contains(". Install,"));
        let mut cargo = Command::new(env!("CARGO"));
        let failed = refusal(cargo.arg("--no-such-option").stderr(Stdio::null()));
        assert!(failed.to_string().contains(". Connect,"));
    }

    #[test]
    fn a_uf2_goes_to_its_own_chips_drive_and_no_other() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let uf2 = folder.path().join("image.uf2");
        fs::write(&uf2, "blocks")?;
        let [stick, pico, pico2] = ["stick", "pico", "pico2"].map(|name| folder.path().join(name));
        fs::create_dir(&stick)?;
        for (drive, id) in [(&pico, "RPI-RP2"), (&pico2, "RP2350")] {
            fs::create_dir(drive)?;
            fs::write(drive.join("INFO_UF2.TXT"), format!("Board-ID: {id}\n"))?;
        }

        let refusal = copy_to_drive(&uf2, "RP2350", [&*stick, &pico].into_iter()).unwrap_err();
        assert!(refusal.to_string().contains("Hold BOOTSEL"));
        copy_to_drive(&uf2, "RP2350", [&*stick, &pico, &pico2].into_iter())?;
        assert_eq!(fs::read(pico2.join("carom.uf2"))?, b"blocks");
        assert!(!pico.join("carom.uf2").exists() && !stick.join("carom.uf2").exists());
        Ok(())
    }
}
