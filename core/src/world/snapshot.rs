//! Copying a world, and summing it up in a number.

use super::WorldView;
use crate::check::{Capacity, Error};
use crate::contact::Contacts;
use crate::model::{ObstacleSlot, Thing, flag, replace};
use crate::rigid::JointMember;
use crate::step::{BodyStorage, State};

/// # Snapshots
impl WorldView {
    /// Makes this world a copy of `source`, in place. Both then go on bit for bit alike, and the
    /// handles of one work in the other. Their capacities may differ.
    ///
    /// The same calls then give the same handles too. So after an undo, forget the handles that were
    /// given since the snapshot: they will be given again.
    ///
    /// ```
    /// use carom::{Ball, World};
    ///
    /// let (mut game, mut saved) = (World::<8>::new(), World::<8>::new());
    /// let ball = game.add_ball(Ball::new([0.0, 0.0], 4.0).with_velocity([60.0, 0.0]))?;
    /// saved.copy_from(&game)?;
    /// game.step();
    /// game.copy_from(&saved)?; // Undo.
    /// assert_eq!(game.ball(ball)?.position().x, 0.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Full`] if what `source` holds does not fit, each thing at its own index.
    pub fn copy_from(&mut self, source: &WorldView) -> Result<(), Error> {
        let (from, to) = (source.storage.parts(), self.storage.parts_mut());
        let events = source.state.backlog.unread(from.events);
        let units: usize = from
            .obstacles
            .iter()
            .flatten()
            .map(ObstacleSlot::units)
            .sum();
        let shortages = [
            (
                Capacity::Balls,
                from.balls.len() > to.balls.capacity()
                    || usize::from(source.state.usage.count) > to.contacts.len(),
            ),
            (
                Capacity::Obstacles,
                units.max(from.obstacles.len()) > to.obstacles.capacity(),
            ),
            (Capacity::Links, from.links.len() > to.links.capacity()),
            (Capacity::Events, events.len() > to.events.capacity()),
        ];
        if let Some((capacity, _)) = shortages.into_iter().find(|&(_, is_short)| is_short) {
            return Err(Error::Full(capacity));
        }

        let bodies = source.stored();
        match to.bodies.map(BodyStorage::store) {
            Some(mut store) => {
                store
                    .shortage(&bodies)
                    .map_or(Ok(()), |capacity| Err(Error::Full(capacity)))?;
                store.copy_from(&bodies);
            }
            None if bodies.members.is_empty() => {}
            None => return Err(Error::Full(Capacity::Bodies)),
        }
        replace(to.balls, from.balls);
        replace(to.profiles, from.profiles);
        replace(to.obstacles, from.obstacles);
        // A tree that is due to be rebuilt may still hold obstacles that are gone.
        replace(
            to.nodes,
            if source.state.summary.shelf_life > 0 {
                from.nodes
            } else {
                &[]
            },
        );
        replace(to.links, from.links);
        to.events.clear();
        to.events.extend(events);
        to.points
            .iter_mut()
            .zip(from.points)
            .for_each(|(to, from)| *to = *from);
        self.state = State {
            backlog: source.state.backlog.rewound(),
            links_have_changed: true,
            ..source.state
        };
        self.ledger = source.ledger;
        let mut contacts = Contacts {
            pool: to.contacts,
            heads: to.heads,
            usage: &mut self.state.usage,
        };
        contacts.copy_from(from.contacts, &from.heads[..from.balls.len()]);
        Ok(())
    }

    /// A hash of where everything is and how it moves.
    ///
    /// The same calls give the same hash on every chip, in debug and release, and at any capacity.
    /// Another version of this crate may give another.
    pub fn state_hash(&self) -> u64 {
        let mut hash = Hash::NEW;
        for (id, stored, _) in self.ball_slots() {
            hash.add(id.index() as u32 * 2 + u32::from(stored.is(flag::ASLEEP)));
            let (position, velocity) = (stored.position, stored.velocity);
            hash.add_all(&[
                position.x,
                position.y,
                velocity.x,
                velocity.y,
                stored.angle(),
                stored.rim_speed,
                stored.radius,
                stored.inverse_mass,
            ]);
        }
        for (id, state) in self.obstacles() {
            hash.add(id.index() as u32);
            hash.add_all(&[
                state.position.x,
                state.position.y,
                state.velocity.x,
                state.velocity.y,
                state.angle,
                state.spin,
            ]);
        }
        for (_, link) in self.links() {
            hash.add(link.ball.index() as u32);
            hash.add_all(&[link.length]);
            match link.to {
                Thing::Ball(other) => hash.add(other.index() as u32),
                Thing::Point(point) => hash.add_all(&[point.x, point.y]),
                _ => {}
            }
        }
        for (id, body) in self.body_slots() {
            let (position, velocity) = (body.position, body.motion.velocity);
            hash.add(id.index() as u32 * 2 + u32::from(body.is_awake()));
            hash.add_all(&[
                position.x,
                position.y,
                velocity.x,
                velocity.y,
                body.angle(),
                body.motion.spin,
                body.inverse_mass,
                body.inverse_inertia,
            ]);
        }
        for JointMember { joint, .. } in self.stored().joints.iter().flatten() {
            joint
                .partners()
                .into_iter()
                .for_each(|end| hash.add(end.0.into()));
            let tuning = joint.tuning;
            hash.add_all(&[
                joint.angle,
                joint.force.x,
                joint.force.y,
                joint.torque,
                tuning.length,
                tuning.motor_speed,
            ]);
        }
        hash.0
    }
}

/// 64-bit FNV-1a, over little-endian bytes.
pub(crate) struct Hash(pub u64);

impl Hash {
    pub const NEW: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn add(&mut self, word: u32) {
        for byte in word.to_le_bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn add_all(&mut self, numbers: &[f32]) {
        numbers.iter().for_each(|number| self.add(number.to_bits()));
    }
}
