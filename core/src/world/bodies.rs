//! Adding, reading, changing and removing bodies.

use super::WorldView;
use crate::broad::Obstacles;
use crate::broad::rank::Ranked;
use crate::check::{Capacity, Error};
use crate::contact::{Contacts, Fate};
use crate::geometry::Bounds;
use crate::model::{Body, BodyId, BodyPart, BodySlot, Partner, Shape, flag};
use crate::rigid::{Member, News, Store, Stored};
use crate::step::{BodyStorage, PartsMut};

/// # Bodies
impl WorldView {
    /// Adds a body. If it overlaps something, the next steps move it clear without speeding it up.
    ///
    /// # Errors
    /// [`Error::Full`]; [`Error::OutOfRange`] for one of its numbers; or what is wrong with its
    /// shape, such as [`Error::ConcavePolygon`] or [`Error::NoParts`].
    pub fn add_body(&mut self, body: Body<Shape<'_>>) -> Result<BodyId, Error> {
        let members = self.stored().members;
        let slot = (members.iter().position(|member| !member.is_live())).unwrap_or(members.len());
        let stored = self.put_body(body, slot)?;
        self.note_body(slot, [None, Some(stored)]);
        Ok(stored.id(slot))
    }

    /// Stores a new body in a free slot, and tells nothing else of it.
    #[inline(always)]
    pub(super) fn put_body(
        &mut self,
        body: Body<Shape<'_>>,
        slot: usize,
    ) -> Result<BodySlot, Error> {
        let (body, parts) = body.build()?;
        body.check()?;
        let store = self.storage.parts_mut().bodies.map(BodyStorage::store);
        let store = store.filter(|store| store.parts.len() + parts.len() <= store.parts.capacity());
        let store = store.ok_or(Error::Full(Capacity::Bodies))?;
        let first_part = store.parts.len();
        store.parts.extend(parts);
        let stored = BodySlot::new(
            &body,
            self.ledger.next_serial(),
            first_part,
            &store.parts[first_part..],
        );
        match store.members.get_mut(slot) {
            Some(member) => *member = Member::new(stored),
            None => _ = store.members.push(Member::new(stored)),
        }
        let _ = store.rank.push(Ranked::new(slot, Bounds::EMPTY));
        Ok(stored)
    }

    /// Removes a body and its joints, and gives it back. It leaves any sensor that it is in, its
    /// touches end, and what rested on it wakes.
    pub fn remove_body(&mut self, id: BodyId) -> Result<Body, Error> {
        let stored = *self.body_slot(id)?;
        self.note_body(id.index(), [Some(stored), None]);
        self.store()?.vacate(id.index());
        Ok(stored.read())
    }

    /// A copy of a body as it is now, but for its shape.
    pub fn body(&self, id: BodyId) -> Result<Body, Error> {
        self.body_slot(id).map(BodySlot::read)
    }

    /// Every body, in the order of [`BodyId::index`].
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, Body)> + Clone {
        self.body_slots().map(|(id, stored)| (id, stored.read()))
    }

    /// The shape of a body: its one or more convex parts.
    pub fn body_parts(&self, id: BodyId) -> Result<&[BodyPart], Error> {
        Ok(&self.stored().parts[self.body_slot(id)?.parts()])
    }

    /// Replaces all that there is to a body but its shape, and wakes it. Its handle and its joints
    /// stay. If that moves it, it does not pass through what lies between.
    ///
    /// ```
    /// # use carom::Body;
    /// # let mut world = <carom::World![bodies: 1]>::new();
    /// let id = world.add_body(Body::rect([0.0, 0.0], [20.0, 10.0]))?;
    /// let upright = world.body(id)?.with_angle(0.0).with_locked_angle(true);
    /// world.set_body(id, upright)?;
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_body(&mut self, id: BodyId, body: Body) -> Result<(), Error> {
        body.check()?;
        let before = *self.body_slot(id)?;
        let stored = self.disturb_body(id)?;
        stored.write(&body);
        let after = *stored;
        // Otherwise it goes on bearing its loads.
        let surface = |body: BodySlot| {
            let nature = body.nature;
            (body.position, body.angle(), nature.layers, nature.mask)
        };
        let materials = |body: BodySlot| (body.nature.friction, body.nature.restitution);
        if surface(before) != surface(after) || after.inverse_mass > 2.0 * before.inverse_mass {
            self.note_body(id.index(), [Some(before), Some(after)]);
        } else if materials(before) != materials(after)
            && let PartsMut {
                bodies: Some(bodies),
                obstacles,
                points,
                ..
            } = self.storage.parts_mut()
        {
            let obstacles = Obstacles::listed(obstacles, points);
            bodies
                .store()
                .mix_materials(id.index(), obstacles, &self.state.settings);
        }
        Ok(())
    }

    /// How many bodies there are.
    pub fn body_count(&self) -> usize {
        self.body_slots().count()
    }

    /// How many bodies are awake.
    pub fn awake_body_count(&self) -> usize {
        self.body_slots()
            .filter(|(_, stored)| stored.is_awake())
            .count()
    }

    /// How many bodies of one part there is room for.
    #[inline]
    pub fn body_capacity(&self) -> usize {
        self.stored().capacities[0]
    }

    #[inline]
    pub(super) fn stored(&self) -> Stored<'_> {
        self.storage
            .parts()
            .bodies
            .map_or(Stored::NONE, BodyStorage::stored)
    }

    /// A world with no room for bodies has given no handle to one.
    pub(super) fn store(&mut self) -> Result<Store<'_>, Error> {
        self.storage
            .parts_mut()
            .bodies
            .map(BodyStorage::store)
            .ok_or(Error::StaleHandle)
    }

    pub(super) fn body_slot(&self, id: BodyId) -> Result<&BodySlot, Error> {
        let member = self.stored().members.get(id.index());
        let member = member.filter(|member| member.is_live() && member.body.id(id.index()) == id);
        member.map(|member| &member.body).ok_or(Error::StaleHandle)
    }

    pub(super) fn body_slots(&self) -> impl Iterator<Item = (BodyId, &BodySlot)> + Clone {
        let members = self.stored().members.iter().enumerate();
        members
            .filter(|(_, member)| member.is_live())
            .map(|(slot, member)| (member.body.id(slot), &member.body))
    }

    /// Wakes a body in order to change it.
    pub(super) fn disturb_body(&mut self, id: BodyId) -> Result<&mut BodySlot, Error> {
        self.body_slot(id)?;
        let mut store = self.store()?;
        store.wake(id.index());
        Ok(&mut store.members[id.index()].body)
    }

    /// Wakes what is about a body before and after a change, and drops its contacts.
    fn note_body(&mut self, slot: usize, both: [Option<BodySlot>; 2]) {
        let area = |body: BodySlot| Bounds::point(body.position).grown(body.reach + 1.0);
        let (partner, areas) = (
            Partner::body(slot),
            both.map(|body| body.map_or(Bounds::EMPTY, area)),
        );
        let (parts, state) = (self.storage.parts_mut(), &mut self.state);
        let mut contacts = Contacts {
            pool: parts.contacts,
            heads: parts.heads,
            usage: &mut state.usage,
        };
        for (slot, ball) in parts
            .balls
            .iter_mut()
            .enumerate()
            .filter(|(_, ball)| ball.is(flag::LIVE))
        {
            contacts.sift(slot, |contact| {
                if contact.partner == partner {
                    Fate::Dropped
                } else {
                    Fate::Kept
                }
            });
            if areas
                .iter()
                .any(|area| area.overlaps(&Bounds::point(ball.position).grown(2.0 * ball.radius)))
            {
                state.census.disturb(ball);
            }
        }
        if both[1].is_none() {
            self.wake_tied_balls(|joint| joint.partners()[0] == partner);
        }
        self.storage.tell_bodies(
            &mut self.state,
            &News {
                partner,
                areas,
                is_gone: both[1].is_none(),
            },
        );
    }
}
