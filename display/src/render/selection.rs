//! A set of slots that gives them back in order, in little time when it holds few.

const BITS: usize = u32::BITS as usize;

pub(super) struct Selection<'a> {
    /// A bit for each slot.
    words: &'a mut [u32],
    /// Bit n is set unless the words n, n + 32, n + 64 and so on are all zero.
    summary: u32,
}

impl<'a> Selection<'a> {
    pub fn words_for(slots: usize) -> usize {
        slots.div_ceil(BITS)
    }

    pub fn new(words: &'a mut [u32]) -> Self {
        words.fill(0);
        Self { words, summary: 0 }
    }

    #[inline]
    pub fn insert(&mut self, slot: usize) {
        self.words[slot / BITS] |= 1 << (slot % BITS);
        self.summary |= 1 << (slot / BITS % BITS);
    }

    /// Visits each slot from the lowest up, and leaves the set empty.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(usize)) {
        let summary = core::mem::take(&mut self.summary);
        for (round, words) in self.words.chunks_mut(BITS).enumerate() {
            for at in ones(summary) {
                let word = words.get_mut(at).map_or(0, core::mem::take);
                ones(word).for_each(|bit| visit((round * BITS + at) * BITS + bit));
            }
        }
    }
}

/// The places of the bits that are set.
#[inline]
fn ones(mut word: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}
