//! Runs the examples in the manual's pages as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../docs/motion.md")]
struct Motion;

#[cfg(doctest)]
#[doc = include_str!("../../docs/displays.md")]
struct Displays;

#[cfg(doctest)]
#[doc = include_str!("../../display/README.md")]
struct DisplayReadme;
