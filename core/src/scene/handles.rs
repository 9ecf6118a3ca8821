//! The handles that a world gave to the things of a scene.

use super::Scene;
use crate::model::{BallId, BodyId, Handle, JointId, LinkId, ObstacleId};

/// The handle of each thing that [`Scene::fill`] added, by its number. For a number that the scene
/// lacks, it gives one that the world refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Handles {
    /// The world's last serial number before the scene. Each thing then took the next.
    serial: u32,
    /// The sizes of its tables, in the order in which they were added.
    counts: [u16; 5],
}

impl Scene<'_> {
    /// The handles that gave [these bits](Handles::to_bits), after this scene had filled a world.
    #[inline]
    pub const fn handles_from_bits(&self, bits: u32) -> Handles {
        Handles {
            serial: bits,
            counts: [
                self.obstacles.len() as u16,
                self.bodies.len() as u16,
                self.balls.len() as u16,
                self.joints.len() as u16,
                self.links.len() as u16,
            ],
        }
    }
}

impl Handles {
    /// The obstacle with this number.
    pub fn obstacle(&self, number: u16) -> ObstacleId {
        self.find(0, number)
            .map_or(ObstacleId::numbered(number), ObstacleId)
    }

    /// The body with this number.
    pub fn body(&self, number: u16) -> BodyId {
        self.find(1, number)
            .map_or(BodyId::numbered(number), BodyId)
    }

    /// The ball with this number.
    pub fn ball(&self, number: u16) -> BallId {
        self.find(2, number)
            .map_or(BallId::numbered(number), BallId)
    }

    /// The joint with this number.
    pub fn joint(&self, number: u16) -> JointId {
        self.find(3, number)
            .map_or(JointId::numbered(number), JointId)
    }

    /// The link with this number.
    pub fn link(&self, number: u16) -> LinkId {
        self.find(4, number)
            .map_or(LinkId::numbered(number), LinkId)
    }

    /// One number to store beside a saved world, for [`Scene::handles_from_bits`].
    pub const fn to_bits(&self) -> u32 {
        self.serial
    }

    fn find(&self, table: usize, number: u16) -> Option<Handle> {
        let earlier: u32 = self.counts[..table].iter().copied().map(u32::from).sum();
        let serial = self.serial.wrapping_add(earlier + u32::from(number) + 1);
        (number < self.counts[table]).then_some(Handle::new(number.into(), serial))
    }
}
