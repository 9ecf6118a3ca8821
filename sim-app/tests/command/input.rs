//! Scripted input, and tilt in scenes.

use crate::desk::*;

/// The ball's velocity after 6 steps, which are 0.1 s.
fn velocity(scene: &str, script: &str) -> [f32; 2] {
    let desk = Desk::with_scene(scene);
    let mut command = desk.command("run scene.toml --steps 6 --trace - --input");
    let output = command.arg(script).output().unwrap();
    let last = *rows(str::from_utf8(&output.stdout).unwrap())
        .last()
        .unwrap();
    [last.vx, last.vy]
}

#[test]
fn tilt_turns_a_scenes_gravity_and_keeps_its_strength() {
    let timeline = "[[at]]\nstep = 3\ngravity = [0, 300]\n";
    for (scene, speed) in [
        (format!("{WORLD}gravity = [60, 80]\n{BALL}"), 5.0),
        (format!("{WORLD}{BALL}"), 18.0),
        (format!("{WORLD}gravity = [0, 100]\n{BALL}{timeline}"), 10.0),
    ] {
        let [vx, vy] = velocity(&scene, "1 tilt=-0.5,0");
        assert_near(vx, -speed, 1e-3);
        assert_near(vy, 0.0, 1e-3);
    }
}

#[test]
fn a_scripted_click_grabs_only_a_ball_that_it_lands_on() {
    let scene = format!("{WORLD}{BALL}");
    assert!(velocity(&scene, "1 click pointer=160,120; 5 click pointer=260,120")[0] > 0.0);
    assert_eq!(
        velocity(
            &scene,
            "1 click pointer=20,20; 1 click pointer=160,120; 4 click pointer=260,120"
        ),
        [0.0; 2]
    );
}

#[test]
fn a_bad_script_is_refused_by_its_word() {
    let message = Desk::empty().fail("run cannon --steps 5 --input left");
    assert_says(&message, "`left` is not a number of steps");
}
