//! Adding, reading, changing and removing links.

use super::WorldView;
use crate::check::{Capacity, Error};
use crate::math::Vec2;
use crate::model::{
    BallId, FindSlot, Handle, Link, LinkId, LinkKind, LinkSlot, Reel, Thing, Winding, free_slot,
    set_slot,
};

/// # Links
impl WorldView {
    /// Adds a link. If a rod or a rope is too long or too short for where its ends are, the next
    /// steps move them to fit without speeding them up.
    ///
    /// # Errors
    /// [`Error::Full`], [`Error::SelfLink`], [`Error::BadLinkEnd`], [`Error::StaleHandle`] for one
    /// of its balls, or [`Error::OutOfRange`] for one of its numbers.
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, Error> {
        self.put_link(link, free_slot)
    }

    /// Adds a link in the free slot that is found.
    #[inline(always)]
    pub(super) fn put_link(
        &mut self,
        link: Link,
        find_slot: impl FindSlot<LinkSlot>,
    ) -> Result<LinkId, Error> {
        self.check_link(&link)?;
        let slot = find_slot(self.storage.parts().links).ok_or(Error::Full(Capacity::Links))?;
        let serial = self.ledger.next_serial();
        self.replace_link(
            slot,
            Some(LinkSlot {
                link,
                serial,
                is_pulling: false,
                winding: Winding::UNSEEN,
                reel: Reel::STILL,
            }),
        );
        Ok(LinkId(Handle::new(slot, serial)))
    }

    /// Removes a link, and gives it back. Its balls wake.
    pub fn remove_link(&mut self, id: LinkId) -> Result<Link, Error> {
        let link = self.link(id)?;
        self.replace_link(id.index(), None);
        Ok(link)
    }

    /// A copy of a link.
    pub fn link(&self, id: LinkId) -> Result<Link, Error> {
        self.link_slot(id).map(|stored| stored.link)
    }

    /// How far a link's far end counts as moved, in pixels, because the link reaches across an edge
    /// that wraps. Otherwise it is zero. Add it to that end to draw the link.
    pub fn link_wrap(&self, id: LinkId) -> Result<Vec2, Error> {
        let LinkSlot { link, winding, .. } = self.link_slot(id)?;
        let offset = self.offset_of(link)?;
        Ok(Vec2::ZERO - winding.shift(offset, link.length, &self.state.settings))
    }

    /// Replaces a link with another, under the same handle.
    pub fn set_link(&mut self, id: LinkId, link: Link) -> Result<(), Error> {
        let old = *self.link_slot(id)?;
        self.check_link(&link)?;
        // A winch keeps its load as it turns.
        let is_alike = (link.kind, link.ends()) == (old.link.kind, old.link.ends());
        let mut reel = Reel::STILL;
        if is_alike && link.kind == LinkKind::Rope {
            let span = self.offset_of(&link)? - self.link_wrap(id)?;
            reel = old.reel;
            reel.turn([old.link.length, link.length], span.length());
            self.haul(reel, link.ends(), [span, Vec2::ZERO])?;
        }
        let has_its_balls = link.balls().eq(old.link.balls());
        self.replace_link(
            id.index(),
            Some(LinkSlot {
                link,
                is_pulling: is_alike && old.is_pulling,
                reel,
                winding: if has_its_balls {
                    old.winding
                } else {
                    Winding::UNSEEN
                },
                ..old
            }),
        );
        Ok(())
    }

    /// Every link, in the order of [`LinkId::index`].
    pub fn links(&self) -> impl Iterator<Item = (LinkId, Link)> + Clone {
        let slots = self.storage.parts().links.iter().enumerate();
        slots.filter_map(|(slot, stored)| {
            stored.map(|stored| (LinkId(Handle::new(slot, stored.serial)), stored.link))
        })
    }

    /// How many links there are.
    pub fn link_count(&self) -> usize {
        self.links().count()
    }

    /// How many links there is room for.
    pub fn link_capacity(&self) -> usize {
        self.storage.parts().links.capacity()
    }

    pub(super) fn cut_links_of(&mut self, ball: BallId) {
        let holds_ball = |stored: &Option<LinkSlot>| {
            stored.is_some_and(|stored| stored.link.balls().any(|end| end == ball))
        };
        while let Some(slot) = self.storage.parts().links.iter().position(holds_ball) {
            self.replace_link(slot, None);
        }
    }

    /// Has the links of the ball in a slot find their way round the world anew.
    pub(super) fn unwind_links_of(&mut self, slot: usize) {
        for stored in self.storage.parts_mut().links.iter_mut().flatten() {
            if stored.link.balls().any(|end| end.index() == slot) {
                stored.winding = Winding::UNSEEN;
            }
        }
    }

    fn link_slot(&self, id: LinkId) -> Result<&LinkSlot, Error> {
        let stored = self
            .storage
            .parts()
            .links
            .get(id.index())
            .and_then(Option::as_ref);
        stored
            .filter(|stored| stored.serial == id.0.serial)
            .ok_or(Error::StaleHandle)
    }

    /// From a link's far end to its ball, whatever edges lie between.
    fn offset_of(&self, link: &Link) -> Result<Vec2, Error> {
        let far_end = match link.to {
            Thing::Ball(other) => self.ball_slot(other)?.0.position,
            Thing::Point(point) => point,
            _ => return Err(Error::BadLinkEnd),
        };
        Ok(self.ball_slot(link.ball)?.0.position - far_end)
    }

    fn check_link(&self, link: &Link) -> Result<(), Error> {
        link.check()?;
        link.balls()
            .try_for_each(|ball| self.ball_slot(ball).map(drop))
    }

    /// Wakes the balls of both the old link and the new.
    fn replace_link(&mut self, slot: usize, new: Option<LinkSlot>) {
        let parts = self.storage.parts_mut();
        let old = parts.links.get(slot).copied().flatten();
        for ball in [old, new]
            .iter()
            .flatten()
            .flat_map(|stored| stored.link.balls())
        {
            self.state.census.disturb(&mut parts.balls[ball.index()]);
        }
        let shape =
            |stored: Option<LinkSlot>| stored.map(|stored| (stored.link.kind, stored.link.ends()));
        self.state.links_have_changed |= shape(old) != shape(new);
        set_slot(parts.links, slot, new);
    }
}
