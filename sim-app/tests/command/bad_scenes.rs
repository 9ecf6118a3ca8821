//! A bad scene gets one message with its file, its line and its cause.

use crate::desk::*;

/// Each case is what follows `start`, the line at fault, and part of the cause.
#[track_caller]
pub fn assert_refused(start: &str, cases: &[(&str, usize, &str)]) {
    for (rest, line, cause) in cases {
        let message = Desk::with_scene(format!("{start}{rest}")).fail("run scene.toml --steps 1");
        let first_line = message.lines().next().unwrap();
        assert_says(first_line, &format!("scene.toml:{line}: "));
        assert_says(first_line, cause);
    }
}

#[test]
fn bad_files() {
    assert_refused(
        "",
        &[
            ("", 1, "[world]"),
            ("[world]\nsize = [320, 240", 2, "bad TOML"),
            ("[world]\ngravity = [0, 1]", 1, "missing key `size`"),
            ("[world]\nsize = [0, 240]", 2, "size must be a number from"),
            ("[wolrd]\nsize = [320, 240]", 1, "did you mean `world`?"),
        ],
    );
    assert_says(
        &Desk::empty().fail("run gone.toml --steps 1"),
        "gone.toml: cannot read",
    );
    assert_says(&Desk::empty().fail("run . --steps 1"), ".: cannot read");
}

#[test]
fn bad_worlds() {
    assert_refused(
        WORLD,
        &[
            (
                "edges = 'bonce'",
                3,
                "not \"bonce\"; did you mean `bounce`?",
            ),
            (
                "edges = { left = 'wrap' }",
                3,
                "left and right must both wrap",
            ),
            (
                "edges = { floor = 'open' }",
                3,
                "its keys are left, right, top, bottom",
            ),
            ("gravity = 9.8", 3, "gravity must be two numbers"),
            ("gravity = [0, 9,8]", 3, "not a comma"),
            ("drag = 0,5", 3, "not a comma"),
            ("drag = '0,5'", 3, "not a comma"),
            ("drag =\u{a0}1", 3, "non-breaking"),
            ("edges = “wrap”", 3, "straight quotes"),
            ("step_rate = 0", 3, "step_rate must be"),
            ("sleep = 'no'", 3, "true or false"),
            ("[ball]\nradius = 1", 3, "[[ball]]"),
        ],
    );
}

#[test]
fn bad_balls() {
    assert_refused(
        &format!("{WORLD}[[ball]]\nposition = [1, 1]\n"),
        &[
            ("", 3, "missing key `radius`"),
            (
                "raduis = 1",
                5,
                "unknown key `raduis` in ball; did you mean `radius`?",
            ),
            ("radius = -1", 5, "not -1"),
            ("radius = nan", 5, "not nan"),
            ("radius = inf", 5, "not inf"),
            ("radius = 1e999", 5, "not 1e999"),
            ("radius = 1\nmass = 0", 6, "mass must be"),
            ("radius = 1\nrestitution = 1.1", 6, "from 0 to 1"),
            ("radius = 1\nlayers = 256", 6, "from 0 to 255"),
            ("radius = 1\ncolor = 'blurple'", 6, "blurple"),
            ("radius = 1\ncolor = #F80", 6, "in quotes"),
            ("radius = 1\ncolor = 'red'\ncolour = 'blue'", 7, "only one"),
        ],
    );
}

#[test]
fn bad_scatters() {
    assert_refused(
        &format!("{WORLD}[[scatter]]\n"),
        &[
            ("count = 1.5\nradius = 1", 4, "whole number"),
            ("count = 1000\nradius = 10", 3, "do not fit"),
            ("count = 1\nradius = [3, 2]", 5, "from 3"),
            (
                "count = 1\nradius = 1\n[[obstacle]]\nshape = 'circle'\nposition = [0, 0]\nradius = 999",
                3,
                "no room",
            ),
        ],
    );
}

#[test]
fn bad_obstacles() {
    assert_refused(
        &format!("{WORLD}[[obstacle]]\n"),
        &[
            ("shape = 'box'", 4, "\"rect\""),
            ("sweep = 1", 3, "`shape`"),
            (
                "shape = 'hollow_circle'\nsweep = 1",
                5,
                "unknown key `sweep` in a hollow circle",
            ),
            (
                "shape = 'arc'\nposition = [9, 9]\nradius = 9\nsweep = 1",
                3,
                "`start`",
            ),
            (
                "shape = 'arc'\nposition = [9, 9]\nradius = 9\nstart = 1\nsweep = 0",
                8,
                "no length",
            ),
            (
                "shape = 'circle'\nsize = [1, 1]",
                5,
                "unknown key `size` in a circle",
            ),
            (
                "shape = 'segment'\npoints = [[0, 0], [1, 1], [2, 2]]",
                5,
                "two points",
            ),
            (
                "shape = 'chain'\npoints = [0, 0, 1, 1]",
                5,
                "a list of points",
            ),
            (
                "shape = 'polygon'\npoints = [[0, 0], [9, 0], [2, 2], [0, 9]]",
                5,
                "conve",
            ),
            (
                "shape = 'polygon'\npoints = [[0, 0], [1, 1], [2, 2]]",
                5,
                "area",
            ),
            (
                "shape = 'segment'\npoints = [[0, 0], [9, 9]]\none_way = [0, 0]",
                6,
                "direction",
            ),
            (
                "shape = 'segment'\npoints = [[0, 0], [9, 9]]\nrepeat = [2, 2]",
                3,
                "`spacing`",
            ),
        ],
    );
}

#[test]
fn bad_references() {
    assert_refused(
        &format!("{WORLD}{BALL}name = 'cue'\n"),
        &[
            (&format!("{BALL}name = 'cue'"), 10, "used twice"),
            (
                "[[link]]\nkind = 'rod'\nfrom = 'cue'\nto = 0\nlength = 5",
                7,
                "itself",
            ),
            (
                "[[link]]\nkind = 'rod'\nfrom = 'cue'\nto = 1",
                10,
                "below 1",
            ),
            ("[[link]]\nkind = 'rod'\nfrequency = 1", 9, "`frequency`"),
            ("[[at]]\nstep = -1", 8, "step must be"),
            ("[[at]]\nstep = 99\nremove = 'cu'", 9, "did you mean `cue`?"),
            ("[[at]]\nstep = 99\ngravity = [nan, 0]", 9, "not nan"),
            ("[[at]]\nstep = 99\nvelocity = [1, 0]", 7, "`target`"),
            (
                "[[at]]\nstep = 99\ntarget = 0\nspin = 1\n[[at]]\nstep = 5\nremove = 0",
                9,
                "removed at step 5",
            ),
        ],
    );
}

#[test]
fn a_message_is_short_and_has_no_control_characters() {
    let key = format!("\"\\u001b[2J{}\" = 1", "k".repeat(100_000));
    let message = Desk::with_scene(format!("{WORLD}{key}")).fail("run scene.toml --steps 1");
    assert!(
        message.len() < 400 && !message.contains('\u{1b}'),
        "{message}"
    );
}
