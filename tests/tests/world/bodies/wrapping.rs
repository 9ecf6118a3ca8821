//! Joints in a world that wraps.

use carom::{Edges, Joint, Vec2};

use super::block;
use crate::check::{each, near, near_point};
use crate::saves::saved;
use crate::scene::Scene;

#[test]
fn a_long_tow_follows_its_ship_round_the_world_and_into_a_save() {
    each([Joint::rod, Joint::rope], |tow| {
        let [wrapped, open] = [Edges::Wrap, Edges::Open].map(|edges| {
            let mut scene = Scene::open().with_bounds([128.0, 64.0], edges);
            let cargo = scene.put(block([60.0, 10.0], [6.0, 6.0]));
            let ship = scene.put(block([60.0, 50.0], [6.0, 6.0]).with_velocity([10.0, 90.0]));
            let id = scene.fit(tow(ship, [60.0, 50.0], cargo, 40.0));
            scene.record(3.0, |scene| {
                let bytes = saved(&**scene);
                scene.load(&bytes).unwrap();
                let [own, far] = scene.joint(id).unwrap().anchors();
                own - far
            })
        });
        for (wrapped, open) in wrapped.into_iter().zip(open) {
            near_point(wrapped, open, 0.1);
        }
    });
}

#[test]
fn a_slider_reaches_a_limit_that_is_over_half_the_world_away() {
    let mut scene = Scene::open().with_bounds([100.0, 100.0], Edges::Wrap);
    let bead = scene.put(block([50.0, 50.0], [6.0, 6.0]).with_velocity([60.0, 0.0]));
    let rail = Joint::slider(bead, None, [50.0, 50.0], [1.0, 0.0]).with_limits(0.0, 80.0);
    let rail = scene.fit(rail);
    scene.run_for(2.0);
    near(scene.joint(rail).unwrap().travel(), 80.0, 0.05);
    near_point(scene.read(bead).position(), [30.0, 50.0], 0.05);

    scene.set_position(bead, Vec2::new(50.0, 50.0)).unwrap();
    near(scene.joint(rail).unwrap().travel(), 0.0, 0.05);
}
