use carom::Vec2;
use carom::overlap::{Circle, Rect};
use carom::random::Random;

use crate::assert_close;

fn square(x: f32, y: f32) -> Rect {
    Rect::from_corner([x, y], [50.0, 50.0])
}

#[test]
fn shapes_that_only_touch_do_not_overlap() {
    let (fixed, circle) = (square(0.0, 0.0), Circle::new([0.0, 0.0], 5.0));
    for [x, y] in [[50.0, 0.0], [-50.0, 20.0], [10.0, 50.0], [50.0, -50.0]] {
        assert!(!square(x, y).overlaps_rect(fixed));
        assert!(square(x * 0.999, y * 0.999).overlaps_rect(fixed));
    }
    assert!(!circle.overlaps_circle(Circle::new([6.0, 8.0], 5.0)));
    assert!(circle.overlaps_circle(Circle::new([6.0, 8.0], 5.001)));
    assert!(!circle.overlaps_rect(square(3.0, 4.0)));
    assert!(square(3.0, 3.99).overlaps_circle(circle));
}

#[test]
fn the_push_is_through_the_nearest_side_or_away_from_a_corner() {
    let fixed = square(0.0, 0.0);
    assert_eq!(
        square(40.0, -45.0).push_out_of_rect(fixed),
        Some(Vec2::new(0.0, -5.0))
    );
    let inner = Rect::from_corner([35.0, 20.0], [10.0, 10.0]);
    assert_eq!(inner.push_out_of_rect(fixed), Some(Vec2::new(15.0, 0.0)));
    assert_eq!(
        Circle::new([8.0, 25.0], 5.0).push_out_of_rect(fixed),
        Some(Vec2::new(-13.0, 0.0))
    );
    let at_corner = Circle::new([53.0, 54.0], 10.0);
    assert_close(at_corner.push_out_of_rect(fixed).unwrap(), [3.0, 4.0], 1e-5);
    assert_close(
        fixed.push_out_of_circle(at_corner).unwrap(),
        [-3.0, -4.0],
        1e-5,
    );
    assert_eq!(
        at_corner.push_out_of_circle(at_corner),
        Some(Vec2::new(0.0, -20.0))
    );
}

/// `push_after` gives the push that is still needed once the shape has been moved.
fn assert_push_is_enough_and_shortest(push_after: impl Fn(Vec2) -> Option<Vec2>) -> bool {
    let Some(push) = push_after(Vec2::ZERO) else {
        return false;
    };
    assert_close(push_after(push).unwrap_or_default(), Vec2::ZERO, 1e-4);
    for degrees in (0..360).step_by(5) {
        let shorter = Vec2::from_angle((degrees as f32).to_radians(), push.length() * 0.99);
        assert!(push_after(shorter).is_some(), "{shorter:?} beats {push:?}");
    }
    true
}

#[test]
fn no_shorter_move_parts_random_shapes() {
    let (mut random, mut overlaps) = (Random::new(1), 0);
    for _ in 0..1000 {
        let [a, b, size_a, size_b] = [(); 4].map(|()| random.point_in(square(1.0, 1.0)));
        let (rect, circle) = (Rect::from_centre(b, size_b), Circle::new(b, size_b.x * 0.5));
        let moved_rect = |by| Rect::from_centre(a + by, size_a);
        let moved_circle = |by| Circle::new(a + by, size_a.x * 0.5);
        let found = [
            assert_push_is_enough_and_shortest(|by| moved_rect(by).push_out_of_rect(rect)),
            assert_push_is_enough_and_shortest(|by| moved_rect(by).push_out_of_circle(circle)),
            assert_push_is_enough_and_shortest(|by| moved_circle(by).push_out_of_rect(rect)),
            assert_push_is_enough_and_shortest(|by| moved_circle(by).push_out_of_circle(circle)),
        ];
        let (own_rect, own_circle) = (moved_rect(Vec2::ZERO), moved_circle(Vec2::ZERO));
        let told = [
            own_rect.overlaps_rect(rect),
            own_rect.overlaps_circle(circle),
            own_circle.overlaps_rect(rect),
            own_circle.overlaps_circle(circle),
        ];
        assert_eq!(found, told);
        overlaps += found.iter().filter(|&&overlap| overlap).count();
    }
    assert!((1000..3000).contains(&overlaps), "{overlaps}");
}
