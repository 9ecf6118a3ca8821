//! Presses, releases and scripts.

use carom::Vec2;
use carom_game::{Button, Input, Reading, Script, ScriptError};

fn inputs(script: &str) -> Vec<Input> {
    let mut input = Input::default();
    let step = |reading| {
        input.update(reading);
        input
    };
    Script::new(script).unwrap().map(step).collect()
}

#[test]
fn a_press_and_a_release_each_last_one_step() {
    let steps = inputs("1; 3 a; 2; 1 A");
    let row = |test: fn(&Input, Button) -> bool| -> String {
        let mark = |input| if test(input, Button::A) { '#' } else { '.' };
        steps.iter().map(mark).collect()
    };
    assert_eq!(row(Input::held), ".###..#");
    assert_eq!(row(Input::pressed), ".#....#");
    assert_eq!(row(Input::released), "....#..");
    let counts = steps.iter().map(|input| input.held_for(Button::A));
    assert!(counts.eq([0, 1, 2, 3, 0, 0, 1]));
}

#[test]
fn each_name_in_a_script_holds_its_own_button_and_no_other() {
    use Button::*;
    let all = [
        Up, Down, Left, Right, A, B, Key, Menu, Restart, Click, Meter,
    ];
    for button in all {
        let input = inputs(&format!("1 {button:?}"))[0];
        let counts = all.map(|other| input.held_for(other));
        assert_eq!(counts, all.map(|other| u32::from(other == button)));
    }
}

#[test]
fn the_stick_is_no_faster_on_a_diagonal_and_opposites_cancel() {
    let steps = inputs("1 left; 1 right down; 1 left right");
    assert_eq!(steps[0].stick(), Vec2::new(-1.0, 0.0));
    assert!(steps[1].stick().distance(Vec2::new(1.0, 1.0) / 2f32.sqrt()) < 1e-6);
    assert_eq!(steps[2].stick(), Vec2::ZERO);
}

#[test]
fn a_broken_sensor_is_ignored_and_a_knock_is_limited() {
    let (mut input, mut reading) = (Input::default(), Reading::default());
    reading.pointer = Some(Vec2::new(f32::NAN, 0.0));
    reading.tilt = Some(Vec2::new(0.0, f32::INFINITY));
    input.update(reading);
    assert_eq!((input.pointer(), input.tilt()), (None, None));
    assert_eq!(inputs("1 tilt=0,8")[0].tilt(), Some(Vec2::new(0.0, 2.0)));
}

#[test]
fn a_scripts_pointer_and_tilt_outlast_its_buttons() {
    let script = Script::new("1 click pointer=3,4.5\r\n\r\n0 tilt=-1,0; 1 a;").unwrap();
    assert_eq!(script.clone().count(), 2);
    let mut expected = Reading::default();
    (expected.pointer, expected.tilt) = (Some([3.0, 4.5].into()), Some([-1.0, 0.0].into()));
    assert_eq!(script.endless().nth(5), Some(expected));
}

#[test]
fn a_bad_script_is_refused_by_its_word() {
    for (text, error) in [
        ("5; left 5", ScriptError::NotSteps("left")),
        ("-1", ScriptError::NotSteps("-1")),
        ("5 lefft", ScriptError::NotAControl("lefft")),
        ("5 a=1,2", ScriptError::NotAControl("a=1,2")),
        ("5 pointer=1, 2", ScriptError::NotAVector("pointer=1,")),
        ("5 tilt=nan,0", ScriptError::NotAVector("tilt=nan,0")),
    ] {
        assert_eq!(Script::new(text).err(), Some(error));
    }
}
