//! Blending, shading, and the setting that turns them on.

use std::collections::HashSet;

use carom::{Ball, Link, Obstacle, Vec2, World};
use carom_display::{
    Blend, Camera, Disc, Line, Polygon, Rect, Renderer, Ring, Shapes, Wallpaper, WorldStyle,
};
use embedded_graphics::{
    image::ImageRaw,
    pixelcolor::{raw::ToBytes, *},
    prelude::*,
    primitives::Rectangle,
};

use crate::panel::{Colour, Panel, Screen};

#[test]
fn a_ball_at_8_pixels_a_second_gives_28_pictures_in_60_frames() {
    for radius in [1.5, 3.0, 8.0, 30.0] {
        let mut screen = Screen::<Rgb565>::smooth(90, 70);
        let pictures: HashSet<_> = (0..60u8)
            .map(|frame| {
                let x = 35.0 + 8.0 * f32::from(frame) / 60.0;
                screen.add(Disc::new([x, 35.0], radius, Rgb565::RED)).show();
                screen.panel.pixels.clone()
            })
            .collect();
        println!("radius {radius}: {} pictures", pictures.len());
        assert!(pictures.len() >= 28);
    }
}

/// `step` is that of the colour's coarsest channel, of 255.
fn assert_mixes<C: Colour + Into<Rgb888>>(step: f32) {
    let colours = [
        0x00_0000, 0xFF_FFFF, 0xFF_0000, 0x00_FF00, 0x00_00FF, 0x35_9AC7, 0xE0_1881,
    ];
    let colours = colours.map(|bits| C::from(Rgb888::from(raw::RawU24::new(bits))));
    let channels = |colour: C| {
        let colour: Rgb888 = colour.into();
        [colour.r(), colour.g(), colour.b()].map(f32::from)
    };
    for (a, b) in colours.into_iter().flat_map(|a| colours.map(|b| (a, b))) {
        assert_eq!([0, 256, u32::MAX].map(|share| a.mix(b, share)), [a, b, b]);
        for share in 0..=256u16 {
            assert_eq!(a.mix(a, share.into()), a);
            let [from, to, mixed] = [a, b, a.mix(b, share.into())].map(channels);
            for at in 0..3 {
                let exact = from[at] + (to[at] - from[at]) * f32::from(share) / 256.0;
                // Half a step each for rounding the share and the result, and 1 for reading them.
                assert!(
                    (mixed[at] - exact).abs() <= step + 1.0,
                    "{a:?} {b:?} {share}"
                );
            }
        }
    }
}

#[test]
fn every_colour_mixes_in_proportion() {
    assert_mixes::<Rgb555>(255.0 / 31.0);
    assert_mixes::<Bgr555>(255.0 / 31.0);
    assert_mixes::<Rgb565>(255.0 / 31.0);
    assert_mixes::<Bgr565>(255.0 / 31.0);
    assert_mixes::<Rgb666>(255.0 / 63.0);
    assert_mixes::<Bgr666>(255.0 / 63.0);
    assert_mixes::<Rgb888>(1.0);
    assert_mixes::<Bgr888>(1.0);
    assert_mixes::<Gray2>(85.0);
    assert_mixes::<Gray4>(17.0);
    assert_mixes::<Gray8>(1.0);
}

#[test]
fn an_edge_blends_with_the_wallpaper_or_the_shape_behind_it() {
    let image = ImageRaw::<Gray8>::new(&[0, 100, 200], 1);
    let mut shapes = Shapes::<Gray8, 8>::new();
    shapes.set_smooth(true);
    shapes
        .add(Rect::from_corner([0.0, 4.0], [1.0, 1.0], Gray8::new(60)))
        .unwrap();
    let left_half = [[-1.0, -1.0], [0.5, -1.0], [0.5, 9.0], [-1.0, 9.0]];
    shapes
        .add(Polygon::new(left_half, Gray8::new(240)))
        .unwrap();
    let column = Rectangle::new(Point::zero(), Size::new(1, 5));
    let panel = Panel::fresh(&shapes, Wallpaper::new(Gray8::new(20), &image), column);
    let means = [120, 170, 220, 130, 150];
    assert_eq!(panel.pixels, means.map(|luma| Some(Gray8::new(luma))));
}

fn assert_bytes_match_colours<C: Colour + ToBytes<Bytes = [u8; N]>, const N: usize>() {
    let mut screen = Screen::<C>::smooth(30, 20);
    let [paper, ink] = [Rgb888::new(30, 60, 200), Rgb888::new(250, 200, 40)].map(C::from);
    screen
        .add(Disc::new([5.3, 5.6], 3.0, ink).with_shading())
        .add(Disc::new([20.3, 9.6], 8.0, ink).with_shading())
        .add(Line::new([1.0, 18.0], [28.0, 12.0], ink));
    let bounds = screen.panel.bounds;
    let colours = Panel::fresh(&screen.shapes, paper, bounds).pixels;
    let expected: Vec<_> = colours
        .into_iter()
        .flatten()
        .flat_map(C::to_be_bytes)
        .collect();
    let mut frame = screen
        .renderer
        .frame(&screen.shapes, paper, bounds)
        .unwrap();
    let mut buffer = vec![0; expected.len()];
    assert_eq!(
        frame.next_bytes(&mut buffer).unwrap().unwrap().pixels(),
        expected
    );
}

#[test]
fn bytes_of_any_width_blend_as_colours_do() {
    assert_bytes_match_colours::<Gray4, 1>();
    assert_bytes_match_colours::<Bgr565, 2>();
    assert_bytes_match_colours::<Rgb666, 3>();
    assert_bytes_match_colours::<Rgb888, 3>();
}

#[test]
fn one_bit_stays_crisp() {
    let ring = Ring::new([10.3, 10.3], 7.3, BinaryColor::On);
    let mut screen = Screen::smooth(20, 20);
    assert!(!screen.shapes.is_smooth());
    assert_eq!(screen.add(ring).lit(), Screen::new(20, 20).add(ring).lit());
}

#[test]
fn a_crisp_list_can_follow_a_smooth_one() {
    let (mut renderer, mut panel) = (Renderer::<Rgb565, 4>::new(), Panel::sized(80, 80));
    for is_smooth in [true, false, true] {
        let mut shapes = Shapes::<_, 4>::new();
        shapes.set_smooth(is_smooth);
        shapes
            .add(Ring::new([40.3, 40.3], 30.0, Rgb565::RED))
            .unwrap();
        let buffer = &mut [Rgb565::BLACK; 80];
        renderer
            .present(&shapes, Rgb565::BLACK, buffer, &mut panel)
            .unwrap();
        assert!(panel.pixels == Panel::fresh(&shapes, Rgb565::BLACK, panel.bounds).pixels);
    }
}

#[test]
fn a_style_smooths_its_world_and_leaves_the_list_crisp() -> Result<(), carom::Error> {
    let mut world = World::<1, 1, 1>::new();
    let ball = world.add_ball(Ball::new([20.3, 30.6], 5.0))?;
    world.add_link(Link::rope(ball, [5.0, 5.0], 40.0))?;
    world.add_obstacle(Obstacle::circle([40.5, 20.25], 6.0))?;
    let (white, after) = (Gray8::WHITE, Disc::new([50.3, 50.3], 4.0, Gray8::WHITE));
    let style = WorldStyle::plain(white).with_smooth_edges().with_shading();
    let mut listed = Screen::new(60, 60);
    listed
        .shapes
        .add_world(&world, Camera::new(), &style)
        .unwrap();
    listed.add(after).show();

    let mut expected = Screen::smooth(60, 60);
    expected
        .add(Disc::new([40.5, 20.25], 6.0, white))
        .add(Line::new([20.3, 30.6], [5.0, 5.0], white))
        .add(Disc::new([20.3, 30.6], 5.0, white).with_shading());
    expected.shapes.set_smooth(false);
    expected.add(after).show();
    assert!(listed.panel.pixels == expected.panel.pixels);
    Ok(())
}

/// On the way from one centre to the other, the picture dips by a fifth of their brightness.
#[test]
fn touching_shaded_balls_of_one_colour_have_a_dark_line_between_them() {
    for radius in [3.0, 4.0, 5.0, 9.0] {
        for step in 0..48u8 {
            let first = Vec2::new(30.0, 30.0) + Vec2::new(0.37, 0.61) * f32::from(step % 7);
            let second = first + Vec2::from_angle(f32::from(step) * 0.131, 2.0 * radius);
            let mut screen = Screen::smooth(64, 64);
            for centre in [first, second] {
                screen.add(Disc::new(centre, radius, Gray8::new(160)).with_shading());
            }
            screen.show();
            let luma = |along: u8| {
                let Vec2 { x, y } = first.lerp(second, f32::from(along) / 40.0);
                f32::from(screen.panel.at(Point::new(x as i32, y as i32)).luma())
            };
            let darkest = (0..=40).map(luma).fold(f32::MAX, f32::min);
            assert!(darkest <= 0.8 * luma(0).min(luma(40)), "{radius} {step}");
        }
    }
}

#[test]
fn an_outline_goes_round_a_smooth_disc_and_a_mark_points_along_its_angle() {
    let [face, outline, mark] = [Rgb565::RED, Rgb565::GREEN, Rgb565::BLUE];
    let centre = Vec2::new(40.5, 40.5);
    for step in 0..16u8 {
        let angle = f32::from(step) * 0.4;
        let mut screen = Screen::smooth(80, 80);
        let disc = Disc::new(centre, 30.0, face).with_outline(outline);
        screen.add(disc.with_mark(angle, mark)).show();
        let at = |offset: Vec2| {
            let Vec2 { x, y } = centre + offset;
            screen.panel.at(Point::new(x as i32, y as i32))
        };
        assert_eq!(at(Vec2::from_angle(angle, 10.0)), mark);
        assert_eq!(at(Vec2::from_angle(angle, -10.0)), face);
        // The face ends in the middle of one pixel, and the outline in the middle of the next.
        let away = -angle.sin().signum();
        let rim = [29.0, 30.0, 31.0, 32.0].map(|y| at(Vec2::new(0.0, y * away)));
        assert_eq!(
            rim,
            [
                face,
                outline.mix(face, 128),
                Rgb565::BLACK.mix(outline, 128),
                Rgb565::BLACK
            ]
        );
    }
}
