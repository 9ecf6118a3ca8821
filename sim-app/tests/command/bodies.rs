//! Bodies and joints in scene files, traces and statistics.

use crate::bad_scenes::assert_refused;
use crate::desk::*;

/// Of mass 2, and so of inertia 2 · (30² + 12²) / 12 = 174. It is lines 3 to 8 after [`WORLD`].
const BOX: &str = "[[body]]\nname = \"box\"\nshape = \"rect\"\nposition = [100, 100]\nsize = [30, 12]\nmass = 2\n";
const INERTIA: f32 = 174.0;
/// Lines 9 to 13 after those.
const HINGE: &str =
    "[[joint]]\nname = \"pin\"\nkind = \"hinge\"\nfrom = \"box\"\nanchor = [100, 100]\n";
const GRAVITY: &str = "gravity = [0, 100]\n";

/// Each body after this many steps of a scene, which follows [`WORLD`].
fn bodies_after(steps: u64, scene: &str) -> Vec<Row> {
    let desk = Desk::with_scene(format!("{WORLD}{scene}"));
    let mut rows = rows(&desk.succeed(&format!("run scene.toml --steps {steps} --body-trace -")));
    rows.retain(|row| row.step == steps);
    rows
}

#[test]
fn each_trace_has_its_own_header_and_rows() {
    let desk = Desk::with_scene(format!("{WORLD}{BOX}velocity = [60, 0]\n"));
    desk.succeed("run scene.toml --steps 2 --every 2 --trace balls.csv --body-trace bodies.csv");
    assert_eq!(
        desk.read("balls.csv"),
        "step,ball,x,y,vx,vy,angle,spin,asleep\n"
    );
    let trace = desk.read("bodies.csv");
    assert!(trace.starts_with(
        "step,body,x,y,vx,vy,angle,spin,asleep\n0,0,100.0,100.0,60.0,0.0,0.0,0.0,0\n2,0,"
    ));
    assert_near(rows(&trace)[1].x, 102.0, 1e-3);
    assert_says(
        &desk.fail("run scene.toml --steps 1 --trace a.csv --body-trace a.csv"),
        "--body-trace",
    );
}

#[test]
fn parts_give_the_centre_of_mass_unless_it_is_set() {
    let parts = "[[body]]\nparts = [{ shape = \"rect\", position = [50, 50], size = [30, 10] }, \
                 { shape = \"rect\", position = [90, 50], size = [10, 10] }]\n";
    assert_near(
        bodies_after(0, parts)[0].x,
        (300.0 * 50.0 + 100.0 * 90.0) / 400.0,
        1e-3,
    );
    for key in ["centre_of_mass", "center_of_mass"] {
        assert_eq!(
            bodies_after(0, &format!("{parts}{key} = [40, 52]"))[0].x,
            40.0
        );
    }
}

#[test]
fn a_parts_angle_turns_it_within_its_body() {
    let post = "[[body]]\nparts = [{ shape = \"rect\", position = [50, 200], size = [40, 20], angle = 1.5707964 }]\n";
    let post = bodies_after(120, &format!("{GRAVITY}{post}"))[0];
    assert_near(post.y, 220.0, 0.1);
    assert_near(post.angle, 0.0, 0.01);
}

#[test]
fn a_body_has_its_own_gravity_and_drags() {
    let keys = "velocity = [20, 0]\nspin = 2\ngravity_scale = 0\ndrag = 1\nangular_drag = 2\n";
    let body = bodies_after(60, &format!("{GRAVITY}{BOX}{keys}"))[0];
    assert_eq!(body.y, 100.0);
    assert_near(body.vx, 20.0 * (-1f32).exp(), 0.01);
    assert_near(body.spin, 2.0 * (-2f32).exp(), 0.001);
}

#[test]
fn a_kick_at_a_point_spins_a_body_by_its_inertia_unless_its_angle_is_locked() {
    let kick = "[[at]]\nstep = 0\ntarget = \"box\"\nimpulse = [0, 40]\npoint = [110, 100]\nangular_impulse = -52\n";
    for (keys, spin) in [
        ("", 348.0 / INERTIA),
        ("inertia = 348\n", 1.0),
        ("locked_angle = true\n", 0.0),
    ] {
        let body = bodies_after(1, &format!("{BOX}{keys}{kick}"))[0];
        assert_near(body.vy, 20.0, 1e-3);
        assert_near(body.spin, spin, 1e-3);
    }
    let ball = format!("{WORLD}{BALL}spin = 3\nlocked_angle = true\n");
    assert_eq!(after(10, &ball)[0].angle, 0.0);
}

#[test]
fn a_change_places_a_body_or_removes_it_and_the_rest_keep_their_numbers() {
    let other = "[[body]]\nname = \"disc\"\nshape = \"circle\"\nposition = [20, 20]\nradius = 5\n";
    let change =
        "[[at]]\nstep = 1\ntarget = \"disc\"\nposition = [200, 50]\nangle = 1\nremove = \"box\"\n";
    let bodies = bodies_after(2, &format!("{BOX}{other}{change}"));
    assert_eq!((bodies.len(), bodies[0].ball, bodies[0].x), (1, 1, 200.0));
    assert_near(bodies[0].angle, 1.0, 1e-5);
}

#[test]
fn a_blast_gives_its_impulse_for_each_pixel_of_width() {
    let blast = "[[at]]\nstep = 0\nblast = { position = [35, 100], radius = 100, impulse = 10 }\n";
    assert_near(
        bodies_after(1, &format!("{BOX}{blast}"))[0].vx,
        10.0 * 12.0 * 0.5 / 2.0,
        0.01,
    );
}

#[test]
fn a_motor_runs_to_its_limit_and_a_change_of_speed_keeps_its_strength() {
    let motor = "limits = [-0.5, 1]\nmotor_speed = 2\nmotor_strength = 1e6\n";
    let scene =
        format!("{BOX}{HINGE}{motor}[[at]]\nstep = 60\ntarget = \"pin\"\nmotor_speed = -1\n");
    for (steps, angle) in [(15, 0.5), (60, 1.0), (120, 0.0), (180, -0.5)] {
        assert_near(bodies_after(steps, &scene)[0].angle, angle, 0.02);
    }
}

#[test]
fn a_joint_that_has_broken_is_counted_and_takes_no_more_changes() {
    let changes = "[[at]]\nstep = 20\ntarget = \"pin\"\nmotor_strength = 5\n[[at]]\nstep = 21\nremove = \"pin\"\n";
    // The box weighs 200.
    for (force, broken) in [(150, "1"), (250, "0")] {
        let desk = Desk::with_scene(format!(
            "{WORLD}{GRAVITY}{BOX}{HINGE}breaking_force = {force}\n{changes}"
        ));
        let stats = desk.succeed("run scene.toml --steps 30");
        let figures =
            ["bodies", "bodies_awake", "joints", "joints_broken"].map(|name| stat(&stats, name));
        assert_eq!(figures, ["1", "1", "0", broken]);
    }
}

#[test]
fn statistics_count_the_energy_of_bodies_and_name_them_only_if_there_are_any() {
    let stats =
        |scene| Desk::with_scene(format!("{WORLD}{scene}")).succeed("run scene.toml --steps 1");
    let energy = stat(
        &stats(format!("{BOX}velocity = [3, 4]\nspin = 2\n")),
        "kinetic_energy",
    )
    .parse();
    assert_near(energy.unwrap(), 25.0 + 2.0 * INERTIA, 0.01);
    assert!(!stats(BALL.to_owned()).contains("bodies"));
}

#[test]
fn a_link_holds_a_body_by_its_anchor_from_either_end() {
    let ropes = "[[link]]\nkind = \"rope\"\nfrom = \"box\"\nfrom_anchor = [85, 100]\nto = [85, 50]\nlength = 60\n\
                 [[link]]\nkind = \"rope\"\nfrom = \"box\"\nfrom_anchor = [115, 100]\nto = [115, 50]\nlength = 60\n";
    assert_near(
        bodies_after(120, &format!("{GRAVITY}{BOX}{ropes}"))[0].y,
        110.0,
        0.1,
    );
    // An equal mass on a rod shares its momentum.
    let ball = "[[ball]]\nposition = [160, 100]\nradius = 4\nmass = 2\nvelocity = [40, 0]\n";
    let rod = "[[link]]\nkind = \"rod\"\nfrom = 0\nto = \"box\"\nto_anchor = [115, 100]\n";
    assert_near(
        bodies_after(10, &format!("{BOX}{ball}{rod}"))[0].vx,
        20.0,
        0.1,
    );
}

#[test]
fn the_pointer_drags_a_body() {
    let desk = Desk::with_scene(format!("{WORLD}{BOX}"));
    let mut command = desk.command("run scene.toml --steps 60 --every 60 --body-trace - --input");
    let output = command
        .arg("1 click pointer=100,100; 59 click pointer=200,60")
        .output()
        .unwrap();
    let body = rows(&String::from_utf8(output.stdout).unwrap())[1];
    assert_near(body.x, 200.0, 0.5);
    assert_near(body.y, 60.0, 0.5);
}

#[test]
fn bad_bodies() {
    let dart = "shape = \"polygon\"\npoints = [[0, 0], [9, 5], [0, 9], [3, 5]]";
    let disc = "{ shape = \"circle\", position = [9, 9], radius = 2 }";
    assert_refused(
        &format!("{WORLD}[[body]]\n"),
        &[
            ("mass = 1", 3, "missing key `shape`"),
            ("prats = []", 4, "did you mean `parts`?"),
            (
                "shape = \"chain\"",
                4,
                "one of \"circle\", \"capsule\", \"rect\", \"polygon\"",
            ),
            (
                "shape = \"rect\"\nradius = 1",
                5,
                "unknown key `radius` in a rect",
            ),
            (
                "shape = \"capsule\"\nradius = 1\npoints = [[0, 0]]",
                6,
                "two points",
            ),
            (dart, 5, "concave"),
            ("parts = []", 4, "at least one part"),
            ("parts = [1]", 4, "a list of tables"),
            (
                &format!("parts = [{disc}]\nshape = \"rect\""),
                5,
                "in a body with parts",
            ),
            (
                &format!("parts = [\n{disc},\n{{ {} }}]", dart.replace('\n', ", ")),
                6,
                "concave",
            ),
            (
                &format!("parts = [{}]", [disc; 33].join(",")),
                4,
                "32 is the most",
            ),
            (
                &format!("parts = [{disc}]\ninertia = nan"),
                5,
                "inertia must be a number",
            ),
        ],
    );
}

#[test]
fn bad_joints_links_and_changes() {
    let joint = |kind| format!("[[joint]]\nkind = \"{kind}\"\nfrom = \"box\"\nanchor = [0, 0]\n");
    let change = |target| format!("[[at]]\nstep = 1\ntarget = \"{target}\"\n");
    let rod = "[[link]]\nkind = \"rod\"\nfrom = \"box\"\nto = [0, 0]\n";
    assert_refused(
        &format!("{WORLD}{BOX}{HINGE}"),
        &[
            ("to = \"box\"", 14, "a body to itself"),
            ("to = \"boxx\"", 14, "did you mean `box`?"),
            ("to = 0", 14, "the name of a body"),
            ("limits = [1, -1]", 14, "the lower limit"),
            ("axis = [1, 0]", 14, "unknown key `axis` in a hinge"),
            ("motor_speed = 1", 9, "missing key `motor_strength`"),
            ("damping_ratio = 1", 9, "missing key `frequency`"),
            (&(joint("slider") + "axis = [0, 0]"), 18, "not zero"),
            (&joint("wheel"), 14, "missing key `axis`"),
            (&(joint("weld") + "limits = [0, 1]"), 18, "in a weld"),
            (
                &format!("{rod}to_anchor = [0, 0]"),
                18,
                "only for an end that is a body",
            ),
            (
                &format!("{rod}name = \"rod\"\n{}motor_speed = 1", change("rod")),
                21,
                "a hinge, a slider or a wheel",
            ),
            (&(change("pin") + "spin = 1"), 17, "in a change to a joint"),
            (
                &(change("box") + "motor_speed = 1"),
                17,
                "in a change to a body",
            ),
            (
                &(change("box") + "point = [0, 0]"),
                14,
                "missing key `impulse`",
            ),
            (
                &(change("box") + "spin = 1\n[[at]]\nstep = 0\nremove = \"box\""),
                16,
                "already removed",
            ),
            ("[[at]]\nstep = 1\nblast = 5", 16, "blast must be {"),
        ],
    );
}
