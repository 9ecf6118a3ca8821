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

    /// Puts two balls on one island. It climbs from both at once, and hangs each ball that it passes
    /// on the lower way, which keeps later searches short.
    #[inline]
    pub fn join(&mut self, mut a: usize, mut b: usize) {
        let (mut above_a, mut above_b) = (self.0[a], self.0[b]);
        while above_a != above_b {
            if above_a < above_b {
                (a, b, above_a, above_b) = (b, a, above_b, above_a);
            }
            self.0[a] = above_b;
            a = above_a.into();
            above_a = self.0[a];
        }
    }

    /// A lower slot of a ball's island, if there is one.
    #[inline]
    pub fn parent(&self, slot: usize) -> Option<usize> {
        Some(usize::from(self.0[slot])).filter(|&parent| parent < slot)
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
