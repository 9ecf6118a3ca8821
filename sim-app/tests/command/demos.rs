//! Demos by name, and life with no screen.

use crate::desk::*;

#[test]
fn every_listed_demo_runs() {
    let desk = Desk::empty();
    let list = desk.succeed("list");
    let names: Vec<_> = list
        .lines()
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    assert!(names.contains(&"cannon"));
    for name in names {
        for panel in ["", "--mono --display 128x64"] {
            let stats = desk.succeed(&format!("run {name} --steps 5 --stats {panel}"));
            assert_eq!(stat(&stats, "steps"), "5");
        }
    }
}

#[test]
fn the_seed_decides_a_demos_trace_and_hash() {
    let desk = Desk::empty();
    for name in ["splash", "flow"] {
        for output in ["--trace -", "--stats"] {
            let run = |seed| {
                let text = desk.succeed(&format!("run {name} --steps 5 --seed {seed} {output}"));
                text.lines().last().unwrap().to_owned()
            };
            assert_eq!(run(1), run(1));
            assert_ne!(run(1), run(2), "{name} {output}");
        }
    }
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    assert_says(&Desk::empty().fail("run paralax --steps 1"), "`parallax`");
    assert_says(&Desk::empty().fail("play canon"), "`cannon`");
    assert_says(&Desk::with_scene(WORLD).fail("play scene"), "`scene.toml`");
}

// Only here can a screen be taken away.
#[cfg(target_os = "linux")]
#[test]
fn with_no_screen_play_points_to_run_and_the_bare_command_writes_a_gif() {
    let desk = Desk::with_scene(WORLD);
    assert_says(&desk.fail("play scene.toml"), "carom run scene.toml");

    let output = desk.command("").output().unwrap();
    assert!(output.status.success());
    assert_says(str::from_utf8(&output.stderr).unwrap(), "no screen");
    assert!(
        std::fs::read(desk.path("carom-demo.gif"))
            .unwrap()
            .starts_with(b"GIF89a")
    );
}
