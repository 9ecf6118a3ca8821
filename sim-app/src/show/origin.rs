//! The file that a show's world comes from: a scene, or a save.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use carom::overlap::Rect;
use carom::{AnyWorld, AnyWorldMut, AsWorld, LoadError, Vec2, World};
use carom_scene::{Looks, SceneFile};

use super::LargestWorld;

/// What is shown of a world with no size and nothing in it, in pixels.
const USUAL_SIZE: Vec2 = Vec2::new(320.0, 240.0);
/// The room around the things of a world with no size, as a share of their longer side.
const MARGIN: f32 = 0.1;

pub struct Origin {
    pub path: PathBuf,
    pub looks: Looks,
    /// The part of the world that is shown.
    pub area: Rect,
    /// A save has no timeline.
    scene: Option<SceneFile>,
}

impl Origin {
    pub fn load(path: &Path, seed: u64, world: &mut AnyWorldMut) -> Result<Self> {
        let scene = if is_save(path) {
            load_save(path, world).with_context(|| path.display().to_string())?;
            None
        } else {
            Some(SceneFile::load(path, seed, world)?)
        };
        Ok(Self {
            path: path.to_owned(),
            looks: (scene.as_ref().map(|scene| scene.looks.clone())).unwrap_or_default(),
            area: area_of(world.as_world()),
            scene,
        })
    }

    pub fn apply_changes(&self, step: u64, world: &mut AnyWorldMut) -> Result<()> {
        let apply = |scene: &SceneFile| scene.apply_changes(step, world);
        Ok(self.scene.as_ref().map_or(Ok(()), apply)?)
    }
}

pub fn is_integer_save(path: &Path) -> bool {
    probe(path) == Some(Err(LoadError::OtherKind))
}

/// By its name, so that a bad one gets a save's error, or else by its contents.
fn is_save(path: &Path) -> bool {
    let is_named = (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("world"));
    is_named
        || !matches!(
            probe(path),
            None | Some(Err(LoadError::NotASave | LoadError::Erased))
        )
}

/// What a world with no room makes of a file. A pipe is left alone, since it can be read only once.
fn probe(path: &Path) -> Option<Result<(), LoadError>> {
    let bytes = path.is_file().then(|| read_save(path))?.ok()?;
    Some(World::<0>::new().load(&bytes))
}

/// A copy of a whole flash chip may go on long after the save.
fn read_save(path: &Path) -> Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), LargestWorld::MOST_SAVED_SIZE as u64);
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn load_save(path: &Path, world: &mut AnyWorldMut) -> Result<()> {
    world
        .load(&read_save(path)?)
        .map_err(|error| match (error, world) {
            (LoadError::OtherKind, AnyWorldMut::Integer(_)) => {
                anyhow!("it is not the save of an integer world; open it anew, without --integer")
            }
            (error, _) => error.into(),
        })
}

/// Its size, or if a game gave it none, the room around all that is in it.
fn area_of(world: AnyWorld) -> Rect {
    let balls = (world.balls()).map(|(_, ball)| (ball.position(), ball.radius()));
    let points = world.obstacles().flat_map(|(id, state)| {
        let points = world.obstacle_points(id).into_iter().flatten();
        points.map(move |point| (point, state.radius()))
    });
    let bodies = world.float().into_iter().flat_map(|world| world.bodies());
    let discs =
        (balls.chain(points)).chain(bodies.map(|(_, body)| (body.position(), body.reach())));
    let boxes = discs.map(|(centre, radius)| Rect::from_centre(centre, [2.0 * radius; 2]));
    let around = boxes.reduce(|a, b| Rect {
        min: Vec2::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
        max: Vec2::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
    });
    match around {
        _ if world.size() != Vec2::ZERO => Rect::from_corner(Vec2::ZERO, world.size()),
        None => Rect::from_corner(Vec2::ZERO, USUAL_SIZE),
        Some(around) => {
            let Vec2 { x, y } = around.size();
            let margin = 1.0 + MARGIN * x.max(y);
            Rect::from_centre(around.centre(), [x + 2.0 * margin, y + 2.0 * margin])
        }
    }
}
