//! What is saved and loaded goes on as it would have.

use carom::random::Random;
use carom::{Ball, BallId, Capacity, Edges, Error, IntegerWorld, Obstacle, World, WorldView};

use super::{everything, saved};
use crate::check::seeds;
use crate::scene::{Roomy, SIZE, Scene, heap, lattice};
use crate::snapshots::describe;
use crate::{bodies, plan};

type Other = World![balls: 83, obstacles: 71, links: 59, events: 700, bodies: 97, joints: 43, body_contacts: 200];

fn goes_on_alike(mut original: Scene, random: &mut Random) {
    for _ in 0..random.below(400) {
        original.events();
        original.step();
    }
    let bytes = saved(&*original);
    assert!(bytes.len() == original.saved_size() && bytes.len() <= Roomy::MOST_SAVED_SIZE);

    // The copy has had another life.
    let mut copy = Scene::in_world(Box::<Other>::default())
        .with_rate(33.0)
        .with_balls(lattice(50, 0.9, 0.0));
    copy.run(3);
    copy.load(&bytes).unwrap();
    assert_eq!(describe(&copy), describe(&original));
    for step in 0..200 {
        assert_eq!(copy.events(), original.events(), "step {step}");
        copy.step();
        original.step();
        assert_eq!(copy.state_hash(), original.state_hash(), "step {step}");
    }
    assert!(saved(&*copy) == saved(&*original));
}

#[test]
fn a_world_of_balls_goes_on_bit_for_bit_at_another_capacity() {
    seeds(60, |random| {
        goes_on_alike(plan::Plan::any(random, 6).build(), random);
    });
}

#[test]
fn a_world_of_bodies_goes_on_bit_for_bit_at_another_capacity() {
    seeds(60, |random| {
        goes_on_alike(bodies::plan::Plan::any(random, 5).build(), random);
    });
}

#[test]
fn a_world_with_some_of_everything_goes_on_bit_for_bit() {
    seeds(4, |random| {
        goes_on_alike(Scene::in_world(everything::float().unwrap()), random);
    });
}

#[test]
fn handles_and_chance_are_stored_as_bytes() {
    let (mut world, mut random) = (World::<4>::new(), Random::new(5));
    let [gone, kept] = [1.0, 9.0].map(|x| world.add_ball(Ball::new([x, 0.0], 1.0)).unwrap());
    world.remove_ball(gone).unwrap();
    random.bits();

    let mut loaded = World::<2>::new();
    loaded.load(&saved(&world)).unwrap();
    let [gone, kept] = [gone, kept].map(|id| BallId::from_bytes(id.to_bytes()));
    assert_eq!(loaded.ball(kept).unwrap().position().x, 9.0);
    let ball = Ball::new([0.0, 0.0], 1.0);
    assert_eq!(loaded.add_ball(ball), world.add_ball(ball));
    assert_eq!(loaded.ball(gone), Err(Error::StaleHandle));
    assert_eq!(Random::from_bytes(random.to_bytes()).bits(), random.bits());
}

#[test]
fn too_few_bytes_are_refused_and_left_alone() {
    let world = everything::float().unwrap();
    let mut bytes = vec![7; world.saved_size() + 1];
    assert_eq!(
        world.save(&mut bytes[2..]),
        Err(Error::Full(Capacity::Bytes))
    );
    assert!(bytes.iter().all(|&byte| byte == 7));
    assert_eq!(world.save(&mut bytes), Ok(world.saved_size()));
    assert!(bytes[..world.saved_size()] == saved(&*world));
}

#[test]
fn saving_stops_at_the_first_page_that_fails() {
    let mut offsets = Vec::new();
    let outcome = everything::float().unwrap().save_pages(|offset, _| {
        offsets.push(offset);
        if offset < 512 {
            Ok(())
        } else {
            Err("worn out")
        }
    });
    assert_eq!((outcome, offsets), (Err("worn out"), vec![0, 256, 512]));
}

#[test]
fn loading_reads_each_page_twice_in_order() {
    let (bytes, mut offsets) = (saved(&*everything::float().unwrap()), Vec::new());
    let outcome = Scene::open().load_pages(|offset, page| {
        offsets.push(offset);
        page.copy_from_slice(&bytes[offset..][..256]);
        Ok::<(), ()>(())
    });
    let once: Vec<_> = (0..bytes.len()).step_by(256).collect();
    assert_eq!((outcome, offsets), (Ok(()), once.repeat(2)));
}

#[test]
fn events_that_do_not_fit_count_as_lost() {
    let mut source = Scene::open().with_balls(lattice(5, 0.5, 0.0));
    source.build(Obstacle::rect(SIZE * 0.5, SIZE).into_sensor());
    let mut small = World::<5, 1, 0, 2>::new();
    small.load(&saved(&*source)).unwrap();
    assert_eq!(small.take_lost_events(), 3);
    assert!(std::iter::from_fn(|| small.next_event()).eq(source.events().into_iter().take(2)));
}

#[test]
fn contacts_that_do_not_fit_count_as_overflow() {
    let crowd = || {
        heap(
            6,
            2,
            [5.0, 5.0],
            Ball::new([0.0, 0.0], 5.0).with_restitution(0.0),
        )
    };
    let mut source = Scene::falling()
        .with_bounds([22.0, 22.0], Edges::Bounce)
        .with_balls(crowd());
    let mut integer = IntegerWorld::<200>::new();
    integer.set_bounds([22.0, 22.0], Edges::Bounce).unwrap();
    integer.set_gravity([0.0, 2000.0]).unwrap();
    crowd().for_each(|ball| _ = integer.add_ball(ball).unwrap());

    let (mut tight, mut tight_integer) = (World::<12>::new(), IntegerWorld::<12>::new());
    let mut most = [0; 2];
    for _ in 0..30 {
        source.step();
        integer.step();
        tight.load(&saved(&*source)).unwrap();
        tight_integer.load(&saved(&integer)).unwrap();
        assert_eq!(WorldView::state_hash(&tight), source.state_hash());
        assert_eq!(tight_integer.state_hash(), integer.state_hash());
        most[0] = most[0].max(tight.overflow() - source.overflow());
        most[1] = most[1].max(tight_integer.overflow() - integer.overflow());
        tight.step();
        tight_integer.step();
    }
    assert!(most[0] > 0, "{most:?}");
}
