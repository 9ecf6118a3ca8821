//! Runs the examples in the manual's pages as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../docs/motion.md")]
struct Motion;
