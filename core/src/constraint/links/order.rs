//! Puts the links in an order in which they factor in little room.
//!
//! A row has an entry for each row back to the first that shares a ball with it. Listing links
//! breadth first, and then backward, keeps that short: a chain needs one entry a link.

use core::ops::Range;

use super::Linkages;
use super::row::Row;
use crate::constraint::Envelope;
use crate::model::{BallSlot, flag};

/// The room that each link brings. A linkage that needs more is factored in several blocks.
pub(crate) const ENTRIES_PER_LINK: usize = 24;

/// A run of rows whose links share balls.
#[derive(Clone, Copy)]
pub(crate) struct Linkage {
    rows: [u16; 2],
    /// How many rows of contacts follow those.
    contacts: u16,
    /// In this sub-step: the error that counts as none, and the least that rounding allows, in px/s.
    pub(super) tolerance: f32,
    pub(super) rounding: f32,
    /// In this sub-step: whether it pulls along its links as they will be, and not as they are.
    pub(super) looks_ahead: bool,
    /// In this sub-step: whether its contacts have yet to be solved with it.
    pub(super) awaits_contacts: bool,
}

impl Linkage {
    /// Those of its links.
    pub(super) fn rows(&self) -> Range<usize> {
        self.rows[0].into()..self.rows[1].into()
    }

    /// Those of its links, and then of its contacts.
    pub(super) fn all_rows(&self) -> Range<usize> {
        self.rows[0].into()..(self.rows[1] + self.contacts).into()
    }

    /// Where the rows of the next one start.
    fn end(&self) -> usize {
        self.rows().start + Row::PER_LINK * self.rows().len()
    }

    pub(super) fn has_contacts(&self) -> bool {
        self.contacts > 0
    }

    pub(super) fn clear_contacts(&mut self) {
        self.contacts = 0;
    }

    /// Adds the row of a contact, if there is room. Any other is left to the passes.
    pub(super) fn add_contact(&mut self, rows: &mut [Row], row: Row) {
        let index = self.all_rows().end;
        let envelope = rows[index - 1].envelope.followed_by_full(index);
        if index < self.end() && envelope.end() <= first_entry(self.end()) {
            (rows[index], rows[index].envelope) = (row, envelope);
            self.contacts += 1;
        }
    }
}

/// Of the linkage whose rows start at `row`.
fn first_entry(row: usize) -> usize {
    ENTRIES_PER_LINK * (row / Row::PER_LINK)
}

/// Where a link ends on a ball. In the order of their balls, the first of each speaks for its ball.
#[derive(Clone, Copy)]
pub(crate) struct End {
    ball: u16,
    link: u16,
    /// Once the ball has been reached.
    linkage: Option<u16>,
    /// The first row that ends on the ball.
    row: u16,
}

impl End {
    pub const ZERO: Self = Self {
        ball: 0,
        link: 0,
        linkage: None,
        row: 0,
    };

    /// One that is on no ball, and so comes after all that are.
    const SPARE: Self = Self {
        ball: u16::MAX,
        row: u16::MAX,
        ..Self::ZERO
    };
}

/// Where a ball's ends start.
fn first_of(ends: &[End], ball: usize) -> usize {
    ends.partition_point(|end| usize::from(end.ball) < ball)
}

impl Linkages<'_> {
    /// Lists the rows and the linkages anew, and marks the balls that are `LINKED`. `places` needs
    /// one item for each ball.
    #[inline(never)]
    pub fn arrange(&mut self, balls: &mut [BallSlot], places: &mut [u16]) {
        self.linkages.clear();
        balls
            .iter_mut()
            .for_each(|ball| ball.flags &= !flag::LINKED);
        let count = self.list_ends(places);
        for end in 0..count {
            let ball = usize::from(self.ends[end].ball);
            let first = self.linkages.last().map_or(0, Linkage::end);
            let (mut next, mut listed) = (first, first);
            balls[ball].flags |= flag::LINKED;
            self.reach(ball, count, &mut listed);
            while next < listed {
                (self.rows[next].balls()).for_each(|ball| self.reach(ball, count, &mut listed));
                next += 1;
            }
            if next > first {
                self.rows[first..next].reverse();
                self.lay_out(first..next, count);
                let _ = self.linkages.push(Linkage {
                    rows: [first as u16, next as u16],
                    contacts: 0,
                    tolerance: 0.0,
                    rounding: 0.0,
                    looks_ahead: false,
                    awaits_contacts: false,
                });
            }
        }
    }

    /// Fills `ends` in the order of their balls, and returns how many are on one.
    fn list_ends(&mut self, places: &mut [u16]) -> usize {
        let for_ends = |visit: &mut dyn FnMut(usize, u16)| {
            for (index, slot) in (0..).zip(&*self.slots) {
                let balls = slot.iter().flat_map(|slot| slot.link.balls());
                balls.for_each(|ball| visit(ball.index(), index));
            }
        };
        places.fill(0);
        for_ends(&mut |ball, _| places[ball] += 1);
        let mut count = 0;
        for place in places.iter_mut() {
            count += core::mem::replace(place, count);
        }
        self.ends.fill(End::SPARE);
        for_ends(&mut |ball, link| {
            let end = &mut self.ends[usize::from(places[ball])];
            (end.ball, end.link) = (ball as u16, link);
            places[ball] += 1;
        });
        count.into()
    }

    /// Lists the links of a ball, unless they have been, from the row `listed` on.
    fn reach(&mut self, ball: usize, count: usize, listed: &mut usize) {
        let ends = &mut self.ends[..count];
        let first = first_of(ends, ball);
        if ends[first].linkage.is_some() {
            return;
        }
        for end in ends[first..]
            .iter()
            .take_while(|end| usize::from(end.ball) == ball)
        {
            let index = usize::from(end.link);
            let row = self.slots[index]
                .as_ref()
                .map(|slot| Row::of_link(index, &slot.link));
            let is_new = |row: &Row| {
                row.balls()
                    .all(|ball| ends[first_of(ends, ball)].linkage.is_none())
            };
            if let Some(row) = row.filter(is_new) {
                self.rows[*listed] = row;
                *listed += 1;
            }
        }
        ends[first].linkage = Some(self.linkages.len() as u16);
    }

    /// Gives each row of a linkage its entries, and starts a new block where they would not fit.
    fn lay_out(&mut self, rows: Range<usize>, count: usize) {
        let room = |index: usize| first_entry(rows.start) + ENTRIES_PER_LINK * (index - rows.start);
        let (mut block, mut start) = (rows.start, room(rows.start));
        for index in rows.clone() {
            let mut first = index;
            for ball in self.rows[index].balls() {
                let end = &mut self.ends[first_of(&self.ends[..count], ball)];
                end.row = end.row.min(index as u16);
                first = first.min(end.row.into());
            }
            if start + index - first.max(block) > room(index + 1) {
                (block, start) = (index, room(index));
            }
            let width = index - first.max(block);
            self.rows[index].envelope = Envelope {
                block: block as u16,
                width: width as u16,
                start: start as u32,
            };
            start += width;
        }
    }

    /// The first of a linked ball's ends.
    fn end_on(&self, slot: usize) -> Option<&End> {
        (self.ends.get(first_of(self.ends, slot))).filter(|end| usize::from(end.ball) == slot)
    }

    pub(super) fn linkage_of(&self, slot: usize) -> Option<usize> {
        self.end_on(slot)?.linkage.map(usize::from)
    }

    /// A ball's linkage, and the links in the block of its first row.
    pub(super) fn block_of(&self, slot: usize) -> Option<(u16, Range<usize>)> {
        let end = self.end_on(slot)?;
        let (linkage, block) = (end.linkage?, self.rows[usize::from(end.row)].envelope.block);
        let rows = self.rows[block.into()..self.linkages[usize::from(linkage)].rows().end]
            .iter()
            .take_while(|row| row.envelope.block == block);
        Some((linkage, block.into()..usize::from(block) + rows.count()))
    }
}
