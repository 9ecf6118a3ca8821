use carom::particles::Particles;
use carom::{Vec2, World, WorldView};
use carom_display::Shapes;
use carom_game::{Game, Setup};
use embedded_graphics::pixelcolor::Rgb565;

use super::player::{Body, CLICK};
use super::{A, LEFT, Player, assert_at};
use crate::App;

fn open_in(world: &'static mut WorldView, panel: [u32; 2]) -> Player {
    let particles = Box::leak(Box::new(Particles::<0>::new()));
    let mut app = App::new(world, particles, Setup::new(panel));
    assert!(app.open("tumble", 1));
    Player::of(app)
}

#[test]
fn it_has_as_many_balls_as_the_world_holds_up_to_1000_and_they_start_apart() {
    for panel in [[320, 240], [240, 240], [128, 64], [600, 400]] {
        let worlds: [(&mut WorldView, usize); 3] = [
            (&mut **Box::leak(Box::new(World::<1200>::new())), 1000),
            (&mut **Box::leak(Box::new(World::<175>::new())), 175),
            (&mut **Box::leak(Box::new(World::<2>::new())), 2),
        ];
        for (world, count) in worlds {
            let player = open_in(world, panel);
            assert_eq!(player.bodies().len(), count);
            assert!(player.deepest_overlap() < 0.0, "{count} on {panel:?}");
            assert_eq!(
                player
                    .app
                    .draw(&mut Shapes::<Rgb565, { App::slots(1200) }>::new()),
                Ok(())
            );
        }
    }
}

#[test]
fn gravity_turns_once_in_eight_seconds_and_the_balls_follow() {
    let mut player = Player::new("tumble");
    for way in [[1.0, 0.0], [0.0, -1.0], [-1.0, 0.0], [0.0, 1.0]].map(Vec2::from) {
        player.wait(120);
        assert_at(player.world().gravity(), way * 360.0, 0.1);
        let lead = |body: &Body| (body.position - Vec2::new(160.0, 120.0)).dot(way);
        assert!(player.bodies().iter().map(lead).sum::<f32>() > 0.0);
    }
}

#[test]
fn gravity_follows_tilt_unless_the_stick_or_a_click_points_it() {
    let mut player = Player::new("tumble");
    player.input.tilt = Some(Vec2::new(0.5, 0.25));
    player.wait(1);
    assert_at(player.world().gravity(), [180.0, 90.0], 0.01);
    player.hold(&[LEFT], 1);
    player.wait(180);
    assert_at(player.world().gravity(), [-360.0, 0.0], 0.01);
    player.wait(1);
    assert_at(player.world().gravity(), [180.0, 90.0], 0.01);
    player.point_at([160.0, 20.0]);
    player.hold(&[CLICK], 1);
    assert_at(player.world().gravity(), [0.0, -360.0], 0.01);
}

#[test]
fn a_stirs_them_clockwise() {
    let mut player = Player::new("tumble");
    player.input.tilt = Some(Vec2::ZERO);
    player.hold(&[A], 15);
    let is_clockwise =
        |body: &&Body| (body.position - Vec2::new(160.0, 120.0)).cross(body.velocity) > 0.0;
    assert!(player.bodies().iter().filter(is_clockwise).count() > 20);
}
