//! Scenes as data: written by hand, and compiled from files.

mod builder;
mod compiled;
mod constants;
mod filling;
mod names;
