//! Measures the stack by painting it, and seeing later how much paint is left.

#![allow(unsafe_code)]

use core::hint::black_box;

const PAINT: u32 = 0xA5A5_A5A5;
/// Bytes that are left alone below a local of `paint`, for the rest of its frame.
const MARGIN: usize = 256;

unsafe extern "C" {
    static mut _stack_end: u32;
    static mut _stack_start: u32;
}

/// The stack's words from its limit up to `top`.
fn words_below(top: usize) -> impl Iterator<Item = *mut u32> {
    let limit = &raw mut _stack_end;
    (limit.addr()..top)
        .step_by(4)
        .map(move |at| limit.with_addr(at))
}

/// In bytes.
pub fn size() -> usize {
    (&raw const _stack_start).addr() - (&raw const _stack_end).addr()
}

#[inline(never)]
pub fn paint() {
    let local = 0;
    for word in words_below(black_box(&raw const local).addr() - MARGIN) {
        // SAFETY: this is stack below every live frame, and there are no interrupts.
        unsafe { word.write_volatile(PAINT) };
    }
}

/// The most bytes that were in use at once since `paint`.
pub fn used() -> usize {
    // SAFETY: every word is inside the stack.
    let is_painted = |word: &*mut u32| unsafe { word.read_volatile() } == PAINT;
    size()
        - 4 * words_below((&raw const _stack_start).addr())
            .take_while(is_painted)
            .count()
}
