use carom::{Event, Thing, Vec2};

use super::{B, Player, assert_near};

#[test]
fn mixed_sizes_fall_at_720_with_a_restitution_of_0_9() {
    let player = Player::new("collide");
    let mut radii: Vec<_> = player.balls().iter().map(|ball| ball.radius()).collect();
    radii.sort_by(f32::total_cmp);
    assert!(radii[radii.len() - 1] > 2.0 * radii[0]);
    assert!(player.deepest_overlap() < 0.0);
    assert_eq!(player.world().gravity(), Vec2::new(0.0, 720.0));
    assert!(player.balls().iter().all(|ball| ball.restitution() == 0.9));
}

#[test]
fn an_edge_gives_back_0_8() {
    let mut world = super::player::LeastWorld::new();
    let mut particles = carom::particles::Particles::<0>::new();
    assert!(
        crate::App::new(
            &mut world,
            &mut particles,
            carom_game::Setup::new([320, 240])
        )
        .open("collide", 1)
    );
    let hit = (0..60).find_map(|_| {
        world.step();
        core::iter::from_fn(|| world.next_event()).find_map(|event| match event {
            Event::Hit(hit) if matches!(hit.other(), Thing::Edge(_)) => Some(hit),
            _ => None,
        })
    });
    let hit = hit.unwrap();
    let mass = world.ball(hit.ball()).unwrap().mass();
    assert_near(
        hit.impulse() / (mass * hit.closing_speed()),
        1.0 + 0.8,
        0.001,
    );
}

#[test]
fn they_settle_with_no_overlap_and_b_tosses_them() {
    for panel in [[320, 240], [128, 64], [600, 400]] {
        let mut player = Player::on("collide", panel, false);
        player.wait_until(1800, |player| player.world().awake_count() == 0);
        assert!(player.deepest_overlap() < 0.5);
        player.hold(&[B], 1);
        let rising = player
            .balls()
            .into_iter()
            .filter(|ball| ball.velocity().y < -150.0);
        assert!(rising.count() > 12);
    }
}
