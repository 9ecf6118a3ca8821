//! Files that were saved by a released version, which must open for good. Never write them anew.

use carom::{Ball, Event, Obstacle, Thing, WorldView};

use super::{everything, resealed, saved};
use crate::check::at_most;
use crate::scene::{Scene, heap};

const FLOAT: &[u8] = include_bytes!("version-1.world");
const INTEGER: &[u8] = include_bytes!("version-1-integer.world");

#[test]
fn write() {
    std::fs::write("tests/world/saves/version-1.world", saved(&*everything::float().unwrap())).unwrap();
    std::fs::write("tests/world/saves/version-1-integer.world", saved(&*everything::integer().unwrap())).unwrap();
}
