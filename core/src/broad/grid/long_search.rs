//! A search of any size and on every level, which hands over its finds a batch at a time.

use super::Grid;
use super::area::LONGEST;

/// How far such a search has come.
#[derive(Default)]
pub(super) struct LongSearch {
    slot: u16,
    /// A bit for each level that is still to be searched.
    levels: u32,
    /// How many cells have been opened on the lowest of those, and the next ball to look at.
    opened: u32,
    other: u16,
}

impl Grid<'_> {
    #[inline(never)]
    pub(super) fn start_long_search(&mut self, slot: usize) -> usize {
        self.long_search = LongSearch {
            slot: slot as u16,
            levels: self.coarse_levels | 1,
            opened: 0,
            other: u16::MAX,
        };
        self.go_on()
    }

    /// Finds the next batch, and returns how many are in it.
    #[inline(never)]
    pub(super) fn go_on(&mut self) -> usize {
        let (layout, search, mut found) = (&self.layout, &mut self.long_search, 0);
        while search.levels != 0 {
            let level = search.levels.trailing_zeros();
            let area = self.area.on_level(level);
            let longest = if level == 0 { self.longest } else { LONGEST };
            let mut window = layout.window(area, longest);
            // A search that could come to one bucket twice looks in each once instead.
            if window.more_columns >= layout.stride
                || window.more_rows >= layout.buckets / layout.stride
            {
                (window.more_columns, window.more_rows) = (layout.buckets - 1, 0);
            }
            let probe = (area.side() <= 2 * LONGEST - longest).then(|| area.probe());
            let columns = window.more_columns + 1;
            loop {
                if let Some(entry) = self.entries.get(usize::from(search.other)) {
                    if probe.is_none_or(|probe| probe.may_overlap(entry.outline))
                        && u32::from(entry.level) == level
                        && search.other != search.slot
                    {
                        let Some(place) = self.found.get_mut(found) else {
                            return found;
                        };
                        (*place, found) = (search.other, found + 1);
                    }
                    search.other = entry.next;
                } else if search.opened / columns <= window.more_rows {
                    let cell = window.first.wrapping_add(
                        search.opened / columns * layout.stride + search.opened % columns,
                    );
                    search.other = self.buckets[(cell & (layout.buckets - 1)) as usize];
                    search.opened += 1;
                } else {
                    break;
                }
            }
            (search.levels, search.opened) = (search.levels & (search.levels - 1), 0);
        }
        found
    }
}
