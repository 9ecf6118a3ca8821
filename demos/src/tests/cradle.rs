use carom::{LinkKind, Thing, Vec2};

use super::player::CLICK;
use super::{B, Player, assert_at, assert_near};

const WEIGHT: usize = 13;
const SPRUNG: usize = 14;

#[test]
fn as_many_balls_swing_out_as_were_lifted() {
    let mut player = Player::new("cradle");
    for lifted in 1..=3 {
        let swings = |player: &Player| -> Vec<f32> {
            (0..5)
                .map(|number| player.balls()[number].position().x - (70.0 + 20.0 * number as f32))
                .collect()
        };
        let reach = -swings(&player)[0];
        // Half of the period, 2π·√(100 / 720) s.
        player.wait(71);
        for (number, swing) in swings(&player).into_iter().enumerate() {
            assert_near(swing, if number < 5 - lifted { 0.0 } else { reach }, 3.0);
        }
        player.hold(&[B], 1);
    }
}

#[test]
fn the_spring_swings_once_a_second() {
    let mut player = Player::new("cradle");
    let mut frames_to_next_low = || {
        player.wait_until(60, |player| player.body(SPRUNG).velocity.y > 0.0)
            + player.wait_until(60, |player| player.body(SPRUNG).velocity.y < 0.0)
    };
    frames_to_next_low();
    assert_near(
        (0..4).map(|_| frames_to_next_low()).sum::<u32>() as f32,
        240.0,
        3.0,
    );
}

#[test]
fn the_weight_follows_a_grab_on_any_panel_and_the_rope_holds() {
    for panel in [[320, 240], [128, 64], [600, 400]] {
        let mut player = Player::on("cradle", panel, false);
        let weight = player.body(WEIGHT);
        player.point_at(weight.position);
        player.hold(&[CLICK], 1);
        let goal = weight.position + Vec2::new(-5.0, -5.0) * weight.radius;
        player.point_at(goal);
        player.hold(&[CLICK], 40);
        assert_at(player.body(WEIGHT).position, goal, 0.3 * weight.radius);
        player.wait(120);
        let world = player.world();
        for (_, link) in world
            .links()
            .filter(|(_, link)| link.kind() == LinkKind::Rope)
        {
            let [from, to] = link.ends().map(|end| match end {
                Thing::Ball(id) => world.ball(id).unwrap().position(),
                Thing::Point(point) => point,
                _ => unreachable!(),
            });
            assert!(from.distance(to) < 1.03 * link.length());
        }
    }
}

#[test]
fn under_a_light_load_the_rope_is_as_long_with_fewer_links() {
    let ropes = |player: Player| -> Vec<f32> {
        let links = player.world().links().map(|(_, link)| link);
        let ropes = links.filter(|link| link.kind() == LinkKind::Rope);
        ropes.map(|rope| rope.length()).collect()
    };
    assert_eq!(ropes(Player::new("cradle")), [14.0; 9]);
    assert_eq!(ropes(Player::lightly("cradle")), [63.0; 2]);
}
