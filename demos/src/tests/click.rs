use std::collections::HashSet;

use carom::Vec2;
use carom::overlap::Rect;

use super::player::CLICK;
use super::{B, Player, assert_near};

const PANELS: [[u32; 2]; 2] = [[320, 240], [600, 400]];

#[test]
fn a_click_adds_a_ball_at_60_on_each_axis_and_25_from_the_edges() {
    for panel in PANELS {
        let [right, bottom] = panel.map(|side| side as f32);
        let (mut player, mut ways) = (Player::on("click", panel, false), HashSet::new());
        for (seed, (point, centre)) in (0..30).zip(
            [
                ([250.0, 60.0], [250.0, 60.0]),
                ([0.0, 3.0], [25.0, 25.0]),
                ([right, bottom], [right - 25.0, bottom - 25.0]),
            ]
            .into_iter()
            .cycle(),
        ) {
            assert!(player.app.open("click", seed));
            player.wait(1);
            player.point_at(point);
            player.hold(&[CLICK], 1);
            let [_, _, new] = player.bodies()[..] else {
                panic!("it opens with two")
            };
            assert_eq!((new.position, new.radius), (Vec2::from(centre), 20.0));
            assert_eq!([new.velocity.x.abs(), new.velocity.y.abs()], [60.0; 2]);
            ways.insert([new.velocity.x > 0.0, new.velocity.y > 0.0]);
        }
        assert_eq!(ways.len(), 4);
    }
}

#[test]
fn an_eleventh_is_refused_and_b_makes_room() {
    let mut player = Player::new("click");
    (0..8).for_each(|_| player.click_at([100.0, 100.0]));
    player.assert_shows(&["10 of 10"]);
    let colours: HashSet<_> = player.picture().discs().map(|(_, colour)| colour).collect();
    assert!(colours.len() > 7);
    player.click_at([250.0, 200.0]);
    assert_eq!(player.bodies().len(), 10);
    player.assert_shows(&["10 is the most"]);
    player.tap(B);
    player.assert_shows(&["9 of 10"]);
}

#[test]
fn ten_clicks_on_one_spot_never_overlap_keep_their_energy_and_never_cling_to_an_edge() {
    for panel in PANELS {
        for spot in [[150.0, 120.0], [0.0, 0.0]] {
            let mut player = Player::on("click", panel, false);
            (0..8).for_each(|_| player.click_at(spot));
            let room = Rect::from_corner(Vec2::ZERO, panel.map(|side| side as f32)).inset(20.0);
            let mut frames_at_edge = [0; 10];
            for _ in 0..3600 {
                player.wait(1);
                assert!(player.deepest_overlap() < 0.1);
                for (body, frames) in player.bodies().iter().zip(&mut frames_at_edge) {
                    assert!(room.inset(-0.05).contains(body.position));
                    *frames = if room.inset(0.1).contains(body.position) {
                        0
                    } else {
                        *frames + 1
                    };
                    assert!(*frames < 60);
                }
            }
            let squares: f32 = player
                .bodies()
                .iter()
                .map(|body| body.velocity.length_squared())
                .sum();
            assert_near(squares / (10.0 * 2.0 * 60.0 * 60.0), 1.0, 0.01);
        }
    }
}
