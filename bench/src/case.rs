//! One thing to measure: a program, on a chip, and the scene that it is sent.

use crate::chip::Chip;
use crate::scene::Scene;

pub const CAROM: &str = "carom";
pub const CAROM_INTEGER: &str = "carom-integer";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CEngine {
    Chipmunk,
    Box2d,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Program {
    /// The name of a file in `images/src/bin`.
    Carom(String),
    /// The same, for one that steps an integer world.
    CaromInteger(String),
    C(CEngine),
    /// The same with its polygons and hinges, which would add to the flash of a scene of balls.
    CWithBodies(CEngine),
    Rapier,
}

impl Program {
    pub fn engine(&self) -> &'static str {
        match self {
            Self::Carom(_) => CAROM,
            Self::CaromInteger(_) => CAROM_INTEGER,
            Self::C(CEngine::Chipmunk) | Self::CWithBodies(CEngine::Chipmunk) => "chipmunk",
            Self::C(CEngine::Box2d) | Self::CWithBodies(CEngine::Box2d) => "box2d",
            Self::Rapier => "rapier",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub chip: Chip,
    pub scene: &'static str,
    /// How many balls and bodies it moves, or particles or shapes where it has neither.
    pub balls: usize,
    pub program: Program,
    pub make_scene: Option<fn(usize) -> Scene>,
    /// How many times the scene is played, each with another [seed](Scene::with_seed).
    pub seeds: u32,
    /// What a program with no scene is sent.
    pub switches: &'static [bool],
}

impl Case {
    /// A scene for a world with room for just its balls.
    pub fn scene(chip: Chip, name: &'static str, balls: usize, make: fn(usize) -> Scene) -> Self {
        Self {
            make_scene: Some(make),
            ..Self::program(chip, name, balls, &format!("balls_{balls}"))
        }
    }

    /// A program in `images/src/bin` that makes its own work.
    pub fn program(chip: Chip, name: &'static str, balls: usize, file: &str) -> Self {
        Self {
            chip,
            scene: name,
            balls,
            program: Program::Carom(file.to_owned()),
            make_scene: None,
            seeds: 1,
            switches: &[],
        }
    }

    /// Plays the scene in another program of `images/src/bin`.
    pub fn in_program(self, file: &str) -> Self {
        Self {
            program: Program::Carom(file.to_owned()),
            ..self
        }
    }

    /// Plays the scene in an integer world.
    pub fn in_integers(self) -> Self {
        Self {
            program: Program::CaromInteger(format!("integer_{}", self.balls)),
            ..self
        }
    }

    pub fn with_seeds(self, seeds: u32) -> Self {
        Self { seeds, ..self }
    }

    pub fn with_switches(self, switches: &'static [bool]) -> Self {
        Self { switches, ..self }
    }

    pub fn name(&self) -> String {
        name(
            self.chip.name,
            self.program.engine(),
            self.scene,
            self.balls,
        )
    }

    /// Whether each word of a filter such as `m4f/wide` is a part of the case's name, or the start
    /// of one up to a hyphen.
    pub fn matches(&self, filter: &str) -> bool {
        let name = self.name();
        filter.split('/').all(|word| {
            name.split('/')
                .filter_map(|part| part.strip_prefix(word))
                .any(|rest| rest.is_empty() || rest.starts_with('-'))
        })
    }
}

/// A name such as `m4f/carom/tumble/1000`.
pub fn name(chip: &str, engine: &str, scene: &str, balls: usize) -> String {
    format!("{chip}/{engine}/{scene}/{balls}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chip::M4F;

    #[test]
    fn a_filter_takes_whole_words_in_any_order() {
        let case = Case::program(M4F, "wide-gas", 1000, "any");
        for filter in ["wide", "wide-gas", "1000/m4f", "m4f/carom/wide-gas/1000"] {
            assert!(case.matches(filter), "{filter}");
        }
        for filter in ["gas", "100", "wid", "wide/m33", ""] {
            assert!(!case.matches(filter), "{filter}");
        }
    }
}
