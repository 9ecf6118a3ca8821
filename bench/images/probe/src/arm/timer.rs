//! The board's 32-bit timer. Under `-icount`, QEMU's time is a count of instructions.

use core::arch::asm;
use core::sync::atomic::{Ordering::SeqCst, compiler_fence};
use cortex_m::peripheral::NVIC;
use cortex_m_rt::exception;

const BASE: usize = if cfg!(an505) {
    0x5000_0000
} else {
    0x4000_0000
};
const INTERRUPT: u32 = if cfg!(an505) { 3 } else { 8 };

const CONTROL: *mut u32 = BASE as *mut u32;
const VALUE: *mut u32 = (BASE + 4) as *mut u32;
const RELOAD: *mut u32 = (BASE + 8) as *mut u32;
const RUN_AND_INTERRUPT_AT_ZERO: u32 = 0b1001;

/// Ends a step that outlasts the timer, so that it neither hangs nor reads as a short one.
pub fn watch_for_overrun() {
    // SAFETY: nothing else uses the interrupt controller.
    unsafe { (*NVIC::PTR).iser[0].write(1 << INTERRUPT) };
}

#[exception]
unsafe fn DefaultHandler(_: i16) {
    crate::fail("a step outlasted the timer, which counts over a billion instructions");
}

#[inline(always)]
pub fn restart() {
    // SAFETY: these are the timer's registers, which nothing else uses.
    unsafe {
        RELOAD.write_volatile(u32::MAX);
        CONTROL.write_volatile(RUN_AND_INTERRUPT_AT_ZERO);
    }
    compiler_fence(SeqCst);
}

/// The ticks since [`restart`].
#[inline(always)]
pub fn stop() -> u32 {
    compiler_fence(SeqCst);
    // SAFETY: as in `restart`.
    unsafe {
        let remaining = VALUE.read_volatile();
        CONTROL.write_volatile(0);
        u32::MAX - remaining
    }
}

/// The length of a loop in instructions, and in ticks.
pub fn calibrate() -> [u32; 2] {
    const TURNS: u32 = 500_000;
    restart();
    // SAFETY: the loop changes only its own register and the flags.
    unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) TURNS => _, options(nostack)) };
    [2 * TURNS, stop()]
}
