//! What `--check` asks beside the budgets. `--record` cannot move these.

use crate::case::Case;
use crate::compile::image_of;
use crate::elf::Elf;
use crate::results::Row;
use crate::table::grouped;
use anyhow::{Context, Result, ensure};

const HUNDRED_BODIES: &str = "m4f/carom/drum/100";
const ONLY_BALLS: &str = "m4f/carom/only-balls/32";
const MOST_WORLD_BYTES: u64 = 64_000;
const BODY_CODE: &str = "carom::rigid";

/// `rows` has the results of `cases`, in their order.
pub fn check(cases: &[Case], rows: &[Row]) -> Result<()> {
    for (case, row) in cases.iter().zip(rows) {
        let symbols = || Elf::read(&image_of(case)).map(|elf| elf.symbols);
        let outcome = match case.name().as_str() {
            ONLY_BALLS => links_no_body_code(&symbols()?),
            HUNDRED_BODIES => {
                // Were the module renamed, any program would pass for one with no body code.
                let is_noticed = links_no_body_code(&symbols()?).is_err();
                ensure!(is_noticed, "{HUNDRED_BODIES} has no symbol of {BODY_CODE}");
                fits_with_its_contacts(row)
            }
            _ => Ok(()),
        };
        outcome.context(case.name())?;
    }
    Ok(())
}

fn links_no_body_code(symbols: &[String]) -> Result<()> {
    let of_bodies = symbols.iter().filter(|name| name.contains(BODY_CODE));
    let names = Vec::from_iter(of_bodies.map(String::as_str));
    ensure!(
        names.is_empty(),
        "it links body code:\n    {}",
        names.join("\n    ")
    );
    Ok(())
}

fn fits_with_its_contacts(row: &Row) -> Result<()> {
    let count = |name| (row.mean_count(name)).with_context(|| format!("it does not count {name}"));
    let (bytes, overflow) = (count("world bytes")? as u64, count("overflow")?);
    ensure!(
        bytes <= MOST_WORLD_BYTES,
        "its world takes {} bytes, and may take {}",
        grouped(bytes),
        grouped(MOST_WORLD_BYTES)
    );
    ensure!(
        overflow == 0.0,
        "its world has too little room: the mean overflow is {overflow}"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases;

    #[test]
    fn each_promise_is_of_a_case_that_is_run() {
        for name in [HUNDRED_BODIES, ONLY_BALLS] {
            assert!(
                cases::own().iter().any(|case| case.name() == name),
                "{name}"
            );
        }
    }

    #[test]
    fn a_world_must_be_small_enough_and_still_hold_its_contacts() {
        let fits = |counts: &str| {
            let row = Row {
                mean_counts: counts.to_owned(),
                ..Row::default()
            };
            fits_with_its_contacts(&row).is_ok()
        };
        assert!(fits("overflow 0; world bytes 64000"));
        assert!(!fits("overflow 0; world bytes 64001"));
        assert!(!fits("overflow 0.01; world bytes 64000"));
        assert!(!fits("overflow 0"));
    }

    #[test]
    fn body_code_is_found_in_a_trait_method_too() {
        let passes = |name: &str| links_no_body_code(&[name.to_owned()]).is_ok();
        assert!(passes("carom::step::run"));
        assert!(!passes("<carom::rigid::Pair as core::clone::Clone>::clone"));
    }
}
