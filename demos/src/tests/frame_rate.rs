use super::{A, Player, Shape, assert_near};
use crate::palette::{GREEN, ORANGE};

/// How far each box is along its track: three by the update, then three by the second.
fn progress(player: &Player) -> Vec<f32> {
    let start = Player::new("frame-rate").bodies();
    player
        .bodies()
        .iter()
        .zip(start)
        .map(|(now, start)| now.position.x - start.position.x)
        .collect()
}

#[test]
fn boxes_are_50_wide_and_high() {
    let picture = Player::new("frame-rate").picture();
    let is_a_box =
        |shape: &&Shape| matches!(shape, Shape::Rect(rect) if rect.size() == [50.0; 2].into());
    for ink in [ORANGE, GREEN] {
        assert_eq!(picture.inked(ink).filter(is_a_box).count(), 3);
    }
}

#[test]
fn by_the_update_they_drift_and_by_the_second_they_keep_level() {
    let mut player = Player::new("frame-rate");
    // Past 100 they come back.
    for expected in [
        [10, 33, 60, 60, 60, 60],
        [20, 66, 80, 80, 80, 80],
        [30, 99, 20, 20, 20, 20],
        [40, 68, 40, 40, 40, 40],
    ] {
        player.wait(60);
        for (actual, expected) in progress(&player).into_iter().zip(expected) {
            assert_near(actual, expected as f32, 0.01);
        }
    }
}

#[test]
fn each_moves_as_often_as_its_rate_says() {
    let mut player = Player::new("frame-rate");
    let mut moves = [0; 6];
    for _ in 0..60 {
        let before = player.bodies();
        player.wait(1);
        for (number, count) in moves.iter_mut().enumerate() {
            *count += u32::from(player.body(number) != before[number]);
        }
    }
    assert_eq!(moves, [10, 33, 60, 10, 33, 60]);
}

#[test]
fn a_pauses() {
    let mut player = Player::new("frame-rate");
    player.tap(A);
    player.wait(60);
    assert_eq!(progress(&player), [0.0; 6]);
}
