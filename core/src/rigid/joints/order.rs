//! Lists the rows in an order in which they factor in little room: breadth first, and then backward.

use core::ops::Range;

use super::row::Row;
use crate::constraint::Envelope;
use crate::model::{JointSlot, Partner, PartnerKind, set_slot};
use crate::rigid::store::{END, JointMember, Store};

/// The room that each joint brings. Joints that need more are factored in several blocks.
pub(crate) const ENTRIES_PER_JOINT: usize = 32;

/// A run of rows that are factored together.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    rows: [u16; 2],
    /// Whether the present passes have come to it.
    pub is_aimed: bool,
    /// Whether its entries are those of the rows that are active now.
    pub(super) is_factored: bool,
}

impl Block {
    pub(super) fn rows(&self) -> Range<usize> {
        self.rows[0].into()..self.rows[1].into()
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
                if next == first || self.rows[next].joint() != self.rows[next - 1].joint() {
                    self.list_neighbours(self.rows[next].ends, &mut count);
                }
                next += 1;
            }
            self.rows[first..count].reverse();
            self.lay_out(first..count, &mut room);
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
    /// new block where they would not fit.
    fn lay_out(&mut self, rows: Range<usize>, room: &mut Range<usize>) {
        let (mut block, mut index) = (rows.start, rows.start);
        *room = room.end..room.end;
        while index < rows.end {
            let (joint, ends) = (self.rows[index].joint(), self.rows[index].ends);
            let count = self.rows[index..rows.end]
                .iter()
                .take_while(|row| row.joint() == joint)
                .count();
            let mut first = (block..index)
                .find(|&earlier| are_coupled(self.rows[earlier].ends, ends))
                .unwrap_or(index);
            room.end += ENTRIES_PER_JOINT;
            if (index..index + count).map(|row| row - first).sum::<usize>() > room.len() {
                self.close_block(block..index);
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
        self.close_block(block..index);
    }

    fn close_block(&mut self, rows: Range<usize>) {
        if !rows.is_empty() {
            let _ = self.blocks.push(Block {
                rows: [rows.start as u16, rows.end as u16],
                is_aimed: false,
                is_factored: false,
            });
        }
    }
}
