//! Damaged scene files never panic the loader. `PROPTEST_CASES` makes the search longer, and
//! `PROPTEST_RNG_SEED` sends it elsewhere.

use carom::{World, WorldView};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::source::Source;
use crate::{Error, SceneFile};

type SmallWorld = World![balls: 128, obstacles: 32, links: 8, bodies: 48, joints: 24];

const SCENES: &[&str] = &[
    include_str!("../../sim-app/scenes/machine.toml"),
    include_str!("every_key.toml"),
    include_str!("../../sim-app/scenes/wrecker.toml"),
    include_str!("../../sim-app/scenes/crane.toml"),
];

const NUMBERS: &str =
    "0 -0.0 1 -1 2 0.05 0.1 7 60 1e3 1e5 1e6 -1e6 1e-40 1e39 nan -inf 0xff 9223372036854775807";

const SCRAPS: &str = "[]|[0, 0]|[[0, 0], [0, 0]]|{}|'é'|true|1,5|1979-05-27|[|\"|#|\r|\0|\u{feff}|rgb(|\
    \nclosed = true|\npivot = [0, 0]|\none_way = [0, 1]|\nangle = 2|\nmask = 0|\nspeed = 1e6|\nstep_rate = 1|\
    \n[[at]]\nstep = 1\ntarget = 0\nimpulse = [9, 9]\n|\n[[at]]\nstep = 2\nremove = 0\n|\
    \nlocked_angle = true|\nbreaking_force = 0|\nlimits = [0, 0]|\nparts = []|\n[[at]]\nstep = 0\nremove = 'cart'\n";

#[derive(Clone, Debug)]
enum Damage {
    Number(Index, &'static str),
    Scrap(Index, &'static str),
    Append(Index, &'static str),
    Swap(Index, Index),
}

fn damage() -> impl Strategy<Value = Damage> {
    let place = any::<Index>;
    let scrap = || select(SCRAPS.split('|').collect::<Vec<_>>());
    prop_oneof![
        6 => (place(), select(NUMBERS.split(' ').collect::<Vec<_>>())).prop_map(|(at, with)| Damage::Number(at, with)),
        1 => (place(), scrap()).prop_map(|(at, with)| Damage::Scrap(at, with)),
        2 => (place(), scrap()).prop_map(|(at, with)| Damage::Append(at, with)),
        1 => (place(), place()).prop_map(|(a, b)| Damage::Swap(a, b)),
    ]
}

fn damaged(text: &str, damage: &Damage) -> String {
    let is_punctuation = |c: char| " [],\n".contains(c);
    let runs = text.split_inclusive(is_punctuation);
    let mut words: Vec<&str> = runs
        .flat_map(|run| <[&str; 2]>::from(run.split_at(run.find(is_punctuation).unwrap_or(0))))
        .collect();
    let pick = |at: &Index, wanted: fn(&str) -> bool| {
        let places: Vec<_> = (0..words.len()).filter(|&i| wanted(words[i])).collect();
        *at.get(&places)
    };
    match damage {
        Damage::Number(at, with) => {
            let place = pick(at, |word| word.parse::<f32>().is_ok());
            words[place] = with;
        }
        Damage::Scrap(at, with) => *at.get_mut(&mut words) = with,
        Damage::Append(at, with) => words.insert(pick(at, |word| word == "\n"), with),
        Damage::Swap(a, b) => {
            let count = words.len();
            words.swap(a.index(count), b.index(count));
        }
    }
    words.concat()
}

/// Loads a scene, and runs it through the steps at which `every_key.toml` makes changes.
fn run(text: String, world: &mut WorldView) -> Result<(), Error> {
    let path = "s.toml".into();
    let scene = SceneFile::build(Source { path, text }, 0, world)?;
    (0..5).try_for_each(|step| scene.apply_changes(step, world).map(|()| world.step()))
}

#[test]
fn the_scenes_run_before_they_are_damaged() {
    for &scene in SCENES {
        run(scene.to_owned(), &mut SmallWorld::new()).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_scene_runs_or_is_refused_with_its_line(
        scene in select(SCENES),
        damages in prop::collection::vec(damage(), 1..6),
    ) {
        let text = damages.iter().fold(scene.to_owned(), |text, damage| damaged(&text, damage));
        let mut world = SmallWorld::new();
        match run(text, &mut world) {
            Ok(()) => {
                prop_assert!(world.balls().all(|(_, ball)| ball.position().is_finite() && ball.velocity().is_finite()));
                prop_assert!(world.bodies().all(|(_, body)| body.to_world([1.0, 0.0]).is_finite() && body.velocity_at([0.0, 0.0]).is_finite()));
            }
            Err(error) => prop_assert!(error.to_string().starts_with("s.toml:"), "{error}"),
        }
    }
}
