//! Random calls over the whole of every range. The tests' profile checks for overflow.
//! `CAROM_EFFORT` makes it longer.

use carom::random::Random;
use carom::{Axis, Ball, Edges, IntegerWorld, IntegerWorldView, Obstacle, Quantity, Side, Vec2};

use crate::check::{at_most, seeds};
use crate::draw::{Draw, ring};
use crate::scene::SIDES;

/// Often at an end of the range, and otherwise at any scale within it.
fn number(random: &mut Random, quantity: Quantity) -> f32 {
    let (low, high) = quantity.integer_range().into_inner();
    let inside = if low > 0.0 {
        random.scale(low, high)
    } else {
        random.scale(1e-3, 1.0) * random.pick(&[low, high])
    };
    random.pick(&[low, high, inside, inside, inside, inside])
}

fn vector(random: &mut Random, quantity: Quantity) -> Vec2 {
    Vec2::new(number(random, quantity), number(random, quantity))
}

fn ball(random: &mut Random, position: Vec2, largest: f32) -> Ball {
    let radius = number(random, Quantity::Radius).min(largest);
    Ball::new(position, radius)
        .with_velocity(vector(random, Quantity::Velocity))
        .with_mass(number(random, Quantity::Mass))
        .with_spin(0.999 * number(random, Quantity::Spin) / radius)
        .with_restitution(number(random, Quantity::Restitution))
        .with_friction(number(random, Quantity::Friction))
        .with_drag(random.pick(&[0.0, 0.0, 0.0, 1.0]) * number(random, Quantity::Drag))
}

fn edges(random: &mut Random) -> Edges {
    let edges = random.pick(&[Edges::Bounce, Edges::Bounce, Edges::Wrap, Edges::Open]);
    let side = random.pick(&SIDES);
    random.pick(&[
        edges,
        edges,
        edges.with_open(side),
        edges.with_wrap(Axis::X),
        edges.with_bounce(Side::Bottom),
    ])
}

fn add_obstacle(random: &mut Random, world: &mut IntegerWorldView, points: [Vec2; 3]) {
    let ([a, b, _], radius) = (points, number(random, Quantity::ObstacleRadius));
    let (start, sweep) = (random.uniform(-7.0, 7.0), random.uniform(-7.0, 7.0));
    let shape = random.pick(&[
        Obstacle::segment(a, b),
        Obstacle::closed_chain(&points),
        Obstacle::circle(a, radius),
        Obstacle::capsule(a, b, radius),
        Obstacle::hollow_circle(a, radius),
        Obstacle::arc(a, radius, start, sweep),
    ]);
    let lively = shape.with_restitution(number(random, Quantity::WallRestitution));
    // A full world, or points that coincide, may refuse it.
    _ = world.add_obstacle(random.pick(&[shape, lively]));
}

fn meddle(random: &mut Random, world: &mut IntegerWorldView, crowding: f32) {
    let size = world.size();
    let place = |random: &mut Random| {
        let inside = size * 0.5 + random.point(0.5 * crowding * size.x.max(size.y));
        let anywhere = vector(random, Quantity::Position);
        if random.chance(0.05) {
            anywhere
        } else {
            inside
        }
    };
    let chosen = random.below(world.ball_count().max(1) as u32) as usize;
    let some = world.balls().nth(chosen);
    match (random.below(16), some) {
        (0, _) => world
            .set_gravity(vector(random, Quantity::Gravity))
            .unwrap(),
        (1, _) => world
            .set_step_rate(number(random, Quantity::StepRate))
            .unwrap(),
        (2, _) if random.chance(0.2) => {
            world
                .set_bounds(vector(random, Quantity::Size), edges(random))
                .unwrap();
        }
        (3, _) => {
            let points = [0; 3].map(|_| place(random));
            add_obstacle(random, world, points);
        }
        (4, _) => {
            let chosen = world.obstacles().nth(random.below(4) as usize);
            chosen.inspect(|&(id, _)| _ = world.remove_obstacle(id).unwrap());
        }
        (5, _) => {
            let restitution = random
                .chance(0.5)
                .then(|| number(random, Quantity::WallRestitution));
            world.set_edge_restitution(restitution).unwrap();
            world
                .set_drag(number(random, Quantity::Drag) * random.pick(&[0.0, 0.0, 1.0]))
                .unwrap();
        }
        (6, Some((id, _))) => _ = world.remove_ball(id).unwrap(),
        (7, Some((id, ball))) => world.set_ball(id, ball).unwrap(),
        (8, Some((id, _))) => world.set_position(id, place(random)).unwrap(),
        (9, Some((id, _))) => world
            .apply_impulse(id, random.point(1.0) * random.scale(1.0, 1e30))
            .unwrap(),
        (10, _) => {
            while world.next_event().is_some() {}
            _ = world.ball_at(place(random));
        }
        _ if world.ball_count() < world.ball_capacity() => {
            let position = place(random);
            world.add_ball(ball(random, position, 32.0)).unwrap();
        }
        _ => {}
    }
}

#[test]
fn no_calls_overflow_or_take_a_ball_out_of_range_or_past_an_edge() {
    seeds(100, |random| {
        let mut world = Box::<IntegerWorld<120, 6, 4>>::default();
        world
            .set_bounds(vector(random, Quantity::Size), edges(random))
            .unwrap();
        world
            .set_gravity(vector(random, Quantity::Gravity))
            .unwrap();
        let (crowding, unrest) = (random.scale(0.001, 1.0), random.scale(0.01, 1.0));
        for _ in 0..random.below(300) {
            meddle(random, &mut world, crowding);
        }
        for _ in 0..100 {
            if random.chance(unrest) {
                meddle(random, &mut world, crowding);
            }
            world.step();
            for (_, ball) in world.balls() {
                at_most(ball.position().x.abs().max(ball.position().y.abs()), 4000.0);
                for distance in crate::scene::wall_distances(&world, ball.position()) {
                    at_most(-distance, 0.0);
                }
            }
        }
    });
}

#[test]
fn a_saved_world_goes_on_bit_for_bit_at_another_capacity() {
    type Original = IntegerWorld<300, 6, 4>;
    seeds(40, |random| {
        let (mut world, mut copy) = (
            Box::<Original>::default(),
            Box::<IntegerWorld<411, 9, 4>>::default(),
        );
        let size = Vec2::new(random.scale(20.0, 2048.0), random.scale(20.0, 2048.0));
        world.set_bounds(size, edges(random)).unwrap();
        world
            .set_gravity(vector(random, Quantity::Gravity))
            .unwrap();
        let (crowding, unrest) = (random.scale(0.1, 1.0), random.scale(0.001, 1.0));
        for _ in 0..random.below(150) {
            meddle(random, &mut world, crowding);
        }
        for _ in 0..random.below(300) {
            world.step();
            if random.chance(unrest) {
                meddle(random, &mut world, crowding);
            }
        }
        let mut bytes = [
            vec![0; Original::MOST_SAVED_SIZE],
            vec![0; Original::MOST_SAVED_SIZE],
        ];
        world.save(&mut bytes[0]).unwrap();
        copy.load(&bytes[0]).unwrap();
        copy.save(&mut bytes[1]).unwrap();
        assert!(bytes[0] == bytes[1]);
        for step in 0..200 {
            assert_eq!(world.next_event(), copy.next_event());
            world.step();
            copy.step();
            if world.overflow() + copy.overflow() > 0 {
                return;
            }
            assert_eq!(world.state_hash(), copy.state_hash(), "step {step}");
        }
    });
}

#[test]
fn no_crowd_gets_out_of_a_closed_wall() {
    seeds(60, |random| {
        let mut world = Box::<IntegerWorld<80, 4>>::default();
        let (radius, centre) = (random.scale(10.0, 500.0), random.point(3000.0));
        let corners = 3 + random.below(10) as usize;
        let outline: Vec<_> = ring(corners, radius)
            .iter()
            .map(|&corner| centre + corner)
            .collect();
        let is_round = random.chance(0.4);
        let wall = if is_round {
            Obstacle::hollow_circle(centre, radius)
        } else {
            Obstacle::closed_chain(&outline)
        };
        world.add_obstacle(wall).unwrap();
        world
            .set_step_rate(number(random, Quantity::StepRate))
            .unwrap();
        // A triangle's sides are half its radius from its centre.
        for _ in 0..=random.below(80) {
            let position = centre + random.direction() * random.uniform(0.0, 0.25 * radius);
            world
                .add_ball(ball(random, position, 0.25 * radius))
                .unwrap();
        }
        let is_inside = |point: Vec2| {
            let mut sides = outline.iter().zip(outline.iter().cycle().skip(1));
            point.distance(centre) < radius
                && (is_round || sides.all(|(&from, &to)| (to - from).cross(point - from) > 0.0))
        };
        for step in 0..200 {
            if step % 50 == 0 {
                world
                    .set_gravity(vector(random, Quantity::Gravity))
                    .unwrap();
            }
            world.step();
            for (_, ball) in world.balls() {
                assert!(is_inside(ball.position()), "step {step}: {ball:?}");
            }
        }
    });
}
