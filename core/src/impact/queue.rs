//! Which ball has the earliest impact ahead of it.

use crate::tuning::MOMENT;

/// A tournament: each ball has a leaf that holds its urgency, and each inner node holds the
/// greater of its children's. Node i's children, 2i and 2i + 1, make pair i.
pub(super) struct Queue<'a> {
    pairs: &'a mut [[u16; 2]],
}

/// 1 for the stride's end, and more for each moment before it.
#[inline]
fn urgency(time: f32) -> u32 {
    0xffff_u32.saturating_sub((time * 65_534.0) as u32)
}

#[inline]
fn are_tied(held: u32, urgency: u32) -> bool {
    held != 0 && held.abs_diff(urgency) <= (MOMENT * 65_534.0) as u32 + 1
}

impl<'a> Queue<'a> {
    /// An empty queue, in one pair of zeros for each ball.
    pub fn new(pairs: &'a mut [[u16; 2]]) -> Self {
        Self { pairs }
    }

    /// Gives `slot` an impact at `time`, from 0 to 1, unless it has an earlier one.
    #[inline(always)]
    pub fn offer(&mut self, slot: usize, time: f32) -> bool {
        let (leaf, urgency) = (self.pairs.len() + slot, urgency(time));
        let (nodes, mut node) = (self.pairs.as_flattened_mut(), leaf);

        while node > 0
            && let Some(held) = nodes
                .get_mut(node)
                .filter(|held| u32::from(**held) < urgency)
        {
            *held = urgency as u16;
            node /= 2;
        }
        node != leaf
    }

    /// When the impact that `slot` waits for comes, or a hair sooner.
    #[inline]
    pub fn time_of(&self, slot: usize) -> f32 {
        (0xffff - self.urgency_of(slot)) as f32 * (1.0 / 65_534.0)
    }

    /// Whether `slot` waits for an impact within a moment of `time`.
    #[inline]
    pub fn is_tied(&self, slot: usize, time: f32) -> bool {
        are_tied(self.urgency_of(slot), urgency(time))
    }

    /// Whether the first impact is within a moment of `time`.
    #[inline]
    pub fn first_is_tied(&self, time: f32) -> bool {
        self.pairs
            .first()
            .is_some_and(|&[_, first]| are_tied(first.into(), urgency(time)))
    }

    #[inline]
    fn urgency_of(&self, slot: usize) -> u32 {
        self.pairs.as_flattened()[self.pairs.len() + slot].into()
    }

    /// Whether `time` is no later than the impact that `slot` waits for.
    #[inline]
    pub fn is_due(&self, slot: usize, time: f32) -> bool {
        urgency(time) >= self.urgency_of(slot)
    }

    /// Cancels the impact that `slot` waits for, if there is one, and tells its [time](Self::time_of).
    pub fn take(&mut self, slot: usize) -> Option<f32> {
        let time = (self.urgency_of(slot) != 0).then(|| self.time_of(slot));
        self.cancel(slot);
        time
    }

    #[inline(always)]
    pub fn cancel(&mut self, slot: usize) {
        let leaf = self.pairs.len() + slot;
        if self
            .pairs
            .as_flattened()
            .get(leaf)
            .is_some_and(|&urgency| urgency != 0)
        {
            self.clear(leaf);
        }
    }

    #[inline(never)]
    fn clear(&mut self, mut node: usize) {
        let mut urgency = 0;
        while let Some(pair) = self.pairs.get_mut(node / 2) {
            let held = &mut pair[node % 2];
            *held = urgency as u16;
            // Node 0 stands for nothing, and stays 0.
            if node == 1 {
                return;
            }
            (urgency, node) = (u32::from(pair[(node % 2) ^ 1]).max(urgency), node / 2);
        }
    }

    /// The slot whose impact comes first.
    #[inline]
    pub fn first(&self) -> Option<usize> {
        let [_, urgency @ (1..)] = *self.pairs.first()? else {
            return None;
        };
        let mut node = 1;
        while let Some(&[left, _]) = self.pairs.get(node) {
            node = 2 * node + usize::from(left != urgency);
        }
        Some(node - self.pairs.len())
    }
}
