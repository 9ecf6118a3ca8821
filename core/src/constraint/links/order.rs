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
    /// In this sub-step: the error that counts as none, in px/s.
    pub(super) tolerance: f32,
    /// In this sub-step: whether it pulls along its links as they will be, and not as they are.
    pub(super) looks_ahead: bool,
}

impl Linkage {
    pub(super) fn rows(&self) -> Range<usize> {
        self.rows[0].into()..self.rows[1].into()
    }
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
}

/// Where a ball's ends start.
fn first_of(ends: &[End], ball: usize) -> usize {
    ends.partition_point(|end| usize::from(end.ball) < ball)
}

impl Linkages<'_> {
    /// Lists the rows and the linkages anew, and marks the balls that are `LINKED`.
    #[inline(never)]
    pub fn arrange(&mut self, balls: &mut [BallSlot]) {
        self.rows.clear();
        self.linkages.clear();
        balls
            .iter_mut()
            .for_each(|ball| ball.flags &= !flag::LINKED);
        let count = self.list_ends();
        for end in 0..count {
            let (ball, first) = (usize::from(self.ends[end].ball), self.rows.len());
            balls[ball].flags |= flag::LINKED;
            self.reach(ball, count);
            let mut next = first;
            while let Some(row) = self.rows.get(next) {
                row.balls().for_each(|ball| self.reach(ball, count));
                next += 1;
            }
            if next > first {
                self.rows[first..].reverse();
                self.lay_out(first..next, count);
                let _ = self.linkages.push(Linkage {
                    rows: [first as u16, next as u16],
                    tolerance: 0.0,
                    looks_ahead: false,
                });
            }
        }
    }

    /// Fills `ends` in the order of their balls, and returns how many are on one.
    fn list_ends(&mut self) -> usize {
        let links = self
            .slots
            .iter()
            .enumerate()
            .filter_map(|(index, slot)| Some((index, slot.as_ref()?.link)));
        let mut ends = links.flat_map(|(index, link)| {
            link.balls()
                .map(move |ball| (ball.index() as u16, index as u16))
        });
        for place in self.ends.iter_mut() {
            let (ball, link) = ends.next().unwrap_or((u16::MAX, 0));
            *place = End {
                ball,
                link,
                linkage: None,
                row: u16::MAX,
            };
        }
        let count = first_of(self.ends, u16::MAX.into());
        self.ends[..count].sort_unstable_by_key(|end| (end.ball, end.link));
        count
    }

    /// Lists the links of a ball, unless they have been.
    fn reach(&mut self, ball: usize, count: usize) {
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
                .map(|slot| Row::new(index, &slot.link));
            let is_new = |row: &Row| {
                row.balls()
                    .all(|ball| ends[first_of(ends, ball)].linkage.is_none())
            };
            self.rows.extend(row.filter(is_new));
        }
        ends[first].linkage = Some(self.linkages.len() as u16);
    }

    /// Gives each row of a linkage its entries, and starts a new block where they would not fit.
    fn lay_out(&mut self, rows: Range<usize>, count: usize) {
        let (mut block, mut start) = (rows.start, ENTRIES_PER_LINK * rows.start);
        for index in rows {
            let mut first = index;
            for ball in self.rows[index].balls() {
                let end = &mut self.ends[first_of(&self.ends[..count], ball)];
                end.row = end.row.min(index as u16);
                first = first.min(end.row.into());
            }
            if start + index - first.max(block) > ENTRIES_PER_LINK * (index + 1) {
                (block, start) = (index, ENTRIES_PER_LINK * index);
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

    /// A ball's linkage, and the block of its first row.
    pub(super) fn block_of(&self, slot: usize) -> Option<(u16, Range<usize>)> {
        let end = self
            .ends
            .get(first_of(self.ends, slot))
            .filter(|end| usize::from(end.ball) == slot)?;
        let block = self.rows.get(usize::from(end.row))?.envelope.block;
        let rows = self.rows[block.into()..]
            .iter()
            .take_while(|row| row.envelope.block == block);
        Some((
            end.linkage?,
            block.into()..usize::from(block) + rows.count(),
        ))
    }
}
