//! Tests that play the demos with scripted input, and read what they report and draw.

mod app;
mod billiards;
mod bounce;
mod boxes;
mod cannon;
mod click;
mod collide;
mod cradle;
mod crowds;
mod drop;
mod every_demo;
mod flow;
mod follow;
mod frame_rate;
mod glide;
mod hill_climb;
mod merge;
mod orbit;
mod parallax;
mod picture;
mod pinball;
mod player;
mod rays;
mod ship;
mod splash;
mod test_card;
mod thrust;
mod topple;
mod tumble;
mod vectors;
mod velocity;

use carom::Vec2;

use self::picture::Shape;
use self::player::{A, B, DOWN, LEFT, Player, RIGHT, UP};

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
fn assert_at(actual: Vec2, expected: impl Into<Vec2>, tolerance: f32) {
    let expected = expected.into();
    assert!(
        actual.distance(expected) <= tolerance,
        "{actual:?} is not within {tolerance} of {expected:?}"
    );
}
