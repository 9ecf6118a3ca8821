//! What a scene says of the whole world.

use crate::any_world::AnyWorldMut;
use crate::check::Error;
use crate::math::Vec2;
use crate::model::Edges;

/// The settings of a world. Each is as for its `set_` method in [`WorldView`](crate::WorldView).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Settings {
    /// In pixels. Default: zero, which only a world with open edges may have.
    pub size: Vec2,
    /// Default: [`Edges::Open`].
    pub edges: Edges,
    /// In px/s². Default: none.
    pub gravity: Vec2,
    /// Overrides the ball's. Default: `None`.
    pub edge_restitution: Option<f32>,
    /// Overrides the ball's. Default: `None`.
    pub edge_friction: Option<f32>,
    /// In 1/s. Default: 0.
    pub drag: f32,
    /// Steps a second. Default: 60.
    pub step_rate: f32,
    /// In px/s. Default: 10.
    pub hit_threshold: f32,
    /// Whether what comes to rest falls asleep. Default: true.
    pub may_sleep: bool,
}

impl Settings {
    /// Those of a new world.
    pub const DEFAULT: Self = Self {
        size: Vec2::ZERO,
        edges: Edges::Open,
        gravity: Vec2::ZERO,
        edge_restitution: None,
        edge_friction: None,
        drag: 0.0,
        step_rate: 60.0,
        hit_threshold: 10.0,
        may_sleep: true,
    };

    #[inline(always)]
    pub(super) fn apply(&self, world: &mut AnyWorldMut<'_>) -> Result<(), Error> {
        if (self.size, self.edges) != (Self::DEFAULT.size, Self::DEFAULT.edges) {
            world.set_bounds(self.size, self.edges)?;
        }
        world.set_gravity(self.gravity)?;
        world.set_edge_restitution(self.edge_restitution)?;
        world.set_edge_friction(self.edge_friction)?;
        world.set_drag(self.drag)?;
        world.set_step_rate(self.step_rate)?;
        world.set_hit_threshold(self.hit_threshold)?;
        world.set_sleep(self.may_sleep);
        Ok(())
    }
}
