//! Runs the examples in the manual's pages as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../docs/motion.md")]
struct Motion;

#[cfg(doctest)]
#[doc = include_str!("../../docs/integer.md")]
struct Integer;

#[cfg(doctest)]
#[doc = include_str!("../../docs/displays.md")]
struct Displays;

#[cfg(doctest)]
#[doc = include_str!("../../display/README.md")]
struct DisplayReadme;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tutorial.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../../docs/games.md")]
struct Games;

#[cfg(doctest)]
#[doc = include_str!("../../game/README.md")]
struct GameReadme;

#[cfg(doctest)]
#[doc = include_str!("../../core/README.md")]
struct CoreReadme;

#[cfg(doctest)]
#[doc = include_str!("../../demos/README.md")]
struct DemosReadme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/saving.md")]
struct Saving;

#[cfg(doctest)]
#[doc = include_str!("../../docs/bodies.md")]
struct Bodies;

#[cfg(doctest)]
#[doc = include_str!("../../docs/scenes.md")]
struct Scenes;

#[cfg(doctest)]
#[doc = include_str!("../../scene/README.md")]
struct SceneReadme;
