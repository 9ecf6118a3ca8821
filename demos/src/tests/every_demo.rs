//! What holds for every demo in the catalogue.

use carom::Vec2;
use carom::overlap::Rect;
use carom::random::Random;
use carom_display::Shapes;
use carom_game::{Button, Game, Reading};
use embedded_graphics::pixelcolor::{Rgb565, Rgb888, RgbColor};

use super::{A, B, DOWN, LEFT, Player, RIGHT, Shape, UP};
use crate::App;

const SMALLEST: ([u32; 2], bool) = ([128, 64], true);
const SQUARE: ([u32; 2], bool) = ([240, 240], false);
const LARGEST: ([u32; 2], bool) = ([600, 400], false);
/// Real panels of other shapes.
const OTHERS: [([u32; 2], bool); 7] = [
    ([320, 240], false),
    ([240, 320], false),
    ([240, 135], false),
    ([160, 128], false),
    ([128, 128], false),
    ([400, 240], true),
    ([480, 320], false),
];

fn names() -> impl Iterator<Item = &'static str> {
    App::demos().map(|(name, _)| name)
}

/// Changes a few controls, as a restless player would, and now and then a broken sensor.
fn fidget(input: &mut Reading, random: &mut Random, panel: Rect) {
    let buttons = &mut input.buttons;
    for button in [LEFT, RIGHT, UP, DOWN] {
        buttons.set(button, buttons.contains(button) ^ random.chance(0.03));
    }
    for button in [A, Button::Click] {
        buttons.set(button, buttons.contains(button) ^ random.chance(0.05));
    }
    // Seldom with A, which restarts, so that a demo also gets to run for minutes on end.
    let chance_of_b = if buttons.contains(A) { 0.0001 } else { 0.01 };
    buttons.set(B, random.chance(chance_of_b));
    let wild = [f32::NAN, f32::INFINITY, f32::MIN, 0.0][random.below(4) as usize];
    match random.below(200) {
        0 => (input.pointer, input.tilt) = (None, None),
        1 => input.pointer = Some(Vec2::new(wild, -wild)),
        2 => input.tilt = Some(Vec2::new(wild, wild)),
        3 => input.tilt = Some(random.direction()),
        4..12 => input.pointer = Some(random.point_in(panel.inset(-20.0))),
        _ => {}
    }
}

/// Plays at random, and calls `look` three times a second.
fn play_at_random(
    name: &str,
    (size, one_bit): ([u32; 2], bool),
    seconds: u32,
    look: impl Fn(&Player, Rect),
) {
    let mut player = Player::on(name, size, one_bit);
    let panel = Rect::from_corner(Vec2::ZERO, size.map(|side| side as f32));
    let mut random = Random::new(size[0].into());
    for _ in 0..3 * seconds {
        for _ in 0..20 {
            fidget(&mut player.input, &mut random, panel);
            player.wait(1);
        }
        assert_eq!(player.app.showing(), Some(name));
        look(&player, panel);
    }
}

fn assert_sound(player: &Player, panel: Rect) {
    let app = &player.app;
    let mut shapes = Shapes::<Rgb565, { App::slots(App::BALLS) }>::new();
    assert_eq!(app.draw(&mut shapes), Ok(()), "{app:?} on {panel:?}");
    for body in player.bodies() {
        let is_sound = body.position.is_finite() && body.velocity.is_finite();
        assert!(is_sound, "{app:?} on {panel:?} has {body:?}");
    }
    for (_, body) in player.world().bodies() {
        let is_sound = body.velocity_at(Vec2::ZERO).is_finite();
        assert!(is_sound, "{app:?} on {panel:?} has {body:?}");
    }
}

fn assert_text_fits(player: &Player, panel: Rect) {
    for (text, bounds) in player.picture().texts() {
        let fits = [bounds.min, bounds.max]
            .iter()
            .all(|&corner| panel.inset(-0.49).contains(corner));
        assert!(
            fits,
            "{:?} on {panel:?} clips {text:?} at {bounds:?}",
            player.app
        );
    }
}

fn survives_ten_minutes(panel: ([u32; 2], bool)) {
    for name in names() {
        play_at_random(name, panel, 600, |player, panel| {
            assert_sound(player, panel);
            assert_text_fits(player, panel);
        });
    }
}

#[test]
fn survives_ten_minutes_of_random_input_at_128_by_64() {
    survives_ten_minutes(SMALLEST);
}

#[test]
fn survives_ten_minutes_of_random_input_at_240_by_240() {
    survives_ten_minutes(SQUARE);
}

#[test]
fn survives_ten_minutes_of_random_input_at_600_by_400() {
    survives_ten_minutes(LARGEST);
}

#[test]
fn text_fits_on_panels_of_other_shapes() {
    for panel in OTHERS {
        names().for_each(|name| play_at_random(name, panel, 10, assert_text_fits));
    }
}

#[test]
fn runs_on_a_panel_of_any_size() {
    let odd = [
        [0, 0],
        [1, 1],
        [8, 2000],
        [2000, 8],
        [1920, 1200],
        [16_384, 16_384],
        [u32::MAX; 2],
    ];
    for size in odd {
        for one_bit in [false, true] {
            names().for_each(|name| play_at_random(name, (size, one_bit), 3, assert_sound));
        }
    }
}

#[test]
fn shows_its_name_a_hint_and_something_more_before_any_input() {
    for (size, one_bit) in [SMALLEST, SQUARE, LARGEST] {
        for name in names() {
            let player = Player::on(name, size, one_bit);
            player.assert_shows(&[name]);
            let picture = player.picture();
            assert!(
                picture.texts().any(|(text, _)| text.starts_with(':')),
                "{name} has no hint at {size:?}"
            );
            let others = picture.0.iter().filter(|(shape, colour)| {
                !matches!(shape, Shape::Text(..)) && *colour != player.app.background()
            });
            assert!(others.count() > 0, "{name} shows only text at {size:?}");
        }
    }
}

#[test]
fn uses_only_black_and_white_in_one_bit() {
    for name in names() {
        play_at_random(name, SMALLEST, 5, |player, _| {
            for (shape, colour) in player.picture().0 {
                assert!(
                    [Rgb888::BLACK, Rgb888::WHITE].contains(&colour),
                    "{name}: {shape:?}"
                );
            }
        });
    }
}

#[test]
fn restarts_exactly_as_it_first_started() {
    for name in names() {
        let mut fresh = Player::new(name);
        fresh.wait(30);
        let mut played = Player::new(name);
        played.tap(B);
        played.hold(&[A, RIGHT], 50);
        played.hold(&[Button::Restart], 1);
        played.wait(30);
        assert_eq!(played.picture(), fresh.picture(), "{name}");
        assert_eq!(played.bodies(), fresh.bodies(), "{name}");
    }
}
