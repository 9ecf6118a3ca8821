//! Which places balls already take, while a scene is being laid out.

use std::collections::{BTreeMap, HashMap};

use carom::Vec2;

/// A cell fits this many balls side by side. More lie on top of them, and take no new room.
const CELL_CAPACITY: usize = 32;

/// Balls this many times smaller than a newcomer are left for the solver to push aside.
const NEGLIGIBLE_RATIO: f32 = 32.0;

type Grid = HashMap<(i32, i32), Vec<(Vec2, f32)>>;

/// One grid for each power of two of radius, so that a look-up takes bounded time in any mix.
#[derive(Default)]
pub struct Occupancy {
    grids: BTreeMap<i32, Grid>,
}

impl Occupancy {
    pub fn insert(&mut self, centre: Vec2, radius: f32) {
        let level = (-8..)
            .find(|&level| largest_radius(level) >= radius)
            .unwrap_or_default();
        let grid = self.grids.entry(level).or_default();
        let balls = grid.entry(cell(centre, level)).or_default();
        if balls.len() < CELL_CAPACITY {
            balls.push((centre, radius));
        }
    }

    pub fn is_free(&self, centre: Vec2, radius: f32) -> bool {
        let is_clear = |&(other, other_radius): &(Vec2, f32)| {
            (other - centre).length() >= radius + other_radius
        };
        let grids = self.grids.iter().rev();
        grids
            .take_while(|&(&level, _)| largest_radius(level) * NEGLIGIBLE_RATIO >= radius)
            .all(|(&level, grid)| {
                let reach = Vec2::new(1.0, 1.0) * (radius + largest_radius(level));
                let (first, last) = (cell(centre - reach, level), cell(centre + reach, level));
                (first.0..=last.0)
                    .flat_map(|column| (first.1..=last.1).map(move |row| (column, row)))
                    .filter_map(|cell| grid.get(&cell))
                    .flatten()
                    .all(is_clear)
            })
    }
}

fn largest_radius(level: i32) -> f32 {
    (1_u64 << (level + 8)) as f32 / 256.0
}

fn cell(point: Vec2, level: i32) -> (i32, i32) {
    let scaled = point / (4.0 * largest_radius(level));
    (scaled.x.floor() as i32, scaled.y.floor() as i32)
}
