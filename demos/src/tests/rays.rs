use carom::overlap::Rect;
use carom::random::Random;
use carom::{Filter, Vec2};

use super::{A, B, Player, Shape, assert_at, assert_near};
use crate::palette::CYAN;

/// From the lamp on. With the beam alone, the only other lines are the cursor's four.
fn beam(player: &Player) -> Vec<[Vec2; 2]> {
    let lines = player
        .picture()
        .0
        .into_iter()
        .rev()
        .filter_map(|(shape, _)| match shape {
            Shape::Line(ends) => Some(ends),
            _ => None,
        });
    lines.skip(4).collect()
}

fn points_of(player: &Player, obstacle: usize) -> Vec<Vec2> {
    let world = player.world();
    let (id, _) = world.obstacles().nth(obstacle).unwrap();
    world.obstacle_points(id).unwrap().collect()
}

#[test]
fn the_beam_is_aimed_and_leaves_a_wall_at_the_angle_that_it_came() {
    let mut player = Player::new("rays");
    player.point_at([60.0, 60.0]);
    player.tap(B);
    let legs = beam(&player);
    let [first, second] = [0, 1].map(|leg| (legs[leg][1] - legs[leg][0]).normalise());
    assert_at(
        first,
        (Vec2::new(60.0, 60.0) - legs[0][0]).normalise(),
        1e-4,
    );
    assert_near(legs[0][1].y, points_of(&player, 0)[0].y, 0.01);
    assert_at(second, [first.x, -first.y], 1e-4);
}

#[test]
fn the_beam_never_sticks_to_a_surface_or_leaks_at_a_corner() {
    for panel in [[320, 240], [600, 400]] {
        let (mut player, mut random) = (Player::on("rays", panel, false), Random::new(1));
        player.tap(B);
        let walls = points_of(&player, 0);
        let room = Rect {
            min: walls[0],
            max: walls[2],
        };
        let corners = [walls, points_of(&player, 1), points_of(&player, 3)].concat();
        let near_corners = corners.iter().flat_map(|&corner| {
            (-20..=20).map(move |step| corner + Vec2::new(step as f32 * 2e-5, 0.0))
        });
        for target in near_corners.chain((0..2000).map(|_| random.point_in(room))) {
            player.point_at(target);
            player.wait(1);
            let legs = beam(&player);
            assert_eq!(legs.len(), 8, "it leaks when aimed at {target:?}");
            let short = legs.iter().filter(|[from, to]| from.distance(*to) < 0.01);
            assert!(
                short.count() <= 4,
                "it sticks when aimed at {target:?}: {legs:?}"
            );
            for [from, to] in legs
                .into_iter()
                .filter(|[from, to]| from.distance(*to) > 1.0)
            {
                assert!(room.inset(-0.01).contains(to));
                let middle = from.lerp(to, 0.5);
                let world = player.world();
                let onward = world.cast_ray(middle, to - from, f32::INFINITY, Filter::new());
                let reached = onward.unwrap().unwrap().distance();
                assert!(
                    reached < middle.distance(to) + 1.0
                        || corners.iter().any(|corner| corner.distance(to) < 0.01),
                    "{from:?} to {to:?} is inside a shape"
                );
            }
        }
    }
}

#[test]
fn the_missile_turns_at_2_rad_a_second_and_shows_its_side_and_circle() {
    for (target, side, sign) in [
        ([300.0, 200.0], "target right", 1.0),
        ([2.0, 230.0], "target left", -1.0),
    ] {
        let mut player = Player::new("rays");
        player.point_at(target);
        let start = player.body(0);
        player.wait(30);
        let missile = player.body(0);
        assert_at(missile.velocity, start.velocity.rotate(sign), 0.1);
        player.assert_shows(&[side, "radius 50"]);
        let picture = player.picture();
        let Some(Shape::Ring(circle)) = picture.inked(CYAN).next() else {
            panic!("no circle")
        };
        assert_at(
            circle.centre,
            start.position + Vec2::new(50.0 * sign, 0.0),
            0.1,
        );
        player.hold(&[A], 1);
        assert_at(player.body(0).position, start.position, 2.0);
    }
}

#[test]
fn the_missile_flies_straight_once_it_faces_the_target_and_reaches_it() {
    let mut player = Player::new("rays");
    player.point_at([280.0, 100.0]);
    player.wait(90);
    player.assert_shows(&["target ahead"]);
    player.wait_until(120, |player| {
        player.body(0).position.distance(Vec2::new(280.0, 100.0)) < 4.0
    });
}
