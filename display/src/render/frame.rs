//! Paints a frame's windows, one bufferful at a time.

use core::fmt;

use embedded_graphics::{pixelcolor::raw::ToBytes, prelude::*, primitives::Rectangle};

use super::{
    Setting, State,
    damage::Windows,
    format::{Bytes, Colours, Format},
    index::Index,
    porthole::Porthole,
};
use crate::{
    Background, Error,
    area::Area,
    raster::{Canvas, paint},
    slot::Slot,
    smooth::Smoother,
};

/// A frame on its way to the panel, from [`Renderer::frame`](crate::Renderer::frame).
///
/// Take patches until there are no more, and send each. Every call may use another buffer, so one
/// can be on the wire while the next is filled. If the frame is dropped before it has returned
/// `None`, as after a bus error, the next frame is whole. For an error that comes later, call
/// [`Renderer::repaint`](crate::Renderer::repaint).
///
/// ```
/// use carom_display::{Disc, Renderer, Shapes};
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
/// # fn send(_: Rectangle, _: &[u8]) {}
///
/// let panel = Rectangle::new(Point::zero(), Size::new(240, 240));
/// let mut shapes = Shapes::<Rgb565, 8>::new();
/// let mut renderer = Renderer::<Rgb565, 8>::new();
/// let mut buffer = [0; 2048];
///
/// shapes.add(Disc::new([120.0, 120.0], 8.0, Rgb565::RED))?;
/// let mut frame = renderer.frame(&shapes, Rgb565::BLACK, panel)?;
/// while let Some(patch) = frame.next_bytes(&mut buffer)? {
///     send(patch.area(), patch.pixels());
/// }
/// # Ok::<(), carom_display::Error>(())
/// ```
#[must_use = "a frame sends nothing by itself"]
pub struct Frame<'a, C: 'static, B> {
    windows: Windows<'a>,
    porthole: Option<Porthole>,
    /// What is left of a window that did not fit in the buffer.
    rest: Area,
    index: Index<'a, C>,
    smoother: Option<&'static Smoother<C>>,
    background: B,
    setting: Setting<C>,
    state: &'a mut State<C>,
}

/// A rectangle of the panel and its pixels, which are at the start of the buffer that was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch<'a, P> {
    area: Rectangle,
    pixels: &'a [P],
}

impl<'a, P> Patch<'a, P> {
    /// Where the pixels go. It is on the panel, and never empty.
    pub fn area(&self) -> Rectangle {
        self.area
    }

    /// The pixels, or their bytes, row by row from the top left.
    pub fn pixels(&self) -> &'a [P] {
        self.pixels
    }
}

pub(super) fn check_buffer(panel: Area, pixels: usize) -> Result<(), Error> {
    if pixels < panel.width() as usize {
        Err(Error::BufferTooSmall)
    } else {
        Ok(())
    }
}

impl<'a, C: PixelColor, B: Background<C>> Frame<'a, C, B> {
    pub(super) fn new(
        windows: Windows<'a>,
        index: Index<'a, C>,
        smoother: Option<&'static Smoother<C>>,
        background: B,
        setting: Setting<C>,
        state: &'a mut State<C>,
    ) -> Self {
        Self {
            windows,
            porthole: setting.is_round.then(|| Porthole::new(setting.panel)),
            rest: Area::EMPTY,
            index,
            smoother,
            background,
            setting,
            state,
        }
    }

    /// Fills `buffer` with the colours of the next rectangle, if one is left.
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`] if it holds less than one row of the panel.
    pub fn next_colours<'b>(&mut self, buffer: &'b mut [C]) -> Result<Option<Patch<'b, C>>, Error> {
        self.next_patch::<Colours>(buffer)
    }

    /// Fills `buffer` with the next rectangle as SPI panels take it, if one is left: each pixel in
    /// `N` whole bytes, the most significant first. `N` is inferred, and is 2 for `Rgb565`.
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`] if it holds less than one row of the panel.
    pub fn next_bytes<'b, const N: usize>(
        &mut self,
        buffer: &'b mut [u8],
    ) -> Result<Option<Patch<'b, u8>>, Error>
    where
        C: ToBytes<Bytes = [u8; N]>,
    {
        let patch = self.next_patch::<Bytes<N>>(buffer.as_chunks_mut().0)?;
        Ok(patch.map(|Patch { area, pixels }| Patch {
            area,
            pixels: pixels.as_flattened(),
        }))
    }

    fn next_patch<'b, F: Format<C>>(
        &mut self,
        buffer: &'b mut [F::Pixel],
    ) -> Result<Option<Patch<'b, F::Pixel>>, Error> {
        check_buffer(self.setting.panel, buffer.len())?;
        if self.rest.is_empty() && self.next_window(buffer.len()).is_none() {
            return Ok(None);
        }
        let (area, pixels) = self.paint_next::<F>(buffer);
        Ok(Some(Patch {
            area: area.to_rectangle(),
            pixels,
        }))
    }

    /// Sends every window, each in one call however small the buffer is.
    pub(super) fn send<D: DrawTarget<Color = C>>(
        &mut self,
        buffer: &mut [C],
        display: &mut D,
    ) -> Result<(), D::Error> {
        while let Some(window) = self.next_window(buffer.len()) {
            let window = window.to_rectangle();
            let (_, pixels) = self.paint_next::<Colours>(buffer);
            if self.rest.is_empty() {
                display.fill_contiguous(&window, pixels.iter().copied())?;
                continue;
            }
            let mut unread = 0..pixels.len();
            let colours = core::iter::from_fn(|| {
                if unread.is_empty() && !self.rest.is_empty() {
                    unread = 0..self.paint_next::<Colours>(buffer).1.len();
                }
                buffer.get(unread.next()?).copied()
            });
            display.fill_contiguous(&window, colours)?;
        }
        Ok(())
    }

    #[inline]
    fn next_window(&mut self, room: usize) -> Option<Area> {
        let window = match &mut self.porthole {
            None => self.windows.next(room),
            Some(porthole) => porthole.next(&mut || self.windows.next(room)),
        };
        match window {
            Some(window) => self.rest = window,
            None => {
                *self.state = State::Shown {
                    setting: self.setting,
                    stale: Area::EMPTY,
                }
            }
        }
        window
    }

    /// Paints as many rows of the current window as fit.
    #[inline(never)]
    fn paint_next<'b, F: Format<C>>(
        &mut self,
        buffer: &'b mut [F::Pixel],
    ) -> (Area, &'b [F::Pixel]) {
        let mut area = self.rest;
        if area.pixels() as usize > buffer.len() {
            area.bottom = area.top + (buffer.len() / area.width() as usize) as i32;
        }
        self.rest.top = area.bottom;
        let mut canvas = Canvas {
            area,
            pixels: &mut buffer[..area.pixels() as usize],
            encode: F::encode,
        };
        canvas.clear(&self.background, self.setting.panel);
        let paint_smooth = |area: &Area, pixels: &mut [F::Pixel], slots: &[Slot<C>]| {
            if let Some(smoother) = self.smoother {
                F::paint_smooth(smoother, area, pixels, slots);
            }
        };
        self.index
            .visit(area, |slots| paint(&mut canvas, slots, &paint_smooth));
        (area, canvas.pixels)
    }
}

impl<C, B> fmt::Debug for Frame<'_, C, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").finish_non_exhaustive()
    }
}
