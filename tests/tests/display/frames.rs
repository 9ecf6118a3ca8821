//! After any sequence of frames, the panel equals a fresh drawing.

use carom::random::Random;
use carom_display::{Disc, Error, PresentError, Renderer, Shapes, Wallpaper};
use embedded_graphics::{
    image::ImageRawBE,
    pixelcolor::{
        BinaryColor, Gray4, Rgb565, Rgb888,
        raw::{RawU16, ToBytes},
    },
    prelude::*,
    primitives::{Circle, PrimitiveStyle, Rectangle},
};
use proptest::prelude::*;

use crate::{
    panel::{BusFault, Colour, Panel, SLOTS, Screen},
    scene::{self, Item, colour, film, film_of},
};

fn bounds() -> impl Strategy<Value = Rectangle> {
    let origin = prop_oneof![3 => Just((0, 0)), 1 => (-20..20, -20..20)];
    let size = prop_oneof![30 => (60..130u32, 40..100u32), 4 => (1..20u32, 1..20u32), 1 => Just((333, 250))];
    (origin, size).prop_map(|(origin, size)| Rectangle::new(origin.into(), size.into()))
}

/// Plays a film on a list and a renderer of `N` slots, through a buffer of a row and `spare`.
pub fn play<C: Colour, const N: usize>(film: &[Vec<Item>], bounds: Rectangle, spare: usize) {
    let (mut shapes, mut renderer) = (Shapes::<C, N>::new(), Renderer::<C, N>::new());
    let (mut panel, sprite, paper) = (Panel::new(bounds), scene::sprite(), colour::<C>(0));
    let mut buffer = vec![colour(2); bounds.size.width as usize + spare];
    for items in film {
        scene::list(items, &mut shapes, sprite);
        let fresh = Panel::fresh(&shapes, paper, bounds);
        panel.forget();
        renderer
            .present(&shapes, paper, &mut buffer, &mut panel)
            .unwrap();
        assert!(
            panel.pixels == fresh.pixels,
            "the panel differs from a fresh drawing"
        );
        assert!(!panel.windows.iter().any(Rectangle::is_zero_sized));
        let is_final = |&(at, colour): &(usize, C)| fresh.pixels[at] == Some(colour);
        assert!(panel.writes.iter().all(is_final), "a pixel flickered");
        assert!(
            panel.bytes() <= fresh.bytes(),
            "a frame cost more than a full one"
        );

        panel.forget();
        renderer
            .present(&shapes, paper, &mut buffer, &mut panel)
            .unwrap();
        assert_eq!(panel.bytes(), 0, "a still scene was sent again");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn colour_panels_stay_right(film in film(), bounds in bounds(), spare in 0..500usize) {
        play::<Rgb565, SLOTS>(&film, bounds, spare);
    }

    /// In a crowd, one shape's damage can hide what is missing from another's.
    #[test]
    fn lone_shapes_stay_right(films in proptest::collection::vec(film_of(1..2), 8), spare in 0..500usize) {
        for film in films {
            play::<Rgb888, 16>(&film, Rectangle::new(Point::zero(), Size::new(100, 80)), spare);
        }
    }

    #[test]
    fn one_bit_panels_stay_right(film in film(), bounds in bounds(), spare in 0..3usize) {
        play::<BinaryColor, SLOTS>(&film, bounds, spare);
    }

    #[test]
    fn lists_that_fill_up_stay_right(film in film(), bounds in bounds(), spare in 0..50usize) {
        play::<Gray4, 1>(&film, bounds, spare);
        play::<Gray4, 5>(&film, bounds, spare);
        play::<Rgb888, 33>(&film, bounds, spare);
    }

    /// Each shape is drawn alone, with the picture of those before it as its wallpaper.
    #[test]
    fn a_fresh_drawing_is_its_shapes_from_back_to_front(film in film()) {
        let bounds = Rectangle::new(Point::zero(), Size::new(70, 50));
        let (mut shapes, sprite) = (Shapes::<Rgb565, SLOTS>::new(), scene::sprite());
        let mut expected = Panel::fresh(&shapes, Rgb565::RED, bounds).pixels;
        for item in film[0].chunks(1) {
            scene::list(item, &mut shapes, sprite);
            let bytes: Vec<_> = expected.into_iter().flatten().flat_map(Rgb565::to_be_bytes).collect();
            let behind = ImageRawBE::new(&bytes, bounds.size.width);
            expected = Panel::fresh(&shapes, Wallpaper::new(Rgb565::GREEN, &behind), bounds).pixels;
        }
        scene::list(&film[0], &mut shapes, sprite);
        prop_assert!(Panel::fresh(&shapes, Rgb565::RED, bounds).pixels == expected);
    }

    #[test]
    fn patches_through_two_unequal_buffers_stay_right(
        film in film(),
        bounds in bounds(),
        spare in [0..99usize, 0..999usize],
    ) {
        let Screen { mut shapes, mut renderer, .. } = Screen::<Rgb565>::new(0, 0);
        let (mut panel, sprite, width) = (Panel::new(bounds), scene::sprite(), bounds.size.width as usize);
        let (mut colours, mut bytes) = (vec![Rgb565::RED; width + spare[0]], vec![0; 2 * width + spare[1]]);
        let mut full = None;
        for items in &film {
            scene::list(items, &mut shapes, sprite);
            let fresh = Panel::fresh(&shapes, Rgb565::BLACK, bounds);
            let mut frame = renderer.frame(&shapes, Rgb565::BLACK, bounds).unwrap();
            shapes.clear();
            panel.forget();
            while let Some(patch) = frame.next_colours(&mut colours).unwrap() {
                panel.fill_contiguous(&patch.area(), patch.pixels().iter().copied()).unwrap();
                let Some(patch) = frame.next_bytes(&mut bytes).unwrap() else { break };
                let right = || patch.area().points().map(|point| fresh.at(point));
                prop_assert!(right().flat_map(Rgb565::to_be_bytes).eq(patch.pixels().iter().copied()));
                panel.fill_contiguous(&patch.area(), right()).unwrap();
            }
            prop_assert!(panel.pixels == fresh.pixels);
            prop_assert!(panel.bytes() <= *full.get_or_insert(panel.bytes()));
        }
    }

    #[test]
    fn the_frame_after_a_bus_error_is_whole(film in film(), bounds in bounds(), fault in 0..12usize) {
        let Screen { mut shapes, mut renderer, .. } = Screen::<Rgb565>::new(0, 0);
        let (mut panel, sprite, mut buffer) = (Panel::new(bounds), scene::sprite(), [Rgb565::RED; 333]);
        panel.fails_after = Some(fault);
        for items in &film {
            scene::list(items, &mut shapes, sprite);
            let armed = panel.fails_after.is_some();
            let outcome = renderer.present(&shapes, Rgb565::BLACK, &mut buffer, &mut panel);
            if armed && panel.fails_after.is_none() {
                prop_assert_eq!(outcome, Err(PresentError::Display(BusFault)));
            } else {
                prop_assert_eq!(outcome, Ok(()));
                prop_assert!(panel.pixels == Panel::fresh(&shapes, Rgb565::BLACK, bounds).pixels);
            }
        }
    }
}

/// Past 1,024 slots, the index keeps its finds in another way.
#[test]
fn a_long_list_is_drawn_in_order_as_it_moves() {
    const COUNT: usize = 3000;
    let (mut shapes, mut renderer) = (
        Box::new(Shapes::<Rgb565, COUNT>::new()),
        Box::new(Renderer::<Rgb565, COUNT>::new()),
    );
    let (mut panel, mut random) = (Panel::sized(200, 150), Random::new(1));
    let mut corners: Vec<_> = (0..COUNT)
        .map(|_| Point::new(random.below(200) as i32, random.below(150) as i32))
        .collect();
    for _ in 0..5 {
        let mut expected = Panel::sized(200, 150);
        expected.clear(Rgb565::BLACK).unwrap();
        shapes.clear();
        for (number, corner) in corners.iter_mut().enumerate() {
            if random.chance(0.02) {
                *corner += Point::new(random.below(5) as i32 - 2, random.below(15) as i32 - 7);
            }
            let (diameter, colour) = (
                1 + number as u32 % 14,
                Rgb565::from(RawU16::new(number as u16)),
            );
            let radius = diameter as f32 / 2.0;
            shapes
                .add(Disc::new(
                    [corner.x as f32 + radius, corner.y as f32 + radius],
                    radius,
                    colour,
                ))
                .unwrap();
            let circle =
                Circle::new(*corner, diameter).into_styled(PrimitiveStyle::with_fill(colour));
            circle.draw(&mut expected.clipped(&panel.bounds)).unwrap();
        }
        renderer
            .present(&shapes, Rgb565::BLACK, &mut [Rgb565::RED; 401], &mut panel)
            .unwrap();
        assert!(panel.pixels == expected.pixels);
    }
}

const FULL: usize = 11 + 2 * 40 * 30;

fn shown() -> Screen<Rgb565> {
    let mut screen = Screen::new(40, 30);
    assert_eq!(screen.show(), FULL);
    screen
}

#[test]
fn repaint_sends_the_whole_panel_once() {
    let mut screen = shown();
    screen.renderer.repaint();
    assert_eq!([screen.show(), screen.show()], [FULL, 0]);
}

#[test]
fn repaint_area_sends_its_visible_part_once() {
    let mut screen = shown();
    screen.renderer.repaint_area(Rectangle::new(
        Point::new(35, 26),
        Size::new(u32::MAX, u32::MAX),
    ));
    screen.show();
    assert_eq!(
        screen.panel.windows,
        [Rectangle::new(Point::new(35, 26), Size::new(5, 4))]
    );
    assert_eq!(screen.show(), 0);
}

#[test]
fn a_turned_panel_is_sent_whole() {
    let mut screen = shown();
    screen.panel = Panel::sized(30, 40);
    assert_eq!(screen.show(), FULL);
}

#[test]
fn a_frame_that_is_dropped_at_its_last_patch_is_followed_by_a_whole_one() {
    let mut screen = shown();
    screen.add(Disc::new([5.0, 5.0], 2.0, Rgb565::RED));
    let Screen {
        shapes,
        renderer,
        panel,
    } = &mut screen;
    {
        let mut frame = renderer.frame(shapes, Rgb565::BLACK, panel.bounds).unwrap();
        assert!(frame.next_bytes(&mut [0; 80]).unwrap().is_some());
    }
    assert_eq!(screen.show(), FULL);
}

#[test]
fn a_frame_goes_on_after_refusing_a_buffer() {
    let Screen {
        shapes,
        mut renderer,
        panel,
    } = Screen::<Rgb888>::new(2, 1);
    let mut frame = renderer
        .frame(&shapes, Rgb888::new(1, 2, 3), panel.bounds)
        .unwrap();
    assert_eq!(frame.next_bytes(&mut [0; 5]), Err(Error::BufferTooSmall));
    assert_eq!(
        frame.next_bytes(&mut [0; 6]).unwrap().unwrap().pixels(),
        [1, 2, 3, 1, 2, 3]
    );
    assert_eq!(frame.next_bytes(&mut [0; 6]), Ok(None));
}

#[test]
fn one_thread_fills_a_list_and_another_draws_it() {
    let mut screen = shown();
    let fill = std::thread::spawn(|| {
        let mut shapes = Shapes::new();
        shapes.add(Disc::new([5.5, 5.5], 0.5, Rgb565::RED)).unwrap();
        shapes
    });
    screen.shapes = fill.join().unwrap();
    let draw = std::thread::spawn(move || screen.lit());
    assert_eq!(draw.join().unwrap(), [Point::new(5, 5)]);
}
