//! Where a step's instructions go, from samples that a timer interrupt takes.

use crate::case::Case;
use crate::elf::Elf;
use crate::qemu;
use crate::record::Record;
use crate::table::{self, Table};
use anyhow::Result;
use std::collections::BTreeMap;

/// Enough that a share is right to about a fifth of a percentage point.
const SAMPLES: u64 = 100_000;
const SHORTEST_PERIOD: u64 = 23;
/// The layers of the core that are phases of a step. The lower ones count toward their callers.
const PHASES: [&str; 7] = [
    "broad",
    "constraint",
    "contact",
    "impact",
    "island",
    "rigid",
    "step",
];
const NO_PHASE: &str = "(between phases)";
/// Smaller shares of a step are not shown.
pub const SMALLEST_SHARE: f64 = 0.002;

pub struct Profile {
    pub elf: Elf,
    pub samples: Vec<Sample>,
    pub mean_instructions: f64,
    worst_step: usize,
    worst_instructions: f64,
}

pub struct Sample {
    step: usize,
    /// The program counter, the link register and the return addresses, innermost first.
    addresses: Vec<u32>,
}

impl Sample {
    pub fn address(&self) -> u32 {
        self.addresses[0]
    }
}

/// Names with their shares of some samples, the largest first.
pub type Shares<'a> = Vec<(&'a str, f64)>;

impl Profile {
    /// Runs the case again. `steps` has the instructions of each step of the first run.
    pub fn sample(
        case: &Case,
        input: &[u8],
        elf: Elf,
        steps: &[u64],
        worst_step: usize,
    ) -> Result<Self> {
        let total: u64 = steps.iter().sum();
        // Odd, so as to keep time with fewer loops.
        let period = (total / SAMPLES).max(SHORTEST_PERIOD) | 1;
        let mut samples = Vec::new();
        let mut step = 0;
        qemu::run(case, input, period, |record| match record {
            Record::Step { .. } => step += 1,
            Record::Sample(addresses) => samples.push(Sample { step, addresses }),
            _ => {}
        })?;
        Ok(Self {
            elf,
            samples,
            mean_instructions: total as f64 / steps.len() as f64,
            worst_step,
            worst_instructions: steps[worst_step] as f64,
        })
    }

    pub fn phases(&self) -> Shares<'_> {
        shares(self.samples.iter().map(|sample| self.phase(sample)))
    }

    pub fn functions(&self) -> Shares<'_> {
        shares(self.samples.iter().map(|sample| self.function(sample)))
    }

    /// A table by phase, if any phase ran, and one by function.
    pub fn report(&self) -> String {
        let by_function = self.table("Function", Self::function).to_text();
        if self.phases().iter().all(|(phase, _)| *phase == NO_PHASE) {
            return by_function;
        }
        format!(
            "{}\n{by_function}",
            self.table("Phase", Self::phase).to_text()
        )
    }

    fn table(&self, title: &str, name_of: for<'a> fn(&'a Self, &Sample) -> &'a str) -> Table {
        let name_of = |sample| name_of(self, sample);
        let in_worst = (self.samples.iter()).filter(|sample| sample.step == self.worst_step);
        let worst_shares = BTreeMap::from_iter(shares(in_worst.map(name_of)));
        let worst_title = format!("Worst step ({})", self.worst_step);
        let mut table = Table::new([title, "Share", "Mean step", &worst_title]);
        for (name, share) in shares(self.samples.iter().map(name_of)) {
            let worst_share = worst_shares.get(name).copied().unwrap_or(0.0);
            if share >= SMALLEST_SHARE || worst_share >= 10.0 * SMALLEST_SHARE {
                table.push([
                    name.to_owned(),
                    format!("{:.1}%", 100.0 * share),
                    table::count(share * self.mean_instructions),
                    table::count(worst_share * self.worst_instructions),
                ]);
            }
        }
        table
    }

    fn function(&self, sample: &Sample) -> &str {
        let function = self.elf.function_at(sample.address());
        function.map_or("(unnamed)", |function| &function.name)
    }

    /// The phase of the innermost open function that is in one, so that a helper such as a soft
    /// multiply counts toward the phase that called it.
    fn phase(&self, sample: &Sample) -> &str {
        let (counter, callers) = sample.addresses.split_at(1);
        // Code may keep data in the link register, but a return address there is odd.
        let callers = callers.iter().filter(|address| *address % 2 == 1);
        // A call that ends its function returns to the next one, so look at the call itself.
        let calls = callers.map(|address| address.saturating_sub(2));
        (counter.iter().copied().chain(calls))
            .filter_map(|address| self.elf.function_at(address))
            .find_map(|function| phase_of(&function.name))
            .unwrap_or(NO_PHASE)
    }
}

/// A layer and the module under it, such as `constraint::pass`.
fn phase_of(function: &str) -> Option<&str> {
    let path = function.split_once("carom::")?.1;
    // The integer world's phases are the modules of its own `step`.
    let path = path.strip_prefix("integer::").unwrap_or(path);
    let (layer, rest) = path.split_once("::")?;
    let is_module = |name: &str| {
        name.chars()
            .all(|letter| letter.is_ascii_lowercase() || letter == '_')
    };
    let module = rest.split_once("::").filter(|(name, _)| is_module(name));
    let length = layer.len() + module.map_or(0, |(name, _)| "::".len() + name.len());
    PHASES.contains(&layer).then(|| &path[..length])
}

fn shares<'a>(names: impl Iterator<Item = &'a str>) -> Shares<'a> {
    let mut counts = BTreeMap::<&str, f64>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1.0);
    let total: f64 = counts.values().sum();
    let mut shares = Vec::from_iter(
        counts
            .into_iter()
            .map(|(name, count)| (name, count / total)),
    );
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::elf::Function;

    #[test]
    fn a_phase_is_a_layer_and_its_module() {
        assert_eq!(phase_of("carom::island::sleep::run"), Some("island::sleep"));
        assert_eq!(
            phase_of("<carom::broad::grid::Near as Iterator>::next"),
            Some("broad::grid")
        );
        assert_eq!(phase_of("carom::impact::Sweep::play"), Some("impact"));
        assert_eq!(phase_of("carom::math::decay::Decay::new"), None);
    }

    #[test]
    fn a_helper_counts_toward_the_phase_that_called_it() {
        let names = [
            "__aeabi_fmul",
            "carom::island::sleep::run",
            "carom::contact::renew::run",
        ];
        let functions = (0..).zip(names).map(|(index, name)| Function {
            name: name.to_owned(),
            addresses: 100 * index..100 * index + 100,
        });
        // In a leaf called by a phase's last instruction; in a helper with data in its link
        // register; in each phase's own code.
        let samples = [
            vec![10, 201],
            vec![10, 250, 151],
            vec![120, 11],
            vec![220, 151],
        ];
        let profile = Profile {
            elf: Elf {
                functions: functions.collect(),
                ..Elf::default()
            },
            samples: samples
                .map(|addresses| Sample { step: 0, addresses })
                .into(),
            mean_instructions: 1.0,
            worst_step: 0,
            worst_instructions: 1.0,
        };
        assert_eq!(
            profile.phases(),
            [("island::sleep", 0.75), ("contact::renew", 0.25)]
        );
        assert_eq!(profile.functions()[0], ("__aeabi_fmul", 0.5));
    }
}
