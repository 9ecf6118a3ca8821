//! The tables of the scenes that have bodies.

use super::comparison::Comparison;
use super::tables::{CASE, ENGINE};
use crate::case::Case;
use crate::cases;
use crate::peer_settings;
use crate::results::{
    Column, MEAN, MEAN_OVERLAP, PEAK_OVERLAP, RAM, Row, TOP_MOVED, WIDEST_GAP, WORST, tabulate,
};

pub fn engines(rows: &[Row]) -> String {
    let columns = [
        CASE,
        ENGINE,
        MEAN,
        WORST,
        MEAN_OVERLAP,
        PEAK_OVERLAP,
        TOP_MOVED,
        WIDEST_GAP,
        RAM,
    ];
    let rows_of = |Case { scene, .. }| {
        let names = [Some(scene), peer_settings::tight_name(scene)];
        (rows.iter()).filter(move |row| names.contains(&Some(&row.scene)))
    };
    let rows = cases::compared_bodies().into_iter().flat_map(rows_of);
    tabulate(rows, &columns).to_markdown()
}

pub fn worst(rows: &[Row]) -> String {
    let overflow = Column("Mean overflow", |row| {
        (row.mean_count("overflow")).map_or_else(String::new, |count| format!("{count:.0}"))
    });
    let comparisons = Comparison::of(&cases::worst_with_bodies(), rows);
    let rows = comparisons.iter().map(|comparison| comparison.carom);
    tabulate(rows, &[CASE, MEAN, WORST, RAM, overflow]).to_markdown()
}
