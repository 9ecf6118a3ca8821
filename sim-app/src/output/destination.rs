//! Where an output goes, and whether it may.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::sink::{Output, cannot_write, folder_of};

/// The most symbolic links that Linux follows in one path.
const MAX_LINKS: usize = 40;

/// What a path on the command line stands for.
#[derive(PartialEq)]
enum Place {
    Stdout,
    Stderr,
    /// A pipe or a device, which cannot be replaced.
    Stream(PathBuf),
    /// An ordinary file, or none yet, by its real path.
    File(PathBuf),
}

/// An output that the user asked for.
pub struct Destination {
    option: &'static str,
    path: PathBuf,
    place: Place,
}

impl Destination {
    pub fn new(option: &'static str, path: &Path) -> Result<Self> {
        let place = Place::of(path).with_context(|| cannot_write(path))?;
        Ok(Self {
            option,
            path: path.to_owned(),
            place,
        })
    }

    pub fn is_stdout(&self) -> bool {
        self.place == Place::Stdout
    }

    pub fn open(self) -> Result<Output> {
        let output = match self.place {
            Place::Stdout => Ok(Output::stdout()),
            Place::Stderr => Ok(Output::stderr()),
            Place::Stream(path) => File::create(path).map(|file| Output::stream(&self.path, file)),
            Place::File(goal) => Output::draft(&self.path, goal),
        };
        output.with_context(|| cannot_write(&self.path))
    }
}

/// Refuses outputs that would overwrite the scene or each other.
pub fn check_apart(destinations: &[&Destination], scene: Option<&Path>) -> Result<()> {
    if let Some(scene) = scene.filter(|scene| is_stdout(scene)) {
        bail!(
            "{}: standard output would be added to the scene file",
            scene.display()
        );
    }
    for (index, this) in destinations.iter().enumerate() {
        let (option, path) = (this.option, this.path.display());
        if scene.is_some_and(|scene| is_same_file(scene, &this.path)) {
            bail!("{path}: {option} would overwrite the scene file");
        }
        let clashes = |other: &&&Destination| {
            other.place == this.place || is_same_file(&other.path, &this.path)
        };
        if let Some(other) = destinations[..index].iter().find(clashes)
            && this.path != Path::new("/dev/null")
        {
            bail!(
                "{path}: {} and {option} cannot both be written there",
                other.option
            );
        }
    }
    Ok(())
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    // Comparing opens both, and opening a pipe would wait for a writer.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

fn is_stdout(path: &Path) -> bool {
    path.is_file()
        && Handle::stdout()
            .is_ok_and(|stdout| Handle::from_path(path).is_ok_and(|file| file == stdout))
}

impl Place {
    fn of(path: &Path) -> io::Result<Self> {
        match path.to_str() {
            Some("-" | "/dev/stdout" | "/dev/fd/1") => return Ok(Self::Stdout),
            Some("/dev/stderr" | "/dev/fd/2") => return Ok(Self::Stderr),
            _ => {}
        }
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Ok(Self::Stream(path.to_owned())),
            Ok(_) => Self::of_existing(path),
            Err(error) if error.kind() == ErrorKind::NotFound => Self::of_new(path),
            Err(error) => Err(error),
        }
    }

    fn of_existing(path: &Path) -> io::Result<Self> {
        // A rename would replace even a file that its owner has protected.
        File::options().write(true).open(path)?;
        if is_stdout(path) {
            return Ok(Self::Stdout);
        }
        path.canonicalize().map(Self::File)
    }

    fn of_new(path: &Path) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let Ok(target) = path.read_link() else { break };
            path = folder_of(&path).join(target);
        }
        let name = path.file_name().ok_or(ErrorKind::NotFound)?;
        Ok(Self::File(folder_of(&path).canonicalize()?.join(name)))
    }
}
