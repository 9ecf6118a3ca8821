//! Builds the demos, or a game, and puts it on a board. The emulator's tests build through this
//! too, so they run the very files that users flash.

mod build;
mod command;
mod convert;
mod deploy;
mod image;
mod tool;

pub use build::{Files, cross_build, firmware_folder};
pub use command::{flash_demos, flash_project};
pub use convert::loaded_parts;
pub use image::{Board, Image, Panel};
