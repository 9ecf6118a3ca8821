//! A scene with some of everything, summed up in one number. `firmware/qemu` runs this file too,
//! so it uses neither `std` nor a heap.

use carom::particles::{Emitter, FlowField, ParticlesView};
use carom::random::{Noise, Random, Spread};
use carom::{
    Ball, Body, BodyArrays, Edges, Error, Event, Joint, Link, Obstacle, Part, Vec2, World,
    WorldView,
};

/// A world with room for the scene, if it has enough balls.
pub type WorldOf<const BALLS: usize> = World<BALLS, 16, 8, 32, BodyArrays<12, 8, 64, 32>>;

pub const PARTICLES: usize = 64;

const STEPS: u16 = 600;
const STEP: f32 = 1.0 / 60.0;
const SIZE: Vec2 = Vec2::new(320.0, 240.0);
const LOOSE_BALLS: u16 = 60;

/// Plays the scene in an empty world and pool, and returns a hash of every step.
pub fn run(world: &mut WorldView, particles: &mut ParticlesView) -> u64 {
    let mut random = Random::new(7);
    valid(world.set_bounds(SIZE, Edges::Bounce));
    valid(add_obstacles(world));
    valid(add_loose_balls(world, &mut random));
    valid(add_linked_balls(world));
    valid(add_bodies(world));
    let mut wind = FlowField::<48>::new();
    valid(wind.set_grid(SIZE, 40.0));
    wind.fill_from_noise(Noise::new(3), 0.0, 80.0);
    valid(particles.set_drag(0.5));

    let mut hash = 0;
    let mut mix = |value: u64| hash = (hash ^ value).wrapping_mul(0x100_0000_01b3).rotate_left(5);
    let [
        mut hits,
        mut body_hits,
        mut breaks,
        mut crossings,
        mut particle_steps,
    ] = [0; 5];
    for step in 0..STEPS {
        // Gravity swings for five seconds, and then lets a pile form.
        let swing = f32::from(step.min(300)) * 0.02;
        valid(world.set_gravity(Vec2::new(0.0, 360.0).rotate(swing)));
        world.step();
        mix(world.state_hash());
        while let Some(event) = world.next_event() {
            match event {
                Event::Hit(hit) => {
                    hits += 1;
                    mix(hit.impulse().to_bits().into());
                    valid(throw_spark(hit.point(), particles, &mut random));
                }
                Event::BodyHit(hit) => {
                    body_hits += 1;
                    mix(hit.impulse().to_bits().into());
                }
                Event::JointBreak(_) => breaks += 1,
                _ => crossings += 1,
            }
        }
        particles.step_in(&wind, STEP);
        for Vec2 { x, y } in particles.iter().map(|particle| particle.position()) {
            particle_steps += 1;
            mix(u64::from(x.to_bits()) << 32 | u64::from(y.to_bits()));
        }
    }
    assert!(
        ![hits, body_hits, breaks, crossings, particle_steps].contains(&0),
        "a part of the scene was idle"
    );
    hash
}

#[track_caller]
fn valid<T>(outcome: Result<T, Error>) -> T {
    outcome.expect("the scene is valid")
}

fn add_obstacles(world: &mut WorldView) -> Result<(), Error> {
    let valley = [[20.0, 150.0], [60.0, 175.0], [110.0, 170.0]].map(Vec2::from);
    let wedge = [[240.0, 190.0], [270.0, 150.0], [295.0, 190.0]].map(Vec2::from);
    for obstacle in [
        Obstacle::chain(&valley),
        Obstacle::polygon(&wedge),
        Obstacle::circle([90.0, 110.0], 9.0).with_restitution(1.0),
        Obstacle::capsule([135.0, 140.0], [195.0, 140.0], 4.0).with_spin(2.0),
        Obstacle::rect([160.0, 205.0], [70.0, 6.0]).with_surface_speed(50.0),
        Obstacle::segment([210.0, 110.0], [260.0, 115.0]).with_one_way([0.0, -1.0]),
        Obstacle::arc([30.0, 205.0], 20.0, 0.5, 2.5),
        Obstacle::rect([160.0, 100.0], [300.0, 10.0]).into_sensor(),
    ] {
        world.add_obstacle(obstacle)?;
    }
    Ok(())
}

fn add_loose_balls(world: &mut WorldView, random: &mut Random) -> Result<(), Error> {
    for index in 0..LOOSE_BALLS {
        let place = Vec2::new(f32::from(index % 20), f32::from(index / 20));
        let ball = Ball::new(
            place * 15.0 + Vec2::new(16.0, 10.0),
            random.uniform(3.0, 7.0),
        )
        .with_velocity(random.direction() * random.normal(90.0, 30.0))
        .with_restitution(random.uniform(0.2, 0.9))
        .with_friction(random.uniform(0.0, 0.6))
        .with_drag(random.uniform(0.0, 0.2));
        world.add_ball(ball)?;
    }
    Ok(())
}

fn add_linked_balls(world: &mut WorldView) -> Result<(), Error> {
    let first = world.add_ball(Ball::new([185.0, 65.0], 5.0))?;
    let second = world.add_ball(Ball::new([210.0, 65.0], 4.0))?;
    let third = world.add_ball(Ball::new([235.0, 65.0], 6.0))?;
    world.add_link(Link::rod(first, Vec2::new(160.0, 65.0), 25.0))?;
    world.add_link(Link::rope(second, first, 30.0))?;
    world.add_link(Link::spring(third, second, 20.0, 2.0, 0.2))?;
    Ok(())
}

fn add_bodies(world: &mut WorldView) -> Result<(), Error> {
    let car = world.add_body(Body::rect([60.0, 70.0], [36.0, 8.0]))?;
    for x in [48.0, 72.0] {
        let wheel = world.add_body(Body::circle([x, 80.0], 6.0))?;
        world.add_joint(Joint::wheel(wheel, car, [x, 80.0], [0.0, 1.0]).with_motor(6.0, 2e5))?;
    }

    let arm = world.add_body(Body::capsule([250.0, 80.0], [280.0, 80.0], 3.0))?;
    let hand = world.add_body(Body::rect([288.0, 80.0], [10.0, 14.0]))?;
    world.add_joint(Joint::hinge(arm, None, [250.0, 80.0]).with_limits(-0.5, 1.0))?;
    world.add_joint(Joint::weld(hand, arm, [283.0, 80.0]).with_breaking_force(1e5))?;

    let piston = world.add_body(Body::rect([100.0, 225.0], [14.0, 10.0]))?;
    world
        .add_joint(Joint::slider(piston, None, [100.0, 225.0], [1.0, 0.0]).with_spring(1.0, 0.3))?;

    let corners = [[110.0, 60.0], [128.0, 64.0], [116.0, 78.0]].map(Vec2::from);
    let wedge = world.add_body(Body::polygon(&corners).with_restitution(0.5).with_spin(3.0))?;
    let bob = world.add_ball(Ball::new([140.0, 80.0], 4.0))?;
    world.add_joint(Joint::rope(wedge, corners[1], bob, 25.0))?;

    let parts = [
        Part::rect([215.0, 88.0], [24.0, 4.0]),
        Part::circle([227.0, 88.0], 6.0),
    ];
    world.add_body(Body::compound(&parts))?;
    Ok(())
}

fn throw_spark(
    from: Vec2,
    particles: &mut ParticlesView,
    random: &mut Random,
) -> Result<usize, Error> {
    Emitter::new(from)
        .with_speed(Spread::normal(40.0, 10.0))
        .with_lifetime(Spread::uniform(0.3, 1.0))
        .burst(particles, 1, random)
}
