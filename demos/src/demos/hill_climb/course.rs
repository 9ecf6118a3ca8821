//! The hills, their gorges and the bridges over those. Only the stretch round the car is in the world.

use core::f32::consts::TAU;

use carom::random::Random;
use carom::{Body, BodyId, Joint, Obstacle, ObstacleId, Vec2, WorldView};

use super::tag;
use crate::demo::Outcome;

/// The ground is a chain of numbered points, this far apart.
const PITCH: f32 = 20.0;
/// How many are in the world, and by how many those move on at a time.
const STRETCH: usize = 60;
const STRIDE: i32 = 10;
/// How far to each side of the car the ground is sure to be.
pub const SIGHT: f32 = (STRETCH as i32 / 2 - STRIDE - 1) as f32 * PITCH;

pub const LENGTH: f32 = 8800.0;
/// From one gorge to the next, where the first begins, and how wide each is, in points.
const GORGE_PERIOD: i32 = 90;
const FIRST_GORGE: i32 = 36;
const GORGE_WIDTH: i32 = 8;
const GORGE_DEPTH: f32 = 110.0;
/// Over this many points the hills flatten toward a bank, the start or the finish.
const APPROACH: f32 = 9.0;

const PLANKS: usize = 10;
const PLANK_RADIUS: f32 = 2.5;
/// How far the middle of a bridge hangs below its ends.
const SAG: f32 = 12.0;

pub struct Course {
    /// Of the long waves and of the short ones, in radians.
    phases: [f32; 2],
    /// The chain in the world, and the number of its first point.
    ground: Option<(ObstacleId, i32)>,
    bridge: heapless::Vec<BodyId, PLANKS>,
}

impl Course {
    pub fn new(random: &mut Random) -> Self {
        Self {
            phases: [(); 2].map(|()| random.uniform(0.0, TAU)),
            ground: None,
            bridge: heapless::Vec::new(),
        }
    }

    /// The point of the road, which is the ground or a bridge, that is nearest to `x`.
    pub fn road(&self, x: f32) -> Vec2 {
        let number = libm::roundf(x / PITCH) as i32;
        let (x, past_bank) = (number as f32 * PITCH, past_bank(number));
        let to_gorge = (past_bank - GORGE_WIDTH).min(GORGE_PERIOD - past_bank) - 1;
        let to_level = (to_gorge as f32).min(x.min(LENGTH - x) / PITCH - 4.0);
        let share = (to_level / APPROACH).clamp(0.0, 1.0);
        let height = share * share * (3.0 - 2.0 * share) * (26.0 + 32.0 * x / LENGTH);
        let wave = |length: f32, phase: f32| libm::sinf(x * (TAU / length) + phase);
        Vec2::new(
            x,
            height * (wave(560.0, self.phases[0]) + 0.3 * wave(210.0, self.phases[1])),
        )
    }

    fn point(&self, number: i32) -> Vec2 {
        let is_in_gorge = (1..GORGE_WIDTH).contains(&past_bank(number));
        let road = self.road(number as f32 * PITCH);
        let drop = if is_in_gorge {
            GORGE_DEPTH
        } else {
            // A cliff at each end keeps the car on the course.
            4.0 * (road.x + 100.0).min(LENGTH + 400.0 - road.x).min(0.0)
        };
        road + Vec2::new(0.0, drop)
    }

    /// The points of the ground that is in the world.
    pub fn points(&self, world: &WorldView) -> impl Iterator<Item = Vec2> + Clone {
        let points = self
            .ground
            .and_then(|(id, _)| world.obstacle_points(id).ok());
        points.into_iter().flatten()
    }

    /// Keeps the stretch round `x` in the world, with its bridge if it has one.
    pub fn follow(&mut self, world: &mut WorldView, x: f32) -> Outcome {
        let wanted = (x / PITCH) as i32 - STRETCH as i32 / 2;
        if (self.ground).is_some_and(|(_, first)| (wanted - first).abs() < STRIDE) {
            return Ok(());
        }
        if let Some((old, _)) = self.ground {
            world.remove_obstacle(old)?;
        }
        let points: [Vec2; STRETCH] =
            core::array::from_fn(|index| self.point(wanted + index as i32));
        let chain = world.add_obstacle(Obstacle::chain(&points).with_tag(tag::GRASS))?;
        self.ground = Some((chain, wanted));

        let bank =
            (wanted..wanted + STRETCH as i32 - GORGE_WIDTH).find(|&number| past_bank(number) == 0);
        match bank {
            Some(bank) if self.bridge.is_empty() => self.build_bridge(world, self.point(bank)),
            Some(_) => Ok(()),
            None => {
                (self.bridge.drain(..)).try_for_each(|plank| world.remove_body(plank).map(drop))
            }
        }
    }

    fn build_bridge(&mut self, world: &mut WorldView, bank: Vec2) -> Outcome {
        // It is built as it will hang: very nearly in a parabola.
        let pin = |number: usize| {
            let share = number as f32 / PLANKS as f32;
            let drop = PLANK_RADIUS + 4.0 * SAG * share * (1.0 - share);
            bank + Vec2::new(share * GORGE_WIDTH as f32 * PITCH, drop)
        };
        let mut last = None;
        for number in 0..PLANKS {
            let plank = Body::capsule(pin(number), pin(number + 1), PLANK_RADIUS);
            // It meets the car, and not the banks that it is pinned to.
            let plank = plank
                .with_mass(1.5)
                .with_friction(1.0)
                .with_drag(1.0)
                .with_mask(!1);
            let plank = world.add_body(plank.with_tag(tag::PLANK))?;
            world.add_joint(Joint::hinge(plank, last, pin(number)))?;
            self.bridge.extend([plank]);
            last = Some(plank);
        }
        last.map_or(Ok(()), |last| {
            world
                .add_joint(Joint::hinge(last, None, pin(PLANKS)))
                .map(drop)
        })
    }
}

/// How many points a point is past the near bank of the last gorge.
fn past_bank(number: i32) -> i32 {
    (number - FIRST_GORGE).rem_euclid(GORGE_PERIOD)
}
