//! Why a game cannot go on.

use core::fmt;

use carom::LoadError;

/// Why a game cannot go on. `?` makes one from the errors of the world and of the shapes alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The world, or the toolkit, refused a call.
    World(carom::Error),
    /// A save was refused. The error of its source, if that failed, is left out.
    Load(LoadError<()>),
    /// A shape could not be listed.
    Shapes(carom_display::Error),
    /// [`Colour::sprite`](crate::Colour::sprite) was given none in the panel's colour type.
    NoSprite,
    /// A reason of the game's own.
    Game(&'static str),
}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        Self::World(error)
    }
}

impl<E> From<LoadError<E>> for Error {
    fn from(error: LoadError<E>) -> Self {
        Self::Load(error.or_source(|_| LoadError::Source(())))
    }
}

impl From<carom_display::Error> for Error {
    fn from(error: carom_display::Error) -> Self {
        Self::Shapes(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::World(error) => error.fmt(f),
            Self::Load(error) => error.fmt(f),
            Self::Shapes(error @ carom_display::Error::ListFull) => {
                write!(f, "{error}; raise Game::SLOTS")
            }
            Self::Shapes(error) => error.fmt(f),
            Self::NoSprite => f.write_str("a sprite has no version in this panel's colour type"),
            Self::Game(reason) => f.write_str(reason),
        }
    }
}

impl core::error::Error for Error {}
