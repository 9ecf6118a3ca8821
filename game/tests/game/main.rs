//! The loop and its input, with a made-up timer and panel.

mod console;
mod input;
mod loops;
mod walker;
