//! One scene gives one hash: here in debug and release, and in `.ci/firmware` as each chip's code.
//!
//! The hash is pasted from a run, and is meant to change with the solver. `.ci/firmware figures`
//! pins it afresh.

mod scene;

use carom::particles::Particles;

const PINNED: u64 = include!("pinned_hash.in");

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
