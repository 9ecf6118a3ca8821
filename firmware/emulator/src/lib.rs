//! Boots the files that users flash on models of their boards, and decodes what reaches the panel.
//!
//! The Unicorn engine runs the code. The peripherals and the panels are modelled here, as far as
//! the firmware uses them, and are strict: what a datasheet forbids ends the run with an error.

mod chip;
mod cpu;
mod host;
mod machine;
mod panel;
mod picture;
mod program;
mod qemu;
mod rig;
mod run;
mod script;
mod sensor;
mod wire;

pub use host::draw_on_host;
pub use machine::StackUse;
pub use picture::Picture;
pub use program::Program;
pub use qemu::{QEMU_MACHINES, SceneRun};
pub use rig::Frame;
pub use run::Run;
pub use script::Script;
