//! From two lists of shapes to the pixels that differ.
//!
//! A frame goes through four stages, each a file: `align` finds the shapes that stayed as they
//! were, `changes` turns the others into damaged areas, `damage` gathers those into few windows,
//! and `frame` paints each window with the shapes that `index` finds in it. For discs that keep
//! their order, `in_step` is a short cut through the first two. On a round panel, `porthole` cuts
//! the windows to its circle.

mod align;
mod changes;
mod damage;
mod format;
mod frame;
mod in_step;
mod index;
mod porthole;
mod selection;
mod tiling;

use core::fmt;

use embedded_graphics::{prelude::*, primitives::Rectangle};

pub use self::frame::{Frame, Patch};
use self::{
    damage::{Damage, Tile},
    index::Index,
};
use crate::{
    Background, Error, PresentError, Shapes, ShapesView,
    area::{Area, Packed},
};

/// Remembers what a panel shows, and sends it only what changes.
///
/// `SLOTS` is the most slots that a list will use: give it the capacity of your [`Shapes`]. On a
/// 32-bit chip with colours of up to 16 bits, a renderer takes 32 bytes a slot and 3 kB. A new one
/// is all zero bytes, so a `static` costs no flash. Each panel needs its own.
///
/// The crate's front page has an example.
pub struct Renderer<C: 'static, const SLOTS: usize> {
    shown: Shapes<C, SLOTS>,
    state: State<C>,
    is_round: bool,
    tiles: [Tile; tiling::TILES],
    boxes: [Packed; SLOTS],
    /// Serves first to align the lists, and then as the index.
    scratch: [[u32; align::WORDS_A_SLOT]; SLOTS],
}

/// What the panel is known to show.
// The fixed representation makes `Unknown` zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum State<C> {
    Unknown,
    /// The remembered shapes in this setting, except in the stale area.
    Shown {
        setting: Setting<C>,
        stale: Area,
    },
}

/// Everything but the shapes that decides the picture.
#[derive(Clone, Copy, PartialEq)]
struct Setting<C> {
    panel: Area,
    is_round: bool,
    colour: C,
    drawing: Area,
}

impl<C: PixelColor, const SLOTS: usize> Renderer<C, SLOTS> {
    /// A renderer whose first frame will cover the whole panel.
    pub const fn new() -> Self {
        Self {
            shown: Shapes::new(),
            state: State::Unknown,
            is_round: false,
            tiles: [Tile::CLEAN; tiling::TILES],
            boxes: [Packed::EMPTY; SLOTS],
            scratch: [[0; align::WORDS_A_SLOT]; SLOTS],
        }
    }

    /// Makes `display` show `shapes` over `background`.
    ///
    /// Only `fill_contiguous` is called, never outside the panel, and every pixel has its final
    /// colour. `buffer` needs room for one row of the panel. Two rows save some work, and more
    /// save little. A driver with a frame buffer of its own still needs its `flush`.
    ///
    /// # Errors
    ///
    /// [`PresentError::Display`] with the display's error, after which the next frame is sent
    /// whole; or [`PresentError::Refused`] if the buffer or the renderer is too small or the panel
    /// too large.
    pub fn present<D: DrawTarget<Color = C>>(
        &mut self,
        shapes: &ShapesView<C>,
        background: impl Background<C>,
        buffer: &mut [C],
        display: &mut D,
    ) -> Result<(), PresentError<D::Error>> {
        let panel = display.bounding_box();
        frame::check_buffer(checked_panel(panel)?, buffer.len())?;
        let mut frame = self.frame(shapes, background, panel)?;
        frame.send(buffer, display).map_err(PresentError::Display)
    }

    /// Starts a frame whose rectangles the caller sends, by DMA or with an async driver.
    ///
    /// The shapes are copied, so the list is free to be filled again as soon as this returns.
    ///
    /// # Errors
    ///
    /// [`Error::RendererTooSmall`] or [`Error::PanelTooLarge`], and the renderer is as it was.
    pub fn frame<B: Background<C>>(
        &mut self,
        shapes: &ShapesView<C>,
        background: B,
        panel: Rectangle,
    ) -> Result<Frame<'_, C, B>, Error> {
        let runs = shapes.fitted(SLOTS).ok_or(Error::RendererTooSmall)?;
        let panel = checked_panel(panel)?;
        let drawing = background.bounds();
        let setting = Setting {
            panel,
            is_round: self.is_round,
            colour: background.colour(),
            drawing,
        };
        let scratch = self.scratch.as_flattened_mut();
        let mut damage = Damage::new(panel, &mut self.tiles, &mut self.boxes);
        match core::mem::replace(&mut self.state, State::Unknown) {
            State::Shown {
                setting: last,
                stale,
            } if last == setting => {
                damage.add(stale);
                let smoother = shapes.smoother().or(self.shown.smoother());
                changes::find(self.shown.slots(), runs, smoother, scratch, &mut damage);
            }
            _ => damage.add_everything(),
        }
        self.shown.replace(runs, shapes.smoother());
        let windows = damage.into_windows();
        let slots = if windows.extent.is_empty() {
            &[]
        } else {
            self.shown.slots()
        };
        let index = Index::new(slots, windows.extent, scratch);
        Ok(Frame::new(
            windows,
            index,
            shapes.smoother(),
            background,
            setting,
            &mut self.state,
        ))
    }

    /// Says whether the panel is round, as a GC9A01 is. Then nothing is sent outside the largest
    /// `Circle` of embedded-graphics that fits in its middle. The default is a rectangle.
    pub fn set_round(&mut self, is_round: bool) {
        self.is_round = is_round;
    }

    /// Whether the panel is round.
    pub fn is_round(&self) -> bool {
        self.is_round
    }

    /// Makes the next frame cover the whole panel: after something else has drawn on it, after
    /// it was reset or turned, or when the background's drawing has changed.
    pub fn repaint(&mut self) {
        self.state = State::Unknown;
    }

    /// Makes the next frame cover `area` too, such as a part of the background that has changed.
    pub fn repaint_area(&mut self, area: Rectangle) {
        if let State::Shown { stale, .. } = &mut self.state {
            stale.include(area.into());
        }
    }
}

fn checked_panel(panel: Rectangle) -> Result<Area, Error> {
    match Area::from(panel) {
        area if area.is_empty() => Ok(Area::EMPTY),
        area if area.intersection(Area::REACH) == area => Ok(area),
        _ => Err(Error::PanelTooLarge),
    }
}

impl<C: PixelColor, const SLOTS: usize> Default for Renderer<C, SLOTS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: PixelColor, const SLOTS: usize> fmt::Debug for Renderer<C, SLOTS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer")
            .field("shown", &self.shown)
            .finish_non_exhaustive()
    }
}
