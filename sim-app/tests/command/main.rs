//! Tests that run the `carom` command as a user does.

mod bad_scenes;
mod bodies;
mod compiled;
mod demos;
mod desk;
mod input;
mod integer;
mod limits;
mod new;
mod outputs;
mod pictures;
mod saved_files;
mod saved_worlds;
mod scatter;
mod scene_keys;
