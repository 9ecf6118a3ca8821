//! Adding, reading, changing and removing balls.

use super::WorldView;
use crate::check::{Capacity, Error};
use crate::contact::{Contacts, Fate};
use crate::geometry::Bounds;
use crate::model::{Ball, BallId, BallSlot, EventQueue, Partner, Profile, flag};
use crate::report::{Change, Presence};
use crate::rigid::News;
use crate::step::PartsMut;

/// # Balls
impl WorldView {
    /// Adds a ball. If it overlaps something, the next steps move it clear without speeding it up.
    ///
    /// # Errors
    /// [`Error::Full`], or [`Error::OutOfRange`] for one of its numbers.
    pub fn add_ball(&mut self, ball: Ball) -> Result<BallId, Error> {
        let id = self.put_ball(ball)?;
        self.note_change(id.index(), None);
        Ok(id)
    }

    /// Stores a new ball, and tells nothing else of it.
    #[inline(always)]
    pub(super) fn put_ball(&mut self, ball: Ball) -> Result<BallId, Error> {
        ball.check()?;
        let parts = self.storage.parts_mut();
        let PartsMut {
            balls, profiles, ..
        } = parts;
        let free = (self.ledger.first_free..balls.len()).find(|&slot| !balls[slot].is(flag::LIVE));
        let slot = free.unwrap_or(balls.len());
        if free.is_none() {
            balls
                .push(BallSlot::VACANT)
                .map_err(|_| Error::Full(Capacity::Balls))?;
        }
        let mut contacts = Contacts {
            pool: parts.contacts,
            heads: parts.heads,
            usage: &mut self.state.usage,
        };
        contacts.open(slot);
        let profile = Profile::new(&ball, self.ledger.next_serial());
        match profiles.get_mut(slot) {
            Some(place) => *place = profile,
            None => _ = profiles.push(profile),
        }
        balls[slot].write(&ball);
        balls[slot].flags |= flag::AWAKE | flag::FRESH;
        self.ledger.first_free = slot + 1;
        self.state.census.awake += 1;
        Ok(profile.id(slot))
    }

    /// Removes a ball, its links and its joints, and gives it back. It leaves any sensor that it is in, its
    /// touches end, and what rested on it wakes.
    pub fn remove_ball(&mut self, id: BallId) -> Result<Ball, Error> {
        let (ball, slot) = (self.ball(id)?, id.index());
        self.cut_links_of(id);
        let before = self.presence(slot);
        self.disturb(id)?;
        let (parts, state) = (self.storage.parts_mut(), &mut self.state);
        let PartsMut {
            balls, profiles, ..
        } = parts;
        let mut contacts = Contacts {
            pool: parts.contacts,
            heads: parts.heads,
            usage: &mut state.usage,
        };
        // The next step drops the contacts that others have with it.
        contacts.sift(slot, |contact| {
            if let Some(other) = balls.get_mut(contact.partner.slot()) {
                state.census.relieve(other);
            }
            Fate::Dropped
        });
        balls[slot] = BallSlot::VACANT;
        state.census.awake -= 1;

        let in_use = balls
            .iter()
            .rposition(|ball| ball.is(flag::LIVE))
            .map_or(0, |last| last + 1);
        balls.truncate(in_use);
        profiles.truncate(in_use);
        self.ledger.first_free = self.ledger.first_free.min(slot).min(in_use);
        self.note_change(slot, before);
        Ok(ball)
    }

    /// A copy of a ball as it is now.
    #[inline]
    pub fn ball(&self, id: BallId) -> Result<Ball, Error> {
        self.ball_slot(id)
            .map(|(stored, profile)| stored.read(profile))
    }

    /// Every ball, in the order of [`BallId::index`].
    #[inline]
    pub fn balls(&self) -> impl Iterator<Item = (BallId, Ball)> + Clone {
        self.ball_slots()
            .map(|(id, stored, profile)| (id, stored.read(profile)))
    }

    /// Replaces all that there is to a ball, and wakes it. Its handle and its links stay.
    ///
    /// ```
    /// # use carom::{Ball, World};
    /// # let mut world = World::<1>::new();
    /// let id = world.add_ball(Ball::new([0.0, 0.0], 4.0))?;
    /// let bigger = world.ball(id)?.with_radius(8.0);
    /// world.set_ball(id, bigger)?;
    /// # assert_eq!(world.ball(id)?.radius(), 8.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_ball(&mut self, id: BallId, ball: Ball) -> Result<(), Error> {
        ball.check()?;
        let before = self.presence(id.index());
        let (stored, profile) = self.disturb(id)?;
        stored.write(&ball);
        if (profile.layers, profile.mask) != (ball.layers, ball.mask) {
            stored.flags |= flag::FRESH;
        }
        *profile = Profile::new(&ball, id.0.serial);
        self.note_change(id.index(), before);
        Ok(())
    }

    /// How many balls there are.
    pub fn ball_count(&self) -> usize {
        self.state.census.awake + self.state.census.asleep
    }

    /// How many balls are awake.
    pub fn awake_count(&self) -> usize {
        self.state.census.awake
    }

    /// How many balls there is room for.
    pub fn ball_capacity(&self) -> usize {
        self.storage.parts().balls.capacity()
    }

    #[inline]
    pub(super) fn ball_slot(&self, id: BallId) -> Result<(&BallSlot, &Profile), Error> {
        let (parts, slot) = (self.storage.parts(), id.index());
        let found = parts.balls.get(slot).zip(parts.profiles.get(slot));
        found
            .filter(|(stored, profile)| stored.is(flag::LIVE) && profile.id(slot) == id)
            .ok_or(Error::StaleHandle)
    }

    #[inline]
    pub(super) fn ball_slots(&self) -> impl Iterator<Item = (BallId, &BallSlot, &Profile)> + Clone {
        let parts = self.storage.parts();
        let slots = parts.balls.iter().zip(parts.profiles).enumerate();
        slots
            .filter(|(_, (stored, _))| stored.is(flag::LIVE))
            .map(|(slot, (stored, profile))| (profile.id(slot), stored, profile))
    }

    pub(super) fn presence(&self, slot: usize) -> Option<Presence> {
        let parts = self.storage.parts();
        Presence::of(slot, parts.balls.get(slot)?, parts.profiles.get(slot)?)
    }

    /// Sees to all that follows from a change to the ball in a slot.
    pub(super) fn note_change(&mut self, slot: usize, before: Option<Presence>) {
        let change = Change([before, self.presence(slot)]);
        let [told, tells] = change
            .0
            .map(|ball| u16::from(ball.is_some_and(|ball| ball.tells_touches)));
        let (parts, state) = (self.storage.parts_mut(), &mut self.state);
        state.balls_have_changed = true;
        if state.touch_tellers + tells > 0 {
            let events = &mut EventQueue {
                ring: parts.events,
                backlog: &mut state.backlog,
            };
            change.report_touches(parts.balls, parts.profiles, [&state.settings; 2], events);
        }
        state.touch_tellers = state.touch_tellers + tells - told;
        self.storage.tell_obstacles(&mut self.state, &change);
        let area = |ball: Presence| Bounds::point(ball.disc.centre).grown(ball.disc.radius);
        let news = News {
            partner: Partner::ball(slot),
            areas: change.0.map(|ball| ball.map_or(Bounds::EMPTY, area)),
            is_gone: change.0[1].is_none(),
        };
        self.storage.tell_bodies(&mut self.state, &news);
        if self.state.settings.edges.wraps_at_all() && news.has_jumped() {
            self.unwind_links_of(slot);
        }
    }

    /// Wakes a ball in order to change it.
    pub(super) fn disturb(&mut self, id: BallId) -> Result<(&mut BallSlot, &mut Profile), Error> {
        self.ball_slot(id)?;
        let PartsMut {
            balls, profiles, ..
        } = self.storage.parts_mut();
        self.state.census.disturb(&mut balls[id.index()]);
        Ok((&mut balls[id.index()], &mut profiles[id.index()]))
    }
}
