//! Runs cases and sums them up.

use crate::case::Case;
use crate::compile::image_of;
use crate::elf::Elf;
use crate::peer_settings;
use crate::profile::Profile;
use crate::qemu;
use crate::quality::Judge;
use crate::record::Record;
use crate::results::{MEAN, Row, WORST, round};
use anyhow::{Context, Result, ensure};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Instant;

pub struct Measurement {
    pub row: Row,
    pub profile: Option<Profile>,
}

/// Runs one emulator on each core. The counts do not depend on the machine's load.
pub fn all(
    cases: &[Case],
    wants_profile: impl Fn(&Case) -> bool + Sync,
) -> Result<Vec<Measurement>> {
    let outcomes: Vec<OnceLock<_>> = cases.iter().map(|_| OnceLock::new()).collect();
    let mut queue = Vec::from_iter(cases.iter().zip(&outcomes));
    // The longest first, so that the cores finish together.
    queue.sort_by_key(|(case, _)| Reverse(case.balls * case.seeds as usize));
    let queue = Mutex::new(queue.into_iter());
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((case, outcome)) = next() {
                    outcome.get_or_init(|| measure_and_tell(case, wants_profile(case)));
                }
            });
        }
    });
    outcomes
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

fn measure_and_tell(case: &Case, with_profile: bool) -> Result<Measurement> {
    let start = Instant::now();
    let outcome = measure(case, with_profile);
    let news = match &outcome {
        Ok(Measurement { row, .. }) => format!("mean {}, worst {}", MEAN.1(row), WORST.1(row)),
        Err(error) => error.to_string(),
    };
    eprintln!(
        "Ran {} in {:.1} s: {news}",
        case.name(),
        start.elapsed().as_secs_f32()
    );
    outcome.context(case.name())
}

/// The profile is that of the first seed.
fn measure(case: &Case, with_profile: bool) -> Result<Measurement> {
    let Measurement { row, profile } = measure_seed(case, 0, with_profile)?;
    let others = (1..case.seeds).map(|seed| Ok(measure_seed(case, seed, false)?.row));
    let row = row.pooled_with(&others.collect::<Result<Vec<_>>>()?);
    Ok(Measurement { row, profile })
}

/// Sampling adds instructions, so a profile comes from a second run.
fn measure_seed(case: &Case, seed: u32, with_profile: bool) -> Result<Measurement> {
    let scene = (case.make_scene).map(|make| make(case.balls).with_seed(seed));
    let input = match &scene {
        Some(scene) => [peer_settings::encode(case), scene.encode()].concat(),
        None => case.switches.iter().map(|&is_on| is_on.into()).collect(),
    };
    let mut judge = scene.as_ref().map(Judge::new);
    let mut steps = Vec::new();
    let mut counters = BTreeMap::<String, Vec<u64>>::new();
    let memory = qemu::run(case, &input, 0, |record| match (record, &mut judge) {
        (Record::Step { ticks }, _) => steps.push(qemu::instructions_in(ticks, case.chip)),
        (Record::Counter { name, value }, _) => {
            counters.entry(name).or_default().push(value.into())
        }
        (Record::Balls(motions), Some(judge)) => judge.see(&motions),
        (Record::Bodies(poses), Some(judge)) => judge.see_poses(&poses),
        _ => {}
    })?;
    if let Some(judge) = &judge {
        ensure!(
            judge.steps_seen() == steps.len(),
            "balls or bodies went missing"
        );
        ensure!(judge.is_finite, "a motion is not a finite number");
    }

    let (worst_step, &worst) = (steps.iter().enumerate())
        .max_by_key(|(_, instructions)| **instructions)
        .context("the program measured nothing")?;
    let elf = Elf::read(&image_of(case))?;
    let quality =
        |figure: fn(&Judge<'_>) -> Option<f64>| judge.as_ref().and_then(figure).map(round);
    let counters =
        (counters.iter()).map(|(name, values)| format!("{name} {}", round(mean(values))));
    let row = Row {
        chip: case.chip.name.to_owned(),
        engine: case.program.engine().to_owned(),
        scene: case.scene.to_owned(),
        balls: case.balls,
        mean_instructions: mean(&steps).round() as u64,
        worst_instructions: worst,
        ram_bytes: elf.static_ram_bytes + memory.stack_bytes + memory.heap_bytes,
        flash_bytes: elf.flash_bytes,
        energy_kept_percent: quality(|judge| judge.energy_kept()),
        mean_overlap_px: quality(|judge| judge.mean_overlap()),
        final_overlap_px: quality(|judge| judge.final_overlap()),
        peak_overlap_px: quality(|judge| judge.peak_overlap()),
        top_moved_px: quality(|judge| judge.top_moved),
        widest_gap_px: quality(|judge| judge.widest_gap),
        stack_bytes: memory.stack_bytes,
        mean_counts: counters.collect::<Vec<_>>().join("; "),
    };
    let profile = with_profile.then(|| Profile::sample(case, &input, elf, &steps, worst_step));
    let profile = profile.transpose()?;
    Ok(Measurement { row, profile })
}

fn mean(values: &[u64]) -> f64 {
    values.iter().sum::<u64>() as f64 / values.len() as f64
}
