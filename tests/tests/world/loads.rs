//! Heavy things that land on light ones which are linked or joined.

use carom::{Ball, BallId, Body, Joint, Link, Obstacle, Thing, Vec2};

use crate::bodies::{block, springy};
use crate::check::{at_least, at_most, each, greatest, near, seeds};
use crate::scene::{Scene, dead};

const RATES: [f32; 3] = [30.0, 60.0, 120.0];
/// The sags of a bridge, as the slope at its ends.
const SAGS: [f32; 2] = [0.0, 0.6];
const BEAD: f32 = 3.0;

/// The corners of a bridge of `count` equal pieces that hangs from y = 120, about x = 160.
fn arc(count: u32, length: f32, sag: f32) -> Vec<Vec2> {
    let mut corners = vec![Vec2::ZERO];
    for piece in 0..count {
        let slope = sag * (1.0 - (2 * piece + 1) as f32 / count as f32);
        corners.push(corners[piece as usize] + Vec2::from_angle(slope, length));
    }
    let start = Vec2::new(160.0 - 0.5 * corners[count as usize].x, 120.0);
    corners.into_iter().map(|corner| start + corner).collect()
}

/// 19 beads of mass 1, on 20 ropes of 6.5 px.
fn rope_bridge(scene: &mut Scene, sag: f32) -> Vec<BallId> {
    let corners = arc(20, 6.5, sag);
    let beads: Vec<_> = (corners[1..20].iter())
        .map(|&corner| scene.add(dead(corner, BEAD).with_mass(1.0)))
        .collect();
    let mut last = Thing::from(corners[0]);
    for &bead in &beads {
        scene.join(bead, last, Link::rope);
        last = bead.into();
    }
    scene.join(beads[18], corners[20], Link::rope);
    beads
}

/// 10 hinged planks of mass 1.
fn plank_bridge(scene: &mut Scene, sag: f32) {
    let (corners, mut last) = (arc(10, 16.0, sag), None);
    for ends in corners.windows(2) {
        let plank = block((ends[0] + ends[1]) * 0.5, [16.0, 4.0]).with_mass(1.0);
        let plank = scene.put(plank.with_angle((ends[1] - ends[0]).angle()));
        scene.fit(Joint::hinge(plank, last, ends[0]));
        last = Some(plank);
    }
    scene.fit(Joint::hinge(last.unwrap(), None, corners[10]));
}

/// How far something that falls through these heights comes up again.
fn rebound(heights: &[f32]) -> f32 {
    let mut lowest = f32::MIN;
    greatest(heights.iter().map(|&y| {
        lowest = lowest.max(y);
        lowest - y
    }))
}

/// Drops a ball or a crate of mass 100 from y = 50 on a bridge of mass `bridge`. The bridge snaps taut
/// with no bounce, so all that can lift the load again is the bridge's share of their energy.
fn is_caught(scene: &mut Scene, is_ball: bool, bridge: f32) {
    let heights = if is_ball {
        let load = scene.add(dead([160.7, 50.0], 13.0).with_mass(100.0));
        scene.record(4.0, |scene| scene.position(load).y)
    } else {
        let load = scene.put(block([160.7, 50.0], [26.0; 2]).with_mass(100.0));
        scene.record(4.0, |scene| scene.read(load).position().y)
    };
    let lowest = greatest(heights.iter().copied());
    // No bridge is long enough to sag past this.
    at_most(lowest, 140.0);
    at_most(
        rebound(&heights),
        (lowest - 50.0) * bridge / (bridge + 100.0),
    );
}

fn for_bridges(test: impl Fn(Scene, f32, bool)) {
    each(RATES, |rate| {
        each(SAGS, |sag| {
            each([true, false], |is_ball| {
                test(Scene::falling().with_rate(rate), sag, is_ball)
            })
        })
    });
}

#[test]
fn a_rope_bridge_catches_a_hundred_times_a_bead_and_keeps_its_length() {
    for_bridges(|mut scene, sag, is_ball| {
        let beads = rope_bridge(&mut scene, sag);
        is_caught(&mut scene, is_ball, 19.0);
        let spans = beads
            .windows(2)
            .map(|pair| scene.position(pair[0]).distance(scene.position(pair[1])));
        at_most(spans.sum::<f32>() / (18.0 * 6.5), 1.002);
        at_most(scene.deepest_overlap(), 0.5);
    });
}

#[test]
fn a_plank_bridge_catches_a_hundred_times_a_plank() {
    for_bridges(|mut scene, sag, is_ball| {
        plank_bridge(&mut scene, sag);
        is_caught(&mut scene, is_ball, 10.0);
        at_most(scene.widest_joint(), 0.1);
    });
}

#[test]
fn a_frame_of_rods_stops_a_ball_with_no_bounce_dead() {
    each(RATES, |rate| {
        each([3.0, 10.0, 30.0, 100.0], |mass| {
            let mut scene = Scene::falling().with_rate(rate);
            let corners = [
                [140.0, 236.0],
                [180.0, 236.0],
                [150.0, 200.0],
                [170.0, 200.0],
            ]
            .map(|corner| scene.add(dead(corner, 4.0).with_mass(1.0)));
            for (a, b) in [(0, 1), (0, 2), (1, 3), (2, 3), (0, 3)] {
                scene.join(corners[a], corners[b], Link::rod);
            }
            let load = scene.add(dead([160.0, 100.0], 14.0).with_mass(mass));
            let heights = scene.record(3.0, |scene| scene.position(load).y);
            at_most(rebound(&heights), 0.5);
            near(
                scene.position(load).y,
                200.0 - (18.0_f32.powi(2) - 100.0).sqrt(),
                0.25,
            );
            assert!(scene.all().iter().all(Ball::is_asleep));
        })
    });
}

#[test]
fn a_heavy_crate_slides_down_a_light_welded_ramp_as_friction_says() {
    each([0.2_f32, 0.7], |friction| {
        let (mut scene, slope) = (Scene::open().with_gravity([0.0, 500.0]), 0.4_f32);
        let lay = |body: Body<_>| body.with_angle(slope).with_friction(friction);
        let ramp = scene.put(lay(block(Vec2::ZERO, [400.0, 4.0]).with_mass(1.0)));
        scene.fit(Joint::weld(ramp, None, Vec2::ZERO));
        let start = Vec2::new(-50.0, -12.0).rotate(slope);
        let load = scene.put(lay(block(start, [20.0; 2]).with_mass(100.0)));
        scene.run_for(1.0);
        let acceleration = 500.0 * (slope.sin() - friction * slope.cos()).max(0.0);
        near(
            scene.read(load).position().distance(start),
            0.5 * acceleration,
            0.25,
        );
    });
}

#[test]
fn a_perfect_crate_bounces_off_a_light_welded_shelf_as_off_a_wall() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    let shelf = scene.put(springy(Vec2::ZERO, [80.0, 4.0]).with_mass(1.0));
    scene.fit(Joint::weld(shelf, None, Vec2::ZERO));
    let load = scene.put(springy([0.0, -112.0], [20.0; 2]).with_mass(100.0));
    let heights = scene.record(1.5, |scene| scene.read(load).position().y);
    near(rebound(&heights), 100.0, 1.0);
}

#[test]
fn a_stiff_trampoline_throws_a_heavy_ball_no_higher_than_it_fell_from() {
    seeds(12, |random| {
        let mut scene = Scene::open().with_gravity([0.0, 500.0]);
        let (corners, hertz) = (
            arc(24, 6.5, random.uniform(0.0, 1.0)),
            random.uniform(10.0, 30.0),
        );
        let mut last = Thing::from(corners[0]);
        for &corner in &corners[1..24] {
            let bead = scene.add(Ball::new(corner, BEAD).with_mass(1.0));
            scene.tie(Link::spring(bead, last, 6.5, hertz, 0.1));
            last = bead.into();
            if corner == corners[23] {
                scene.tie(Link::spring(bead, corners[24], 6.5, hertz, 0.1));
            }
        }
        let start = Vec2::new(random.uniform(150.0, 170.0), 60.0);
        let load = scene.add(Ball::new(start, 12.0).with_mass(100.0));
        // The height that its speed could take it to.
        let tops = scene.record(4.0, |scene| {
            scene.position(load).y - scene.velocity(load).length_squared() / 1000.0
        });
        at_least(-greatest(tops.iter().map(|top| -top)), start.y - 1.0);
    });
}

#[test]
fn a_stiff_spring_pulls_a_heavy_ball_no_deeper_into_a_light_plank() {
    each([3.0, 10.0, 100.0], |mass| {
        each([5.0, 10.0, 20.0], |hertz| {
            let mut scene = Scene::open().with_gravity([0.0, 500.0]);
            for x in [-30.0, 30.0] {
                scene.build(Obstacle::rect([x, 9.0], [10.0; 2]));
            }
            scene.put(block([0.0, 2.0], [80.0, 4.0]).with_mass(1.0));
            let ball = scene.add(dead([0.0, -4.0], 4.0).with_mass(mass));
            scene.tie(Link::spring(ball, [0.0, 50.0], 0.0, hertz, 0.5));
            scene.run_for(3.0);
            near(scene.position(ball).y, -4.0, 0.5);
        })
    });
}
