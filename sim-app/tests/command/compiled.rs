//! Each example scene moves alike when it is compiled in, in a world of the capacities that it asks for.

use std::fs;

use crate::desk::{Desk, stat};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes");

fn hash_from_the_command(file: &str, options: &str) -> String {
    let scene = fs::read(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let arguments = format!("run scene.toml --steps 600 --stats {options}");
    stat(&Desk::with_scene(scene).succeed(&arguments), "hash").to_owned()
}

macro_rules! compare {
    ($($name:ident: $options:literal, $file:literal $(, $option:ident $(= $value:literal)?)*;)*) => {
        const FILES: &[&str] = &[$($file),*];
        $(
            #[test]
            fn $name() -> Result<(), carom::Error> {
                carom_scene_macro::include_scene!(mod level = $file $(, $option $(= $value)?)*);
                let mut world = Box::new(level::World::new());
                let level = level::load(&mut world)?;
                for step in 0..600 {
                    level.apply_changes(step, &mut world)?;
                    world.step();
                }
                let hash = format!("{:016x}", world.state_hash());
                assert_eq!(hash, hash_from_the_command($file, $options));
                Ok(())
            }
        )*
    };
}

compare! {
    crane: "", "scenes/crane.toml";
    galton: "", "scenes/galton.toml";
    logo: "", "scenes/logo.toml";
    machine: "", "scenes/machine.toml";
    newton: "", "scenes/newton.toml";
    thousand: "", "scenes/thousand.toml";
    wrecker: "", "scenes/wrecker.toml";
    crane_with_a_seed: "--seed 7", "scenes/crane.toml", seed = 7;
    galton_in_an_integer_world: "--integer", "scenes/galton.toml", integer;
}

#[test]
fn no_example_is_left_out() {
    for entry in fs::read_dir(FOLDER).unwrap() {
        let file = format!("scenes/{}", entry.unwrap().file_name().display());
        assert!(FILES.contains(&file.as_str()), "{file}");
    }
}
