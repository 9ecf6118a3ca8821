//! Rods, ropes and springs, solved directly.
//!
//! Each link is a row of one equation, A·λ = −error, whose unknowns are the impulses along the
//! links. Links that share balls form a *linkage*, and each linkage's A is factored. So a load
//! crosses a whole chain at once, whatever its masses, and no link's impulse is ever repeated.

mod contacts;
mod hold;
mod matrix;
mod order;
mod pins;
mod react;
mod restore;
mod row;
mod spring;

pub(crate) use hold::{Moment, Substep};
pub(crate) use order::{ENTRIES_PER_LINK, End, Linkage};
pub(crate) use react::{Push, Reaction};
pub(crate) use row::Row;

use core::ops::Range;

use heapless::VecView;

use crate::contact::Contacts;
use crate::model::{BallSlot, Balls, LinkSlot, Settings, flag};
use crate::wall::Walls;

/// What a step asks of the links, through a trait object so that a world without any links none
/// of their code.
pub(crate) trait Links {
    /// Marks the linked balls that are awake as `HELD`, lists their contacts, and notes how the links
    /// lie. Tells whether there are any.
    fn mark(
        &mut self,
        balls: &mut [BallSlot],
        contacts: &Contacts<'_>,
        settings: &Settings,
    ) -> bool;

    /// Begins a sub-step: finds, from zero, the impulses that keep the lengths to its end.
    fn take_up(&mut self, substep: &mut Substep<'_, '_>);

    /// Corrects those impulses for what has acted on the balls since.
    fn hold(&mut self, substep: &mut Substep<'_, '_>);

    /// Marks a whole linkage as `BORNE` if one of its balls is.
    fn share_bearing(&self, balls: &mut [BallSlot]);

    /// Ends the stride: gives the springs in flight their last half sub-step, and turns velocities
    /// from the chords of the last sub-step to the tangents at its end.
    fn align(&mut self, substep: &mut Substep<'_, '_>);

    /// Works out how the links answer these impulses at `time`.
    fn react(
        &mut self,
        balls: &Balls<'_>,
        pushes: &[Push],
        time: f32,
        walls: &Walls<'_>,
    ) -> Reaction;

    /// Notes that a row gives its answer, for the `seconds` that are left times the blow's size.
    fn note_blow(&mut self, index: usize, seconds: f32);

    /// The rows that answer a blow on a ball.
    fn rows_of(&self, slot: usize) -> Range<usize>;

    fn row(&self, index: usize) -> &Row;

    /// Has the springs that were struck pay for the stretch that the blows did not. Then moves the
    /// balls to undo the errors of length that are left, without speeding them up.
    fn restore(&mut self, balls: &mut [BallSlot], contacts: &Contacts<'_>, walls: &Walls<'_>);

    /// Calls `visit` with the rows of each linkage.
    fn for_linkages(&self, visit: &mut dyn FnMut(&[Row]));
}

/// A world's links, with the room in which they are solved.
pub(crate) struct Linkages<'a> {
    pub slots: &'a mut [Option<LinkSlot>],
    pub linkages: &'a mut VecView<Linkage>,
    pub rows: &'a mut [Row],
    /// Two for each link that there is room for.
    pub ends: &'a mut [End],
    pub entries: &'a mut [f32],
}

/// Whether every ball of a linkage is awake.
fn is_awake(rows: &[Row], balls: &[BallSlot]) -> bool {
    rows.iter()
        .flat_map(Row::balls)
        .all(|slot| balls[slot].is(flag::AWAKE))
}

impl Linkages<'_> {
    fn solve_each(
        &mut self,
        substep: &mut Substep<'_, '_>,
        rows: fn(&Linkage) -> Range<usize>,
        solve: hold::Solve,
    ) {
        for linkage in self.linkages.iter_mut() {
            let rows = &mut self.rows[rows(linkage)];
            if substep.holds(&rows[0]) {
                solve(substep, linkage, rows, self.slots, self.entries);
            }
        }
    }
}

impl Links for Linkages<'_> {
    fn mark(
        &mut self,
        balls: &mut [BallSlot],
        contacts: &Contacts<'_>,
        settings: &Settings,
    ) -> bool {
        for linkage in self.linkages.iter() {
            for row in &self.rows[linkage.rows()] {
                row.wind(self.slots, balls, settings);
            }
        }
        let mut any = false;
        self.for_linkages(&mut |rows| {
            if is_awake(rows, balls) {
                rows.iter()
                    .flat_map(Row::balls)
                    .for_each(|slot| balls[slot].flags |= flag::HELD);
                any = true;
            } else {
                debug_assert!(
                    rows.iter()
                        .flat_map(Row::balls)
                        .all(|slot| balls[slot].is(flag::ASLEEP))
                );
            }
        });
        self.list_contacts(balls, contacts);
        any
    }

    fn take_up(&mut self, substep: &mut Substep<'_, '_>) {
        // A contact waits until the links of both its balls have acted.
        self.solve_each(substep, Linkage::rows, hold::take_up);
    }

    fn hold(&mut self, substep: &mut Substep<'_, '_>) {
        self.solve_each(substep, Linkage::all_rows, hold::hold);
    }

    fn share_bearing(&self, balls: &mut [BallSlot]) {
        self.for_linkages(&mut |rows| {
            let slots = rows.iter().flat_map(Row::balls);
            if slots.clone().any(|slot| balls[slot].is(flag::BORNE)) {
                slots.for_each(|slot| balls[slot].flags |= flag::BORNE);
            }
        });
    }

    fn align(&mut self, substep: &mut Substep<'_, '_>) {
        self.solve_each(substep, Linkage::all_rows, hold::align);
    }

    fn react(
        &mut self,
        balls: &Balls<'_>,
        pushes: &[Push],
        time: f32,
        walls: &Walls<'_>,
    ) -> Reaction {
        react::to(self, balls, pushes, time, walls)
    }

    fn note_blow(&mut self, index: usize, seconds: f32) {
        let row = &mut self.rows[index];
        if let Some(slot) = row.link(self.slots) {
            row.note_blow(&slot.link, seconds);
        }
    }

    fn rows_of(&self, slot: usize) -> Range<usize> {
        self.block_of(slot).map_or(0..0, |(_, block)| block)
    }

    fn row(&self, index: usize) -> &Row {
        &self.rows[index]
    }

    fn restore(&mut self, balls: &mut [BallSlot], contacts: &Contacts<'_>, walls: &Walls<'_>) {
        self.list_contacts(balls, contacts);
        for linkage in self.linkages.iter() {
            for row in &mut self.rows[linkage.rows()] {
                if let Some(slot) = row.link(self.slots) {
                    row.settle_debt(slot, balls, contacts, walls.settings);
                }
            }
            let mut slots = self.rows[linkage.rows()].iter().flat_map(Row::balls);
            if slots.all(|slot| balls[slot].is(flag::HELD)) {
                let rows = &mut self.rows[linkage.all_rows()];
                restore::lengths(rows, self.slots, self.entries, balls, contacts, walls);
            }
            self.rows[linkage.rows()]
                .iter_mut()
                .for_each(|row| row.paid = None);
        }
    }

    fn for_linkages(&self, visit: &mut dyn FnMut(&[Row])) {
        self.linkages
            .iter()
            .for_each(|linkage| visit(&self.rows[linkage.rows()]));
    }
}
