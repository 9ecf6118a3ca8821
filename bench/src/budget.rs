//! The recorded figures. The docs are written from them, and carom's are its budgets.

use crate::case::{CAROM, CAROM_INTEGER};
use crate::cases;
use crate::results::{self, Row};
use crate::table::grouped;
use crate::tools::bench_folder;
use anyhow::{Result, ensure};
use std::path::PathBuf;

const ALLOWED_PERCENT: u64 = 3;

fn file() -> PathBuf {
    bench_folder().join("recorded.csv")
}

pub fn recorded() -> Result<Vec<Row>> {
    results::read_csv(&file())
}

/// Records `fresh`, keeps what was recorded for the other cases, and returns it all.
pub fn record(fresh: &[Row], recorded: &[Row]) -> Result<Vec<Row>> {
    let newest_first = [fresh, recorded].concat();
    let rows: Vec<Row> = (cases::all().iter())
        .filter_map(|case| results::find(&newest_first, &case.name()).cloned())
        .collect();
    results::write_csv(&file(), &rows)?;
    Ok(rows)
}

pub fn check(rows: &[Row], budgets: &[Row]) -> Result<()> {
    let faults: Vec<String> = (rows
        .iter()
        .filter(|row| [CAROM, CAROM_INTEGER].contains(&row.engine.as_str())))
    .flat_map(|row| faults(row, budgets))
    .collect();
    ensure!(
        faults.is_empty(),
        "not within {ALLOWED_PERCENT}% of budget:\n    {}\nIf the cost is meant, or your compiler is not the one in docs/performance.md, run again with --record.",
        faults.join("\n    ")
    );
    Ok(())
}

fn faults(row: &Row, budgets: &[Row]) -> Vec<String> {
    let name = row.name();
    let Some(budget) = results::find(budgets, &name) else {
        return vec![format!("{name} has no budget")];
    };
    let figures = [
        ("mean step", row.mean_instructions, budget.mean_instructions),
        (
            "worst step",
            row.worst_instructions,
            budget.worst_instructions,
        ),
        ("RAM", row.ram_bytes, budget.ram_bytes),
        ("flash", row.flash_bytes, budget.flash_bytes),
    ];
    (figures.into_iter())
        .filter(|(_, now, budget)| now * 100 > budget * (100 + ALLOWED_PERCENT))
        .map(|(what, now, budget)| {
            format!(
                "{name}: {what} is {}, budget {}",
                grouped(now),
                grouped(budget)
            )
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn costing(
        [
            mean_instructions,
            worst_instructions,
            ram_bytes,
            flash_bytes,
        ]: [u64; 4],
    ) -> [Row; 1] {
        [Row {
            engine: CAROM.to_owned(),
            mean_instructions,
            worst_instructions,
            ram_bytes,
            flash_bytes,
            ..Row::default()
        }]
    }

    #[test]
    fn each_figure_may_be_three_percent_over_and_no_more() {
        let budget = costing([1000; 4]);
        assert!(check(&costing([1030; 4]), &budget).is_ok());
        for figure in 0..4 {
            let mut figures = [1; 4];
            figures[figure] = 1031;
            assert!(check(&costing(figures), &budget).is_err());
        }
    }

    #[test]
    fn a_case_with_no_budget_fails() {
        let error = check(&costing([1; 4]), &[]).unwrap_err();
        assert!(error.to_string().contains("has no budget"));
    }
}
