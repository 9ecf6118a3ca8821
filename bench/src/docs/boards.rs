//! The guide to how many balls a board holds, estimated from the recorded counts.

use crate::case::{CAROM, CAROM_INTEGER};
use crate::chip::{Chip, M0_PLUS, M4F, M33, RISC_V};
use crate::results::Row;
use crate::table::{Table, count, grouped};

const CYCLES_PER_INSTRUCTION: f64 = 1.5;
const FRAMES_PER_SECOND: f64 = 60.0;
/// The rest of a board's RAM is left for drawing and for the program.
const WORLD_SHARE_OF_RAM: f64 = 0.75;

struct Board {
    name: &'static str,
    megahertz: u32,
    ram_kibibytes: u32,
    /// The world that suits it.
    engine: &'static str,
    /// The code whose counts stand for the board's, and its gas and tumble scenes.
    counted_as: (Chip, [&'static str; 2]),
}

const BOARDS: [Board; 4] = [
    Board {
        name: "Pico 2",
        megahertz: 150,
        ram_kibibytes: 520,
        engine: CAROM,
        counted_as: (M33, ["square-gas", "square-tumble"]),
    },
    Board {
        name: "Black Pill",
        megahertz: 100,
        ram_kibibytes: 128,
        engine: CAROM,
        counted_as: (M4F, ["gas", "tumble"]),
    },
    Board {
        name: "Pico",
        megahertz: 125,
        ram_kibibytes: 264,
        engine: CAROM_INTEGER,
        counted_as: (M0_PLUS, ["gas", "tumble"]),
    },
    Board {
        name: "ESP32-C6",
        megahertz: 160,
        ram_kibibytes: 512,
        engine: CAROM_INTEGER,
        counted_as: (RISC_V, ["gas", "tumble"]),
    },
];

pub fn guide(rows: &[Row]) -> String {
    let mut table = Table::new([
        "Board",
        "Counted as",
        "Instructions a frame (estimate)",
        "Gas at 60 fps (estimate)",
        "Tumble at 60 fps (estimate)",
        "Balls that fit in RAM (estimate)",
    ]);
    for board in BOARDS {
        let (chip, scenes) = board.counted_as;
        let frame = f64::from(board.megahertz) * 1e6 / FRAMES_PER_SECOND / CYCLES_PER_INSTRUCTION;
        let ram = f64::from(board.ram_kibibytes) * 1024.0 * WORLD_SHARE_OF_RAM;
        let (sized_as, world) = match board.engine {
            CAROM => (M4F, ""),
            _ => (chip, ", integer"),
        };
        let ram_costs = costs(rows, (sized_as, board.engine), "tumble", |row| {
            row.ram_bytes
        });
        let in_ram = balls_in_ram(&ram_costs, ram);
        let [gas, tumble] = scenes.map(|scene| {
            let costs = costs(rows, (chip, board.engine), scene, |row| {
                row.mean_instructions
            });
            let in_frame = balls_in_frame(&costs, frame).min(in_ram);
            let is_past_measured = costs.last().is_some_and(|last| in_frame >= last.balls);
            rounded_down(in_frame) + if is_past_measured { " or more" } else { "" }
        });
        let name = format!(
            "{}, {} MHz, {} KiB",
            board.name, board.megahertz, board.ram_kibibytes
        );
        table.push([
            name,
            format!("{}{world}", chip.title),
            count(frame),
            gas,
            tumble,
            rounded_down(in_ram),
        ]);
    }
    table.to_markdown()
}

/// What so many balls were measured to cost.
#[derive(Clone, Copy)]
struct Cost {
    balls: f64,
    cost: f64,
}

impl Cost {
    /// The balls that `budget` buys, on the straight line through two measurements.
    fn line_to(self, next: Self, budget: f64) -> f64 {
        self.balls + (budget - self.cost) * (next.balls - self.balls) / (next.cost - self.cost)
    }
}

fn costs(
    rows: &[Row],
    (chip, engine): (Chip, &str),
    scene: &str,
    figure: fn(&Row) -> u64,
) -> Vec<Cost> {
    let is_wanted =
        |row: &&Row| row.chip == chip.name && row.engine == engine && row.scene == scene;
    let mut costs = Vec::from_iter(rows.iter().filter(is_wanted).map(|row| Cost {
        balls: row.balls as f64,
        cost: figure(row) as f64,
    }));
    costs.sort_by(|a, b| a.balls.total_cmp(&b.balls));
    costs
}

/// A ball costs more the more crowded it is, so a line between two measurements errs toward too
/// few balls. Past the last it would err toward too many, so the answer stops there.
fn balls_in_frame(costs: &[Cost], budget: f64) -> f64 {
    let mut below = Cost {
        balls: 0.0,
        cost: 0.0,
    };
    for &above in costs {
        if above.cost > budget {
            return below.line_to(above, budget);
        }
        below = above;
    }
    below.balls
}

fn balls_in_ram(costs: &[Cost], bytes: f64) -> f64 {
    match costs {
        [few, .., many] => few.line_to(*many, bytes),
        _ => 0.0,
    }
}

/// To two figures.
fn rounded_down(balls: f64) -> String {
    let balls = balls as u64;
    let unit = 10_u64.pow(balls.max(10).ilog10() - 1);
    grouped(balls / unit * unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pico_2_row(tumble_instructions: u64) -> String {
        let row = |chip: Chip, scene: &str, balls, mean_instructions| Row {
            chip: chip.name.to_owned(),
            engine: CAROM.to_owned(),
            scene: scene.to_owned(),
            balls,
            mean_instructions,
            ram_bytes: 160 * balls as u64,
            ..Row::default()
        };
        let rows = [
            row(M4F, "tumble", 100, 0),
            row(M4F, "tumble", 1000, 0),
            row(M33, "square-tumble", 100, 100_000),
            row(M33, "square-tumble", 1000, tumble_instructions),
        ];
        guide(&rows).lines().nth(2).unwrap().to_owned()
    }

    #[test]
    fn a_pico_2_is_given_1000_balls_only_if_they_fit_in_its_frame() {
        // Three quarters of 520 KiB hold 2,496 balls of 160 bytes.
        assert!(pico_2_row(1_666_000).ends_with("| 1,000 or more | 2,400 |"));
        // 100 + 900 × (1.667 − 0.1) / (1.7 − 0.1) = 981
        assert!(pico_2_row(1_700_000).ends_with("| 980 | 2,400 |"));
    }

    #[test]
    fn under_the_first_measurement_balls_are_in_proportion() {
        let costs = [Cost {
            balls: 100.0,
            cost: 4e6,
        }];
        assert_eq!(balls_in_frame(&costs, 1e6), 25.0);
    }
}
