//! Lists the rows in an order in which they factor in little room: breadth first, and then backward.

use core::ops::Range;

use super::row::Row;
use crate::constraint::Envelope;
use crate::model::{JointSlot, Partner, PartnerKind, set_slot};
use crate::rigid::store::{END, JointMember, Store};

/// The room that each joint brings for its own rows. Joints that need more are factored in several blocks.
const OWN_ENTRIES: usize = 32;
/// And for those of contacts.
const CONTACTS_ENTRIES: usize = 32;
pub(crate) const ENTRIES_PER_JOINT: usize = OWN_ENTRIES + CONTACTS_ENTRIES;

/// The work of a block grows with the square of these.
const MOST_CONTACT_ROWS: usize = 24;

/// A run of rows that are factored together.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    rows: [u16; 2],
    /// How many rows of contacts follow those, and the most that there is room for.
    contacts: u16,
    room: u16,
    /// Whether the present passes have come to it.
    pub is_aimed: bool,
    /// How many of its rows, from the first, have entries that fit the rows that are active now.
    pub(super) factored: u16,
}

impl Block {
    /// Those of its joints.
    pub(super) fn rows(&self) -> Range<usize> {
        self.rows[0].into()..self.rows[1].into()
    }

    /// Those of its joints, and then of its contacts.
    pub(super) fn all_rows(&self) -> Range<usize> {
        self.rows[0].into()..(self.rows[1] + self.contacts).into()
    }

    pub(super) fn has_contacts(&self) -> bool {
        self.contacts > 0
    }

    pub(super) fn clear_contacts(&mut self) {
        self.contacts = 0;
    }

    /// Adds the rows of a contact, if there is room for all. Any other is left to the passes.
    pub(super) fn add_contact(&mut self, rows: &mut [Row], new: &[Row]) {
        if usize::from(self.contacts) + new.len() <= self.room.into() {
            for (index, &row) in (self.all_rows().end..).zip(new) {
                rows[index] = row;
                rows[index].envelope = rows[index - 1].envelope.followed_by_full(index);
                self.contacts += 1;
            }
        }
    }
}

/// Whether two joints have an end in common that can move.
fn are_coupled(a: [Partner; 2], b: [Partner; 2]) -> bool {
    a.iter()
        .any(|end| b.contains(end) && !matches!(end.kind(), PartnerKind::Edge(_)))
}

impl Store<'_> {
    /// Fills or empties a joint's slot, and wakes the bodies of the old joint and the new.
    pub(crate) fn replace_joint(&mut self, slot: usize, new: Option<JointSlot>) {
        let old = self.joints.get(slot).copied().flatten();
        let both = [old.map(|member| member.joint), new];
        for joint in both.iter().flatten() {
            joint
                .partners()
                .into_iter()
                .for_each(|end| self.wake(end.body_slot()));
        }
        let shape = |joint: Option<JointSlot>| {
            joint.map(|joint| {
                let mut duties = [None; Row::PER_JOINT];
                Row::of(slot, &joint).for_each(|row| duties[row.place()] = Some(row.duty));
                (joint.tuning.collides, duties)
            })
        };
        if shape(both[0]) != shape(both[1]) {
            self.upkeep.joints_have_changed = true;
            self.pairs
                .retain(|pair| !new.is_some_and(|joint| joint.keeps_from_colliding(pair.slots())));
        }
        let member = new.map(|joint| JointMember {
            joint,
            ..old.unwrap_or(JointMember::new(joint))
        });
        set_slot(self.joints, slot, member);
    }

    /// Lists the rows, their blocks and each body's joints anew.
    #[inline(never)]
    pub(in crate::rigid) fn arrange_joints(&mut self) {
        self.members
            .iter_mut()
            .for_each(|member| member.first_joint = END);
        for (slot, member) in self.joints.iter_mut().enumerate() {
            if let Some(member) = member {
                member.next = core::mem::replace(
                    &mut self.members[member.joint.body.index()].first_joint,
                    slot as u16,
                );
                member.is_listed = false;
            }
        }
        self.blocks.clear();
        let (mut count, mut room) = (0, 0..0);
        for slot in 0..self.joints.len() {
            let first = count;
            self.list(slot, &mut count);
            let mut next = first;
            while next < count {
                if next == first || self.rows[next].source() != self.rows[next - 1].source() {
                    self.list_neighbours(self.rows[next].ends, &mut count);
                }
                next += 1;
            }
            self.rows[first..count].reverse();
            count = self.lay_out(first..count, &mut room);
        }
    }

    fn list_neighbours(&mut self, ends: [Partner; 2], count: &mut usize) {
        for slot in 0..self.joints.len() {
            if self.joints[slot].as_ref().is_some_and(|member| {
                !member.is_listed && are_coupled(ends, member.joint.partners())
            }) {
                self.list(slot, count);
            }
        }
    }

    /// Adds a joint's rows, unless it has been listed.
    fn list(&mut self, slot: usize, count: &mut usize) {
        if let Some(member) = self.joints[slot]
            .as_mut()
            .filter(|member| !member.is_listed)
        {
            member.is_listed = true;
            for row in Row::of(slot, &member.joint) {
                self.rows[*count] = row;
                *count += 1;
            }
        }
    }

    /// Gives each of these rows its entries out of `room`, to which each joint adds its own. It starts a
    /// new block where they would not fit. What the joints leave of their rows and entries is for the
    /// contacts of the last block. Returns where those rows end.
    fn lay_out(&mut self, rows: Range<usize>, room: &mut Range<usize>) -> usize {
        let (mut block, mut index, mut joints) = (rows.start, rows.start, 0);
        *room = room.end..room.end;
        while index < rows.end {
            let (joint, ends) = (self.rows[index].source(), self.rows[index].ends);
            let count = self.rows[index..rows.end]
                .iter()
                .take_while(|row| row.source() == joint)
                .count();
            let mut first = (block..index)
                .find(|&earlier| are_coupled(self.rows[earlier].ends, ends))
                .unwrap_or(index);
            (room.end, joints) = (room.end + OWN_ENTRIES, joints + 1);
            if (index..index + count).map(|row| row - first).sum::<usize>() > room.len() {
                self.close_block(block..index, 0);
                (block, first) = (index, index);
            }
            for row in index..index + count {
                self.rows[row].envelope = Envelope {
                    block: block as u16,
                    width: (row - first) as u16,
                    start: room.start as u32,
                };
                room.start += row - first;
            }
            index += count;
        }
        room.end += joints * CONTACTS_ENTRIES;
        let end = rows.start + joints * Row::ROOM_PER_JOINT;
        let fits = |row: &usize| {
            room.start += row - block;
            room.start <= room.end
        };
        self.close_block(
            block..index,
            (index..end)
                .take(MOST_CONTACT_ROWS)
                .take_while(fits)
                .count(),
        );
        end
    }

    fn close_block(&mut self, rows: Range<usize>, room: usize) {
        if !rows.is_empty() {
            let _ = self.blocks.push(Block {
                rows: [rows.start as u16, rows.end as u16],
                contacts: 0,
                room: room as u16,
                is_aimed: false,
                factored: 0,
            });
        }
    }
}
