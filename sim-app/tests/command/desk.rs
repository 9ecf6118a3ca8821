//! A scratch folder in which to run the command.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

pub const WORLD: &str = "[world]\nsize = [320, 240]\n";
pub const BALL: &str = "[[ball]]\nposition = [160, 120]\nradius = 10\n";

/// A row of a trace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub step: u64,
    pub ball: usize,
    pub x: f32,
    pub y: f32,
    pub vx: f32,
    pub vy: f32,
    pub angle: f32,
    pub spin: f32,
}

pub struct Desk(TempDir);

impl Desk {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds `scene.toml`.
    pub fn with_scene(scene: impl AsRef<[u8]>) -> Self {
        let desk = Self::empty();
        desk.write("scene.toml", scene);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// The command with these space-separated arguments, and no screen.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"] {
            command.env_remove(variable);
        }
        command
    }

    /// The standard output of a command that succeeds.
    pub fn succeed(&self, arguments: &str) -> String {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The message of a command that is refused.
    pub fn fail(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "{}: {message}",
            output.status
        );
        message
    }
}

pub fn rows(trace: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(trace.as_bytes());
    let records = reader.deserialize::<(u64, usize, [f32; 6], u8)>();
    let row = |(step, ball, [x, y, vx, vy, angle, spin], _): (_, _, [f32; 6], _)| Row {
        step,
        ball,
        x,
        y,
        vx,
        vy,
        angle,
        spin,
    };
    records.map(|record| row(record.unwrap())).collect()
}

/// Each ball of a scene after this many steps.
pub fn after(steps: u64, scene: &str) -> Vec<Row> {
    let arguments = format!(
        "run scene.toml --steps {steps} --every {} --trace -",
        steps.max(1)
    );
    let mut rows = rows(&Desk::with_scene(scene).succeed(&arguments));
    rows.retain(|row| row.step == steps);
    rows
}

/// The value of one line of `--stats`.
pub fn stat<'a>(stats: &'a str, name: &str) -> &'a str {
    let mut lines = stats.lines().filter_map(|line| line.split_once(": "));
    lines.find(|(key, _)| *key == name).expect(name).1
}

#[track_caller]
pub fn assert_near(got: f32, want: f32, within: f32) {
    assert!(
        (got - want).abs() <= within,
        "{got} should be {want} ± {within}"
    );
}

#[track_caller]
pub fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "{message:?} should say {part:?}");
}
