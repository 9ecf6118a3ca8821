//! The list of everything that is measured. To add a case, add a line to [`own`].

use crate::case::{CEngine, Case, Program};
use crate::chip::{M0_PLUS, M4F, M33, RISC_V};
use crate::peer_settings;
use crate::scene::{bodies, ordinary, tidy, worst, worst_bodies};

/// The scenes that every engine plays, on carom.
pub fn compared() -> Vec<Case> {
    [compared_tidy(), compared_ordinary(), compared_bodies()].concat()
}

pub fn compared_tidy() -> Vec<Case> {
    let on = |chip, balls| {
        [
            Case::scene(chip, "gas", balls, tidy::gas),
            // When a pile falls asleep is chaotic.
            Case::scene(chip, "pile", balls, tidy::pile).with_seeds(8),
            Case::scene(chip, "tumble", balls, tidy::tumble),
        ]
    };
    [on(M4F, 100), on(M4F, 1000), on(M0_PLUS, 100)].concat()
}

pub fn compared_ordinary() -> Vec<Case> {
    vec![
        Case::scene(M4F, "marbles", 700, ordinary::marbles),
        Case::scene(M4F, "desk", 700, ordinary::desk),
        Case::scene(M4F, "shake", 700, ordinary::shake),
        Case::scene(M4F, "round", 400, ordinary::round).in_program("chain"),
    ]
}

pub fn compared_bodies() -> Vec<Case> {
    vec![
        Case::scene(M4F, "pyramid", 55, bodies::pyramid).in_program("bodies_55"),
        Case::scene(M4F, "drum", 100, bodies::drum).in_program("bodies_100"),
        Case::scene(M4F, "bridge", 60, bodies::bridge).in_program("bridge"),
    ]
}

pub fn worst_with_bodies() -> Vec<Case> {
    vec![
        Case::scene(M4F, "worst-heap", 100, worst_bodies::heap).in_program("bodies_100"),
        Case::scene(M4F, "worst-crammed", 100, worst_bodies::crammed).in_program("bodies_100"),
        Case::scene(M4F, "worst-tangle", 100, worst_bodies::tangle).in_program("tangle"),
    ]
}

pub fn has_bodies(scene: &str) -> bool {
    let cases = [compared_bodies(), worst_with_bodies()].concat();
    cases.iter().any(|case| case.scene == scene)
}

/// Every case that runs this project's code. Each has a budget.
#[rustfmt::skip]
pub fn own() -> Vec<Case> {
    let mut cases = compared();
    cases.extend(worst_with_bodies());
    cases.extend([
        Case::scene(M33, "square-gas", 100, tidy::square_gas),
        Case::scene(M33, "square-tumble", 100, tidy::square_tumble),
        Case::scene(M33, "square-gas", 1000, tidy::square_gas),
        Case::scene(M33, "square-tumble", 1000, tidy::square_tumble),
        Case::scene(M0_PLUS, "gas", 400, tidy::gas),
        Case::scene(M4F, "galton", 300, tidy::galton).in_program("pegs"),
        Case::scene(M4F, "hollow-round", 400, ordinary::hollow).in_program("chain"),
        Case::scene(M4F, "asleep", 1000, tidy::asleep),
        Case::scene(M4F, "wide-gas", 10_000, tidy::wide_gas),
        Case::scene(M4F, "wide-pile", 10_000, tidy::wide_pile),
        Case::program(M4F, "only-balls", 32, "only_balls"),
        Case::scene(M4F, "worst-point", 1000, worst::point),
        Case::scene(M4F, "worst-overfull", 1000, worst::overfull),
        Case::scene(M4F, "worst-giant", 1000, worst::giant),
        Case::scene(M4F, "worst-crushed", 1000, worst::crushed).in_program("paddle"),
        Case::scene(M4F, "worst-radii", 1000, worst::radii),
        Case::scene(M4F, "worst-masses", 1000, worst::masses),
        Case::scene(M4F, "worst-speed", 1000, worst::speed),
    ]);
    cases.extend(integer());
    cases.extend(drawing());
    cases.extend([
        flow("flow", &[false, false]),
        flow("flow-noise", &[true, false]),
        flow("flow-arrows", &[false, true]),
        flow("flow-noise-arrows", &[true, true]),
    ]);
    cases
}

/// The integer world, on the chips that have no FPU.
fn integer() -> Vec<Case> {
    let on = |chip| {
        [
            Case::scene(chip, "gas", 100, tidy::gas),
            Case::scene(chip, "gas", 400, tidy::gas),
            Case::scene(chip, "pile", 400, tidy::pile),
            Case::scene(chip, "tumble", 100, tidy::tumble),
            Case::scene(chip, "tumble", 400, tidy::tumble),
        ]
    };
    let cases = [M0_PLUS, RISC_V].into_iter().flat_map(on);
    cases.map(Case::in_integers).collect()
}

/// The renderer, and a frame buffer, which costs the same wherever the balls are.
fn drawing() -> Vec<Case> {
    let of = |balls| {
        let (renderer, buffered) = (format!("draw_{balls}"), format!("buffered_{balls}"));
        let smooth = format!("smooth_{balls}");
        [
            Case::scene(M4F, "draw-gas", balls, tidy::gas).in_program(&renderer),
            Case::scene(M4F, "draw-tumble", balls, tidy::tumble).in_program(&renderer),
            Case::scene(M4F, "draw-smooth-gas", balls, tidy::gas).in_program(&smooth),
            Case::scene(M4F, "draw-smooth-tumble", balls, tidy::tumble).in_program(&smooth),
            Case::scene(M4F, "buffered-gas", balls, tidy::gas).in_program(&buffered),
        ]
    };
    let scenery = |chip| {
        [
            Case::program(chip, "draw-scenery", 15, "scenery").with_switches(&[false]),
            Case::program(chip, "draw-smooth-scenery", 15, "scenery").with_switches(&[true]),
        ]
    };
    [&of(100)[..], &of(1000), &scenery(M4F), &scenery(M0_PLUS)].concat()
}

/// The switches are whether the field is noise, and whether its arrows show.
fn flow(name: &'static str, switches: &'static [bool; 2]) -> Case {
    Case::program(M4F, name, 200, "flow").with_switches(switches)
}

/// The compared scenes on carom and on each peer.
pub fn with_peers() -> Vec<Case> {
    let mut cases = Vec::new();
    for case in compared() {
        let in_c = if has_bodies(case.scene) {
            Program::CWithBodies
        } else {
            Program::C
        };
        let peers = [
            in_c(CEngine::Chipmunk),
            in_c(CEngine::Box2d),
            Program::Rapier,
        ];
        cases.push(case.clone());
        // Rapier needs atomic operations that the Cortex-M0+ lacks.
        let builds = |peer: &&Program| **peer != Program::Rapier || case.chip != M0_PLUS;
        cases.extend(peers.iter().filter(builds).map(|peer| Case {
            program: peer.clone(),
            ..case.clone()
        }));
        if let Some(scene) = peer_settings::tight_name(case.scene) {
            cases.extend(peers.map(|program| Case {
                program,
                scene,
                ..case.clone()
            }));
        }
    }
    cases
}

/// Every case, in the order in which they are recorded.
pub fn all() -> Vec<Case> {
    let mut cases = with_peers();
    cases.extend(own().into_iter().skip(compared().len()));
    cases
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn no_two_cases_share_a_name() {
        let names: HashSet<String> = all().iter().map(Case::name).collect();
        assert_eq!(names.len(), all().len());
    }

    #[test]
    fn a_scene_has_the_balls_and_bodies_that_its_name_says() {
        for case in all() {
            if let Some(make) = case.make_scene {
                let scene = make(case.balls);
                let count = scene.balls.len() + scene.bodies.len();
                assert_eq!(count, case.balls, "{}", case.name());
            }
        }
    }
}
