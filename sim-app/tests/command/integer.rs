//! `--integer` puts a scene file through the integer world.

use crate::desk::*;

const BALL: &str =
    "[world]\nsize = [320, 240]\n[[ball]]\nname = \"it\"\nposition = [20, 20]\nradius = 4\n";

#[test]
fn a_scene_runs_with_its_obstacles_scatter_and_changes() {
    let rest = "[[obstacle]]\nshape = \"circle\"\nposition = [160, 180]\nradius = 40\n\
                [[scatter]]\ncount = 50\nradius = 3\nposition = [160, 180]\nsize = [120, 120]\n\
                [[at]]\nstep = 30\ntarget = \"it\"\nvelocity = [60, 0]\n";
    let desk = Desk::with_scene(format!("{BALL}{rest}"));
    let run = |flags: &str| desk.succeed(&format!("run scene.toml --steps 90 {flags}"));
    let trace = rows(&run("--integer --every 90 --trace -"));
    assert_eq!(trace.len(), 2 * 51);
    assert_near(trace[51].x, 80.0, 0.01);
    assert!(
        trace[1..51]
            .iter()
            .all(|row| (row.x - 160.0).hypot(row.y - 180.0) > 42.99)
    );
    let [integer, float] = ["--integer --stats", "--stats"].map(run);
    assert_eq!(stat(&integer, "obstacles"), "1");
    assert_ne!(stat(&integer, "hash"), stat(&float, "hash"));
}

#[test]
fn what_it_lacks_is_refused_by_name() {
    let peg = "[[obstacle]]\nname = \"peg\"\nshape = \"circle\"\nposition = [9, 9]\nradius = 4\n";
    for (more, name) in [
        (
            "[[link]]\nkind = \"rod\"\nfrom = 0\nto = [9, 9]\n",
            "has no links",
        ),
        (
            "[[body]]\nshape = \"circle\"\nposition = [9, 9]\nradius = 4\n",
            "has no bodies",
        ),
        ("[[joint]]\nkind = \"hinge\"\n", "has no joints"),
        (
            "[[at]]\nstep = 1\nblast = { position = [0, 0], radius = 9, impulse = 1 }\n",
            "has no blasts",
        ),
        ("gravity_scale = 2\n", "has no gravity scale"),
        (
            "velocity = [0, 701]\n",
            "from -700 to 700 in an integer world",
        ),
        (&format!("{peg}spin = 1\n"), "has no moving obstacles"),
        (
            &format!("{peg}[[at]]\nstep = 1\ntarget = \"peg\"\nspin = 1\n"),
            "has no moving obstacles",
        ),
    ] {
        let desk = Desk::with_scene(format!("{BALL}{more}"));
        assert_says(&desk.fail("run scene.toml --steps 2 --integer"), name);
    }
}

#[test]
fn a_demo_of_a_crowd_has_the_integer_world_s_balls() {
    let stats = Desk::empty().succeed("run tumble --steps 2 --integer --stats");
    assert_eq!(stat(&stats, "balls"), "400");
}

#[test]
fn a_demo_of_bodies_is_refused() {
    assert_says(
        &Desk::empty().fail("run topple --steps 1 --integer"),
        "has no bodies",
    );
}
