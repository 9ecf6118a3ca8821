//! Counts carom's instructions on emulated chips. `docs/performance.md` has the method.

mod budget;
mod case;
mod cases;
mod chip;
mod compile;
mod docs;
mod elf;
mod listing;
mod measure;
mod peer_settings;
mod profile;
mod promises;
mod qemu;
mod quality;
mod record;
mod results;
mod scene;
mod table;
mod tools;

use anyhow::{Context, Result, ensure};
use case::Case;
use clap::Parser;
use results::Row;
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Counts carom's instructions a step, its RAM and its flash on emulated chips.
#[derive(Parser)]
struct Options {
    /// Run only the cases whose names have all the words of a filter, such as `tumble/100/m4f`
    filters: Vec<String>,
    /// Print the names of the cases, and run none
    #[arg(long, conflicts_with_all = ["csv", "profile", "listing", "check", "record"])]
    list: bool,
    /// Run the scenes that Chipmunk, Box2D and Rapier can play, on them and on carom
    #[arg(long, conflicts_with_all = ["profile", "listing"])]
    peers: bool,
    /// Also write the results as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Show instructions by phase of the step and by function
    #[arg(long)]
    profile: bool,
    /// Profile, and write the dearest functions' disassembly with each instruction's count
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,
    /// Fail if a count, RAM or flash is more than 3% over its recorded budget, or a fixed limit is broken
    #[arg(long, conflicts_with = "record")]
    check: bool,
    /// Record the results as the budgets, and rewrite the tables and the chart in the docs
    #[arg(long)]
    record: bool,
}

fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(options: &Options) -> Result<()> {
    let cases = select(options)?;
    let mut out = io::stdout();
    if options.list {
        return Ok((cases.iter()).try_for_each(|case| writeln!(out, "{}", case.name()))?);
    }
    for path in [&options.csv, &options.listing].into_iter().flatten() {
        check_output(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let recorded = budget::recorded()?;
    for chip in BTreeSet::from_iter(cases.iter().map(|case| case.chip)) {
        tools::qemu_for(chip).require()?;
    }
    if options.listing.is_some() {
        tools::OBJDUMP.require()?;
    }
    compile::build(&cases)?;

    let shows_profiles = options.profile || options.listing.is_some();
    // Only Cortex-M programs have the timer that takes samples.
    let wants_profile = |case: &Case| {
        shows_profiles && case.chip != chip::RISC_V || options.record && docs::shows_phases_of(case)
    };
    let measurements = measure::all(&cases, wants_profile)?;
    let profiles: Vec<_> = (cases.iter().zip(&measurements))
        .filter_map(|(case, measurement)| Some((case, measurement.profile.as_ref()?)))
        .collect();
    if shows_profiles {
        for (case, profile) in &profiles {
            writeln!(out, "{}\n{}", case.name(), profile.report())?;
        }
    }
    let rows: Vec<Row> = measurements.iter().map(|done| done.row.clone()).collect();
    write!(out, "{}", results::report(&rows))?;
    write!(out, "{}", docs::beside_peers(&rows, &recorded))?;

    if let Some(path) = &options.csv {
        results::write_csv(path, &rows)?;
    }
    if let Some(path) = &options.listing {
        let listings = profiles
            .iter()
            .map(|(case, profile)| listing::listing(case, profile));
        fs::write(path, listings.collect::<Result<String>>()?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if options.record {
        docs::rewrite(&budget::record(&rows, &recorded)?, &profiles)?;
    }
    if options.check {
        budget::check(&rows, &recorded)?;
        promises::check(&cases, &rows)?;
        writeln!(out, "Every case is within its budget.")?;
    }
    Ok(())
}

/// Finds out before a long run, and touches no file that is there.
fn check_output(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "it is a folder");
    if !path.exists() {
        tempfile::tempfile_in(std::path::absolute(path)?.with_file_name(""))?;
    }
    Ok(())
}

fn select(options: &Options) -> Result<Vec<Case>> {
    let mut cases = if options.peers {
        cases::with_peers()
    } else {
        cases::own()
    };
    for filter in &options.filters {
        let is_known = cases.iter().any(|case| case.matches(filter));
        ensure!(
            is_known,
            "no case matches `{filter}`; --list prints their names"
        );
    }
    if !options.filters.is_empty() {
        cases.retain(|case| options.filters.iter().any(|filter| case.matches(filter)));
    }
    Ok(cases)
}
