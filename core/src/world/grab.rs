//! Pulling a ball or a body with a pointer.

use super::WorldView;
use super::forces::{accelerate, accelerate_body};
use crate::check::{Error, Quantity, check_far_point};
use crate::format::{Fault, record};
use crate::math::{Vec2, min, sqrt};
use crate::model::{
    BallId, BodyId, Handle, Motion, Movable, Partner, Settings, Thing, Which, flag,
};
use crate::tuning::{GRAB_EAGERNESS, GRAB_STRENGTH};

#[derive(Clone, Copy)]
pub(super) struct Grab {
    /// It is no `Thing`, for `None` would then not be zero bytes.
    held: Partner,
    serial: u32,
    /// From the pointer to the centre when it was grabbed; for a body, in its own frame.
    offset: Vec2,
    pointer: Vec2,
    /// Named only by `grab`, so that a program without a pointer links none of this code.
    pull: fn(&mut WorldView, Self),
}

impl Grab {
    /// Holds a ball or a body, as a save tells.
    pub fn restore(held: Thing, record: &record::Grab) -> Result<Self, Fault> {
        let (held, serial, pull): (_, _, fn(&mut WorldView, Self)) = match held {
            Thing::Ball(id) => (Partner::ball(id.index()), id.0.serial, WorldView::pull_ball),
            Thing::Body(id) => (Partner::body(id.index()), id.0.serial, WorldView::pull_body),
            _ => return Err(Fault::Impossible),
        };
        Ok(Self {
            held,
            serial,
            offset: check_far_point(record.offset)?,
            pointer: Quantity::Position.check_vector(record.pointer)?,
            pull,
        })
    }
}

/// # The pointer
impl WorldView {
    /// Takes hold of a ball or a body at `point`, and lets go of any other.
    ///
    /// The pointer pulls with a limited force, so what it holds still collides, and no wall lets it
    /// through. A ball that is held does not bounce off walls, and a body dangles from `point`.
    /// Released, it keeps its speed: that is a throw. In a world that wraps, it takes the short way
    /// to the pointer.
    ///
    /// ```
    /// # use carom::{Ball, World};
    /// # let mut world = World::<1>::new();
    /// # world.add_ball(Ball::new([50.0, 50.0], 8.0))?;
    /// let ball = world.ball_at([50.0, 50.0]).unwrap();
    /// world.grab(ball, [50.0, 50.0])?;
    /// world.pull_to([90.0, 50.0])?;
    /// for _ in 0..30 {
    ///     world.step();
    /// }
    /// world.release();
    /// assert!((world.ball(ball)?.position().x - 90.0).abs() < 0.1);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn grab(&mut self, id: impl Movable, point: impl Into<Vec2>) -> Result<(), Error> {
        let pointer = Quantity::Position.check_vector(point.into())?;
        self.ledger.grab = Some(match id.which() {
            Which::Ball(id) => {
                let (ball, _) = self.ball_slot(id)?;
                Grab {
                    held: Partner::ball(id.index()),
                    serial: id.0.serial,
                    offset: (ball.position - pointer).limit(ball.radius),
                    pointer,
                    pull: Self::pull_ball,
                }
            }
            Which::Body(id) => {
                let body = self.body_slot(id)?;
                Grab {
                    held: Partner::body(id.index()),
                    serial: id.0.serial,
                    offset: -body.pose().to_local(pointer).limit(body.reach),
                    pointer,
                    pull: Self::pull_body,
                }
            }
        });
        Ok(())
    }

    /// Moves the pointer to `point`, in pixels. With nothing held, it does nothing.
    pub fn pull_to(&mut self, point: impl Into<Vec2>) -> Result<(), Error> {
        let pointer = Quantity::Position.check_vector(point.into())?;
        if let Some(grab) = &mut self.ledger.grab {
            grab.pointer = pointer;
        }
        Ok(())
    }

    /// Lets go of what is held, if anything is.
    pub fn release(&mut self) {
        self.ledger.grab = None;
    }

    /// The ball that is held.
    pub fn grabbed(&self) -> Option<BallId> {
        let id =
            (self.ledger.grab).map(|grab| BallId(Handle::new(grab.held.slot(), grab.serial)))?;
        self.ball_slot(id).is_ok().then_some(id)
    }

    /// The body that is held.
    pub fn grabbed_body(&self) -> Option<BodyId> {
        let id = (self.ledger.grab)
            .map(|grab| BodyId(Handle::new(grab.held.body_slot(), grab.serial)))?;
        self.body_slot(id).is_ok().then_some(id)
    }

    pub(super) fn grab_record(&self) -> Option<record::Grab> {
        let held = (self.grabbed().map(Thing::Ball)).or(self.grabbed_body().map(Thing::Body))?;
        self.ledger.grab.map(|grab| record::Grab {
            held: held.end(),
            offset: grab.offset,
            pointer: grab.pointer,
        })
    }

    pub(super) fn pull_grabbed(&mut self) {
        if let Some(grab) = self.ledger.grab {
            (grab.pull)(self, grab);
        }
    }

    fn pull_ball(&mut self, grab: Grab) {
        let settings = self.state.settings;
        let Some(Ok((ball, profile))) = self.grabbed().map(|id| self.disturb(id)) else {
            return;
        };
        let pull = pull(
            grab.pointer + grab.offset - ball.position,
            ball.velocity,
            &settings,
        );
        accelerate(ball, pull - settings.gravity * profile.gravity_scale());
        ball.flags |= flag::GRABBED;
        self.state.has_forces = true;
    }

    fn pull_body(&mut self, grab: Grab) {
        let settings = self.state.settings;
        let Some(Ok(body)) = self.grabbed_body().map(|id| self.disturb_body(id)) else {
            return;
        };
        let (arm, Motion { spin, .. }) = (-body.pose().turn(grab.offset), body.motion);
        let pull = pull(
            grab.pointer - body.position - arm,
            body.motion.at(arm),
            &settings,
        );
        // The force lasts for the step, so it is worked out for the middle of that.
        let arm = arm.rotate(0.5 * spin / settings.step_rate());
        let wanted = pull - settings.gravity * body.nature.gravity_scale + arm * (spin * spin);
        // Fingers do not let it swing about that point for long.
        let slowing = -spin * 0.25 * eagerness(&settings);
        let damping = Motion {
            velocity: arm.perpendicular() * -slowing,
            spin: slowing,
        };
        // The force that gives that point this acceleration: it yields more easily across the arm.
        let turning = body.inverse_inertia
            / (body.inverse_mass + body.inverse_inertia * arm.length_squared());
        let force =
            (wanted - arm.perpendicular() * (arm.cross(wanted) * turning)) / body.inverse_mass;
        accelerate_body(body, body.response(force, arm) + damping);
    }
}

/// It covers no more of the way in a step than it does at 60 a second.
fn eagerness(settings: &Settings) -> f32 {
    GRAB_EAGERNESS * min(settings.step_rate() / 60.0, 1.0)
}

/// The acceleration of a point that has this velocity, and this way to go to the pointer.
fn pull(way: Vec2, velocity: Vec2, settings: &Settings) -> Vec2 {
    let way = settings.short_way(way);
    // It is never faster than it could stop from in time.
    let wanted = (way * eagerness(settings)).limit(sqrt(GRAB_STRENGTH * way.length()));
    ((wanted - velocity) * settings.step_rate()).limit(GRAB_STRENGTH)
}
