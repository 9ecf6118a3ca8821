//! Pulling a ball with a pointer.

use super::WorldView;
use super::forces::accelerate;
use crate::check::{Error, Quantity};
use crate::math::{Vec2, min, sqrt};
use crate::model::{BallId, flag};
use crate::tuning::{GRAB_EAGERNESS, GRAB_STRENGTH};

#[derive(Clone, Copy)]
pub(super) struct Grab {
    ball: BallId,
    /// From the pointer to the ball's centre, when it was grabbed.
    offset: Vec2,
    pointer: Vec2,
    /// Named only by `grab`, so that a program without a pointer links none of this code.
    pull: fn(&mut WorldView, Self),
}

/// # The pointer
impl WorldView {
    /// Takes hold of a ball at `point`, and lets go of any other.
    ///
    /// The pointer pulls with a limited force, so the ball still collides, and no wall lets it
    /// through. While held, it does not bounce off walls. Released, it keeps its speed: that is a
    /// throw. In a world that wraps, it takes the short way to the pointer.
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
    pub fn grab(&mut self, ball: BallId, point: impl Into<Vec2>) -> Result<(), Error> {
        let pointer = Quantity::Position.check_vector(point.into())?;
        let (stored, _) = self.ball_slot(ball)?;
        self.ledger.grab = Some(Grab {
            ball,
            offset: (stored.position - pointer).limit(stored.radius),
            pointer,
            pull: Self::pull,
        });
        Ok(())
    }

    /// Moves the pointer to `point`, in pixels. With no ball held, it does nothing.
    pub fn pull_to(&mut self, point: impl Into<Vec2>) -> Result<(), Error> {
        let pointer = Quantity::Position.check_vector(point.into())?;
        if let Some(grab) = &mut self.ledger.grab {
            grab.pointer = pointer;
        }
        Ok(())
    }

    /// Lets go of the ball that is held, if there is one.
    pub fn release(&mut self) {
        self.ledger.grab = None;
    }

    /// The ball that is held.
    pub fn grabbed(&self) -> Option<BallId> {
        self.ledger
            .grab
            .map(|grab| grab.ball)
            .filter(|&ball| self.ball_slot(ball).is_ok())
    }

    pub(super) fn pull_grabbed_ball(&mut self) {
        if let Some(grab) = self.ledger.grab {
            (grab.pull)(self, grab);
        }
    }

    fn pull(
        &mut self,
        Grab {
            ball,
            offset,
            pointer,
            ..
        }: Grab,
    ) {
        let settings = self.state.settings;
        let Ok((stored, profile)) = self.disturb(ball) else {
            return;
        };
        let (way, rate) = (
            settings.short_way(pointer + offset - stored.position),
            settings.step_rate(),
        );
        // It covers no more of the way in a step than it does at 60 a second, and is never faster
        // than it could stop from in time.
        let wanted = (way * (GRAB_EAGERNESS * min(rate / 60.0, 1.0)))
            .limit(sqrt(GRAB_STRENGTH * way.length()));
        let pull = ((wanted - stored.velocity) * rate).limit(GRAB_STRENGTH);
        accelerate(stored, pull - settings.gravity * profile.gravity_scale());
        stored.flags |= flag::GRABBED;
        self.state.has_forces = true;
    }
}
