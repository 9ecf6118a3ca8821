//! What calls accept, refuse and give back.

use carom::{
    Ball, Capacity, Edges, Error, Feature, Filter, IntegerWorld, Obstacle, Quantity, ShapeKind,
    Thing, Vec2,
};

use crate::check::{each, near, near_point};
use crate::scene::{elastic, lattice};
use crate::tank::Tank;

#[test]
fn a_ball_takes_at_most_200_bytes_and_the_docs_give_each_size() {
    let base = size_of::<IntegerWorld<100, 10, 10>>();
    assert_eq!((size_of::<IntegerWorld<200, 10, 10>>() - base) / 100, 194);
    assert_eq!((size_of::<IntegerWorld<100, 20, 10>>() - base) / 10, 344);
    assert_eq!((size_of::<IntegerWorld<100, 10, 20>>() - base) / 10, 48);
}

#[test]
fn a_ball_reads_back_as_it_was_given() {
    let given = Ball::new([10.5, -20.25], 3.0)
        .with_velocity([600.0, -33.0])
        .with_spin(-7.0)
        .with_angle(1.0)
        .with_drag(0.25)
        .with_tag(9);
    let mut tank = Tank::open();
    let id = tank.add(given);
    tank.set_step_rate(100.0).unwrap();
    let read = tank.ball(id).unwrap();
    assert_eq!((read.position(), read.radius()), (given.position(), 3.0));
    assert_eq!((read.drag(), read.tag()), (0.25, 9));
    near_point(read.velocity(), given.velocity(), 0.01);
    let pairs = [
        Ball::spin,
        Ball::angle,
        Ball::mass,
        Ball::restitution,
        Ball::friction,
    ];
    for get in pairs {
        near(get(&read), get(&given), 0.002);
    }
}

#[test]
fn a_number_past_its_range_is_refused_by_name_and_changes_nothing() {
    let ball = Ball::new(Vec2::ZERO, 4.0);
    let bad = [
        (ball.with_position([4001.0, 0.0]), Quantity::Position),
        (ball.with_velocity([0.0, -701.0]), Quantity::Velocity),
        (ball.with_radius(0.99), Quantity::Radius),
        (ball.with_radius(32.1), Quantity::Radius),
        (ball.with_radius(f32::NAN), Quantity::Radius),
        (ball.with_mass(10_001.0), Quantity::Mass),
        (ball.with_spin(351.0), Quantity::Spin),
        (ball.with_friction(4.1), Quantity::Friction),
        (ball.with_restitution(1.1), Quantity::Restitution),
    ];
    let mut tank = Tank::open();
    let (id, hash) = (tank.add(ball), tank.state_hash());
    for (ball, quantity) in bad {
        assert_eq!(tank.add_ball(ball), Err(Error::OutOfIntegerRange(quantity)));
        assert_eq!(
            tank.set_ball(id, ball),
            Err(Error::OutOfIntegerRange(quantity))
        );
    }
    let far = Obstacle::segment(Vec2::ZERO, [0.0, 4001.0]);
    let refusals = [
        (
            tank.set_bounds([2049.0, 9.0], Edges::Bounce),
            Quantity::Size,
        ),
        (tank.set_gravity([4001.0, 0.0]), Quantity::Gravity),
        (tank.set_step_rate(29.0), Quantity::StepRate),
        (tank.set_step_rate(121.0), Quantity::StepRate),
        (tank.set_drag(-1.0), Quantity::Drag),
        (
            tank.set_edge_restitution(Some(2.1)),
            Quantity::WallRestitution,
        ),
        (tank.apply_impulse(id, [f32::NAN, 0.0]), Quantity::Velocity),
        (tank.add_obstacle(far).map(drop), Quantity::Position),
        (
            tank.add_obstacle(Obstacle::circle(Vec2::ZERO, 2049.0))
                .map(drop),
            Quantity::ObstacleRadius,
        ),
    ];
    for (outcome, quantity) in refusals {
        assert_eq!(outcome, Err(Error::OutOfIntegerRange(quantity)));
    }
    assert_eq!((tank.state_hash(), tank.obstacle_count()), (hash, 0));
    assert_eq!(
        Error::OutOfIntegerRange(Quantity::Radius).to_string(),
        "radius must be a number from 1 to 32 in an integer world"
    );
}

#[test]
fn what_it_lacks_is_refused_by_name() {
    let (ball, peg) = (
        Ball::new(Vec2::ZERO, 4.0),
        Obstacle::circle(Vec2::ZERO, 4.0),
    );
    let balls = [
        (ball.with_gravity_scale(0.5), Feature::GravityScale),
        (
            ball.with_rolling_resistance(1.0),
            Feature::RollingResistance,
        ),
        (ball.with_speed_limit(100.0), Feature::SpeedLimit),
        (ball.with_locked_angle(true), Feature::LockedAngle),
        (ball.with_mask(0), Feature::Layers),
        (ball.with_touch_events(true), Feature::TouchEvents),
    ];
    each(balls, |(ball, feature)| {
        assert_eq!(
            Tank::open().add_ball(ball),
            Err(Error::Unsupported(feature))
        );
    });
    let obstacles = [
        (Obstacle::rect(Vec2::ZERO, [4.0, 4.0]), Feature::Polygon),
        (peg.with_spin(1.0), Feature::MovingObstacle),
        (peg.with_velocity([1.0, 0.0]), Feature::MovingObstacle),
        (peg.with_surface_speed(1.0), Feature::MovingObstacle),
        (peg.with_one_way([0.0, 1.0]), Feature::OneWay),
        (peg.with_layers(2), Feature::Layers),
        (peg.into_sensor(), Feature::Sensor),
    ];
    each(obstacles, |(obstacle, feature)| {
        assert_eq!(
            Tank::open().add_obstacle(obstacle),
            Err(Error::Unsupported(feature))
        );
    });
}

#[test]
fn a_full_world_refuses_more_and_a_freed_slot_refuses_its_old_handle() {
    let (mut world, ball) = (IntegerWorld::<2, 1>::new(), Ball::new(Vec2::ZERO, 4.0));
    let [first, _] = [ball; 2].map(|ball| world.add_ball(ball).unwrap());
    assert_eq!(world.add_ball(ball), Err(Error::Full(Capacity::Balls)));
    world.remove_ball(first).unwrap();
    let third = world.add_ball(ball).unwrap();
    assert_eq!(
        (third.index(), world.ball(first)),
        (0, Err(Error::StaleHandle))
    );

    let arc = Obstacle::arc([5.0, 5.0], 10.0, 0.0, 1.0);
    let id = world.add_obstacle(arc).unwrap();
    assert_eq!(
        world.add_obstacle(arc),
        Err(Error::Full(Capacity::Obstacles))
    );
    assert_eq!(world.obstacle(id).unwrap().shape(), ShapeKind::Arc);
    assert_eq!(
        world.obstacle_points(id).unwrap().nth(1),
        Some(Vec2::new(15.0, 5.0))
    );
    world.reset();
    world.add_ball(ball).unwrap();
    assert_eq!(world.wake(third), Err(Error::StaleHandle));
    assert_eq!(world.remove_obstacle(id), Err(Error::StaleHandle));
}

#[test]
fn an_impulse_wakes_a_ball_and_is_held_to_the_top_speed() {
    let mut tank = Tank::open();
    let id = tank.add(elastic(Vec2::ZERO, 4.0).with_mass(2.0));
    tank.run_for(1.0);
    assert_eq!(tank.awake_count(), 0);
    tank.apply_impulse(id, [f32::MAX, -600.0]).unwrap();
    assert_eq!(tank.awake_count(), 1);
    near_point(tank.ball(id).unwrap().velocity(), [700.0, -300.0], 0.01);
}

#[test]
fn queries_find_the_nearest_ball_at_a_point_and_what_is_in_a_circle() {
    let mut tank = Tank::open();
    let [left, right] = [0.0, 8.0].map(|x| tank.add(elastic([x, 0.0], 5.0)));
    let peg = tank
        .add_obstacle(Obstacle::circle([30.0, 0.0], 2.0))
        .unwrap();
    let found =
        [[3.9, 0.0], [4.1, 0.0], [-3.6, 3.6], [f32::NAN, 0.0]].map(|point| tank.ball_at(point));
    assert_eq!(found, [Some(left), Some(right), None, None]);
    let within =
        |radius, filter| Vec::from_iter(tank.in_circle([20.0, 0.0], radius, filter).unwrap());
    assert_eq!(within(9.0, Filter::new()), [Thing::from(right), peg.into()]);
    assert_eq!(within(9.0, Filter::new().without_balls()), [peg]);
    assert!(within(6.9, Filter::new()).is_empty());
}

#[test]
fn queries_find_a_ball_across_an_edge_that_wraps() {
    let mut tank = Tank::open();
    tank.set_bounds([300.0, 200.0], Edges::Wrap).unwrap();
    let ball = tank.add(elastic([297.0, 50.0], 8.0));
    assert_eq!(
        [4.0, 6.0].map(|x| tank.ball_at([x, 50.0])),
        [Some(ball), None]
    );
    let found = tank.in_circle([10.0, 50.0], 6.0, Filter::new()).unwrap();
    assert_eq!(Vec::from_iter(found), [ball]);
}

#[test]
fn a_copy_of_another_capacity_goes_on_bit_for_bit_alike() {
    let tank = Tank::walled(360.0).with_balls(lattice(100, 0.3, 0.3));
    let mut tank = tank.with_obstacle(Obstacle::segment([0.0, 150.0], [200.0, 200.0]));
    tank.run_for(1.5);
    let mut copy = Box::<IntegerWorld<110, 1, 512>>::default();
    copy.copy_from(&tank).unwrap();
    for _ in 0..200 {
        assert_eq!(copy.next_event(), tank.next_event());
        copy.step();
        tank.step();
        assert_eq!(copy.state_hash(), tank.state_hash());
    }
    let full = |capacity| Err(Error::Full(capacity));
    assert_eq!(
        IntegerWorld::<99, 1, 512>::new().copy_from(&tank),
        full(Capacity::Balls)
    );
    assert_eq!(
        IntegerWorld::<100, 0, 512>::new().copy_from(&tank),
        full(Capacity::Obstacles)
    );
    assert_eq!(
        IntegerWorld::<100, 1, 1>::new().copy_from(&tank),
        full(Capacity::Events)
    );
}
