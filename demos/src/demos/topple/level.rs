//! The levels, which are the scene files in `scenes/topple`.

use carom::WorldView;
use carom::scene::Scene;
use carom_scene_macro::include_scene;

use crate::demo::Outcome;

/// What each ball, body and obstacle is.
pub mod tag {
    pub const GROUND: u16 = 0;
    pub const POST: u16 = 1;
    pub const PLANK: u16 = 2;
    pub const ROOF: u16 = 3;
    pub const BLOCK: u16 = 4;
    pub const POWDER: u16 = 5;
    pub const IMP: u16 = 6;
    pub const STONE: u16 = 7;
}

include_scene!(mod tower = "scenes/topple/tower.toml");
include_scene!(mod keg = "scenes/topple/keg.toml");
include_scene!(mod gate = "scenes/topple/gate.toml");
include_scene!(mod town = "scenes/topple/town.toml");

static LEVELS: [&Scene; 4] = [&tower::SCENE, &keg::SCENE, &gate::SCENE, &town::SCENE];
pub const COUNT: usize = LEVELS.len();

/// The y of the ground in every level.
pub const GROUND: f32 = 195.0;

/// Empties a world, and fills it. Its size is what must be in view, and any hit that it reports is
/// hard enough to burst an imp.
pub fn build(world: &mut WorldView, level: usize) -> Outcome {
    LEVELS[level].fill(world)?;
    Ok(())
}
