//! Large scenes run, and those past a limit are refused.

use crate::desk::*;

const WIDE: &str = "[world]\nsize = [2000, 2000]\n";

fn listed_balls(count: usize) -> String {
    let ball = |i| {
        format!(
            "[[ball]]\nposition = [{}, {}]\nradius = 3\n",
            10 + i % 200 * 9,
            10 + i / 200 * 9
        )
    };
    (0..count).map(ball).collect()
}

#[test]
fn the_most_balls_run_with_thousands_of_changes() {
    let changes: String = (0..5000)
        .map(|step| format!("[[at]]\nstep = {step}\ngravity = [0, 9]\n"))
        .collect();
    let scatter = "[[scatter]]\ncount = 10000\nradius = [1, 3]\n";
    let desk = Desk::with_scene(format!("{WIDE}{}{scatter}{changes}", listed_balls(10_000)));
    assert_eq!(
        stat(&desk.succeed("run scene.toml --steps 2 --stats"), "balls"),
        "20000"
    );
}

#[test]
fn the_most_of_everything_fits_in_one_file() {
    let ball = |i| {
        let place = format!(
            "position = [{}.5, {}.5]",
            10 + i % 200 * 9,
            10 + i / 200 * 9
        );
        format!(
            "[[ball]]\n{place}\nvelocity = [0.5, 0.5]\nradius = 2.5\nmass = 1.5\nname = 'b{i}'\n"
        )
    };
    let link = |i| format!("[[link]]\nkind = 'rope'\nfrom = {i}\nto = [0.5, 0.5]\n");
    let wall = "[[obstacle]]\nshape = 'chain'\npoints = [[0, 0], [1, 0], [1, 1], [0, 1]]\n";
    let tied_balls: String = (0..20_000).map(|i| ball(i) + &link(i)).collect();
    let desk = Desk::with_scene(format!("{WIDE}{tied_balls}{}", wall.repeat(4000)));
    let stats = desk.succeed("run scene.toml --steps 0 --stats");
    assert_eq!(
        ["balls", "links", "obstacles"].map(|name| stat(&stats, name)),
        ["20000", "20000", "4000"]
    );
}

#[test]
fn scenes_past_a_limit_are_refused() {
    let peg = "[[obstacle]]\nshape = 'circle'\nposition = [9, 9]\nradius = 1\nspacing = [9, 9]\n";
    for (rest, cause) in [
        (
            listed_balls(20_001),
            "too many balls; a scene may have 20000",
        ),
        (
            "[[scatter]]\ncount = 1e12\nradius = 1".to_owned(),
            "too many balls",
        ),
        (format!("{peg}repeat = [4000, 4000]"), "too many obstacles"),
        ("#".repeat(5_000_000), "at most 5 MB"),
        (
            (0..30_000)
                .map(|key| format!("k{key}{}=1\n", ".a".repeat(70)))
                .collect(),
            "too many tables and lists; a scene file may have 250000",
        ),
        (
            format!("a = [{}]", "{},[],".repeat(130_000)),
            "too many tables and lists",
        ),
        (
            format!("a = [{}]", "1,".repeat(1_000_000)),
            "too many keys and values; a scene file may have 1000000",
        ),
    ] {
        assert_says(
            &Desk::with_scene(format!("{WIDE}{rest}")).fail("run scene.toml --steps 1"),
            cause,
        );
    }
}

#[test]
fn pictures_past_the_limit_are_refused() {
    let desk = Desk::with_scene(WORLD);
    for options in [
        "--display 4097x1",
        "--display 0x0",
        "--display 320",
        "--scale 13",
        "--scale 0",
    ] {
        assert_says(
            &desk.fail(&format!("run scene.toml --steps 1 --png p.png {options}")),
            "4096",
        );
    }
    assert_eq!(desk.file_count(), 1);
}

#[test]
fn counts_of_steps_are_whole_numbers() {
    for (options, cause) in [
        ("--steps -1", "0 or more"),
        ("--steps 1.5", "whole number"),
        ("--steps 1 --every 0", "1 or more"),
    ] {
        assert_says(
            &Desk::with_scene(WORLD).fail(&format!("run scene.toml {options}")),
            cause,
        );
    }
}
