//! Runs a program in QEMU, whose clock is made to count instructions.

use crate::case::Case;
use crate::chip::{Chip, RISC_V};
use crate::compile::image_of;
use crate::record::{self, Record};
use crate::tools::qemu_for;
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader, Seek, Write};
use std::process::Stdio;

/// An instruction takes 2^7 ns of the machine's time. That is over two ticks of its timers, so a
/// count of ticks rounds to the exact count of instructions.
const SHIFT: u32 = 7;
/// The most instructions that starting and reading the timer may add to a count.
const TIMER_OVERHEAD: u64 = 8;

pub fn instructions_in(ticks: u32, chip: Chip) -> u64 {
    (u64::from(ticks) * chip.tick_nanoseconds + (1 << SHIFT) / 2) >> SHIFT
}

/// The RAM that a program used beyond its statics.
pub struct Memory {
    pub stack_bytes: u64,
    pub heap_bytes: u64,
}

/// Runs the case's program on `input`, and hands its steps, balls, counters and samples to
/// `on_record`. It is sampled about every `sample_period` instructions, or never if that is 0.
pub fn run(
    case: &Case,
    input: &[u8],
    sample_period: u64,
    on_record: impl FnMut(Record),
) -> Result<Memory> {
    // A file and not a pipe, so that no read by the program comes back short.
    let mut input_file = tempfile::tempfile()?;
    let period_ticks = u32::try_from((sample_period << SHIFT) / case.chip.tick_nanoseconds)?;
    input_file.write_all(&[&period_ticks.to_le_bytes(), input].concat())?;
    input_file.rewind()?;

    let mut command = qemu_for(case.chip).command();
    if case.chip == RISC_V {
        command.args(["-bios", "none"]);
    }
    command.args([
        "-M",
        case.chip.qemu_machine,
        "-icount",
        &format!("shift={SHIFT}"),
    ]);
    command.args(["-display", "none", "-monitor", "none", "-serial", "none"]);
    command.args(["-semihosting-config", "enable=on,target=native", "-kernel"]);
    command.arg(image_of(case)).stdin(input_file);
    let mut qemu = command.stdout(Stdio::piped()).spawn()?;
    let stream = BufReader::new(qemu.stdout.take().context("QEMU has no output")?);
    let outcome = follow(stream, case.chip, on_record);
    if outcome.is_err() {
        qemu.kill()?;
    }
    qemu.wait()?;
    outcome
}

fn follow(
    mut stream: impl BufRead,
    chip: Chip,
    mut on_record: impl FnMut(Record),
) -> Result<Memory> {
    while let Some(record) = record::read(&mut stream)? {
        match record {
            Record::Calibration {
                instructions,
                ticks,
            } => check_clock(instructions.into(), ticks, chip)?,
            Record::Failure(reason) => bail!("the program stopped: {reason}"),
            Record::End {
                stack_bytes,
                heap_bytes,
            } => {
                return Ok(Memory {
                    stack_bytes: stack_bytes.into(),
                    heap_bytes: heap_bytes.into(),
                });
            }
            record => on_record(record),
        }
    }
    bail!("QEMU ended before the program did")
}

fn check_clock(length: u64, ticks: u32, chip: Chip) -> Result<()> {
    let counted = instructions_in(ticks, chip);
    ensure!(
        (length..=length + TIMER_OVERHEAD).contains(&counted),
        "a loop of {length} instructions was counted as {counted}: this QEMU's {} does not tick every {} ns",
        chip.qemu_machine,
        chip.tick_nanoseconds
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chip::{M4F, M33};

    #[test]
    fn whole_ticks_give_back_the_exact_instructions() {
        for chip in [M4F, M33] {
            for instructions in 0..1000 {
                let ticks = (instructions << SHIFT) / chip.tick_nanoseconds;
                assert_eq!(instructions_in(ticks as u32, chip), instructions);
            }
        }
    }

    #[test]
    fn a_clock_at_another_rate_is_refused() {
        assert!(check_clock(1_000_000, 3_200_006, M4F).is_ok());
        assert!(check_clock(1_000_000, 3_200_006, M33).is_err());
        assert!(check_clock(1_000_000, 2_560_005, M4F).is_err());
    }

    #[test]
    fn a_program_that_never_reports_its_end_is_an_error() {
        assert!(follow(&b"\x02\0\0\0\x04\0\0\0\x01\0\0\0"[..], M4F, drop).is_err());
    }
}
