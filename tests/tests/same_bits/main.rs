//! One scene gives one hash: here in debug, as a test of `carom-bench` in release, and in `.ci/firmware` as each chip's code.
//!
//! The hash is pasted from a run, and is meant to change with the solver. `.ci/firmware figures`
//! pins it afresh.

mod integer_scene;
mod scene;

use carom::{IntegerWorld, particles::Particles};

const PINNED: u64 = include!("pinned_hash.in");
const PINNED_INTEGER: u64 = include!("pinned_integer_hash.in");

fn hash_with_room_for<const BALLS: usize>() -> u64 {
    let mut world = scene::WorldOf::<BALLS>::new();
    scene::run(&mut world, &mut Particles::<{ scene::PARTICLES }>::new())
}

#[test]
fn the_scene_gives_the_pinned_hash_at_any_capacity() {
    for hash in [hash_with_room_for::<100>(), hash_with_room_for::<1000>()] {
        assert!(
            hash == PINNED,
            "if the physics was meant to change, write {hash:#018x} to pinned_hash.in"
        );
    }
}

#[test]
fn the_integer_scene_gives_its_pinned_hash_at_any_capacity() {
    use integer_scene::{BALLS, OBSTACLES, run};
    let small = run(&mut IntegerWorld::<BALLS, OBSTACLES>::new());
    for hash in [small, run(&mut IntegerWorld::<1000, 16>::new())] {
        assert!(
            hash == PINNED_INTEGER,
            "if the physics was meant to change, write {hash:#018x} to pinned_integer_hash.in"
        );
    }
}
