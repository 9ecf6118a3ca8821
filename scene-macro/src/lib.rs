//! Compiles a scene file of carom into a program, as that is built. The chip gets data in flash,
//! and no parser. See [`include_scene!`].

mod code;
mod field;
mod module;
mod request;
#[cfg(test)]
mod tests;
mod things;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

use std::env;
use std::path::PathBuf;

use proc_macro::TokenStream;

/// Makes a module of a scene file, whose path is from the folder of the crate's `Cargo.toml`.
///
/// ```
/// carom_scene_macro::include_scene!(mod level = "scenes/level.toml");
///
/// let mut world = level::World::new();
/// let level = level::load(&mut world)?;
/// world.set_obstacle_spin(level.left_flipper, -0.1)?;
/// for step in 0..120 {
///     level.apply_changes(step, &mut world)?;
///     world.step();
/// }
/// assert_eq!(world.gravity().y, 200.0);
/// # Ok::<(), carom::Error>(())
/// ```
///
/// The crate must depend on `carom` and `carom-display`, and may be `no_std`. It is built again when
/// the file changes, and a bad scene fails the build with its file, line and cause.
///
/// | In the module | Is |
/// | --- | --- |
/// | `BALLS`, `OBSTACLES`, `LINKS`, `BODIES`, `JOINTS` | The capacities that the scene needs. `BALLS` has up to 16 to spare, for the contacts of a small heap. |
/// | `World` | The type of a world with just those |
/// | `load(&mut world)` | Empties a world, fills it, and gives a `Loaded` |
/// | `Loaded` | A handle for each name, as a field; `apply_changes`; and `handles`, by number |
/// | `style()`, `LOOKS` | Its colours as a `WorldStyle`, and as `SceneLooks`, which has the background |
/// | `SCENE` | The data, as a `carom::scene::Scene` |
///
/// | After the path | Means |
/// | --- | --- |
/// | `, seed = 3` | As `--seed`: this is added to the seed of each scatter. Default: 0. |
/// | `, integer` | As `--integer`: the scene must suit an `IntegerWorld`, and `World` is one |
///
/// # Names
///
/// A field is its name in lower case, with `_` for each run of anything but letters and digits. So
/// `"Left flipper!"` is `left_flipper`, `"1st"` is `_1st`, `"type"` is `r#type` and `"self"` is
/// `self_`. It is an error if nothing is left, or if two names give one field.
///
/// A misspelt name does not compile:
///
/// ```compile_fail,E0609
/// # carom_scene_macro::include_scene!(mod level = "scenes/level.toml");
/// # let mut world = level::World::new();
/// # let level = level::load(&mut world).unwrap();
/// world.set_obstacle_spin(level.left_fliper, -0.1);
/// ```
///
/// Nor does a handle of the wrong kind:
///
/// ```compile_fail,E0308
/// # carom_scene_macro::include_scene!(mod level = "scenes/level.toml");
/// # let mut world = level::World::new();
/// # let level = level::load(&mut world).unwrap();
/// world.set_obstacle_spin(level.marble, -0.1);
/// ```
#[proc_macro]
pub fn include_scene(input: TokenStream) -> TokenStream {
    let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let module = syn::parse(input).and_then(|request| module::write(&request, &folder));
    module.unwrap_or_else(syn::Error::into_compile_error).into()
}
