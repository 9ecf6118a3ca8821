//! Input that is written down.

use core::fmt;

use carom::Vec2;

use crate::{Button, Buttons, Reading};

/// What someone does with the controls, as text. It yields a [`Reading`] for each step.
///
/// Its parts are parted by `;` or by new lines. Each is a number of steps, and then the buttons
/// that are held for them: any of `up`, `down`, `left`, `right`, `a`, `b`, `key`, `menu`,
/// `restart`, `click` and `meter`, in either case. `pointer=X,Y`, in pixels, and `tilt=X,Y`, in g,
/// last until they are given again.
///
/// ```
/// use carom_game::{Button, Script};
///
/// let script = Script::new("30; 20 left a; 1 click pointer=120,80")?;
/// assert_eq!(script.clone().count(), 51);
/// assert!(script.last().unwrap().buttons.contains(Button::Click));
/// # Ok::<(), carom_game::ScriptError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Script<'a> {
    parts: core::str::Split<'a, [char; 2]>,
    reading: Reading,
    steps_left: u32,
}

impl<'a> Script<'a> {
    /// Checks the whole of `text`.
    ///
    /// # Errors
    ///
    /// The first word that makes no sense.
    pub fn new(text: &'a str) -> Result<Self, ScriptError<'a>> {
        let parts = text.split([';', '\n']);
        for part in parts.clone() {
            read_part(part, &mut Reading::default())?;
        }
        Ok(Self {
            parts,
            reading: Reading::default(),
            steps_left: 0,
        })
    }

    /// The same, and then for ever its last pointer and tilt with no button.
    pub fn endless(mut self) -> impl Iterator<Item = Reading> + 'a {
        core::iter::repeat_with(move || {
            self.next().unwrap_or(Reading {
                buttons: Buttons::default(),
                ..self.reading
            })
        })
    }
}

impl Iterator for Script<'_> {
    type Item = Reading;

    fn next(&mut self) -> Option<Reading> {
        while self.steps_left == 0 {
            self.steps_left = read_part(self.parts.next()?, &mut self.reading).ok()?;
        }
        self.steps_left -= 1;
        Some(self.reading)
    }
}

/// Sets `reading` as `part` says, and returns for how many steps.
fn read_part<'a>(part: &'a str, reading: &mut Reading) -> Result<u32, ScriptError<'a>> {
    let mut words = part.split_whitespace();
    let Some(first) = words.next() else {
        return Ok(0);
    };
    let steps = first.parse().map_err(|_| ScriptError::NotSteps(first))?;
    reading.buttons = Buttons::default();
    for word in words {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        if name.eq_ignore_ascii_case("pointer") {
            reading.pointer = Some(vector(value).ok_or(ScriptError::NotAVector(word))?);
        } else if name.eq_ignore_ascii_case("tilt") {
            reading.tilt = Some(vector(value).ok_or(ScriptError::NotAVector(word))?);
        } else {
            let button = button(word).ok_or(ScriptError::NotAControl(word))?;
            reading.buttons.set(button, true);
        }
    }
    Ok(steps)
}

fn button(word: &str) -> Option<Button> {
    let mut buttons = Button::ALL.into_iter();
    buttons.find_map(|(button, name)| word.eq_ignore_ascii_case(name).then_some(button))
}

fn vector(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once(',')?;
    Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|vector| vector.is_finite())
}

/// The word of a [`Script`] that makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ScriptError<'a> {
    /// A part does not start with a number of steps.
    NotSteps(&'a str),
    /// It names no control.
    NotAControl(&'a str),
    /// A pointer or a tilt is not two finite numbers.
    NotAVector(&'a str),
}

impl fmt::Display for ScriptError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotSteps(word) => write!(
                f,
                "`{word}` is not a number of steps; start each part with one, as in `30; 5 left`"
            ),
            Self::NotAControl(word) => {
                write!(f, "`{word}` is not a control; they are ")?;
                for (_, name) in Button::ALL {
                    write!(f, "{name}, ")?;
                }
                f.write_str("pointer=X,Y and tilt=X,Y, and a `;` starts the next part")
            }
            Self::NotAVector(word) => write!(
                f,
                "`{word}` needs two numbers and no space, as in `pointer=120,80` or `tilt=0.5,1`"
            ),
        }
    }
}

impl core::error::Error for ScriptError<'_> {}
