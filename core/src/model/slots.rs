//! Lists of slots, some of which are empty.

use heapless::VecView;

/// Finds a free slot, as [`free_slot`] does.
pub(crate) trait FindSlot<T>: FnOnce(&VecView<Option<T>>) -> Option<usize> {}

impl<T, F: FnOnce(&VecView<Option<T>>) -> Option<usize>> FindSlot<T> for F {}

/// The lowest slot that is free, which may be one past the last.
pub(crate) fn free_slot<T>(slots: &VecView<Option<T>>) -> Option<usize> {
    slots
        .iter()
        .position(Option::is_none)
        .or((!slots.is_full()).then_some(slots.len()))
}

/// Fills or empties a slot, and lets go of the free slots at the end.
pub(crate) fn set_slot<T>(slots: &mut VecView<Option<T>>, slot: usize, tenant: Option<T>) {
    match slots.get_mut(slot) {
        Some(place) => *place = tenant,
        None => _ = slots.push(tenant),
    }
    slots.truncate(
        slots
            .iter()
            .rposition(Option::is_some)
            .map_or(0, |last| last + 1),
    );
}

/// Makes a list a copy of items that are known to fit.
pub(crate) fn replace<T: Copy>(list: &mut VecView<T>, items: &[T]) {
    list.clear();
    let _ = list.extend_from_slice(items);
}
