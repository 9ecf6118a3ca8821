//! HSL colours.

use carom_display::Hsl;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

#[test]
fn named_colours_come_out_as_css_has_them() {
    for (hue, saturation, lightness, expected) in [
        (0.0, 1.0, 0.5, Rgb888::RED),
        (60.0, 1.0, 0.5, Rgb888::YELLOW),
        (120.0, 1.0, 0.5, Rgb888::GREEN),
        (180.0, 1.0, 0.5, Rgb888::CYAN),
        (240.0, 1.0, 0.5, Rgb888::BLUE),
        (300.0, 1.0, 0.5, Rgb888::MAGENTA),
        (270.0, 0.5, 0.4, Rgb888::new(102, 51, 153)),
        (210.0, 0.5, 0.6, Rgb888::new(102, 153, 204)),
        (99.0, 0.0, 0.2, Rgb888::new(51, 51, 51)),
        (99.0, 1.0, 0.0, Rgb888::BLACK),
        (99.0, 1.0, 1.0, Rgb888::WHITE),
    ] {
        assert_eq!(
            Hsl::new(hue, saturation, lightness).to_rgb(),
            expected,
            "hue {hue}"
        );
    }
}

#[test]
fn hue_wraps_and_the_rest_is_clamped() {
    assert_eq!(Hsl::new(-120.0, 7.0, 0.5).to_rgb(), Rgb888::BLUE);
    assert_eq!(Hsl::new(840.0, f32::INFINITY, 0.5).to_rgb(), Rgb888::GREEN);
    assert_eq!(
        Hsl::new(0.0, f32::NAN, 0.2).to_rgb(),
        Rgb888::new(51, 51, 51)
    );
    assert_eq!(Hsl::new(0.0, 1.0, f32::NAN).to_rgb(), Rgb888::BLACK);
    for hue in [f32::NAN, f32::INFINITY, f32::MIN] {
        assert_eq!(Hsl::new(hue, 1.0, 0.5).to_rgb(), Rgb888::RED);
    }
}
