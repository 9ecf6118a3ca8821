//! The text of a scene file, and errors that point into it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use toml::de::DeTable;

use crate::Error;

/// Room for the most balls at 250 bytes each.
const MAX_BYTES: u64 = 5_000_000;

/// How many characters an error quotes on each side of its place.
const EXCERPT_REACH: usize = 60;

pub const DECIMAL_COMMA: &str = "; write decimals with a point, not a comma: 0.5";

/// What is wrong, and at which byte of the file.
#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(offset: usize, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        Self { offset, cause }
    }
}

/// A scene file's path and contents.
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let (mut bytes, name) = (Vec::new(), path.display());
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Error(format!("{name}: cannot read: {error}")))?;
        if bytes.len() as u64 > MAX_BYTES {
            let most = MAX_BYTES / 1_000_000;
            return Err(Error(format!(
                "{name}: too large; a scene file may have at most {most} MB"
            )));
        }
        let text = String::from_utf8(bytes).map_err(|error| {
            let line = line_after(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            Error(format!(
                "{name}:{line}: the encoding is not UTF-8; save the file as UTF-8"
            ))
        })?;
        let path = path.to_owned();
        Ok(Self { path, text })
    }

    pub fn parse(&self) -> Result<DeTable<'_>, Fault> {
        crate::counts::check(&self.text)?;
        let document = DeTable::parse(&self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let (before, after) = self.line_around(offset);
            let hint = syntax_hint(before, after);
            Fault::new(offset, format!("bad TOML: {}{hint}", error.message()))
        })?;
        Ok(document.into_inner())
    }

    /// `file:line: cause`, above the line itself.
    pub fn explain(&self, fault: Fault) -> Error {
        let line = line_after(&self.text.as_bytes()[..fault.offset.min(self.text.len())]);
        let (before, after) = self.line_around(fault.offset);
        let skipped = before.chars().count().saturating_sub(EXCERPT_REACH);
        let excerpt = before.chars().skip(skipped);
        let excerpt = printable(excerpt.chain(after.chars().take(EXCERPT_REACH)));
        let mut message = format!("{}:{line}: ", self.path.display());
        message += &printable(fault.cause.chars());
        if !excerpt.is_empty() {
            message += &format!("\n  {line} | {excerpt}");
        }
        Error(message)
    }

    /// The line that holds `offset`, split there.
    fn line_around(&self, offset: usize) -> (&str, &str) {
        let (before, after) = self.text.split_at_checked(offset).unwrap_or_default();
        let before = before.rsplit('\n').next().unwrap_or_default();
        (before, after.lines().next().unwrap_or_default())
    }
}

/// The number of the line on which `text` ends.
fn line_after(text: &[u8]) -> usize {
    1 + text.iter().filter(|&&byte| byte == b'\n').count()
}

/// Keeps a file's control characters from reaching the terminal.
fn printable(text: impl Iterator<Item = char>) -> String {
    let text: String = text.map(|c| if c.is_control() { ' ' } else { c }).collect();
    text.trim_matches([' ', '\u{feff}']).to_owned()
}

/// Names the usual reasons for which a line that looks right is not TOML.
fn syntax_hint(before: &str, after: &str) -> &'static str {
    let line = format!("{before}{after}");
    let (head, tail) = line.split_once('#').unwrap_or((&line, ""));
    let unbracketed = head.rsplit('=').next().filter(|value| !value.contains('['));
    if line.contains('\0') {
        "; the encoding is not UTF-8; save the file as UTF-8"
    } else if unbracketed.is_some_and(has_decimal_comma) {
        DECIMAL_COMMA
    } else if head.trim_end().ends_with('=') && tail.starts_with(|c: char| c.is_ascii_hexdigit()) {
        "; # starts a comment, so put a colour in quotes: \"#F80\""
    } else if head.contains(['“', '”', '‘', '’']) {
        "; use straight quotes: \""
    } else if head.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "; this line has a non-breaking or other special space, so retype its spaces"
    } else {
        ""
    }
}

pub fn has_decimal_comma(text: &str) -> bool {
    let mut triples = text.as_bytes().windows(3);
    triples.any(|triple| matches!(triple, [b'0'..=b'9', b',', b'0'..=b'9']))
}
