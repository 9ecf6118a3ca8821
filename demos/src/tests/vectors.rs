use carom::Vec2;

use super::player::CLICK;
use super::{A, DOWN, LEFT, Player, RIGHT, Shape, UP, assert_at, assert_near};
use crate::palette::{BLUE, GREEN, Ink, PURPLE, RED};

/// From tail to tip, on the panel.
fn arrow(player: &Player, ink: Ink) -> Vec2 {
    let [tail, tip] = player.picture().arrows(ink)[0];
    tip - tail
}

#[test]
fn draws_four_arrows_with_y_up_and_b_head_to_tail() {
    let player = Player::new("vectors");
    let zoom = arrow(&player, BLUE).length() / 50.0;
    let expected = [
        (BLUE, [30.0, -40.0]),
        (GREEN, [70.0, 20.0]),
        (RED, [100.0, -20.0]),
        (PURPLE, [-40.0, -60.0]),
    ];
    for (ink, on_screen) in expected {
        assert_at(arrow(&player, ink) / zoom, on_screen, 1e-3);
    }
    let picture = player.picture();
    let heads = [BLUE, RED].map(|ink| picture.arrows(ink)[0][1]);
    assert!(
        picture
            .inked(GREEN)
            .any(|shape| *shape == Shape::Line(heads))
    );
}

#[test]
fn shows_lengths_dot_and_cross() {
    // 30·70 − 40·20, and −30·20 − 40·70.
    let products = ["dot 1300", "cross -3400"];
    let player = Player::new("vectors");
    player.assert_shows(&[
        "A (30, 40)",
        "B (70, -20)",
        "A+B (100, 20)",
        "A-B (-40, 60)",
    ]);
    player.assert_shows(&["length 50.0", "length 72.8", "length 102.0", "length 72.1"]);
    player.assert_shows(&products);
    Player::on("vectors", [128, 64], true).assert_shows(&products);
}

#[test]
fn keys_move_each_component_by_one_and_stop_at_100() {
    let mut player = Player::new("vectors");
    player.tap(RIGHT);
    player.tap(UP);
    player.assert_shows(&["A (31, 41)"]);
    player.hold(&[RIGHT, UP], 200);
    player.tap(A);
    player.hold(&[LEFT, DOWN], 300);
    player.assert_shows(&["A (100, 100)", "B (-100, -100)", "A-B (200, 200)"]);
    for tip in player.bodies().iter().map(|body| body.position) {
        assert!(
            tip.x < 320.0 && (15.0..240.0).contains(&tip.y),
            "{tip:?} is out of sight"
        );
    }
}

#[test]
fn a_drag_takes_the_nearest_tip_with_it() {
    let mut player = Player::on("vectors", [240, 240], false);
    let [origin, tip] = player.picture().arrows(GREEN)[0];
    player.point_at(tip);
    player.hold(&[CLICK], 1);
    player.point_at(origin.lerp(tip, -0.5));
    player.hold(&[CLICK], 30);
    player.assert_shows(&["A (30, 40)", "B (-35, 10)"]);
    player.point_at([0.0, 240.0]);
    player.hold(&[CLICK], 1);
    player.assert_shows(&["B (-100, -100)"]);
}

#[test]
fn in_space_the_cross_product_stands_still_while_its_factors_turn() {
    let mut player = Player::new("vectors-3d");
    // sin 70° and cos 70°.
    player.assert_shows(&["angle 70°", "|A×B| 0.94", "dot 0.34"]);
    let [a, product] = [BLUE, RED].map(|ink| arrow(&player, ink));
    player.wait(120);
    assert!(arrow(&player, BLUE).distance(a) > 20.0);
    assert_at(arrow(&player, RED), product, 1e-3);
    assert_near(product.x, 0.0, 1e-3);
    player.tap(A);
    assert_at(arrow(&player, RED), -product, 1e-3);
    player.hold(&[RIGHT], 17);
    player.assert_shows(&["|B×A| 1.00"]);
}
