//! The most that the simulator and the build let a scene have.

/// Balls.
pub const BALLS: usize = 20_000;
/// Obstacles, of which each counts once for every 4 of its points.
pub const OBSTACLES: usize = 4_000;
/// Links between balls.
pub const LINKS: usize = 20_000;
/// Bodies, of which each counts once for each of its parts.
pub const BODIES: usize = 4_000;
/// Joints, and links on bodies.
pub const JOINTS: usize = 4_000;
/// Balls in an integer world.
pub const INTEGER_BALLS: usize = 2_000;
/// Obstacles in an integer world.
pub const INTEGER_OBSTACLES: usize = 1_000;
