//! Reads the scene files of carom: TOML in, a [`Scene`](carom::scene::Scene) out. `docs/scenes.md`
//! in carom's repository describes the format.
//!
//! | To | Use |
//! | --- | --- |
//! | Fill a world from a file as a desktop program runs | [`SceneFile`] |
//! | Compile a file into a program, with no parser | The crate `carom-scene-macro` |
//! | Look at all that a file says | [`Description`] |

mod ball;
mod body;
mod counts;
mod description;
mod draft;
mod error;
mod file;
#[cfg(test)]
mod fuzz;
mod joint;
pub mod limits;
mod link;
mod loader;
mod looks;
mod motion;
mod names;
mod obstacle;
mod occupancy;
mod part;
mod scatter;
mod settings;
mod source;
pub mod spelling;
mod table;
mod timeline;
mod value;

pub use description::{Arena, Description};
pub use error::Error;
pub use file::SceneFile;
pub use looks::Looks;
pub use names::Name;
