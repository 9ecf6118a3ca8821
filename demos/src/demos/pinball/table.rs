//! The table. Each part's tag says what it is.

use core::f32::consts::PI;

use carom::motion::turn_toward;
use carom::{Obstacle, ObstacleId, Vec2, WorldView};

use crate::demo::{DT, Outcome};

pub const SIZE: Vec2 = Vec2::new(170.0, 224.0);
/// The x of the wall between the field and the plunger's lane, and of the field's middle.
pub const LANE: f32 = 156.0;
const MIDDLE: f32 = 79.0;
/// The y of the lane's floor.
pub const LANE_END: f32 = 205.0;
/// Where a new ball waits.
pub const PLUNGER: Vec2 = Vec2::new(162.0, 200.0);
pub const BUMPERS: [Vec2; 3] = [
    Vec2::new(54.0, 76.0),
    Vec2::new(104.0, 76.0),
    Vec2::new(79.0, 108.0),
];
pub const BUMPER_RADIUS: f32 = 11.0;
pub const LAMPS: [Vec2; 3] = [
    Vec2::new(59.0, 38.0),
    Vec2::new(79.0, 38.0),
    Vec2::new(99.0, 38.0),
];
pub const PIVOT: Vec2 = Vec2::new(43.0, 192.0);

/// In radians either side of level, and in radians a second.
const FLIPPER_SWING: f32 = 0.5;
const FLIPPER_RATE: f32 = 18.0;

pub mod tag {
    pub const WALL: u16 = 0;
    pub const BALL: u16 = 1;
    pub const FLIPPER: u16 = 2;
    pub const GATE: u16 = 3;
    pub const SLING: u16 = 4;
    /// The first of three.
    pub const BUMPER: u16 = 5;
    /// The first of three.
    pub const LAMP: u16 = 8;
}

pub struct Flipper {
    obstacle: ObstacleId,
    /// Its angle while it is down.
    rest: f32,
}

impl Flipper {
    /// Call it before each step.
    pub fn swing(&self, world: &mut WorldView, is_up: bool) -> Outcome {
        let state = world.obstacle(self.obstacle)?;
        let goal = if is_up { -self.rest } else { self.rest };
        let angle = turn_toward(state.angle(), goal, FLIPPER_RATE, DT);
        world.move_obstacle(self.obstacle, state.position(), angle)
    }
}

/// Returns the left flipper and the right.
pub fn build(world: &mut WorldView) -> Outcome<[Flipper; 2]> {
    // Up the left side, over the arch, and round the bottom of the lane.
    let mut rim = [Vec2::new(2.0, 160.0); 21];
    for (step, point) in (0..=16u8).zip(&mut rim[1..]) {
        let way = Vec2::from_angle(PI + PI * f32::from(step) / 16.0, 1.0);
        *point = Vec2::new(85.0 + 83.0 * way.x, 62.0 + 60.0 * way.y);
    }
    rim[18..].copy_from_slice(&[[168.0, LANE_END], [LANE, LANE_END], [LANE, 74.0]].map(Vec2::from));
    world.add_obstacle(Obstacle::chain(&rim))?;
    let gate = Obstacle::segment([LANE, 74.0], [168.0, 62.0]).with_one_way([0.0, -1.0]);
    world.add_obstacle(gate.with_tag(tag::GATE))?;
    // It turns a ball that comes round the arch toward the bumpers.
    let wedge = [[2.0, 62.0], [20.0, 80.0], [2.0, 104.0]].map(Vec2::from);
    world.add_obstacle(Obstacle::polygon(&wedge).with_restitution(0.8))?;

    for (number, (bumper, lamp)) in (0..).zip(BUMPERS.into_iter().zip(LAMPS)) {
        let bumper = Obstacle::circle(bumper, BUMPER_RADIUS).with_restitution(1.3);
        world.add_obstacle(bumper.with_tag(tag::BUMPER + number))?;
        world.add_obstacle(
            Obstacle::circle(lamp, 3.0)
                .into_sensor()
                .with_tag(tag::LAMP + number),
        )?;
    }
    for x in [49.0, 69.0, 89.0, 109.0] {
        world.add_obstacle(Obstacle::capsule([x, 32.0], [x, 44.0], 1.5))?;
    }
    Ok([build_side(world, 1.0)?, build_side(world, -1.0)?])
}

/// A slope, a slingshot, a flipper and a side of the drain. The left's `sign` is 1, and −1 mirrors it.
fn build_side(world: &mut WorldView, sign: f32) -> Outcome<Flipper> {
    let at = |x: f32, y: f32| Vec2::new(MIDDLE + sign * (x - MIDDLE), y);
    world.add_obstacle(Obstacle::segment(
        at(2.0, 160.0),
        at(PIVOT.x + 1.0, PIVOT.y - 3.5),
    ))?;
    world.add_obstacle(Obstacle::polygon(&[
        at(18.0, 130.0),
        at(18.0, 155.0),
        at(36.0, 167.0),
    ]))?;
    world.add_obstacle(Obstacle::segment(
        at(PIVOT.x, PIVOT.y + 3.0),
        at(PIVOT.x + 8.0, SIZE.y),
    ))?;
    let sling = Obstacle::capsule(at(21.0, 134.0), at(35.0, 162.0), 2.0).with_restitution(1.2);
    world.add_obstacle(sling.with_tag(tag::SLING))?;
    let (pivot, rest) = (at(PIVOT.x, PIVOT.y), sign * FLIPPER_SWING);
    let flipper = Obstacle::capsule(pivot, at(PIVOT.x + 28.0, PIVOT.y), 3.5)
        .with_pivot(pivot)
        .with_angle(rest)
        .with_tag(tag::FLIPPER);
    Ok(Flipper {
        obstacle: world.add_obstacle(flipper)?,
        rest,
    })
}
