//! What can go wrong.

use core::fmt;

use crate::area::PANEL_REACH;

/// Why a shape could not be listed, or a frame could not be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The list has too few free slots for the shape.
    ListFull,
    /// The list uses more slots than the renderer has.
    RendererTooSmall,
    /// The buffer holds less than one row of the panel.
    BufferTooSmall,
    /// The panel reaches more than 16,384 pixels from the origin.
    PanelTooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ListFull => f.write_str("the list of shapes is full"),
            Self::RendererTooSmall => f.write_str("the list uses more slots than the renderer has"),
            Self::BufferTooSmall => f.write_str("the buffer holds less than one row of the panel"),
            Self::PanelTooLarge => {
                write!(
                    f,
                    "the panel reaches more than {PANEL_REACH} pixels from the origin"
                )
            }
        }
    }
}

impl core::error::Error for Error {}

/// Why [`Renderer::present`](crate::Renderer::present) failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PresentError<E> {
    /// The frame was refused. Nothing was sent, and the renderer is as it was.
    Refused(Error),
    /// The display returned this error. The next frame will be sent whole.
    Display(E),
}

impl<E> From<Error> for PresentError<E> {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

// Drivers' errors seldom implement more than `Debug`.
impl<E: fmt::Debug> fmt::Display for PresentError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(f),
            Self::Display(error) => write!(f, "the display failed: {error:?}"),
        }
    }
}

impl<E: fmt::Debug> core::error::Error for PresentError<E> {}
