//! What `include_scene!` writes is what the file says.

use std::path::Path;

use carom::scene::Scene;
use carom::{Ball, Capacity, Error, World};
use carom_display::{Camera, Renderer, Shapes};
use carom_scene::{Arena, Description, SceneFile};
use carom_scene_macro::include_scene;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;

include_scene!(mod every_key = "../scene/src/every_key.toml");
include_scene!(mod odd = "tests/scenes/odd.toml");
include_scene!(mod level = "../scene-macro/scenes/level.toml");

const EVERY_KEY: &str = "../scene/src/every_key.toml";

type Roomy = World![balls: 64, obstacles: 32, links: 8, bodies: 16, joints: 16, body_contacts: 99];

#[test]
fn the_compiled_tables_are_the_file_s_to_the_bit() {
    let both: [(&Scene, _); 2] = [
        (&every_key::SCENE, EVERY_KEY),
        (&odd::SCENE, "tests/scenes/odd.toml"),
    ];
    for (compiled, path) in both {
        let arena = Arena::default();
        let read = Description::read(Path::new(path), 0, &mut Roomy::new(), &arena).unwrap();
        // Unlike `==`, this tells 0.0 from −0.0.
        assert_eq!(format!("{compiled:#?}"), format!("{:#?}", read.scene));
    }
}

#[test]
fn every_kind_of_change_is_made_as_from_the_file() -> Result<(), Box<dyn std::error::Error>> {
    let (mut compiled, mut read) = (Roomy::new(), Roomy::new());
    let level = every_key::load(&mut compiled)?;
    let file = SceneFile::load(Path::new(EVERY_KEY), 0, &mut read)?;
    for step in 0..10 {
        level.apply_changes(step, &mut compiled)?;
        file.apply_changes(step, &mut read)?;
        assert_eq!(compiled.body(level.tyre).is_ok(), step < 3);
        compiled.step();
        read.step();
        assert_eq!(compiled.state_hash(), read.state_hash());
    }
    Ok(())
}

#[test]
fn the_capacities_count_parts_points_and_links_on_bodies() {
    use every_key::*;
    // So few balls get as many to spare.
    // A chain of 5 points counts twice, a polygon is there 4 times, and the cart has 2 parts.
    assert_eq!(
        [BALLS, OBSTACLES, LINKS, BODIES, JOINTS],
        [2 * 13, 10, 3, 5, 6]
    );
    assert!(load(&mut World::new()).is_ok());
    assert_eq!(odd::OBSTACLES, 3);
    assert!(odd::load(&mut odd::World::new()).is_ok());
}

#[test]
fn names_are_right_in_a_world_that_was_in_use() -> Result<(), Error> {
    let mut world = Roomy::new();
    let first = every_key::load(&mut world)?;
    let level = every_key::load(&mut world)?;
    assert_eq!(world.ball(first.cue), Err(Error::StaleHandle));
    assert_eq!(world.ball(level.cue)?.tag(), 7);
    assert_eq!(world.obstacle(level.paddle)?.tag(), 2);
    assert_eq!(world.body(level.cart)?.tag(), 4);
    assert_eq!(world.joint(level.axle)?.motor_speed(), 10.0);
    assert_eq!(world.link(level.tether)?.length(), 50.0);
    assert_eq!(every_key::Loaded::from_bits(level.to_bits()), level);
    Ok(())
}

#[test]
fn a_world_that_is_too_small_is_refused_and_stays_as_it_was() -> Result<(), Error> {
    let mut world = World::<13, 9, 3>::new();
    let ball = world.add_ball(Ball::new([0.0, 0.0], 1.0))?;
    assert_eq!(
        every_key::load(&mut world),
        Err(Error::Full(Capacity::Obstacles))
    );
    assert!(world.ball(ball).is_ok());
    Ok(())
}

#[test]
fn the_style_draws_the_file_s_colours_and_lights_all_in_one_bit() {
    fn marble<C: PixelColor + From<Rgb888> + From<BinaryColor> + 'static>() -> [C; 2] {
        let (mut world, mut shapes) = (level::World::new(), Shapes::<C, 16>::new());
        level::load(&mut world).unwrap();
        shapes
            .add_world(&world, Camera::new(), &level::style())
            .unwrap();
        let mut display = SimulatorDisplay::<C>::new(Size::new(240, 240));
        let (background, mut buffer) = (
            level::LOOKS.background::<C>(),
            [C::from(BinaryColor::Off); 240],
        );
        Renderer::<C, 16>::new()
            .present(&shapes, background, &mut buffer, &mut display)
            .unwrap();
        [
            display.get_pixel(Point::new(130, 40)),
            level::LOOKS.background(),
        ]
    }
    assert_eq!(
        marble::<Rgb888>(),
        [Rgb888::CSS_ORANGE, Rgb888::new(16, 20, 33)]
    );
    assert_eq!(marble::<BinaryColor>(), [BinaryColor::On, BinaryColor::Off]);
    assert_eq!(every_key::LOOKS.background, Some(Rgb888::new(0, 0, 40)));
    assert_eq!(odd::LOOKS.obstacles, [None, Some(Rgb888::RED)]);
}
