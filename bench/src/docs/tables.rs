//! The tables of measured figures, in Markdown.

use super::comparison::{Comparison, engine_title};
use crate::case::{self, CAROM, CAROM_INTEGER, Case};
use crate::cases;
use crate::chip::M4F;
use crate::profile::Profile;
use crate::results::{
    self, COUNTS, Column, ENERGY, FINAL_OVERLAP, FLASH, MEAN, MEAN_OVERLAP, RAM, Row, WORST,
    tabulate,
};
use crate::table::{Table, count, grouped, kilobytes};
use std::collections::BTreeSet;

pub const CASE: Column = Column("Case", |row| {
    format!("`{}/{}/{}`", row.chip, row.scene, row.balls)
});
pub const ENGINE: Column = Column("Engine", |row| engine_title(row).to_owned());

/// carom beside the lowest of the peers' means, and the lowest of their worst steps.
pub fn summary(cases: &[Case], rows: &[Row]) -> Table {
    let mut table = Table::new([
        "Instructions a step",
        "carom, mean",
        "Best peer, mean",
        "Ratio",
        "carom, worst",
        "Best peer, worst",
    ]);
    for comparison in Comparison::of(cases, rows) {
        let peers = || comparison.peers.iter();
        let best_mean = peers().min_by_key(|peer| peer.mean_instructions);
        let best_worst = peers().min_by_key(|peer| peer.worst_instructions);
        let Some((best_mean, best_worst)) = best_mean.zip(best_worst) else {
            continue;
        };
        let ratio = best_mean.mean_instructions as f64 / comparison.carom.mean_instructions as f64;
        table.push([
            comparison.title.clone(),
            MEAN.1(comparison.carom),
            format!("{} {}", engine_title(best_mean), MEAN.1(best_mean)),
            // Rounded down, so that it never flatters.
            format!("{:.1}", (ratio * 10.0).floor() / 10.0),
            WORST.1(comparison.carom),
            format!("{} {}", engine_title(best_worst), WORST.1(best_worst)),
        ]);
    }
    table
}

/// For a README: an ordinary scene, the largest tidy ones, one of bodies, and the integer world.
pub fn headline(rows: &[Row]) -> String {
    let is_shown = |row: &&Row| row.balls == 1000 || ["marbles", "drum"].contains(&&*row.scene);
    let mut cases = cases::compared();
    cases.sort_by_key(|case| !case.name().contains("marbles"));
    let mut table = summary(
        &cases,
        &Vec::from_iter(rows.iter().filter(is_shown).cloned()),
    );
    let integer = "m0plus/carom-integer/tumble/400";
    if let Some(row) = rows.iter().find(|row| row.name() == integer) {
        let (title, none) = ("Cortex-M0+, tumble, 400 balls, integer world", String::new);
        table.push([
            title.into(),
            MEAN.1(row),
            none(),
            none(),
            WORST.1(row),
            none(),
        ]);
    }
    table.to_markdown()
}

pub fn engines(rows: &[Row]) -> String {
    let columns = [
        CASE,
        ENGINE,
        MEAN,
        WORST,
        RAM,
        FLASH,
        ENERGY,
        MEAN_OVERLAP,
        FINAL_OVERLAP,
    ];
    let comparisons = Comparison::of(&cases::compared_tidy(), rows);
    tabulate(comparisons.iter().flat_map(Comparison::rows), &columns).to_markdown()
}

pub fn ordinary(rows: &[Row]) -> String {
    let columns = [CASE, ENGINE, MEAN, WORST, MEAN_OVERLAP, RAM];
    let comparisons = Comparison::of(&cases::compared_ordinary(), rows);
    let hollow = rows.iter().filter(is_hollow);
    tabulate(
        comparisons.iter().flat_map(Comparison::rows).chain(hollow),
        &columns,
    )
    .to_markdown()
}

/// Every case of carom's that is in no other table.
pub fn others(rows: &[Row]) -> String {
    let compared: Vec<String> = cases::compared().iter().map(Case::name).collect();
    let is_other = |row: &&Row| {
        let has_own_table = is_worst(row)
            || is_drawing(row)
            || is_demo(row)
            || is_hollow(row)
            || cases::has_bodies(&row.scene);
        row.engine == CAROM && !has_own_table && !compared.contains(&row.name())
    };
    let columns = [CASE, MEAN, WORST, RAM, FLASH, ENERGY, MEAN_OVERLAP, COUNTS];
    tabulate(rows.iter().filter(is_other), &columns).to_markdown()
}

pub fn integer(rows: &[Row]) -> String {
    let own = rows.iter().filter(|row| row.engine == CAROM_INTEGER);
    tabulate(own, &[CASE, MEAN, WORST, RAM, FLASH, ENERGY, MEAN_OVERLAP]).to_markdown()
}

/// What ten times the balls cost, in ten times the room.
pub fn scaling(rows: &[Row]) -> String {
    let mean = |scene: &str, balls| {
        let row = results::find(rows, &case::name(M4F.name, CAROM, scene, balls))?;
        Some(row.mean_instructions as f64)
    };
    let line = |scene: &str| {
        let ratio = mean(&format!("wide-{scene}"), 10_000)? / mean(scene, 1000)?;
        Some(format!(
            "- The wide {scene} of 10,000 balls costs {ratio:.1} times the {scene} of 1,000.\n"
        ))
    };
    ["gas", "pile"].into_iter().filter_map(line).collect()
}

pub fn drawing(rows: &[Row]) -> String {
    let ram = Column("RAM for drawing", |row| {
        (row.mean_count("drawing bytes")).map_or_else(String::new, |bytes| kilobytes(bytes as u64))
    });
    tabulate(rows.iter().filter(is_drawing), &[CASE, MEAN, WORST, ram]).to_markdown()
}

pub fn demo(rows: &[Row]) -> String {
    tabulate(
        rows.iter().filter(is_demo),
        &[CASE, MEAN, WORST, RAM, FLASH],
    )
    .to_markdown()
}

pub fn worst(rows: &[Row]) -> String {
    let worst = rows.iter().filter(is_worst);
    let mut text = tabulate(worst.clone(), &[CASE, MEAN, WORST, RAM, COUNTS]).to_markdown();
    if let Some(row) = worst.max_by_key(|row| row.worst_instructions) {
        let instructions = grouped(row.worst_instructions);
        text += &format!(
            "\nThe dearest step is in `{}`: {instructions} instructions.\n",
            row.scene
        );
    }
    text
}

fn is_worst(row: &&Row) -> bool {
    row.scene.starts_with("worst-") && !cases::has_bodies(&row.scene)
}

fn is_drawing(row: &&Row) -> bool {
    row.scene.starts_with("draw-") || row.scene.starts_with("buffered-")
}

/// No peer has a hollow circle.
fn is_hollow(row: &&Row) -> bool {
    row.scene == "hollow-round"
}

fn is_demo(row: &&Row) -> bool {
    row.scene.starts_with("flow")
}

fn cases_with_phases() -> impl Iterator<Item = Case> {
    (cases::compared_tidy().into_iter()).filter(|case| case.chip == M4F && case.balls == 1000)
}

pub fn shows_phases_of(case: &Case) -> bool {
    cases_with_phases().any(|shown| shown.name() == case.name())
}

/// `None` unless each scene of the table has its profile.
pub fn phases(profiles: &[(&Case, &Profile)]) -> Option<String> {
    let find = |shown: Case| {
        profiles
            .iter()
            .find(|(case, _)| case.name() == shown.name())
    };
    let profiles: Vec<_> = cases_with_phases().map(find).collect::<Option<_>>()?;
    let shares: Vec<_> = profiles
        .iter()
        .map(|(_, profile)| profile.phases())
        .collect();
    let phases: BTreeSet<&str> = shares.iter().flatten().map(|(phase, _)| *phase).collect();
    let mut table = Table::new(
        ["Phase"]
            .into_iter()
            .chain(profiles.iter().map(|(case, _)| case.scene)),
    );
    for phase in phases {
        let cells = profiles.iter().zip(&shares).map(|((_, profile), shares)| {
            let share = shares.iter().find(|(name, _)| *name == phase);
            share.map_or_else(String::new, |(_, share)| {
                format!(
                    "{} ({:.0}%)",
                    count(share * profile.mean_instructions),
                    100.0 * share
                )
            })
        });
        table.push([phase.to_owned()].into_iter().chain(cells));
    }
    Some(table.to_markdown())
}
