use carom::Vec2;
use carom_display::{Renderer, Shapes};
use carom_game::Game;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;

use super::Player;

fn pixels(player: &Player, size: [u32; 2]) -> SimulatorDisplay<Rgb888> {
    let (mut shapes, mut panel) = (Shapes::<_, 300>::new(), SimulatorDisplay::new(size.into()));
    player.app.draw(&mut shapes).unwrap();
    let (mut renderer, buffer) = (Renderer::<_, 300>::new(), &mut [Rgb888::BLACK; 600]);
    renderer
        .present(&shapes, Rgb888::CSS_GRAY, buffer, &mut panel)
        .unwrap();
    panel
}

#[test]
fn a_border_of_one_pixel_and_four_corners_mark_the_very_edge() {
    for (size, one_bit) in [
        ([128, 64], true),
        ([240, 135], false),
        ([240, 240], false),
        ([600, 400], false),
    ] {
        let panel = pixels(&Player::on("test-card", size, one_bit), size);
        let whole = Rectangle::new(Point::zero(), size.into());
        let is_lit = |point| panel.get_pixel(point) == Rgb888::WHITE;
        assert!(
            whole
                .points()
                .filter(|&point| !whole.offset(-1).contains(point))
                .all(is_lit)
        );
        let [right, bottom] = size.map(|side| side as i32 - 2);
        for corner in [(1, 1), (right, 1), (1, bottom), (right, bottom)] {
            assert!(is_lit(corner.into()), "{corner:?} at {size:?}");
        }
        for inside in [
            (1, bottom / 2),
            (right, bottom / 2),
            (right / 2, 1),
            (right / 2, bottom),
        ] {
            assert!(!is_lit(inside.into()), "{inside:?} at {size:?}");
        }
    }
}

#[test]
fn each_colour_is_pure_and_above_its_name() {
    let player = Player::new("test-card");
    let (panel, picture) = (pixels(&player, [320, 240]), player.picture());
    let named = [
        ("red", Rgb888::RED),
        ("green", Rgb888::GREEN),
        ("blue", Rgb888::BLUE),
        ("white", Rgb888::WHITE),
        ("cyan", Rgb888::CYAN),
        ("magenta", Rgb888::MAGENTA),
        ("yellow", Rgb888::YELLOW),
        ("black", Rgb888::BLACK),
    ];
    for (name, colour) in named {
        let (_, place) = picture.texts().find(|(text, _)| *text == name).unwrap();
        let Vec2 { x, y } = place.centre();
        assert_eq!(
            panel.get_pixel(Point::new(x as i32, y as i32 - 20)),
            colour,
            "{name}"
        );
    }
}

#[test]
fn an_arrow_points_up_beside_the_panels_size() {
    let player = Player::on("test-card", [240, 320], false);
    player.assert_shows(&["up", "240×320"]);
    let picture = player.picture();
    let (head, _) = picture.polygons().next().unwrap();
    assert!(head[0].x == 120.0 && head[0].y < head[1].y && head[1].y == head[2].y);
}
