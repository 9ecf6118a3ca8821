//! The moving picture: a GIF that is written as it goes, and holds only what changes.

use std::ops::Range;

use anyhow::{Result, anyhow};
use embedded_graphics::geometry::Size;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::Output;
use super::palette::Palette;
use crate::picture::Picture;

/// A GIF counts time in hundredths of a second.
const TICKS_PER_SECOND: f64 = 100.0;

/// Browsers slow down shorter frames. At 60 steps a second, this keeps every second step.
const SHORTEST_FRAME: u64 = 3;

pub struct Animation {
    encoder: Encoder<Output>,
    ticks_per_step: f64,
    latest: Option<Shot>,
}

/// A frame that waits to learn how long it lasts.
struct Shot {
    picture: Picture,
    frame: Frame<'static>,
    start: u64,
    length: u64,
}

impl Animation {
    pub fn new(output: Output, size: Size, step_rate: f32) -> Result<Self> {
        let (width, height) = (size.width.try_into()?, size.height.try_into()?);
        let mut encoder = Encoder::new(output, width, height, &[]).map_err(cause)?;
        encoder.set_repeat(Repeat::Infinite).map_err(cause)?;
        let ticks_per_step = TICKS_PER_SECOND / f64::from(step_rate);
        Ok(Self {
            encoder,
            ticks_per_step,
            latest: None,
        })
    }

    /// Whether the latest frame has been seen for long enough by this step.
    pub fn wants(&self, step: u64) -> bool {
        let latest = self.latest.as_ref();
        latest.is_none_or(|shot| self.time(step) >= shot.start + SHORTEST_FRAME)
    }

    pub fn add_frame(&mut self, step: u64, picture: Picture) -> Result<()> {
        let start = self.time(step);
        let frame = changes(self.latest.as_ref().map(|shot| &shot.picture), &picture);
        let length = self
            .latest
            .as_ref()
            .map_or(SHORTEST_FRAME, |shot| start - shot.start);
        // Until a next frame says otherwise, a frame lasts as long as the one before it.
        let previous = self.latest.replace(Shot {
            picture,
            frame,
            start,
            length,
        });
        previous.map_or(Ok(()), |shot| self.write(Shot { length, ..shot }))
    }

    pub fn is_closed(&self) -> bool {
        self.encoder.get_ref().is_closed()
    }

    pub fn into_output(mut self) -> Result<Output> {
        if let Some(shot) = self.latest.take() {
            self.write(shot)?;
        }
        self.encoder.into_inner().map_err(cause)
    }

    fn time(&self, step: u64) -> u64 {
        (step as f64 * self.ticks_per_step).round() as u64
    }

    fn write(&mut self, mut shot: Shot) -> Result<()> {
        shot.frame.delay = shot.length.try_into().unwrap_or(u16::MAX);
        self.encoder.write_frame(&shot.frame).map_err(cause)
    }
}

/// The encoder's error would repeat the I/O error that it wraps.
fn cause(error: EncodingError) -> anyhow::Error {
    anyhow!("{error}")
}

/// The box around what differs, with all that is the same left transparent.
fn changes(before: Option<&Picture>, after: &Picture) -> Frame<'static> {
    let differs = |x, y| before.is_none_or(|before| before.pixel(x, y) != after.pixel(x, y));
    let Size { width, height } = after.size();
    let rows = extent(0..height, |y| (0..width).any(|x| differs(x, y)));
    let columns = extent(0..width, |x| rows.clone().any(|y| differs(x, y)));

    let changed = || {
        let points = (rows.clone()).flat_map(|y| columns.clone().map(move |x| (x, y)));
        points.map(|(x, y)| differs(x, y).then(|| after.pixel(x, y)))
    };
    // Of a GIF's 256 colours, the one after these is transparent.
    let palette = Palette::new(changed().flatten(), u8::MAX);
    let clear = palette.colours.len() as u8;
    let index = |pixel: Option<_>| pixel.map_or(clear, |colour| palette.index_of(colour));
    Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(clear),
        palette: Some([palette.colours.as_flattened(), &[0; 3]].concat()),
        buffer: changed().map(index).collect(),
        ..Frame::default()
    }
}

/// From the first line that has a change to the last. A frame cannot be empty, so never less than one.
fn extent(mut lines: Range<u32>, has_change: impl Fn(u32) -> bool) -> Range<u32> {
    let first = lines.find(|&line| has_change(line)).unwrap_or(0);
    first..lines.rfind(|&line| has_change(line)).unwrap_or(first) + 1
}
