//! The `[[scatter]]` table.

use crate::desk::*;

fn distance(a: &Row, x: f32, y: f32) -> f32 {
    (a.x - x).hypot(a.y - y)
}

#[test]
fn scattered_balls_keep_clear_of_everything() {
    let peg = "[[obstacle]]\nshape = 'circle'\nposition = [60, 60]\nradius = 40";
    let balls = after(
        0,
        &format!("{WORLD}[[scatter]]\ncount = 1000\nradius = 3\n{BALL}{peg}"),
    );
    let (listed, scattered) = balls.split_last().unwrap();
    assert_eq!((scattered.len(), listed.x, listed.y), (1000, 160.0, 120.0));
    for (index, ball) in scattered.iter().enumerate() {
        assert!((3.0..=317.0).contains(&ball.x) && (3.0..=237.0).contains(&ball.y));
        assert!(distance(ball, 60.0, 60.0) > 42.99 && distance(ball, 160.0, 120.0) > 12.99);
        assert!(
            scattered[..index]
                .iter()
                .all(|other| distance(ball, other.x, other.y) > 5.99)
        );
    }
}

#[test]
fn a_scatter_has_an_area_and_a_spread_of_speed() {
    let scatter = "[[scatter]]\ncount = 50\nradius = [1, 2]\nposition = [100, 50]\nsize = [60, 40]\nvelocity = [500, 0]\nspeed = [10, 20]";
    for ball in after(0, &format!("{WORLD}{scatter}")) {
        assert_near(ball.x, 100.0, 29.0);
        assert_near(ball.y, 50.0, 19.0);
        assert_near((ball.vx - 500.0).hypot(ball.vy), 15.0, 5.001);
    }
}

#[test]
fn the_seed_alone_decides_the_places() {
    let trace = |seed, option| {
        let desk = Desk::with_scene(format!(
            "{WORLD}[[scatter]]\ncount = 9\nradius = 3\nseed = {seed}"
        ));
        desk.succeed(&format!("run scene.toml --steps 0 --trace - {option}"))
    };
    assert_eq!(trace(7, ""), trace(7, ""));
    assert_ne!(trace(7, ""), trace(8, ""));
    assert_eq!(trace(7, "--seed 1"), trace(8, ""));
}
