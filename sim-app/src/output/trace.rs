//! A trace: a CSV row for each ball, or for each body, at each recorded step.

use anyhow::Result;
use carom::Vec2;

use super::Output;
use crate::show::Show;

const STATE: [&str; 7] = ["x", "y", "vx", "vy", "angle", "spin", "asleep"];

/// What a trace has rows for.
#[derive(Clone, Copy)]
pub enum Subject {
    Balls,
    Bodies,
}

pub struct Trace {
    csv: csv::Writer<Output>,
    subject: Subject,
}

impl Trace {
    pub fn new(output: Output, subject: Subject) -> Result<Self> {
        let mut csv = csv::Writer::from_writer(output);
        let noun = match subject {
            Subject::Balls => "ball",
            Subject::Bodies => "body",
        };
        csv.write_record(["step", noun].into_iter().chain(STATE))?;
        Ok(Self { csv, subject })
    }

    /// Adds a row for each of its subjects, unless nobody reads it any more.
    pub fn add_step(&mut self, step: u64, show: &dyn Show) -> Result<()> {
        match self.subject {
            _ if self.is_closed() => Ok(()),
            Subject::Balls => show.balls().into_iter().try_for_each(|(number, ball)| {
                let turning = [ball.angle(), ball.spin()];
                self.add_row(
                    (step, number),
                    [ball.position(), ball.velocity()],
                    turning,
                    ball.is_asleep(),
                )
            }),
            Subject::Bodies => show.bodies().into_iter().try_for_each(|(number, body)| {
                let turning = [body.angle(), body.spin()];
                self.add_row(
                    (step, number),
                    [body.position(), body.velocity()],
                    turning,
                    body.is_asleep(),
                )
            }),
        }
    }

    /// Numbers get the fewest digits that read back as the same `f32`.
    fn add_row(
        &mut self,
        key: (u64, usize),
        vectors: [Vec2; 2],
        turning: [f32; 2],
        is_asleep: bool,
    ) -> Result<()> {
        let vectors = vectors.map(|vector| [vector.x, vector.y]);
        Ok(self
            .csv
            .serialize((key, vectors, turning, u8::from(is_asleep)))?)
    }

    pub fn is_closed(&self) -> bool {
        self.csv.get_ref().is_closed()
    }

    pub fn into_output(self) -> Result<Output> {
        Ok(self.csv.into_inner().map_err(|error| error.into_error())?)
    }
}
