//! What may collide in a stride.

use heapless::vec::VecView;

use crate::integer::ball::BallSlot;

/// A ball whose pairs do not fit looks for them itself in each sub-step, which only costs time.
pub const PAIRS_PER_BALL: usize = 2;

/// The slots of two balls, the higher first.
pub type Pair = [u16; 2];

pub struct Candidates<'a> {
    room: &'a mut [Pair],
    count: usize,
    /// The balls that have been strays in this stride, each once.
    pub strays: &'a mut VecView<u16>,
}

impl<'a> Candidates<'a> {
    /// None yet, among so many balls. The room that they use does not depend on the capacity.
    #[inline(always)]
    pub fn new(pairs: &'a mut [Pair], strays: &'a mut VecView<u16>, balls: usize) -> Self {
        strays.clear();
        Self {
            room: &mut pairs[..PAIRS_PER_BALL * balls],
            count: 0,
            strays,
        }
    }

    #[inline(always)]
    pub fn pairs(&self) -> &[Pair] {
        &self.room[..self.count]
    }

    /// Lists a pair, and tells whether there was room.
    #[inline(always)]
    pub fn add_pair(&mut self, pair: Pair) -> bool {
        let place = self.room.get_mut(self.count);
        let has_room = place.map(|place| *place = pair).is_some();
        self.count += usize::from(has_room);
        has_room
    }

    /// Has a ball look for its pairs anew.
    #[inline(always)]
    pub fn add_stray(&mut self, slot: usize, ball: &mut BallSlot) {
        ball.is_stray = true;
        if !core::mem::replace(&mut ball.has_strayed, true) {
            _ = self.strays.push(slot as u16);
        }
    }
}
