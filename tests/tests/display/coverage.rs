//! A smooth shape covers each pixel to within 1/8 of the exact area, as it was placed.

use std::f32::consts::TAU;

use carom_display::{Arrow, Disc, Ground, Line, Polygon, Ring, Shape};
use embedded_graphics::{pixelcolor::Gray8, prelude::*};
use proptest::{collection::vec, prelude::*};

use crate::panel::Screen;

const SIDE: u32 = 40;
const WHITE: Gray8 = Gray8::WHITE;

type Spot = [f64; 2];

/// The share of a pixel where `depth` is above 0, by halving it. `depth` changes no faster than
/// the distance, so a square is wholly in or out if that of its centre is more than half its
/// diagonal. At 64 cells a side, an edge that follows the cells is out by 1/128 at most.
fn exact_area([x, y]: Spot, side: f64, depth: &dyn Fn(Spot) -> f64) -> f64 {
    let at_centre = depth([x, y]);
    if at_centre.abs() > 0.71 * side || side <= 1.0 / 64.0 {
        return if at_centre > 0.0 { side * side } else { 0.0 };
    }
    let quarter = side / 4.0;
    [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
        .map(|[dx, dy]| exact_area([x + dx * quarter, y + dy * quarter], side / 2.0, depth))
        .iter()
        .sum()
}

#[track_caller]
fn assert_covers(shape: impl Shape<Gray8>, depth: impl Fn(Spot) -> f64) {
    let mut screen = Screen::smooth(SIDE, SIDE);
    screen.add(shape).show();
    for pixel in screen.panel.bounds.points() {
        let shown = f64::from(screen.panel.at(pixel).luma()) / 255.0;
        let exact = exact_area(
            [pixel.x, pixel.y].map(|at| f64::from(at) + 0.5),
            1.0,
            &depth,
        );
        assert!(
            (shown - exact).abs() <= 0.125,
            "{pixel} shows {shown:.3} of {exact:.3}"
        );
    }
}

fn spot(point: [f32; 2]) -> Spot {
    point.map(f64::from)
}

fn distance([x0, y0]: Spot, [x1, y1]: Spot) -> f64 {
    ((x1 - x0).powi(2) + (y1 - y0).powi(2)).sqrt()
}

fn distance_to_segment(point: Spot, a: Spot, b: Spot) -> f64 {
    let [run, rise] = [b[0] - a[0], b[1] - a[1]];
    let dot = (point[0] - a[0]) * run + (point[1] - a[1]) * rise;
    let along = (dot / (run * run + rise * rise).max(1e-9)).clamp(0.0, 1.0);
    distance(point, [a[0] + along * run, a[1] + along * rise])
}

fn depth_in_polygon(point @ [x, y]: Spot, corners: &[Spot]) -> f64 {
    let (mut nearest, mut sign) = (f64::MAX, -1.0);
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        nearest = nearest.min(distance_to_segment(point, a, b));
        if (a[1] <= y) != (b[1] <= y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) {
            sign = -sign;
        }
    }
    sign * nearest
}

fn depth_in_ring(point: Spot, centre: [f32; 2], radius: f32, width: f32) -> f64 {
    let out = distance(point, spot(centre));
    let in_hole = if width < radius {
        f64::from(radius - width) - out
    } else {
        f64::MIN
    };
    (f64::from(radius) - out).min(-in_hole)
}

/// Every place in a pixel, but for those that mirror others.
fn phases() -> impl Iterator<Item = [f32; 2]> {
    let pairs = (0..3u8).flat_map(|x| (x..4).map(move |y| [x, y]));
    pairs.map(|pair| pair.map(|quarters| 20.0 + f32::from(quarters) / 4.0))
}

fn quarters(range: std::ops::Range<i16>) -> impl Strategy<Value = f32> {
    (4 * range.start..4 * range.end).prop_map(|quarters| f32::from(quarters) / 4.0)
}

fn size(most: i16) -> impl Strategy<Value = f32> {
    prop_oneof![quarters(0..2), quarters(0..most)].prop_map(|size| size + 0.25)
}

fn place() -> impl Strategy<Value = [f32; 2]> {
    prop_oneof![4 => [quarters(-9..49), quarters(-9..49)], 1 => [quarters(18..22), quarters(18..22)]]
}

fn corner() -> impl Strategy<Value = [f32; 2]> {
    [-300..900i16, -300..900i16].prop_map(|corner| corner.map(|at| f32::from(at) / 16.0))
}

#[test]
fn discs_of_every_size_and_phase() {
    for radius in (1..=40u8)
        .chain([55, 76])
        .map(|quarters| f32::from(quarters) / 4.0)
    {
        for centre in phases() {
            let depth = |point| depth_in_ring(point, centre, radius, radius);
            assert_covers(Disc::new(centre, radius, WHITE), depth);
        }
    }
}

#[test]
fn thin_rings_of_every_size_and_phase() {
    for radius in (1..=28u8)
        .chain([41, 76])
        .map(|quarters| f32::from(quarters) / 4.0)
    {
        for width in [0.25, 0.5, 0.75, 1.0, 1.25, 1.5] {
            for centre in phases() {
                let ring = Ring::new(centre, radius, WHITE).with_width(width);
                assert_covers(ring, |point| depth_in_ring(point, centre, radius, width));
            }
        }
    }
}

#[test]
fn the_edges_of_huge_shapes() {
    for size in [100.0, 510.0, 511.0, 7_000.0, 2_000_000.0] {
        let centre =
            [20.0 + 0.6 * size, 20.25 + 0.8 * size].map(|at: f32| (4.0 * at).round() / 4.0);
        let depth = |point| depth_in_ring(point, centre, size, size);
        assert_covers(Disc::new(centre, size, WHITE), depth);

        let corners = [[-size, 10.0], [size, 31.5], [0.0, size]];
        let depth = |point| depth_in_polygon(point, &corners.map(spot));
        assert_covers(Polygon::new(corners, WHITE), depth);
    }
    for (radius, end) in [
        (0.5, [20.0, 20.0]),
        (100.0, [80.0, 100.0]),
        (7_000.0, [4_220.0, 5_620.0]),
    ] {
        for far in [[9_000.0, 8_000.25], [20_000.0, -9_000.0]] {
            let depth =
                |point| f64::from(radius) - distance_to_segment(point, spot(end), spot(far));
            assert_covers(Line::new(end, far, WHITE).with_width(2.0 * radius), depth);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn arcs(centre in place(), radius in size(30), width in size(30), start in -7f32..7.0, sweep in prop_oneof![-7f32..7.0, 0f32..0.2, 3.1f32..3.2, 6.1f32..6.3]) {
        let ends = if sweep < 0.0 { [start + sweep, start] } else { [start, start + sweep] };
        let [from, to] = ends.map(|angle| f64::from(angle).sin_cos());
        let depth = |point: Spot| {
            let [x, y] = [point[0] - f64::from(centre[0]), point[1] - f64::from(centre[1])];
            let (past_start, before_end) = (from.1 * y - from.0 * x, to.0 * x - to.1 * y);
            let in_wedge = match sweep.abs() / TAU {
                ..=0.5 => past_start.min(before_end),
                ..1.0 => past_start.max(before_end),
                _ => f64::MAX,
            };
            in_wedge.min(depth_in_ring(point, centre, radius, width))
        };
        assert_covers(Ring::new(centre, radius, WHITE).with_width(width).with_arc(start, sweep), depth);
    }

    #[test]
    fn lines(a in place(), b in place(), width in size(30)) {
        let depth = |point| f64::from(width) / 2.0 - distance_to_segment(point, spot(a), spot(b));
        assert_covers(Line::new(a, b, WHITE).with_width(width), depth);
    }

    /// A head is 2·width + 4 long and as wide, but takes at most 0.6 of the arrow.
    #[test]
    fn arrows(tail in place(), tip in place(), width in size(6)) {
        prop_assume!(tail != tip);
        let (a, b, radius) = (spot(tail), spot(tip), f64::from(width) / 2.0);
        let length = distance(a, b);
        let (head, [cos, sin]) = ((4.0 * radius + 4.0).min(0.6 * length), [0, 1].map(|axis| (b[axis] - a[axis]) / length));
        let depth = |point: Spot| {
            let [x, y] = [point[0] - a[0], point[1] - a[1]];
            let (turned, base) = ([x * cos + y * sin, y * cos - x * sin], length - head);
            let shaft = (radius - distance_to_segment(turned, [0.0; 2], [length, 0.0])).min(base - turned[0]);
            shaft.max(depth_in_polygon(turned, &[[base, -head / 2.0], [length, 0.0], [base, head / 2.0]]))
        };
        assert_covers(Arrow::new(tail, tip, WHITE).with_width(width), depth);
    }

    #[test]
    fn triangles(corners in [corner(), corner(), corner()]) {
        assert_covers(Polygon::new(corners, WHITE), |point| depth_in_polygon(point, &corners.map(spot)));
    }

    #[test]
    fn stars(reaches in vec(1f32..25.0, 4..12)) {
        let corners: Vec<_> = (reaches.iter().enumerate())
            .map(|(number, reach)| {
                let (sin, cos) = (TAU * number as f32 / reaches.len() as f32).sin_cos();
                [cos, sin].map(|share| 20.0 + (16.0 * share * reach).round() / 16.0)
            })
            .collect();
        let spots: Vec<_> = corners.iter().copied().map(spot).collect();
        assert_covers(Polygon::new(corners, WHITE), |point| depth_in_polygon(point, &spots));
    }

    #[test]
    fn ground(mut points in vec(corner(), 2..9), is_leftward: bool) {
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        if is_leftward {
            points.reverse();
        }
        let feet = [points[points.len() - 1], points[0]].map(|[x, _]| [x, 1000.0]);
        let outline: Vec<_> = points.iter().copied().chain(feet).map(spot).collect();
        assert_covers(Ground::new(points, WHITE), |point| depth_in_polygon(point, &outline));
    }
}
