//! Writing an output without harming the file that was there, or minding a closed pipe.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

enum Sink {
    Stream(Box<dyn Write>),
    /// A stream whose reader has gone, as `head` does.
    Closed,
    /// A file with no name, so that a run that is killed leaves nothing behind, and its goal.
    Draft(File, PathBuf),
}

impl Sink {
    fn attempt<T>(
        &mut self,
        unread: T,
        action: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        let outcome = match self {
            Self::Stream(stream) => action(stream),
            Self::Draft(file, _) => action(file),
            Self::Closed => return Ok(unread),
        };
        if outcome
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::BrokenPipe)
        {
            *self = Self::Closed;
            return Ok(unread);
        }
        outcome
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(bytes.len(), |writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt((), |writer| writer.flush())
    }
}

/// An output being written. No file changes until it is finished and then committed.
pub struct Output {
    path: PathBuf,
    sink: BufWriter<Sink>,
}

impl Output {
    pub fn stdout() -> Self {
        Self::stream("standard output".as_ref(), io::stdout())
    }

    pub fn stderr() -> Self {
        Self::stream("standard error".as_ref(), io::stderr())
    }

    pub(super) fn stream(path: &Path, stream: impl Write + 'static) -> Self {
        Self::new(path, Sink::Stream(Box::new(stream)))
    }

    pub(super) fn draft(path: &Path, goal: PathBuf) -> io::Result<Self> {
        let file = tempfile::tempfile_in(folder_of(&goal))?;
        Ok(Self::new(path, Sink::Draft(file, goal)))
    }

    fn new(path: &Path, sink: Sink) -> Self {
        Self {
            path: path.to_owned(),
            sink: BufWriter::new(sink),
        }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.sink.get_ref(), Sink::Closed)
    }

    /// Does all that can fail for want of room or permission.
    pub fn finish(mut self) -> Result<Finished> {
        self.flush()?;
        let Sink::Draft(draft, goal) = self.sink.get_mut() else {
            return Ok(Finished(None));
        };
        let copy = copy_beside(draft, goal).with_context(|| cannot_write(&self.path))?;
        Ok(Finished(Some((copy, goal.clone()))))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(
            error.kind(),
            format!("{}: {error}", cannot_write(&self.path)),
        )
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| self.named(error))
    }
}

fn copy_beside(draft: &mut File, goal: &Path) -> io::Result<NamedTempFile> {
    // `create_new` gives the permissions of any new file; tempfile's own are private.
    let mut copy =
        tempfile::Builder::new().make_in(folder_of(goal), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(goal) {
        copy.as_file().set_permissions(old.permissions())?;
    }
    draft.rewind()?;
    io::copy(draft, copy.as_file_mut())?;
    Ok(copy)
}

/// A whole output that has only to take its name.
#[must_use]
pub struct Finished(Option<(NamedTempFile, PathBuf)>);

impl Finished {
    pub fn commit(self) -> Result<()> {
        if let Some((copy, goal)) = self.0 {
            let renamed = copy.persist(&goal).map_err(|failure| failure.error);
            renamed.with_context(|| cannot_write(&goal))?;
        }
        Ok(())
    }
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write", path.display())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
