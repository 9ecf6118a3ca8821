//! Finds the shapes near a window, from back to front.
//!
//! The panel is cut into strips along each axis. For each strip, one set of bits says which shapes
//! have started by its end, and another which have not ended before its start. A shape can meet a
//! window only if it is in four such sets, so three ANDs test 32 shapes of any size, in order.

use embedded_graphics::pixelcolor::PixelColor;

use crate::{area::Area, slot::Slot};

/// More strips than this would take longer to fill than they save.
const MAX_STRIPS: usize = 48;
const BITS: usize = u32::BITS as usize;

pub(super) struct Index<'a, C: 'static> {
    slots: &'a [Slot<C>],
    layout: Layout,
    words: &'a [u32],
}

/// Where the sets are: four tables, each with a set for every strip.
#[derive(Clone, Copy)]
struct Layout {
    panel: Area,
    /// Strips in a pixel across and down, times 2¹⁶.
    scale: [u32; 2],
    strips: usize,
    /// The words in a set.
    stride: usize,
}

impl Layout {
    /// The first word of four sets: those of the strips that hold `left` and `top` in the first
    /// two tables, and `right` and `bottom` in the last two. The last two are in reverse order.
    #[inline]
    fn sets(&self, [left, top]: [i32; 2], [right, bottom]: [i32; 2]) -> [usize; 4] {
        let across = |x: i32| (((x - self.panel.left) as u32 * self.scale[0]) >> 16) as usize;
        let down = |y: i32| (((y - self.panel.top) as u32 * self.scale[1]) >> 16) as usize;
        [
            across(left) * self.stride,
            (self.strips + down(top)) * self.stride,
            (3 * self.strips - 1 - across(right)) * self.stride,
            (4 * self.strips - 1 - down(bottom)) * self.stride,
        ]
    }
}

impl<'a, C: PixelColor> Index<'a, C> {
    pub fn new(slots: &'a [Slot<C>], panel: Area, scratch: &'a mut [u32]) -> Self {
        let stride = slots.len().div_ceil(BITS);
        let strips = scratch
            .len()
            .checked_div(4 * stride)
            .unwrap_or(0)
            .min(MAX_STRIPS);
        let scale = [panel.width(), panel.height()].map(|side| {
            ((strips as u32) << 16)
                .checked_div(side as u32)
                .unwrap_or(0)
        });
        let layout = Layout {
            panel,
            scale,
            strips,
            stride,
        };
        let words = &mut scratch[..4 * strips * stride];
        if !words.is_empty() {
            fill(words, slots, layout);
        }
        Self {
            slots,
            layout,
            words,
        }
    }

    /// Visits the list from the start of each shape that may meet `window`, which is on the panel.
    #[inline]
    pub fn visit(&self, window: Area, mut visit: impl FnMut(&'a [Slot<C>])) {
        if self.words.is_empty() {
            // A renderer of a single slot has no room for an index, and no need of one.
            return visit(self.slots);
        }
        let sets = self.layout.sets(
            [window.right - 1, window.bottom - 1],
            [window.left, window.top],
        );
        let [a, b, c, d] = sets.map(|start| &self.words[start..][..self.layout.stride]);
        for (word, (((a, b), c), d)) in a.iter().zip(b).zip(c).zip(d).enumerate() {
            let mut near = a & b & c & d;
            while near != 0 {
                visit(&self.slots[word * BITS + near.trailing_zeros() as usize..]);
                near &= near - 1;
            }
        }
    }
}

/// Puts each shape in the first set of each table that it belongs to, then in all later ones.
fn fill<C: PixelColor>(words: &mut [u32], slots: &[Slot<C>], layout: Layout) {
    words.fill(0);
    for (at, slot) in slots.iter().enumerate() {
        let seen = slot.bounds().intersection(layout.panel);
        if !seen.is_empty() {
            for set in layout.sets([seen.left, seen.top], [seen.right - 1, seen.bottom - 1]) {
                words[set + at / BITS] |= 1 << (at % BITS);
            }
        }
    }
    for table in words.chunks_exact_mut(layout.strips * layout.stride) {
        for at in layout.stride..table.len() {
            table[at] |= table[at - layout.stride];
        }
    }
}
