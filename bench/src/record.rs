//! What a running program reports. `images/probe/src/host.rs` is the other end.

use anyhow::{Context, Result, bail};
use std::io::BufRead;

/// A ball as it is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub position: [f64; 2],
    pub velocity: [f64; 2],
    pub spin: f64,
}

/// A body as it is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: [f64; 2],
    pub angle: f64,
}

#[derive(Debug, PartialEq)]
pub enum Record {
    /// A loop of known length, and what the timer made of it.
    Calibration {
        instructions: u32,
        ticks: u32,
    },
    Step {
        ticks: u32,
    },
    /// The next few balls.
    Balls(Vec<Motion>),
    /// The next few bodies.
    Bodies(Vec<Pose>),
    /// The program counter, the link register and the return addresses, innermost first.
    Sample(Vec<u32>),
    Counter {
        name: String,
        value: u32,
    },
    End {
        stack_bytes: u32,
        heap_bytes: u32,
    },
    Failure(String),
}

/// The next record, or `None` at the end of the stream.
pub fn read(stream: &mut impl BufRead) -> Result<Option<Record>> {
    const CUT_SHORT: &str = "the program's report is cut short";
    if stream.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut header = [[0; 4]; 2];
    (stream.read_exact(header.as_flattened_mut())).context(CUT_SHORT)?;
    let [tag, length] = header.map(u32::from_le_bytes);
    let mut payload = vec![0; length as usize];
    stream.read_exact(&mut payload).context(CUT_SHORT)?;
    let words: Vec<u32> = (payload.as_chunks().0.iter().copied())
        .map(u32::from_le_bytes)
        .collect();
    let text_from = |start: usize| String::from_utf8_lossy(&payload[start..]).into_owned();
    Ok(Some(match (tag, &words[..]) {
        (1, &[instructions, ticks]) => Record::Calibration {
            instructions,
            ticks,
        },
        (2, &[ticks]) => Record::Step { ticks },
        (3, _) => Record::Balls(words.as_chunks().0.iter().map(motion).collect()),
        (4, [_, _, ..]) => Record::Sample(words),
        (5, &[value, ..]) => Record::Counter {
            name: text_from(4),
            value,
        },
        (6, &[stack_bytes, heap_bytes]) => Record::End {
            stack_bytes,
            heap_bytes,
        },
        (7, _) => Record::Failure(text_from(0)),
        (8, _) => Record::Bodies(words.as_chunks().0.iter().map(pose).collect()),
        _ => bail!("the program sent an unknown record: tag {tag}, {length} bytes"),
    }))
}

fn motion(words: &[u32; 5]) -> Motion {
    let [x, y, velocity_x, velocity_y, spin] = words.map(|word| f32::from_bits(word).into());
    Motion {
        position: [x, y],
        velocity: [velocity_x, velocity_y],
        spin,
    }
}

fn pose(words: &[u32; 3]) -> Pose {
    let [x, y, angle] = words.map(|word| f32::from_bits(word).into());
    let position = [x, y];
    Pose { position, angle }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_has_its_value_and_then_its_name() {
        let mut stream = &b"\x05\0\0\0\x09\0\0\0\x02\x01\0\0awake"[..];
        let name = "awake".to_owned();
        let counter = Record::Counter { name, value: 258 };
        assert_eq!(read(&mut stream).unwrap(), Some(counter));
        assert_eq!(read(&mut stream).unwrap(), None);
    }

    #[test]
    fn half_a_record_is_an_error() {
        assert!(read(&mut &b"\x02\0\0\0\x04\0\0\0\x01"[..]).is_err());
    }
}
