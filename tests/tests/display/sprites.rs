//! Sprites that turn, flip and scale.

use std::f32::consts::{FRAC_PI_2, PI};

use carom::{Axis, Ball, BallId, Vec2, World};
use carom_display::{Camera, Disc, Image, Look, Sprite, WorldStyle};
use embedded_graphics::{
    image::{GetPixel, ImageRaw},
    pixelcolor::{BinaryColor, Rgb888, raw::RawU24},
    prelude::*,
    primitives::Rectangle,
};
use proptest::prelude::*;
use tinybmp::Bmp;

use crate::panel::Screen;

/// A letter with no symmetry, 2 pixels wide and 4 high.
static LETTER: Sprite<BinaryColor> =
    Sprite::new(&ImageRaw::<BinaryColor>::new(&[0x80, 0x80, 0x80, 0xC0], 2));

/// Each pixel's red and green are its column and row.
struct Chart;

impl OriginDimensions for Chart {
    fn size(&self) -> Size {
        Size::new(20, 13)
    }
}

impl GetPixel for Chart {
    type Color = Rgb888;

    fn pixel(&self, point: Point) -> Option<Rgb888> {
        assert!(self.bounding_box().contains(point));
        Some(Rgb888::new(point.x as u8, point.y as u8, 255))
    }
}

static CHART: Sprite<Rgb888> = Sprite::new(&Chart);

#[test]
#[rustfmt::skip]
fn flips_and_quarter_turns_keep_every_pixel() {
    let at = |x| Image::from_centre([x, 2.0], &LETTER);
    Screen::new(25, 4)
        .add(at(1.0))
        .add(at(4.0).with_flip(Axis::X))
        .add(at(7.0).with_flip(Axis::Y))
        .add(at(11.0).with_angle(FRAC_PI_2))
        .add(at(15.0).with_angle(-PI))
        .add(at(19.0).with_flip(Axis::X).with_angle(FRAC_PI_2))
        .add(at(23.0).with_flip(Axis::X).with_flip(Axis::X))
        .assert_picture(&[
            "#...#.##......##......#..",
            "#...#.#..####..#.#....#..",
            "#...#.#..#.....#.####.#..",
            "##.##.#........#......##.",
        ]);
}

#[test]
#[rustfmt::skip]
fn a_scaled_image_keeps_its_corner() {
    Screen::new(6, 9).add(Image::from_corner([1.0, 1.0], &LETTER).with_scale(2.0)).assert_picture(&[
        "......",
        ".##...",
        ".##...",
        ".##...",
        ".##...",
        ".##...",
        ".##...",
        ".####.",
        ".####.",
    ]);
}

#[test]
fn a_quarter_turn_shows_each_pixel_once_when_one_side_is_odd() {
    for quarters in 0..4u8 {
        let mut screen = Screen::new(30, 30);
        let image = Image::from_centre([15.0, 15.0], &CHART).with_flip(Axis::Y);
        let lit = screen
            .add(image.with_angle(FRAC_PI_2 * f32::from(quarters)))
            .lit();
        let mut shown: Vec<_> = lit.iter().map(|&point| screen.panel.at(point)).collect();
        shown.sort_by_key(|colour| (colour.g(), colour.r()));
        let all = Chart
            .bounding_box()
            .points()
            .flat_map(|point| Chart.pixel(point));
        assert!(all.eq(shown), "{quarters}");
    }
}

#[test]
fn an_image_with_no_size_or_no_angle_takes_no_slot() {
    let (mut screen, image) = (Screen::new(9, 9), Image::from_centre([4.0, 4.0], &LETTER));
    for scale in [0.0, -1.0, f32::NAN] {
        screen.add(image.with_scale(scale));
    }
    screen
        .add(image.with_angle(f32::NAN))
        .add(image.with_angle(f32::INFINITY));
    assert!(screen.shapes.is_empty());
}

#[test]
fn a_turn_too_small_to_show_sends_nothing() {
    let mut screen = Screen::new(40, 40);
    let mut show = |angle| {
        screen
            .add(Image::from_centre([20.0, 20.0], &CHART).with_angle(angle))
            .show()
    };
    show(FRAC_PI_2);
    assert_eq!(show(FRAC_PI_2 + 0.001), 0);
    assert_ne!(show(FRAC_PI_2 + 0.1), 0);
}

/// A BMP file of 2 × 2 pixels: red and green over blue and white.
fn bmp_file() -> &'static [u8] {
    let header = [70, 0, 54, 40, 2, 2, 24 << 16 | 1, 0, 16, 0, 0, 0, 0].map(u32::to_le_bytes);
    let rows_from_the_bottom = [255, 0, 0, 255, 255, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0];
    [b"BM", header.as_flattened(), &rows_from_the_bottom]
        .concat()
        .leak()
}

#[test]
fn a_tinybmp_or_a_part_of_one_is_a_sprite() {
    let bmp: &Bmp<Rgb888> = Box::leak(Box::new(Bmp::from_slice(bmp_file()).unwrap()));
    let right_column = Rectangle::new(Point::new(1, 0), Size::new(1, 2));
    let part = Box::leak(Box::new(bmp.sub_image(&right_column)));
    let [whole, part] =
        [Sprite::new(bmp), Sprite::from_drawable(part)].map(|sprite| &*Box::leak(Box::new(sprite)));
    let mut screen = Screen::new(3, 2);
    screen
        .add(Image::from_corner([0.0, 0.0], whole).with_angle(FRAC_PI_2))
        .add(Image::from_corner([2.0, 0.0], part).with_flip(Axis::Y))
        .show();
    let expected = [
        0x00_00FF, 0xFF_0000, 0xFF_FFFF, 0xFF_FFFF, 0x00_FF00, 0x00_FF00,
    ];
    assert_eq!(
        screen.panel.pixels,
        expected.map(|bits| Some(RawU24::new(bits).into()))
    );
}

#[test]
fn a_style_gives_a_ball_a_sprite_or_hides_it() -> Result<(), carom::Error> {
    let mut world = World::<4>::new();
    for tag in 0..4 {
        let ball = Ball::new([15.0 + 20.0 * f32::from(tag), 15.0], 8.0);
        world.add_ball(ball.with_angle(1.0).with_tag(tag))?;
    }
    let looks = [
        Look::Plain,
        Look::Sprite(&CHART),
        Look::UprightSprite(&CHART),
        Look::Hidden,
    ];
    let look = |_: BallId, ball: Ball| looks[usize::from(ball.tag())];
    let style = WorldStyle::plain(Rgb888::RED).with_ball_looks(&look);
    let [mut listed, mut expected] = [(); 2].map(|()| Screen::new(180, 60));
    listed
        .shapes
        .add_world(&world, Camera::new().with_scale(2.0), &style)
        .unwrap();
    listed.show();
    let image = |x| Image::from_centre([x, 30.0], &CHART).with_scale(32.0 / 20.0);
    expected
        .add(Disc::new([30.0, 30.0], 16.0, Rgb888::RED))
        .add(image(70.0).with_angle(1.0))
        .add(image(110.0))
        .show();
    assert!(listed.panel.pixels == expected.panel.pixels);
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn each_pixel_shows_what_is_under_its_centre(angle in -20f32..20.0, scale in 0.3f32..3.0, flips: [bool; 2]) {
        let (centre, half) = (Vec2::new(40.0, 40.0), Vec2::new(10.0, 6.5));
        let mut image = Image::from_centre(centre, &CHART).with_angle(angle).with_scale(scale);
        for (axis, _) in [Axis::X, Axis::Y].into_iter().zip(flips).filter(|&(_, flips)| flips) {
            image = image.with_flip(axis);
        }
        let mut screen = Screen::new(80, 80);
        screen.add(image).show();
        // Rounding moves the centre by up to half a pixel each way, and a corner by a quarter more.
        let slack = (0.71 + 0.25) / scale;
        for pixel in screen.panel.bounds.points() {
            let seen = (Vec2::new(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5) - centre).rotate(-angle) / scale;
            let [x, y] = [(seen.x, flips[0]), (seen.y, flips[1])].map(|(at, flips)| if flips { -at } else { at });
            let colour = screen.panel.at(pixel);
            if colour == Rgb888::BLACK {
                prop_assert!(x.abs() > half.x - slack || y.abs() > half.y - slack);
            } else {
                let shown = Vec2::new(f32::from(colour.r()) + 0.5, f32::from(colour.g()) + 0.5) - half;
                prop_assert!((shown.x - x).abs() <= 0.5 + slack && (shown.y - y).abs() <= 0.5 + slack);
            }
        }
    }
}
