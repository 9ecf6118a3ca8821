//! Worlds with some of everything. The stored files were saved from these, so they must not change.

use carom::{
    Axis, Ball, Body, Edges, Error, IntegerWorld, Joint, Link, Obstacle, Part, Side, Vec2, World,
};

pub type Float = World![balls: 16, obstacles: 14, links: 4, events: 48, bodies: 12, joints: 8];
pub type Integer = IntegerWorld<16, 8, 8>;

const STEPS: usize = 50;

fn walls() -> [Obstacle<'static>; 6] {
    const HILL: [Vec2; 6] = [
        Vec2::new(10.0, 200.0),
        Vec2::new(20.0, 190.0),
        Vec2::new(30.0, 186.0),
        Vec2::new(40.0, 190.0),
        Vec2::new(50.0, 200.0),
        Vec2::new(30.0, 210.0),
    ];
    [
        Obstacle::circle([300.0, 30.0], 9.0).with_restitution(1.5),
        Obstacle::capsule([280.0, 60.0], [310.0, 70.0], 3.0).with_tag(7),
        Obstacle::chain(&HILL[..3]).with_friction(0.25),
        Obstacle::closed_chain(&HILL).with_angle(0.5),
        Obstacle::hollow_circle([250.0, 30.0], 20.0),
        Obstacle::arc([200.0, 30.0], 20.0, 0.5, 2.0),
    ]
}

/// A ball on the floor with one on top of it, one in each round wall, and some that fall.
fn balls() -> impl Iterator<Item = Ball> {
    let places = [[160.0, 234.0], [160.0, 222.0], [245.0, 30.0], [200.0, 35.0]];
    let falling = (0..4).map(|index| [100.0 + 13.0 * index as f32, 180.0]);
    (places.into_iter().chain(falling).zip(0..)).map(|(place, tag)| {
        Ball::new(place, 6.0)
            .with_mass(20.0 + f32::from(tag))
            .with_restitution(0.25)
            .with_friction(0.5)
            .with_tag(tag)
    })
}

pub fn float() -> Result<Box<Float>, Error> {
    let mut world = Box::<Float>::default();
    world.set_bounds(
        [320.0, 240.0],
        Edges::Bounce.with_wrap(Axis::X).with_open(Side::Top),
    )?;
    world.set_gravity([0.0, 300.0])?;
    world.set_drag(0.125)?;
    world.set_step_rate(50.0)?;
    world.set_edge_restitution(Some(0.375))?;
    world.set_edge_friction(Some(0.75))?;
    world.set_hit_threshold(40.0)?;
    world.set_work_limit(Some(50_000_000));

    let gone = (
        world.add_ball(Ball::new([0.0, 0.0], 1.0))?,
        world.add_obstacle(Obstacle::circle([0.0, 0.0], 1.0))?,
        world.add_body(Body::circle([0.0, 0.0], 1.0))?,
    );
    for wall in walls() {
        world.add_obstacle(wall)?;
    }
    world.add_obstacle(Obstacle::rect([270.0, 150.0], [30.0, 4.0]).with_spin(1.0))?;
    world.add_obstacle(Obstacle::rect([230.0, 200.0], [30.0, 4.0]).with_surface_speed(20.0))?;
    let lift = Obstacle::segment([280.0, 200.0], [310.0, 200.0]).with_one_way([0.0, -1.0]);
    let lift = world.add_obstacle(lift.with_layers(3))?;
    world.add_obstacle(Obstacle::rect([100.0, 230.0], [120.0, 20.0]).into_sensor())?;

    for ball in balls() {
        world.add_ball(ball)?;
    }
    let odd = Ball::new([20.0, 20.0], 4.0)
        .with_gravity_scale(0.5)
        .with_drag(0.25)
        .with_rolling_resistance(2.0)
        .with_speed_limit(90.0)
        .with_layers(2)
        .with_mask(3)
        .with_locked_angle(true);
    let first = world.add_ball(odd)?;
    let second = world.add_ball(Ball::new([40.0, 20.0], 3.0).with_spin(2.0))?;
    let third = world.add_ball(Ball::new([60.0, 20.0], 3.0))?;
    world.add_link(Link::rod(first, [20.0, 0.0], 20.0))?;
    world.add_link(Link::rope(second, first, 22.0))?;
    world.add_link(Link::spring(third, second, 18.0, 2.0, 0.25))?;

    let car = Body::rect([70.0, 224.0], [24.0, 6.0]).with_touch_events(true);
    let car = world.add_body(car.with_tag(9).with_inertia(9000.0))?;
    let wheel = world.add_body(Body::circle([70.0, 234.0], 6.0).with_touch_events(true))?;
    let arm = Body::capsule([120.0, 80.0], [150.0, 80.0], 3.0).with_angular_drag(0.5);
    let arm = world.add_body(arm.with_drag(0.25).with_gravity_scale(2.0))?;
    let parts = [
        Part::rect([160.0, 80.0], [10.0, 4.0]),
        Part::circle([167.0, 80.0], 4.0),
    ];
    let hand = world.add_body(Body::compound(&parts).with_restitution(0.5))?;
    let corners = [[200.0, 100.0], [218.0, 104.0], [206.0, 118.0]].map(Vec2::from);
    let wedge = world.add_body(Body::polygon(&corners).with_layers(5).with_mask(7))?;
    let block = Body::rect([200.0, 235.0], [20.0, 10.0]).with_locked_angle(true);
    let block = world.add_body(block.with_friction(0.125))?;
    let bob = world.add_ball(Ball::new([200.0, 226.0], 4.0).with_touch_events(true))?;
    for joint in [
        Joint::wheel(wheel, car, [70.0, 234.0], [0.0, 1.0]).with_motor(1.0, 500.0),
        Joint::hinge(arm, None, [120.0, 80.0]).with_limits(-0.5, 1.0),
        Joint::weld(hand, arm, [154.0, 80.0])
            .with_breaking_force(1e9)
            .with_breaking_torque(2e9),
        Joint::slider(block, None, [200.0, 235.0], [1.0, 0.0]).with_spring(1.0, 0.5),
        Joint::rod(wedge, corners[0], Vec2::new(200.0, 70.0), 30.0),
        Joint::rope(block, [200.0, 235.0], bob, 25.0),
        Joint::spring(wedge, corners[1], hand, 50.0, 0.5, 0.25).with_collisions(false),
        Joint::weld(wedge, None, corners[2]).with_breaking_force(1.0),
    ] {
        world.add_joint(joint)?;
    }
    world.remove_ball(gone.0)?;
    world.remove_obstacle(gone.1)?;
    world.remove_body(gone.2)?;

    (0..STEPS).for_each(|_| world.step());
    world.grab(wedge, [205.0, 105.0])?;
    world.apply_force(third, [100.0, -200.0])?;
    world.apply_torque(arm, 5000.0)?;
    world.move_obstacle(lift, [295.0, 199.0], 0.0)?;
    Ok(world)
}

pub fn integer() -> Result<Box<Integer>, Error> {
    let mut world = Box::<Integer>::default();
    world.set_bounds([320.0, 240.0], Edges::Bounce.with_wrap(Axis::X))?;
    world.set_gravity([0.0, 300.0])?;
    world.set_drag(0.125)?;
    world.set_step_rate(50.0)?;
    world.set_sleep(false);
    let gone = world.add_ball(Ball::new([0.0, 0.0], 1.0))?;
    for wall in walls() {
        world.add_obstacle(wall)?;
    }
    for ball in balls() {
        world.add_ball(ball.with_drag(0.25).with_spin(1.0))?;
    }
    world.remove_ball(gone)?;
    (0..STEPS).for_each(|_| world.step());
    Ok(world)
}
