//! How deep the stack has been. It is painted at the start, and use rubs the paint off.

use core::ops::Range;

unsafe extern "C" {
    static _stack_end: u32;
    static _stack_start: u32;
}

/// The stack's addresses. It grows down from the end of the range.
pub fn extent() -> Range<*const u32> {
    &raw const _stack_end..&raw const _stack_start
}

pub fn peak_bytes() -> usize {
    let Range { start, end } = extent();
    let mut word = start;
    // SAFETY: the frames of this call are not paint, so the scan ends inside the stack.
    while unsafe { word.read_volatile() } == crate::chip::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    if word == start {
        crate::fail("it overflowed its stack");
    }
    end.addr() - word.addr()
}
