//! `--save`, and a saved world in place of a scene.

use std::fs;

use carom::{Ball, World};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_graphics_simulator::SimulatorDisplay;

use crate::desk::{Desk, assert_says, rows, stat};

const PILE: &str =
    "[world]\nsize = [120, 90]\ngravity = [0, 300]\n[[scatter]]\ncount = 40\nradius = 4\n";

#[test]
fn a_run_that_is_saved_halfway_ends_as_one_that_is_not() {
    for kind in ["", "--integer"] {
        let desk = Desk::with_scene(PILE);
        let whole = desk.succeed(&format!("run scene.toml --steps 150 {kind}"));
        let said = desk.succeed(&format!(
            "run scene.toml --steps 60 --save half.world {kind}"
        ));
        assert_eq!(said, "");
        // The file tells its kind.
        let rest = desk.succeed("run half.world --steps 90");
        assert_eq!(stat(&rest, "hash"), stat(&whole, "hash"));
        assert_eq!(stat(&rest, "balls"), "40");
    }
}

#[test]
fn a_demo_s_world_is_saved_too() {
    let desk = Desk::empty();
    let stats = desk.succeed("run topple --steps 30 --save TOPPLE.WORLD --stats");
    let again = desk.succeed("run TOPPLE.WORLD --steps 0");
    assert_eq!(stat(&again, "bodies"), stat(&stats, "bodies"));
}

#[test]
fn a_world_with_no_size_from_a_copy_of_flash_is_shown_around_its_things() {
    let mut world = World::<2>::new();
    for x in [-5000.0, -4900.0] {
        world.add_ball(Ball::new([x, 700.0], 20.0)).unwrap();
    }
    let (desk, mut flash) = (Desk::empty(), [0xFF; 8192]);
    world.save(&mut flash).unwrap();
    desk.write("flash.bin", flash);
    let trace = desk.succeed("run flash.bin --steps 0 --trace - --png board.png");
    assert_eq!(rows(&trace)[1].x, -4900.0);

    // The balls span 140 × 40, and there are 15 more on each side.
    let picture = SimulatorDisplay::<Rgb888>::load_png(desk.path("board.png")).unwrap();
    assert_eq!(picture.size(), Size::new(170, 70));
    let is_covered = |x| picture.get_pixel(Point::new(x, 35)) != picture.get_pixel(Point::zero());
    assert_eq!([35, 85, 135].map(is_covered), [true, false, true]);
}

#[test]
fn a_bad_save_is_refused_with_its_name_and_its_fault() {
    let desk = Desk::with_scene(PILE);
    desk.succeed("run scene.toml --steps 1 --save good.world");
    let good = fs::read(desk.path("good.world")).unwrap();
    let mut flipped = good.clone();
    flipped[300] ^= 4;
    for (bytes, fault) in [
        (&good[..600], "the save is cut short"),
        (&flipped, "the save is damaged"),
        (&[0xFF; 300], "there is no save"),
        (PILE.as_bytes(), "this is not a saved world"),
    ] {
        desk.write("bad.world", bytes);
        assert_says(
            &desk.fail("run bad.world --steps 1"),
            &format!("bad.world: {fault}"),
        );
    }
    assert_says(&desk.fail("run none.world --steps 1"), "none.world: ");
    assert_says(
        &desk.fail("run good.world --steps 1 --integer"),
        "without --integer",
    );
    assert_says(
        &desk.fail("run good.world --steps 1 --save good.world"),
        "would overwrite",
    );
    assert_eq!(fs::read(desk.path("good.world")).unwrap(), good);
}
