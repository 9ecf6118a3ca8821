//! Listing a world's bodies and joints.

use std::f32::consts::{FRAC_PI_2, PI};

use carom::{Ball, Body, Edges, Joint, Part, Vec2, World};
use carom_display::{Camera, Disc, Error, Image, Line, Look, Polygon, Shapes, WorldStyle};
use embedded_graphics::{
    pixelcolor::{BinaryColor, Rgb565},
    prelude::*,
};

use crate::panel::Screen;
use crate::scene::sprite;
use crate::world::{assert_alike, screen_of};

type Small = World![bodies: 6, joints: 6, balls: 1];
type Outcome = Result<(), carom::Error>;

const WHITE: Rgb565 = Rgb565::WHITE;
const RED: Rgb565 = Rgb565::RED;
const PLAIN: WorldStyle<Rgb565> = WorldStyle::plain(WHITE);

fn block(
    [left, top]: [f32; 2],
    [right, bottom]: [f32; 2],
    colour: Rgb565,
) -> Polygon<Rgb565, [[f32; 2]; 4]> {
    Polygon::new(
        [[left, top], [right, top], [right, bottom], [left, bottom]],
        colour,
    )
}

#[test]
fn every_part_turns_with_its_body_and_goes_through_the_camera() -> Outcome {
    let parts = [
        Part::rect([30.0, 30.0], [20.0, 4.0]),
        Part::circle([40.0, 30.0], 4.0),
        Part::capsule([20.0, 30.0], [20.0, 40.0], 2.0),
    ];
    let mut world = Small::new();
    world.add_body(
        Body::compound(&parts)
            .with_centre_of_mass([30.0, 30.0])
            .with_angle(FRAC_PI_2),
    )?;
    let camera = Camera::new().with_offset([10.0, 10.0]).with_scale(2.0);
    for is_smooth in [false, true] {
        let style = PLAIN.with_body_colours(&|_, _| RED);
        let style = if is_smooth {
            style.with_smooth_edges()
        } else {
            style
        };
        let mut expected = Screen::new(100, 100);
        expected.shapes.set_smooth(is_smooth);
        expected
            .add(block([36.0, 20.0], [44.0, 60.0], RED))
            .add(Disc::new([40.0, 60.0], 8.0, RED))
            .add(Line::new([40.0, 20.0], [20.0, 20.0], RED).with_width(8.0));
        assert_alike(screen_of(&world, camera, style), &mut expected);
    }
    Ok(())
}

#[test]
#[rustfmt::skip]
fn an_outline_parts_two_bodies_but_not_the_parts_of_one() -> Outcome {
    let mut world = Small::new();
    world.add_body(Body::rect([2.0, 3.0], [4.0, 4.0]))?;
    let ell = [Part::rect([5.0, 3.0], [2.0, 4.0]), Part::rect([8.0, 4.0], [4.0, 2.0])];
    world.add_body(Body::compound(&ell))?;
    let mut screen = Screen::<BinaryColor>::new(11, 6);
    screen.shapes.add_world(&world, Camera::new(), &WorldStyle::new()).unwrap();
    screen.assert_picture(&[
        "...........",
        "###.##.....",
        "###.##.....",
        "###.######.",
        "###.######.",
        "...........",
    ]);
    Ok(())
}

#[test]
fn an_outline_is_a_pixel_wide_in_either_winding_and_at_any_scale() -> Outcome {
    let mut corners = [[10.0, 10.0], [30.0, 10.0], [30.0, 20.0], [10.0, 20.0]].map(Vec2::from);
    for _ in 0..2 {
        corners.reverse();
        let mut world = Small::new();
        world.add_body(Body::polygon(&corners))?;
        assert_alike(
            screen_of(
                &world,
                Camera::new().with_scale(3.0),
                PLAIN.with_outlines(RED),
            ),
            Screen::new(100, 100)
                .add(block([29.0, 29.0], [91.0, 61.0], RED))
                .add(block([30.0, 30.0], [90.0, 60.0], WHITE)),
        );
    }
    Ok(())
}

#[test]
fn a_wheel_has_a_mark_unless_it_cannot_turn() -> Outcome {
    let mut world = Small::new();
    world.add_body(Body::circle([20.0, 20.0], 9.0).with_angle(1.0))?;
    world.add_body(Body::circle([60.0, 20.0], 9.0).with_locked_angle(true))?;
    let disc = |x| Disc::new([x, 20.0], 9.0, WHITE).with_outline(RED);
    assert_alike(
        screen_of(&world, Camera::new(), PLAIN.with_body_outlines(Some(RED))),
        Screen::new(100, 100)
            .add(disc(20.0).with_mark(1.0, RED))
            .add(disc(60.0)),
    );
    Ok(())
}

#[test]
fn a_fraction_shows_a_body_and_its_rope_part_way_through_the_step() -> Outcome {
    let mut world = Small::new();
    let plank = Body::rect([40.0, 50.0], [40.0, 4.0]).with_angle(-0.1);
    let plank = world.add_body(plank.with_velocity([600.0, 0.0]).with_spin(12.0))?;
    let tip = world.body(plank)?.to_world([20.0, 0.0]);
    world.add_joint(Joint::rope(plank, tip, [65.5, 10.5], 200.0))?;
    world.step();
    let mut expected = Screen::new(100, 100);
    expected.shapes.set_smooth(true);
    assert_alike(
        screen_of(
            &world,
            Camera::new(),
            PLAIN.with_fraction(0.5).with_smooth_edges(),
        ),
        expected
            .add(Line::new([65.0, 50.0], [65.5, 10.5], WHITE))
            .add(block([25.0, 48.0], [65.0, 52.0], WHITE)),
    );
    Ok(())
}

#[test]
fn a_body_and_its_joint_show_on_both_sides_of_a_wrapping_edge() -> Outcome {
    let mut world = Small::new();
    world.set_bounds([100.0, 100.0], Edges::Wrap)?;
    let plank = world.add_body(Body::rect([95.0, 50.0], [30.0, 10.0]))?;
    world.add_joint(Joint::hinge(plank, None, [105.0, 50.0]))?;
    assert_alike(
        screen_of(&world, Camera::new(), PLAIN.with_link_colour(RED)),
        Screen::new(100, 100)
            .add(block([80.0, 45.0], [110.0, 55.0], WHITE))
            .add(block([-20.0, 45.0], [10.0, 55.0], WHITE))
            .add(Disc::new([5.0, 50.0], 1.5, RED)),
    );
    Ok(())
}

#[test]
fn a_style_gives_a_body_a_sprite_over_its_box_or_hides_it() -> Outcome {
    let size = sprite::<Rgb565>().size();
    let side = 2.0 * size.width.max(size.height) as f32;
    let mut world = Small::new();
    let body = Body::rect([40.0, 50.0], [side, 4.0]).with_centre_of_mass([45.0, 50.0]);
    world.add_body(body.with_angle(PI))?;
    let image = Image::from_centre([50.0, 50.0], sprite()).with_scale(2.0);
    let seen = |look| screen_of(&world, Camera::new(), PLAIN.with_body_looks(&|_, _| look));
    assert_alike(
        seen(Look::Sprite(sprite())),
        Screen::new(100, 100).add(image.with_angle(PI)),
    );
    assert_alike(
        seen(Look::UprightSprite(sprite())),
        Screen::new(100, 100).add(image),
    );
    assert!(seen(Look::Hidden).shapes.is_empty());
    Ok(())
}

#[test]
fn lines_lie_behind_bodies_and_pins_in_front_unless_they_are_hidden() -> Outcome {
    let mut world = Small::new();
    let body = world.add_body(Body::rect([50.0, 50.0], [20.0, 20.0]))?;
    let ball = world.add_ball(Ball::new([90.0, 50.0], 3.0))?;
    world.add_joint(Joint::rod(body, [50.0, 50.0], ball, 40.0))?;
    world.add_joint(Joint::spring(
        body,
        [50.0, 50.0],
        [10.0, 50.0],
        40.0,
        1.0,
        0.0,
    ))?;
    world.add_joint(Joint::hinge(body, None, [45.0, 45.0]))?;
    let hidden = world.add_joint(Joint::weld(body, None, [55.0, 55.0]))?;
    let colour = |id, _| (id != hidden).then_some(RED);
    assert_alike(
        screen_of(&world, Camera::new(), PLAIN.with_joint_colours(&colour)),
        Screen::new(100, 100)
            .add(Line::new([50.0, 50.0], [90.0, 50.0], RED).with_width(2.0))
            .add(Line::new([50.0, 50.0], [10.0, 50.0], RED).with_dashes(3.0))
            .add(block([40.0, 40.0], [60.0, 60.0], WHITE))
            .add(Disc::new([45.0, 45.0], 1.5, RED))
            .add(Disc::new([90.0, 50.0], 3.0, WHITE)),
    );
    Ok(())
}

#[test]
fn a_cart_takes_the_slots_promised_and_none_out_of_view() -> Outcome {
    let mut world = Small::new();
    let cart = world.add_body(Body::rect([50.0, 50.0], [20.0, 10.0]))?;
    let wheel = world.add_body(Body::circle([50.0, 60.0], 5.0))?;
    world.add_joint(Joint::wheel(wheel, cart, [50.0, 60.0], [0.0, 1.0]))?;
    let slots = |x, style| {
        let camera = Camera::new()
            .with_offset([x, 0.0])
            .with_panel([100.0, 100.0]);
        screen_of::<Rgb565>(&world, camera, style).shapes.len()
    };
    assert_eq!(slots(0.0, WorldStyle::new()), 10 + 1 + 3);
    assert_eq!(
        slots(0.0, WorldStyle::new().with_body_outlines(None)),
        5 + 1 + 3
    );
    assert_eq!(slots(70.0, WorldStyle::new()), 0);

    let mut shapes = Shapes::<Rgb565, 13>::new();
    assert_eq!(
        shapes.add_world(&world, Camera::new(), &WorldStyle::new()),
        Err(Error::ListFull)
    );
    assert!(shapes.is_empty());
    Ok(())
}
