//! Saves that are changed at random, and given right checksums.
//!
//! `CAROM_SECONDS=600 cargo test --test world new_saves -- --ignored` tries new ones for ten minutes.

use std::time::{Instant, SystemTime};

use carom::random::Random;
use carom::{AnyWorld, AsWorld, Filter, Vec2, WorldView};

use super::{everything, resealed, saved};
use crate::check::{seeds, setting};
use crate::draw::Draw;
use crate::{bodies, plan};

/// Past the header.
const FIRST_RECORD: usize = 21;

fn spoil(bytes: &mut [u8], random: &mut Random) {
    let padding = bytes[..bytes.len() - 5]
        .iter()
        .rev()
        .take_while(|&&byte| byte == 0);
    let length = bytes.len() - 5 - padding.count() - FIRST_RECORD;
    let [at, from] = [0; 2].map(|_| FIRST_RECORD + random.below(length as u32) as usize);
    let number = random.pick(&[
        0.0,
        -0.0,
        1e-40,
        1e-9,
        1.0,
        -1.0,
        1e6,
        1e19,
        f32::MAX,
        f32::MIN,
        f32::NAN,
    ]);
    match random.below(9) {
        0 | 1 => bytes[at] ^= 1 << random.below(8),
        2 => bytes[at] = random.bits() as u8,
        3 => bytes[at] = random.pick(&[0, 1, 2, 3, 0x7E, 0x7F]),
        4 => bytes[at] = bytes[at].wrapping_add(random.pick(&[1, 0xFF])),
        5 => bytes[at..at + 4].copy_from_slice(&number.to_le_bytes()),
        6 => bytes.copy_within(from..from + 1 + random.below(4) as usize, at),
        7 => bytes.copy_within(at + 1.., at),
        _ => {
            // A longer number.
            bytes.copy_within(at..bytes.len() - 1, at + 1);
            bytes[at] = random.bits() as u8 | 0x80;
        }
    }
}

fn assert_sound(world: AnyWorld<'_>) {
    for (_, ball) in world.balls() {
        assert!(
            ball.position_at(0.5).is_finite() && ball.velocity().is_finite(),
            "{ball:?}"
        );
    }
}

/// Makes the calls that follow what one thing knows of another.
fn exercise(world: &mut WorldView, random: &mut Random) {
    for _ in 0..random.pick(&[2, 2, 20]) {
        world.step();
        assert_sound(world.as_world());
        for (_, body) in world.bodies() {
            assert!(
                body.position().is_finite() && body.velocity().is_finite(),
                "{body:?}"
            );
        }
        assert_eq!(world.joints().count(), world.joint_count());
        assert!(world.links().all(|(id, _)| world.link_wrap(id).is_ok()));
        world
            .in_circle(Vec2::ZERO, 1e4, Filter::new())
            .unwrap()
            .count();
        while world.next_event().is_some() {}
        let nth = random.below(12) as usize;
        let (ball, body) = (world.balls().nth(nth), world.bodies().nth(nth));
        let obstacle = world.obstacles().nth(nth);
        match (random.below(12), ball, body, obstacle) {
            (0, Some((id, _)), ..) => _ = world.remove_ball(id).unwrap(),
            (1, _, Some((id, _)), _) => _ = world.remove_body(id).unwrap(),
            (2, .., Some((id, _))) => _ = world.remove_obstacle(id).unwrap(),
            (3, ..) => world.set_gravity(random.point(500.0)).unwrap(),
            _ => {}
        }
    }
}

/// Tries many changes to one save, and tells how many were refused and how many loaded.
fn try_changes(random: &mut Random) -> [u32; 2] {
    let (mut float, mut integer) = (everything::float().unwrap(), everything::integer().unwrap());
    let mut scene = match random.below(3) {
        0 => crate::scene::Scene::in_world(everything::float().unwrap()),
        1 => plan::Plan::any(random, 3).build(),
        _ => bodies::plan::Plan::any(random, 3).build(),
    };
    for _ in 0..random.pick(&[0, 5, 100, 400]) {
        scene.events();
        scene.step();
        integer.step();
    }
    let is_integer = random.chance(0.25);
    let good = if is_integer {
        saved(&*integer)
    } else {
        saved(&*scene)
    };
    let mut counts = [0; 2];
    for _ in 0..200 {
        let mut bytes = good.clone();
        (0..random.pick(&[1, 1, 2, 5])).for_each(|_| spoil(&mut bytes, random));
        let (bytes, before) = (resealed(bytes), (float.state_hash(), integer.state_hash()));
        let outcome = if is_integer {
            integer.load(&bytes)
        } else {
            float.load(&bytes)
        };
        counts[usize::from(outcome.is_ok())] += 1;
        if outcome.is_err() {
            assert_eq!((float.state_hash(), integer.state_hash()), before);
        } else if is_integer {
            for _ in 0..random.pick(&[2, 40]) {
                integer.step();
                integer.next_event();
            }
            assert_sound(integer.as_world());
        } else {
            exercise(&mut float, random);
        }
    }
    counts
}

#[test]
fn a_changed_save_is_refused_or_gives_a_sound_world() {
    seeds(30, |random| assert!(try_changes(random)[0] > 0));
}

#[test]
fn a_change_by_which_a_body_flings_a_ball_past_all_numbers_gives_a_sound_world() {
    assert!(try_changes(&mut Random::new(1_798_750_272_408_844))[1] > 0);
}

#[test]
#[ignore = "runs for CAROM_SECONDS, by default 60"]
fn new_saves_for_a_while() {
    let (start, mut totals) = (Instant::now(), [0; 2]);
    let mut seed = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros() as u64;
    while start.elapsed().as_secs() < setting("CAROM_SECONDS").unwrap_or(60) {
        seed += 1;
        println!("CAROM_SEED={seed}");
        let counts = try_changes(&mut Random::new(seed));
        totals = [0, 1].map(|outcome| totals[outcome] + counts[outcome]);
    }
    println!("{} refused, {} loaded", totals[0], totals[1]);
    assert!(totals[1] > 0);
}
