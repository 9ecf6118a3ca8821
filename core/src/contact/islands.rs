//! Groups balls into islands, each named after its lowest slot.

/// For each ball, a lower slot of its island; or its own, if there is none.
pub(crate) struct Islands<'a>(&'a mut [u16]);

impl<'a> Islands<'a> {
    /// With each ball on an island of its own.
    pub fn new(parents: &'a mut [u16]) -> Self {
        (0..)
            .zip(&mut *parents)
            .for_each(|(slot, parent)| *parent = slot);
        Self(parents)
    }

    /// Returns the name of the island that two balls now share.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> usize {
        let [a, b] = [a, b].map(|slot| self.name(slot));
        self.0[a.max(b)] = a.min(b) as u16;
        a.min(b)
    }

    #[inline]
    pub fn name(&mut self, mut slot: usize) -> usize {
        while usize::from(self.0[slot]) != slot {
            // Skipping a generation keeps later searches short.
            self.0[slot] = self.0[usize::from(self.0[slot])];
            slot = self.0[slot].into();
        }
        slot
    }
}
