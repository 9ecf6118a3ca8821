//! Bodies in flight, and their blows.

use carom::{Body, Edges, Joint, Obstacle, Vec2};

use super::{block, springy};
use crate::check::{at_least, at_most, each, greatest, near, near_point, seeds};
use crate::draw::Draw;
use crate::scene::{SIZE, Scene, dead, elastic, lattice};

const RATES: [f32; 3] = [30.0, 60.0, 120.0];

#[test]
fn a_thrown_triangle_turns_about_its_centre_of_mass() {
    each(RATES, |rate| {
        let corners = [[20.0, 180.0], [50.0, 180.0], [20.0, 150.0]].map(Vec2::from);
        let triangle = Body::polygon(&corners)
            .with_velocity([100.0, -300.0])
            .with_spin(3.0);
        let end = Scene::falling().with_rate(rate).throw(triangle, 1.0);
        near_point(end.position(), [130.0, 120.0], 0.01);
        near(end.angle(), 3.0, 1e-3);
    });
}

#[test]
fn drag_slows_a_body_and_angular_drag_its_spin() {
    let body = block([0.0, 0.0], [10.0, 4.0])
        .with_velocity([100.0, 0.0])
        .with_spin(5.0)
        .with_drag(1.0)
        .with_angular_drag(2.0);
    let mut scene = Scene::open();
    scene.set_drag(0.5).unwrap();
    let end = scene.throw(body, 1.0);
    near(end.velocity().x, 100.0 * (-1.5_f32).exp(), 0.01);
    near(
        end.position().x,
        100.0 / 1.5 * (1.0 - (-1.5_f32).exp()),
        0.01,
    );
    near(end.spin(), 5.0 * (-2.5_f32).exp(), 1e-3);
}

#[test]
fn a_ball_strikes_a_bar_off_centre() {
    each(RATES, |rate| {
        let mut scene = Scene::walled().with_rate(rate);
        let bar = scene.put(springy([160.0, 120.0], [10.0, 100.0]).with_mass(3.0));
        let shot = scene.add(elastic([101.0, 90.0], 5.0).with_velocity([200.0, 0.0]));
        scene.run_for(0.3);
        // The bar's inertia is 3·(10² + 100²)/12, and they meet after 49 px.
        let (impulse, since) = (
            400.0 / (1.0 + 1.0 / 3.0 + 900.0 / 2525.0),
            0.3 - 49.0 / 200.0,
        );
        near(scene.velocity(shot).x, 200.0 - impulse, 0.01);
        near(scene.read(bar).velocity().x, impulse / 3.0, 0.01);
        near(scene.read(bar).spin(), impulse * 30.0 / 2525.0, 1e-3);
        near(
            scene.read(bar).position().x,
            160.0 + impulse / 3.0 * since,
            0.01,
        );
        near(
            scene.position(shot).x,
            150.0 + (200.0 - impulse) * since,
            0.01,
        );
    });
}

#[test]
fn a_blow_on_a_hinged_bar_meets_its_inertia_about_the_hinge() {
    each([false, true], |is_a_ball| {
        let mut scene = Scene::open();
        let bar = scene.put(springy([0.0, 50.0], [4.0, 100.0]).with_mass(3.0));
        scene.fit(Joint::hinge(bar, None, [0.0, 0.0]));
        if is_a_ball {
            scene.add(elastic([-20.0, 90.0], 5.0).with_velocity([200.0, 0.0]));
        } else {
            scene.put(
                Body::circle([-20.0, 90.0], 5.0)
                    .with_mass(1.0)
                    .with_restitution(1.0)
                    .with_friction(0.0)
                    .with_velocity([200.0, 0.0]),
            );
        }
        scene.run_for(0.1);
        let inertia = 3.0 * (10_016.0 / 12.0 + 2500.0);
        near(
            scene.read(bar).spin(),
            -400.0 / (1.0 + 8100.0 / inertia) * 90.0 / inertia,
            0.005,
        );
        near(scene.energy(), 20_000.0, 20.0);
    });
}

#[test]
fn a_box_that_is_dropped_flat_bounces_flat() {
    each(RATES, |rate| {
        let mut scene = Scene::falling().with_rate(rate);
        let id = scene.put(block([160.0, 70.0], [40.0, 20.0]).with_restitution(0.5));
        let track = scene.follow(id, 5.0);
        near(
            greatest(
                track[scene.steps_in(0.9)..]
                    .iter()
                    .map(|body| 230.0 - body.position().y),
            ),
            40.0,
            0.1,
        );
        at_most(greatest(track.iter().map(|body| body.angle().abs())), 0.01);
        near(scene.read(id).position().y, 230.0, 0.1);
        assert!(scene.read(id).is_asleep());
    });
}

#[test]
fn a_bouncy_box_that_tumbles_keeps_its_energy() {
    each([0.0, 0.3, 1.0, 2.0], |angle| {
        let mut scene = Scene::falling();
        scene.put(
            springy([160.0, 100.0], [30.0, 12.0])
                .with_velocity([40.0, 0.0])
                .with_spin(4.0)
                .with_angle(angle),
        );
        let energies = scene.record(30.0, |scene| scene.energy() + 500.0 * 240.0);
        at_most(greatest(energies.iter().copied()) / energies[0], 1.002);
        near(energies[1800] / energies[0], 1.0, 0.02);
    });
}

#[test]
fn a_gas_of_boxes_and_balls_keeps_its_energy() {
    let mut scene = Scene::walled().with_balls(lattice(80, 1.0, 0.0));
    for index in 0..20 {
        let centre = [
            30.0 + 60.0 * (index % 5) as f32,
            60.0 + 45.0 * (index / 5) as f32,
        ];
        scene.put(
            springy(centre, [24.0, 8.0])
                .with_mass(3.0)
                .with_velocity(Vec2::from_angle(index as f32, 80.0))
                .with_spin(2.0),
        );
    }
    let before = scene.energy();
    scene.run_for(10.0);
    near(scene.energy() / before, 1.0, 0.02);
}

#[test]
fn equal_boxes_in_a_row_pass_a_blow_on() {
    let mut scene = Scene::open();
    scene.put(springy([-20.0, 0.0], [10.0, 10.0]).with_velocity([100.0, 0.0]));
    (0..4).for_each(|index| _ = scene.put(springy([10.0 * index as f32, 0.0], [10.0, 10.0])));
    scene.run_for(0.5);
    for (id, body) in scene.bodies() {
        near(
            body.velocity().x,
            if id.index() == 4 { 100.0 } else { 0.0 },
            0.1,
        );
    }
}

#[test]
fn a_spinning_plank_does_not_pass_a_thin_wall() {
    let cases = [0.0, 7.0, 20.0, 300.0]
        .into_iter()
        .flat_map(|spin| [4000.0, 50_000.0].map(|speed| (spin, speed)));
    each(cases, |(spin, speed)| {
        let mut scene = Scene::open();
        scene.build(Obstacle::segment([160.0, -20_000.0], [160.0, 20_000.0]));
        let plank = scene.put(
            block([50.0, 120.0], [2.0, 30.0])
                .with_restitution(0.5)
                .with_velocity([speed, 0.0])
                .with_spin(spin),
        );
        at_most(
            greatest(
                scene
                    .follow(plank, 0.2)
                    .iter()
                    .map(|plank| plank.position().x),
            ),
            160.0,
        );
    });
}

#[test]
fn a_bullet_does_not_pass_a_thin_free_plank() {
    each([false, true], |is_a_ball| {
        let mut scene = Scene::open();
        let plank = scene.put(
            block([160.0, 120.0], [2.0, 60.0])
                .with_mass(9.0)
                .with_friction(0.0),
        );
        if is_a_ball {
            scene.add(dead([50.0, 120.0], 2.0).with_velocity([6000.0, 0.0]));
        } else {
            scene.put(block([50.0, 120.0], [4.0, 4.0]).with_velocity([6000.0, 0.0]));
        }
        scene.run(4);
        near(scene.read(plank).velocity().x, 600.0, 1.0);
        // Their centre of mass goes on evenly, and they end 3 px apart.
        near(scene.read(plank).position().x, 149.0 + 40.0 + 0.3, 0.2);
    });
}

#[test]
fn a_struck_plank_is_not_driven_through_the_thin_wall_behind_it() {
    let cases = [false, true]
        .into_iter()
        .flat_map(|is_a_ball| [0.0, 3.0, 20.0].map(|gap| (is_a_ball, gap)));
    each(cases, |(is_a_ball, gap)| {
        let mut scene = Scene::open();
        scene.build(Obstacle::segment(
            [161.0 + gap, -500.0],
            [161.0 + gap, 500.0],
        ));
        let plank = scene.put(block([160.0, 120.0], [2.0, 60.0]));
        if is_a_ball {
            scene.add(
                dead([50.0, 120.0], 5.0)
                    .with_mass(50.0)
                    .with_velocity([3000.0, 0.0]),
            );
        } else {
            scene.put(
                block([50.0, 120.0], [10.0, 10.0])
                    .with_mass(50.0)
                    .with_velocity([3000.0, 0.0]),
            );
        }
        scene.run(30);
        at_most(scene.read(plank).position().x, 160.1 + gap);
        let shot = scene
            .balls()
            .map(|(_, ball)| ball.position())
            .chain(scene.bodies().map(|(_, body)| body.position()).skip(1));
        at_most(
            greatest(shot.map(|centre| centre.x)),
            scene.read(plank).position().x - 5.5,
        );
    });
}

#[test]
fn a_fast_plank_does_not_pass_a_ball() {
    let mut scene = Scene::open();
    let ball = scene.add(elastic([100.0, 0.0], 3.0).with_mass(3.0));
    let plank = scene.put(springy([0.0, 0.0], [2.0, 40.0]).with_velocity([4000.0, 0.0]));
    scene.run(3);
    near(scene.velocity(ball).x, 2000.0, 1.0);
    near_point(
        scene.read(plank).position(),
        [96.0 - 2000.0 * (0.05 - 0.024), 0.0],
        0.1,
    );
}

#[test]
fn boxes_that_are_placed_in_each_other_part_gently() {
    let mut scene = Scene::walled();
    let [a, b] = [160.0, 165.0].map(|x| scene.put(block([x, 120.0], [20.0, 20.0])));
    at_most(greatest(scene.record(2.0, |scene| scene.top_speed())), 1e-3);
    at_least(
        scene.read(b).position().x - scene.read(a).position().x,
        19.9,
    );
}

#[test]
fn bodies_meet_each_other_and_balls_across_an_edge_that_wraps() {
    each([false, true], |is_a_ball| {
        let mut scene = Scene::open().with_bounds(SIZE, Edges::Wrap);
        let target = scene.put(springy([3.0, 100.0], [20.0, 20.0]));
        if is_a_ball {
            scene.add(elastic([290.0, 100.0], 5.0).with_velocity([60.0, 0.0]));
        } else {
            scene.put(springy([290.0, 100.0], [10.0, 10.0]).with_velocity([60.0, 0.0]));
        }
        scene.run_for(1.0);
        near_point(scene.read(target).position(), [3.0 + 42.0, 100.0], 0.05);
    });
}

#[test]
fn a_box_that_lands_on_tiles_catches_on_no_seam() {
    seeds(200, |random| {
        let mut scene = Scene::open()
            .with_gravity([0.0, 360.0])
            .with_rate(random.step_rate());
        for tile in 0..40 {
            scene.build(Obstacle::rect([8.0 * tile as f32, 4.0], [8.0, 8.0]));
        }
        let start = [random.uniform(10.0, 50.0), random.uniform(-90.0, -20.0)];
        let speed = random.uniform(60.0, 250.0);
        let body = block(start, [12.0, 20.0]).with_friction(0.0);
        let end = scene.throw(body.with_velocity([speed, 0.0]), 0.9);
        near_point(end.velocity(), [speed, 0.0], 0.5);
    });
}

#[test]
fn perfect_balls_that_hit_a_box_at_one_moment_from_either_side_lose_nothing() {
    each([50.0, 200.0, 400.0], |speed| {
        let balls = [(-1.0, 400.0), (1.0, speed)].map(|(side, speed)| {
            elastic([side * (12.0 + 0.105 * speed), 10.0 * side], 2.0)
                .with_velocity([-side * speed, 0.0])
        });
        let mut scene = Scene::open().with_balls(balls);
        scene.put(springy([0.0, 0.0], [20.0, 40.0]).with_locked_angle(true));
        let before = scene.energy();
        scene.run_for(0.5);
        near(scene.energy() / before, 1.0, 1e-3);
    });
}

#[test]
fn a_disc_bounces_off_a_corner_along_the_line_to_its_centre() {
    each([100.0, 400.0, 800.0], |speed| {
        each([20.0_f32, 30.0, 45.0, 60.0, 70.0], |degrees| {
            let normal = Vec2::from_angle(degrees.to_radians(), 1.0);
            for slant in [-0.3, 0.0, 0.3] {
                let (mut scene, velocity) = (Scene::open(), normal.rotate(slant) * -speed);
                scene.build(Obstacle::rect([-16.0, -6.0], [32.0, 12.0]));
                let disc =
                    Body::circle(normal * 4.0 - velocity * 0.11, 4.0).with_velocity(velocity);
                let end = scene.throw(disc.with_restitution(1.0).with_friction(0.0), 0.2);
                // A corner gives by 0.15 px, which turns the normal by up to 0.15 / 4 · tan(slant).
                near(end.velocity().angle_to(normal.rotate(-slant)), 0.0, 0.03);
            }
        });
    });
}

#[test]
fn a_disc_that_bounces_along_smooth_tiles_takes_no_seam_for_a_corner() {
    seeds(600, |random| {
        let mut scene = Scene::in_world(Box::<carom::World![bodies: 1, obstacles: 16]>::default())
            .with_gravity([0.0, 500.0]);
        for tile in 0..16 {
            scene.build(Obstacle::rect([16.0 * tile as f32, 8.0], [16.0, 16.0]));
        }
        let velocity = Vec2::new(random.uniform(0.0, 400.0), random.scale(5.0, 500.0));
        let disc = Body::circle(
            [random.uniform(0.0, 16.0), random.uniform(-13.0, -3.0)],
            3.0,
        );
        let disc = disc.with_friction(0.0).with_restitution(0.8);
        near(
            scene.throw(disc.with_velocity(velocity), 0.5).velocity().x,
            velocity.x,
            0.01,
        );
    });
}

#[test]
fn a_ball_that_starts_a_little_inside_a_free_body_bounces_off_it() {
    let mut scene = Scene::open();
    let wall = scene.put(springy([0.0, 0.0], [20.0, 20.0]));
    let ball = scene.launch(elastic([-14.7, 0.0], 5.0).with_velocity([200.0, 0.0]), 0.1);
    near_point(ball.velocity(), [0.0, 0.0], 0.1);
    near_point(scene.read(wall).velocity(), [200.0, 0.0], 0.1);
}
