//! Each shape covers the right pixels, by embedded-graphics' drawing or by its own definition.

use carom::Vec2;
use carom_display::{Arrow, Disc, Ground, Label, Line, Polygon, Ring};
use embedded_graphics::{
    mono_font::{MonoFont, MonoTextStyle, iso_8859_1::FONT_6X10},
    pixelcolor::BinaryColor::{self, Off, On},
    prelude::*,
    primitives::{Circle, PrimitiveStyle},
    text::{Baseline, Text},
};
use proptest::prelude::*;

use crate::panel::{Panel, Screen};

const SIDE: u32 = 72;

fn screen() -> Screen<BinaryColor> {
    Screen::new(SIDE, SIDE)
}

fn drawn(drawing: &impl Drawable<Color = BinaryColor>) -> Vec<Point> {
    let mut panel = Panel::sized(SIDE, SIDE);
    let bounds = panel.bounds;
    panel.clear(Off).unwrap();
    drawing.draw(&mut panel.clipped(&bounds)).unwrap();
    bounds
        .points()
        .filter(|&point| panel.at(point) == On)
        .collect()
}

fn centre(pixel: Point) -> Vec2 {
    Vec2::new(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5)
}

fn distance_to_segment(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let along = if a == b {
        0.0
    } else {
        (point - a).dot(b - a) / (b - a).length_squared()
    };
    (point - a.lerp(b, along.clamp(0.0, 1.0))).length()
}

/// Checks that pixels are lit where `depth` is above `slack`, and dark where it is below `-slack`.
#[track_caller]
fn assert_covers(screen: &mut Screen<BinaryColor>, slack: f32, depth: impl Fn(Vec2) -> f32) {
    screen.show();
    for pixel in screen.panel.bounds.points() {
        let depth = depth(centre(pixel));
        if depth.abs() > slack {
            assert_eq!(
                screen.panel.at(pixel).is_on(),
                depth > 0.0,
                "{pixel} is {depth} inside"
            );
        }
    }
}

#[test]
fn discs_and_rings_match_embedded_graphics() {
    for diameter in 1..70 {
        let (circle, radius) = (
            Circle::new(Point::new(1, 2), diameter),
            diameter as f32 / 2.0,
        );
        let centre = [1.0 + radius, 2.0 + radius];
        let filled = drawn(&circle.into_styled(PrimitiveStyle::with_fill(On)));
        assert_eq!(
            screen().add(Disc::new(centre, radius, On)).lit(),
            filled,
            "{diameter}"
        );
        let stroked = drawn(&circle.into_styled(PrimitiveStyle::with_stroke(On, 1)));
        assert_eq!(
            screen().add(Ring::new(centre, radius, On)).lit(),
            stroked,
            "{diameter}"
        );
    }
}

#[test]
fn text_matches_embedded_graphics() {
    const SPACED: MonoFont = MonoFont {
        character_spacing: 2,
        ..FONT_6X10
    };
    let text = "Grüße, 12.5 px/s\r\n\n€ and more than fits";
    for font in [&FONT_6X10, &SPACED] {
        let style = MonoTextStyle::new(font, On);
        let expected = drawn(&Text::with_baseline(
            text,
            Point::new(-4, -3),
            style,
            Baseline::Top,
        ));
        assert_eq!(
            screen().add(Label::new([-4.0, -3.0], text, font, On)).lit(),
            expected
        );
    }
}

#[test]
fn the_edge_of_a_huge_disc_is_in_the_right_place() {
    for radius in [1_000.0, 15_000.0, 40_000.0, 2_000_000.0] {
        let ground = Disc::new([36.0, 30.0 + radius], radius, On);
        let depth = |point: Vec2| point.y - 30.0 - (point.x - 36.0).powi(2) / (2.0 * radius);
        assert_covers(screen().add(ground), 0.05, depth);
    }
}

#[test]
fn a_line_to_a_far_point_keeps_its_direction() {
    for far in [1e3, 3e4, 1e9, 1e30] {
        let (from, to) = (Vec2::new(5.5, 5.5), Vec2::new(5.5 + 2.0 * far, 5.5 + far));
        let depth = |point| 2.5 - distance_to_segment(point, from, Vec2::new(205.5, 105.5));
        assert_covers(
            screen().add(Line::new(from, to, On).with_width(5.0)),
            0.2,
            depth,
        );
        assert_covers(
            screen().add(Line::new(to, from, On).with_width(5.0)),
            0.2,
            depth,
        );
    }
}

#[test]
fn a_mark_points_along_its_angle() {
    for (radius, width) in [(4.0, 1.0), (8.0, 1.0), (15.0, 2.0), (30.0, 3.0)] {
        // Rounding the angle moves the tip by up to 1.5 pixels, and the ends land on pixels.
        let slack = 1.5 + 0.71 + width / 2.0;
        for step in -16..16 {
            let angle = step as f32 * 0.4;
            let (hub, heading) = (Vec2::new(36.0, 36.0), Vec2::new(angle.cos(), angle.sin()));
            let mark = screen()
                .add(Disc::new(hub, radius, Off).with_mark(angle, On))
                .lit();
            let offsets = || mark.iter().map(|&pixel| centre(pixel) - hub);
            assert!(offsets().all(|offset| offset.cross(heading).abs() < slack));
            assert!(
                offsets().all(|offset| offset.dot(heading) > -width && offset.length() < radius)
            );
            assert!(offsets().any(|offset| offset.dot(heading) > radius - 2.5));
        }
    }
}

fn pixel(range: std::ops::Range<i32>) -> impl Strategy<Value = Point> {
    (range.clone(), range).prop_map(Point::from)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_thin_line_has_the_nearest_pixel_at_each_step(a in pixel(0..72), b in pixel(0..72)) {
        let lit = screen().add(Line::new(centre(a), centre(b), On)).lit();
        let steps = (b - a).abs();
        prop_assert_eq!(lit.len() as i32, steps.x.max(steps.y) + 1);
        prop_assert!(lit.contains(&a) && lit.contains(&b));
        prop_assert!(lit.iter().all(|&p| distance_to_segment(centre(p), centre(a), centre(b)) <= 0.501));
    }

    #[test]
    fn a_wide_line_is_a_capsule(a in pixel(-30..100), b in pixel(-30..100), width in 2..40) {
        let radius = width as f32 / 2.0;
        let [a, b] = [a, b].map(|corner| Vec2::new(corner.x as f32 + radius, corner.y as f32 + radius));
        let line = Line::new(a, b, On).with_width(width as f32);
        assert_covers(screen().add(line), 0.1, |point| radius - distance_to_segment(point, a, b));
    }

    #[test]
    fn a_triangle_has_the_pixels_whose_centres_it_holds(corners in [pixel(-300..1000), pixel(-300..1000), pixel(-300..1000)]) {
        let [a, b, c] = corners.map(|corner| centre(corner) * 0.1);
        let winding = (b - a).cross(c - a);
        prop_assume!(winding.abs() > 200.0);
        let depth = |point: Vec2| {
            let inside = |(p, q): (Vec2, Vec2)| (q - p).cross(point - p) / (q - p).length() * winding.signum();
            [(a, b), (b, c), (c, a)].map(inside).into_iter().fold(f32::MAX, f32::min)
        };
        assert_covers(screen().add(Polygon::new([a, b, c], On)), 0.1, depth);
    }

    #[test]
    fn an_arc_is_the_part_of_its_ring_between_its_ends(start in -7f32..7.0, sweep in -6.2f32..6.2, width in 1..31) {
        let (hub, middle) = (Vec2::new(36.0, 36.0), Vec2::new(1.0, 0.0).rotate(start + sweep / 2.0));
        let ring = Ring::new(hub, 30.0, On).with_width(width as f32);
        let lit = screen().add(ring).lit();
        let depth = |point: Vec2| match lit.binary_search_by_key(&(point.y as i32, point.x as i32), |p| (p.y, p.x)) {
            Ok(_) => sweep.abs() / 2.0 - middle.angle_to(point - hub).abs(),
            Err(_) => -1.0,
        };
        assert_covers(screen().add(ring.with_arc(start, sweep)), 0.001, depth);
    }

    #[test]
    fn ground_has_the_pixels_whose_centres_are_under_it(heights in [-9..80, -9..80, -9..80, -9..80]) {
        let points = [0, 1, 2, 3].map(|at| Vec2::new(5.0 + 20.0 * at as f32, heights[at] as f32));
        let depth = |point: Vec2| match points.windows(2).find(|ends| (ends[0].x..ends[1].x).contains(&point.x)) {
            Some(ends) => point.y - ends[0].lerp(ends[1], (point.x - ends[0].x) / 20.0).y,
            None => -1.0,
        };
        assert_covers(screen().add(Ground::new(points, On)), 0.001, depth);
    }

    /// A head is 2·width + 4 long, and as wide.
    #[test]
    fn an_arrow_has_its_whole_head(angle in 0f32..6.3, half_width in 0..4) {
        let (width, heading) = (2.0 * half_width as f32 + 1.0, Vec2::new(angle.cos(), angle.sin()));
        let (tip, length) = (Vec2::new(36.5, 36.5), 2.0 * width + 4.0);
        let arrow = Arrow::new(tip - heading * 500.0, tip, On).with_width(width);
        let depth = |point: Vec2| {
            let (back, aside) = ((tip - point).dot(heading), (tip - point).cross(heading).abs());
            let head = (length - back).min((back / 2.0 - aside) * 0.89);
            head.max((width / 2.0 - aside).min(back - length / 2.0))
        };
        assert_covers(screen().add(arrow), 0.75, depth);
    }
}
