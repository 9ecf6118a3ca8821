//! Pushing balls and bodies.

use super::WorldView;
use crate::check::{Error, MAX_SPEED, Quantity};
use crate::geometry::direction_and_length;
use crate::math::{Vec2, clamp, max};
use crate::model::{BallSlot, BodyId, BodySlot, Motion, Movable, Which, flag};
use crate::step::BodyStorage;

/// # Forces
impl WorldView {
    /// Changes the momentum of a ball or a body at once by `impulse`, in mass · px/s.
    ///
    /// The default mass is its area, so multiply by [`Ball::mass`](crate::Ball::mass) to think
    /// in speeds.
    ///
    /// ```
    /// # use carom::{Ball, World};
    /// # let mut world = World::<1>::new();
    /// let ball = world.add_ball(Ball::new([0.0, 0.0], 4.0).with_mass(2.0))?;
    /// world.apply_impulse(ball, [0.0, -600.0])?;
    /// assert_eq!(world.ball(ball)?.velocity().y, -300.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn apply_impulse(
        &mut self,
        id: impl Movable,
        impulse: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let (velocity, inverse_mass) = match id.which() {
            Which::Ball(id) => self
                .ball_slot(id)
                .map(|(ball, _)| (ball.velocity, ball.inverse_mass))?,
            Which::Body(id) => self
                .body_slot(id)
                .map(|body| (body.motion.velocity, body.inverse_mass))?,
        };
        self.set_velocity(id, velocity + impulse.into() * inverse_mass)
    }

    /// Gives a body an impulse at `point`, in pixels, which also spins it.
    pub fn apply_impulse_at(
        &mut self,
        id: BodyId,
        impulse: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let Motion { velocity, spin } =
            self.body_slot(id)?.motion + self.response(id, impulse.into(), point.into())?;
        self.set_body(id, self.body(id)?.with_velocity(velocity).with_spin(spin))
    }

    /// Pushes a ball or a body throughout the next step with `force`, in mass · px/s². Forces add up, and
    /// the step clears them.
    pub fn apply_force(&mut self, id: impl Movable, force: impl Into<Vec2>) -> Result<(), Error> {
        let id = match id.which() {
            Which::Ball(id) => id,
            Which::Body(id) => return self.apply_force_at(id, force, self.body_slot(id)?.position),
        };
        let (stored, _) = self.ball_slot(id)?;
        let acceleration = force.into() * stored.inverse_mass;
        Quantity::Acceleration.check_vector(stored.forced + acceleration)?;
        accelerate(self.disturb(id)?.0, acceleration);
        self.state.has_forces = true;
        Ok(())
    }

    /// Pushes a body likewise at `point`, in pixels, which also turns it.
    pub fn apply_force_at(
        &mut self,
        id: BodyId,
        force: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<(), Error> {
        self.push_body(id, self.response(id, force.into(), point.into())?)
    }

    /// Turns a ball or a body clockwise throughout the next step with `torque`, in mass · px²/s². A
    /// ball, whose inertia is mass · radius²/2, gains all of that step's spin at once.
    pub fn apply_torque(&mut self, id: impl Movable, torque: f32) -> Result<(), Error> {
        match id.which() {
            Which::Ball(id) => {
                let (ball, _) = self.ball_slot(id)?;
                let acceleration =
                    Quantity::Acceleration.check(torque * ball.rim_response() / ball.radius)?;
                self.set_spin(
                    id,
                    ball.spin() + acceleration / (ball.radius * self.step_rate()),
                )
            }
            Which::Body(id) => self.push_body(
                id,
                Motion {
                    velocity: Vec2::ZERO,
                    spin: torque * self.body_slot(id)?.inverse_inertia,
                },
            ),
        }
    }

    /// Throws every ball and body within `radius` pixels of `centre` outward, as an explosion does.
    ///
    /// Each gets `impulse`, in mass · px/s, for each pixel of the width that it turns to the centre,
    /// so what is small or light flies the fastest. That falls evenly to nothing at `radius`, and acts
    /// on the nearest point. Walls give no shelter.
    ///
    /// ```
    /// # use carom::Body;
    /// # let mut world = <carom::World![bodies: 1]>::new();
    /// let crate_ = world.add_body(Body::rect([55.0, 0.0], [10.0, 10.0]).with_mass(10.0))?;
    /// world.apply_blast([0.0, 0.0], 100.0, 400.0)?;
    /// assert!((world.body(crate_)?.velocity().x - 400.0 * 10.0 * 0.5 / 10.0).abs() < 0.01);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn apply_blast(
        &mut self,
        centre: impl Into<Vec2>,
        radius: f32,
        impulse: f32,
    ) -> Result<(), Error> {
        let centre = Quantity::Position.check_vector(centre.into())?;
        Quantity::check_all(&[(Quantity::Length, radius), (Quantity::Strength, impulse)])?;
        let pressure = |distance: f32| impulse * max(1.0 - max(distance, 0.0) / radius, 0.0);
        let (parts, state) = (self.storage.parts_mut(), &mut self.state);
        for ball in parts.balls.iter_mut().filter(|ball| ball.is(flag::LIVE)) {
            let (outward, distance) =
                direction_and_length(state.settings.short_way(ball.position - centre));
            let gain = pressure(distance - ball.radius) * 2.0 * ball.radius * ball.inverse_mass;
            if gain > 0.0 {
                state.census.disturb(ball);
                ball.velocity += outward * clamp(gain, 0.0, MAX_SPEED);
                ball.restrain();
            }
        }
        let Some(mut store) = parts.bodies.map(BodyStorage::store) else {
            return Ok(());
        };
        for slot in 0..store.members.len() {
            let (member, body) = (&store.members[slot], store.members[slot].body);
            let offset = state.settings.short_way(centre - body.position);
            let Some(nearest) = member
                .is_live()
                .then(|| body.nearest(store.parts, body.position + offset))
            else {
                continue;
            };
            let (outward, arm) = if nearest.distance > 0.0 {
                (-nearest.normal, offset - nearest.normal * nearest.distance)
            } else {
                (direction_and_length(-offset).0, Vec2::ZERO)
            };
            let given =
                pressure(nearest.distance) * body.width(store.parts, outward.perpendicular());
            if given > 0.0 {
                store.wake(slot);
                let body = &mut store.members[slot].body;
                body.motion += body.response(outward * given, arm);
                body.restrain();
            }
        }
        Ok(())
    }

    /// Accelerates every ball and body throughout the next step, whatever its mass, by what `field` gives in
    /// px/s²: wind, a magnet, a planet or a flow field. It is asked for the place that each
    /// centre will have half way through the step, so that an orbit keeps its size.
    ///
    /// One for which it gives zero may sleep. Where it gives NaN, as a planet does at its own
    /// centre, it has no effect; and it is held within [`Quantity::Acceleration`].
    ///
    /// ```
    /// # use carom::{Ball, Vec2, World};
    /// # let mut world = World::<1>::new();
    /// # let ball = world.add_ball(Ball::new([0.0, 0.0], 4.0))?;
    /// let magnet = Vec2::new(160.0, 0.0);
    /// world.apply_field(|position| (magnet - position).normalise() * 600.0);
    /// world.step();
    /// assert!((world.ball(ball)?.velocity().x - 10.0).abs() < 1e-3);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn apply_field(&mut self, mut field: impl FnMut(Vec2) -> Vec2) {
        let (half_step, state) = (0.5 / self.step_rate(), &mut self.state);
        let parts = self.storage.parts_mut();
        for ball in parts.balls.iter_mut().filter(|ball| ball.is(flag::LIVE)) {
            let acceleration = field(ball.position + ball.velocity * half_step);
            // NaN fails the comparison.
            if acceleration.extent() > 0.0 {
                state.census.disturb(ball);
                accelerate(ball, acceleration);
                state.has_forces = true;
            }
        }
        let Some(mut store) = parts.bodies.map(BodyStorage::store) else {
            return;
        };
        for slot in 0..store.members.len() {
            let (member, body) = (&store.members[slot], &store.members[slot].body);
            let acceleration = if member.is_live() {
                field(body.position + body.motion.velocity * half_step)
            } else {
                Vec2::ZERO
            };
            if acceleration.extent() > 0.0 {
                store.wake(slot);
                accelerate_body(
                    &mut store.members[slot].body,
                    Motion::straight(acceleration),
                );
            }
        }
    }

    /// What an impulse at a point does to a body.
    fn response(&self, id: BodyId, impulse: Vec2, point: Vec2) -> Result<Motion, Error> {
        let body = self.body_slot(id)?;
        let arm = self
            .state
            .settings
            .short_way(Quantity::Position.check_vector(point)? - body.position);
        Ok(body.response(impulse, arm))
    }

    fn push_body(&mut self, id: BodyId, acceleration: Motion) -> Result<(), Error> {
        let total = self.body_slot(id)?.forced + acceleration;
        Quantity::Acceleration.check_vector(total.velocity)?;
        Quantity::Acceleration.check(total.spin)?;
        self.disturb_body(id)?.forced = total;
        Ok(())
    }
}

fn within_range(acceleration: f32) -> f32 {
    let (low, high) = Quantity::Acceleration.range().into_inner();
    clamp(acceleration, low, high)
}

/// Adds to the acceleration that forces give a body in the next step.
pub(super) fn accelerate_body(body: &mut BodySlot, acceleration: Motion) {
    let Motion { velocity, spin } = body.forced + acceleration;
    body.forced = Motion {
        velocity: Vec2::new(within_range(velocity.x), within_range(velocity.y)),
        spin: within_range(spin),
    };
}

/// Adds to the acceleration that forces give a ball in the next step.
pub(super) fn accelerate(ball: &mut BallSlot, acceleration: Vec2) {
    let total = ball.forced + acceleration;
    ball.forced = Vec2::new(within_range(total.x), within_range(total.y));
    ball.flags |= flag::FORCED;
}
