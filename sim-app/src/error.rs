//! Errors, and telling the user of them.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

/// Why a [`Player`](crate::Player) cannot go on. `?` also makes one from the errors of a game and
/// of a world, so a test can return it.
pub struct Error(pub(crate) anyhow::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

/// The message, since this is what a test that fails prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<carom_game::Error> for Error {
    fn from(error: carom_game::Error) -> Self {
        Self(error.into())
    }
}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        Self(error.into())
    }
}

/// Says something on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: fmt::Arguments) {
    let _ = writeln!(io::stderr(), "carom: {message}");
}

/// Ends a program, and says why if it has failed.
pub fn conclude(outcome: anyhow::Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
