//! What ball physics commonly gets wrong: one plain scene for each fault, with its right value.

use std::f32::consts::TAU;

use carom::{Ball, Edges, Obstacle, Vec2};

use crate::check::{at_most, each, greatest, near, near_point};
use crate::scene::{SIZE, Scene, dead, elastic, lattice};

/// Some balls, after `steps` between walls with no gravity.
fn after<const N: usize>(steps: usize, balls: [Ball; N]) -> [Ball; N] {
    let mut scene = Scene::walled();
    let ids = balls.map(|ball| scene.add(ball));
    scene.run(steps);
    ids.map(|id| scene.get(id))
}

#[test]
fn flight_is_one_parabola_at_any_step_rate() {
    each([10.0, 33.0, 60.0, 240.0], |rate| {
        let ball = elastic([20.0, 200.0], 4.0).with_velocity([100.0, -300.0]);
        let end = Scene::falling().with_rate(rate).launch(ball, 1.0);
        near_point(
            end.position(),
            [20.0 + 100.0, 200.0 - 300.0 + 500.0 / 2.0],
            0.1,
        );
        near(end.velocity().y, -300.0 + 500.0, 0.1);
    });
}

#[test]
fn drag_can_take_two_percent_a_frame() {
    let (drag, kept) = (-60.0 * 0.98_f32.ln(), 0.98_f32.powi(60));
    let mut scene = Scene::walled();
    scene.set_drag(drag).unwrap();
    let end = scene.launch(elastic([20.0, 120.0], 4.0).with_velocity([300.0, 0.0]), 1.0);
    near(end.velocity().x, 300.0 * kept, 0.5);
    near(end.position().x, 20.0 + 300.0 * (1.0 - kept) / drag, 2.0);
}

#[test]
fn a_ball_that_wraps_loses_no_distance() {
    let ball = elastic([310.0, 10.0], 4.0).with_velocity([130.0, -70.0]);
    let end = Scene::open()
        .with_bounds(SIZE, Edges::Wrap)
        .launch(ball, 1.0);
    near_point(end.position(), [440.0 - 320.0, -60.0 + 240.0], 0.1);
}

#[test]
fn unequal_masses_share_a_glancing_impulse() {
    let light = elastic([101.0, 108.0], 10.0).with_velocity([120.0, 0.0]);
    let heavy = elastic([160.0, 120.0], 10.0).with_mass(3.0);
    let [light, heavy] = after(40, [light, heavy].map(|ball| ball.with_restitution(0.8)));
    // They close at 96 px/s along (0.8, 0.6), and their reduced mass is 3/4.
    let impulse = Vec2::new(0.8, 0.6) * (1.8 * 96.0 * 0.75);
    near_point(light.velocity(), Vec2::new(120.0, 0.0) - impulse, 0.5);
    near_point(heavy.velocity(), impulse / 3.0, 0.5);
}

#[test]
fn a_row_passes_a_blow_to_its_last_ball() {
    let mut row = [91.0, 140.0, 160.0, 180.0, 200.0].map(|x| elastic([x, 120.0], 10.0));
    row[0] = row[0].with_velocity([120.0, 0.0]);
    let [others @ .., last] = after(60, row);
    near(last.velocity().x, 120.0, 1.0);
    near(last.position().x, 200.0 + 120.0 - 29.0, 2.0);
    at_most(greatest(others.map(|ball| ball.velocity().length())), 1.0);
}

#[test]
fn a_slow_graze_bounces() {
    let [end] = after(
        120,
        [elastic([20.0, 6.0], 5.0).with_velocity([120.0, -2.0])],
    );
    near(end.velocity().y, 2.0, 0.05);
    near(end.position().y, 5.0 + 2.0 * 1.5, 0.1);
}

#[test]
fn an_elastic_ball_keeps_its_height_for_ten_minutes() {
    let mut scene = Scene::falling();
    let id = scene.add(elastic([160.0, 67.0], 10.0));
    for ball in scene.track(id, 600.0) {
        near(
            ball.position().y - ball.velocity().y.powi(2) / 1000.0,
            67.0,
            1.0,
        );
    }
}

#[test]
fn each_rebound_is_lower_until_the_ball_sleeps() {
    let mut scene = Scene::falling();
    let id = scene.add(elastic([160.0, 70.0], 10.0).with_restitution(0.5));
    let heights = scene.record(5.0, |scene| 230.0 - scene.position(id).y);
    let mut peaks = heights
        .windows(3)
        .filter(|three| three[0] < three[1] && three[1] >= three[2]);
    for height in [160.0 / 4.0, 160.0 / 16.0, 160.0 / 64.0] {
        near(peaks.next().unwrap()[1], height, 0.5);
    }
    near(scene.position(id).y, 230.0, 0.1);
    assert!(scene.get(id).is_asleep());
}

#[test]
fn the_restitution_of_the_edges_overrides_the_ball() {
    let mut scene = Scene::walled();
    scene.set_edge_restitution(Some(0.8)).unwrap();
    let ball = elastic([300.0, 120.0], 10.0)
        .with_velocity([100.0, 0.0])
        .with_restitution(0.9);
    near(scene.launch(ball, 1.0).velocity().x, -80.0, 0.1);
}

#[test]
fn a_thin_segment_turns_a_bullet_back() {
    let mut scene = Scene::walled();
    scene.build(Obstacle::segment([160.0, 0.0], [160.0, 240.0]));
    let end = scene.launch(
        elastic([50.0, 120.0], 2.0).with_velocity([6000.0, 0.0]),
        2.0 / 60.0,
    );
    near(end.position().x, 158.0 - (200.0 - 108.0), 0.5);
    near(end.velocity().x, -6000.0, 1.0);
}

#[test]
fn two_bullets_meet_within_a_step() {
    let bullet = |x, speed| elastic([x, 120.0], 3.0).with_velocity([speed, 0.0]);
    let [left, right] = after(1, [bullet(100.0, 3000.0), bullet(160.0, -3000.0)]);
    near(left.position().x, 127.0 - 23.0, 0.5);
    near(right.position().x, 133.0 + 23.0, 0.5);
    near(left.velocity().x, -3000.0, 1.0);
}

#[test]
fn a_paddle_cannot_push_a_ball_through_an_edge() {
    let mut scene = Scene::walled();
    scene.build(Obstacle::rect([270.0, 120.0], [20.0, 60.0]).with_velocity([120.0, 0.0]));
    let id = scene.add(dead([305.0, 120.0], 8.0));
    for ball in scene.track(id, 19.0 / 60.0) {
        at_most(ball.position().x, 312.5);
        at_most(ball.velocity().length(), 240.0);
    }
}

#[test]
fn balls_that_overlap_as_they_part_go_on_parting() {
    let ball = |x, speed| elastic([x, 120.0], 10.0).with_velocity([speed, 0.0]);
    let [left, right] = after(60, [ball(100.0, -30.0), ball(115.0, 30.0)]);
    near(left.velocity().x, -30.0, 0.1);
    near(right.velocity().x, 30.0, 0.1);
}

#[test]
fn a_ball_placed_in_an_edge_leaves_it() {
    let [end] = after(
        30,
        [elastic([100.0, 2.0], 5.0).with_velocity([120.0, 30.0])],
    );
    near(end.velocity().y, 30.0, 0.1);
    near(end.position().y, 19.0, 2.0);
}

#[test]
fn two_balls_on_one_point_part_without_speed() {
    let pair = after(60, [elastic([160.0, 120.0], 10.0); 2]);
    near(pair[0].position().distance(pair[1].position()), 20.5, 1.0);
    at_most(greatest(pair.map(|ball| ball.velocity().length())), 1.0);
}

#[test]
fn ten_carelessly_placed_balls_never_tangle() {
    let xs = [
        25.0, 40.0, 300.0, 305.0, 310.0, 575.0, 560.0, 100.0, 300.0, 450.0,
    ];
    let ys = [
        25.0, 30.0, 200.0, 204.0, 190.0, 375.0, 370.0, 375.0, 25.0, 120.0,
    ];
    let balls = (0..10).map(|index| {
        let velocity = [2, 3].map(|every| if index % every == 0 { -60.0 } else { 60.0 });
        elastic([xs[index], ys[index]], 20.0).with_velocity(velocity)
    });
    let mut scene = Scene::open()
        .with_bounds([600.0, 400.0], Edges::Bounce)
        .with_balls(balls);
    let energy = scene.energy();
    scene.run(120);
    at_most(
        greatest(scene.record(598.0, |scene| scene.deepest_overlap())),
        0.5,
    );
    near(scene.energy() / energy, 1.0, 0.005);
}

#[test]
fn a_tiled_floor_is_smooth() {
    let mut scene = Scene::falling();
    for tile in 0..20 {
        scene.build(Obstacle::rect(
            [8.0 + 16.0 * tile as f32, 208.0],
            [16.0, 16.0],
        ));
    }
    let id = scene.add(
        elastic([20.0, 192.0], 8.0)
            .with_velocity([120.0, 0.0])
            .with_restitution(0.5),
    );
    for ball in scene.track(id, 2.0) {
        near(ball.position().y, 192.0, 0.25);
    }
    near(scene.position(id).x, 260.0, 0.5);
}

#[test]
fn a_sliding_disc_rolls_on_at_two_thirds_of_its_speed() {
    let ball = dead([20.0, 230.0], 10.0)
        .with_velocity([150.0, 0.0])
        .with_friction(0.4);
    let end = Scene::falling().launch(ball, 1.0);
    near(end.velocity().x, 100.0, 1.0);
    near(end.spin(), 10.0, 0.1);
}

#[test]
fn a_light_ball_bears_a_heavy_one() {
    let mut scene = Scene::falling();
    let heavy = scene.add(dead([160.0, 210.0], 10.0).with_mass(100.0));
    let light = scene.launch(dead([160.0, 230.0], 10.0), 5.0);
    near(scene.position(heavy).y, 210.0, 1.0);
    near(light.position().y, 230.0, 0.5);
}

#[test]
fn sleepers_fall_when_their_shelf_goes_or_gravity_turns() {
    each([500.0, -500.0], |gravity| {
        let mut scene =
            Scene::falling().with_balls([100.0, 120.0, 140.0].map(|y| dead([160.0, y], 10.0)));
        let shelf = scene.build(Obstacle::rect([160.0, 155.0], [100.0, 10.0]));
        scene.run(180);
        let before = scene.all();
        assert!(before.iter().all(Ball::is_asleep));
        if gravity > 0.0 {
            scene.remove_obstacle(shelf).unwrap();
        } else {
            scene.set_gravity([0.0, gravity]).unwrap();
        }
        scene.run(30);
        for (before, after) in before.iter().zip(scene.all()) {
            near(after.position().y - before.position().y, gravity / 8.0, 2.5);
        }
    });
}

#[test]
fn a_gas_keeps_its_energy() {
    each([100, 1000], |count| {
        let mut scene = Scene::walled().with_balls(lattice(count, 1.0, 0.0));
        let energy = scene.energy();
        at_most(
            greatest(scene.record(8.0, |scene| scene.deepest_overlap())),
            1.0,
        );
        near(scene.energy() / energy, 1.0, 0.001);
    });
}

#[test]
fn a_pile_settles_and_sleeps() {
    each([100, 1000], |count| {
        let mut scene = Scene::walled()
            .with_gravity([0.0, 360.0])
            .with_balls(lattice(count, 0.3, 0.3));
        scene.run(900);
        at_most(scene.deepest_overlap(), 0.5);
        assert!(scene.all().iter().all(Ball::is_asleep));
    });
}

#[test]
fn tumbling_balls_stay_apart() {
    each([100, 1000], |count| {
        let mut scene = Scene::walled().with_balls(lattice(count, 0.3, 0.3));
        scene.set_sleep(false);
        let mut turn = 0.0_f32;
        let overlaps = scene.record(8.0, |scene| {
            scene
                .set_gravity([360.0 * turn.sin(), 360.0 * turn.cos()])
                .unwrap();
            turn += TAU / 480.0;
            scene.deepest_overlap()
        });
        at_most(overlaps.iter().sum::<f32>() / overlaps.len() as f32, 0.5);
        at_most(greatest(overlaps), 3.0);
    });
}
