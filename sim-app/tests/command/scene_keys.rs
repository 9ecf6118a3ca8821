//! Each key of a scene file reaches the world.

use std::f32::consts::{E, FRAC_PI_4};

use crate::desk::*;

/// A ball that meets x = 200 after half a second.
const SHOT: &str = "[[ball]]\nposition = [140, 120]\nradius = 10\nvelocity = [100, 0]\nrestitution = 1\nfriction = 0\n";
const WALL: &str = "[[obstacle]]\nshape = 'segment'\npoints = [[200, 0], [200, 240]]\n";

#[test]
fn the_trace_has_its_header_and_every_kth_step() {
    let desk = Desk::with_scene(format!("{WORLD}{BALL}{SHOT}"));
    desk.succeed("run scene.toml --steps 7 --every 3 --trace t.csv");
    let trace = desk.read("t.csv");
    assert_eq!(
        trace.lines().next(),
        Some("step,ball,x,y,vx,vy,angle,spin,asleep")
    );
    let numbers: Vec<_> = rows(&trace)
        .iter()
        .map(|row| (row.step, row.ball))
        .collect();
    assert_eq!(numbers, [(0, 0), (0, 1), (3, 0), (3, 1), (6, 0), (6, 1)]);
}

#[test]
fn numbers_read_back_exactly() {
    let ball = after(
        0,
        &format!("{WORLD}{BALL}velocity = [0.12345679, -1e-9]\nspin = 3\nangle = 1"),
    )[0];
    assert_eq!((ball.vx, ball.vy, ball.spin), (0.123_456_79, -1e-9, 3.0));
    assert_near(ball.angle, 1.0, 1e-3);
}

#[test]
fn each_side_has_its_own_edge() {
    let scene = format!(
        "{WORLD}edges = {{ left = 'wrap', right = 'wrap', bottom = 'open' }}
        {BALL}velocity = [200, 0]\nmask = 0\n{BALL}velocity = [0, 200]\nmask = 0\n{BALL}velocity = [0, -200]\nmask = 0\nrestitution = 1"
    );
    let balls = after(60, &scene);
    assert_near(balls[0].x, 40.0, 0.1);
    assert_near(balls[1].y, 320.0, 0.1);
    assert_near(balls[2].y, 100.0, 0.1);
}

#[test]
fn a_ball_has_its_own_gravity_drag_and_top_speed() {
    let ball = |settings| {
        after(
            30,
            &format!("{WORLD}edges = 'open'\ngravity = [0, 100]\nstep_rate = 30\n{BALL}{settings}"),
        )[0]
    };
    assert_near(ball("gravity_scale = -0.5").vy, -50.0, 0.5);
    assert_near(ball("velocity = [100, 0]\ndrag = 1").vx, 100.0 / E, 0.5);
    assert_near(ball("speed_limit = 40").vy, 40.0, 0.5);
}

#[test]
fn rolling_resistance_stops_a_ball() {
    let rolling = format!(
        "{WORLD}gravity = [0, 500]\n[[ball]]\nposition = [20, 230]\nradius = 10\nvelocity = [50, 0]\nspin = 5\nfriction = 1\n"
    );
    assert_near(after(120, &rolling)[0].vx, 50.0, 0.5);
    assert_near(
        after(120, &format!("{rolling}rolling_resistance = 40"))[0].vx,
        0.0,
        0.5,
    );
}

#[test]
fn every_shape_stands_where_it_is_put() {
    let corner = 200.0 + 20.0 * FRAC_PI_4.cos();
    for outline in [
        "shape = 'segment'\npoints = [[200, 0], [200, 240]]",
        "shape = 'chain'\npoints = [[200, 0], [300, 120], [200, 240]]\nclosed = true",
        "shape = 'circle'\nposition = [220, 120]\nradius = 20",
        "shape = 'capsule'\npoints = [[205, 100], [205, 140]]\nradius = 5",
        "shape = 'rect'\nposition = [210, 120]\nsize = [20, 100]",
        "shape = 'polygon'\npoints = [[200, 100], [250, 120], [200, 140]]",
        "shape = 'hollow_circle'\nposition = [140, 120]\nradius = 60",
        "shape = 'arc'\nposition = [220, 120]\nradius = 20\nstart = 2\nsweep = 2",
        // Its open side faces the ball, which goes in and meets the far one.
        "shape = 'arc'\nposition = [180, 120]\nradius = 20\nstart = 1\nsweep = -2",
        "shape = 'circle'\nposition = [20, 20]\nradius = 5\nrepeat = [2, 3]\nspacing = [185, 50]",
        "shape = 'segment'\npoints = [[200, 0], [440, 0]]\npivot = [200, 0]\nangle = 1.5707964",
        &format!(
            "shape = 'rect'\nposition = [{corner}, 120]\nsize = [20, 20]\nangle = {FRAC_PI_4}"
        ),
    ] {
        let ball = after(60, &format!("{WORLD}{SHOT}[[obstacle]]\n{outline}"))[0];
        assert!((ball.x - 140.0).abs() < 0.5, "{outline}: {ball:?}");
    }
}

#[test]
fn an_obstacle_has_its_own_surface_and_speed() {
    for (settings, speed) in [
        ("restitution = 1.5", -150.0),
        ("velocity = [-10, 0]", -120.0),
        ("one_way = [1, 0]", 100.0),
        ("one_way = [-1, 0]", -100.0),
        ("sensor = true", 100.0),
        ("layers = 0b10", 100.0),
    ] {
        let ball = after(60, &format!("{WORLD}{SHOT}mask = 0b01\n{WALL}{settings}"))[0];
        assert!((ball.vx - speed).abs() < 0.5, "{settings}: {ball:?}");
    }
}

#[test]
fn a_belt_brings_a_disc_to_a_third_of_its_speed() {
    let belt = "[[obstacle]]\nshape = 'rect'\nposition = [160, 135]\nsize = [300, 10]\nsurface_speed = 60\nfriction = 1";
    assert_near(
        after(60, &format!("{WORLD}gravity = [0, 500]\n{BALL}{belt}"))[0].vx,
        20.0,
        0.5,
    );
}

#[test]
fn stats_count_hits_and_crossings() {
    // From the centre to each wall in turn: at 155 px, then every 310, in 6,000.
    let ball = "[[ball]]\nposition = [160, 120]\nradius = 5\nmass = 1\nvelocity = [600, 0]\nrestitution = 1\n";
    let desk = Desk::with_scene(format!("{WORLD}{ball}{WALL}sensor = true"));
    let stats = desk.succeed("run scene.toml --steps 600 --stats");
    assert_eq!(stat(&stats, "hits"), "19");
    assert_eq!(stat(&stats, "sensor_enters"), "20");
    assert_eq!(stat(&stats, "sensor_leaves"), "20");
    assert_near(
        stat(&stats, "kinetic_energy").parse().unwrap(),
        180_000.0,
        1.0,
    );

    desk.write("scene.toml", format!("{WORLD}hit_threshold = 700\n{ball}"));
    assert_eq!(
        stat(&desk.succeed("run scene.toml --steps 600"), "hits"),
        "0"
    );
}

#[test]
fn links_hold_as_their_kinds_do() {
    let hung = |steps, link| {
        let scene = format!(
            "{WORLD}gravity = [0, 100]\n{BALL}name = 'bob'\n[[link]]\nfrom = 'bob'\n{link}"
        );
        after(steps, &scene)[0].y
    };
    assert_near(hung(60, "kind = 'rod'\nto = [160, 20]"), 120.0, 0.2);
    assert_near(
        hung(30, "kind = 'rope'\nto = [160, 20]\nlength = 150"),
        132.5,
        0.2,
    );
    // It sags by g / ω².
    assert_near(
        hung(
            240,
            "kind = 'spring'\nto = [160, 20]\nfrequency = 0.5\ndamping_ratio = 1",
        ),
        130.13,
        0.3,
    );
}

#[test]
fn a_link_joins_balls_by_number() {
    let other = "[[ball]]\nposition = [100, 120]\nradius = 10\nvelocity = [-40, 0]\n";
    let balls = after(
        30,
        &format!("{WORLD}{BALL}{other}[[link]]\nkind = 'rod'\nfrom = 0\nto = 1"),
    );
    assert_near(balls[0].x - balls[1].x, 60.0, 0.2);
    assert_near(balls[0].vx, -20.0, 0.5);
}

#[test]
fn changes_come_after_their_steps_rows_in_any_file_order() {
    let scene = format!(
        "{WORLD}{BALL}[[at]]\nstep = 20\ngravity = [0, 0]\n[[at]]\nstep = 10\ngravity = [0, 60]"
    );
    assert_eq!(after(10, &scene)[0].vy, 0.0);
    assert_near(after(11, &scene)[0].vy, 1.0, 1e-3);
    assert_near(after(40, &scene)[0].vy, 10.0, 1e-3);
}

#[test]
fn a_change_moves_its_target() {
    let kick = "mass = 2\n[[at]]\nstep = 0\ntarget = 0\nposition = [50, 50]\nvelocity = [10, 0]\nimpulse = [0, 40]";
    let ball = after(60, &format!("{WORLD}{BALL}{kick}"))[0];
    assert_near(ball.x, 60.0, 0.1);
    assert_near(ball.y, 70.0, 0.1);

    let jump = "name = 'wall'\n[[at]]\nstep = 5\ntarget = 'wall'\nposition = [210, 120]";
    assert_near(
        after(60, &format!("{WORLD}{SHOT}{WALL}{jump}"))[0].x,
        160.0,
        0.1,
    );
}

#[test]
fn balls_keep_their_numbers_when_others_are_removed() {
    let tether = "[[link]]\nname = 'tether'\nkind = 'rope'\nfrom = 0\nto = [0, 0]\n";
    let removal = "name = 'wall'\n[[at]]\nstep = 1\nremove = [0, 'wall', 'tether']";
    let balls = after(
        60,
        &format!("{WORLD}{BALL}{SHOT}{tether}{WALL}{removal}").replace("160, 120", "20, 20"),
    );
    assert_eq!((balls.len(), balls[0].ball), (1, 1));
    assert_near(balls[0].x, 240.0, 0.1);
}

#[test]
fn every_example_scene_runs() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes")).unwrap();
    let scenes: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(!scenes.is_empty());
    for scene in scenes {
        let stats =
            Desk::with_scene(std::fs::read(&scene).unwrap()).succeed("run scene.toml --steps 60");
        assert_eq!(stat(&stats, "overflow"), "0", "{scene:?}");
    }
}
