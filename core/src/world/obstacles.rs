//! Adding, reading, moving and removing obstacles.

use super::WorldView;
use crate::check::{Capacity, Error, Quantity};
use crate::geometry::{Bounds, Disc};
use crate::math::{Vec2, wrap_angle};
use crate::model::{
    EventQueue, FindSlot, Obstacle, ObstacleId, ObstacleSlot, ObstacleState, POINTS_PER_UNIT,
    Partner, free_slot, set_slot,
};
use crate::report::{Change, Presence};
use crate::rigid::News;
use crate::step::PartsMut;
use crate::tuning::MARGIN;

/// How much of a world's room for obstacles is in use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Taken {
    units: usize,
    points: usize,
}

impl Taken {
    pub const NONE: Self = Self {
        units: 0,
        points: 0,
    };

    #[inline]
    fn and(self, stored: &ObstacleSlot) -> Self {
        Self {
            units: self.units + stored.units(),
            points: self.points + stored.points().len(),
        }
    }
}

/// # Obstacles
impl WorldView {
    /// Adds an obstacle. Balls that it overlaps are moved clear in the next steps.
    ///
    /// # Errors
    /// [`Error::Full`]; [`Error::OutOfRange`] for one of its numbers; or what is wrong with its
    /// shape, such as [`Error::ConcavePolygon`].
    pub fn add_obstacle(&mut self, obstacle: Obstacle<'_>) -> Result<ObstacleId, Error> {
        let sum = |slots: &[Option<_>]| slots.iter().flatten().fold(Taken::NONE, Taken::and);
        self.put_obstacle(obstacle, free_slot, sum)
            .map(|(id, _)| id)
    }

    /// Adds an obstacle in the free slot that is found, behind the room that is found to be taken.
    /// Tells how much is taken then.
    #[inline(always)]
    pub(super) fn put_obstacle(
        &mut self,
        obstacle: Obstacle<'_>,
        find_slot: impl FindSlot<ObstacleSlot>,
        find_taken: impl FnOnce(&[Option<ObstacleSlot>]) -> Taken,
    ) -> Result<(ObstacleId, Taken), Error> {
        let PartsMut {
            obstacles, points, ..
        } = self.storage.parts_mut();
        let taken = find_taken(obstacles);
        let (first, room) = (
            taken.points,
            POINTS_PER_UNIT * (obstacles.capacity() - taken.units),
        );
        let (state, count) = obstacle.build(&mut points[first..first + room])?;
        let slot = find_slot(obstacles).ok_or(Error::Full(Capacity::Obstacles))?;

        let stored = ObstacleSlot::new(state, self.ledger.next_serial(), first..first + count);
        self.replace_obstacle(stored.id(slot), Some(stored));
        Ok((stored.id(slot), taken.and(&stored)))
    }

    /// Removes an obstacle, and gives back its last state. What rested on it wakes, and the balls
    /// in a sensor leave it.
    ///
    /// Events that wait still name it. So a brick that was hit twice in a step gives
    /// [`Error::StaleHandle`] when it is removed for the second hit.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<ObstacleState, Error> {
        let removed = *self.obstacle_slot(id)?;
        let freed = removed.points();
        self.replace_obstacle(id, None);
        let PartsMut {
            obstacles, points, ..
        } = self.storage.parts_mut();
        points.copy_within(freed.end.., freed.start);
        for stored in obstacles
            .iter_mut()
            .flatten()
            .filter(|stored| stored.points().start >= freed.end)
        {
            stored.first_point -= freed.len() as u16;
        }
        Ok(removed.state)
    }

    /// A copy of an obstacle as it is now, but for its points.
    pub fn obstacle(&self, id: ObstacleId) -> Result<ObstacleState, Error> {
        self.obstacle_slot(id).map(|stored| stored.state)
    }

    /// Every obstacle and sensor, in the order of [`ObstacleId::index`].
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, ObstacleState)> + Clone {
        self.storage
            .parts()
            .all_obstacles()
            .iter()
            .map(|(id, stored)| (id, stored.state))
    }

    /// Where an obstacle's points are now, in pixels. Its [`ShapeKind`](crate::ShapeKind) tells what
    /// they stand for.
    pub fn obstacle_points(
        &self,
        id: ObstacleId,
    ) -> Result<impl ExactSizeIterator<Item = Vec2> + Clone, Error> {
        let stored = self.obstacle_slot(id)?;
        let pose = stored.pose();
        Ok(self.storage.parts().points[stored.points()]
            .iter()
            .map(move |&point| pose.to_world(point)))
    }

    /// Puts an obstacle's pivot at `position`, turned by `angle` radians, without passing through
    /// what lies between. To push balls on the way, use [`move_obstacle`](Self::move_obstacle).
    pub fn place_obstacle(
        &mut self,
        id: ObstacleId,
        position: impl Into<Vec2>,
        angle: f32,
    ) -> Result<(), Error> {
        let mut stored = *self.obstacle_slot(id)?;
        stored.place(position.into(), angle)?;
        self.replace_obstacle(id, Some(stored));
        Ok(())
    }

    /// Moves an obstacle's pivot to `position` and turns it to `angle`, the short way round, over
    /// the next step, and stops it there. It hands its speed to the balls that it meets: this is
    /// for a paddle that follows a pointer or a knob. Nothing stops it, so keep `position` inside
    /// the edges yourself.
    ///
    /// ```
    /// # use carom::{Obstacle, World};
    /// # let mut world = World::<1, 1>::new();
    /// let paddle = world.add_obstacle(Obstacle::rect([60.0, 200.0], [40.0, 6.0]))?;
    /// world.move_obstacle(paddle, [64.0, 200.0], 0.0)?;
    /// assert_eq!(world.obstacle(paddle)?.velocity().x, 4.0 * 60.0);
    /// world.step();
    /// assert_eq!(world.obstacle(paddle)?.position().x, 64.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for the position or the angle, or for the velocity or the spin that
    /// it would take to get there in a step.
    pub fn move_obstacle(
        &mut self,
        id: ObstacleId,
        position: impl Into<Vec2>,
        angle: f32,
    ) -> Result<(), Error> {
        let (state, rate) = (self.obstacle(id)?, self.step_rate());
        let way = Quantity::Position.check_vector(position.into())? - state.position;
        let turn = wrap_angle(Quantity::Angle.check(angle)? - state.angle);
        let (velocity, spin) = (
            Quantity::Velocity.check_vector(way * rate)?,
            Quantity::ObstacleSpin.check(turn * rate)?,
        );
        self.drive(id, |stored| {
            (stored.state.velocity, stored.state.spin, stored.arriving) = (velocity, spin, true)
        })
    }

    /// Keeps an obstacle moving at `velocity`, in px/s. Edges do not stop or wrap it.
    pub fn set_obstacle_velocity(
        &mut self,
        id: ObstacleId,
        velocity: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let velocity = Quantity::Velocity.check_vector(velocity.into())?;
        self.drive(id, |stored| stored.state.velocity = velocity)
    }

    /// Keeps an obstacle turning clockwise about its pivot, at `spin` rad/s.
    pub fn set_obstacle_spin(&mut self, id: ObstacleId, spin: f32) -> Result<(), Error> {
        let spin = Quantity::ObstacleSpin.check(spin)?;
        self.drive(id, |stored| stored.state.spin = spin)
    }

    /// Sets how fast an obstacle's surface runs clockwise round it, in px/s.
    pub fn set_obstacle_surface_speed(&mut self, id: ObstacleId, speed: f32) -> Result<(), Error> {
        let mut stored = *self.obstacle_slot(id)?;
        if core::mem::replace(
            &mut stored.state.surface_speed,
            Quantity::SurfaceSpeed.check(speed)?,
        ) != speed
        {
            self.replace_obstacle(id, Some(stored));
        }
        Ok(())
    }

    /// How many obstacles and sensors there are.
    pub fn obstacle_count(&self) -> usize {
        self.obstacles().count()
    }

    /// How many obstacles of up to four points there is room for.
    pub fn obstacle_capacity(&self) -> usize {
        self.storage.parts().obstacles.capacity()
    }

    fn obstacle_slot(&self, id: ObstacleId) -> Result<&ObstacleSlot, Error> {
        self.storage.parts().all_obstacles().get(id)
    }

    /// Changes how an obstacle moves, in place of any move that was to end with the next step.
    fn drive(
        &mut self,
        id: ObstacleId,
        change: impl FnOnce(&mut ObstacleSlot),
    ) -> Result<(), Error> {
        let mut stored = *self.obstacle_slot(id)?;
        stored.stop_if_arriving();
        change(&mut stored);
        stored.unsettled |= stored.is_moving();
        self.state.summary.restless |= stored.unsettled;
        self.storage.parts_mut().obstacles[id.index()] = Some(stored);
        Ok(())
    }

    /// Wakes what touches the old obstacle or the new, and reports what enters, leaves and touches it.
    fn replace_obstacle(&mut self, id: ObstacleId, new: Option<ObstacleSlot>) {
        let PartsMut {
            balls,
            profiles,
            obstacles,
            points,
            events,
            ..
        } = self.storage.parts_mut();
        let (old, state) = (
            obstacles.get(id.index()).copied().flatten(),
            &mut self.state,
        );
        set_slot(obstacles, id.index(), new);
        let recount = |count: &mut u16, counts: fn(ObstacleState) -> bool| {
            let [gone, come] =
                [old, new].map(|stored| stored.is_some_and(|stored| counts(stored.state)));
            *count = *count + u16::from(come) - u16::from(gone);
        };
        recount(&mut state.summary.sensors, |obstacle| obstacle.sensor);
        recount(&mut state.summary.solids, |obstacle| !obstacle.sensor);
        recount(&mut state.summary.rounds, |obstacle| {
            !obstacle.sensor && obstacle.is_round()
        });
        state.summary.restless = true;
        if old.is_some() != new.is_some() {
            state.summary.shelf_life = 0;
        }

        let both = [old, new];
        let areas = both.map(|stored| {
            stored.map_or(Bounds::EMPTY, |stored| {
                stored.bounds(points, stored.pieces(), 0.0)
            })
        });
        let area = areas[0].union(areas[1]);
        let mut events = EventQueue {
            ring: events,
            backlog: &mut state.backlog,
        };
        for (slot, (ball, profile)) in balls.iter_mut().zip(profiles).enumerate() {
            let near = Disc {
                centre: ball.position,
                radius: ball.radius * (1.0 + MARGIN),
            };
            if !area.overlaps(&Bounds::point(near.centre).grown(near.radius + 1.0)) {
                continue;
            }
            let change = Change([Presence::of(slot, ball, profile); 2]);
            change.report_obstacle(id, both.each_ref().map(Option::as_ref), points, &mut events);
            if both
                .iter()
                .flatten()
                .any(|stored| !stored.state.sensor && stored.overlaps(points, stored.pose(), near))
            {
                state.census.disturb(ball);
            }
        }
        let news = News {
            partner: Partner::obstacle(id.index() as u16),
            areas,
            is_gone: new.is_none(),
        };
        self.storage.tell_bodies(&mut self.state, &news);
    }
}
