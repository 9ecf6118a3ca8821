//! Which ball has the earliest impact ahead of it.

/// A tournament: each ball has a leaf that holds its urgency, and each inner node holds the
/// greater of its children's. Node i's children are 2i and 2i + 1. All are 0 between steps.
pub(super) struct Queue<'a> {
    nodes: &'a mut [u16],
}

/// 1 for the step's end, and more for each moment before it.
#[inline]
fn urgency(time: f32) -> u16 {
    u16::MAX - (time * f32::from(u16::MAX - 1)) as u16
}

impl<'a> Queue<'a> {
    pub fn new(storage: &'a mut [u16], balls: usize) -> Self {
        Self {
            nodes: &mut storage[..2 * balls],
        }
    }

    #[inline]
    fn leaf(&self, slot: usize) -> usize {
        self.nodes.len() / 2 + slot
    }

    /// Gives `slot` an impact at `time`, from 0 to 1, unless it has an earlier one.
    #[inline]
    pub fn offer(&mut self, slot: usize, time: f32) -> bool {
        let (leaf, urgency) = (self.leaf(slot), urgency(time));
        let mut node = leaf;
        while node > 0 && self.nodes[node] < urgency {
            self.nodes[node] = urgency;
            node /= 2;
        }
        node != leaf
    }

    /// Whether `time` is no later than the impact that `slot` waits for.
    #[inline]
    pub fn is_due(&self, slot: usize, time: f32) -> bool {
        urgency(time) >= self.nodes[self.leaf(slot)]
    }

    #[inline]
    pub fn cancel(&mut self, slot: usize) {
        let (mut node, mut urgency) = (self.leaf(slot), 0);
        while node > 0 && self.nodes[node] != urgency {
            self.nodes[node] = urgency;
            urgency = urgency.max(self.nodes[node ^ 1]);
            node /= 2;
        }
    }

    /// The slot whose impact comes first.
    #[inline]
    pub fn first(&self) -> Option<usize> {
        let urgency = *self.nodes.get(1).filter(|&&urgency| urgency > 0)?;
        let mut node = 1;
        while let Some(&left) = self.nodes.get(2 * node) {
            node = 2 * node + usize::from(left != urgency);
        }
        Some(node - self.nodes.len() / 2)
    }
}
