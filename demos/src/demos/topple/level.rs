//! The buildings of each level. The ground is at y = 0.

use carom::{Ball, Body, Joint, Obstacle, Vec2, WorldView};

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

/// A piece of a building, which stands on the one before it.
#[derive(Clone, Copy)]
enum Piece {
    /// Two posts and a plank.
    Room,
    /// An imp or a keg of powder, which the next room is built round.
    Imp,
    Powder,
    Roof,
    /// A heavy cube.
    Block,
    /// A thick wall that nothing moves.
    Rock,
    /// A tall plank on a hinge, which falls as a flail does.
    Gate,
}

use Piece::*;

/// Each building's x, and its pieces from the ground up.
const LEVELS: [&[(f32, &[Piece])]; 4] = [
    &[(
        260.0,
        &[
            Room, Imp, Room, Room, Room, Imp, Room, Room, Imp, Room, Roof,
        ],
    )],
    &[
        (170.0, &[Block, Block, Block]),
        (225.0, &[Imp, Room, Powder, Room, Room, Imp]),
        (300.0, &[Imp, Room, Room, Room, Imp, Room, Roof]),
    ],
    &[
        (165.0, &[Gate]),
        (215.0, &[Imp, Room, Imp, Room, Roof]),
        (262.0, &[Rock, Powder]),
        (308.0, &[Imp, Room, Room, Imp, Room, Room, Room, Imp]),
    ],
    &[
        (160.0, &[Rock, Block, Imp]),
        (208.0, &[Imp, Room, Roof]),
        (258.0, &[Room, Room, Room, Powder, Room, Imp, Room, Roof]),
        (308.0, &[Imp, Room, Room, Imp, Room, Block]),
    ],
];
pub const COUNT: usize = LEVELS.len();

pub const IMP_RADIUS: f32 = 7.0;
/// The ground ends this far to each side, out of sight.
const GROUND_REACH: f32 = 1000.0;
const POST: Vec2 = Vec2::new(7.0, 18.0);
const PLANK: Vec2 = Vec2::new(42.0, 7.0);
const ROOF_HEIGHT: f32 = 15.0;
const BLOCK: Vec2 = Vec2::new(20.0, 20.0);
const KEG: Vec2 = Vec2::new(14.0, 14.0);
const ROCK: Vec2 = Vec2::new(24.0, 60.0);
const GATE: Vec2 = Vec2::new(8.0, 90.0);

/// Fills an empty world.
pub fn build(world: &mut WorldView, level: usize) -> Outcome {
    let ground = Obstacle::rect([0.0, GROUND_REACH], [2.0 * GROUND_REACH; 2]);
    world.add_obstacle(ground.with_tag(tag::GROUND))?;
    for &(x, pieces) in LEVELS[level] {
        let mut foot = Vec2::new(x, 0.0);
        for &piece in pieces {
            foot.y -= add(world, piece, foot)?;
        }
    }
    Ok(())
}

/// Stands a piece on `foot`, and tells how much higher the next one stands.
fn add(world: &mut WorldView, piece: Piece, foot: Vec2) -> Outcome<f32> {
    let above = |height: f32| foot - Vec2::new(0.0, height);
    let standing = |foot: Vec2, size: Vec2| Body::rect(foot - Vec2::new(0.0, 0.5 * size.y), size);
    Ok(match piece {
        Room => {
            for side in [-0.5, 0.5] {
                let foot = foot + Vec2::new(side * (PLANK.x - POST.x - 4.0), 0.0);
                world.add_body(standing(foot, POST).with_tag(tag::POST))?;
            }
            world.add_body(standing(above(POST.y), PLANK).with_tag(tag::PLANK))?;
            POST.y + PLANK.y
        }
        Imp => {
            let imp = Ball::new(above(IMP_RADIUS), IMP_RADIUS).with_restitution(0.2);
            world.add_ball(
                imp.with_friction(0.6)
                    .with_rolling_resistance(60.0)
                    .with_tag(tag::IMP),
            )?;
            0.0
        }
        Powder => {
            world.add_body(standing(foot, KEG).with_tag(tag::POWDER))?;
            0.0
        }
        Roof => {
            let eaves = Vec2::new(0.5 * PLANK.x, 0.0);
            let corners = [foot - eaves, above(ROOF_HEIGHT), foot + eaves];
            world.add_body(Body::polygon(&corners).with_tag(tag::ROOF))?;
            ROOF_HEIGHT
        }
        Block => {
            let block = standing(foot, BLOCK).with_mass(2.0 * BLOCK.x * BLOCK.y);
            world.add_body(block.with_tag(tag::BLOCK))?;
            BLOCK.y
        }
        Rock => {
            world.add_obstacle(Obstacle::rect(above(0.5 * ROCK.y), ROCK).with_tag(tag::GROUND))?;
            ROCK.y
        }
        Gate => {
            let gate = world.add_body(standing(above(GATE.x), GATE).with_tag(tag::BLOCK))?;
            // The hinge is stiff enough to hold it up while it is within a few degrees of upright.
            let stiffness = world.body(gate)?.mass() * world.gravity().y * 2.0;
            world.add_joint(
                Joint::hinge(gate, None, above(1.5 * GATE.x)).with_motor(0.0, stiffness),
            )?;
            GATE.y
        }
    })
}
