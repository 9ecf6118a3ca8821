//! Piles that are deep, long, endless, upside down or of very different sizes.

use carom::{Axis, Ball, Edges, Obstacle, Vec2};

use crate::check::{at_least, at_most, each, greatest, near, near_point, seeds};
use crate::draw::{Draw, RATES};
use crate::scene::{Scene, dead, elastic, heap};

fn trough(width: f32, rate: f32) -> Scene {
    Scene::open()
        .with_bounds([width, 400.0], Edges::Bounce)
        .with_gravity([0.0, 500.0])
        .with_rate(rate)
}

#[test]
fn a_deep_heap_with_no_bounce_stays_down_when_it_lands() {
    seeds(9, |random| {
        let (rows, fall) = (10 + random.below(15), random.uniform(20.0, 150.0));
        let ball = dead(Vec2::ZERO, 4.0).with_friction(random.pick(&[0.0, 0.1, 0.5]));
        let mut scene =
            trough(48.0, random.pick(&RATES)).with_balls(heap(6, rows, [0.0, 400.0 - fall], ball));
        let (weight, full) = (500.0 * scene.ball_count() as f32, scene.energy());
        scene.run_for((fall / 250.0).sqrt() + 0.1);
        let rise = |scene: &mut Scene| fall + (scene.energy() - full) / weight;
        at_most(greatest(scene.record(1.5, rise)), 1.0);
    });
}

#[test]
fn a_pile_between_wrapping_edges_sleeps_once_drag_has_stopped_it_rolling() {
    seeds(8, |random| {
        let mut scene = trough(100.0, random.pick(&RATES))
            .with_bounds([100.0, 400.0], Edges::Bounce.with_wrap(Axis::X));
        scene.set_drag(0.5).unwrap();
        for place in 0..60 {
            let position = [
                5.0 + 10.0 * (place % 10) as f32,
                390.0 - 10.0 * (place / 10) as f32,
            ];
            let ball = Ball::new(position, random.uniform(3.5, 4.9));
            scene.add(ball.with_velocity(random.point(30.0)));
        }
        // Drag alone leaves e⁻¹⁵ of any speed.
        scene.run_for(30.0);
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn a_pile_with_radii_of_twenty_to_one_sleeps() {
    seeds(8, |random| {
        let mut scene = trough(130.0, random.pick(&RATES));
        scene.set_drag(0.5).unwrap();
        for level in 0..3 {
            let y = 395.0 - 80.0 * level as f32;
            scene.add(Ball::new([random.uniform(31.0, 99.0), y - 40.0], 30.0));
            for place in 0..15 {
                let ball = Ball::new([8.0 + 8.0 * place as f32, y], random.scale(1.5, 3.9));
                scene.add(ball.with_velocity(random.point(30.0)));
            }
        }
        scene.run_for(30.0);
        at_most(scene.deepest_overlap(), 0.5);
        assert_eq!(scene.awake_count(), 0);
    });
}

#[test]
fn a_balloon_that_lies_against_one_a_hundredth_of_its_mass_sleeps() {
    let cases = RATES.map(|rate| [(rate, -1.0), (rate, 1.0)]).concat();
    each(cases, |(rate, light_scale)| {
        let light = Ball::new([50.0, 10.0], 10.0).with_mass(1.0);
        let heavy = Ball::new([50.0, 30.0], 10.0).with_mass(100.0);
        let balls = [
            light.with_gravity_scale(light_scale),
            heavy.with_gravity_scale(-1.0),
        ];
        let mut scene = trough(100.0, rate).with_balls(balls);
        scene.run_for(5.0);
        for (before, after) in balls.iter().zip(scene.all()) {
            near_point(after.position(), before.position(), 0.5);
        }
        assert_eq!(scene.awake_count(), 0);
    });
}

/// Three rows that are 600 px long, whose far half sleeps while a ball spins on the near end.
fn long_pile(rate: f32) -> Scene {
    let ball = dead(Vec2::ZERO, 5.0);
    let mut scene = trough(600.0, rate).with_balls(heap(60, 3, [0.0, 400.0], ball));
    // With no friction it spins for ever.
    let top = scene.add(dead([20.0, 368.0], 5.0).with_spin(5.0));
    scene.run_for(5.0);
    let stirs = |ball: &Ball| ball.position().x > 300.0 && !ball.is_asleep();
    assert!(!scene.get(top).is_asleep() && !scene.all().iter().any(stirs));
    scene
}

#[test]
fn the_sleeping_half_of_a_long_pile_falls_with_the_rest_when_the_floor_goes() {
    each(RATES, |rate| {
        let mut scene = long_pile(rate);
        let (before, size) = (scene.all(), scene.size());
        scene.set_bounds(size, Edges::Open).unwrap();
        scene.run_for(0.5);
        for (before, after) in before.iter().zip(scene.all()) {
            if before.position().x > 300.0 {
                near(after.position().y - before.position().y, 500.0 / 8.0, 0.5);
            }
        }
    });
}

#[test]
fn the_sleeping_half_of_a_long_pile_sinks_into_a_hole_that_is_dug_in_it() {
    each(RATES, |rate| {
        let mut scene = long_pile(rate);
        let above = scene.ball_at([505.0, 377.7]).unwrap();
        let is_dug = |place: Vec2| (place.x - 505.0).abs() < 32.0 && place.y > 382.0;
        for (id, ball) in scene.balls().collect::<Vec<_>>() {
            if is_dug(ball.position()) {
                scene.remove_ball(id).unwrap();
            }
        }
        scene.run_for(2.0);
        at_least(scene.position(above).y, 385.0);
    });
}

#[test]
fn a_long_sleeping_row_gives_way_to_a_push_at_one_end_however_slow() {
    seeds(12, |random| {
        let (count, speed) = (20 + random.below(30), random.scale(0.3, 30.0));
        let row = (0..count).map(|place| dead([25.0 + 10.0 * place as f32, 395.0], 5.0));
        let mut scene = trough(2000.0, random.pick(&RATES)).with_balls(row);
        scene.run_for(1.0);
        assert_eq!(scene.awake_count(), 0);
        scene.build(Obstacle::rect([15.0, 390.0], [10.0, 40.0]).with_velocity([speed, 0.0]));
        scene.run_for(20.0 / speed.max(2.0));
        at_most(scene.deepest_overlap(), 0.5);
        let last = scene.all()[count as usize - 1];
        at_least(last.velocity().x, 0.95 * speed);
    });
}

#[test]
fn a_blow_passes_from_the_restless_end_of_a_row_to_the_end_that_sleeps() {
    each(RATES, |rate| {
        let mut scene = trough(2000.0, rate);
        let row: Vec<_> = (0..20)
            .map(|place| scene.add(elastic([105.0 + 10.0 * place as f32, 395.0], 5.0)))
            .collect();
        // With no friction it spins for ever, and disturbs nothing.
        scene.set_spin(row[0], 5.0).unwrap();
        scene.run_for(3.0);
        assert!(scene.get(row[19]).is_asleep() && !scene.get(row[0]).is_asleep());
        scene.launch(elastic([50.0, 395.0], 5.0).with_velocity([200.0, 0.0]), 1.0);
        near_point(scene.velocity(row[19]), [200.0, 0.0], 2.0);
    });
}
