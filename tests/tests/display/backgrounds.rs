//! A background is restored where shapes leave it.

use carom_display::{Backdrop, Background, Wallpaper};
use embedded_graphics::{
    image::{Image, ImageRaw},
    pixelcolor::Rgb565,
    prelude::*,
    primitives::{Circle, Line, PrimitiveStyle, Rectangle},
};
use proptest::prelude::*;

use crate::{
    panel::{Panel, Screen},
    scene::{self, Item, film},
};

const BOUNDS: Rectangle = Rectangle::new(Point::zero(), Size::new(70, 50));
const PAPER: Rgb565 = Rgb565::MAGENTA;

static NOISE: [u8; 2 * 45 * 30] = {
    let (mut bytes, mut at) = ([0; 2 * 45 * 30], 0);
    while at < bytes.len() {
        bytes[at] = (at * at / 7) as u8;
        at += 1;
    }
    bytes
};
static PHOTO: ImageRaw<Rgb565> = ImageRaw::new(&NOISE, 45);

/// Uses each of a target's three ways to draw, and its size.
struct Dial;

impl Drawable for Dial {
    type Color = Rgb565;
    type Output = ();

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, target: &mut D) -> Result<(), D::Error> {
        let hub = target.bounding_box().center();
        Image::new(&PHOTO, Point::new(-9, 28)).draw(target)?;
        Circle::with_center(hub, 56)
            .into_styled(PrimitiveStyle::with_stroke(Rgb565::CYAN, 4))
            .draw(target)?;
        Line::new(hub, Point::new(90, 0))
            .into_styled(PrimitiveStyle::with_stroke(Rgb565::RED, 1))
            .draw(target)
    }
}

/// What a panel shows, a pixel at a time.
impl Drawable for Panel<Rgb565> {
    type Color = Rgb565;
    type Output = ();

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, target: &mut D) -> Result<(), D::Error> {
        let points = self.bounds.points();
        target.draw_iter(points.map(|point| Pixel(point, self.at(point))))
    }
}

/// Checks every frame against its shapes laid over `drawing`, as embedded-graphics draws it.
fn play(
    film: &[Vec<Item>],
    background: impl Background<Rgb565> + Copy,
    drawing: &impl Drawable<Color = Rgb565>,
    clip: Rectangle,
) {
    let mut bare = Panel::new(BOUNDS);
    bare.clear(PAPER).unwrap();
    drawing.draw(&mut bare.clipped(&BOUNDS)).unwrap();
    let outside = BOUNDS.points().filter(|&point| !clip.contains(point));
    bare.draw_iter(outside.map(|point| Pixel(point, PAPER)))
        .unwrap();
    let Screen {
        mut shapes,
        mut renderer,
        mut panel,
    } = Screen::new(70, 50);
    let sprite = scene::sprite();
    for items in film {
        scene::list(items, &mut shapes, sprite);
        let expected = Panel::fresh(&shapes, Backdrop::new(PAPER, &bare), BOUNDS);
        if items.is_empty() {
            assert!(expected.pixels == bare.pixels);
        }
        panel.forget();
        renderer
            .present(&shapes, background, &mut [PAPER; 77], &mut panel)
            .unwrap();
        for point in BOUNDS.points() {
            assert_eq!(panel.at(point), expected.at(point), "at {point}");
        }
        assert!(
            panel
                .writes
                .iter()
                .all(|&(at, colour)| panel.pixels[at] == Some(colour))
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_backdrop_is_restored(film in film(), left in -20..40, width in 0..120u32) {
        let clip = Rectangle::new(Point::new(left, 3), Size::new(width, 60));
        play(&film, Backdrop::new(PAPER, &Dial).with_bounds(clip), &Dial, clip);
    }

    #[test]
    fn a_wallpaper_is_restored(film in film(), x in -50..80, y in -35..55) {
        let corner = Point::new(x, y);
        let wallpaper = Wallpaper::new(PAPER, &PHOTO).with_position(corner);
        play(&film, wallpaper, &Image::new(&PHOTO, corner), BOUNDS);
    }
}

#[test]
fn a_backdrop_covers_the_panel_by_default() {
    play(&[vec![]], Backdrop::new(PAPER, &Dial), &Dial, BOUNDS);
}

#[test]
fn a_wallpaper_far_away_shows_only_its_colour() {
    for far in [i32::MIN, i32::MAX] {
        let wallpaper = Wallpaper::new(PAPER, &PHOTO).with_position(Point::new(far, far));
        play(&[vec![]], wallpaper, &Dial, Rectangle::zero());
    }
}

#[test]
fn a_new_colour_or_a_moved_wallpaper_is_noticed() {
    let Screen {
        shapes,
        mut renderer,
        mut panel,
    } = Screen::new(70, 50);
    for (colour, x) in [(PAPER, 0), (Rgb565::RED, 0), (Rgb565::RED, 1)] {
        let wallpaper = Wallpaper::new(colour, &PHOTO).with_position(Point::new(x, 0));
        renderer
            .present(&shapes, wallpaper, &mut [PAPER; 70], &mut panel)
            .unwrap();
        assert!(panel.pixels == Panel::fresh(&shapes, wallpaper, BOUNDS).pixels);
    }
}
