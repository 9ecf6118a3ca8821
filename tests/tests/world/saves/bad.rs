//! A bad save gets an error that says what is wrong, and the world stays as it was.

use carom::{Ball, Capacity, IntegerWorld, Link, LoadError, PAGE_SIZE, World, WorldView};

use super::{everything, resealed, saved};
use crate::check::each;

/// Offers each save to a world of either kind, and gives the errors of the one that is for it.
fn refusals(is_integer: bool, saves: impl IntoIterator<Item = Vec<u8>>) -> Vec<LoadError> {
    let (mut float, mut integer) = (everything::float().unwrap(), everything::integer().unwrap());
    let refuse = |bytes: Vec<u8>| {
        let outcome = if is_integer {
            integer.load(&bytes)
        } else {
            float.load(&bytes)
        };
        outcome.unwrap_err()
    };
    let errors = saves.into_iter().map(refuse).collect();
    let (mut untouched, mut untouched_integer) =
        (everything::float().unwrap(), everything::integer().unwrap());
    for _ in 0..20 {
        assert!(
            saved(&*float) == saved(&*untouched) && saved(&*integer) == saved(&*untouched_integer)
        );
        float.step();
        untouched.step();
        integer.step();
        untouched_integer.step();
    }
    errors
}

/// A save of either kind that is not of the world that it is offered to.
fn good(is_integer: bool) -> Vec<u8> {
    let (mut float, mut integer) = (everything::float().unwrap(), everything::integer().unwrap());
    float.step();
    integer.step();
    if is_integer {
        saved(&*integer)
    } else {
        saved(&*float)
    }
}

#[track_caller]
fn all_get(error: LoadError, spoil: impl Fn(Vec<u8>) -> Vec<Vec<u8>>) {
    for is_integer in [false, true] {
        let errors = refusals(is_integer, spoil(good(is_integer)));
        let odd = errors
            .iter()
            .enumerate()
            .find(|&(_, &found)| found != error);
        assert!(!errors.is_empty() && odd.is_none(), "{odd:?}");
    }
}

#[test]
fn a_save_that_ends_or_is_erased_from_any_byte_on_is_cut_short() {
    all_get(LoadError::CutShort, |bytes| {
        let cut = |length: usize| {
            let erased = [&bytes[..length], &vec![0xFF; bytes.len()]].concat();
            [bytes[..length].to_vec(), erased]
        };
        (1..bytes.len()).flat_map(cut).collect()
    });
}

#[test]
fn a_save_with_any_bit_flipped_is_damaged() {
    all_get(LoadError::Damaged, |bytes| {
        let flipped = |bit: usize| {
            let mut bytes = bytes.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        };
        (0..8 * bytes.len()).map(flipped).collect()
    });
}

#[test]
fn erased_flash_and_other_files_are_told_apart() {
    all_get(LoadError::Erased, |_| {
        vec![vec![], vec![0xFF; 4096], vec![0; 4096]]
    });
    all_get(LoadError::NotASave, |bytes| {
        vec![
            b"version = 1\n".to_vec(),
            b"\x89PNG\r\n".repeat(99),
            bytes[256..].to_vec(),
        ]
    });
}

#[test]
fn a_newer_format_is_named() {
    all_get(LoadError::Newer(2), |mut bytes| {
        bytes[8] = 2;
        bytes[21..].fill(0xAB);
        vec![resealed(bytes)]
    });
}

#[test]
fn the_other_kind_of_world_is_named() {
    each([false, true], |is_integer| {
        assert_eq!(
            refusals(is_integer, [good(!is_integer)]),
            [LoadError::OtherKind]
        );
    });
}

#[test]
fn a_world_needs_room_for_the_highest_slot_of_each_kind_and_no_more() {
    macro_rules! room {
        ($balls:expr, $obstacles:expr, $links:expr, $bodies:expr, $joints:expr) => {
            &mut <World![balls: $balls, obstacles: $obstacles, links: $links, bodies: $bodies, joints: $joints]>::new()
        };
    }
    // The first slot of the balls, the obstacles and the bodies is free, and the last joint broke.
    let worlds: [(&mut WorldView, _); 7] = [
        (room!(13, 11, 3, 7, 7), None),
        (room!(12, 11, 3, 7, 7), Some(Capacity::Balls)),
        (room!(13, 10, 3, 7, 7), Some(Capacity::Obstacles)),
        (room!(13, 11, 2, 7, 7), Some(Capacity::Links)),
        (room!(13, 11, 3, 6, 7), Some(Capacity::Bodies)),
        (&mut World::<13, 11, 3>::new(), Some(Capacity::Bodies)),
        (room!(13, 11, 3, 7, 6), Some(Capacity::Joints)),
    ];
    for (world, shortage) in worlds {
        world.add_ball(Ball::new([1.0, 2.0], 3.0)).unwrap();
        let before = saved(world);
        assert_eq!(
            world.load(&good(false)).err(),
            shortage.map(LoadError::TooLarge)
        );
        assert_eq!(saved(world) == before, shortage.is_some());
    }
    let too_large = |capacity| Err(LoadError::TooLarge(capacity));
    assert_eq!(IntegerWorld::<9, 7>::new().load(&good(true)), Ok(()));
    assert_eq!(
        IntegerWorld::<8, 7>::new().load(&good(true)),
        too_large(Capacity::Balls)
    );
    assert_eq!(
        IntegerWorld::<9, 6>::new().load(&good(true)),
        too_large(Capacity::Obstacles)
    );
}

#[test]
fn impossible_contents_under_a_right_checksum_are_refused() {
    let mut world = World::<3, 0, 1>::new();
    let balls =
        [1.5, 2.5, 3.5].map(|radius| world.add_ball(Ball::new([9.0, 0.0], radius)).unwrap());
    world.add_link(Link::rod(balls[0], balls[2], 77.0)).unwrap();
    world.remove_ball(balls[1]).unwrap();
    let bytes = saved(&world);
    let with = |old: &[u8], new: &[u8]| {
        let at = bytes
            .windows(old.len())
            .position(|found| found == old)
            .unwrap();
        resealed([&bytes[..at], new, &bytes[at + old.len()..]].concat())
    };
    let number = |old: f32, new: f32| with(&old.to_le_bytes(), &new.to_le_bytes());
    let far_end = |slot: u8| {
        let end = |slot: u8| [&[1, slot][..], &77_f32.to_le_bytes()].concat();
        with(&end(2), &end(slot))
    };
    assert_eq!(world.load(&number(1.5, 1.75)), Ok(()));
    let saves = [
        number(1.5, -1.5),
        number(3.5, f32::NAN),
        number(9.0, f32::INFINITY),
        number(60.0, 0.0),
        number(77.0, -1.0),
        far_end(0),
        far_end(1),
        far_end(99),
        resealed([&bytes[..], &[0; PAGE_SIZE]].concat()),
    ];
    for error in refusals(false, saves) {
        assert!(matches!(error, LoadError::Impossible(_)), "{error}");
    }
}

#[test]
fn a_source_that_fails_gives_its_own_error_and_leaves_a_sound_world() {
    let (bytes, before) = (good(false), saved(&*everything::float().unwrap()));
    let pages = bytes.len() / PAGE_SIZE;
    for failing in 0..2 * pages {
        let (mut world, mut reads) = (everything::float().unwrap(), 0..);
        let outcome = world.load_pages(|offset, page| {
            page.copy_from_slice(&bytes[offset..][..PAGE_SIZE]);
            if reads.next() == Some(failing) {
                Err("no answer")
            } else {
                Ok(())
            }
        });
        assert_eq!(outcome, Err(LoadError::Source("no answer")));
        assert_eq!(saved(&*world) == before, failing < pages);
        assert_eq!(
            world.ball_count() + world.body_count() == 0,
            failing >= pages
        );
        world.step();
    }
}
