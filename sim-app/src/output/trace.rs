//! The trace: a CSV row for each ball at each recorded step.

use anyhow::Result;
use carom::Ball;

use super::Output;

const HEADER: [&str; 9] = [
    "step", "ball", "x", "y", "vx", "vy", "angle", "spin", "asleep",
];

pub struct Trace {
    csv: csv::Writer<Output>,
}

impl Trace {
    pub fn new(output: Output) -> Result<Self> {
        let mut csv = csv::Writer::from_writer(output);
        csv.write_record(HEADER)?;
        Ok(Self { csv })
    }

    /// Numbers get the fewest digits that read back as the same `f32`.
    pub fn add_row(&mut self, step: u64, number: usize, ball: &Ball) -> Result<()> {
        let (position, velocity) = (ball.position(), ball.velocity());
        let state = [
            position.x,
            position.y,
            velocity.x,
            velocity.y,
            ball.angle(),
            ball.spin(),
        ];
        Ok(self
            .csv
            .serialize((step, number, state, u8::from(ball.is_asleep())))?)
    }

    pub fn is_closed(&self) -> bool {
        self.csv.get_ref().is_closed()
    }

    pub fn into_output(self) -> Result<Output> {
        Ok(self.csv.into_inner().map_err(|error| error.into_error())?)
    }
}
