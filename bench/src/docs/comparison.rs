//! The rows of all the engines that played one scene.

use crate::case::{CAROM, CAROM_INTEGER, Case};
use crate::cases;
use crate::results::Row;
use crate::table::grouped;

pub struct Comparison<'a> {
    /// Such as `Cortex-M4F, gas, 1,000 balls`.
    pub title: String,
    pub carom: &'a Row,
    pub peers: Vec<&'a Row>,
}

impl<'a> Comparison<'a> {
    /// One for each of `cases` that has been recorded.
    pub fn of(cases: &[Case], rows: &'a [Row]) -> Vec<Self> {
        let compare = |case: &Case| {
            let is_of_scene = |row: &&Row| {
                row.chip == case.chip.name
                    && row.scene == case.scene
                    && row.balls == case.balls
                    && row.engine != CAROM_INTEGER
            };
            let (own, peers): (Vec<_>, _) =
                (rows.iter().filter(is_of_scene)).partition(|row| row.engine == CAROM);
            let balls = grouped(case.balls as u64);
            let things = if cases::has_bodies(case.scene) {
                "bodies"
            } else {
                "balls"
            };
            Some(Self {
                title: format!("{}, {}, {balls} {things}", case.chip.title, case.scene),
                carom: own.first()?,
                peers,
            })
        };
        cases.iter().filter_map(compare).collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a Row> {
        [self.carom].into_iter().chain(self.peers.iter().copied())
    }
}

/// The engine's name as its makers write it.
pub fn engine_title(row: &Row) -> &str {
    match row.engine.as_str() {
        "chipmunk" => "Chipmunk",
        "box2d" => "Box2D",
        "rapier" => "Rapier",
        other => other,
    }
}
