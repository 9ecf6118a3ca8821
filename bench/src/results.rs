//! The figures of each case, on the terminal and as CSV.

use crate::case;
use crate::table::{self, Table};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The fields are the CSV's columns.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Row {
    pub chip: String,
    pub engine: String,
    pub scene: String,
    pub balls: usize,
    pub mean_instructions: u64,
    pub worst_instructions: u64,
    /// Statics, and the peaks of the stack and the heap.
    pub ram_bytes: u64,
    pub flash_bytes: u64,
    pub energy_kept_percent: Option<f64>,
    pub mean_overlap_px: Option<f64>,
    pub final_overlap_px: Option<f64>,
    pub stack_bytes: u64,
    /// The program's own counters, such as `awake 310.5; overflow 0`.
    pub mean_counts: String,
    pub peak_overlap_px: Option<f64>,
    pub top_moved_px: Option<f64>,
    pub widest_gap_px: Option<f64>,
}

/// A heading, and the text under it for a row.
#[derive(Clone, Copy)]
pub struct Column(pub &'static str, pub fn(&Row) -> String);

pub const MEAN: Column = Column("Mean", |row| table::count(row.mean_instructions as f64));
pub const WORST: Column = Column("Worst", |row| table::count(row.worst_instructions as f64));
pub const RAM: Column = Column("RAM", |row| table::kilobytes(row.ram_bytes));
pub const STACK: Column = Column("Stack", |row| table::kilobytes(row.stack_bytes));
pub const FLASH: Column = Column("Flash", |row| table::kilobytes(row.flash_bytes));
pub const ENERGY: Column = Column("Energy kept", |row| {
    (row.energy_kept_percent).map_or_else(String::new, |percent| format!("{percent:.1}%"))
});
pub const MEAN_OVERLAP: Column = Column("Mean overlap", |row| pixels(row.mean_overlap_px));
pub const FINAL_OVERLAP: Column = Column("Final overlap", |row| pixels(row.final_overlap_px));
pub const PEAK_OVERLAP: Column = Column("Peak overlap", |row| pixels(row.peak_overlap_px));
pub const TOP_MOVED: Column = Column("Top moved", |row| pixels(row.top_moved_px));
pub const WIDEST_GAP: Column = Column("Widest gap", |row| pixels(row.widest_gap_px));
pub const COUNTS: Column = Column("Mean counts", |row| row.mean_counts.clone());

fn pixels(length: Option<f64>) -> String {
    length.map_or_else(String::new, |length| format!("{length:.2} px"))
}

/// To the two decimals that are recorded.
pub fn round(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl Row {
    /// For runs of one case that are equally long: the mean of their means, and the greatest of
    /// their peaks. Its counts stay its own.
    pub fn pooled_with(self, others: &[Self]) -> Self {
        let all = || [&self].into_iter().chain(others);
        let count = all().count() as f64;
        let most = |figure: fn(&Self) -> u64| all().map(figure).fold(0, u64::max);
        let mean = |figure: fn(&Self) -> Option<f64>| {
            Some(round(all().map(figure).sum::<Option<f64>>()? / count))
        };
        let instructions: u64 = all().map(|row| row.mean_instructions).sum();
        Self {
            mean_instructions: (instructions as f64 / count).round() as u64,
            worst_instructions: most(|row| row.worst_instructions),
            ram_bytes: most(|row| row.ram_bytes),
            stack_bytes: most(|row| row.stack_bytes),
            mean_overlap_px: mean(|row| row.mean_overlap_px),
            final_overlap_px: mean(|row| row.final_overlap_px),
            peak_overlap_px: all().filter_map(|row| row.peak_overlap_px).reduce(f64::max),
            ..self.clone()
        }
    }

    /// One of [`mean_counts`](Self::mean_counts).
    pub fn mean_count(&self, name: &str) -> Option<f64> {
        (self.mean_counts.split("; "))
            .find_map(|count| count.strip_prefix(name)?.trim().parse().ok())
    }

    pub fn name(&self) -> String {
        case::name(&self.chip, &self.engine, &self.scene, self.balls)
    }
}

pub fn find<'a>(rows: &'a [Row], name: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.name() == name)
}

pub fn tabulate<'a>(rows: impl IntoIterator<Item = &'a Row>, columns: &[Column]) -> Table {
    let mut table = Table::new(columns.iter().map(|Column(heading, _)| *heading));
    for row in rows {
        table.push(columns.iter().map(|Column(_, text)| text(row)));
    }
    table
}

pub fn report(rows: &[Row]) -> String {
    let name = Column("Instructions a step", Row::name);
    let columns = [
        name,
        MEAN,
        WORST,
        RAM,
        STACK,
        FLASH,
        ENERGY,
        MEAN_OVERLAP,
        FINAL_OVERLAP,
        PEAK_OVERLAP,
        TOP_MOVED,
        WIDEST_GAP,
        COUNTS,
    ];
    tabulate(rows, &columns).to_text()
}

pub fn read_csv(path: &Path) -> Result<Vec<Row>> {
    csv::Reader::from_path(path)
        .and_then(|reader| reader.into_deserialize().collect())
        .with_context(|| format!("cannot read {}", path.display()))
}

pub fn write_csv(path: &Path, rows: &[Row]) -> Result<()> {
    let write = || -> csv::Result<()> {
        let mut writer = csv::Writer::from_path(path)?;
        rows.iter().try_for_each(|row| writer.serialize(row))?;
        Ok(writer.flush()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_pool_their_means_and_keep_their_worst() {
        let run = |mean_instructions, worst_instructions, overlap| Row {
            mean_instructions,
            worst_instructions,
            mean_overlap_px: Some(overlap),
            ..Row::default()
        };
        let row = run(10, 50, 0.1).pooled_with(&[run(20, 90, 0.2), run(60, 70, 0.6)]);
        assert_eq!((row.mean_instructions, row.worst_instructions), (30, 90));
        assert_eq!(
            (row.mean_overlap_px, row.final_overlap_px),
            (Some(0.3), None)
        );
    }

    #[test]
    fn a_count_is_found_by_its_whole_name() {
        let row = Row {
            mean_counts: "drawing bytes 48; awake 310.5".to_owned(),
            ..Row::default()
        };
        let counts = ["awake", "drawing bytes", "drawing"].map(|name| row.mean_count(name));
        assert_eq!(counts, [Some(310.5), Some(48.0), None]);
    }

    #[test]
    fn the_csv_starts_with_the_promised_columns_and_reads_back() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let row = Row {
            mean_overlap_px: Some(0.25),
            ..Row::default()
        };
        write_csv(file.path(), &[row]).unwrap();
        assert!(std::fs::read_to_string(file.path()).unwrap().starts_with(
            "chip,engine,scene,balls,mean_instructions,worst_instructions,ram_bytes,flash_bytes,"
        ));
        let row = &read_csv(file.path()).unwrap()[0];
        assert_eq!(
            (row.energy_kept_percent, row.mean_overlap_px),
            (None, Some(0.25))
        );
    }
}
