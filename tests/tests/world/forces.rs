//! Fields, steady forces, the pointer, drag and rolling resistance, where they meet walls and links.

use std::f32::consts::TAU;
use std::sync::Mutex;

use carom::particles::{FlowField, Particle, Particles};
use carom::{Ball, Edges, Link, Obstacle, Vec2};

use crate::check::{at_most, each, near, near_point, seeds};
use crate::draw::{Draw, Frame, RATES};
use crate::scene::{SIZE, Scene, dead, elastic};

/// At 80 px it pulls with 125 px/s², which is v²/r for a circle at 100 px/s.
fn planet(offset: Vec2) -> Vec2 {
    offset * (-800_000.0 / offset.length().powi(3))
}

#[test]
fn a_ball_in_a_field_keeps_its_orbit() {
    each(RATES, |rate| {
        let mut scene = Scene::open().with_rate(rate);
        let id = scene.add(Ball::new([80.0, 0.0], 4.0).with_velocity([0.0, 100.0]));
        for _ in 0..3600 {
            scene.apply_field(planet);
            scene.step();
            near(scene.position(id).length(), 80.0, 1.0);
        }
    });
}

#[test]
fn a_particle_in_a_flow_field_keeps_its_orbit() {
    // So fine that the steps between its cells do not show, and so too large for the stack.
    static FIELD: Mutex<FlowField<{ 680 * 680 }>> = Mutex::new(FlowField::new());
    let (mut field, centre) = (FIELD.lock().unwrap(), Vec2::new(85.0, 85.0));
    field.set_grid(centre * 2.0, 0.25).unwrap();
    field.fill(|place| planet(place - centre));
    each(RATES, |rate| {
        let mut particles = Particles::<1>::new();
        let moon = Particle::new(centre + Vec2::new(80.0, 0.0), 1000.0);
        particles.add(moon.with_velocity([0.0, 100.0])).unwrap();
        for _ in 0..3600 {
            particles.step_in(&field, 1.0 / rate);
            let moon = particles.iter().next().unwrap();
            near(moon.position().distance(centre), 80.0, 1.0);
        }
    });
}

/// Calls `press` before each step for a minute. In the last ten seconds nothing may move or sound.
fn comes_to_rest(scene: &mut Scene, press: impl Fn(&mut Scene)) {
    let step = |scene: &mut Scene| {
        press(scene);
        scene.step();
        scene.hits()
    };
    (0..scene.steps_in(50.0)).for_each(|_| _ = step(scene));
    let before = scene.all();
    for _ in 0..scene.steps_in(10.0) {
        assert_eq!(step(scene), []);
        at_most(scene.top_speed(), 1.0);
        for (before, now) in before.iter().zip(scene.all()) {
            near_point(now.position(), before.position(), 0.25);
        }
    }
}

#[test]
fn a_ball_that_a_force_presses_into_a_corner_rests() {
    each(RATES, |rate| {
        let mut scene = Scene::falling().with_rate(rate);
        let id = scene.add(Ball::new([160.0, 230.0], 10.0).with_mass(1.0));
        comes_to_rest(&mut scene, |scene| {
            scene.apply_force(id, [1000.0, 0.0]).unwrap()
        });
        near_point(scene.position(id), [310.0, 230.0], 0.25);
    });
}

#[test]
fn weightless_lively_balls_that_a_force_presses_on_a_wall_rest() {
    seeds(12, |random| {
        let (count, pull) = (1 + random.below(4), random.scale(100.0, 3000.0));
        let row = (0..count).map(|place| Ball::new([200.0 + 25.0 * place as f32, 120.0], 10.0));
        let mut scene = Scene::walled()
            .with_rate(random.pick(&RATES))
            .with_balls(row);
        comes_to_rest(&mut scene, |scene| {
            scene.apply_field(|_| Vec2::new(pull, 0.0))
        });
    });
}

#[test]
fn weightless_lively_balls_that_the_pointer_presses_on_a_wall_rest() {
    seeds(12, |random| {
        let row = (0..1 + random.below(4))
            .map(|place| Ball::new([200.0 + 25.0 * place as f32, 120.0], 10.0));
        let mut scene = Scene::walled()
            .with_rate(random.pick(&RATES))
            .with_balls(row);
        let (held, ball) = scene.balls().next().unwrap();
        scene.grab(held, ball.position()).unwrap();
        scene
            .pull_to([random.uniform(315.0, 400.0), 120.0])
            .unwrap();
        comes_to_rest(&mut scene, |_| {});
    });
}

#[test]
fn a_ball_that_is_pulled_over_a_wrapping_edge_rests_beyond_it() {
    each(RATES, |rate| {
        let mut scene = Scene::open().with_bounds(SIZE, Edges::Wrap).with_rate(rate);
        let id = scene.add(Ball::new([300.0, 50.0], 10.0));
        scene.grab(id, [295.0, 50.0]).unwrap();
        scene.pull_to([318.0, 50.0]).unwrap();
        scene.run_for(1.0);
        for ball in scene.track(id, 5.0) {
            near_point(ball.position(), [323.0 - 320.0, 50.0], 0.1);
            at_most(ball.velocity().length(), 1.0);
        }
    });
}

#[test]
fn on_a_table_rolling_resistance_holds_a_ball_against_a_weaker_spring() {
    seeds(20, |random| {
        let (frame, resistance) = (Frame::any(random), random.scale(20.0, 400.0));
        let (mut scene, hertz) = (frame.scene(random, 0.0), random.scale(0.3, 2.0));
        let stretch = random.uniform(0.2, 0.9) * resistance / (TAU * hertz).powi(2);
        let ball = frame.ball(random, [50.0 + stretch, 0.0], 5.0, [0.0; 2]);
        let id = scene.add(ball.with_rolling_resistance(resistance));
        scene.tie(Link::spring(id, frame.origin, 50.0, hertz, 0.0));
        scene.run_for(10.0);
        near_point(scene.position(id), ball.position(), 0.05);
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn on_a_table_rolling_resistance_stops_a_tethered_ball_as_it_does_a_free_one() {
    each(RATES, |rate| {
        let mut scene = Scene::open().with_rate(rate);
        let ball = elastic([100.0, 0.0], 5.0).with_velocity([0.0, 100.0]);
        let id = scene.add(ball.with_rolling_resistance(50.0));
        scene.join(id, Vec2::ZERO, Link::rod);
        scene.run_for(4.0);
        // It covers v²/2a = 100 px, which is one radian.
        near_point(scene.position(id), Vec2::from_angle(1.0, 100.0), 0.5);
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn drag_does_not_change_how_far_a_spring_sags() {
    seeds(20, |random| {
        let (drag, hertz) = (random.pick(&[5.0, 20.0, 60.0]), random.uniform(1.0, 3.0));
        let mut scene = Scene::open()
            .with_rate(random.pick(&RATES))
            .with_gravity([0.0, 500.0]);
        let mut ball = dead([0.0, 50.0], 5.0);
        if random.chance(0.5) {
            scene.set_drag(drag).unwrap();
        } else {
            ball = ball.with_drag(drag);
        }
        let id = scene.add(ball);
        scene.set_sleep(false);
        scene.tie(Link::spring(id, Vec2::ZERO, 50.0, hertz, 0.0));
        scene.run_for(15.0);
        // The frequency is promised to 1%, and the sag is g/ω².
        let sag = 500.0 / (TAU * hertz).powi(2);
        near(scene.position(id).y - 50.0, sag, 0.02 * sag);
    });
}

#[test]
fn a_row_that_is_pushed_over_a_table_has_the_speed_of_the_paddle() {
    each([(300.0, 0.0), (0.0, 5.0)], |(resistance, drag)| {
        let row = (0..8).map(|place| dead([11.0 + 12.0 * place as f32, 0.0], 6.0));
        let row = row.map(|ball| ball.with_rolling_resistance(resistance).with_drag(drag));
        let mut scene = Scene::open().with_balls(row);
        scene.build(Obstacle::rect([0.0, 0.0], [10.0, 100.0]).with_velocity([60.0, 0.0]));
        scene.run_for(3.0);
        for ball in scene.all() {
            near_point(ball.velocity(), [60.0, 0.0], 0.1);
        }
    });
}

#[test]
fn a_perfect_bounce_takes_nothing_from_what_drag_leaves() {
    seeds(20, |random| {
        let ball = elastic([random.uniform(250.0, 300.0), 100.0], 5.0).with_drag(3.0);
        let mut scene = Scene::walled().with_rate(random.step_rate());
        let end = scene.launch(ball.with_velocity([400.0, 0.0]), 1.0);
        near(end.velocity().x / 400.0, -f32::exp(-3.0), 1e-5);
    });
}

#[test]
fn a_bouncy_ball_that_a_paddle_pushes_over_a_table_comes_to_rest_on_it() {
    seeds(20, |random| {
        let (speed, resistance) = (random.uniform(20.0, 130.0), random.uniform(100.0, 400.0));
        let mut scene = Scene::open();
        scene.build(Obstacle::rect([0.0, 0.0], [10.0, 100.0]).with_velocity([speed, 0.0]));
        let ball = Ball::new([12.0, 0.0], 6.0).with_rolling_resistance(resistance);
        // Its bounces are over after 2·speed·e/(resistance·(1 − e)), which is at most 10.4 s.
        near_point(scene.launch(ball, 12.0).velocity(), [speed, 0.0], 0.1);
    });
}
