use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use carom::random::Random;
use carom::{LineSide, Vec2, Vec3, slices};

use crate::assert_close;

const A: Vec2 = Vec2::new(30.0, 40.0);
const B: Vec2 = Vec2::new(70.0, -20.0);
const P: Vec3 = Vec3::new(2.0, 3.0, 6.0);
const Q: Vec3 = Vec3::new(1.0, -1.0, 4.0);

#[test]
fn arithmetic_in_the_plane() {
    assert_eq!(
        [A + B, A - B, A * 2.0, 2.0 * A, A / 10.0, -A].map(<[f32; 2]>::from),
        [
            [100.0, 20.0],
            [-40.0, 60.0],
            [60.0, 80.0],
            [60.0, 80.0],
            [3.0, 4.0],
            [-30.0, -40.0]
        ]
    );
    assert_eq!((A.length(), A.dot(B), A.cross(B)), (50.0, 1300.0, -3400.0));
    assert_eq!(A.distance(B), 5200f32.sqrt());
    assert_eq!(A.lerp(B, 0.25), Vec2::new(40.0, 25.0));
}

#[test]
fn arithmetic_in_space() {
    assert_eq!(
        [P + Q, P - Q, P * 2.0, -P].map(<[f32; 3]>::from),
        [
            [3.0, 2.0, 10.0],
            [1.0, 4.0, 2.0],
            [4.0, 6.0, 12.0],
            [-2.0, -3.0, -6.0]
        ]
    );
    assert_eq!(
        (P.length(), P.dot(Q), P.distance(Q)),
        (7.0, 23.0, 21f32.sqrt())
    );
    assert_eq!(P.cross(Q), Vec3::new(18.0, -2.0, -5.0));
    assert_eq!(P.lerp(Q, 0.5), Vec3::new(1.5, 1.0, 5.0));
}

#[test]
fn normalise_gives_length_one_at_any_size_and_zero_for_zero() {
    for size in [1e-40, 1e-25, 1e-3, 1.0, 1e18, 1e36] {
        assert_close((A * size).normalise(), [0.6, 0.8], 1e-5);
        assert_close((P * size).normalise(), P / 7.0, 1e-5);
    }
    assert_eq!(Vec2::ZERO.normalise(), Vec2::ZERO);
    assert_eq!(Vec3::ZERO.normalise(), Vec3::ZERO);
    assert_eq!(Vec2::new(f32::NAN, 1.0).normalise(), Vec2::ZERO);
    assert_eq!(Vec2::new(f32::INFINITY, 1.0).normalise(), Vec2::ZERO);
}

#[test]
fn limit_shortens_only_what_is_too_long_and_keeps_its_direction() {
    assert_eq!((A.limit(50.0), P.limit(8.0)), (A, P));
    assert_close(A.limit(5.0), [3.0, 4.0], 1e-6);
    assert_close(P.limit(3.5), P * 0.5, 1e-6);
    assert_eq!((A.limit(0.0), A.limit(-1.0)), (Vec2::ZERO, Vec2::ZERO));
}

#[test]
fn reflect_takes_a_normal_of_any_length_from_either_side() {
    for normal in [[1.0, 1.0], [-50.0, -50.0]] {
        assert_close(A.reflect(normal.into()), [-40.0, -30.0], 1e-4);
    }
    assert_eq!(A.reflect(Vec2::ZERO), A);
    assert_close(P.reflect(Vec3::new(0.0, 0.0, 9.0)), [2.0, 3.0, -6.0], 1e-6);
}

#[test]
fn angles_agree_with_double_precision_over_several_turns() {
    for step in -2000..2000 {
        let angle = step as f32 * 0.01;
        let (sin, cos) = f64::from(angle).sin_cos();
        let unit = Vec2::from_angle(angle, 1.0);
        assert_close(unit, [cos as f32, sin as f32], 3e-7);
        assert_close(Vec2::from_angle(unit.angle(), 1.0), unit, 1e-6);
        assert_close(
            A.rotate(angle),
            unit * 30.0 + unit.perpendicular() * 40.0,
            2e-5,
        );
    }
}

#[test]
fn angles_run_clockwise_on_screen() {
    assert_close(Vec2::from_angle(FRAC_PI_4, 60.0), [42.4264; 2], 1e-4);
    assert_close(A.rotate(FRAC_PI_2), [-40.0, 30.0], 1e-5);
    assert_eq!(Vec2::new(0.0, 5.0).angle(), FRAC_PI_2);
    assert_eq!((-Vec2::ZERO).angle(), 0.0);
    let [before, after] = [3.0, -3.0].map(|angle| Vec2::from_angle(angle, 9.0));
    assert_close(before.angle_to(after), TAU - 6.0, 1e-6);
}

#[test]
fn a_point_is_left_of_right_of_or_on_a_direction() {
    let down = Vec2::new(0.0, 2.0);
    // Someone who walks down the screen has its right side on their left.
    assert_eq!(B.side_of(A, down), LineSide::Left);
    assert_eq!(B.side_of(A, -down), LineSide::Right);
    assert_eq!((A - down).side_of(A, down), LineSide::On);
}

#[test]
fn a_third_of_a_turn_about_the_diagonal_swaps_the_axes_round() {
    assert_close(
        P.rotate(Vec3::new(5.0, 5.0, 5.0), TAU / 3.0),
        [6.0, 2.0, 3.0],
        1e-5,
    );
    assert_eq!(P.rotate(Vec3::ZERO, 1.0), P);
}

#[test]
fn a_rotation_keeps_lengths_and_cross_products() {
    let mut random = Random::new(1);
    for _ in 0..1000 {
        let axis = Vec3::from([(); 3].map(|()| random.normal(0.0, 1.0)));
        let angle = random.uniform(-PI, PI);
        let [p, q, product] = [P, Q, P.cross(Q)].map(|vector| vector.rotate(axis, angle));
        assert_close(p.length(), 7.0, 1e-5);
        assert_close(p.cross(q), product, 1e-4);
    }
}

#[test]
fn operations_on_slices_act_on_each_item() {
    let changed = |change: fn(&mut [Vec2])| {
        let mut vectors = [A, B, Vec2::ZERO];
        change(&mut vectors);
        vectors
    };
    assert_eq!(changed(|all| slices::add(all, &[B; 9])), [A + B, B + B, B]);
    assert_eq!(
        changed(|all| slices::subtract(all, &[B])),
        [A - B, B, Vec2::ZERO]
    );
    assert_eq!(
        changed(|all| slices::add_scaled(all, &[A; 3], 2.0)),
        [A * 3.0, B + A * 2.0, A * 2.0]
    );
    assert_eq!(changed(|all| slices::translate(all, A)), [A + A, B + A, A]);
    assert_eq!(
        changed(|all| slices::scale(all, -1.0)),
        [-A, -B, Vec2::ZERO]
    );
    assert_eq!(
        changed(|all| slices::limit(all, 60.0)),
        [A, B.limit(60.0), Vec2::ZERO]
    );
    assert_eq!(
        changed(slices::normalise),
        [A / 50.0, B.normalise(), Vec2::ZERO]
    );
    assert_eq!(slices::sum(&[P, Q]), P + Q);
    assert_eq!(slices::mean(&[A, B]), Some(Vec2::new(50.0, 10.0)));
    assert_eq!(slices::mean::<Vec2>(&[]), None);
}
