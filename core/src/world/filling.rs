//! Adding to a world that has only been added to since it was reset.
//!
//! Such a world has no free slot before its last, no contact and no sleeper. So these calls leave it
//! as the `add_` ones would, without looking at all that is there already.

use heapless::{Vec, VecView};

use super::{Taken, WorldView};
use crate::broad::{Obstacles, ObstaclesMut};
use crate::check::Error;
use crate::geometry::Bounds;
use crate::model::{
    Ball, BallId, Body, BodyId, EventQueue, Joint, JointId, Link, LinkId, Obstacle, ObstacleId,
    Shape, Thing,
};
use crate::report::Change;
use crate::rigid::Stored;

/// For a ball that is near more sensors than this, every obstacle is looked at.
const FEW_SENSORS: usize = 32;

impl WorldView {
    /// Takes how much room is taken before, and tells how much is after.
    pub(crate) fn append_obstacle(
        &mut self,
        obstacle: Obstacle<'_>,
        taken: Taken,
    ) -> Result<(ObstacleId, Taken), Error> {
        // The tree that `append_ball` may have made lacks this one.
        self.storage.parts_mut().nodes.clear();
        self.put_obstacle(obstacle, next_slot, |_| taken)
    }

    pub(crate) fn append_body(&mut self, body: Body<Shape<'_>>) -> Result<BodyId, Error> {
        if self.ball_count() > 0 {
            // It rouses the balls about it.
            return self.add_body(body);
        }
        let slot = self.stored().members.len();
        Ok(self.put_body(body, slot)?.id(slot))
    }

    pub(crate) fn append_ball(&mut self, ball: Ball) -> Result<BallId, Error> {
        if ball.touch_events || self.state.touch_tellers > 0 {
            // It may begin to touch anything.
            return self.add_ball(ball);
        }
        let id = self.put_ball(ball)?;
        self.state.balls_have_changed = true;
        if self.state.summary.sensors > 0 {
            self.enter_sensors(
                id.index(),
                Bounds::point(ball.position).grown(ball.radius + 1.0),
            );
        }
        Ok(id)
    }

    pub(crate) fn append_link(&mut self, link: Link) -> Result<LinkId, Error> {
        self.put_link(link, next_slot)
    }

    pub(crate) fn append_joint(&mut self, joint: Joint) -> Result<JointId, Error> {
        self.put_joint(joint, next_slot)
    }

    /// The ball in the slot of a numbered handle.
    pub(crate) fn ball_numbered(&self, id: BallId) -> Result<BallId, Error> {
        let profile = self.storage.parts().profiles.get(id.index());
        Ok(profile.ok_or(Error::StaleHandle)?.id(id.index()))
    }

    /// The body in the slot of a numbered handle.
    pub(crate) fn body_numbered(&self, id: BodyId) -> Result<BodyId, Error> {
        let member = self.stored().members.get(id.index());
        Ok(member.ok_or(Error::StaleHandle)?.body.id(id.index()))
    }

    /// Either of those. Anything else is left as it is.
    pub(crate) fn thing_numbered(&self, thing: Thing) -> Result<Thing, Error> {
        match thing {
            Thing::Ball(id) => self.ball_numbered(id).map(Thing::Ball),
            Thing::Body(id) => self.body_numbered(id).map(Thing::Body),
            _ => Ok(thing),
        }
    }

    /// The serial number of the last thing that was added.
    pub(crate) fn last_serial(&self) -> u32 {
        self.ledger.serial
    }

    pub(crate) fn solids(&self) -> (Obstacles<'_>, Stored<'_>) {
        (self.storage.parts().all_obstacles(), self.stored())
    }

    /// Reports the sensors that a new ball, which lies within `area`, is in: by their slots' order.
    fn enter_sensors(&mut self, slot: usize, area: Bounds) {
        let change = Change([None, self.presence(slot)]);
        let (parts, state) = (self.storage.parts_mut(), &mut self.state);
        // With a copy of the summary, the first step still makes a tree of its own.
        let mut obstacles = ObstaclesMut {
            slots: parts.obstacles,
            points: parts.points,
            nodes: parts.nodes,
            summary: &mut { state.summary },
        };
        if obstacles.nodes.is_empty() {
            obstacles.prepare(0.0);
        }
        let (obstacles, mut near, mut are_few) =
            (obstacles.view(), Vec::<_, FEW_SENSORS>::new(), true);
        obstacles.search(area, u8::MAX, |node, obstacle| {
            if obstacle.state.sensor {
                let place = near.partition_point(|&other| other < node.slot);
                are_few &= near.insert(place, node.slot).is_ok();
            }
        });
        if !are_few {
            return self.storage.tell_obstacles(&mut self.state, &change);
        }
        let events = &mut EventQueue {
            ring: parts.events,
            backlog: &mut state.backlog,
        };
        for slot in near.into_iter().map(usize::from) {
            if let Some(Some(sensor)) = obstacles.slots.get(slot) {
                change.report_obstacle(
                    sensor.id(slot),
                    [Some(sensor); 2],
                    obstacles.points,
                    events,
                );
            }
        }
    }
}

fn next_slot<T>(slots: &VecView<T>) -> Option<usize> {
    (!slots.is_full()).then_some(slots.len())
}
