//! A scene with some of all that an integer world has, summed up in one number. `firmware/qemu`
//! runs this file too, so it uses neither `std` nor a heap.

use carom::random::Random;
use carom::{Axis, Ball, Edges, Error, Event, IntegerWorldView, Obstacle, Vec2};

pub const BALLS: usize = 80;
pub const OBSTACLES: usize = 4;

/// Plays the scene in an empty world, and returns a hash of every step.
pub fn run(world: &mut IntegerWorldView) -> u64 {
    play(world).expect("the scene is valid")
}

fn play(world: &mut IntegerWorldView) -> Result<u64, Error> {
    world.set_bounds([320.0, 240.0], Edges::Bounce.with_wrap(Axis::X))?;
    let valley = [[20.0, 150.0], [60.0, 175.0], [110.0, 170.0]].map(Vec2::from);
    for obstacle in [
        Obstacle::chain(&valley),
        Obstacle::circle([90.0, 110.0], 9.0).with_restitution(1.0),
        Obstacle::arc([220.0, 120.0], 50.0, 0.3, 2.5),
        Obstacle::hollow_circle([140.0, 90.0], 14.0),
    ] {
        world.add_obstacle(obstacle)?;
    }
    let mut random = Random::new(7);
    for index in 0..BALLS as u16 {
        let place = Vec2::new(f32::from(index % 20), f32::from(index / 20));
        let ball = Ball::new(
            place * 15.0 + Vec2::new(16.0, 10.0),
            random.uniform(3.0, 7.0),
        )
        .with_velocity(random.direction() * random.uniform(0.0, 300.0))
        .with_restitution(random.uniform(0.2, 0.9))
        .with_friction(random.uniform(0.0, 0.6))
        .with_drag(random.uniform(0.0, 0.2));
        world.add_ball(ball)?;
    }

    let (mut hash, mut hits) = (0, 0);
    let mut mix = |value: u64| hash = (hash ^ value).wrapping_mul(0x100_0000_01b3).rotate_left(5);
    for step in 0..600_u16 {
        // Gravity swings for five seconds, and then lets a pile form.
        let swing = f32::from(step.min(300)) * 0.02;
        world.set_gravity(Vec2::new(0.0, 360.0).rotate(swing))?;
        world.step();
        mix(world.state_hash());
        while let Some(Event::Hit(hit)) = world.next_event() {
            hits += 1;
            mix(hit.impulse().to_bits().into());
        }
        assert_eq!(world.overflow(), 0);
    }
    assert!(hits > 0, "a part of the scene was idle");
    Ok(hash)
}
