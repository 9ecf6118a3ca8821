//! Nets of hundreds of rods.

use carom::{Link, Vec2, World};

use crate::check::{at_most, each, near};
use crate::draw::RATES;
use crate::scene::{Scene, dead, span};

/// Hangs a square net of 10 px meshes from the knots of its top row that `is_pinned`, and lets it
/// swing down from a shear of `lean` radians.
fn hangs(knots: usize, rate: f32, lean: f32, is_pinned: impl Fn(usize) -> bool) {
    let mut scene = Scene::in_world(Box::<World<256, 0, 512>>::default())
        .with_rate(rate)
        .with_gravity([0.0, 500.0]);
    let (across, down) = (Vec2::new(10.0, 0.0), Vec2::new(0.0, 10.0).rotate(lean));
    let mut ids = Vec::new();
    for index in 0..knots * knots {
        let (column, row) = (index % knots, index / knots);
        let position = across * column as f32 + down * row as f32;
        let id = scene.add(dead(position, 1.5).with_mask(0));
        if column > 0 {
            scene.join(id, ids[index - 1], Link::rod);
        }
        if row > 0 {
            scene.join(id, ids[index - knots], Link::rod);
        } else if is_pinned(column) {
            scene.join(id, position - down, Link::rod);
        }
        ids.push(id);
    }
    let (weight, mut lowest) = (500.0 * ids.len() as f32, f32::MAX);
    scene.record(3.0, |scene| {
        for (_, link) in scene.links() {
            near(span(scene, link.ends()), 10.0, 0.25);
        }
        let height = scene.energy() / weight;
        lowest = lowest.min(height);
        at_most(height - lowest, 0.5);
    });
}

#[test]
fn a_curtain_of_ten_by_ten_keeps_its_lengths_and_gains_no_energy() {
    each(RATES, |rate| hangs(10, rate, 0.8, |_| true));
}

#[test]
fn a_curtain_of_sixteen_by_sixteen_keeps_its_lengths_and_gains_no_energy() {
    hangs(16, 30.0, 0.8, |_| true);
}

#[test]
fn a_cloth_of_ten_by_ten_hung_by_two_corners_keeps_its_lengths_and_gains_no_energy() {
    each(RATES, |rate| hangs(10, rate, 0.5, |column| column % 9 == 0));
}

#[test]
fn a_cloth_of_sixteen_by_sixteen_hung_by_two_corners_keeps_its_lengths_and_gains_no_energy() {
    hangs(16, 60.0, 0.5, |column| column % 15 == 0);
}
