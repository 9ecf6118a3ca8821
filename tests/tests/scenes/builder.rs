//! The short cuts that make loading quick give what the plain calls give.

use std::iter::from_fn;

use carom::random::Random;
use carom::scene::{Builder, Solids};
use carom::{
    AsWorld, Ball, BallId, Body, BodyId, Error, Filter, IntegerWorld, Joint, Link, Obstacle, Part,
    Vec2, World,
};

type Roomy = World![balls: 64, obstacles: 200, links: 64, bodies: 64, joints: 64, events: 4000];

fn point(random: &mut Random) -> Vec2 {
    Vec2::new(random.uniform(0.0, 300.0), random.uniform(0.0, 300.0))
}

/// One of the first five kinds suits an integer world.
fn obstacle<'a>(kind: u32, random: &mut Random, room: &'a mut Vec<Vec2>) -> Obstacle<'a> {
    let (centre, radius) = (point(random), random.uniform(1.0, 20.0));
    *room = (0..9).map(|_| centre + random.direction() * 30.0).collect();
    let obstacle = match kind {
        0 => Obstacle::circle(centre, radius),
        1 => Obstacle::capsule(room[0], room[1], radius / 4.0),
        2 => Obstacle::chain(room),
        3 => Obstacle::closed_chain(room),
        4 => Obstacle::arc(centre, radius, 1.0, 4.0),
        5 => Obstacle::rect(centre, [radius, 9.0]).with_layers(2),
        _ => Obstacle::circle(centre, 3.0 * radius).into_sensor(),
    };
    obstacle.with_angle(random.uniform(-3.0, 3.0))
}

fn parts(random: &mut Random) -> [Part<'static>; 2] {
    let centre = point(random);
    [
        Part::rect(centre, [20.0, 4.0]),
        Part::circle(centre + Vec2::new(12.0, 0.0), 4.0),
    ]
}

#[test]
fn a_builder_leaves_a_world_as_the_plain_calls_do_in_any_order() -> Result<(), Error> {
    for seed in 0..40 {
        let (mut plain, mut built) = (Box::new(Roomy::new()), Box::new(Roomy::new()));
        let (mut builder, random) = (Builder::new(&mut built), &mut Random::new(seed));
        // So many that a ball is in more than are kept in a short list.
        for _ in 0..if seed % 5 == 0 { 40 } else { 0 } {
            let sensor = Obstacle::circle([0.0, 0.0], 200.0).into_sensor();
            plain
                .add_obstacle(sensor)
                .and(builder.add_obstacle(sensor))?;
        }
        let mut kinds: Vec<_> = (0..60).map(|_| random.below(4)).collect();
        if seed % 2 == 0 {
            kinds.sort_unstable();
        }
        let (mut last_ball, mut room) = (None, Vec::new());
        for kind in kinds {
            if kind < 2 {
                let obstacle = obstacle(random.below(12), random, &mut room);
                plain
                    .add_obstacle(obstacle)
                    .and(builder.add_obstacle(obstacle))?;
            } else if kind == 2 {
                let (parts, anchor) = (parts(random), point(random));
                let body = Body::compound(&parts);
                let (id, number): (_, BodyId) = (plain.add_body(body)?, builder.add_body(body)?);
                plain.add_joint(Joint::rope(id, anchor, anchor, 9.0))?;
                builder.add_joint(Joint::rope(number, anchor, anchor, 9.0))?;
            } else {
                let ball = Ball::new(point(random), 8.0).with_touch_events(random.below(40) == 0);
                let both: (_, BallId) = (plain.add_ball(ball)?, builder.add_ball(ball)?);
                if let Some(last) = last_ball.replace(both) {
                    plain.add_link(Link::rope(both.0, last.0, 200.0))?;
                    builder.add_link(Link::rope(both.1, last.1, 200.0))?;
                }
            }
        }
        for step in 0..30 {
            let [wanted, events] = [&mut plain, &mut built].map(|world| {
                world.set_gravity([0.0, 300.0]).unwrap();
                world.step();
                from_fn(|| world.next_event()).collect::<Vec<_>>()
            });
            assert_eq!(events, wanted, "seed {seed}, step {step}");
            assert_eq!(
                built.state_hash(),
                plain.state_hash(),
                "seed {seed}, step {step}"
            );
        }
    }
    Ok(())
}

fn assert_solids_agree_with_in_circle(world: &impl AsWorld, random: &mut Random) {
    let mut nodes: Vec<_> = Solids::nodes(world).collect();
    let (solids, mut blocked) = (Solids::new(world, &mut nodes), 0);
    for _ in 0..5000 {
        let (centre, radius, mask) = (
            point(random),
            random.uniform(0.1, 9.0),
            random.below(4) as u8,
        );
        let found = world
            .as_world()
            .in_circle(centre, radius, Filter::new().with_mask(mask));
        let wanted = found.unwrap().next().is_some();
        assert_eq!(
            solids.block(centre, radius, mask),
            wanted,
            "{centre:?} {radius}"
        );
        blocked += u32::from(wanted);
    }
    assert!((500..4500).contains(&blocked), "{blocked}");
}

#[test]
fn solids_block_what_in_circle_finds() -> Result<(), Error> {
    let (mut float, mut integer) = (Box::new(Roomy::new()), IntegerWorld::<1, 200>::new());
    let (random, mut room) = (&mut Random::new(1), Vec::new());
    for count in 0..42 {
        float.add_obstacle(obstacle(count % 7, random, &mut room))?;
        integer.add_obstacle(obstacle(count % 5, random, &mut room))?;
    }
    for layers in 0..20 {
        float.add_body(
            Body::compound(&parts(random))
                .with_angle(1.0)
                .with_layers(layers),
        )?;
    }
    assert_solids_agree_with_in_circle(&float, random);
    assert_solids_agree_with_in_circle(&integer, random);
    Ok(())
}
