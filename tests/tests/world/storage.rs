//! Balls that go into a world and come out again, and the room that they take.

use std::f32::consts::PI;

use carom::{Ball, Vec2, World};

use crate::check::{each, near};
use crate::scene::{Scene, elastic, lattice};

#[test]
fn a_ball_has_the_documented_defaults() {
    let ball = Scene::open().launch(Ball::new([1.0, 2.0], 3.0), 0.0);
    near(ball.mass(), PI * 9.0, 1e-5);
    assert_eq!(
        (ball.velocity(), ball.angle(), ball.spin()),
        (Vec2::ZERO, 0.0, 0.0)
    );
    assert_eq!(
        (ball.restitution(), ball.friction(), ball.gravity_scale()),
        (0.8, 0.1, 1.0)
    );
    assert_eq!(
        (ball.drag(), ball.rolling_resistance(), ball.speed_limit()),
        (0.0, 0.0, None)
    );
    assert_eq!(
        (ball.layers(), ball.mask(), ball.tag(), ball.is_asleep()),
        (1, 255, 0, false)
    );
}

#[test]
fn a_ball_reads_back_its_settings_to_the_documented_decimals() {
    let ball = Ball::new([1.0, 2.0], 3.0)
        .with_restitution(0.12346)
        .with_friction(0.1236)
        .with_gravity_scale(-1.2346);
    let ball = ball
        .with_drag(0.0126)
        .with_rolling_resistance(12.36)
        .with_speed_limit(99.6)
        .with_layers(5)
        .with_mask(9)
        .with_tag(65_535);
    let mut scene = Scene::open();
    let id = scene.add(ball);
    let ball = scene.remove_ball(id).unwrap();
    assert_eq!(
        (ball.restitution(), ball.friction(), ball.gravity_scale()),
        (0.1235, 0.124, -1.235)
    );
    assert_eq!(
        (ball.drag(), ball.rolling_resistance(), ball.speed_limit()),
        (0.013, 12.4, Some(100.0))
    );
    assert_eq!((ball.layers(), ball.mask(), ball.tag()), (5, 9, 65_535));
}

#[test]
fn writing_back_what_was_read_changes_no_result() {
    let [plain, rewritten] = [false, true].map(|rewrites| {
        let balls = lattice(100, 0.5, 0.3).map(|ball| ball.with_mass(0.3 + ball.position().x));
        let mut scene = Scene::walled().with_gravity([0.0, 500.0]).with_balls(balls);
        scene.set_sleep(false);
        scene.record(3.0, |scene| {
            for (id, ball) in scene.balls().filter(|_| rewrites).collect::<Vec<_>>() {
                scene.set_ball(id, ball.with_tag(7)).unwrap();
            }
            scene.state_hash()
        })
    });
    assert!(plain == rewritten);
}

#[test]
fn a_new_ball_takes_the_lowest_free_index() {
    let mut scene = Scene::open();
    let ids = [0.0, 10.0, 20.0, 30.0, 40.0].map(|x| scene.add(elastic([x, 0.0], 1.0)));
    for index in [3, 1, 4] {
        scene.remove_ball(ids[index]).unwrap();
    }
    assert!(scene.balls().map(|(id, _)| id).eq([ids[0], ids[2]]));
    assert_eq!(
        [0; 4].map(|_| scene.add(elastic(Vec2::ZERO, 1.0)).index()),
        [1, 3, 4, 5]
    );
    assert_eq!(scene.ball_count(), 6);
}

#[test]
fn a_world_tells_its_capacities() {
    let world = World::<3, 4, 5>::new();
    assert_eq!(
        (
            world.ball_capacity(),
            world.obstacle_capacity(),
            world.link_capacity()
        ),
        (3, 4, 5)
    );
    World::<0, 0, 0, 0>::new().step();
}

#[test]
fn each_capacity_costs_the_bytes_that_the_docs_of_world_say() {
    let docs = include_str!("../../../core/src/world/mod.rs");
    let sizes = [
        ("| `BALLS` |", size_of::<World<1008, 8, 8, 8>>()),
        ("| `OBSTACLES` |", size_of::<World<8, 1008, 8, 8>>()),
        ("| `LINKS` |", size_of::<World<8, 8, 1008, 8>>()),
        ("| `EVENTS` |", size_of::<World<8, 8, 8, 1008>>()),
    ];
    each(sizes, |(name, size)| {
        let row = docs.lines().find(|line| line.contains(name)).unwrap();
        let bytes = (size - size_of::<World<8, 8, 8, 8>>()) / 1000;
        assert!(
            row.ends_with(&format!("| {bytes} |")),
            "{bytes} bytes: {row}"
        );
    });
}

#[test]
fn a_thousand_balls_leave_two_kilobytes_of_180_for_the_stack() {
    assert!(size_of::<World<1000>>() <= 178_000);
}
