//! The disassembly of the dearest functions, with how often each instruction runs.

use crate::case::Case;
use crate::compile::image_of;
use crate::profile::{Profile, SMALLEST_SHARE};
use crate::tools::{OBJDUMP, output_of};
use anyhow::Result;
use std::collections::HashMap;
use std::fmt::Write;

pub fn listing(case: &Case, profile: &Profile) -> Result<String> {
    let runs_per_sample = profile.mean_instructions / profile.samples.len() as f64;
    let mut runs = HashMap::<u32, f64>::new();
    for sample in &profile.samples {
        *runs.entry(sample.address()).or_default() += runs_per_sample;
    }
    let mut text = format!(
        "# {}: the first column is runs a step, from samples\n",
        case.name()
    );
    for (name, share) in profile.functions() {
        if share < SMALLEST_SHARE {
            break;
        }
        writeln!(text, "\n## {:.1}% {name}", 100.0 * share)?;
        for function in (profile.elf.functions.iter()).filter(|function| function.name == name) {
            let mut objdump = OBJDUMP.command();
            objdump.args([
                "--disassemble",
                "--demangle",
                "--line-numbers",
                "--no-show-raw-insn",
            ]);
            objdump.arg(format!("--start-address={}", function.addresses.start));
            objdump.arg(format!("--stop-address={}", function.addresses.end));
            let code = output_of(objdump.arg(image_of(case)))?;
            for line in code.lines().skip_while(|line| !line.ends_with(">:")) {
                writeln!(text, "{}", annotate(line, &runs))?;
            }
        }
    }
    Ok(text)
}

fn annotate(line: &str, runs: &HashMap<u32, f64>) -> String {
    let address =
        (line.split_once(":\t")).and_then(|(hex, _)| u32::from_str_radix(hex.trim(), 16).ok());
    match address.and_then(|address| runs.get(&address)) {
        Some(runs) => format!("{runs:8.0} {line}"),
        None => format!("{:8} {line}", ""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sampled_instructions_get_a_count() {
        let runs = HashMap::from([(0x4a2, 1200.0)]);
        assert_eq!(annotate(" 4a2:\tbx\tlr", &runs), "    1200  4a2:\tbx\tlr");
        assert_eq!(annotate("step.rs:4a2", &runs), "         step.rs:4a2");
    }
}
