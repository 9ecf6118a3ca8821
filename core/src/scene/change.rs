//! What a scene does to its world at a given step.

use core::ops::Range;

use super::{Handles, Motion};
use crate::any_world::{AnyWorldMut, AsWorldMut};
use crate::check::{Error, Feature};
use crate::math::Vec2;
use crate::model::{BallId, BodyId, JointId, LinkId, ObstacleId};
use crate::world::WorldView;

/// Something in a scene, by its [numbered](BallId::numbered) handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Item {
    /// A ball.
    Ball(BallId),
    /// An obstacle or a sensor.
    Obstacle(ObstacleId),
    /// A link.
    Link(LinkId),
    /// A body.
    Body(BodyId),
    /// A joint.
    Joint(JointId),
}

impl Item {
    /// Its place in its table.
    pub const fn number(self) -> u16 {
        (match self {
            Self::Ball(id) => id.index(),
            Self::Obstacle(id) => id.index(),
            Self::Link(id) => id.index(),
            Self::Body(id) => id.index(),
            Self::Joint(id) => id.index(),
        }) as u16
    }
}

/// What a [`Change`] does. Its handles are [numbered](BallId::numbered).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Action {
    /// Sets gravity, in px/s².
    SetGravity(Vec2),
    /// Moves or kicks a ball.
    MoveBall(BallId, Motion),
    /// Moves an obstacle.
    MoveObstacle(ObstacleId, Motion),
    /// Moves or kicks a body.
    MoveBody(BodyId, Motion),
    /// As [`set_motor`](WorldView::set_motor). What is not given stays as it is.
    SetMotor {
        /// A hinge, a slider or a wheel.
        joint: JointId,
        /// In rad/s or px/s.
        speed: Option<f32>,
        /// A torque in mass · px²/s², or a force in mass · px/s².
        strength: Option<f32>,
    },
    /// As [`apply_blast`](WorldView::apply_blast).
    Blast {
        /// In pixels.
        centre: Vec2,
        /// In pixels.
        radius: f32,
        /// In mass · px/s, for each pixel of a thing's width.
        impulse: f32,
    },
    /// Removes something.
    Remove(Item),
}

/// One `[[at]]` change of a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Change {
    /// How many steps run before it.
    pub step: u64,
    /// What it does.
    pub action: Action,
}

impl Change {
    /// Which of these changes, in the order of their steps, are due once `step` steps have run.
    pub fn due(changes: &[Self], step: u64) -> Range<usize> {
        let first = changes.partition_point(|change| change.step < step);
        let later = changes.iter().skip(first);
        first..first + later.take_while(|change| change.step == step).count()
    }

    /// Makes it now, in the world that gave `handles`. A change to what is gone does nothing: a
    /// joint may have broken, and a game may remove anything.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for one of its numbers or for the speed that its kick would give, or
    /// [`Error::Unsupported`] in an integer world.
    #[inline(always)]
    pub fn apply(
        &self,
        handles: &Handles,
        world: &mut (impl AsWorldMut + ?Sized),
    ) -> Result<(), Error> {
        match self.action.apply(handles, world.as_world_mut()) {
            Err(Error::StaleHandle) => Ok(()),
            outcome => outcome,
        }
    }
}

impl Action {
    #[inline(always)]
    fn apply(&self, handles: &Handles, mut world: AnyWorldMut<'_>) -> Result<(), Error> {
        match *self {
            Self::SetGravity(gravity) => world.set_gravity(gravity),
            Self::MoveBall(id, ref motion) => {
                motion.apply_to_ball(handles.ball(Item::Ball(id).number()), &mut world)
            }
            Self::Remove(item @ Item::Ball(_)) => {
                world.remove_ball(handles.ball(item.number())).map(drop)
            }
            Self::Remove(item @ Item::Obstacle(_)) => world
                .remove_obstacle(handles.obstacle(item.number()))
                .map(drop),
            _ => match world {
                AnyWorldMut::Float(world) => self.apply_to_float(handles, world),
                AnyWorldMut::Integer(_) => Err(Error::Unsupported(Feature::MovingObstacle)),
            },
        }
    }

    /// Makes a change that only a float world can.
    fn apply_to_float(&self, handles: &Handles, world: &mut WorldView) -> Result<(), Error> {
        match *self {
            Self::MoveObstacle(id, ref motion) => {
                motion.apply_to_obstacle(handles.obstacle(Item::Obstacle(id).number()), world)
            }
            Self::MoveBody(id, ref motion) => {
                motion.apply_to_body(handles.body(Item::Body(id).number()), world)
            }
            Self::SetMotor {
                joint,
                speed,
                strength,
            } => {
                let id = handles.joint(Item::Joint(joint).number());
                let joint = world.joint(id)?;
                let strength = strength.unwrap_or(joint.motor_strength());
                world.set_motor(id, speed.unwrap_or(joint.motor_speed()), strength)
            }
            Self::Blast {
                centre,
                radius,
                impulse,
            } => world.apply_blast(centre, radius, impulse),
            Self::Remove(item @ Item::Body(_)) => {
                world.remove_body(handles.body(item.number())).map(drop)
            }
            Self::Remove(item @ Item::Link(_)) => {
                world.remove_link(handles.link(item.number())).map(drop)
            }
            Self::Remove(item @ Item::Joint(_)) => {
                world.remove_joint(handles.joint(item.number())).map(drop)
            }
            _ => Ok(()),
        }
    }
}
